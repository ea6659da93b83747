// Colours as files and commands spell them.
#pragma once

#include <diorama/kit/bitmap.hpp>

#include <optional>

namespace diorama {

// #rgb, #rgba, #rrggbb, #rrggbbaa, or "none", which is 0.
std::optional<Colour> parse_colour(std::string_view text);
std::string colour_text(Colour colour);

} // namespace diorama
