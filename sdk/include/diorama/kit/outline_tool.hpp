#pragma once

#include <diorama/kit/polygon.hpp>
#include <diorama/kit/viewport.hpp>

namespace diorama {

// Draws a closed outline: a click for each corner, and a drag to curve it.
class OutlineTool {
public:
    // Once a frame, with the mouse in the world, snapped. Gives the outline when the user closes it.
    // With `strokes`, a drag from the first corner draws the whole outline by hand.
    std::optional<Loop> run(const Viewport& viewport, Vec2 mouse, Colour colour, bool strokes = false);
    bool busy() const { return !corners_.empty(); }

private:
    void add(Vec2 corner);
    bool can_close() const;
    void draw(const Viewport& viewport, Vec2 next, Colour colour, bool closes) const;

    Loop corners_;
    Loop pulls_; // from each corner to where it was dragged, which is how a curve leaves it
    enum class Drag { none, pull, stroke } drag_ = Drag::none;
};

} // namespace diorama
