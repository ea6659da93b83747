#pragma once

#include <diorama/cpp/canvas.hpp>

namespace diorama {

// Small words on a dark ground, which read over any picture. `anchor` is the point of the tag that lies at `at`, from
// {0, 0} at its top left to {1, 1}. Returns its bounds.
Box draw_tag(Vec2 at, std::string_view words, Colour colour = canvas::white, Vec2 anchor = {});

} // namespace diorama
