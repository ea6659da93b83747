// Keys and chords by name. Codes are GLFW's; those of a game pad follow them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace diorama::host {

inline constexpr int first_pad_key = 400;
inline constexpr int key_code_limit = 420;

struct Chord {
    int key = 0;
    std::uint32_t modifiers = 0; // DIORAMA_CTRL and its kin

    friend bool operator==(const Chord&, const Chord&) = default;
    // Whether it would type a character in a field.
    bool types_text() const;
    bool is_function_key() const;
    bool is_modifier() const;
};

// "Ctrl+Shift+P", in any case.
std::optional<Chord> parse_chord(std::string_view text);
std::string chord_name(Chord chord);
// The DIORAMA_ bit that a key stands for, or zero.
std::uint32_t modifier_of(int key);

} // namespace diorama::host
