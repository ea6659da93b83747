// Commands that change only what the window shows, or that open its dialogs.
#include "panels.hpp"

#include <diorama/kit/usual_commands.hpp>

namespace diorama::prefab {
namespace {

using ViewTest = std::function<bool(SceneView&)>;

void add_view_command(Command command, std::function<void(SceneView&)> action, const ViewTest& enabled = {},
                      const ViewTest& checked = {}) {
    if (command.kinds.empty()) command.kinds = scene_kinds;
    if (command.flags == 0) command.flags = DIORAMA_COMMAND_WINDOW;
    if (enabled) command.enabled = [=](Document document) { return enabled(synced_view(document)); };
    if (checked) command.checked = [=](Document document) { return checked(view_of(document)); };
    command.run = [action = std::move(action), enabled, title = command.title](Call& call) {
        SceneView& view = synced_view(call.document());
        if (enabled && !enabled(view)) fail("{} does not apply to what is selected", title);
        action(view);
        redraw();
        return Json();
    };
    add_command(command);
}

void add_switch(const Command& command, bool SceneView::*flag) {
    add_view_command(
        command, [=](SceneView& view) { view.*flag = !(view.*flag); }, {}, [=](SceneView& view) { return view.*flag; });
}

void add_brush(Brush brush, Command command) {
    command.menus = "Scene/Tools:7";
    const auto choose = [=](SceneView& view) {
        view.take_brush(brush);
        show_panel("prefab.tiles");
    };
    add_view_command(command, choose, {},
                     [=](SceneView& view) { return view.is_painting() && view.painting.brush == brush; });
}

bool any_is_selected(SceneView& view) { return !view.playing && !view.selection().empty(); }
bool one_is_selected(SceneView& view) { return !view.playing && view.selection().size() == 1; }

void add_selection_commands() {
    add_view_command(
        usual(Usual::select_all, {.id = "prefab.select-all", .help = "Selects every entity at the top level."}),
        [](SceneView& view) { view.select(view.scene().children(no_entity)); });
    add_view_command(
        {.id = "prefab.select-parent",
         .title = "Select Parent",
         .help = "Selects what the selected entity hangs on: from a door, its house.",
         .menus = "Edit:3",
         .shortcut = "Ctrl+Up",
         .icon = "level-up"},
        [](SceneView& view) { view.select(view.scene().parent(view.selection().front())); },
        [](SceneView& view) {
            return one_is_selected(view) && view.scene().parent(view.selection().front()) != no_entity;
        });
    add_view_command(
        usual(Usual::deselect,
              {.id = "prefab.deselect",
               .help = "Stops playing, or puts down the brush or what is being placed, or else selects nothing."}),
        [](SceneView& view) {
            if (view.playing) view.playing = false;
            else if (view.gizmo.tool == GizmoTool::other) view.put_tool_down();
            else view.select(std::vector<Entity>());
        });
    add_view_command(
        usual(Usual::rename,
              {.id = "prefab.begin-rename", .help = "Edits the name of what is selected, in the Inspector."}),
        [](SceneView& view) {
            view.renames_row = view.tree_has_keys;
            view.renaming = show_panel("prefab.inspector");
        },
        any_is_selected);
    add_view_command(
        usual(Usual::frame, {.id = "prefab.frame", .help = "Fits the view to the selection, or to everything."}),
        [](SceneView& view) {
            const auto& roots = view.selected_roots();
            view.to_frame = roots.empty() ? view.display().bounds() : view.display().bounds(view.scene(), roots);
        });
}

Json begin_import(const Call& call) {
    if (call.has("image")) open_slicer(synced_view(call.document()), call.path("image"));
    else open_import(call.document());
    return {};
}

void add_prefab_view_commands() {
    add_view_command(
        {.id = "prefab.edit-prefab",
         .title = "Edit Prefab",
         .help = "Opens the selected instance's prefab in its own tab.",
         .menus = "Scene:3,Context:8",
         .shortcut = "Ctrl+E",
         .icon = "pencil"},
        [](SceneView& view) {
            const Entity entity = view.selection().at(0);
            const PrefabNode* node = view.scene().node(entity);
            if (const Prefab* prefab = view.scene().prefab(entity))
                SceneView::open(prefab->file, node ? std::string(node->entity_id) : "");
        },
        [](SceneView& view) { return one_is_selected(view) && view.scene().prefab(view.selection().front()); });
    add_view_command({.id = "prefab.begin-save-as-prefab",
                      .title = "Save As Prefab…",
                      .help = "Shows what the selection would become as a prefab, and saves it.",
                      .menus = "Scene:3,Context:8",
                      .shortcut = "Ctrl+P",
                      .icon = "cube"},
                     open_save_as_prefab, any_is_selected);
    add_view_command({.id = "prefab.begin-new-variant",
                      .title = "New Variant…",
                      .help = "Makes a prefab that follows this one except where it overrides it.",
                      .kinds = "prefab",
                      .menus = "Scene:3",
                      .icon = "code-fork"},
                     [](SceneView& view) { open_new_variant(view, view.scene().path()); });
    add_command({.id = "prefab.begin-import-sheet",
                 .title = "Sprite Sheet…",
                 .help = "Chooses a PNG, slices it and brings it into the project.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_WINDOW,
                 .parameters = {{"image", Type::path, "The PNG file; chosen in a dialog if absent.", 0, {}, ".png"}},
                 .menus = "File/Import",
                 .icon = "picture-o",
                 .run = begin_import});
    add_view_command({.id = "prefab.camera-from-view",
                      .title = "Set Camera to View",
                      .help = "Makes the game's camera see what the viewport shows.",
                      .kinds = "scene",
                      .menus = "Scene:5",
                      .icon = "video-camera"},
                     [](SceneView& view) {
                         const Box seen = view.viewport.visible();
                         if (seen.empty()) fail("The viewport has not been shown");
                         const auto eighths = [](double value) { return std::round(value * 8) / 8; };
                         view.post("prefab.set-camera",
                                   {{"position", JsonArray{eighths(seen.centre().x), eighths(seen.centre().y)}},
                                    {"size", std::max(0.125, eighths(seen.size().y / 2))}});
                     });
}

} // namespace

void add_view_commands() {
    add_gizmo_commands("prefab", scene_kinds, "Scene/Tools:6",
                       [](Document document) -> Gizmo& { return view_of(document).gizmo; });
    add_brush(Brush::paint, {.id = "prefab.tool-paint",
                             .title = "Paint Tool",
                             .help = "Paints tiles or collision.",
                             .shortcut = "B",
                             .icon = "paint-brush"});
    add_brush(Brush::rectangle, {.id = "prefab.tool-rectangle",
                                 .title = "Rectangle Tool",
                                 .help = "Paints a rectangle of cells.",
                                 .shortcut = "U",
                                 .icon = "square-o"});
    add_brush(Brush::fill, {.id = "prefab.tool-fill",
                            .title = "Fill Tool",
                            .help = "Paints an area of like cells.",
                            .shortcut = "K",
                            .icon = "tint"});
    add_brush(Brush::erase, {.id = "prefab.tool-erase",
                             .title = "Erase Tool",
                             .help = "Erases tiles or collision.",
                             .shortcut = "X",
                             .icon = "eraser"});
    add_switch(usual(Usual::grid, {.id = "prefab.show-grid", .help = "Shows a line every unit."}),
               &SceneView::shows_grid);
    add_switch({.id = "prefab.show-ui",
                .title = "Game UI",
                .help = "Shows the UI in the camera's frame.",
                .menus = "View:5",
                .shortcut = "Shift+U",
                .icon = "window-maximize"},
               &SceneView::shows_ui);
    add_switch(usual(Usual::collision,
                     {.id = "prefab.show-collision", .help = "Shows the collision cells.", .kinds = "scene"}),
               &SceneView::shows_collision);
    add_view_command(
        {.id = "prefab.play",
         .title = "Play",
         .help = "Shows the objects and the picture that a game gets from this scene.",
         .menus = "Scene:9",
         .shortcut = "F5",
         .icon = "play"},
        [](SceneView& view) {
            if (!view.playing) view.runtime(); // here, where it can be cancelled
            view.playing = !view.playing;
        },
        {}, [](SceneView& view) { return view.playing; });
    add_selection_commands();
    add_prefab_view_commands();
}

} // namespace diorama::prefab
