// Making a rule by pointing: drag from its cause to its target, then choose what happens.
#include "panels.hpp"

namespace diorama::sandbox {
namespace {

constexpr std::array action_icons{"location-arrow", "plus",  "trash", "snowflake-o", "unlock", "cog",
                                  "chain-broken",   "blind", "bed"};

// The first is the usual one.
std::vector<Cause> causes_for(const Stage& stage, const std::string& subject) {
    if (subject.empty()) return {Cause::start, Cause::time, Cause::key};
    if (stage.index_of(subject, Kind::zone)) return {Cause::enter, Cause::leave};
    return {Cause::collide};
}

JsonObject cause_json(const Rule& rule) {
    JsonObject cause{{"type", name_of(cause_names, rule.cause)}};
    if (rule.has_subject()) cause[rule.subject_key()] = rule.subject;
    if (rule.cause == Cause::time) cause["seconds"] = rule.seconds;
    if (rule.cause == Cause::key) cause["key"] = rule.key;
    return cause;
}

void choose_cause(Gesture& gesture, const std::vector<Cause>& causes) {
    constexpr std::array<std::string_view, cause_names.size()> short_titles{"Start",  "Time",   "Hit",
                                                                            "Enters", "Leaves", "Key"};
    const auto row = ui::flow();
    for (const Cause cause : causes)
        if (ui::button(name_of(short_titles, cause), cause_icons[static_cast<std::size_t>(cause)],
                       cause == gesture.cause ? DIORAMA_BUTTON_SELECTED : DIORAMA_BUTTON_FLAT))
            gesture.cause = cause;
}

std::vector<Action> actions_for(const Stage& stage, const Gesture& gesture) {
    const auto target = stage.find(gesture.second);
    if (!target) return {};
    if (target->kind == Kind::joint)
        return stage.joints[target->index].type <= JointType::motor ? std::vector{Action::motor, Action::sever}
                                                                    : std::vector{Action::sever};
    std::vector actions{Action::impulse, Action::release, Action::freeze, Action::remove};
    if (target->kind == Kind::zone || stage.objects[target->index].is_stickman)
        actions.insert(actions.end(), {Action::walk, Action::limp});
    return actions;
}

} // namespace

JsonObject spawn_action(const Source& source, Vec2 place) {
    return {{"type", "spawn"}, {source.key(), source.name}, {"position", json_of(place)}};
}

JsonObject default_action(const Stage& stage, Action action, const std::string& target, Vec2 place) {
    if (action == Action::spawn) return spawn_action({false, "ball"}, place);
    JsonObject then{{"type", name_of(action_names, action)}};
    if (!target.empty()) then["target"] = target;
    if (action == Action::impulse) then["velocity"] = JsonArray{0, 8};
    if (action == Action::motor) then["speed"] = 180;
    const auto walker = stage.index_of(target, Kind::object);
    if (action == Action::walk) then["direction"] = walker && stage.objects[*walker].scale.x < 0 ? "left" : "right";
    return then;
}

void use_rule_tool(StageEditor& editor) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    const View& view = editor.viewport.view();
    Gesture& gesture = editor.gesture;
    if (editor.gizmo.has_mouse()) return;
    if (const std::string rule = gesture.active ? "" : thing_under_mouse(editor, {Kind::rule}); !rule.empty()) {
        if (pointer.pressed()) editor.select({rule});
        return ui::status("Click: select this rule");
    }
    stage_status(editor, "Drag: from a cause to what it affects    Click a thing: on a clock or a key    Click the "
                         "sky: a spawner    Escape: done");
    const Vec2 mouse = editor.gizmo.snapped(editor.viewport, editor.viewport.mouse());
    if (pointer.pressed())
        gesture = {.active = true,
                   .from = mouse,
                   .first = thing_under_mouse(editor, {Kind::object, Kind::zone, Kind::terrain})};
    if (!pointer.hovered() && !gesture.active) return;

    std::string under = thing_under_mouse(editor, {Kind::joint, Kind::object, Kind::zone});
    const bool on_zone = editor.stage().index_of(under, Kind::zone).has_value();
    if (gesture.active && on_zone && under != gesture.first) under.clear();
    if (gesture.active) light_up(editor, gesture.first);
    light_up(editor, under);
    if (!gesture.active) return;
    draw_arrow(view.to_screen(gesture.from), pointer.position(), canvas::white);
    if (!pointer.released()) return;

    // A zone that points at itself acts on what enters it. Anything else that is only clicked has no cause yet.
    if (!pointer.dragged() && !on_zone) gesture.first.clear();
    gesture = {.from = pointer.dragged() ? gesture.from : mouse,
               .to = mouse,
               .first = gesture.first,
               .second = under,
               .cause = causes_for(editor.stage(), gesture.first).front()};
    ui::open_popup("Then");
}

void draw_action_menu(StageEditor& editor) {
    const Stage& stage = editor.stage();
    Gesture& gesture = editor.gesture;
    const Rule rule{.cause = gesture.cause, .subject = gesture.first};
    std::optional<JsonObject> then;
    if (const auto open = ui::popup("Then", 250)) {
        if (const auto causes = causes_for(stage, gesture.first); causes.size() > 1) choose_cause(gesture, causes);
        const bool spawns = gesture.second.empty();
        ui::text(cause_words(rule) + (spawns ? ", spawn…" : "…"), DIORAMA_TEXT_DIM);
        if (const auto source = spawns ? choose_offered_source(editor, "spawn", nullptr, true) : std::nullopt)
            then = spawn_action(*source, gesture.to);
        const std::string target = stage.index_of(gesture.second, Kind::zone) ? "" : gesture.second;
        for (const Action action : actions_for(stage, gesture)) {
            if (ui::menu_item(name_of(action_titles, action), action_icons[static_cast<std::size_t>(action)]))
                then = default_action(stage, action, target, gesture.to);
            ui::tooltip(name_of(action_meanings, action));
        }
        if (!spawns) ui::text("Acts on " + (target.empty() ? "what set it off" : target), DIORAMA_TEXT_DIM);
    } else {
        return editor.open_list.closed("spawn");
    }
    ui::status("Click, or arrows and Enter: choose what happens    Escape: cancel");
    const View& view = editor.viewport.view();
    draw_arrow(view.to_screen(gesture.from), view.to_screen(gesture.to), canvas::white);
    light_up(editor, gesture.first);
    light_up(editor, gesture.second);
    if (gesture.cause != rule.cause) redraw();
    if (then) post_command("sandbox.add-rule", editor.document(), {{"when", cause_json(rule)}, {"then", *then}});
}

} // namespace diorama::sandbox
