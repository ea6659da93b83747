// Text, icons and boxes on a draw list. Text is never read as a format or an id.
#pragma once

#include "window/system/imgui_versions.hpp"

#include <diorama/base.h>
#include <diorama/kit/bitmap.hpp>
#include <diorama/kit/geometry.hpp>

namespace diorama::host {

inline ImVec2 to_imgui(Vec2 point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline ImVec2 to_imgui(diorama_point point) { return {point.x, point.y}; }
inline ImRect to_imgui(diorama_rect bounds) { return {to_imgui(bounds.min), to_imgui(bounds.max)}; }
inline Box to_box(const ImRect& bounds) { return {{bounds.Min.x, bounds.Min.y}, {bounds.Max.x, bounds.Max.y}}; }
inline diorama_point to_abi(ImVec2 point) { return {point.x, point.y}; }
inline diorama_rect to_abi(const ImRect& bounds) { return {to_abi(bounds.Min), to_abi(bounds.Max)}; }

namespace paint {

struct TextOptions {
    std::uint32_t style = 0;
    float size = 0;
    float most_width = 0; // past it, the text ends in dots
    float wrap_width = 0;
};

ImVec2 measure(std::string_view text, const TextOptions& options = {});
void text(ImDrawList& list, ImVec2 at, std::string_view words, Colour colour, const TextOptions& options = {});
void icon(ImDrawList& list, ImVec2 centre, std::string_view name, Colour colour, float size = 0);

// These draw in the current window, faded if it is disabled.
void fill(const ImRect& bounds, Colour colour, float rounding = 4, ImDrawFlags corners = 0);
void outline(const ImRect& bounds, Colour colour, float rounding = 4);
void icon(ImVec2 centre, std::string_view name, Colour colour, float size = 0);
// One line, centred from top to bottom. `align` is 0 for left and 1 for right. False if it was cut short.
bool label(const ImRect& bounds, std::string_view words, Colour colour, std::uint32_t style = 0, float align = 0);

} // namespace paint
} // namespace diorama::host
