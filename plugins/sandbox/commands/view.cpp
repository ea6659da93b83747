// Commands for the selection and the camera.
#include "commands.hpp"

#include <diorama/cpp/panels.hpp>

namespace diorama::sandbox {
namespace {

void frame_things(StageEditor& editor, const Ids& ids) {
    const Box bounds = editor.bounds_of(ids);
    editor.viewport.fit(bounds.empty() ? overview_of(editor.scene(), editor.still().frame) : bounds.grown(1.5));
    editor.framed = true;
}

Json select_things(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor, true);
    editor.select(ids);
    if (!call.flag("reveal") || ids.empty()) return {};
    editor.set_mode(editor.stage().find(ids[0])->kind >= Kind::zone ? Mode::direct : Mode::edit);
    frame_things(editor, ids);
    return {};
}

Json select_all(Call&, StageEditor& editor) {
    Ids ids;
    for (const Kind kind :
         editor.mode() == Mode::direct ? std::array{Kind::zone, Kind::rule} : std::array{Kind::object, Kind::joint})
        for (std::size_t index = 0; index < editor.stage().count(kind); ++index)
            ids.push_back(editor.stage().id_at({kind, index}));
    editor.select(ids);
    return {};
}

Json cancel_or_deselect(Call&, StageEditor& editor) {
    if (editor.player()) editor.stop();
    else if (editor.gesture.active || editor.gesture.boxing || !editor.gesture.points.empty()) editor.gesture = {};
    else if (editor.tool() != Tool::none) editor.set_tool(Tool::none);
    else if (editor.corner) editor.corner.reset();
    else editor.select({});
    return {};
}

// The file of the one selected prop, or nothing for a built-in or a missing one.
std::string selected_prop_file(StageEditor& editor) {
    if (editor.selected().size() != 1) return {};
    const auto index = editor.stage().index_of(editor.selected().keys()[0], Kind::object);
    if (!index || !editor.scene().models[*index].prop) return {};
    const std::string& source = editor.stage().objects[*index].source;
    return is_built_in(source, false) ? "" : absolute_source(source, false, editor.folder());
}

Json edit_prop(Call&, StageEditor& editor) {
    const std::string file = selected_prop_file(editor);
    if (file.empty()) fail("Select one object whose prop is a file");
    post_command("file.open", {}, {{"path", file}});
    return {};
}

void add_switch(bool StageEditor::*option, Command command) {
    command.flags = DIORAMA_COMMAND_WINDOW;
    command.checked = when([option](const StageEditor& editor) { return editor.*option; });
    add_stage_command(command, [option](Call&, StageEditor& editor) {
        editor.*option = !(editor.*option);
        return Json();
    });
}

} // namespace

void add_view_commands() {
    add_stage_command({.id = "sandbox.select",
                       .title = "Select",
                       .help = "Selects things by id.",
                       .flags = DIORAMA_COMMAND_HIDDEN,
                       .parameters = {ids_parameter(), {"reveal", Type::boolean, "Also brings them into view."}}},
                      select_things);
    add_stage_command({.id = "sandbox.select-all",
                       .title = "Select All",
                       .help = "Selects the objects and joints or, in Direct, the zones and rules.",
                       .flags = DIORAMA_COMMAND_WINDOW,
                       .menus = "Edit:3",
                       .shortcut = "Ctrl+A"},
                      select_all);
    add_stage_command({.id = "sandbox.deselect",
                       .title = "Deselect",
                       .help = "Stops Play, cancels the tool, or else selects nothing.",
                       .flags = DIORAMA_COMMAND_WINDOW,
                       .menus = "Edit:3",
                       .shortcut = "Escape"},
                      cancel_or_deselect);
    add_stage_command(
        {.id = "sandbox.start-renaming",
         .title = "Rename",
         .help = "Puts the keyboard in the Inspector's name field.",
         .flags = DIORAMA_COMMAND_WINDOW,
         .menus = "Edit:4,Context:4",
         .shortcut = "F2",
         .icon = "i-cursor",
         .enabled = when([](const StageEditor& editor) { return editor.selected().size() == 1 && !editor.player(); })},
        [](Call&, StageEditor& editor) {
            editor.renaming = show_panel("sandbox.inspector");
            return Json();
        });
    add_stage_command(
        {.id = "sandbox.edit-prop",
         .title = "Edit Prop",
         .help = "Opens the selected object's prop. Saving it updates the stage.",
         .flags = DIORAMA_COMMAND_WINDOW,
         .menus = "Edit:4,Context:4",
         .icon = "pencil",
         .enabled = [](Document document) { return !selected_prop_file(document.editor<StageEditor>()).empty(); }},
        edit_prop);
    add_stage_command({.id = "sandbox.frame",
                       .title = "Frame",
                       .help = "Fits the selection, or the whole stage, in the view.",
                       .flags = DIORAMA_COMMAND_WINDOW,
                       .menus = "View:5",
                       .shortcut = "F",
                       .icon = "arrows-alt"},
                      [](Call&, StageEditor& editor) {
                          frame_things(editor, editor.player() ? Ids() : editor.selected().keys());
                          return Json();
                      });
    add_switch(&StageEditor::shows_grid, {.id = "sandbox.grid",
                                          .title = "Grid",
                                          .help = "Shows or hides the grid.",
                                          .menus = "View:5",
                                          .shortcut = "G",
                                          .icon = "th"});
    add_switch(&StageEditor::shows_contacts, {.id = "sandbox.contacts",
                                              .title = "Contacts",
                                              .help = "Marks where things touch in Play.",
                                              .menus = "View:5",
                                              .icon = "compress"});
    add_switch(&StageEditor::shows_velocities, {.id = "sandbox.velocities",
                                                .title = "Velocities",
                                                .help = "Draws how things move in Play.",
                                                .menus = "View:5",
                                                .icon = "long-arrow-right"});
    add_switch(&StageEditor::slow_motion, {.id = "sandbox.slow-motion",
                                           .title = "Slow Motion",
                                           .help = "Plays the same steps at a fifth of the speed.",
                                           .menus = "Stage:2",
                                           .shortcut = "F8",
                                           .icon = "hourglass-half"});
}

} // namespace diorama::sandbox
