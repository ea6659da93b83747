#include "commands/check_commands.hpp"
#include "commands/commands.hpp"
#include "commands/picture_commands.hpp"
#include "panels/panels.hpp"
#include "panels/play_panel.hpp"

#include <diorama/diorama.hpp>

namespace diorama::dungeon {

struct Plugin {
    Plugin() {
        add_data_commands(); // first, since it adds the document kind
        add_panels();
        add_render_commands();
        add_sheet_commands();
        add_checks();
        add_play_panel();
    }
};

} // namespace diorama::dungeon

DIORAMA_PLUGIN(diorama::dungeon::Plugin, "dungeon", "Dungeon editor", "1.0.0",
               "Edits the dungeons of A Link to the Past, drawn by the ROM's own code", "");
