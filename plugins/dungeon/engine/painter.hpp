// Drawings as pixels, with the two layers mixed as the console mixes them.
#pragma once

#include "engine/drawing.hpp"

namespace diorama::dungeon {

// Keeps a 512 by 512 picture up to date, and repaints only the tiles that differ from the last drawing.
class Painter {
public:
    // True if any pixel may have changed.
    bool paint(const Drawing& drawing, const Look& look = {});
    const Bitmap& bitmap() const { return bitmap_; }

private:
    Bitmap bitmap_;
    Look look_;
    Drawing painted_; // only what decides pixels
};

// One picture, for callers that keep no Painter.
Bitmap paint(const Drawing& drawing, const Look& look = {});
// Only what things drew, on a transparent ground and cut to size. Empty if they drew nothing.
Bitmap paint_things(const Drawing& drawing);
// Averages blocks of `factor` by `factor` pixels, for thumbnails of rooms.
Bitmap shrink(const Bitmap& bitmap, int factor);
// Copies the pixels that are not transparent, clipped to the target.
void stamp(Bitmap& target, const Bitmap& source, Pixel at);

} // namespace diorama::dungeon
