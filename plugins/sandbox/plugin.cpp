#include "commands/commands.hpp"
#include "commands/stickman_editor.hpp"
#include "panels/panels.hpp"

#include <diorama/cpp/plugin.hpp>
#include <diorama/kit/apart.hpp>

namespace diorama::sandbox {

class SandboxPlugin {
public:
    SandboxPlugin() {
        add_stage_kind(library_);
        add_stickman_kind(library_);
        add_clipboard_commands();
        add_building_commands();
        add_changing_commands();
        add_mode_commands();
        add_view_commands();
        add_output_commands();
        add_source_commands();
        add_panels(portraits_);
    }
    ~SandboxPlugin() { wait_for_discarded(); }

private:
    Library library_;
    ThumbnailCache portraits_;
};

} // namespace diorama::sandbox

DIORAMA_PLUGIN(diorama::sandbox::SandboxPlugin, "sandbox", "Sandbox", "1.0.0",
               "Builds and plays physics stages with props, stickmen, joints and rules.", "props");
