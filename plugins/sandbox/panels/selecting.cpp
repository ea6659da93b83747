// Pointing at things, and selecting them by click or by box.
#include "panels.hpp"

namespace diorama::sandbox {
namespace {

constexpr double pick_points = 4;
constexpr double stickman_points = 12; // since its limbs are thin
constexpr double joint_points = 6;

using Indices = std::vector<std::size_t>;

// The nearest first, and of those the front-most.
Indices objects_at(const Frame& frame, Vec2 mouse, double point) {
    const std::vector<Hit> hits = figures_at(frame, mouse, stickman_points * point);
    std::vector<bool> taken(hits.size());
    Indices found;
    for (const double points : {0.0, pick_points, stickman_points})
        for (std::size_t index = 0; index < hits.size(); ++index) {
            const Figure& figure = *hits[index].figure;
            if (taken[index] || (points > pick_points && figure.limbs.empty())) continue;
            taken[index] = figure.limb_at(mouse, points * point).has_value();
            if (taken[index]) found.push_back(figure.actor);
        }
    return found;
}

Indices joints_at(const Still& still, Vec2 mouse, double point) {
    const Stage& stage = still.scene->stage;
    const auto covers_mouse = [&](const JointEnd& end) {
        const auto held = stage.find(end.object);
        return held && still.frame.figures[held->index].limb_at(mouse, 0).has_value();
    };
    Indices found;
    for (const Tie& tie : still.frame.ties) {
        if (length(Segment{tie.a, tie.b}.nearest_to(mouse) - mouse) > joint_points * point) continue;
        // A spring or a rope gives way to what it holds, which may be no larger than its end.
        const Joint& joint = stage.joints[tie.joint];
        if (joint.is_pin() || (!covers_mouse(joint.a) && !covers_mouse(joint.b))) found.push_back(tie.joint);
    }
    std::ranges::reverse(found);
    return found;
}

// By its badge, or by the ghost of what it spawns.
std::optional<std::size_t> rule_at(const Still& still, const Viewport& viewport, bool badges_show) {
    const Vec2 mouse = viewport.pointer().position();
    if (const auto badged = badges_show ? rule_links(still, viewport.view()).at(mouse) : std::nullopt) return badged;
    const SlotList<Rule>& rules = still.scene->stage.rules;
    for (std::size_t index = rules.size(); index-- > 0;)
        if (rules[index].action == Action::spawn && figure_of(rules[index].spawned, still.scene->spawned[index])
                                                        .limb_at(viewport.mouse(), pick_points / viewport.zoom()))
            return index;
    return std::nullopt;
}

// The front-most first.
Indices all_under_mouse(StageEditor& editor, Kind kind) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    if (!pointer.hovered() && !pointer.down() && !pointer.released()) return {};
    const Still& still = editor.still();
    const Stage& stage = editor.stage();
    const Vec2 mouse = editor.viewport.mouse();
    const double point = 1 / editor.viewport.zoom();
    if (kind == Kind::object) return objects_at(still.frame, mouse, point);
    if (kind == Kind::joint) return joints_at(still, mouse, point);
    if (kind == Kind::rule) {
        const auto rule = rule_at(still, editor.viewport, editor.mode() == Mode::direct);
        return rule ? Indices{*rule} : Indices();
    }
    Indices found;
    for (std::size_t index = stage.count(kind); index-- > 0;) {
        const Loop loop = kind == Kind::zone ? stage.zones[index].corners() : stage.terrain[index].points;
        if (touches(Box{mouse, mouse}.grown(pick_points * point), {&loop, 1})) found.push_back(index);
    }
    return found;
}

std::vector<Kind> selectable_kinds(const StageEditor& editor) {
    if (editor.mode() == Mode::edit) return {Kind::joint, Kind::object, Kind::terrain};
    return {Kind::rule, Kind::joint, Kind::object, Kind::zone};
}

std::string selectable_under_mouse(StageEditor& editor) { return thing_under_mouse(editor, selectable_kinds(editor)); }

// Round to the front again after the last. Empty if nothing selected is under the mouse.
std::string behind_selected(StageEditor& editor) {
    Ids ids;
    for (const Kind kind : selectable_kinds(editor))
        for (const std::size_t index : all_under_mouse(editor, kind))
            ids.push_back(editor.stage().id_at({kind, index}));
    const auto selected =
        std::ranges::find_if(ids, [&](const std::string& id) { return editor.selected().contains(id); });
    if (selected == ids.end()) return {};
    return selected + 1 == ids.end() ? ids.front() : selected[1];
}

// Zones and spawners show in Edit, and terrain in Direct, but a click passes through them.
std::string other_modes_thing(StageEditor& editor) {
    if (editor.gizmo.has_mouse() || !selectable_under_mouse(editor).empty()) return {};
    if (editor.mode() == Mode::edit) return thing_under_mouse(editor, {Kind::rule, Kind::zone});
    return thing_under_mouse(editor, {Kind::terrain});
}

// A box that lies wholly inside a thing meets no edge, and leaves it out.
bool is_touched(const Still& still, const Box& box, Place place) {
    const Stage& stage = still.scene->stage;
    const Box bounds = still.bounds(place);
    if (bounds.empty() || !box.overlaps(bounds)) return false;
    if (place.kind == Kind::terrain) return touches_edge(box, {&stage.terrain[place.index].points, 1});
    if (place.kind == Kind::zone) return touches_edge(box, std::array{stage.zones[place.index].corners()});
    if (place.kind == Kind::joint) {
        const Tie& tie = *std::ranges::lower_bound(still.frame.ties, place.index, {}, &Tie::joint);
        return Segment{tie.a, tie.b}.touches(box);
    }
    const Figure& figure = still.frame.figures[place.index];
    if (!figure.limbs.empty() || (box.contains(bounds.min) && box.contains(bounds.max))) return true;
    return touches_edge(box, figure.outline());
}

Ids touched_by(StageEditor& editor, const Box& box) {
    const Stage& stage = editor.stage();
    const Still& still = editor.still();
    Ids ids;
    const auto take = [&](Kind kind, const auto& test) {
        for (std::size_t index = 0; index < stage.count(kind); ++index)
            if (test(Place{kind, index})) ids.push_back(stage.id_at({kind, index}));
    };
    const auto touched = [&](Place place) { return is_touched(still, box, place); };
    take(Kind::object, touched);
    take(Kind::joint, touched);
    if (editor.mode() == Mode::direct) {
        take(Kind::zone, touched);
        const RuleLinks rules = rule_links(still, editor.viewport.view());
        const Box shown = editor.viewport.view().to_screen(box);
        take(Kind::rule, [&](Place place) {
            return shown.contains(rules.links[place.index].badge) || box.overlaps(still.bounds(place));
        });
    } else {
        take(Kind::terrain, touched);
    }
    return ids;
}

} // namespace

