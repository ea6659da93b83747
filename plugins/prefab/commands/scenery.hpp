// The commands for what is seen: tiles, collision, the camera, sprite sheets and pictures.
#pragma once

#include "drawing/display.hpp"
#include "editor.hpp"

namespace diorama::prefab {

void add_tile_commands();
void add_camera_and_axis_commands();
void add_sheet_commands();
void add_render_command();

// Both throw an Error if what is stored is damaged.
Tilemap tilemap_of(const Scene& scene, Entity layer);
CollisionMap collision_of(const Scene& scene);
// Warnings and errors about what cannot be drawn, in the form of a check's.
JsonArray drawing_problems(const Scene& scene, const Display& display);
// The same, and damaged collision.
JsonArray scenery_problems(const Scene& scene, const Display& display, const FollowedCollision& collision);
// Throws an Error that names the file.
Bitmap decode_sheet(const Path& file, std::string_view bytes);
// The path among the assets that an image has, or will have once it is brought in.
std::string imported_name(const ArtFolders& folders, const Path& image);

} // namespace diorama::prefab
