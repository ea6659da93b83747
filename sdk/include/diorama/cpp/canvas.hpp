// Drawing and images. The contracts are in diorama/canvas.h.
#pragma once

#include <diorama/cpp/ui.hpp>

namespace diorama {

// Pixels that the canvas can draw. Main thread only.
class Image {
public:
    Image() = default;
    explicit Image(const Bitmap& bitmap, std::uint32_t flags = 0) { set(bitmap, flags); }

    void set(const Bitmap& bitmap, std::uint32_t flags = 0) {
        const Vec2 size{static_cast<double>(bitmap.width), static_cast<double>(bitmap.height)};
        if (owned_ && size == size_ && flags == flags_) {
            abi::tables.canvas->update_image(handle(), bitmap.pixels.data());
            return;
        }
        owned_ = Owned(abi::tables.canvas->create_image(abi::tables.host, bitmap.width, bitmap.height,
                                                        bitmap.pixels.data(), flags));
        size_ = size;
        flags_ = flags;
    }
    diorama_handle handle() const { return owned_.handle(); }
    Vec2 size() const { return size_; }
    explicit operator bool() const { return static_cast<bool>(owned_); }

private:
    Owned owned_;
    Vec2 size_;
    std::uint32_t flags_ = 0;
};

namespace canvas {

inline constexpr Colour white = 0xFFFFFFFF;

inline const diorama_canvas& table() { return *abi::tables.canvas; }

inline std::vector<diorama_point> to_points(std::span<const Vec2> points) {
    std::vector<diorama_point> converted(points.size());
    std::transform(points.begin(), points.end(), converted.begin(), abi::point);
    return converted;
}

// `which` is a DIORAMA_COLOUR_ value.
inline Colour theme(std::uint32_t which) { return table().theme_colour(which); }
inline ui::Scope clip(const Box& bounds) { return ui::Scope(table().begin_clip(abi::rect(bounds))); }
inline void quads(std::span<const diorama_quad> all, diorama_handle image = 0) {
    table().quads(image, all.data(), all.size());
}
inline void triangles(std::span<const diorama_vertex> vertices, diorama_handle image = 0) {
    table().triangles(image, vertices.data(), vertices.size());
}
inline void image(diorama_handle pixels, const Box& bounds, Colour tint = white, const Box& uv = {{0, 0}, {1, 1}}) {
    const diorama_quad quad{abi::rect(bounds), abi::rect(uv), tint};
    if (pixels != 0) table().quads(pixels, &quad, 1);
}
inline void image(const Image& pixels, const Box& bounds, Colour tint = white, const Box& uv = {{0, 0}, {1, 1}}) {
    image(pixels.handle(), bounds, tint, uv);
}
inline void line(Vec2 from, Vec2 to, Colour colour, float thickness = 1) {
    const std::array points{abi::point(from), abi::point(to)};
    table().line(points.data(), points.size(), colour, thickness, false);
}
inline void polyline(std::span<const Vec2> points, Colour colour, float thickness = 1, bool closed = false) {
    table().line(to_points(points).data(), points.size(), colour, thickness, closed);
}
inline void fill_convex(std::span<const Vec2> points, Colour colour) {
    table().polygon(to_points(points).data(), points.size(), colour);
}
inline void fill(const Box& bounds, Colour colour, float rounding = 0) {
    table().rectangle(abi::rect(bounds), colour, 0, rounding);
}
inline void outline(const Box& bounds, Colour colour, float thickness = 1, float rounding = 0) {
    table().rectangle(abi::rect(bounds), colour, thickness, rounding);
}
inline void disc(Vec2 centre, double radius, Colour colour) {
    table().circle(abi::point(centre), static_cast<float>(radius), colour, 0);
}
inline void ring(Vec2 centre, double radius, Colour colour, float thickness = 1) {
    table().circle(abi::point(centre), static_cast<float>(radius), colour, thickness);
}
inline void text(Vec2 at, ui::Text words, Colour colour, std::uint32_t style = 0, double size = 0, double width = 0) {
    table().text(abi::point(at), abi::str(words), colour, style, static_cast<float>(size), static_cast<float>(width));
}
inline Vec2 measure(ui::Text words, std::uint32_t style = 0, double size = 0) {
    return abi::vec(table().measure(abi::str(words), style, static_cast<float>(size)));
}
inline void icon(Vec2 centre, ui::Text name, Colour colour, double size = 0) {
    table().icon(abi::point(centre), abi::str(name), colour, static_cast<float>(size));
}

} // namespace canvas
} // namespace diorama
