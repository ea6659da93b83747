// The fields of what is selected, or of the stage itself.
#include "form.hpp"
#include "panels.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

constexpr ui::NumberFormat metres{-stage_reach, stage_reach, 0.02, 3, "m"};
constexpr ui::NumberFormat degrees{-360, 360, 0.5, 1, "°"};
constexpr ui::NumberFormat times{-100, 100, 0.01, 3};
constexpr ui::NumberFormat metres_a_second{-top_speed, top_speed, 0.1, 2, "m/s"};
constexpr ui::NumberFormat degrees_a_second{-top_spin, top_spin, 2, 0, "°/s"};
constexpr std::size_t most_uses_listed = 20;
constexpr std::array<std::string_view, 5> joint_titles{"Hinge", "Motor", "Weld", "Spring", "Rope"};

// Sets the fields of the selected things of one kind.
Form form_for(StageEditor& editor, Kind kind) {
    const auto change = [&editor, kind](std::string_view field, const Json& value) {
        FieldChange made{{}, std::string(field), value};
        for (const Place place : editor.selected_places())
            if (place.kind == kind) made.ids.push_back(editor.stage().id_at(place));
        return made;
    };
    return {
        [&editor, change](std::string_view field, const Json& value) { editor.suggest(change(field, value)); },
        [&editor, change](std::string_view field, const Json& value) { post_change(editor, change(field, value)); }};
}

void show_fault(std::string_view fault) {
    if (!fault.empty()) ui::text(fmt::format("This cannot work:\n{}.", fault), DIORAMA_TEXT_ERROR);
}

void relink_button(const StageEditor& editor, const Object& object) {
    const bool chosen = ui::button("Relink…", "link");
    ui::tooltip("Points everything that uses this file at another.");
    if (!chosen) return;
    choose_path(DIORAMA_CHOOSE_FILE, "Relink " + object.source, object.is_stickman ? ".stickman" : ".prop",
                [document = editor.document(), from = object.source](const Path& path) {
                    post_command("sandbox.relink", document, {{"from", from}, {"to", path.string()}});
                });
}

void inspect_uses(StageEditor& editor, const std::string& id) {
    const Stage& stage = editor.stage();
    std::vector<Place> uses;
    for (std::size_t index = 0; index < stage.joints.size(); ++index)
        if (const Joint& joint = stage.joints[index]; joint.a.object == id || joint.b.object == id)
            uses.push_back({Kind::joint, index});
    for (std::size_t index = 0; index < stage.rules.size(); ++index)
        if (const Rule& rule = stage.rules[index]; rule.subject == id || rule.other == id || rule.target == id)
            uses.push_back({Kind::rule, index});
    if (uses.empty()) return;
    const auto open = ui::section("Used By", "link");
    if (!open) return;
    for (const Place use : std::span(uses).first(std::min(uses.size(), most_uses_listed))) {
        const std::string& name = stage.id_at(use);
        const std::string label = use.kind == Kind::rule ? sentence_of(stage.rules[use.index]) : name;
        if (!ui::row({.label = label, .icon = icon_of(stage, use), .key = std::hash<std::string>()(name)}).clicked())
            continue;
        if (use.kind == Kind::rule) post_command("sandbox.direct", editor.document());
        post_command("sandbox.select", editor.document(), {{"ids", JsonArray{name}}});
    }
    if (uses.size() > most_uses_listed) show_hint(fmt::format("And {} more.", uses.size() - most_uses_listed));
}

void inspect_stage(StageEditor& editor) {
    const Stage& stage = editor.stage();
    const Form form = form_for(editor, Kind::object);
    if (const auto open = ui::section("Stage", "gamepad")) {
        form.pair("Gravity", "gravity", stage.gravity, {-1000, 1000, 0.1, 2});
        form.colour("Sky", "sky", stage.sky);
        form.colour("Horizon", "horizon", stage.horizon);
        ui::fact("Holds", counted(stage.objects.size(), "object") + ", " + counted(stage.rules.size(), "rule"));
    }
    if (editor.mode() == Mode::direct)
        show_hint("Draw a zone (Z), then drag from it to what it should affect (A). With A, a click on the sky makes a "
                  "spawner. Press F5 to play.");
    else show_hint("Pick a prop or a stickman in the Toolbox and click on the stage, then press F5 to play.");
}

