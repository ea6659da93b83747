// The small languages inside SVG attributes. Each throws an Error for text that it cannot read.
#pragma once

#include "../prop.hpp"

namespace diorama::props::svg {

// Points, of which every three after the first are a cubic curve.
struct Subpath {
    Loop controls;
    bool closed = false;

    // Curves stray by up to `tolerance`.
    Loop points(double tolerance) const;
};

std::vector<Subpath> read_path(std::string_view data);
Affine read_transform(std::string_view text);
std::vector<double> read_numbers(std::string_view text);
// In CSS pixels. Percentages are of `whole`.
double read_length(std::string_view text, double whole);
Colour read_paint_colour(std::string_view text);

} // namespace diorama::props::svg
