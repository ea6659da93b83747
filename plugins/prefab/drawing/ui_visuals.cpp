#include "ui_visuals.hpp"

namespace diorama::prefab {
namespace {

constexpr double repeat_limit = 64; // of a tiled image, each way

void draw_part(DrawList& out, Quad whole, const Box& place, const Box& source) {
    if (!(place.size().x > 0 && place.size().y > 0)) return;
    whole.patch = whole.patch.part(place);
    whole.source = {whole.source.min + source.min, whole.source.min + source.max};
    out.push_back(whole);
}

void draw_sliced(DrawList& out, const Quad& whole, const Sprite& sprite, Vec2 size, bool with_centre) {
    const Vec2 pixels = sprite.source.size();
    const Vec2 borders = sprite.border_before + sprite.border_after;
    // Borders shrink together where they do not fit.
    const Vec2 room{std::max(size.x, borders.x), std::max(size.y, borders.y)};
    const std::array places{Vec2{}, sprite.border_before / room, Vec2{1, 1} - sprite.border_after / room, Vec2{1, 1}};
    const std::array sources{Vec2{}, sprite.border_before, pixels - sprite.border_after, pixels};
    const auto slice = [](const std::array<Vec2, 4>& cuts, int x, int y) {
        return Box{{cuts[x].x, cuts[y].y}, {cuts[x + 1].x, cuts[y + 1].y}};
    };
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x)
            if (with_centre || x != 1 || y != 1) draw_part(out, whole, slice(places, x, y), slice(sources, x, y));
}

void draw_tiled(DrawList& out, const Quad& whole, Vec2 size) {
    const Vec2 pixels = whole.source.size();
    const Vec2 repeats{std::fmin(size.x / pixels.x, repeat_limit), std::fmin(size.y / pixels.y, repeat_limit)};
    for (int y = 0; y < repeats.y; ++y) {
        for (int x = 0; x < repeats.x; ++x) {
            const Vec2 first{x + 0.0, y + 0.0};
            const Vec2 shown{std::min(1.0, repeats.x - x), std::min(1.0, repeats.y - y)};
            draw_part(out, whole, {first / repeats, (first + shown) / repeats}, {{0, 0}, shown * pixels});
        }
    }
}

Box filled_part(const Json& properties) {
    const double amount = std::clamp(number_at(properties, "fillAmount", 1), 0.0, 1.0);
    const std::string_view method = text_at(properties, "fillMethod");
    const std::string_view origin = text_at(properties, "fillOrigin");
    if (method == "VERTICAL") return origin == "TOP" ? Box{{0, 0}, {1, amount}} : Box{{0, 1 - amount}, {1, 1}};
    if (method.starts_with("RADIAL")) return unit_box;
    return origin == "RIGHT" ? Box{{1 - amount, 0}, {1, 1}} : Box{{0, 0}, {amount, 1}};
}

} // namespace

void draw_ui_image(DrawList& out, const UiBox& box, const Json& properties, const Sprite* sprite) {
    Quad whole{box.patch(), sprite ? sprite->texture : nullptr, sprite ? sprite->source : unit_box,
               colour_at(properties, "color")};
    const Vec2 pixels = whole.source.size();
    const std::string_view type = text_at(properties, "imageType");
    if (type == "FILLED") {
        const Box part = filled_part(properties);
        return draw_part(out, whole, part, {part.min * pixels, part.max * pixels});
    }
    if (sprite && type == "SLICED")
        return draw_sliced(out, whole, *sprite, box.size, flag_at(properties, "fillCenter", true));
    if (sprite && type == "TILED") return draw_tiled(out, whole, box.size);
    if (sprite && flag_at(properties, "preserveAspectRatio")) {
        const Vec2 zoom = box.size / pixels;
        whole.patch = whole.patch.part(Box::around({0.5, 0.5}, pixels * std::min(zoom.x, zoom.y) / box.size / 2));
    }
    out.push_back(whole);
}

void draw_ui_text(DrawList& out, const UiBox& box, const Json& properties, const Paragraph& paragraph) {
    const Vec2 alignment{alignment_at(properties, "horizontalAlignment"),
                         alignment_at(properties, "verticalAlignment")};
    const Vec2 inset = (box.size - paragraph.size) * alignment;
    const auto draw = [&](Vec2 offset, Colour colour) {
        UiBox block = box;
        block.corner += rotated((inset + offset) * box.scale, -box.angle);
        block.size = paragraph.size;
        out.push_back({block.patch(), &paragraph.texture, {{0, 0}, paragraph.texture.size()}, colour});
    };
    if (flag_at(properties, "shadow"))
        draw(vector_at(properties, "shadowOffset", {2, 2}), colour_at(properties, "shadowColor", rgba(0, 0, 0, 128)));
    draw({}, colour_at(properties, "color"));
}

} // namespace diorama::prefab
