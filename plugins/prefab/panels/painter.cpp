#include "painter.hpp"

#include <diorama/cpp/panels.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t direct_quad_limit = 8000;
constexpr int square_side = 256;
constexpr std::size_t kept_square_limit = 256;
// No new square is begun after this much of a frame.
constexpr std::chrono::milliseconds resting_budget{20};
constexpr std::chrono::milliseconds panning_budget{1};
// Keeps a sprite from showing the edge of its neighbour in the sheet.
constexpr double source_inset = 0.02;

} // namespace

Picture picture_of(const Texture& texture, const Box& source) {
    if (!texture.uploaded)
        texture.uploaded = std::make_shared<Image>(texture.bitmap, texture.smooth ? 0 : DIORAMA_IMAGE_SHARP);
    const Box inner = source.grown(-source_inset);
    return {static_cast<const Image*>(texture.uploaded.get())->handle(),
            source.size(),
            {inner.min / texture.size(), inner.max / texture.size()}};
}

void draw_quads(const View& view, std::span<const Quad> quads) {
    std::vector<diorama_quad> upright;
    upright.reserve(quads.size());
    diorama_handle image = 0;
    const auto flush = [&] {
        if (!upright.empty()) canvas::quads(upright, image);
        upright.clear();
    };
    for (const Quad& quad : quads) {
        const Picture picture = quad.texture ? picture_of(*quad.texture, quad.source) : Picture();
        const Patch patch = quad.patch.mapped(view.origin, view.scale);
        const bool is_upright = patch.across.y == 0 && patch.down.x == 0 && patch.across.x > 0 && patch.down.y > 0;
        if (picture.image != image || !is_upright) flush();
        image = picture.image;
        if (is_upright) {
            upright.push_back({abi::rect({patch.corner, patch.at({1, 1})}), abi::rect(picture.uv), quad.tint});
            continue;
        }
        const auto vertex = [&](double x, double y) {
            const Vec2 uv = picture.uv.min + picture.uv.size() * Vec2{x, y};
            return diorama_vertex{abi::point(patch.at({x, y})), abi::point(uv), quad.tint};
        };
        canvas::triangles(
            std::array{vertex(0, 0), vertex(1, 0), vertex(1, 1), vertex(0, 0), vertex(1, 1), vertex(0, 1)}, image);
    }
    flush();
}

void draw_outline(const View& view, const Patch& patch, Colour colour, float thickness) {
    canvas::polyline(patch.mapped(view.origin, view.scale).corners(), colour, thickness, true);
}

void WorldPainter::draw(const View& view, Display& display) {
    const Box changed = display.take_changed_area();
    for (auto& kept : squares_) kept.second.stale = kept.second.stale || kept.second.area.overlaps(changed);
    const std::optional<DrawList> quads = display.world_quads(view.to_world(view.bounds), direct_quad_limit);
    is_far_ = !quads;
    if (quads) draw_quads(view, *quads);
    else draw_from_afar(view, display);
    latest_ = view;
}

void WorldPainter::draw_from_afar(const View& view, const Display& display) {
    const auto level = static_cast<int>(std::lround(std::log2(view.scale.x)));
    const double side = square_side / std::exp2(level);
    const Box world = view.to_world(view.bounds);
    if (squares_.size() > kept_square_limit) {
        std::erase_if(squares_,
                      [&](const auto& kept) { return kept.first.first != level || !kept.second.area.overlaps(world); });
    }

    const bool is_panning = view.scale == latest_.scale && view.origin != latest_.origin;
    const auto deadline = std::chrono::steady_clock::now() + (is_panning ? panning_budget : resting_budget);
    std::vector<const Square*> shown;
    bool has_gaps = false;
    for (const Cell place : cells_between(TileGrid::cell_at(world.min / side), TileGrid::cell_at(world.max / side))) {
        Square& square = squares_[{level, place}];
        square.area = TileGrid::box_of(place, side);
        if (square.stale && std::chrono::steady_clock::now() < deadline) {
            square.image.set(display.render(square.area, square_side, square_side, 0, false), DIORAMA_IMAGE_SHARP);
            square.stale = false;
        }
        if (square.stale) redraw();
        has_gaps = has_gaps || !square.image;
        shown.push_back(&square);
    }
    // Until all are ready, those of the nearest levels stand behind them.
    for (const auto& [key, square] : squares_) {
        if (has_gaps && std::abs(key.first - level) == 1 && square.area.overlaps(world))
            canvas::image(square.image, view.to_screen(square.area));
    }
    for (const Square* square : shown) canvas::image(square->image, view.to_screen(square->area));
}

} // namespace diorama::prefab
