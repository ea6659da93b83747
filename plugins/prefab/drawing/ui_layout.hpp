// Where UITransforms put things on the game's screen, in pixels with y down.
#pragma once

#include "draw_list.hpp"

#include <optional>

namespace diorama::prefab {

inline constexpr Vec2 screen_size{640, 480};

struct UiBox {
    Vec2 corner; // its own top left, once turned
    Vec2 size = screen_size;
    Vec2 scale{1, 1};
    double angle = 0; // anticlockwise as seen
    Vec2 pivot;       // from 0 to 1

    friend bool operator==(const UiBox&, const UiBox&) = default;
    Patch patch() const {
        return {corner, rotated({size.x * scale.x, 0}, -angle), rotated({0, size.y * scale.y}, -angle)};
    }
};

// Places a UITransform in its parent. A `slot` from the parent's layout group replaces its own place and size.
UiBox place_ui(const Json& transform, const UiBox& parent, const std::optional<Box>& slot = {});

enum class Arrangement { row, column, grid };
inline constexpr std::array<std::pair<Arrangement, std::string_view>, 3> layout_groups{
    {{Arrangement::row, "UIHorizontalLayoutGroup"},
     {Arrangement::column, "UIVerticalLayoutGroup"},
     {Arrangement::grid, "UIGridLayoutGroup"}}};

// The slots that a layout group gives to children with these UITransforms, from the top left of a box of `size`.
std::vector<Box> arrange_ui(Arrangement arrangement, const Json& group, Vec2 size, std::span<const Json> children);

} // namespace diorama::prefab
