// Rules on the stage: a link from each cause to its target, through a badge.
#include "panels.hpp"

namespace diorama::sandbox {
namespace {

constexpr Colour rule_colour = rgb(0xE3B4FF);
constexpr double badge_radius = 11;
constexpr double caption_height = 28;
constexpr double dot_radius = 2.5;
// More than this in view would hide the stage.
constexpr std::ptrdiff_t most_badges = 60;

std::optional<Vec2> centre_of(const Still& still, const std::string& id) {
    const Box bounds = id.empty() ? Box() : still.bounds(id);
    return bounds.empty() ? std::nullopt : std::optional(bounds.centre());
}

// Across the link and upwards, so that the badge of a steep one keeps off its ends.
Vec2 bulge_of(Vec2 from, Vec2 to) {
    if (from == to) return {0, -1};
    const Vec2 across = Vec2{to.y - from.y, from.x - to.x} / length(to - from);
    return across.y > 0 ? across * -1 : across;
}

Vec2 badge_place(const Still& still, const View& view, const Rule& rule, const RuleLink& link) {
    if (link.from && link.to)
        return (*link.from + *link.to) / 2 +
               bulge_of(*link.from, *link.to) * (14 + 0.12 * length(*link.to - *link.from));
    if (link.from && still.scene->stage.index_of(rule.subject, Kind::zone)) // its name is above it
        return {link.from->x, view.to_screen(still.bounds(rule.subject)).max.y + badge_radius + 6};
    const Vec2 end = link.from.value_or(link.to.value_or(view.bounds.min + Vec2{60, 100}));
    const bool has_headroom = end.y - 50 > view.bounds.min.y + caption_height + badge_radius;
    return end + Vec2{-18, has_headroom ? -50.0 : 50.0};
}

// A badge stays in view while the ends of its link do.
Vec2 kept_in_view(const View& view, const RuleLink& link, Vec2 badge) {
    const auto in_view = [&](const std::optional<Vec2>& end) { return !end || view.bounds.contains(*end); };
    if (!in_view(link.from) || !in_view(link.to)) return badge;
    const Box room = view.bounds.grown(-badge_radius - 3);
    return {std::max(std::min(badge.x, room.max.x), room.min.x), std::max(std::min(badge.y, room.max.y), room.min.y)};
}

// Bends through the badge, so that links between the same things stay apart.
void draw_curve(Vec2 from, Vec2 through, Vec2 to, Colour colour, float thickness) {
    const Vec2 control = through * 2 - (from + to) / 2;
    std::vector<Vec2> points;
    for (int index = 0; index <= 24; ++index) {
        const double t = index / 24.0;
        points.push_back(from * (1 - t) * (1 - t) + control * 2 * t * (1 - t) + to * t * t);
    }
    canvas::polyline(points, faded(tag_ground, 0.4), thickness + 2);
    canvas::polyline(points, colour, thickness);
    canvas::disc(from, 3, colour);
    if (length(to - control) > 1)
        draw_plain_arrow(to - (to - control) * (10 / length(to - control)), to, colour, thickness);
}

Colour colour_of(const StageEditor& editor, const Scene& scene, std::size_t rule) {
    if (editor.selected().contains(scene.stage.rules[rule].id)) return canvas::theme(DIORAMA_COLOUR_SELECTION);
    return fault_at(scene, {Kind::rule, rule}).empty() ? rule_colour : canvas::theme(DIORAMA_COLOUR_ERROR);
}

void draw_link(const StageEditor& editor, const Still& still, std::size_t index, const RuleLink& link) {
    const Rule& rule = still.scene->stage.rules[index];
    const Colour colour = colour_of(editor, *still.scene, index);
    if (rule.action == Action::spawn) draw_spawner(editor, *still.scene, index, 0.45);
    if (link.from && link.to) draw_curve(*link.from, link.badge, *link.to, colour, 1.5F);
    else if (link.to) draw_curve(link.badge, (link.badge + *link.to) / 2, *link.to, colour, 1.5F);
    else if (link.from) draw_curve(*link.from, (*link.from + link.badge) / 2, link.badge, colour, 1.5F);
    if (const auto other = centre_of(still, rule.other); other && editor.selected().contains(rule.id))
        canvas::line(editor.viewport.view().to_screen(*other), link.badge, faded(colour, 0.5));
}

void draw_badge(const StageEditor& editor, const Scene& scene, std::size_t index, Vec2 at) {
    const Place place{Kind::rule, index};
    const Colour colour = colour_of(editor, scene, index);
    canvas::disc(at, badge_radius, tag_ground);
    canvas::ring(at, badge_radius, colour, 1.5F);
    canvas::icon(at, fault_at(scene, place).empty() ? icon_of(scene.stage, place) : "exclamation-triangle", colour, 12);
    ui::mark(scene.stage.id_at(place), Box::around(at, {badge_radius, badge_radius}));
}

// In a crowd, the rule under the mouse and a few that have to do with the selection.
std::vector<std::size_t> shown_in_full(const StageEditor& editor, const Stage& stage, const RuleLinks& all,
                                       std::optional<std::size_t> hovered) {
    const auto& selected = editor.selected();
    std::vector<std::size_t> shown;
    for (std::size_t index = 0; index < all.links.size(); ++index) {
        const Rule& rule = stage.rules[index];
        const RuleLink& link = all.links[index];
        Box reach = Box::between(link.from.value_or(link.badge), link.to.value_or(link.badge));
        reach.add(link.badge);
        const bool matters =
            !all.crowded ||
            (selected.size() <= most_badges &&
             (selected.contains(rule.id) || selected.contains(rule.subject) || selected.contains(rule.target)));
        if (index == hovered || (matters && reach.grown(badge_radius).overlaps(editor.viewport.view().bounds)))
            shown.push_back(index);
    }
    return shown;
}

} // namespace

std::string cause_in_brief(const Rule& rule) {
    if (rule.cause == Cause::time) return fmt::format("{}{:g} s", rule.repeat ? "every " : "", rule.seconds);
    if (rule.cause == Cause::key) return rule.key;
    return rule.has_subject() ? rule.subject : "start";
}

std::optional<std::size_t> RuleLinks::at(Vec2 point) const {
    const double reach = (crowded ? dot_radius : badge_radius) + 1;
    for (std::size_t index = links.size(); index-- > 0;)
        if (const Vec2 gap = links[index].badge - point; dot(gap, gap) <= reach * reach) return index;
    return std::nullopt;
}

RuleLinks rule_links(const Still& still, const View& view) {
    RuleLinks all;
    for (const Rule& rule : still.scene->stage.rules) {
        RuleLink link{centre_of(still, rule.subject),
                      rule.action == Action::spawn ? rule.spawned.pose.position : centre_of(still, rule.target)};
        if (link.from == link.to) link.from.reset();
        for (auto* end : {&link.from, &link.to})
            if (*end) *end = view.to_screen(**end);
        link.badge = kept_in_view(view, link, badge_place(still, view, rule, link));
        all.links.push_back(link);
    }
    const auto shows = [&](const RuleLink& link) { return view.bounds.contains(link.badge); };
    all.crowded = std::ranges::count_if(all.links, shows) > most_badges;
    if (all.crowded) return all;
    std::vector<Vec2> taken;
    for (RuleLink& link : all.links) {
        if (!shows(link)) continue;
        // Curves fan out while there is room, and other badges line up.
        const auto is_under = [&](Vec2 other) { return length(other - link.badge) < 2 * badge_radius + 2; };
        const Box room = view.bounds.grown(-2 * badge_radius);
        while (link.from && link.to && room.contains(link.badge) && std::ranges::any_of(taken, is_under))
            link.badge += bulge_of(*link.from, *link.to) * 6;
        const double along = link.badge.x > room.max.x ? -6 : 6;
        while (std::ranges::any_of(taken, is_under)) link.badge.x += along;
        taken.push_back(link.badge);
    }
    return all;
}

void draw_rules(const StageEditor& editor, const Still& still) {
    const Scene& scene = *still.scene;
    const Stage& stage = scene.stage;
    const View& view = editor.viewport.view();
    const RuleLinks all = rule_links(still, view);
    const ui::Pointer& pointer = editor.viewport.pointer();
    const auto hovered = pointer.hovered() ? all.at(pointer.position()) : std::nullopt;
    std::vector<diorama_quad> dots;
    for (std::size_t index = 0; all.crowded && index < all.links.size(); ++index)
        dots.push_back({abi::rect(Box::around(all.links[index].badge, {dot_radius, dot_radius})),
                        {},
                        colour_of(editor, scene, index)});
    canvas::quads(dots);

    const std::vector<std::size_t> shown = shown_in_full(editor, stage, all, hovered);
    for (const std::size_t index : shown) draw_link(editor, still, index, all.links[index]);
    draw_zone_names(view, stage);
    for (const std::size_t index : shown) draw_badge(editor, scene, index, all.links[index].badge);
    const auto words = [&](std::size_t rule) {
        const std::string fault = fault_at(scene, {Kind::rule, rule});
        return fault.empty() ? sentence_of(stage.rules[rule]) : "This cannot work: " + fault;
    };
    // The selected rule's words keep clear of its handles.
    const std::vector<Place>& selected = editor.selected_places();
    const bool alone = selected.size() == 1 && selected[0].kind == Kind::rule;
    if (alone) draw_caption(view, words(selected[0].index), colour_of(editor, scene, selected[0].index));
    if (hovered && (!alone || selected[0].index != hovered))
        draw_tag_within(view, all.links[*hovered].badge - Vec2{0, 24}, words(*hovered),
                        colour_of(editor, scene, *hovered));
    if (all.crowded)
        draw_tag_within(view, {view.bounds.centre().x, view.bounds.max.y - 16},
                        "Each dot is a rule. Zoom in, or select a thing, to see links.", rule_colour);
}

} // namespace diorama::sandbox
