// What an SVG file paints, with styles, references and transforms resolved.
#pragma once

#include "../geometry/regions.hpp"
#include "syntax.hpp"

#include <set>

namespace diorama::props::svg {

// A group if it has members.
struct Element {
    std::string name;
    std::vector<Element> members;
    std::vector<Subpath> paths; // on the page, in CSS pixels with y down
    // From the unit circle, or from the square around it, if the element is exactly that.
    std::optional<Affine> circle, rectangle;
    FillRule rule = FillRule::non_zero;
    Colour fill = 0;
    Colour stroke = 0;
    double stroke_width = 0;
};

struct Drawing {
    Element root;
    std::set<std::string> notes;
};

Drawing read_drawing(std::string_view bytes);

} // namespace diorama::props::svg
