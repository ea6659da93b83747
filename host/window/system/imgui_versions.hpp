// All that differs between Dear ImGui 1.86 and 1.92.
#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

namespace diorama::host {

class Input;

// Whether glyphs must be chosen and drawn before the frame that uses them.
inline constexpr bool imgui_bakes_fonts = IMGUI_VERSION_NUM < 19200;

namespace imgui {

void configure(bool has_display);
void set_clipboard_functions(const char* (*get)(), void (*set)(const char*));
void feed(const Input& input, bool with_wheel);

void bake_fonts(float scale);
void upload_fonts();

// Lets widgets drawn later over this one take the mouse.
bool yielding_button(const ImRect& bounds, ImGuiID id, bool* hovered, bool* held, ImGuiButtonFlags flags);
bool begin_child(ImGuiID id, ImVec2 size, bool padded, ImGuiWindowFlags flags);
void begin_texture(ImDrawList& list, unsigned texture, bool sharp);
void end_texture(ImDrawList& list, bool sharp);
void outline(ImDrawList& list, const ImRect& bounds, ImU32 colour, float rounding, float thickness);
void polyline(ImDrawList& list, const ImVec2* points, int count, ImU32 colour, bool closed, float thickness);

} // namespace imgui
} // namespace diorama::host
