// The queue of what the user did. A frame takes at most one click or key from it, so none is lost or reordered.
#pragma once

#include "window/system/keys.hpp"

#include <diorama/kit/geometry.hpp>

#include <bitset>
#include <deque>
#include <vector>

namespace diorama::host {

struct InputEvent {
    enum class Type { move, button, wheel, key, character, lost_focus };

    Type type = Type::move;
    Vec2 amount; // the position, or the wheel's steps
    int code = 0;
    bool down = false;
    bool repeat = false;
};

inline constexpr Vec2 mouse_elsewhere{-1e6, -1e6};

struct TypedField {
    Box bounds;
    Box scrolled_in; // where the wheel would carry it off; empty if nowhere
};

class Input {
public:
    void push(const InputEvent& event) { queue_.push_back(event); }
    bool waiting() const { return !queue_.empty(); }

    // Takes this frame's events. If a field is being typed in, a click elsewhere or a shortcut first gets a frame in
    // which the field commits, so that it lands on what was selected while it was typed. So does scrolling it away,
    // since a long list does not draw what is out of sight.
    void advance(const std::optional<TypedField>& field);
    // Keys wait while a field that is about to appear takes the keyboard.
    void pause_keys() { frames_without_keys_ = 4; }

    bool pressed(int key, std::uint32_t held = 0) const { return chord == Chord{key, held}; }
    int step() const; // 1 for Down, -1 for Up, or 0

    Vec2 mouse = mouse_elsewhere;
    Vec2 wheel;
    std::uint32_t buttons = 0;
    std::uint32_t modifiers = 0;
    std::bitset<key_code_limit> keys;
    std::optional<Chord> chord; // pressed in this frame
    bool chord_repeats = false;
    std::vector<unsigned> characters;
    bool field_must_commit = false;
    bool mouse_acted = false;

private:
    enum class Taken { go_on, last, not_yet };
    Taken take(const InputEvent& event, bool first, const std::optional<TypedField>& field);
    Taken take_key(const InputEvent& event, bool typing);

    std::deque<InputEvent> queue_;
    int frames_without_keys_ = 0;
    bool asked_to_commit_ = false;
    bool letter_is_spent_ = false; // the next character is that of a key which acted as a shortcut
};

} // namespace diorama::host
