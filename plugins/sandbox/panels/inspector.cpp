// The fields of what is selected, or of the stage itself.
#include "panels.hpp"

#include <diorama/cpp/commands.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

constexpr ui::NumberFormat metres{-stage_reach, stage_reach, 0.02, 3, "m"};
constexpr ui::NumberFormat degrees{-360, 360, 0.5, 1, "°"};
constexpr ui::NumberFormat metres_a_second{-top_speed, top_speed, 0.1, 2};
constexpr ui::NumberFormat degrees_a_second{-top_spin, top_spin, 2, 0, "°/s"};
constexpr std::array<std::string_view, limb_count> limb_titles{"Lean",      "Head",       "Back arm",  "Back elbow",
                                                               "Back hip",  "Back knee",  "Front hip", "Front knee",
                                                               "Front arm", "Front elbow"};
constexpr std::array<std::string_view, 6> cause_titles{"At the start",     "After a time",     "Things collide",
                                                       "Something enters", "Something leaves", "A key is pressed"};

// Widgets that each show one field of the selected things and set it.
class Form {
public:
    explicit Form(StageEditor& editor) : editor_(editor) {}

    void set(std::string_view field, const Json& value) const { post_change(editor_, change(field, value)); }
    void number(std::string_view label, std::string_view field, double value, const ui::NumberFormat& format) const {
        const ui::Outcome outcome = ui::number(label, value, format);
        finish(outcome, field, value);
    }
    void pair(std::string_view label, std::string_view field, Vec2 value, const ui::NumberFormat& format) const {
        const ui::Outcome outcome = ui::vector(label, value, format);
        finish(outcome, field, json_of(value));
    }
    void colour(std::string_view label, std::string_view field, Colour value) const {
        const ui::Outcome outcome = ui::colour(label, value, DIORAMA_FIELD_OPAQUE);
        finish(outcome, field, Json(colour_text(value)));
    }
    void flag(std::string_view label, std::string_view field, bool value, std::uint32_t flags = 0) const {
        if (ui::checkbox(label, value, flags)) set(field, value ? Json(true) : Json());
    }

    // A thing on the stage, chosen from a list or by pointing. With a `blank`, it may be left open.
    void thing(std::string_view label, const std::string& field, const std::string& id,
               std::initializer_list<Kind> kinds, std::string_view blank = {}) const {
        const Stage& stage = editor_.stage();
        ui::next_width(-ui::frame().field_height - 6);
        if (const auto open = ui::dropdown(label, id.empty() ? blank : id)) {
            const auto offer = [&](const ui::Row& row, const Json& value) {
                if (!ui::row(row).clicked()) return;
                set(field, value);
                ui::close_popup();
            };
            if (!blank.empty()) offer({.label = blank, .selected = id.empty()}, Json());
            for (const Kind kind : kinds) {
                ui::list(stage.count(kind), [&](std::size_t index) {
                    const std::string& other = stage.id_at({kind, index});
                    offer({.label = other, .icon = icon_of(stage, {kind, index}), .selected = other == id},
                          Json(other));
                });
            }
        }
        ui::same_line();
        if (!ui::icon_button(fmt::format("Point at {}", label), "crosshairs",
                             editor_.tool() == Tool::pick && editor_.picking.field == field))
            return;
        editor_.picking = change(field, {});
        editor_.set_tool(Tool::pick);
    }

private:
    FieldChange change(std::string_view field, const Json& value) const {
        return {editor_.selected().keys(), std::string(field), value};
    }
    void finish(ui::Outcome outcome, std::string_view field, const Json& value) const {
        if (outcome.reset()) return set(field, {});
        if (outcome.editing() || outcome) editor_.suggest(change(field, value));
        if (outcome) set(field, value);
    }

    StageEditor& editor_;
};

void show_fault(std::string_view fault) {
    if (!fault.empty()) ui::text(fmt::format("This cannot work: {}.", fault), DIORAMA_TEXT_ERROR);
}

