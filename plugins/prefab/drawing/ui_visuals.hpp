// The quads of UI components, in the screen's pixels.
#pragma once

#include "lettering.hpp"
#include "sprites.hpp"
#include "ui_layout.hpp"

namespace diorama::prefab {

// For a UIImage, a UIPanel or a UIButton. With no sprite, it is plain colour.
void draw_ui_image(DrawList& out, const UiBox& box, const Json& properties, const Sprite* sprite);
void draw_ui_text(DrawList& out, const UiBox& box, const Json& properties, const Paragraph& paragraph);

} // namespace diorama::prefab
