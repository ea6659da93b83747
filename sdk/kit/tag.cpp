#include <diorama/kit/tag.hpp>

namespace diorama {

Box draw_tag(Vec2 at, std::string_view words, Colour colour, Vec2 anchor, double most_width) {
    const Vec2 padding{5, 2};
    Vec2 size = canvas::measure(words, DIORAMA_TEXT_SMALL) + padding * 2;
    const bool shortened = most_width > 0 && size.x > most_width;
    if (shortened) size.x = most_width;
    const Vec2 loose = at - size * anchor;
    const Vec2 corner{std::round(loose.x), std::round(loose.y)};
    canvas::fill({corner, corner + size}, faded(rgb(0x101216), 0.8), 4);
    canvas::text(corner + padding, words, colour, DIORAMA_TEXT_SMALL, 0, shortened ? size.x - 2 * padding.x : 0);
    return {corner, corner + size};
}

Box draw_mouse_tag(Vec2 mouse, const Box& view, std::string_view words) {
    const Vec2 room = view.max - mouse - canvas::measure(words, DIORAMA_TEXT_SMALL);
    const Vec2 anchor{room.x < 28 ? 1.0 : 0.0, room.y < 22 ? 1.0 : 0.0};
    return draw_tag(mouse + Vec2{14, 14} - anchor * 28, words, canvas::white, anchor);
}

} // namespace diorama