void relink_button(const StageEditor& editor, const Object& object) {
    if (!ui::button("Relink…", "link")) return;
    choose_path(DIORAMA_CHOOSE_FILE, "Relink " + object.source, object.is_stickman ? ".stickman" : ".prop",
                [document = editor.document(), from = object.source](const Path& path) {
                    post_command("sandbox.relink", document, {{"from", from}, {"to", path.string()}});
                });
}

void inspect_stage(const Form& form, const Stage& stage) {
    if (const auto open = ui::section("Stage", "gamepad")) {
        form.pair("Gravity", "gravity", stage.gravity, {-1000, 1000, 0.1, 2});
        form.colour("Sky", "sky", stage.sky);
        form.colour("Horizon", "horizon", stage.horizon);
        ui::fact("Holds", counted(stage.objects.size(), "object") + ", " + counted(stage.rules.size(), "rule"));
    }
    ui::gap();
    ui::text("Pick a prop or a stickman in the Toolbox and click on the stage, then press F5 to play.",
             DIORAMA_TEXT_DIM);
}

void inspect_object(const Form& form, StageEditor& editor, const Object& object, const Model& model) {
    ui::fact(object.is_stickman ? "Stickman" : "Prop", object.source);
    if (model.solid)
        ui::fact("Mass", fmt::format("{:.3g} kg, {}", model.solid->area * model.prop->material.density,
                                     lower_case(model.prop->material_label)));
    show_fault(model.problem);
    if (model.missing()) relink_button(editor, object);
    else if (model.prop && !is_built_in(object.source, false)) ui::command_button("sandbox.edit-prop", 0);
    if (const auto open = ui::section("Place", "arrows")) {
        form.pair("Position", "position", object.pose.position, metres);
        form.number("Rotation", "rotation", object.pose.rotation, degrees);
        form.pair("Scale", "scale", object.scale, {-100, 100, 0.01, 3});
    }
    if (const auto open = ui::section("At the Start", "flag")) {
        form.flag("Fixed", "fixed", object.fixed);
        form.pair("Velocity", "velocity", object.velocity, metres_a_second);
        form.number("Spin", "spin", object.spin, degrees_a_second);
        if (object.is_stickman) form.flag("Walking", "walking", object.walking);
        if (object.is_stickman) form.flag("Limp", "limp", object.limp);
    }
    if (!model.stickman) return;
    const auto open = ui::section("Pose", "male");
    if (open) ui::text("Or press F, and drag its limbs.", DIORAMA_TEXT_DIM);
    const Posture posture = with_changes(model.stickman->posture, object.posture);
    for (int limb = 0; open && limb < limb_count; ++limb) {
        const std::uint32_t flags = DIORAMA_FIELD_SLIDER | (object.posture[limb] ? DIORAMA_FIELD_RESETTABLE : 0);
        form.number(limb_titles[limb], fmt::format("pose.{}", limb_names[limb]), posture[limb],
                    {rule_of(limb).lower, rule_of(limb).upper, 0.5, 0, "°", flags});
    }
}

