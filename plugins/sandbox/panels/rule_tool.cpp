// Making a rule by pointing: drag from its cause to its target, then choose what happens.
#include "panels.hpp"

#include <diorama/cpp/commands.hpp>

namespace diorama::sandbox {
namespace {

constexpr std::array action_icons{"location-arrow", "plus",  "trash", "snowflake-o", "unlock", "cog",
                                  "chain-broken",   "blind", "bed"};

JsonObject cause_from(const Stage& stage, const std::string& id) {
    if (id.empty()) return {{"type", "start"}};
    if (stage.index_of(id, Kind::zone)) return {{"type", "enter"}, {"zone", id}};
    return {{"type", "collide"}, {"a", id}};
}

std::vector<Action> actions_for(const Stage& stage, const Gesture& gesture) {
    const Place* target = stage.find(gesture.second);
    if (!target) return {Action::spawn};
    if (target->kind == Kind::joint)
        return stage.joints[target->index].type <= JointType::motor ? std::vector{Action::motor, Action::sever}
                                                                    : std::vector{Action::sever};
    std::vector actions{Action::impulse, Action::release, Action::freeze, Action::remove};
    if (target->kind == Kind::zone || stage.objects[target->index].is_stickman)
        actions.insert(actions.end(), {Action::walk, Action::limp});
    return actions;
}

} // namespace

JsonObject default_action(Action action, const std::string& target, Vec2 place) {
    JsonObject then{{"type", name_of(action_names, action)}};
    if (action == Action::spawn) then.insert({{"prop", "ball"}, {"position", json_of(place)}});
    else if (!target.empty()) then["target"] = target;
    if (action == Action::impulse) then["velocity"] = JsonArray{0, 8};
    if (action == Action::motor) then["speed"] = 180;
    if (action == Action::walk) then["direction"] = "right";
    return then;
}

void use_rule_tool(StageEditor& editor) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    const View& view = editor.viewport.view();
    Gesture& gesture = editor.gesture;
    ui::status("Drag from a zone or an object to what it should affect    Click a thing: a rule with a clock or a key");
    const Vec2 mouse = editor.gizmo.snapped(editor.viewport, editor.viewport.mouse());
    if (pointer.pressed())
        gesture = {.active = true,
                   .from = mouse,
                   .first = thing_under_mouse(editor, {Kind::object, Kind::zone, Kind::terrain})};
    if (!pointer.hovered() && !gesture.active) return;

    std::string under = thing_under_mouse(editor, {Kind::joint, Kind::object, Kind::zone});
    const bool on_zone = editor.stage().index_of(under, Kind::zone).has_value();
    if (gesture.active && on_zone && under != gesture.first) under.clear();
    for (const std::string& id : {gesture.active ? gesture.first : "", under})
        if (const Place* place = editor.stage().find(id))
            draw_highlight(editor.still(), view, *place, canvas::theme(DIORAMA_COLOUR_ACCENT));
    if (!gesture.active) return;
    draw_arrow(view.to_screen(gesture.from), pointer.position(), canvas::white);
    if (!pointer.released()) return;

    // A zone that points at itself acts on what enters it. Anything else that is only clicked has no cause yet.
    if (!pointer.dragged() && !on_zone) gesture.first.clear();
    gesture = {.to = mouse, .first = gesture.first, .second = under};
    ui::open_popup("Then");
}

void draw_action_menu(StageEditor& editor) {
    const auto open = ui::popup("Then", 230);
    if (!open) return;
    const Stage& stage = editor.stage();
    const Gesture gesture = editor.gesture;
    const bool from_zone = stage.index_of(gesture.first, Kind::zone).has_value();
    const Rule cause{.cause = gesture.first.empty() ? Cause::start
                              : from_zone           ? Cause::enter
                                                    : Cause::collide,
                     .subject = gesture.first};
    const std::string target = stage.index_of(gesture.second, Kind::zone) ? "" : gesture.second;
    ui::text(cause_words(cause) + "…", DIORAMA_TEXT_DIM);
    for (const Action action : actions_for(stage, gesture)) {
        if (!ui::menu_item(name_of(action_titles, action), action_icons[static_cast<std::size_t>(action)])) continue;
        post_command(
            "sandbox.add-rule", editor.document(),
            {{"when", cause_from(stage, gesture.first)}, {"then", default_action(action, target, gesture.to)}});
        editor.set_tool(Tool::none);
    }
}

} // namespace diorama::sandbox
