#include "window/drawing_tables.hpp"
#include "window/window.hpp"

namespace diorama::host {

const diorama_widgets& widgets_table() {
    static const diorama_widgets table{};
    return table;
}
const diorama_canvas& canvas_table() {
    static const diorama_canvas table{};
    return table;
}
void draw_overlays_on(diorama_document, const diorama_view&) {}
std::string draw_without_display(PanelEntry&, const OpenDocument*) { fail("This build has no window"); }
bool is_valid_shortcut(std::string_view) { fail("This build has no window"); }
bool is_known_icon(std::string_view) { fail("This build has no window"); }
int run_window(const WindowOptions&, PluginOptions) { fail("This build has no window"); }
void add_window_commands() {}

} // namespace diorama::host
