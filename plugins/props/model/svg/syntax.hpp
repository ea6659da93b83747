// The small languages inside SVG attributes. Each throws an Error for text that it cannot read.
#pragma once

#include "../geometry/curves.hpp"
#include "../prop.hpp"

namespace diorama::props::svg {

inline constexpr std::size_t control_point_limit = 1'000'000;

std::vector<Curve> read_path(std::string_view data);
Affine read_transform(std::string_view text);
std::vector<double> read_numbers(std::string_view text);
// In CSS pixels. Percentages are of `whole`.
double read_length(std::string_view text, double whole, double em = 16);
Colour read_paint_colour(std::string_view text);

} // namespace diorama::props::svg
