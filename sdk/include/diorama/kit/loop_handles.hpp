// Handles that move, add and remove the points of a closed outline.
#pragma once

#include <diorama/kit/gizmo.hpp>

#include <span>

namespace diorama {

// Beyond this many points, only the handles near the mouse show.
inline constexpr std::size_t most_loop_handles = 400;

struct LoopHandles {
    std::string noun = "Corner"; // handles are addressed as "PREFIX Corner 3" and "PREFIX Edge 3"
    std::string prefix;
    std::optional<std::size_t> selected;
    std::vector<std::size_t> also_selected; // in rising order
    bool crowded = false;
    std::string point_hint; // more for the status line, over the handle of a point
    std::string edge_hint;  // and over that of an edge
};

struct LoopEdit {
    enum class Kind { none, move, add, remove };

    Kind kind = Kind::none;
    std::size_t index = 0;
    Vec2 position;
    bool committed = false; // else it is a preview
    std::optional<std::size_t> pressed;
    std::optional<std::size_t> clicked; // pressed and released without a drag

    void apply_to(std::vector<Vec2>& points) const;
};

// Draws the handles of points in the world, and tells what the user is doing to them.
LoopEdit drag_loop(Gizmo& gizmo, const Viewport& viewport, std::span<const Vec2> points, const LoopHandles& handles);

} // namespace diorama
