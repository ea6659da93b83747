#include "painter.hpp"

#include <diorama/kit/progress.hpp>

#include <diorama/cpp/panels.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t direct_quad_limit = 8000;
constexpr int square_side = 128; // finding and sorting what is in one cannot be spread over frames
constexpr std::size_t kept_square_limit = 384;
// The milliseconds of a frame that go to painting pictures.
constexpr int resting_budget = 12;
constexpr int panning_budget = 1;
constexpr int previewing_budget = 2;
constexpr double likeness_margin = 120; // points beyond the view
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
        if (quad.texture && !quad.texture->uploaded) checkpoint(&quad - quads.data(), quads.size());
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
    for (auto& [key, square] : squares_)
        if (square.area.overlaps(changed)) square.stale.add(changed);
    const std::optional<DrawList> quads = display.world_quads(view.to_world(view.bounds), direct_quad_limit);
    is_far_ = !quads;
    if (quads) draw_quads(view, *quads);
    else draw_from_afar(view, display);
    latest_ = view;
}

void WorldPainter::Square::repaint(const Display& display, Deadline deadline) {
    if (!easel) {
        const double pixel = area.size().x / square_side;
        const View seen{{}, Vec2{-area.min.x, area.max.y} / pixel, Vec2{1, -1} / pixel};
        const Box changed = seen.to_screen(std::exchange(stale, {})).grown(1);
        const auto inside = [](double along) { return std::floor(std::clamp<double>(along, 0, square_side)); };
        const Box part{{inside(changed.min.x), inside(changed.min.y)}, {inside(changed.max.x), inside(changed.max.y)}};
        const Cell size = TileGrid::cell_at(part.size());
        if (size.x <= 0 || size.y <= 0) return;
        easel = display.easel(seen.to_world(part), Bitmap(size.x, size.y));
        easel_at = TileGrid::cell_at(part.min);
    }
    easel->paint_until(deadline);
    if (!easel->is_finished()) return;
    if (bitmap.pixels.empty()) bitmap = Bitmap(square_side, square_side);
    for (int y = 0; y < easel->bitmap.height; ++y)
        std::copy_n(&easel->bitmap.at(0, y), easel->bitmap.width, &bitmap.at(easel_at.x, easel_at.y + y));
    image.set(bitmap, DIORAMA_IMAGE_SHARP);
    easel.reset();
}

void WorldPainter::draw_from_afar(const View& view, const Display& display) {
    const auto level = static_cast<int>(std::lround(std::log2(view.scale.x * ui::frame().scale)));
    const double side = square_side / std::exp2(level);
    const Box world = view.to_world(view.bounds);
    if (squares_.size() > kept_square_limit) {
        std::erase_if(squares_,
                      [&](const auto& kept) { return kept.first.first != level || !kept.second.area.overlaps(world); });
    }

    const bool is_panning = view.scale == latest_.scale && view.origin != latest_.origin;
    const Deadline deadline = deadline_in(is_panning                ? panning_budget
                                          : display.is_previewing() ? previewing_budget
                                                                    : resting_budget);
    std::vector<Square*> shown;
    for (const Cell place : cells_between(TileGrid::cell_at(world.min / side), TileGrid::cell_at(world.max / side))) {
        const Box area = TileGrid::box_of(place, side);
        shown.push_back(&squares_.try_emplace({level, place}, Square{.area = area, .stale = area}).first->second);
    }
    // They take turns, so that all follow a change that goes on and on.
    std::ranges::stable_sort(shown, {}, &Square::turn);
    bool has_gaps = false;
    for (Square* square : shown) {
        if (square->easel || !square->stale.empty()) {
            if (!has_passed(deadline)) {
                square->repaint(display, deadline);
                if (!square->easel) square->turn = ++turns_;
            }
            if (square->easel || !square->stale.empty()) redraw();
        }
        has_gaps = has_gaps || !square->image;
    }
    // Until all are ready, those of the nearest levels stand behind them.
    for (const auto& [key, square] : squares_) {
        if (has_gaps && std::abs(key.first - level) == 1 && square.area.overlaps(world))
            canvas::image(square.image, view.to_screen(square.area));
    }
    for (const Square* square : shown) canvas::image(square->image, view.to_screen(square->area));
}

Likeness::Likeness(const View& view, const Display& display, const Scene& scene, std::span<const Entity> roots) {
    std::vector<bool> shown(scene.slot_count());
    for (const Entity root : roots)
        for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root)) shown[entity] = true;
    for (const auto& layer : display.layers()) shown[layer.first] = false;
    const Box screen = view.bounds.grown(likeness_margin);
    const Cell size = TileGrid::cell_at(screen.size());
    easel_ = display.easel(view.to_world(screen), Bitmap(size.x, size.y), &shown);
}

void Likeness::draw(const View& view, const Motion& delta) {
    if (!easel_.is_finished()) {
        easel_.paint_until(deadline_in(resting_budget));
        texture_ = {easel_.bitmap};
        redraw();
    }
    if (texture_.bitmap.pixels.empty()) return;
    const Patch before = Patch::upright(easel_.area);
    const Vec2 corner = delta.apply(before.corner);
    const Patch after{corner, delta.apply(before.at({1, 0})) - corner, delta.apply(before.at({0, 1})) - corner};
    canvas::fill(view.bounds, faded(canvas::theme(DIORAMA_COLOUR_BACKDROP), 0.6));
    draw_quads(view, std::array{Quad{after, &texture_, {{0, 0}, texture_.size()}}});
}

} // namespace diorama::prefab
