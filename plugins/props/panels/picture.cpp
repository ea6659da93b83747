#include "picture.hpp"

#include "model/painting.hpp"

namespace diorama::props {

void CanvasPicture::update(const Figures& figures, std::uint64_t revision, const View& view, const Box& room) {
    const Box last_area = std::exchange(area_, {});
    const Box painted = painted_bounds(figures);
    if (painted.empty()) return;
    const double device = std::max(0.25F, ui::frame().scale);
    const Box all = view.to_screen(painted).grown(1);
    const auto on_pixels = [&](Vec2 point) {
        return rounded({std::clamp(point.x, room.min.x, room.max.x), std::clamp(point.y, room.min.y, room.max.y)},
                       device);
    };
    const Box screen{on_pixels(all.min), on_pixels(all.max)};
    const Vec2 pixels = rounded(screen.size() * device, 1);
    if (pixels.x < 1 || pixels.y < 1) return;
    const Box area = view.to_world(screen);
    if (revision == 0 || revision != revision_ || area != last_area || image_.size() != pixels)
        image_.set(paint(figures, area, static_cast<int>(pixels.x), static_cast<int>(pixels.y)));
    revision_ = revision;
    area_ = area;
}

void CanvasPicture::draw(const View& view, const Affine& map) const {
    if (area_.empty()) return;
    const auto corner = [&](Vec2 uv) {
        const Vec2 world{std::lerp(area_.min.x, area_.max.x, uv.x), std::lerp(area_.max.y, area_.min.y, uv.y)};
        return diorama_vertex{abi::point(view.to_screen(map(world))), abi::point(uv), canvas::white};
    };
    const std::array corners{corner({0, 0}), corner({1, 0}), corner({1, 1}),
                             corner({0, 0}), corner({1, 1}), corner({0, 1})};
    canvas::triangles(corners, image_.handle());
}

} // namespace diorama::props
