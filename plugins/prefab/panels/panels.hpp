// The parts of the editor's window.
#pragma once

#include "scene_view.hpp"

namespace diorama::prefab {

void add_panels();
void add_view_commands();
void add_arrange_commands();
void add_reparent_commands();
void add_block_command();
void add_placing_commands();

void draw_scene_panel(SceneView& view);
void draw_hierarchy(SceneView& view);
void draw_inspector(SceneView& view);
void draw_prefab_info(SceneView& view);
void draw_scene_settings(SceneView& view);
void draw_prefab_browser(SceneView& view);
void draw_sprites_panel(SceneView& view);
void draw_tiles_panel(SceneView& view);
void draw_overrides_panel(SceneView& view);
void draw_impact_panel(SceneView& view);
// "3 instances change": what the unsaved edits of a prefab do. Empty if there are none.
std::string impact_summary(SceneView& view);
bool impact_loses_overrides(SceneView& view);

// The tools, and Play or Stop. Call it inside a toolbar.
void draw_scene_tools(SceneView& view);
void draw_played_scene(SceneView& view);
void draw_played_hierarchy(SceneView& view);
void draw_played_object(SceneView& view);

// The viewport's tools. Each reads the mouse before the world is drawn, and draws after it.
Tweaks use_select_tool(SceneView& view);
void draw_select_tool(SceneView& view);
void use_brush(SceneView& view);
void draw_brush(SceneView& view);
void draw_collision(SceneView& view);

// Nothing if none of them can be moved.
std::optional<GizmoTarget> gizmo_target(SceneView& view, std::span<const Entity> roots);
std::vector<DragStart> drag_starts(SceneView& view, std::span<const Entity> roots);
// In its parent's space.
Pose dragged_pose(SceneView& view, const DragStart& start, const Motion& delta);

// With no `world`, new things stand at their parent's origin.
void post_placing(SceneView& view, const Placeable& thing, Entity parent, std::optional<Vec2> world);
// Takes a sprite or a file dropped on the latest widget. Returns what would be placed while it hovers.
std::optional<Placeable> accept_drop(SceneView& view, Entity parent, std::optional<Vec2> world);
void draw_ghost(SceneView& view, const Placeable& thing, Vec2 world);
// The items of a menu that adds entities.
void draw_additions(SceneView& view, Entity parent, std::optional<Vec2> world);

// Of the selection.
void open_save_as_prefab(SceneView& view);
void open_new_variant(SceneView& view, const Path& base);
// `image` is a PNG anywhere; one outside the project is brought in.
void open_slicer(SceneView& view, const Path& image, SheetUse use = SheetUse::sprites);
// Asks for the image first.
void open_import(Document document, SheetUse use = SheetUse::sprites);
void draw_save_as_prefab(SceneView& view);
void draw_new_variant(SceneView& view);
void draw_slicer(SceneView& view);

} // namespace diorama::prefab