void inspect_object(const Form& form, StageEditor& editor, const Object& object, const Model& model) {
    choose_source(editor, object.is_stickman ? "Stickman" : "Prop", object, false,
                  [id = object.id](const Source& source) {
                      return FieldChange{{id}, source.key(), Json(source.name)};
                  });
    if (model.solid)
        ui::fact("Mass", fmt::format("{:.4g} kg, {}", model.solid->area * model.prop->material.density,
                                     lower_case(model.prop->material_label)));
    show_fault(model.problem);
    if (model.missing()) relink_button(editor, object);
    else if (model.stickman) ui::command_button("sandbox.edit-stickman", 0);
    else if (!is_built_in(object.source, false)) ui::command_button("sandbox.edit-prop", 0);
    if (const auto open = ui::section("Place", "arrows")) {
        form.pair("Position", "position", object.pose.position, metres);
        form.number("Rotation", "rotation", object.pose.rotation, degrees);
        form.pair("Scale", "scale", object.scale, times);
    }
    if (const auto open = ui::section("At the Start", "flag")) {
        form.flag("Fixed", "fixed", object.fixed);
        form.pair("Velocity", "velocity", object.velocity, metres_a_second);
        form.number("Spin", "spin", object.spin, degrees_a_second);
        if (object.is_stickman) form.flag("Walking", "walking", object.walking);
        if (object.is_stickman) form.flag("Limp", "limp", object.limp);
    }
    if (model.stickman) form.pose(with_changes(model.stickman->posture, object.posture), object.posture);
}

void inspect_joint(const Form& form, StageEditor& editor, std::size_t index) {
    const Joint& joint = editor.stage().joints[index];
    show_fault(fault_of(editor.stage(), joint));
    // A pin has no second place to become a spring's end, so a joint changes only within its family.
    const auto family = [&](std::span<const std::string_view> all) {
        return joint.is_pin() ? all.first(3) : all.last(2);
    };
    form.choice("Type", "type", named<int>(family(joint_names), name_of(joint_names, joint.type)), family(joint_titles),
                family(joint_names));
    if (joint.type == JointType::unknown) return;
    const auto world_unless_at = [](const JointEnd& own, const JointEnd& other) {
        return other.object.empty() && !own.object.empty() ? "" : "the world";
    };
    choose_thing(editor, "Joins", "a", joint.a.object, world_unless_at(joint.a, joint.b));
    choose_thing(editor, "To", "b", joint.b.object, world_unless_at(joint.b, joint.a));
    if (joint.type == JointType::motor) form.number("Speed", "speed", joint.speed, degrees_a_second);
    if (joint.type == JointType::motor) form.number("Torque", "torque", joint.torque, {0, 1e7, 1, 1, "N m"});
    if (joint.type <= JointType::motor) {
        bool limited = joint.limits.has_value();
        if (ui::checkbox("Limited", limited)) form.set("limits", limited ? json_of(Vec2{-45, 45}) : Json());
        ui::tooltip("It turns only so far each way.");
        if (joint.limits) form.pair("Limits", "limits", *joint.limits, degrees);
    }
    const auto& ties = editor.still().frame.ties;
    if (const auto tie = std::ranges::find(ties, index, &Tie::joint); !joint.is_pin() && tie != ties.end())
        form.number("Length", "length", tie->length,
                    {0.01, stage_reach, 0.02, 2, "m", flag_if(joint.length.has_value(), DIORAMA_FIELD_RESETTABLE)});
    if (joint.type != JointType::spring) return;
    form.number("Frequency", "frequency", joint.frequency, {0.05, 30, 0.02, 2, "Hz"});
    form.number("Damping", "damping", joint.damping, {0, 10, 0.01, 2});
}

void inspect_cause(const Form& form, StageEditor& editor, const Rule& rule) {
    form.choice("Cause", "when.type", static_cast<int>(rule.cause), cause_titles, cause_names);
    if (rule.cause == Cause::time) {
        form.number("Seconds", "when.seconds", rule.seconds, {0, 1e6, 0.02, 2, "s"});
        form.flag("Repeat", "when.repeat", rule.repeat);
    } else if (rule.cause == Cause::key) {
        const std::vector<std::string> keys = key_names();
        const std::vector<std::string_view> names(keys.begin(), keys.end());
        form.choice("Key", "when.key", named<int>(names, key_called(rule.key)), names, names);
    } else if (rule.cause == Cause::collide) {
        choose_thing(editor, "Thing", "when.a", rule.subject);
        choose_thing(editor, "Hit by", "when.b", rule.other, "anything");
    } else if (rule.has_subject()) {
        choose_thing(editor, "Zone", "when.zone", rule.subject);
        choose_thing(editor, "Object", "when.object", rule.other, "anything");
    }
    if (rule.has_subject() || rule.cause == Cause::key) form.flag("Only once", "once", rule.once);
}

