#include "window/system/input.hpp"

#include <diorama/widgets.h>

#include <GLFW/glfw3.h>

#include <utility>

namespace diorama::host {
namespace {

bool edits_text(Chord chord) {
    if (chord.is_function_key() || (chord.modifiers & DIORAMA_ALT) != 0) return false;
    if ((chord.modifiers & DIORAMA_CTRL) == 0) return true;
    return chord.key >= GLFW_KEY_ESCAPE
               ? chord.key != GLFW_KEY_TAB
               : std::string_view("ACVXYZ").find(static_cast<char>(chord.key)) != std::string_view::npos;
}

} // namespace

int Input::step() const { return static_cast<int>(pressed(GLFW_KEY_DOWN)) - static_cast<int>(pressed(GLFW_KEY_UP)); }

void Input::advance(const std::optional<TypedField>& field) {
    wheel = {};
    chord.reset();
    characters.clear();
    asked_to_commit_ = std::exchange(field_must_commit, false);
    mouse_acted = false;
    for (bool first = true; !queue_.empty(); first = false) {
        const Taken taken = take(queue_.front(), first, field);
        if (taken != Taken::not_yet) queue_.pop_front();
        if (taken != Taken::go_on) break;
    }
    frames_without_keys_ = std::max(0, frames_without_keys_ - 1);
}

Input::Taken Input::take(const InputEvent& event, bool first, const std::optional<TypedField>& field) {
    using Type = InputEvent::Type;
    switch (event.type) {
    case Type::move:
        if (wheel != Vec2()) return Taken::not_yet;
        mouse_acted |= mouse != event.amount;
        mouse = event.amount;
        return Taken::go_on;
    case Type::wheel:
        // What is under the mouse decides who gets the wheel, and that is known only after a frame there.
        if (mouse_acted && wheel == Vec2()) return Taken::not_yet;
        field_must_commit = field && field->scrolled_in.contains(mouse) && !asked_to_commit_;
        if (field_must_commit) return Taken::not_yet;
        wheel += event.amount;
        mouse_acted = true;
        return Taken::go_on;
    case Type::button:
        if (!first) return Taken::not_yet;
        field_must_commit = event.down && field && !field->bounds.contains(mouse) && !asked_to_commit_;
        if (field_must_commit) return Taken::not_yet;
        buttons = event.down ? buttons | 1U << event.code : buttons & ~(1U << event.code);
        mouse_acted = true;
        if (!event.down) pause_keys();
        return Taken::last;
    case Type::character:
        if (std::exchange(letter_is_spent_, false)) return Taken::go_on;
        if (frames_without_keys_ != 0 && !field) return Taken::not_yet;
        if (field) characters.push_back(event.code);
        return Taken::go_on;
    case Type::key: return take_key(event, field.has_value());
    case Type::lost_focus:
        keys.reset();
        modifiers = 0;
        return Taken::last;
    }
    return Taken::go_on;
}

Input::Taken Input::take_key(const InputEvent& event, bool typing) {
    if (event.code <= 0 || event.code >= key_code_limit) return Taken::go_on;
    const Chord pressed{event.code, modifiers};
    const bool only_types = typing && pressed.types_text();
    if (!only_types && !characters.empty()) return Taken::not_yet;
    if (event.down && !pressed.is_modifier()) {
        if (frames_without_keys_ != 0 && !typing) return Taken::not_yet;
        field_must_commit = typing && !edits_text(pressed) && !asked_to_commit_;
        if (field_must_commit) return Taken::not_yet;
    }
    keys[event.code] = event.down;
    modifiers = event.down ? modifiers | modifier_of(event.code) : modifiers & ~modifier_of(event.code);
    letter_is_spent_ = event.down && !typing && pressed.types_text();
    if (only_types) return Taken::go_on;
    if (event.down && !pressed.is_modifier()) {
        chord = pressed;
        chord_repeats = event.repeat;
    }
    return Taken::last;
}

} // namespace diorama::host
