#include "commands/commands.hpp"
#include "library/published_table.hpp"
#include "panels/panels.hpp"
#include "panels/selector.hpp"

#include <diorama/cpp/plugin.hpp>
#include <diorama/kit/apart.hpp>

namespace diorama::props {

struct Plugin {
    Library library;
    Selector selector{library};
    PublishedTable table{library, [this](std::string_view selected) { return selector.draw(selected).picked; }};

    Plugin() {
        add_prop_documents();
        add_library_commands(library);
        add_exchange_commands();
        add_view_commands();
        add_drawing_commands();
        add_clipboard_commands();
        add_arranging_commands();
        add_moving_commands();
        add_canvas_panel();
        add_shapes_panel();
        add_inspector_panel();
        add_library_panel(selector);
    }
    ~Plugin() { wait_for_discarded(); }
};

} // namespace diorama::props

DIORAMA_PLUGIN(diorama::props::Plugin, "props", "Props", "1.0.0",
               "A library and vector editor of props, whose shapes always simulate", "");
