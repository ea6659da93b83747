#include "canvas_painter.hpp"

#include <diorama/kit/progress.hpp>

namespace diorama::sandbox {

CanvasPainter::CanvasPainter(const Library& library, const Viewport& viewport, bool crowd)
    : Painter(viewport.visible(), 1 / viewport.zoom()), props_(library.props()), view_(viewport.view()), crowd_(crowd) {
}

void CanvasPainter::flush() {
    for (const std::size_t index : waiting_) {
        canvas::triangles(batches_[index].vertices, batches_[index].image);
        batches_[index].vertices.clear();
    }
    waiting_.clear();
}

void CanvasPainter::begin_shape() {
    flush();
    if (++shapes_ % 1024 == 0) checkpoint(0, 1);
}

void CanvasPainter::triangles(std::span<const Vertex> vertices) {
    begin_shape();
    plain_.clear();
    for (const Vertex& vertex : vertices)
        plain_.push_back({abi::point(view_.to_screen(vertex.position)), {}, vertex.colour});
    canvas::triangles(plain_);
}

void CanvasPainter::stroke(std::span<const Vec2> points, double width, Colour colour) {
    begin_shape();
    points_.clear();
    for (const Vec2 point : points) points_.push_back(abi::point(view_.to_screen(point)));
    canvas::table().line(points_.data(), points_.size(), colour, static_cast<float>(width / pixel), false);
}

void CanvasPainter::disc(Vec2 centre, double radius, Colour colour) {
    begin_shape();
    canvas::disc(view_.to_screen(centre), radius / pixel, colour);
}

CanvasPainter::Batch& CanvasPainter::batch_for(const Prop& prop, Vec2 scale) {
    const int size_class = std::ilogb(std::max(std::abs(scale.x), std::abs(scale.y)) * std::numbers::sqrt2);
    const auto [known, is_new] = batch_indices_.try_emplace({&prop, size_class}, batches_.size());
    if (!is_new) return batches_[known->second];
    diorama_rect bounds{};
    const auto detail = static_cast<float>(std::ldexp(ui::frame().scale / pixel, size_class));
    const diorama_handle image = props_.picture(prop.source.get(), detail, &bounds);
    return batches_.emplace_back(Batch{image, abi::box(bounds)});
}

void CanvasPainter::prop(const Prop& prop, const Pose& pose, Vec2 scale, double opacity) {
    Batch& batch = batch_for(prop, scale);
    if (batch.image == 0) return Painter::prop(prop, pose, scale, opacity);
    if (batch.vertices.empty()) {
        if (!crowd_) flush();
        waiting_.push_back(&batch - batches_.data());
    }
    const Vec2 turn = rotated({1, 0}, pose.rotation);
    const Vec2 origin = view_.to_screen(pose.position);
    const Vec2 across = turn * scale.x * view_.scale;
    const Vec2 up = Vec2{-turn.y, turn.x} * scale.y * view_.scale;
    const Colour tint = faded(canvas::white, opacity);
    const auto corner = [&](bool right, bool bottom) {
        const Vec2 local{right ? batch.bounds.max.x : batch.bounds.min.x,
                         bottom ? batch.bounds.min.y : batch.bounds.max.y};
        return diorama_vertex{
            abi::point(origin + across * local.x + up * local.y), {right ? 1.0F : 0, bottom ? 1.0F : 0}, tint};
    };
    const diorama_vertex first = corner(false, false);
    const diorama_vertex opposite = corner(true, true);
    batch.vertices.insert(batch.vertices.end(),
                          {first, corner(true, false), opposite, first, opposite, corner(false, true)});
}

} // namespace diorama::sandbox
