// What an SVG file paints, with styles, references and transforms resolved.
#pragma once

#include "../geometry/regions.hpp"
#include "pen.hpp"
#include "syntax.hpp"

#include <set>

namespace diorama::props::svg {

// A group if it has members.
struct Element {
    std::string name;
    std::vector<Element> members;
    std::vector<Curve> paths; // on the page, in CSS pixels with y down
    // From the unit circle, or from the square around it, if the element is exactly that.
    std::optional<Affine> circle, rectangle;
    FillRule rule = FillRule::non_zero;
    Colour fill = 0;
    Colour stroke = 0;
    Pen pen;
    bool stroke_first = false;
    std::vector<Element> clips; // it shows only where each of these is filled

    // Of its paths, without strokes or clips, as `map` places them.
    Box bounds(const Affine& map = {}) const;
    // Of what shows. A stroke widens it only where that becomes a shape which collides.
    Box extent() const;
};

struct Drawing {
    Element root;
    std::set<std::string> notes;
};

Drawing read_drawing(std::string_view bytes);

} // namespace diorama::props::svg
