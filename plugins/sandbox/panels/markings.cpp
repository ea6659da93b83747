// What is drawn over the stage for its author: selection, zones, pins and arrows.
#include "canvas_painter.hpp"
#include "panels.hpp"

#include <diorama/kit/tag.hpp>

namespace diorama::sandbox {
namespace {

constexpr Colour zone_colour = rgb(0x5CE1E6);
constexpr Colour throw_colour = rgb(0x9BFF8A);
constexpr std::size_t most_outlines = 300;
constexpr std::size_t most_trails = 40;
constexpr std::size_t most_faint_trails = 8;
constexpr std::size_t most_ghosts = 60;
constexpr std::size_t most_pin_badges = 200;
// Points to a metre. Further out, badges would hide the things; further in, a pin's own stud can be told.
constexpr double least_badged_zoom = 12;
constexpr double most_pin_badged_zoom = 70;
constexpr double least_tacked_size = 22; // points from corner to corner, or its badge would cover it
constexpr double tag_reach = 30;         // points outside the view, from which a tag is still brought in
constexpr std::size_t most_zone_names = 40;
constexpr double least_named_zone = 40; // points across, among more zones than that

// The dark edge sets it off from wood, which is nearly the colour of a selection.
void draw_edged(std::span<const Vec2> points, Colour colour, bool closed) {
    canvas::polyline(points, tag_ground, 5, closed);
    canvas::polyline(points, colour, 2, closed);
}

// In the window, with angles as in the world.
std::vector<Vec2> arc_around(Vec2 centre, double radius, double from, double to) {
    constexpr int segments = 24;
    std::vector<Vec2> points;
    for (int index = 0; index <= segments; ++index)
        points.push_back(centre + rotated({radius, 0}, -std::lerp(from, to, static_cast<double>(index) / segments)));
    return points;
}

// What it joins, how far it may turn, and which way it drives.
void draw_joint_details(const Still& still, const View& view, Place place) {
    const Stage& stage = still.scene->stage;
    const Joint& joint = stage.joints[place.index];
    for (const JointEnd* end : {&joint.a, &joint.b})
        if (const auto joined = stage.find(end->object))
            draw_highlight(still, view, *joined, faded(canvas::white, 0.7));
    const Box bounds = still.bounds(place);
    if (bounds.empty() || joint.type > JointType::motor) return;
    const Vec2 pin = view.to_screen(bounds.centre());
    const Colour colour = canvas::theme(DIORAMA_COLOUR_SELECTION);
    if (joint.limits) {
        const Box turning = still.bounds(joint.a.object);
        const Vec2 arm = turning.empty() ? Vec2{} : turning.centre() - bounds.centre();
        const double rest = length(arm) < 0.05 ? 0 : to_degrees(std::atan2(arm.y, arm.x));
        std::vector<Vec2> wedge = arc_around(pin, 46, rest + joint.limits->x, rest + joint.limits->y);
        wedge.push_back(pin);
        draw_edged(wedge, colour, true);
        ui::mark("Limits", bounds_of(wedge));
    }
    if (joint.type != JointType::motor || joint.speed == 0) return;
    const std::vector<Vec2> turn = joint.speed > 0 ? arc_around(pin, 24, 20, 160) : arc_around(pin, 24, 160, 20);
    draw_edged(turn, colour, false);
    const Vec2 onward = turn.back() - turn[turn.size() - 2];
    draw_arrow(turn.back(), turn.back() + onward * (10 / length(onward)), colour);
    ui::mark(joint.speed > 0 ? "Turns anticlockwise" : "Turns clockwise", bounds_of(turn));
}

void draw_icon_badge(Vec2 at, const char* icon, const std::string& id) {
    constexpr double radius = 6.5;
    canvas::disc(at, radius, faded(tag_ground, 0.8));
    canvas::icon(at, icon, faded(canvas::white, 0.9), 9);
    if (ui::wants_marks()) ui::mark("Badge of " + id, Box::around(at, {radius, radius}));
}

void draw_pin_badges(const Still& still, const Viewport& viewport) {
    if (viewport.zoom() <= least_badged_zoom || viewport.zoom() > most_pin_badged_zoom) return;
    const SlotList<Joint>& joints = still.scene->stage.joints;
    const Box visible = viewport.visible();
    const auto shows = [&](const Tie& tie) { return joints[tie.joint].is_pin() && visible.contains(tie.a); };
    if (std::cmp_greater(std::ranges::count_if(still.frame.ties, shows), most_pin_badges)) return;
    for (const Tie& tie : still.frame.ties)
        if (shows(tie))
            draw_icon_badge(viewport.view().to_screen(tie.a), icon_of(still.scene->stage, {Kind::joint, tie.joint}),
                            joints[tie.joint].id);
}

// Faintly, so that things can be built around them in Edit.
void draw_spawners(const StageEditor& editor, const Scene& scene) {
    const SlotList<Rule>& rules = scene.stage.rules;
    const Box visible = editor.viewport.visible();
    for (std::size_t index = 0, drawn = 0; index < rules.size() && drawn < most_ghosts; ++index) {
        if (rules[index].action != Action::spawn || !visible.contains(rules[index].spawned.pose.position)) continue;
        draw_spawner(editor, scene, index, 0.3);
        ++drawn;
    }
}

// Where the words of a tag go: around `centre`, or as near to it as is in view.
Box place_of_tag(const View& view, Vec2 centre, std::string_view words) {
    const Box room = view.bounds.grown(-8);
    Vec2 half = canvas::measure(words, DIORAMA_TEXT_SMALL) / 2;
    half.x = std::min(half.x, room.size().x / 2);
    return Box::around({std::max(std::min(centre.x, room.max.x - half.x), room.min.x + half.x),
                        std::max(std::min(centre.y, room.max.y - half.y), room.min.y + half.y)},
                       half);
}

// A tag that would cover another is left out, since neither could be read.
void draw_fault_tags(const View& view, const Frame& frame) {
    std::vector<Box> taken;
    for (const Figure& figure : frame.figures) {
        if (figure.model->problem.empty()) continue;
        const Vec2 above{view.to_screen(figure.centre()).x, view.to_screen(figure.bounds()).min.y - 13};
        if (!view.bounds.grown(tag_reach).contains(above)) continue;
        const std::string words = (figure.model->missing() ? "Missing: " : "Cannot play: ") + figure.object->source;
        const Box place = place_of_tag(view, above, words).grown(3);
        if (std::ranges::any_of(taken, [&](const Box& other) { return other.overlaps(place); })) continue;
        taken.push_back(place);
        draw_tag_within(view, above, words, canvas::theme(DIORAMA_COLOUR_ERROR));
        ui::mark("Fault of " + figure.object->id, place);
    }
}

} // namespace

std::vector<Vec2> on_screen(const View& view, std::span<const Vec2> world) {
    std::vector<Vec2> points;
    points.reserve(world.size());
    for (const Vec2 point : world) points.push_back(view.to_screen(point));
    return points;
}

const char* icon_of(const Stage& stage, Place place) {
    switch (place.kind) {
    case Kind::terrain: return "area-chart";
    case Kind::object: return stage.objects[place.index].is_stickman ? "male" : "cube";
    case Kind::joint: return joint_icons[static_cast<std::size_t>(stage.joints[place.index].type)];
    case Kind::zone: return "square-o";
    default: return cause_icons[static_cast<std::size_t>(stage.rules[place.index].cause)];
    }
}

void draw_plain_arrow(Vec2 from, Vec2 to, Colour colour, float thickness) {
    const double span = length(to - from);
    if (span < 3) return;
    const Vec2 back = (from - to) * (std::min(span, 5.0 + 2.5 * thickness) / span);
    const Vec2 side{-back.y / 2, back.x / 2};
    canvas::line(from, to + back, colour, thickness);
    canvas::fill_convex(std::array{to, to + back + side, to + back - side}, colour);
}

void draw_arrow(Vec2 from, Vec2 to, Colour colour) {
    const double span = length(to - from);
    if (span < 3) return;
    draw_plain_arrow(from, to + (to - from) * (2.5 / span), faded(tag_ground, 0.5), 3.5F);
    draw_plain_arrow(from, to, colour, 2);
}

void draw_tag_within(const View& view, Vec2 centre, std::string_view words, Colour colour) {
    if (!view.bounds.grown(tag_reach).contains(centre)) return;
    draw_tag(place_of_tag(view, centre, words).centre(), words, colour, {0.5, 0.5}, view.bounds.size().x);
}

void draw_caption(const View& view, std::string_view words, Colour colour) {
    draw_tag_within(view, {view.bounds.centre().x, view.bounds.min.y + 16}, words, colour);
}

void draw_figure_outline(const View& view, const Figure& figure, Colour colour) {
    if (!figure.limbs.empty()) return canvas::outline(view.to_screen(figure.bounds()).grown(5), colour, 1.5F, 5);
    for (const Loop& loop : figure.outline()) draw_edged(on_screen(view, loop), colour, true);
}

void draw_highlight(const Still& still, const View& view, Place place, Colour colour) {
    const auto trace = [&](const Loop& loop) { draw_edged(on_screen(view, loop), colour, true); };
    const Box bounds = still.bounds(place);
    if (bounds.empty() || !view.to_screen(bounds).grown(12).overlaps(view.bounds)) return;
    if (place.kind == Kind::terrain) trace(still.scene->stage.terrain[place.index].points);
    if (place.kind == Kind::zone) trace(still.scene->stage.zones[place.index].corners());
    if (place.kind == Kind::joint) {
        const Tie& tie = *std::ranges::lower_bound(still.frame.ties, place.index, {}, &Tie::joint);
        if (!still.scene->stage.joints[place.index].is_pin())
            canvas::line(view.to_screen(tie.a), view.to_screen(tie.b), faded(colour, 0.45), 5);
        for (const Vec2 end : {tie.a, tie.b}) {
            canvas::ring(view.to_screen(end), 10, tag_ground, 5);
            canvas::ring(view.to_screen(end), 10, colour, 2);
        }
    }
    if (place.kind == Kind::object) draw_figure_outline(view, still.frame.figures[place.index], colour);
    if (place.kind == Kind::rule)
        draw_figure_outline(
            view, figure_of(still.scene->stage.rules[place.index].spawned, still.scene->spawned[place.index]), colour);
}

void draw_selection(const StageEditor& editor, const Still& still) {
    const View& view = editor.viewport.view();
    const Colour colour = canvas::theme(DIORAMA_COLOUR_SELECTION);
    const std::vector<Place>& places = editor.selected_places();
    if (places.size() == 1 && places[0].kind == Kind::joint) draw_joint_details(still, view, places[0]);
    std::vector<diorama_quad> dots;
    for (const Place place : places) {
        if (places.size() <= most_outlines || place.kind == Kind::terrain) {
            draw_highlight(still, view, place, colour);
        } else if (place.kind != Kind::rule) {
            const Vec2 centre =
                place.kind == Kind::object ? still.frame.figures[place.index].centre() : still.bounds(place).centre();
            dots.push_back({abi::rect(Box::around(view.to_screen(centre), {2, 2})), {}, colour});
        }
    }
    canvas::quads(dots);
}

void light_up(StageEditor& editor, const std::string& id) {
    const auto place = editor.stage().find(id);
    if (!place) return;
    draw_highlight(editor.still(), editor.viewport.view(), *place, canvas::theme(DIORAMA_COLOUR_ACCENT));
    if (const Box bounds = editor.still().bounds(*place); !bounds.empty()) editor.viewport.mark("Lit " + id, bounds);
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
        canvas::polyline(corners, faded(tag_ground, lit ? 0.3 : 0.12), 3, true);
        canvas::polyline(corners, faded(zone_colour, lit ? 0.9 : 0.35), 1, true);
        ui::mark(zone.id, bounds);
    }
}

