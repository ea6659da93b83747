// A picture that is painted a little at a time, so that no frame waits for all of it.
#pragma once

#include "draw_list.hpp"

#include <chrono>
#include <deque>

namespace diorama::prefab {

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline deadline_in(int milliseconds) {
    return std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
}
inline bool has_passed(Deadline deadline) { return std::chrono::steady_clock::now() >= deadline; }

struct Easel {
    Box area;
    Bitmap bitmap;
    DrawList quads;
    std::deque<Texture> flat_layers; // what is too fine to paint quad by quad
    std::size_t painted = 0;

    // Returns a quad that lays it over the whole area.
    Quad keep(Texture layer) {
        const Texture& kept = flat_layers.emplace_back(std::move(layer));
        return {Patch::upright(area), &kept, {{0, 0}, kept.size()}};
    }
    bool is_finished() const { return painted == quads.size(); }
    // Always paints some.
    void paint_until(Deadline deadline) {
        do {
            const auto batch = std::span(quads).subspan(painted, std::min<std::size_t>(16, quads.size() - painted));
            paint(bitmap, area, batch);
            painted += batch.size();
        } while (!is_finished() && !has_passed(deadline));
    }
};

} // namespace diorama::prefab
