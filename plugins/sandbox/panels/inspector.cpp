// The fields of what is selected, or of the stage itself.
#include "inspector.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

constexpr ui::NumberFormat extent{0.01, 2 * stage_reach, 0.02, 3, "m"};
constexpr std::size_t most_uses_listed = 20;
constexpr std::array<std::string_view, 5> joint_titles{"Hinge", "Motor", "Weld", "Spring", "Rope"};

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
        const Rule* rule = use.kind == Kind::rule ? &stage.rules[use.index] : nullptr;
        const auto events = ui::row({.label = rule ? action_words(*rule) : name,
                                     .icon = icon_of(stage, use),
                                     .detail = rule ? cause_in_brief(*rule) : "",
                                     .key = std::hash<std::string>()(name)});
        if (rule) ui::tooltip(sentence_of(*rule));
        if (events.hovered()) editor.pointed_out = name;
        if (!events.clicked()) continue;
        if (rule) post_command("sandbox.direct", editor.document());
        post_command("sandbox.select", editor.document(), {{"ids", JsonArray{name}}});
    }
    if (uses.size() > most_uses_listed) show_hint(fmt::format("And {} more.", uses.size() - most_uses_listed));
}

void inspect_stage(StageEditor& editor) {
    const Stage& stage = editor.stage();
    const Form form = form_for(editor, {});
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

// Another way to set the scale, which keeps its mirroring.
void inspect_size(const Form& form, const std::string& field, const Prop& prop, Vec2 scale) {
    Box unscaled;
    for (const Loop& loop : prop.silhouette) unscaled.add(bounds_of(loop));
    const Vec2 own = unscaled.size();
    if (unscaled.empty() || own.x <= 0 || own.y <= 0) return;
    const Vec2 shown{std::abs(own.x * scale.x), std::abs(own.y * scale.y)};
    const auto scale_for = [=](Vec2 size) {
        return Vec2{std::copysign(size.x / own.x, scale.x), std::copysign(size.y / own.y, scale.y)};
    };
    form.converting(field, scale_for).pair("Size", "size", shown, extent);
}

void inspect_object(const Form& form, StageEditor& editor, const Object& object, const Model& model) {
    choose_source(editor, object.is_stickman ? "Stickman" : "Prop", object, false,
                  [id = object.id](const Source& source) {
                      return FieldChange{{id}, source.key(), Json(source.name)};
                  });
    if (model.solid) {
        ui::fact("Mass", fmt::format("{:.4g} kg, {}", model.solid->area * model.prop->material.density,
                                     lower_case(model.prop->material_label)));
        ui::tooltip("From its size and its prop's material, which also gives its friction and bounce.");
    }
    show_fault(model.problem);
    if (model.missing()) relink_button(editor, object);
    else if (model.stickman) ui::command_button("sandbox.edit-stickman", 0);
    else if (!is_built_in(object.source, false)) ui::command_button("sandbox.edit-prop", 0);
    if (const auto open = ui::section("Place", "arrows")) {
        form.pair("Position", "position", object.pose.position, metres);
        form.number("Rotation", "rotation", object.pose.rotation, degrees);
        form.pair("Scale", "scale", object.scale, times);
        if (model.prop) inspect_size(form, "scale", *model.prop, object.scale);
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

// The file holds a pin's place in the coordinates of what it joins, which would tell the user little.
void inspect_pin_place(const Form& form, const Still& still, const Joint& joint, Vec2 place) {
    const auto holder = still.scene->stage.find(joint.a.object);
    const auto held_at = [&](Vec2 point) {
        return holder ? still.frame.figures[holder->index].to_local(point, joint.a.limb) : point;
    };
    form.converting("a.at", held_at).pair("Position", "position", tidy(place), metres);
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
    const auto& ties = editor.still().frame.ties;
    const auto tie = std::ranges::find(ties, index, &Tie::joint);
    if (joint.is_pin() && tie != ties.end()) inspect_pin_place(form, editor.still(), joint, tie->a);
    if (joint.type == JointType::motor) form.number("Speed", "speed", joint.speed, degrees_a_second);
    if (joint.type == JointType::motor) form.number("Torque", "torque", joint.torque, newton_metres);
    if (joint.type <= JointType::motor) {
        bool limited = joint.limits.has_value();
        if (ui::checkbox("Limited", limited)) form.set("limits", limited ? json_of(Vec2{-45, 45}) : Json());
        ui::tooltip("It turns only so far each way.");
        if (joint.limits) form.pair("Limits", "limits", *joint.limits, degrees);
    }
    ui::NumberFormat length = tie_length;
    length.flags = flag_if(joint.length.has_value(), DIORAMA_FIELD_RESETTABLE);
    if (!joint.is_pin() && tie != ties.end()) form.number("Length", "length", tie->length, length);
    if (joint.type != JointType::spring) return;
    form.number("Frequency", "frequency", joint.frequency, hertz);
    form.number("Damping", "damping", joint.damping, damping_ratio);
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
    // Left on from another cause, it would silently keep a clock from repeating.
    if (rule.has_subject() || rule.cause == Cause::key || rule.once) form.flag("Only once", "once", rule.once);
}

void inspect_spawn(const Form& form, StageEditor& editor, const Rule& rule, const Model& model) {
    choose_source(editor, "What", rule.spawned, true, [rule](const Source& source) -> FieldChange {
        if (source.stickman == rule.spawned.is_stickman)
            return {{rule.id}, fmt::format("then.{}", source.key()), Json(source.name)};
        JsonObject then = spawn_action(source, rule.spawned.pose.position);
        if (rule.velocity != Vec2{}) then["velocity"] = json_of(rule.velocity);
        if (rule.spawned.spin != 0) then["spin"] = rule.spawned.spin;
        return {{rule.id}, "then", then};
    });
    show_fault(model.problem);
    if (model.missing()) relink_button(editor, rule.spawned);
    form.pair("Position", "then.position", rule.spawned.pose.position, metres);
    form.number("Rotation", "then.rotation", rule.spawned.pose.rotation, degrees);
    form.pair("Scale", "then.scale", rule.spawned.scale, times);
    if (model.prop) inspect_size(form, "then.scale", *model.prop, rule.spawned.scale);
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
    if (ui::choice("Action", action, action_titles)) {
        const Rule next{.action = static_cast<Action>(action)};
        const std::string target = next.targets_joint() == rule.targets_joint() ? rule.target : "";
        form.set("then", default_action(editor.stage(), next.action, target, tidy(editor.viewport.visible().centre())));
    }
    if (rule.action != Action::unknown) ui::tooltip(name_of(action_meanings, rule.action));
    if (rule.action == Action::spawn) inspect_spawn(form, editor, rule, spawned);
    else if (rule.action != Action::unknown)
        choose_thing(editor, "Target", "then.target", rule.target,
                     rule.has_subject() && !rule.targets_joint() ? "what set it off" : "");
    if (rule.action <= Action::spawn) form.pair("Velocity", "then.velocity", rule.velocity, metres_a_second);
    if (rule.action == Action::spawn) form.number("Spin", "then.spin", rule.spawned.spin, degrees_a_second);
    if (rule.action == Action::release) offer_to_fix(editor, rule);
    if (rule.action == Action::motor) form.number("Speed", "then.speed", rule.speed, degrees_a_second);
    constexpr std::array<std::string_view, 3> directions{"Left", "Stop", "Right"};
    if (rule.action == Action::walk)
        form.choice("Direction", "then.direction", rule.direction + 1, directions, direction_names);
}

void inspect_name(StageEditor& editor, const std::string& id) {
    std::string name = id;
    const ui::Outcome outcome =
        ui::text_field("Name", name, {}, flag_if(std::exchange(editor.renaming, false), DIORAMA_FIELD_FOCUS));
    if (outcome) post_command("sandbox.rename", editor.document(), {{"ids", JsonArray{id}}, {"name", name}});
    // Or else Down, meant for the next row, would nudge the thing.
    if (outcome.left() && std::exchange(editor.renames_from_outline, false) &&
        (ui::key_down("Enter") || ui::key_down("Escape")))
        show_panel("sandbox.outline");
}

void inspect_one(StageEditor& editor, Place place) {
    const Scene& scene = editor.scene();
    const Stage& stage = scene.stage;
    const Form form = form_for(editor, {stage.id_at(place)});
    inspect_name(editor, stage.id_at(place));
    switch (place.kind) {
    case Kind::object: return inspect_object(form, editor, stage.objects[place.index], scene.models[place.index]);
    case Kind::joint: return inspect_joint(form, editor, place.index);
    case Kind::terrain:
        form.colour("Fill", "fill", stage.terrain[place.index].fill);
        form.colour("Top", "top", stage.terrain[place.index].top);
        ui::fact("Corners", std::to_string(stage.terrain[place.index].points.size()));
        return show_hint("Drag a corner to move it, or the dot on an edge to add one. Double-click a corner to remove "
                         "it. Zoom in for more of them.");
    case Kind::zone:
        form.pair("Position", "position", stage.zones[place.index].pose.position, metres);
        form.number("Rotation", "rotation", stage.zones[place.index].pose.rotation, degrees);
        form.pair("Size", "size", stage.zones[place.index].size, extent);
        return show_hint("With the Rule Tool (A), drag from this zone to what it should affect, or click it to act on "
                         "what enters. Drag a corner to resize it.");
    case Kind::rule:
        if (const auto open = ui::section("When", "bolt")) inspect_cause(form, editor, stage.rules[place.index]);
        if (const auto open = ui::section("Then", "arrow-right"))
            inspect_action(form, editor, stage.rules[place.index], scene.spawned[place.index]);
        // Last, so that the fields stay under the mouse as it comes and goes.
        show_fault(fault_of(stage, stage.rules[place.index]));
    }
}

} // namespace

Form form_for(StageEditor& editor, const Ids& ids) {
    return {[&editor, ids](std::string_view field, const Json& value) {
                editor.suggest({ids, std::string(field), value});
            },
            [&editor, ids](std::string_view field, const Json& value) {
                post_change(editor, {ids, std::string(field), value});
            }};
}

void draw_inspector(StageEditor& editor) {
    if (const Player* player = editor.player()) inspect_run(editor, *player);
    else if (editor.selected().empty()) inspect_stage(editor);
    else if (editor.selected().size() == 1) inspect_one(editor, editor.selected_places()[0]);
    else inspect_several(editor);
    if (!editor.player() && editor.selected().size() == 1) inspect_uses(editor, editor.selected().keys()[0]);
}

} // namespace diorama::sandbox