void inspect_spawn(const Form& form, StageEditor& editor, const Rule& rule, const Model& model) {
    choose_source(editor, "What", rule.spawned, true, [rule](const Source& source) -> FieldChange {
        if (source.stickman == rule.spawned.is_stickman)
            return {{rule.id}, fmt::format("then.{}", source.key()), Json(source.name)};
        return {{rule.id}, "then", spawn_action(source, rule.spawned.pose.position)};
    });
    show_fault(model.problem);
    if (model.missing()) relink_button(editor, rule.spawned);
    form.pair("Position", "then.position", rule.spawned.pose.position, metres);
    form.number("Rotation", "then.rotation", rule.spawned.pose.rotation, degrees);
    form.pair("Scale", "then.scale", rule.spawned.scale, times);
    if (rule.spawned.is_stickman) form.flag("Walking", "then.walking", rule.spawned.walking);
}

void offer_to_fix(const StageEditor& editor, const Rule& release) {
    const Stage& stage = editor.stage();
    const auto target = stage.index_of(release.target, Kind::object);
    const auto may_freeze = [&](const Rule& rule) {
        return rule.action == Action::freeze && (rule.target.empty() || rule.target == release.target);
    };
    if (!target || stage.objects[*target].fixed || std::ranges::any_of(stage.rules, may_freeze)) return;
    ui::text(fmt::format("Nothing holds {}, so there is nothing to release.", release.target), DIORAMA_TEXT_WARNING);
    if (ui::button("Fix It in Place", "thumb-tack"))
        post_command("sandbox.fix", editor.document(), {{"ids", JsonArray{release.target}}});
}

void inspect_action(const Form& form, StageEditor& editor, const Rule& rule, const Model& spawned) {
    int action = static_cast<int>(rule.action);
    if (ui::choice("Action", action, action_titles))
        form.set("then",
                 default_action(static_cast<Action>(action), rule.target, tidy(editor.viewport.visible().centre())));
    if (rule.action != Action::unknown) ui::tooltip(name_of(action_meanings, rule.action));
    if (rule.action == Action::spawn) inspect_spawn(form, editor, rule, spawned);
    else if (rule.action != Action::unknown)
        choose_thing(editor, "Target", "then.target", rule.target,
                     rule.has_subject() && !rule.targets_joint() ? "what set it off" : "");
    if (rule.action <= Action::spawn) form.pair("Velocity", "then.velocity", rule.velocity, metres_a_second);
    if (rule.action == Action::release) offer_to_fix(editor, rule);
    if (rule.action == Action::motor) form.number("Speed", "then.speed", rule.speed, degrees_a_second);
    constexpr std::array<std::string_view, 3> directions{"Left", "Stop", "Right"};
    if (rule.action == Action::walk)
        form.choice("Direction", "then.direction", rule.direction + 1, directions, direction_names);
}

void inspect_one(StageEditor& editor, Place place) {
    const Scene& scene = editor.scene();
    const Stage& stage = scene.stage;
    const Form form = form_for(editor, place.kind);
    std::string name = stage.id_at(place);
    if (ui::text_field("Name", name, {}, std::exchange(editor.renaming, false) ? DIORAMA_FIELD_FOCUS : 0))
        post_command("sandbox.rename", editor.document(), {{"ids", JsonArray{stage.id_at(place)}}, {"name", name}});
    switch (place.kind) {
    case Kind::object: return inspect_object(form, editor, stage.objects[place.index], scene.models[place.index]);
    case Kind::joint: return inspect_joint(form, editor, place.index);
    case Kind::terrain:
        form.colour("Fill", "fill", stage.terrain[place.index].fill);
        form.colour("Top", "top", stage.terrain[place.index].top);
        ui::fact("Corners", std::to_string(stage.terrain[place.index].points.size()));
        return show_hint(
            "Drag a corner to move it, or the dot on an edge to add one. Double-click a corner to remove it.");
    case Kind::zone:
        form.pair("Position", "position", stage.zones[place.index].pose.position, metres);
        form.number("Rotation", "rotation", stage.zones[place.index].pose.rotation, degrees);
        form.pair("Size", "size", stage.zones[place.index].size, {0.01, 2 * stage_reach, 0.02, 3, "m"});
        return show_hint("With the Rule Tool (A), drag from this zone to what it should affect, or click it to act on "
                         "what enters. Drag a corner to resize it.");
    case Kind::rule:
        show_fault(fault_of(stage, stage.rules[place.index]));
        if (const auto open = ui::section("When", "bolt")) inspect_cause(form, editor, stage.rules[place.index]);
        if (const auto open = ui::section("Then", "arrow-right"))
            inspect_action(form, editor, stage.rules[place.index], scene.spawned[place.index]);
    }
}

