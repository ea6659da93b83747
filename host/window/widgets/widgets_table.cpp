#include "window/drawing_tables.hpp"
#include "window/widgets/widgets.hpp"

namespace diorama::host {
namespace {

// Calls a widget if a frame is being drawn on this thread and none of `pointers` is null.
template <class Body, class... Pointers>
auto in_frame(Body&& body, Pointers... pointers) noexcept {
    using Result = decltype(body());
    Drawing* now = drawing_now();
    if (!now) return Result();
    if ((!pointers || ...)) return now->misuse("It passed a null pointer to a widget."), Result();
    return body();
}

ImVec2 finite_size(diorama_point size) {
    return {std::isfinite(size.x) ? size.x : 0, std::isfinite(size.y) ? size.y : 0};
}
float finite_length(float length) { return finite_size({length, 0}).x; }

} // namespace

const diorama_widgets& widgets_table() {
    using abi::view;
    using Str = diorama_str;
    using Flags = std::uint32_t;
    static const diorama_widgets table{
        .frame = [](diorama_frame* state) { in_frame([&] { widgets::frame(*state); }, state); },
        .end = [] { in_frame([] { drawing().close_scope(); }); },
        .begin_named = [](Str name) { return in_frame([&] { return widgets::begin_named(view(name)); }); },
        .begin_disabled = [](bool disabled) { return in_frame([&] { return widgets::begin_disabled(disabled); }); },
        .begin_child =
            [](Str name, diorama_point size, bool padded) {
                return in_frame([&] { return widgets::begin_child(view(name), finite_size(size), padded); });
            },
        .begin_section =
            [](Str label, Str icon, bool open) {
                return in_frame([&] { return widgets::begin_section(view(label), view(icon), open); });
            },
        .begin_flow = [](bool toolbar) { return in_frame([&] { return widgets::begin_flow(toolbar); }); },
        .begin_list =
            [](std::size_t count, float height, std::size_t* first, std::size_t* end) {
                return in_frame([&] { return widgets::begin_list(count, finite_length(height), *first, *end); }, first,
                                end);
            },
        .begin_table =
            [](Str name, const diorama_column* columns, std::size_t count) {
                return in_frame([&] { return widgets::begin_table(view(name), {columns, count}); }, columns);
            },
        .next_cell = [] { in_frame(widgets::next_cell); },
        .begin_popup =
            [](Str name, bool dialog, float width) {
                return in_frame([&] { return widgets::begin_popup(view(name), dialog, finite_length(width)); });
            },
        .open_popup = [](Str name) { in_frame([&] { widgets::open_popup(view(name)); }); },
        .close_popup = [] { in_frame(widgets::close_popup); },
        .begin_context_menu = [] { return in_frame(widgets::begin_context_menu); },
        .begin_submenu =
            [](Str label, Str icon) {
                return in_frame([&] { return widgets::begin_menu(view(label), view(icon), false); });
            },
        .begin_dropdown =
            [](Str label, Str shown, Flags flags, Flags* outcome) {
                return in_frame([&] { return widgets::begin_dropdown(view(label), view(shown), flags, outcome); });
            },
        .begin_tooltip = [] { return in_frame(widgets::begin_tooltip); },
        .same_line =
            [] {
                in_frame([] {
                    if (!drawing().scope().flow) ImGui::SameLine();
                });
            },
        .next_width = [](float width) { in_frame([&] { drawing().next_width = finite_length(width); }); },
        .move_to = [](diorama_point at) { in_frame([&] { widgets::move_to(finite_size(at)); }); },
        .gap = [](float size) { in_frame([&] { widgets::gap(finite_length(size)); }); },
        .separator = [] { in_frame(widgets::separator); },
        .scroll_to = [](float top, float bottom) { in_frame([&] { widgets::scroll_to(top, bottom); }); },
        .text = [](Str words, Flags style) { in_frame([&] { widgets::text(view(words), style); }); },
        .placeholder = [](Str icon, Str title,
                          Str hint) { in_frame([&] { widgets::placeholder(view(icon), view(title), view(hint)); }); },
        .fact = [](Str label, Str value,
                   Flags style) { in_frame([&] { widgets::fact(view(label), view(value), style); }); },
        .meter = [](Str label, float fraction,
                    Str words) { in_frame([&] { widgets::meter(view(label), fraction, view(words)); }); },
        .status = [](Str words) { in_frame([&] { drawing().status = view(words); }); },
        .button = [](Str label, Str icon,
                     Flags flags) { return in_frame([&] { return widgets::button(view(label), view(icon), flags); }); },
        .command_button = [](Str id, Flags flags) { in_frame([&] { widgets::command_button(view(id), flags); }); },
        .menu_item =
            [](Str label, Str icon, bool checked) {
                return in_frame([&] { return widgets::menu_item(view(label), view(icon), {}, checked); });
            },
        .menu_commands = [](Str menu) { in_frame([&] { widgets::menu_commands(view(menu)); }); },
        .row = [](const diorama_row* row) { return in_frame([&] { return widgets::row(*row); }, row); },
        .checkbox =
            [](Str label, bool* value, Flags flags) {
                return in_frame([&] { return widgets::checkbox(view(label), *value, flags); }, value);
            },
        .numbers =
            [](Str label, double* values, std::size_t count, const diorama_number_format* format, Flags flags) {
                return in_frame(
                    [&] {
                        return widgets::numbers(view(label), {values, count}, *format, flags);
                    },
                    values, format);
            },
        .text_field =
            [](Str label, Str value, Str hint, Flags flags, diorama_sink edited) {
                const auto draw = [&] {
                    std::string text(view(value));
                    const Flags outcome = widgets::text_field(view(label), text, view(hint), flags);
                    if (widgets::has(outcome, DIORAMA_EDITING | DIORAMA_COMMITTED)) abi::write(edited, text);
                    return outcome;
                };
                return in_frame(draw, edited.write);
            },
        .colour =
            [](Str label, float* channels, Flags flags) {
                return in_frame([&] { return widgets::colour(view(label), std::span<float, 4>(channels, 4), flags); },
                                channels);
            },
        .area =
            [](Str label, diorama_point size, bool wheel, diorama_pointer* pointer) {
                in_frame([&] { widgets::area(view(label), finite_size(size), wheel, *pointer); }, pointer);
            },
        .mark =
            [](Str label, diorama_rect bounds) {
                in_frame([&] {
                    if (WidgetRecord* record = drawing().record(view(label), to_imgui(bounds)))
                        record->window = nullptr;
                });
            },
        .wants_marks = [] { return in_frame([] { return drawing().driven; }); },
        .set_cursor = [](Flags cursor) { in_frame([&] { drawing().cursor = cursor; }); },
        .drag_source =
            [](Str type, Str payload, Str caption) {
                return in_frame([&] { return widgets::drag_source(view(type), view(payload), view(caption)); });
            },
        .drop_target =
            [](Str type, diorama_sink payload) {
                const auto take = [&] {
                    std::string dropped;
                    const Flags state = widgets::drop_target(view(type), dropped);
                    if (state != DIORAMA_DROP_NONE) abi::write(payload, dropped);
                    return state;
                };
                return in_frame(take, payload.write);
            },
        .key_pressed = [](Str chord) { return in_frame([&] { return widgets::key_pressed(view(chord)); }); },
        .key_down = [](Str key) { return in_frame([&] { return widgets::key_down(view(key)); }); },
        .capture_keys = [] { in_frame([] { drawing().keys_captured = true; }); },
    };
    return table;
}

} // namespace diorama::host
