// SVG drawings as shapes.
#pragma once

#include "../prop.hpp"

namespace diorama::props {

struct SvgOptions {
    double size = 2;                       // of the drawing's longer side, in metres
    std::optional<double> units_per_metre; // in place of `size`: CSS pixels, 96 to the inch
    bool centred = true;                   // otherwise the page's top left corner is the origin
};

struct SvgImport {
    JsonArray shapes;
    std::vector<std::string> notes; // what was left out or changed
};

// Throws an Error that gives the line and cause.
SvgImport import_svg(std::string_view bytes, const SvgOptions& options);

} // namespace diorama::props
