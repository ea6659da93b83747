// The parts of the editor's window.
#pragma once

#include "scene_view.hpp"

namespace diorama::prefab {

void add_panels();
void add_view_commands();

void draw_scene_panel(SceneView& view);
void draw_hierarchy(SceneView& view);
void draw_inspector(SceneView& view);
void draw_prefab_browser(SceneView& view);
void draw_tiles_panel(SceneView& view);
void draw_overrides_panel(SceneView& view);
void draw_impact_panel(SceneView& view);
// "3 instances change": what the unsaved edits of a prefab do. Empty if there are none.
std::string impact_summary(SceneView& view);
bool impact_loses_overrides(SceneView& view);

void draw_played_scene(SceneView& view);
void draw_played_hierarchy(SceneView& view);
void draw_played_object(SceneView& view);

// The viewport's tools. Each reads the mouse before the world is drawn, and draws after it.
Tweaks use_select_tool(SceneView& view);
void draw_select_tool(SceneView& view);
void use_brush(SceneView& view);
void draw_brush(SceneView& view);
void draw_collision(SceneView& view);
// The arguments of the prefab.transform that moves the selection.
JsonObject nudge_arguments(SceneView& view, Vec2 offset);

// Takes a prefab or a file dropped on the latest widget. Returns the prefab or image while it hovers.
Path accept_asset(SceneView& view, Entity parent, std::optional<Vec2> position);

void open_save_as_prefab(SceneView& view);
// `image` is a PNG anywhere; one outside the project is brought in.
void open_slicer(SceneView& view, const Path& image);
void draw_save_as_prefab(SceneView& view);
void draw_slicer(SceneView& view);

} // namespace diorama::prefab
