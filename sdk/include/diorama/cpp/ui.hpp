// Widgets. The contracts and flags are in diorama/widgets.h.
#pragma once

#include <diorama/cpp/extensions.hpp>
#include <diorama/kit/bitmap.hpp>

#include <array>
#include <span>

namespace diorama::ui {

using Text = std::string_view;

inline const diorama_widgets& table() { return *abi::tables.widgets; }

// Ends what a begin opened: `if (const auto open = ui::section("Size")) { ... }`.
class [[nodiscard]] Scope {
public:
    explicit Scope(bool open) : open_(open) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
        if (open_) table().end();
    }
    explicit operator bool() const { return open_; }

private:
    bool open_;
};

inline diorama_frame frame() {
    diorama_frame state{};
    table().frame(&state);
    return state;
}
inline Box space() { return abi::box(frame().space); }
inline Box last_bounds() { return abi::box(frame().last); }
inline bool ctrl() { return (frame().modifiers & DIORAMA_CTRL) != 0; }
inline bool shift() { return (frame().modifiers & DIORAMA_SHIFT) != 0; }
inline bool alt() { return (frame().modifiers & DIORAMA_ALT) != 0; }

inline Scope named(Text name) { return Scope(table().begin_named(abi::str(name))); }
inline Scope disabled(bool is_disabled = true) { return Scope(table().begin_disabled(is_disabled)); }
inline Scope child(Text name, Vec2 size = {}, bool padded = false) {
    return Scope(table().begin_child(abi::str(name), abi::point(size), padded));
}
inline Scope section(Text label, Text icon = {}, bool open_at_first = true) {
    return Scope(table().begin_section(abi::str(label), abi::str(icon), open_at_first));
}
inline Scope flow() { return Scope(table().begin_flow(false)); }
inline Scope toolbar() { return Scope(table().begin_flow(true)); }
inline Scope columns(Text name, std::initializer_list<std::pair<Text, float>> titles_and_widths) {
    std::vector<diorama_column> all;
    for (const auto& [title, width] : titles_and_widths) all.push_back({abi::str(title), width});
    return Scope(table().begin_table(abi::str(name), all.data(), all.size()));
}
inline void next_cell() { table().next_cell(); }
inline Scope popup(Text name, float width = 0) { return Scope(table().begin_popup(abi::str(name), false, width)); }
inline Scope dialog(Text title, float width = 440) { return Scope(table().begin_popup(abi::str(title), true, width)); }
inline void open_popup(Text name) { table().open_popup(abi::str(name)); }
inline void close_popup() { table().close_popup(); }
inline Scope context_menu() { return Scope(table().begin_context_menu()); }
inline Scope submenu(Text label, Text icon = {}) {
    return Scope(table().begin_submenu(abi::str(label), abi::str(icon)));
}
inline Scope dropdown(Text label, Text shown, std::uint32_t flags = 0, std::uint32_t* outcome = nullptr) {
    return Scope(table().begin_dropdown(abi::str(label), abi::str(shown), flags, outcome));
}
inline Scope rich_tooltip() { return Scope(table().begin_tooltip()); }

// Calls `draw(index)` for those of `count` rows that show.
template <class Draw>
void list(std::size_t count, Draw&& draw, float height = 0) {
    std::size_t first = 0;
    std::size_t end = 0;
    const Scope open(table().begin_list(count, height, &first, &end));
    for (std::size_t index = first; index < end; ++index) draw(index);
}

inline void same_line() { table().same_line(); }
inline void next_width(float width) { table().next_width(width); }
inline void move_to(Vec2 at) { table().move_to(abi::point(at)); }
inline void gap(float size = 6) { table().gap(size); }
inline void separator() { table().separator(); }
inline void scroll_to(double top, double bottom) {
    table().scroll_to(static_cast<float>(top), static_cast<float>(bottom));
}
// Call just before `list`.
inline void scroll_to_row(std::size_t index) {
    const diorama_frame state = frame();
    const double top = state.space.min.y + static_cast<double>(index) * state.row_height;
    scroll_to(top, top + state.row_height);
}

inline void text(Text words, std::uint32_t style = 0) { table().text(abi::str(words), style); }
inline void tooltip(Text words) {
    if (const auto open = rich_tooltip()) text(words);
}
inline void placeholder(Text icon, Text title, Text hint) {
    table().placeholder(abi::str(icon), abi::str(title), abi::str(hint));
}
inline void fact(Text label, Text value, std::uint32_t style = 0) {
    table().fact(abi::str(label), abi::str(value), style);
}
inline void meter(Text label, double fraction, Text words) {
    table().meter(abi::str(label), static_cast<float>(fraction), abi::str(words));
}
inline void status(Text words) { table().status(abi::str(words)); }