std::string thing_under_mouse(StageEditor& editor, const std::vector<Kind>& kinds) {
    for (const Kind kind : kinds)
        if (const Indices found = all_under_mouse(editor, kind); !found.empty())
            return editor.stage().id_at({kind, found.front()});
    return {};
}

std::optional<GizmoTarget> gizmo_target(StageEditor& editor) {
    const std::vector<Place>& places = editor.selected_places();
    const Still& still = editor.still();
    Box bounds;
    for (const Place place : places) bounds.add(still.bounds(place));
    if (bounds.empty()) return std::nullopt;
    GizmoTarget target = GizmoTarget::around(bounds);
    target.uniform = places.size() > 1 || places[0].kind == Kind::rule;
    if (places.size() > 1) return target;
    const Place place = places[0];
    if (place.kind == Kind::zone) {
        const Zone& zone = editor.stage().zones[place.index];
        return GizmoTarget{zone.pose.position, zone.pose.rotation, Box::around({}, zone.size / 2)};
    }
    if (place.kind != Kind::object) return target;
    const Figure& figure = editor.still().frame.figures[place.index];
    return GizmoTarget{figure.centre(), figure.pose.rotation, {}, figure.object->is_stickman};
}

void select_with_mouse(StageEditor& editor) {
    using Selector = MouseSelector<std::string>;
    const Viewport& viewport = editor.viewport;
    const ui::Pointer& pointer = viewport.pointer();
    const auto is_terrain = [&](const std::string& id) {
        return editor.stage().index_of(id, Kind::terrain).has_value();
    };
    const auto pick = [&]() -> std::optional<Selector::Hit> {
        if (const std::string behind = ui::alt() ? behind_selected(editor) : ""; !behind.empty())
            return Selector::Hit{behind, Selector::Drag::selection};
        const std::string under = selectable_under_mouse(editor);
        if (under.empty()) return std::nullopt;
        // Ground moves only once it is selected, so that a box can start on it.
        return Selector::Hit{under, is_terrain(under) ? Selector::Drag::box : Selector::Drag::thing};
    };
    const bool editing = editor.mode() == Mode::edit;
    if (const std::string other = pointer.double_clicked() ? other_modes_thing(editor) : ""; !other.empty()) {
        editor.selector = {};
        editor.select({other});
        return post_command(editing ? "sandbox.direct" : "sandbox.edit", editor.document());
    }
    if (pointer.pressed() && !editor.gizmo.has_mouse()) editor.corner.reset();
    const auto outcome = editor.selector.update(viewport, editor.gizmo.has_mouse(), editor.selected().keys(), pick,
                                                [&](const Box& box) { return touched_by(editor, box); });
    if (outcome.selection) editor.select(*outcome.selection);
    if (const auto target = outcome.grabs ? gizmo_target(editor) : std::nullopt)
        editor.gizmo.begin_move(viewport, target->pivot);
    editor.selector.draw(viewport);

    if (!pointer.hovered() || pointer.down() || editor.gizmo.has_mouse()) return;
    const std::string under = selectable_under_mouse(editor);
    const bool selected = editor.selected().contains(under);
    if (const std::string other = under.empty() ? other_modes_thing(editor) : ""; !other.empty())
        return ui::status(
            fmt::format("{}    Double-click: change it in {}", other, editing ? "Direct (F4)" : "Edit (F3)"));
    if (under.empty() || (is_terrain(under) && !selected))
        return ui::status("Click or drag a box: select    Wheel: zoom    Right drag: pan    F: frame    F5: play");
    if (!selected)
        draw_highlight(editor.still(), viewport.view(), editor.stage().places.at(under), faded(canvas::white, 0.6));
    const bool moves = !editor.still().bounds(under).empty();
    ui::status(fmt::format("{}    Click: select    {}Shift: add    Ctrl: toggle    Alt: take what is behind{}", under,
                           moves ? "Drag: move    " : "", moves ? ", or drag a copy" : ""));
}

} // namespace diorama::sandbox
