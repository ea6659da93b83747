#include "window/system/keys.hpp"

#include <diorama/kit/text.hpp>
#include <diorama/widgets.h>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>

namespace diorama::host {
namespace {

struct NamedKey {
    std::string_view name;
    int key;
};

constexpr auto named_keys = std::to_array<NamedKey>({
    {"Space", GLFW_KEY_SPACE},
    {"Enter", GLFW_KEY_ENTER},
    {"Escape", GLFW_KEY_ESCAPE},
    {"Tab", GLFW_KEY_TAB},
    {"Backspace", GLFW_KEY_BACKSPACE},
    {"Delete", GLFW_KEY_DELETE},
    {"Insert", GLFW_KEY_INSERT},
    {"Left", GLFW_KEY_LEFT},
    {"Right", GLFW_KEY_RIGHT},
    {"Up", GLFW_KEY_UP},
    {"Down", GLFW_KEY_DOWN},
    {"Home", GLFW_KEY_HOME},
    {"End", GLFW_KEY_END},
    {"PageUp", GLFW_KEY_PAGE_UP},
    {"PageDown", GLFW_KEY_PAGE_DOWN},
    {"Shift", GLFW_KEY_LEFT_SHIFT},
    {"Ctrl", GLFW_KEY_LEFT_CONTROL},
    {"Alt", GLFW_KEY_LEFT_ALT},
    {"PadA", first_pad_key + GLFW_GAMEPAD_BUTTON_A},
    {"PadB", first_pad_key + GLFW_GAMEPAD_BUTTON_B},
    {"PadX", first_pad_key + GLFW_GAMEPAD_BUTTON_X},
    {"PadY", first_pad_key + GLFW_GAMEPAD_BUTTON_Y},
    {"PadL", first_pad_key + GLFW_GAMEPAD_BUTTON_LEFT_BUMPER},
    {"PadR", first_pad_key + GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER},
    {"PadSelect", first_pad_key + GLFW_GAMEPAD_BUTTON_BACK},
    {"PadStart", first_pad_key + GLFW_GAMEPAD_BUTTON_START},
    {"PadUp", first_pad_key + GLFW_GAMEPAD_BUTTON_DPAD_UP},
    {"PadDown", first_pad_key + GLFW_GAMEPAD_BUTTON_DPAD_DOWN},
    {"PadLeft", first_pad_key + GLFW_GAMEPAD_BUTTON_DPAD_LEFT},
    {"PadRight", first_pad_key + GLFW_GAMEPAD_BUTTON_DPAD_RIGHT},
});

constexpr std::string_view printable_keys = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789',-./;=[\\]`";

bool same_name(std::string_view a, std::string_view b) {
    return a.size() == b.size() && lower_case(a) == lower_case(b);
}

int key_named(std::string_view name) {
    if (name.size() == 1) {
        const int upper = name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : static_cast<unsigned char>(name[0]);
        return printable_keys.find(static_cast<char>(upper)) != std::string_view::npos ? upper : 0;
    }
    for (const NamedKey& named : named_keys)
        if (same_name(named.name, name)) return named.key;
    const auto number = name.starts_with('F') || name.starts_with('f') ? parse_integer(name.substr(1)) : std::nullopt;
    return number && *number >= 1 && *number <= 12 ? GLFW_KEY_F1 + static_cast<int>(*number) - 1 : 0;
}

} // namespace

bool Chord::types_text() const {
    return key >= GLFW_KEY_SPACE && key < GLFW_KEY_ESCAPE && (modifiers & (DIORAMA_CTRL | DIORAMA_ALT)) == 0;
}
bool Chord::is_function_key() const { return key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12; }
bool Chord::is_modifier() const { return modifier_of(key) != 0; }

std::uint32_t modifier_of(int key) {
    return key == GLFW_KEY_LEFT_CONTROL ? DIORAMA_CTRL
           : key == GLFW_KEY_LEFT_SHIFT ? DIORAMA_SHIFT
           : key == GLFW_KEY_LEFT_ALT   ? DIORAMA_ALT
                                        : 0;
}

std::optional<Chord> parse_chord(std::string_view text) {
    Chord chord;
    for (std::size_t plus = text.find('+'); plus != std::string_view::npos; plus = text.find('+')) {
        const std::uint32_t modifier = modifier_of(key_named(text.substr(0, plus)));
        if (modifier == 0) return std::nullopt;
        chord.modifiers |= modifier;
        text.remove_prefix(plus + 1);
    }
    chord.key = key_named(text);
    return chord.key != 0 ? std::optional(chord) : std::nullopt;
}

std::string chord_name(Chord chord) {
    std::string name;
    if ((chord.modifiers & DIORAMA_CTRL) != 0) name += "Ctrl+";
    if ((chord.modifiers & DIORAMA_SHIFT) != 0) name += "Shift+";
    if ((chord.modifiers & DIORAMA_ALT) != 0) name += "Alt+";
    if (chord.is_function_key()) return name + 'F' + std::to_string(chord.key - GLFW_KEY_F1 + 1);
    const auto* named =
        std::find_if(named_keys.begin(), named_keys.end(), [&](const NamedKey& each) { return each.key == chord.key; });
    return named != named_keys.end() ? name + std::string(named->name) : name + static_cast<char>(chord.key);
}

} // namespace diorama::host
