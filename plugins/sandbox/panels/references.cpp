// Fields that name another thing, or a prop or stickman.
#include "panels.hpp"

#include <diorama/kit/files.hpp>

namespace diorama::sandbox {
namespace {

// A field of a joint or a rule.
struct Reference {
    StageEditor& editor;
    Place owner;
    const std::string& field;

    const Rule* acting_rule() const { return field == "then.target" ? &editor.stage().rules[owner.index] : nullptr; }

    std::vector<Kind> kinds() const {
        if (field == "when.zone") return {Kind::zone};
        if (field == "when.a" || field == "when.b") return {Kind::object, Kind::terrain};
        return {acting_rule() && acting_rule()->targets_joint() ? Kind::joint : Kind::object};
    }

    bool suits(Place place) const {
        const Stage& stage = editor.stage();
        if (owner.kind == Kind::joint) {
            const Joint& joint = stage.joints[owner.index];
            return stage.id_at(place) != (field == "a" ? joint.b : joint.a).object;
        }
        const Rule* rule = acting_rule();
        if (rule && rule->action == Action::motor) return stage.joints[place.index].type <= JointType::motor;
        return !rule || !rule->targets_stickman() || stage.objects[place.index].is_stickman;
    }

    // A pin stays where it is. The end of a spring or rope goes to the middle of its new object.
    Json end_on(const std::string& id) const {
        const Joint& joint = editor.stage().joints[owner.index];
        const Frame& frame = editor.still().frame;
        const auto index = editor.stage().index_of(id, Kind::object);
        const Figure* figure = index ? &frame.figures[*index] : nullptr;
        const auto tie = std::ranges::find(frame.ties, owner.index, &Tie::joint);
        Vec2 point = figure ? figure->centre() : editor.viewport.visible().centre();
        if (tie != frame.ties.end() && (joint.is_pin() || !figure)) point = field == "a" ? tie->a : tie->b;
        JsonObject end = joint_end(figure, point);
        if (joint.is_pin() && field == "b") end.erase("at");
        return end.empty() ? Json() : Json(end);
    }

    void set(const std::string& id) const {
        const Json value = owner.kind == Kind::joint ? end_on(id) : id.empty() ? Json() : Json(id);
        post_change(editor, {{editor.stage().id_at(owner)}, field, value});
    }
};

void list_things(const Reference& reference, const std::string& id, std::string_view blank) {
    const Stage& stage = reference.editor.stage();
    std::vector<ui::Row> offers;
    if (!blank.empty()) offers.push_back({.label = blank, .selected = id.empty()});
    for (const Kind kind : reference.kinds())
        for (Place place{kind, 0}; place.index < stage.count(kind); ++place.index)
            if (const std::string& other = stage.id_at(place); reference.suits(place))
                offers.push_back({.label = other, .icon = icon_of(stage, place), .selected = other == id});
    const auto chosen =
        choose_offer(reference.editor.open_list, reference.field, offers, &reference.editor.pointed_out);
    if (!chosen || offers[*chosen].selected) return;
    reference.set(*chosen == 0 && !blank.empty() ? "" : std::string(offers[*chosen].label));
}

void leave_room_for_button() { ui::next_width(-ui::frame().field_height - 6); }

} // namespace

void choose_thing(StageEditor& editor, std::string_view label, const std::string& field, const std::string& id,
                  std::string_view blank) {
    leave_room_for_button();
    if (const auto open = ui::dropdown(label, !id.empty() ? id : blank.empty() ? "Choose…" : blank))
        list_things({editor, editor.selected_places()[0], field}, id, blank);
    else editor.open_list.closed(field);
    ui::same_line();
    const bool picking = editor.tool() == Tool::pick && editor.picking.field == field;
    const bool clicked = ui::icon_button(fmt::format("Point at {}", label), "crosshairs", picking);
    ui::tooltip("Fills in this field with what you click next on the stage.");
    if (!clicked) return;
    editor.picking = {editor.selected().keys(), field};
    editor.set_tool(picking ? Tool::none : Tool::pick);
}

void use_pick_tool(StageEditor& editor) {
    if (editor.picking.ids != editor.selected().keys()) return editor.set_tool(Tool::none);
    const Reference reference{editor, editor.selected_places()[0], editor.picking.field};
    ui::status("Click: choose a thing on the stage    Escape: cancel");
    const std::string under = thing_under_mouse(editor, reference.kinds());
    if (under.empty() || !reference.suits(editor.stage().places.at(under))) return;
    light_up(editor, under);
    if (!editor.viewport.pointer().clicked()) return;
    reference.set(under);
    editor.set_tool(Tool::none);
}

void choose_source(StageEditor& editor, std::string_view label, const Object& object, bool either_kind,
                   const std::function<FieldChange(const Source&)>& change_for) {
    leave_room_for_button();
    if (const auto open = ui::dropdown(label, Path(object.source).stem().string(),
                                       flag_if(object.source.empty(), DIORAMA_FIELD_MIXED))) {
        if (const auto source = choose_offered_source(editor, "source", &object, either_kind))
            post_change(editor, change_for(*source));
    } else {
        editor.open_list.closed("source");
        if (Path(object.source).has_extension()) ui::tooltip(object.source);
    }
    ui::same_line();
    const bool clicked = ui::icon_button("Browse…", "folder-open-o");
    ui::tooltip("Takes a file that is not in the list.");
    if (!clicked) return;
    choose_path(DIORAMA_CHOOSE_FILE, either_kind ? "Choose What to Spawn" : fmt::format("Choose a {}", label),
                either_kind ? ".prop,.stickman" : fmt::format(".{}", object.source_key()),
                [document = editor.document(), change_for](const Path& path) {
                    const auto& open = document.editor<StageEditor>();
                    const bool stickman = has_extension(path, ".stickman");
                    post_change(open, change_for({stickman, checked_source(open, path.string(), stickman)}));
                });
}

} // namespace diorama::sandbox