void draw_spawner(const StageEditor& editor, const Scene& scene, std::size_t rule, double opacity) {
    const Figure figure = figure_of(scene.stage.rules[rule].spawned, scene.spawned[rule]);
    {
        CanvasPainter painter(editor.library(), editor.viewport);
        paint_figure(painter, figure, opacity);
    }
    const View& view = editor.viewport.view();
    draw_arrow(view.to_screen(figure.centre()), view.to_screen(figure.centre() + figure.velocity * arrow_seconds),
               faded(throw_colour, 2 * opacity));
    editor.viewport.mark("Spawner " + scene.stage.rules[rule].id, figure.bounds());
}

void draw_trails(const StageEditor& editor, const Still* authored) {
    if (!editor.shows_trails) return;
    const auto draw = [&](const std::string& id, double opacity) {
        const std::span<const Vec2> trail = editor.trails.of(id);
        // A thing that has been moved off its trail's start would go another way.
        if (trail.size() < 2 || (authored && !authored->bounds(id).contains(trail.front()))) return;
        const std::vector<Vec2> points = on_screen(editor.viewport.view(), trail);
        canvas::polyline(points, faded(tag_ground, 0.4 * opacity), 3.5F);
        canvas::polyline(points, faded(canvas::white, opacity), 1.5F);
        if (authored) canvas::disc(points.back(), 3, faded(canvas::white, opacity));
        ui::mark("Trail of " + id, bounds_of(points));
    };
    // These stay whatever is selected, since that is the piece which is being put in their way.
    if (authored)
        for (const std::string& id : editor.trails.longest(most_faint_trails))
            if (!editor.selected().contains(id)) draw(id, 0.25);
    if (editor.selected().size() <= most_trails)
        for (const std::string& id : editor.selected().keys()) draw(id, 0.75);
}

