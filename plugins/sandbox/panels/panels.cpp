#include "panels.hpp"

#include <diorama/cpp/panels.hpp>

namespace diorama::sandbox {

void add_panels(ThumbnailCache& portraits) {
    const auto add = [](Panel panel, const std::function<void(StageEditor&)>& draw) {
        panel.kinds = stage_kind;
        panel.flags |= DIORAMA_PANEL_CANCELLABLE;
        panel.draw = [draw](Document document) { draw(document.editor<StageEditor>()); };
        add_panel(panel);
    };
    add({.id = "sandbox.stage",
         .title = "Stage",
         .icon = "gamepad",
         .place = DIORAMA_PLACE_CENTRE,
         .flags = DIORAMA_PANEL_BARE},
        draw_stage_view);
    add({.id = "sandbox.outline", .title = "Outline", .icon = "list", .place = DIORAMA_PLACE_LEFT}, draw_outline);
    add({.id = "sandbox.toolbox", .title = "Toolbox", .icon = "cubes", .place = DIORAMA_PLACE_LOWER_LEFT},
        [&portraits](StageEditor& editor) { draw_toolbox(editor, portraits); });
    add({.id = "sandbox.inspector", .title = "Inspector", .icon = "sliders", .place = DIORAMA_PLACE_RIGHT},
        draw_inspector);
    add_stickman_panels();
}

} // namespace diorama::sandbox
