// A prop as an SVG drawing.
#pragma once

#include "../figures.hpp"

namespace diorama::props {

// One element for each figure, on a page that fits them. A unit is a centimetre, and the origin is the pivot.
std::string svg_of(const Figures& figures, std::string_view title);

} // namespace diorama::props