inline bool button(Text label, Text icon = {}, std::uint32_t flags = 0) {
    return table().button(abi::str(label), abi::str(icon), flags);
}
inline bool icon_button(Text label, Text icon, bool selected = false) {
    return button(label, icon,
                  DIORAMA_BUTTON_ICON_ONLY | DIORAMA_BUTTON_FLAT | (selected ? DIORAMA_BUTTON_SELECTED : 0));
}
inline void command_button(Text id, std::uint32_t flags = DIORAMA_BUTTON_ICON_ONLY | DIORAMA_BUTTON_FLAT) {
    table().command_button(abi::str(id), flags);
}
inline bool menu_item(Text label, Text icon = {}, bool checked = false) {
    return table().menu_item(abi::str(label), abi::str(icon), checked);
}
inline void menu_commands(Text menu = "Context") { table().menu_commands(abi::str(menu)); }

struct Row {
    Text label;
    Text icon;
    Text detail;
    std::uint64_t key = 0;
    std::uint32_t depth = 0;
    std::uint32_t flags = 0;
    std::uint32_t style = 0;
    Colour icon_colour = 0;
    bool selected = false;
};

struct RowEvents {
    std::uint32_t bits;
    bool pressed() const { return (bits & DIORAMA_PRESSED) != 0; }
    bool clicked() const { return (bits & DIORAMA_CLICKED) != 0; }
    bool double_clicked() const { return (bits & DIORAMA_DOUBLE_CLICKED) != 0; }
    bool right_clicked() const { return (bits & DIORAMA_RIGHT_CLICKED) != 0; }
    bool toggled() const { return (bits & DIORAMA_TOGGLED) != 0; }
    bool hovered() const { return (bits & DIORAMA_HOVERED) != 0; }
};

inline RowEvents row(const Row& shown) {
    const diorama_row line{abi::str(shown.label),
                           abi::str(shown.icon),
                           abi::str(shown.detail),
                           shown.key,
                           shown.depth,
                           shown.flags | (shown.selected ? DIORAMA_ROW_SELECTED : 0),
                           shown.style,
                           shown.icon_colour};
    return {table().row(&line)};
}

// True once the value is committed. Pass a copy of the model's value; preview it while `editing`.
struct Outcome {
    std::uint32_t bits;
    bool editing() const { return (bits & DIORAMA_EDITING) != 0; }
    bool reset() const { return (bits & DIORAMA_RESET) != 0; }
    bool left() const { return (bits & DIORAMA_LEFT) != 0; }
    explicit operator bool() const { return (bits & DIORAMA_COMMITTED) != 0; }
};

struct NumberFormat {
    double min = 0;
    double max = 0;
    double step = 0.02;
    int decimals = 3;
    Text unit;
    std::uint32_t flags = 0;
};

inline Outcome checkbox(Text label, bool& value, std::uint32_t flags = 0) {
    return {table().checkbox(abi::str(label), &value, flags)};
}
inline Outcome numbers(Text label, std::span<double> values, const NumberFormat& format = {}) {
    const diorama_number_format limits{format.min, format.max, format.step, format.decimals, abi::str(format.unit)};
    return {table().numbers(abi::str(label), values.data(), values.size(), &limits, format.flags)};
}
inline Outcome number(Text label, double& value, const NumberFormat& format = {}) {
    return numbers(label, {&value, 1}, format);
}
inline Outcome vector(Text label, Vec2& value, const NumberFormat& format = {}) {
    std::array values{value.x, value.y};
    const Outcome outcome = numbers(label, values, format);
    value = {values[0], values[1]};
    return outcome;
}
inline Outcome integer(Text label, int& value, int min, int max, std::uint32_t flags = 0) {
    double real = value;
    const int digits =
        (flags & DIORAMA_FIELD_HEX) != 0 ? 2 + static_cast<int>(max > 0xFF) + static_cast<int>(max > 0xFFF) : 0;
    const Outcome outcome =
        number(label, real, {static_cast<double>(min), static_cast<double>(max), 0.2, digits, {}, flags});
    value = static_cast<int>(real);
    return outcome;
}
inline Outcome text_field(Text label, std::string& value, Text hint = {}, std::uint32_t flags = 0) {
    std::string edited;
    const Outcome outcome{
        table().text_field(abi::str(label), abi::str(value), abi::str(hint), flags, abi::sink(edited))};
    if (outcome || outcome.editing()) value = std::move(edited);
    return outcome;
}
// Keeps `query` as typed; true when it changed.
inline bool search(std::string& query, Text hint = "Search", std::uint32_t flags = 0) {
    const std::string before = query;
    text_field("Search", query, hint, flags | DIORAMA_FIELD_SEARCH);
    return query != before;
}
inline Outcome colour(Text label, std::array<float, 4>& channels, std::uint32_t flags = 0) {
    return {table().colour(abi::str(label), channels.data(), flags)};
}
inline Outcome colour(Text label, Colour& value, std::uint32_t flags = 0) {
    const auto channel = [&](int shift) { return static_cast<float>(value >> shift & 255) / 255; };
    std::array channels{channel(0), channel(8), channel(16), channel(24)};
    const Outcome outcome = colour(label, channels, flags);
    const auto byte = [&](std::size_t index) { return static_cast<unsigned>(std::lround(channels[index] * 255)); };
    value = rgba(byte(0), byte(1), byte(2), byte(3));
    return outcome;
}

