#include <diorama/kit/tag.hpp>

namespace diorama {

Box draw_tag(Vec2 at, std::string_view words, Colour colour, Vec2 anchor) {
    const Vec2 padding{5, 2};
    const Vec2 size = canvas::measure(words, DIORAMA_TEXT_SMALL) + padding * 2;
    const Vec2 loose = at - size * anchor;
    const Vec2 corner{std::round(loose.x), std::round(loose.y)};
    canvas::fill({corner, corner + size}, faded(rgb(0x101216), 0.8), 4);
    canvas::text(corner + padding, words, colour, DIORAMA_TEXT_SMALL);
    return {corner, corner + size};
}

} // namespace diorama
