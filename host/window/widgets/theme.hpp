// The window's colours and measures.
#pragma once

#include <diorama/kit/bitmap.hpp>

namespace diorama::host::theme {

inline constexpr Colour ground = rgb(0x131519);
inline constexpr Colour backdrop = rgb(0x0F1114);
inline constexpr Colour strip = rgb(0x181B21);
inline constexpr Colour panel = rgb(0x1E2128);
inline constexpr Colour floating = rgb(0x23272F);
inline constexpr Colour raised = rgb(0x2D323D);
inline constexpr Colour hover = rgb(0x39404D);
inline constexpr Colour border = rgb(0x343945);
inline constexpr Colour text = rgb(0xE4E7ED);
inline constexpr Colour label = rgb(0xB4BBC8);
inline constexpr Colour dim = rgb(0x8B93A3);
inline constexpr Colour accent = rgb(0x62A2FF);
inline constexpr Colour accent_fill = rgb(0x2F6FD6);
inline constexpr Colour chosen = faded(accent, 0.24);
inline constexpr Colour glint = faded(rgb(0xFFFFFF), 0.06);
inline constexpr Colour selection = rgb(0xFFB547);
inline constexpr Colour good = rgb(0x5FCB8B);
inline constexpr Colour warning = rgb(0xF2B84B);
inline constexpr Colour error = rgb(0xF4747E);

inline constexpr float field_height = 24;
inline constexpr float row_height = 23;
inline constexpr float status_bar_height = 26;
inline constexpr float padding = 8;
inline constexpr float rounding = 4;
inline constexpr float icon_width = 20;

// For DIORAMA_TEXT_ bits.
Colour of_text(std::uint32_t style, Colour plain = text);
void apply();

} // namespace diorama::host::theme