// A dropdown over a container of texts.
template <class Options>
Outcome choice(Text label, int& index, const Options& options, std::uint32_t flags = 0) {
    const auto count = static_cast<int>(std::size(options));
    std::uint32_t outcome = 0;
    const Text shown = index >= 0 && index < count ? Text(std::data(options)[index]) : Text();
    if (const auto open = dropdown(label, shown, flags, &outcome)) {
        for (int option = 0; option < count; ++option) {
            if (!row({.label = std::data(options)[option], .selected = option == index}).clicked()) continue;
            if (option != index || (flags & DIORAMA_FIELD_MIXED) != 0) outcome |= DIORAMA_COMMITTED;
            index = option;
            close_popup();
        }
    }
    return {outcome};
}

enum class Mouse : std::uint32_t {
    left = DIORAMA_MOUSE_LEFT,
    right = DIORAMA_MOUSE_RIGHT,
    middle = DIORAMA_MOUSE_MIDDLE
};

struct Pointer {
    diorama_pointer state{};

    Box bounds() const { return abi::box(state.bounds); }
    Vec2 position() const { return abi::vec(state.position); }
    Vec2 motion() const { return abi::vec(state.motion); }
    Vec2 pressed_at() const { return abi::vec(state.pressed_at); }
    Vec2 wheel() const { return abi::vec(state.wheel); }
    bool hovered() const { return state.hovered; }
    bool down(Mouse button = Mouse::left) const { return has(state.down, button); }
    bool pressed(Mouse button = Mouse::left) const { return has(state.pressed, button); }
    bool released(Mouse button = Mouse::left) const { return has(state.released, button); }
    bool dragged(Mouse button = Mouse::left) const { return has(state.dragged, button); }
    bool clicked(Mouse button = Mouse::left) const { return released(button) && !dragged(button); }
    bool double_clicked(Mouse button = Mouse::left) const { return has(state.double_clicked, button); }

private:
    static bool has(std::uint32_t bits, Mouse button) { return (bits & static_cast<std::uint32_t>(button)) != 0; }
};

inline Pointer area(Text label, Vec2 size = {}, bool takes_wheel = false) {
    Pointer pointer;
    table().area(abi::str(label), abi::point(size), takes_wheel, &pointer.state);
    return pointer;
}
inline void mark(Text label, const Box& bounds) { table().mark(abi::str(label), abi::rect(bounds)); }
inline bool wants_marks() { return table().wants_marks(); }
inline void set_cursor(std::uint32_t cursor) { table().set_cursor(cursor); }

struct Drop {
    std::string payload;
    bool released = false;
};

inline bool drag_source(Text type, Text payload, Text caption) {
    return table().drag_source(abi::str(type), abi::str(payload), abi::str(caption));
}
inline std::optional<Drop> drop_target(Text type) {
    Drop drop;
    const std::uint32_t state = table().drop_target(abi::str(type), abi::sink(drop.payload));
    if (state == DIORAMA_DROP_NONE) return std::nullopt;
    drop.released = state == DIORAMA_DROP_RELEASED;
    return drop;
}

inline bool key_pressed(Text chord) { return table().key_pressed(abi::str(chord)); }
inline bool key_down(Text key) { return table().key_down(abi::str(key)); }
inline void capture_keys() { table().capture_keys(); }

} // namespace diorama::ui
