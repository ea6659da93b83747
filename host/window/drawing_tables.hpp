// What the core needs from the window's code, even with no display.
#pragma once

#include "core/hooks.hpp"

namespace diorama::host {

const diorama_widgets& widgets_table();
const diorama_canvas& canvas_table();
void draw_overlays_on(diorama_document document, const diorama_view& view);

// Draws a few frames of a panel that nobody sees. Returns what went wrong, if anything.
std::string draw_without_display(PanelEntry& panel, const OpenDocument* document);
bool is_valid_shortcut(std::string_view chords);
bool is_known_icon(std::string_view name);

} // namespace diorama::host
