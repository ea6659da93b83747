// What is drawn over the stage for its author: selection, zones, rules, pins and arrows.
#include "canvas_painter.hpp"
#include "panels.hpp"

namespace diorama::sandbox {
namespace {

constexpr Colour zone_colour = rgb(0x5CE1E6);
constexpr Colour rule_colour = rgb(0xE3B4FF);
constexpr Colour throw_colour = rgb(0x9BFF8A);
constexpr Colour tag_ground = rgba(18, 21, 30, 215);
constexpr double badge_radius = 11;
constexpr std::size_t most_outlines = 300;
constexpr std::array cause_icons{"flag", "clock-o", "compress", "sign-in", "sign-out", "keyboard-o", "question"};

std::optional<Vec2> centre_of(const Still& still, const std::string& id) {
    const Place* place = still.scene->stage.find(id);
    const Box bounds = place ? bounds_of(*still.scene, still.frame, *place) : Box();
    return bounds.empty() ? std::nullopt : std::optional(bounds.centre());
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
    if (length(to - control) > 1) draw_arrow(to - (to - control) * (10 / length(to - control)), to, colour, thickness);
}

} // namespace

std::vector<Vec2> on_screen(const View& view, std::span<const Vec2> world) {
    std::vector<Vec2> points;
    points.reserve(world.size());
    for (const Vec2 point : world) points.push_back(view.to_screen(point));
    return points;
}

const char* icon_of(const Stage& stage, Place place) {
    constexpr std::array joint_icons{"dot-circle-o", "cog", "times-circle-o", "heartbeat", "link", "question"};
    switch (place.kind) {
    case Kind::terrain: return "area-chart";
    case Kind::object: return stage.objects[place.index].is_stickman ? "male" : "cube";
    case Kind::joint: return joint_icons[static_cast<std::size_t>(stage.joints[place.index].type)];
    case Kind::zone: return "square-o";
    default: return cause_icons[static_cast<std::size_t>(stage.rules[place.index].cause)];
    }
}

void draw_arrow(Vec2 from, Vec2 to, Colour colour, float thickness) {
    const double span = length(to - from);
    if (span < 3) return;
    const Vec2 back = (from - to) * (std::min(span, 5.0 + 2.5 * thickness) / span);
    const Vec2 side{-back.y / 2, back.x / 2};
    canvas::line(from, to + back, colour, thickness);
    canvas::fill_convex(std::array{to, to + back + side, to + back - side}, colour);
}

void draw_tag(Vec2 centre, std::string_view words, Colour colour) {
    const Box box = Box::around(centre, canvas::measure(words, DIORAMA_TEXT_SMALL) / 2);
    canvas::fill(Box{box.min - Vec2{5, 2}, box.max + Vec2{5, 2}}, tag_ground, 4);
    canvas::text(box.min, words, colour, DIORAMA_TEXT_SMALL);
}

void draw_highlight(const Still& still, const View& view, Place place, Colour colour) {
    const auto trace = [&](const Loop& loop) { canvas::polyline(on_screen(view, loop), colour, 2, true); };
    const Box bounds = bounds_of(*still.scene, still.frame, place);
    if (bounds.empty() || !view.to_screen(bounds).grown(12).overlaps(view.bounds)) return;
    if (place.kind == Kind::terrain) trace(still.scene->stage.terrain[place.index].points);
    if (place.kind == Kind::zone) trace(still.scene->stage.zones[place.index].corners());
    if (place.kind == Kind::joint) {
        const Tie& tie = *std::ranges::lower_bound(still.frame.ties, place.index, {}, &Tie::joint);
        for (const Vec2 end : {tie.a, tie.b}) canvas::ring(view.to_screen(end), 10, colour, 2);
    }
    if (place.kind != Kind::object) return;
    const Figure& figure = still.frame.figures[place.index];
    if (figure.limbs.empty()) std::ranges::for_each(figure.outline(), trace);
    else canvas::outline(view.to_screen(bounds).grown(5), colour, 1.5F, 5);
}

void draw_zones(const StageEditor& editor, const Scene& scene, const Frame& frame) {
    const View& view = editor.viewport.view();
    const bool directing = editor.mode() == Mode::direct;
    for (std::size_t index = 0; index < scene.stage.zones.size(); ++index) {
        const Zone& zone = scene.stage.zones[index];
        const std::vector<Vec2> corners = on_screen(view, zone.corners());
        const Box bounds = bounds_of(corners);
        if (!bounds.overlaps(view.bounds)) continue;
        const bool lit = directing || (!frame.occupied.empty() && frame.occupied[index]);
        canvas::fill_convex(corners, faded(zone_colour, lit ? 0.2 : 0.06));
        canvas::polyline(corners, faded(zone_colour, lit ? 0.9 : 0.35), 1, true);
        if (directing) draw_tag({bounds.centre().x, bounds.min.y - 11}, zone.id, zone_colour);
        ui::mark(zone.id, bounds);
    }
}

std::vector<RuleLink> rule_links(const Still& still, const View& view) {
    std::vector<RuleLink> links;
    std::map<std::pair<long, long>, int> taken;
    for (const Rule& rule : still.scene->stage.rules) {
        RuleLink link{centre_of(still, rule.subject),
                      rule.action == Action::spawn ? rule.spawned.pose.position : centre_of(still, rule.target)};
        if (link.from == link.to) link.from.reset();
        for (auto* end : {&link.from, &link.to})
            if (*end) *end = view.to_screen(**end);
        if (link.from && link.to)
            link.badge = (*link.from + *link.to) / 2 - Vec2{0, 14 + 0.12 * length(*link.to - *link.from)};
        else link.badge = link.from.value_or(link.to.value_or(view.bounds.min + Vec2{60, 70})) - Vec2{18, 50};
        const int earlier = taken[{std::lround(link.badge.x / 12), std::lround(link.badge.y / 12)}]++;
        link.badge.x += earlier * (2 * badge_radius + 4);
        links.push_back(link);
    }
    return links;
}

void draw_rules(const StageEditor& editor, const Still& still) {
    const Stage& stage = still.scene->stage;
    const View& view = editor.viewport.view();
    const std::vector<RuleLink> links = rule_links(still, view);
    const auto colour_of = [&](const Rule& rule) {
        if (editor.selected().contains(rule.id)) return canvas::theme(DIORAMA_COLOUR_SELECTION);
        return fault_of(stage, rule).empty() ? rule_colour : canvas::theme(DIORAMA_COLOUR_ERROR);
    };
    for (std::size_t index = 0; index < links.size(); ++index) {
        const RuleLink& link = links[index];
        const Rule& rule = stage.rules[index];
        const Colour colour = colour_of(rule);
        if (rule.action == Action::spawn) {
            CanvasPainter painter(editor);
            paint_figure(painter, figure_of(rule.spawned, still.scene->spawned[index]), 0.45);
        }
        if (link.from && link.to) draw_curve(*link.from, link.badge, *link.to, colour, 1.5F);
        else if (link.to) draw_arrow(link.badge, *link.to, colour, 1.5F);
        else if (link.from) canvas::line(*link.from, link.badge, colour, 1.5F);
        if (!editor.selected().contains(rule.id)) continue;
        if (const auto other = centre_of(still, rule.other))
            canvas::line(view.to_screen(*other), link.badge, faded(colour, 0.5));
    }
    for (std::size_t index = 0; index < links.size(); ++index) {
        const Vec2 badge = links[index].badge;
        if (!view.bounds.grown(badge_radius).contains(badge)) continue;
        const Rule& rule = stage.rules[index];
        const std::string fault = fault_of(stage, rule);
        const Colour colour = colour_of(rule);
        canvas::disc(badge, badge_radius, tag_ground);
        canvas::ring(badge, badge_radius, colour, 1.5F);
        canvas::icon(badge, fault.empty() ? icon_of(stage, {Kind::rule, index}) : "exclamation-triangle", colour, 12);
        ui::mark(rule.id, Box::around(badge, {badge_radius, badge_radius}));
        const bool hovered = length(editor.viewport.pointer().position() - badge) <= badge_radius;
        if (hovered || (editor.selected().size() == 1 && editor.selected().contains(rule.id)))
            draw_tag(badge - Vec2{0, 24}, fault.empty() ? cause_words(rule) + ", " + action_words(rule) : fault,
                     colour);
    }
}

void draw_authoring_marks(const StageEditor& editor, const Still& still) {
    const Stage& stage = still.scene->stage;
    const Viewport& viewport = editor.viewport;
    const View& view = viewport.view();
    for (const Figure& figure : still.frame.figures) {
        const Object& object = *figure.object;
        if (!object.fixed && object.velocity == Vec2{} && figure.model->problem.empty()) continue;
        const Vec2 centre = view.to_screen(figure.centre());
        if (!view.bounds.grown(200).contains(centre)) continue;
        draw_arrow(centre, view.to_screen(figure.centre() + object.velocity * arrow_seconds), throw_colour);
        if (object.fixed && viewport.zoom() > 12) {
            canvas::disc(centre, 6.5, faded(tag_ground, 0.7));
            canvas::icon(centre, "thumb-tack", faded(canvas::white, 0.9), 9);
        }
        if (!figure.model->problem.empty())
            draw_tag({centre.x, view.to_screen(figure.bounds()).min.y - 13},
                     (figure.model->missing() ? "Missing: " : "Cannot play: ") + object.source,
                     canvas::theme(DIORAMA_COLOUR_ERROR));
    }

    const Colour colour = canvas::theme(DIORAMA_COLOUR_SELECTION);
    std::vector<diorama_quad> dots;
    for (const std::string& id : editor.selected().keys()) {
        const Place& place = stage.places.at(id);
        if (editor.selected().size() <= most_outlines || place.kind != Kind::object)
            draw_highlight(still, view, place, colour);
        else
            dots.push_back({abi::rect(Box::around(view.to_screen(still.frame.figures[place.index].centre()), {2, 2})),
                            {},
                            colour});
    }
    canvas::quads(dots);

    if (!ui::wants_marks()) return;
    for (const Terrain& terrain : stage.terrain)
        if (!terrain.points.empty()) viewport.mark(terrain.id, bounds_of(terrain.points));
    for (const Tie& tie : still.frame.ties)
        ui::mark(stage.joints[tie.joint].id, view.to_screen(Box::between(tie.a, tie.b)).grown(4));
}

} // namespace diorama::sandbox
