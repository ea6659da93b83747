#include "window/widgets/paint.hpp"

#include "window/widgets/drawing.hpp"

namespace diorama::host::paint {
namespace {

// One piece of text must fit in ImGui's 16-bit vertex indices.
constexpr std::size_t longest_text = 8000;
constexpr std::string_view dots = "…";

std::string_view drawable(std::string_view words) { return words.empty() ? "" : words.substr(0, longest_text); }

ImVec2 extent(const Face& face, std::string_view words, float wrap_width = 0) {
    return face.font->CalcTextSizeA(face.size, FLT_MAX, wrap_width, words.data(), words.data() + words.size());
}

} // namespace

ImVec2 measure(std::string_view text, const TextOptions& options) {
    text = drawable(text);
    const ImVec2 size = extent(drawing().fonts.face(options.style, options.size, text), text, options.wrap_width);
    return {std::ceil(size.x), size.y};
}

void text(ImDrawList& list, ImVec2 at, std::string_view words, Colour colour, const TextOptions& options) {
    words = drawable(words);
    const Face face = drawing().fonts.face(options.style, options.size, words);
    const char* end = words.data() + words.size();
    if (options.most_width > 0) {
        const std::string_view line = words.substr(0, words.find('\n'));
        if (line.size() < words.size() || extent(face, line).x > options.most_width + 0.5F) {
            const float room = std::max(options.most_width - extent(face, dots).x, 0.01F);
            const float width =
                face.font->CalcTextSizeA(face.size, room, 0, line.data(), line.data() + line.size(), &end).x;
            list.AddText(face.font, face.size, {at.x + std::ceil(width), at.y}, colour, dots.data(),
                         dots.data() + dots.size());
        }
    }
    if (end != words.data()) list.AddText(face.font, face.size, at, colour, words.data(), end, options.wrap_width);
}

void icon(ImDrawList& list, ImVec2 centre, std::string_view name, Colour colour, float size) {
    const ImWchar glyph = icon_named(name);
    if (glyph == 0) return;
    const Face face = drawing().fonts.icon_face(glyph, size);
    std::array<char, 5> letter{};
    ImTextCharToUtf8(letter.data(), glyph);
    const ImVec2 corner = centre - extent(face, letter.data()) * 0.5F;
    list.AddText(face.font, face.size, {std::round(corner.x), std::round(corner.y)}, colour, letter.data());
}

void fill(const ImRect& bounds, Colour colour, float rounding, ImDrawFlags corners) {
    ImGui::GetWindowDrawList()->AddRectFilled(bounds.Min, bounds.Max, ImGui::GetColorU32(colour), rounding, corners);
}

void outline(const ImRect& bounds, Colour colour, float rounding) {
    imgui::outline(*ImGui::GetWindowDrawList(), bounds, ImGui::GetColorU32(colour), rounding, 1);
}

void icon(ImVec2 centre, std::string_view name, Colour colour, float size) {
    icon(*ImGui::GetWindowDrawList(), centre, name, ImGui::GetColorU32(colour), size);
}

bool label(const ImRect& bounds, std::string_view words, Colour colour, std::uint32_t style, float align) {
    if (words.empty()) return true;
    if (bounds.GetWidth() < 6) return false;
    const ImVec2 size = measure(words.substr(0, words.find('\n')), {style});
    const ImVec2 at(bounds.Min.x + std::max(0.0F, bounds.GetWidth() - size.x) * align,
                    std::round(bounds.GetCenter().y - size.y / 2));
    text(*ImGui::GetWindowDrawList(), at, words, ImGui::GetColorU32(colour), {style, 0, bounds.GetWidth()});
    return size.x <= bounds.GetWidth() + 1;
}

} // namespace diorama::host::paint