// The selected things of one kind, whose fields show as mixed where they differ.
template <class Thing>
class Several {
public:
    Several(StageEditor& editor, Kind kind, const std::vector<Thing>& all) : form_(form_for(editor, kind)) {
        for (const Place place : editor.selected_places())
            if (place.kind == kind) things_.push_back(&all[place.index]);
    }

    std::size_t size() const { return things_.size(); }
    bool all(auto test) const {
        return std::ranges::all_of(things_, [&](const Thing* thing) { return std::invoke(test, *thing); });
    }
    void number(std::string_view label, std::string_view field, auto value, ui::NumberFormat format) const {
        format.flags = mixed(value);
        form_.number(label, field, first(value), format);
    }
    void flag(std::string_view label, std::string_view field, auto value) const {
        form_.flag(label, field, first(value), mixed(value));
    }
    void colour(std::string_view label, std::string_view field, auto value) const {
        form_.colour(label, field, first(value), mixed(value));
    }

private:
    auto first(auto value) const { return std::invoke(value, *things_[0]); }
    std::uint32_t mixed(auto value) const {
        return flag_if(!all([&](const Thing& thing) { return std::invoke(value, thing) == first(value); }),
                       DIORAMA_FIELD_MIXED);
    }

    Form form_;
    std::vector<const Thing*> things_;
};

// Each coordinate is a field of its own, so that setting one leaves the other as it is in each object.
void inspect_objects(const Several<Object>& objects) {
    objects.number(
        "Position X", "position.x", [](const Object& object) { return object.pose.position.x; }, metres);
    objects.number(
        "Position Y", "position.y", [](const Object& object) { return object.pose.position.y; }, metres);
    objects.number(
        "Rotation", "rotation", [](const Object& object) { return object.pose.rotation; }, degrees);
    objects.number(
        "Scale X", "scale.x", [](const Object& object) { return object.scale.x; }, times);
    objects.number(
        "Scale Y", "scale.y", [](const Object& object) { return object.scale.y; }, times);
    objects.flag("Fixed", "fixed", &Object::fixed);
    objects.number(
        "Velocity X", "velocity.x", [](const Object& object) { return object.velocity.x; }, metres_a_second);
    objects.number(
        "Velocity Y", "velocity.y", [](const Object& object) { return object.velocity.y; }, metres_a_second);
    objects.number("Spin", "spin", &Object::spin, degrees_a_second);
    if (!objects.all(&Object::is_stickman)) return;
    objects.flag("Walking", "walking", &Object::walking);
    objects.flag("Limp", "limp", &Object::limp);
}

void inspect_several(StageEditor& editor) {
    const Stage& stage = editor.stage();
    ui::fact("Selected", counted(editor.selected().size(), "thing"));
    if (const auto buttons = ui::flow())
        for (const char* command : {"sandbox.duplicate", "sandbox.mirror", "sandbox.delete"})
            ui::command_button(command, 0);
    if (const Several objects(editor, Kind::object, stage.objects); objects.size() > 0)
        if (const auto open = ui::section("Objects", "cube")) inspect_objects(objects);
    if (const Several terrain(editor, Kind::terrain, stage.terrain); terrain.size() > 0) {
        if (const auto open = ui::section("Terrain", "area-chart")) {
            terrain.colour("Fill", "fill", &Terrain::fill);
            terrain.colour("Top", "top", &Terrain::top);
        }
    }
}

} // namespace

void draw_inspector(StageEditor& editor) {
    if (const Player* player = editor.player()) inspect_run(editor, *player);
    else if (editor.selected().empty()) inspect_stage(editor);
    else if (editor.selected().size() == 1) inspect_one(editor, editor.selected_places()[0]);
    else inspect_several(editor);
    if (!editor.player() && editor.selected().size() == 1) inspect_uses(editor, editor.selected().keys()[0]);
}

} // namespace diorama::sandbox