void draw_zone_names(const View& view, const Stage& stage) {
    for (const Zone& zone : stage.zones) {
        const Box bounds = bounds_of(on_screen(view, zone.corners()));
        if (bounds.overlaps(view.bounds) &&
            (stage.zones.size() <= most_zone_names || bounds.size().x >= least_named_zone))
            draw_tag_within(view, {bounds.centre().x, bounds.min.y - 11}, zone.id, zone_colour);
    }
}

void draw_authoring_marks(const StageEditor& editor, const Still& still) {
    const Stage& stage = still.scene->stage;
    const Viewport& viewport = editor.viewport;
    const View& view = viewport.view();
    for (const Figure& figure : still.frame.figures) {
        const Object& object = *figure.object;
        if (!object.fixed && object.velocity == Vec2{}) continue;
        const Vec2 centre = view.to_screen(figure.centre());
        if (!view.bounds.grown(200).contains(centre)) continue;
        draw_arrow(centre, view.to_screen(figure.centre() + object.velocity * arrow_seconds), throw_colour);
        if (object.fixed && viewport.zoom() > least_badged_zoom &&
            length(still.bounds({Kind::object, static_cast<std::size_t>(figure.actor)}).size()) * viewport.zoom() >
                least_tacked_size)
            draw_icon_badge(centre, "thumb-tack", object.id);
    }

    draw_pin_badges(still, viewport);
    draw_fault_tags(view, still.frame);
    if (editor.mode() == Mode::edit) draw_spawners(editor, *still.scene);
    draw_trails(editor, &still);

    if (!ui::wants_marks()) return;
    for (const Terrain& terrain : stage.terrain)
        if (!terrain.points.empty()) viewport.mark(terrain.id, bounds_of(terrain.points));
    for (const Tie& tie : still.frame.ties)
        ui::mark(stage.joints[tie.joint].id, view.to_screen(Box::between(tie.a, tie.b)).grown(4));
}

} // namespace diorama::sandbox
