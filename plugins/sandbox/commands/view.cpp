// Commands for the selection and the camera.
#include "commands.hpp"

#include <diorama/cpp/panels.hpp>

namespace diorama::sandbox {
namespace {

// The first view leaves out far terrain; this does not.
Box whole_stage(StageEditor& editor) {
    Box bounds = overview_of(editor.scene(), editor.still().frame);
    for (const Terrain& terrain : editor.stage().terrain) bounds.add(bounds_of(terrain.points).grown(0.5));
    return bounds;
}

// In Play, an object is wherever it has got to.
Box present_bounds(StageEditor& editor, const Ids& ids) {
    if (!editor.player()) return editor.bounds_of(ids);
    const std::set<std::string_view> wanted(ids.begin(), ids.end());
    Box bounds = editor.watched() ? editor.watched()->bounds() : Box();
    for (const Figure& figure : editor.player()->frame().figures)
        if (wanted.contains(figure.object->id)) bounds.add(figure.bounds());
    return bounds;
}

// The handle by which an object or a spawner is aimed.
std::optional<Vec2> arrow_tip(StageEditor& editor, const std::string& id) {
    const Stage& stage = editor.stage();
    const Place place = stage.places.at(id);
    const bool spawns = place.kind == Kind::rule && stage.rules[place.index].action == Action::spawn;
    if (!spawns && place.kind != Kind::object) return std::nullopt;
    const Object& object = spawns ? stage.rules[place.index].spawned : stage.objects[place.index];
    return editor.still().bounds(place).centre() + object.velocity * arrow_seconds;
}

// Less around a small thing, so that it can be posed or shaped. A pin has no size to go by.
Box with_margin(const Box& bounds) {
    constexpr double margin = 1.5;
    const double size = length(bounds.size());
    return bounds.grown(size < 0.01 ? margin : std::min(size, margin));
}

void frame_things(StageEditor& editor, const Ids& ids) {
    Box bounds = present_bounds(editor, ids);
    for (const std::string& id : ids) {
        const auto index = editor.stage().index_of(id, Kind::rule);
        if (!index) continue;
        const Rule& rule = editor.stage().rules[*index];
        bounds.add(editor.bounds_of({rule.subject, rule.target}));
    }
    if (ids.size() == 1 && !editor.player() && !bounds.empty())
        bounds.add(arrow_tip(editor, ids[0]).value_or(bounds.centre()));
    editor.viewport.fit(bounds.empty() ? whole_stage(editor) : with_margin(bounds));
    editor.framed = true;
}

Json select_things(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor, true);
    editor.select(ids);
    if (!call.flag("reveal") || ids.empty()) return {};
    if (!editor.player()) editor.set_mode(editor.stage().find(ids[0])->kind >= Kind::zone ? Mode::direct : Mode::edit);
    frame_things(editor, ids);
    return {};
}

Json select_all(Call&, StageEditor& editor) {
    if (editor.tool() != Tool::none) editor.set_tool(Tool::none);
    Ids ids;
    for (const Kind kind : std::span(all_kinds).last(editor.mode() == Mode::direct ? 2 : all_kinds.size()))
        for (std::size_t index = 0; index < editor.stage().count(kind); ++index)
            ids.push_back(editor.stage().id_at({kind, index}));
    editor.select(ids);
    return {};
}

Json cancel_or_deselect(Call&, StageEditor& editor) {
    if (editor.player()) editor.stop();
    else if (editor.tool() != Tool::none && (editor.gesture.active || editor.gesture.outline.busy()))
        editor.gesture = {};
    else if (editor.tool() != Tool::none) editor.set_tool(Tool::none);
    else if (editor.corner) editor.corner.reset();
    else editor.select({});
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
    add_stage_command(usual(Usual::select_all, {.id = "sandbox.select-all",
                                                .help = "Selects everything or, in Direct, the zones and rules.",
                                                .flags = DIORAMA_COMMAND_WINDOW}),
                      select_all);
    add_stage_command(usual(Usual::deselect, {.id = "sandbox.deselect",
                                              .help = "Stops Play, cancels the tool, or else selects nothing.",
                                              .flags = DIORAMA_COMMAND_WINDOW}),
                      cancel_or_deselect);
    const auto has_one =
        when([](const StageEditor& editor) { return editor.selected().size() == 1 && !editor.player(); });
    add_stage_command(usual(Usual::rename, {.id = "sandbox.start-renaming",
                                            .help = "Puts the keyboard in the Inspector's name field.",
                                            .flags = DIORAMA_COMMAND_WINDOW,
                                            .enabled = has_one}),
                      [](Call&, StageEditor& editor) {
                          editor.renames_from_outline = editor.outline_has_keys;
                          editor.renaming = show_panel("sandbox.inspector");
                          return Json();
                      });
    add_stage_command(usual(Usual::frame, {.id = "sandbox.frame",
                                           .help = "Fits the selection, or the whole stage, in the view.",
                                           .flags = DIORAMA_COMMAND_WINDOW}),
                      [](Call&, StageEditor& editor) {
                          frame_things(editor, editor.selected().keys());
                          return Json();
                      });
    add_switch(&StageEditor::shows_grid,
               usual(Usual::grid, {.id = "sandbox.grid", .help = "Shows or hides the grid."}));
    add_switch(&StageEditor::shows_trails, {.id = "sandbox.trails",
                                            .title = "Trails",
                                            .help = "Draws where things went in the latest Play.",
                                            .menus = "View:5",
                                            .shortcut = "Shift+T",
                                            .icon = "paw"});
    add_switch(&StageEditor::shows_contacts, {.id = "sandbox.contacts",
                                              .title = "Contacts",
                                              .help = "Marks where things touch in Play.",
                                              .menus = "View:5",
                                              .shortcut = "Shift+C",
                                              .icon = "compress"});
    add_switch(&StageEditor::shows_velocities, {.id = "sandbox.velocities",
                                                .title = "Velocities",
                                                .help = "Draws how things move in Play.",
                                                .menus = "View:5",
                                                .shortcut = "Shift+V",
                                                .icon = "long-arrow-right"});
    add_switch(&StageEditor::slow_motion, {.id = "sandbox.slow-motion",
                                           .title = "Slow Motion",
                                           .help = "Plays the same steps at a fifth of the speed.",
                                           .menus = "Stage:2",
                                           .shortcut = "F8",
                                           .icon = "hourglass-half"});
}

} // namespace diorama::sandbox
