#pragma once

#include <diorama/cpp/canvas.hpp>

namespace diorama {

// Small words on a dark ground, which read over any picture. `anchor` is the point of the tag that lies at `at`, from
// {0, 0} at its top left to {1, 1}. Past `most_width`, the words end in dots. Returns its bounds.
Box draw_tag(Vec2 at, std::string_view words, Colour colour = canvas::white, Vec2 anchor = {}, double most_width = 0);
// Below the mouse and to its right, or on its other side where the edge of `view` would cut it.
Box draw_mouse_tag(Vec2 mouse, const Box& view, std::string_view words);

} // namespace diorama
