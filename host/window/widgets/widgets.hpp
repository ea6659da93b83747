// The widgets behind the C table, which documents them. All need a frame in progress.
#pragma once

#include "window/widgets/drawing.hpp"
#include "window/widgets/paint.hpp"

#include <span>

namespace diorama::host::widgets {

using Text = std::string_view;

constexpr bool has(std::uint32_t flags, std::uint32_t flag) { return (flags & flag) != 0; }
inline bool is_disabled() { return (GImGui->CurrentItemFlags & ImGuiItemFlags_Disabled) != 0; }

// Layout.

struct Touch {
    bool hovered = false;
    bool held = false;
    bool clicked = false;
};

// The width left on this line, or `natural` where the window takes its size from its content.
float width_left(float natural);
// Takes the width asked for with next_width, or else `usual`.
float asked_width(float usual);
// Places the next widget.
ImRect reserve(ImVec2 size, bool tight = false);
Touch touch(ImGuiID id, const ImRect& bounds, bool yields = false);
// The same for a row, which in a popup the keyboard can choose too.
Touch touch_row(ImGuiID id, const ImRect& bounds, bool yields = false);
// For something that was cut short or has only an icon.
void explain_last(Text words, Text detail = {});
void frame(diorama_frame& state);
void move_to(ImVec2 at);
void gap(float size);
void separator();
void scroll_to(float top, float bottom);

// Scopes.

bool begin_named(Text name);
bool begin_disabled(bool disabled);
bool begin_child(Text name, ImVec2 size, bool padded);
bool begin_section(Text label, Text icon, bool open_at_first);
bool begin_flow(bool toolbar);
bool begin_list(std::size_t count, float height, std::size_t& first, std::size_t& end);
bool begin_table(Text name, std::span<const diorama_column> columns);
void next_cell();

// Popups.

bool begin_popup(Text name, bool dialog, float width);
bool begin_popup_under(ImGuiID id, Text name, const ImRect& anchor);
void open_popup(Text name);
void close_popup();
bool begin_context_menu();
bool begin_menu(Text label, Text icon, bool in_bar);
bool begin_tooltip();
bool menu_item(Text label, Text icon, Text shortcut, bool checked);

// Text, buttons and rows.

void text(Text words, std::uint32_t style);
void placeholder(Text icon, Text title, Text hint);
bool button(Text label, Text icon, std::uint32_t flags, Text shortcut = {});
// A small icon within another widget's bounds, addressed "label/part".
bool inset_button(Text label, Text part, Text icon, const ImRect& bounds, Colour colour = theme::dim);
std::uint32_t row(const diorama_row& shown);

// Fields.

void fact(Text label, Text value, std::uint32_t style);
void meter(Text label, float fraction, Text words);
std::uint32_t checkbox(Text label, bool& value, std::uint32_t flags);
bool begin_dropdown(Text label, Text shown, std::uint32_t flags, std::uint32_t* outcome);
std::uint32_t text_field(Text label, std::string& value, Text hint, std::uint32_t flags);
std::uint32_t numbers(Text label, std::span<double> values, const diorama_number_format& format, std::uint32_t flags);
std::uint32_t colour(Text label, std::span<float, 4> channels, std::uint32_t flags);

// The mouse and keys.

void area(Text label, ImVec2 size, bool takes_wheel, diorama_pointer& pointer);
bool drag_source(Text type, Text payload, Text caption);
std::uint32_t drop_target(Text type, std::string& payload);
bool key_pressed(Text chord);
bool key_down(Text key);

// Commands.

void command_button(Text id, std::uint32_t flags);
void menu_commands(Text menu);

} // namespace diorama::host::widgets
