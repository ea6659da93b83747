#include <diorama/kit/ruler.hpp>

#include <diorama/cpp/canvas.hpp>

namespace diorama {

void draw_ruler(const View& view) {
    const double metres = std::pow(10.0, std::floor(std::log10(200 / view.scale.x)));
    const std::string words = metres >= 1 ? fmt::format("{:g} m", metres) : fmt::format("{:g} cm", metres * 100);
    const Vec2 text = canvas::measure(words, DIORAMA_TEXT_SMALL);
    const Vec2 corner = view.bounds.max - Vec2{8, 8};
    const double span = std::round(metres * view.scale.x);
    const Box plate{corner - Vec2{std::ceil(text.x) + span + 22, std::ceil(text.y) + 6}, corner};
    // Solid strokes on a dark plate read over a sky of any colour.
    canvas::fill(plate, faded(rgb(0x101216), 0.8), 4);
    canvas::text(plate.min + Vec2{7, 3}, words, canvas::white, DIORAMA_TEXT_SMALL);
    const Vec2 right{corner.x - 8, std::round(plate.centre().y)};
    const Vec2 left = right - Vec2{span, 0};
    canvas::fill({left - Vec2{0, 1}, right + Vec2{0, 1}}, canvas::white);
    for (const Vec2 end : {left, right}) canvas::fill(Box::around(end, {1, 4}), canvas::white);
    ui::mark("Ruler " + words, plate);
}

} // namespace diorama