void inspect_joint(const Form& form, StageEditor& editor, std::size_t index) {
    const Joint& joint = editor.stage().joints[index];
    show_fault(fault_of(editor.stage(), joint));
    const auto name = [](const JointEnd& end) { return end.object.empty() ? "the world" : end.object; };
    ui::fact("Joins", name(joint.a));
    ui::fact("To", name(joint.b));
    // A pin has no second place to become a spring's end, so a joint changes only within its family.
    const auto family = joint.is_pin() ? std::span(joint_names).first(3) : std::span(joint_names).last(2);
    int type = named<int>(family, name_of(joint_names, joint.type));
    if (ui::choice("Type", type, family)) form.set("type", Json(family[type]));
    if (joint.type == JointType::motor) form.number("Speed", "speed", joint.speed, degrees_a_second);
    if (joint.type == JointType::motor) form.number("Torque", "torque", joint.torque, {0, 1e7, 1, 1, "N m"});
    if (joint.type <= JointType::motor) {
        bool limited = joint.limits.has_value();
        if (ui::checkbox("Limited", limited)) form.set("limits", limited ? json_of(Vec2{-45, 45}) : Json());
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

void inspect_cause(const Form& form, const Rule& rule) {
    int cause = static_cast<int>(rule.cause);
    if (ui::choice("Cause", cause, cause_titles)) form.set("when.type", Json(cause_names[cause]));
    if (rule.cause == Cause::time) {
        form.number("Seconds", "when.seconds", rule.seconds, {0, 1e6, 0.02, 2, "s"});
        form.flag("Repeat", "when.repeat", rule.repeat);
    } else if (rule.cause == Cause::key) {
        const std::vector<std::string> keys = key_names();
        auto key = static_cast<int>(std::ranges::find(keys, key_called(rule.key)) - keys.begin());
        if (ui::choice("Key", key, keys)) form.set("when.key", Json(keys[key]));
    } else if (rule.cause == Cause::collide) {
        form.thing("Thing", "when.a", rule.subject, {Kind::object, Kind::terrain});
        form.thing("Hit by", "when.b", rule.other, {Kind::object, Kind::terrain}, "anything");
    } else if (rule.has_subject()) {
        form.thing("Zone", "when.zone", rule.subject, {Kind::zone});
        form.thing("Object", "when.object", rule.other, {Kind::object}, "anything");
    }
    if (rule.has_subject() || rule.cause == Cause::key) form.flag("Only once", "once", rule.once);
}

// Offers the built-ins and whatever the stage already uses.
FieldChange spawn_change(const Rule& rule, std::string_view source, bool stickman) {
    const Object& spawned = rule.spawned;
    if (stickman == spawned.is_stickman) return {{rule.id}, fmt::format("then.{}", spawned.source_key()), Json(source)};
    return {{rule.id},
            "then",
            JsonObject{{"type", "spawn"},
                       {stickman ? "stickman" : "prop", source},
                       {"position", json_of(spawned.pose.position)}}};
}

void browse_for_spawned(Document document, const Rule& rule) {
    choose_path(DIORAMA_CHOOSE_FILE, "Choose What to Spawn", ".prop,.stickman", [document, rule](const Path& path) {
        auto& editor = document.editor<StageEditor>();
        const bool stickman = lower_case(path.extension().string()) == ".stickman";
        post_change(editor, spawn_change(rule, relative_source(path.string(), stickman, editor.folder()), stickman));
    });
}

void choose_spawned(StageEditor& editor, const Rule& rule) {
    ui::next_width(-ui::frame().field_height - 6);
    if (const auto open = ui::dropdown("What", rule.spawned.source)) {
        std::set<std::pair<bool, std::string_view>> sources;
        for (const std::string_view key : built_in_props) sources.emplace(false, key);
        for (const std::string_view key : built_in_stickmen) sources.emplace(true, key);
        for (const Object& object : editor.stage().objects) sources.emplace(object.is_stickman, object.source);
        for (const auto& [stickman, source] : sources) {
            const bool chosen = source == rule.spawned.source;
            if (!ui::row({.label = source, .icon = stickman ? "male" : "cube", .selected = chosen}).clicked()) continue;
            post_change(editor, spawn_change(rule, source, stickman));
            ui::close_popup();
        }
    }
    ui::same_line();
    if (ui::icon_button("Browse…", "folder-open-o")) browse_for_spawned(editor.document(), rule);
}

void inspect_action(const Form& form, StageEditor& editor, const Rule& rule, const Model& spawned) {
    int action = static_cast<int>(rule.action);
    if (ui::choice("Action", action, action_titles))
        form.set("then",
                 default_action(static_cast<Action>(action), rule.target, tidy(editor.viewport.visible().centre())));
    if (rule.action == Action::spawn) {
        choose_spawned(editor, rule);
        show_fault(spawned.problem);
        if (spawned.missing()) relink_button(editor, rule.spawned);
        form.pair("Position", "then.position", rule.spawned.pose.position, metres);
        form.pair("Scale", "then.scale", rule.spawned.scale, {-100, 100, 0.01, 3});
    } else if (rule.targets_joint()) {
        form.thing("Target", "then.target", rule.target, {Kind::joint});
    } else if (rule.action != Action::unknown) {
        form.thing("Target", "then.target", rule.target, {Kind::object}, rule.has_subject() ? "what set it off" : "");
    }
    if (rule.action <= Action::spawn) form.pair("Velocity", "then.velocity", rule.velocity, metres_a_second);
    if (rule.action == Action::motor) form.number("Speed", "then.speed", rule.speed, degrees_a_second);
    int direction = rule.direction + 1;
    if (rule.action == Action::walk && ui::choice("Direction", direction, direction_names))
        form.set("then.direction", Json(direction_names[direction]));
}

void inspect_one(const Form& form, StageEditor& editor, const std::string& id) {
    const Scene& scene = editor.scene();
    const Stage& stage = scene.stage;
    const Place place = stage.places.at(id);
    std::string name = id;
    if (ui::text_field("Name", name, {}, std::exchange(editor.renaming, false) ? DIORAMA_FIELD_FOCUS : 0))
        post_command("sandbox.rename", editor.document(), {{"ids", JsonArray{id}}, {"name", name}});
    switch (place.kind) {
    case Kind::object: return inspect_object(form, editor, stage.objects[place.index], scene.models[place.index]);
    case Kind::joint: return inspect_joint(form, editor, place.index);
    case Kind::terrain:
        form.colour("Fill", "fill", stage.terrain[place.index].fill);
        form.colour("Top", "top", stage.terrain[place.index].top);
        ui::fact("Corners", std::to_string(stage.terrain[place.index].points.size()));
        return ui::text(
            "Drag a corner to move it, or the dot on an edge to add one. Double-click a corner to remove it.",
            DIORAMA_TEXT_DIM);
    case Kind::zone:
        form.pair("Position", "position", stage.zones[place.index].pose.position, metres);
        form.number("Rotation", "rotation", stage.zones[place.index].pose.rotation, degrees);
        return form.pair("Size", "size", stage.zones[place.index].size, {0.01, 2 * stage_reach, 0.02, 3, "m"});
    case Kind::rule:
        show_fault(fault_of(stage, stage.rules[place.index]));
        if (const auto open = ui::section("When", "bolt")) inspect_cause(form, stage.rules[place.index]);
        if (const auto open = ui::section("Then", "arrow-right"))
            inspect_action(form, editor, stage.rules[place.index], scene.spawned[place.index]);
    }
}

void inspect_several(const Form& form, const Stage& stage, const Ids& ids) {
    ui::fact("Selected", counted(ids.size(), "thing"));
    const auto object_of = [&](const std::string& id) -> const Object& {
        return stage.objects[stage.places.at(id).index];
    };
    if (std::ranges::all_of(ids, [&](const std::string& id) { return stage.index_of(id, Kind::object).has_value(); })) {
        const Object& first = object_of(ids[0]);
        const auto mixed = [&](auto member) {
            return std::ranges::all_of(ids,
                                       [&](const std::string& id) { return object_of(id).*member == first.*member; })
                       ? 0
                       : DIORAMA_FIELD_MIXED;
        };
        form.flag("Fixed", "fixed", first.fixed, mixed(&Object::fixed));
        ui::NumberFormat format = metres_a_second;
        format.flags = mixed(&Object::velocity);
        form.pair("Velocity", "velocity", first.velocity, format);
    }
    if (const auto buttons = ui::flow())
        for (const char* command : {"sandbox.duplicate", "sandbox.mirror", "sandbox.delete"})
            ui::command_button(command, 0);
}

} // namespace

void draw_inspector(StageEditor& editor) {
    const Ids ids = editor.selected().keys();
    if (editor.player()) ui::text("Playing. These are the authored values, which Stop returns to.", DIORAMA_TEXT_DIM);
    const auto locked = ui::disabled(editor.player() != nullptr);
    const Form form(editor);
    if (ids.empty()) inspect_stage(form, editor.stage());
    else if (ids.size() == 1) inspect_one(form, editor, ids[0]);
    else inspect_several(form, editor.stage(), ids);
}

} // namespace diorama::sandbox
