// Raise thumbnail_version when one of these changes.
#include "prop.hpp"

namespace diorama::props {

const std::array<BuiltIn, 4> built_ins{
    {{"crate", R"({"version": 1, "name": "Crate", "material": "wood", "shapes": [
  {"type": "rectangle", "name": "Frame", "size": [1, 1], "fill": "#d9a35f", "outline": "#5b3a1e", "outlineWidth": 0.03},
  {"type": "rectangle", "name": "Boards", "size": [0.72, 0.72], "fill": "#a9733a", "outline": "#5b3a1e", "solid": false},
  {"type": "rectangle", "name": "Middle board", "size": [0.24, 0.72], "fill": "#b57f43", "outline": "#7a4f28", "solid": false},
  {"type": "polygon", "name": "Brace", "fill": "#d9a35f", "outline": "#5b3a1e", "solid": false,
   "points": [[-0.36, -0.36], [-0.26, -0.36], [0.36, 0.26], [0.36, 0.36], [0.26, 0.36], [-0.36, -0.26]]}]}
)"},
     {"ball", R"({"version": 1, "name": "Ball", "material": "rubber", "shapes": [
  {"type": "circle", "name": "Ball", "radius": 0.5, "fill": "#e8555a", "outline": "#6e1f2a", "outlineWidth": 0.03},
  {"type": "circle", "name": "Disc", "radius": 0.33, "fill": "#fdf3e1", "solid": false},
  {"type": "polygon", "name": "Star", "fill": "#3d7fd9", "solid": false,
   "points": [[0, 0.29], [-0.07, 0.097], [-0.276, 0.09], [-0.114, -0.037], [-0.17, -0.235], [0, -0.12], [0.17, -0.235],
              [0.114, -0.037], [0.276, 0.09], [0.07, 0.097]]}]}
)"},
     {"plank", R"({"version": 1, "name": "Plank", "material": "wood", "shapes": [
  {"type": "rectangle", "name": "Plank", "size": [2.5, 0.25], "fill": "#e0b276", "outline": "#5b3a1e", "outlineWidth": 0.03},
  {"type": "rectangle", "name": "Upper grain", "position": [-0.25, 0.04], "size": [1.3, 0.02], "fill": "#b98748", "solid": false},
  {"type": "rectangle", "name": "Lower grain", "position": [0.35, -0.045], "size": [1.1, 0.02], "fill": "#b98748", "solid": false},
  {"type": "circle", "name": "Left nail", "position": [-1.1, 0], "radius": 0.035, "fill": "#5b3a1e", "solid": false},
  {"type": "circle", "name": "Right nail", "position": [1.1, 0], "radius": 0.035, "fill": "#5b3a1e", "solid": false}]}
)"},
     {"triangle", R"({"version": 1, "name": "Triangle", "material": "wood", "shapes": [
  {"type": "polygon", "name": "Triangle", "points": [[-0.6, -0.35], [0.6, -0.35], [0, 0.7]],
   "fill": "#5fbf9a", "outline": "#1f5445", "outlineWidth": 0.03},
  {"type": "polygon", "name": "Inset", "points": [[-0.36, -0.21], [0.36, -0.21], [0, 0.42]], "fill": "#8fdcbd", "solid": false}]}
)"}}};

const BuiltIn* find_built_in(std::string_view key) {
    const auto* found = std::ranges::find(built_ins, key, &BuiltIn::key);
    return found == built_ins.end() ? nullptr : found;
}

} // namespace diorama::props
