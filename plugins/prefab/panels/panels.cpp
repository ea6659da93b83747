#include "panels.hpp"

namespace diorama::prefab {
namespace {

SceneView& drawn_view(Document document) {
    SceneView& view = synced_view(document);
    view.display().draw_ui(view.scene());
    return view;
}

// A thorough check finds the same with no view.
JsonArray check_scenery(Document document, bool thorough) {
    if (thorough) return {};
    SceneView& view = drawn_view(document);
    return scenery_problems(view.scene(), view.display(), view.collision());
}

} // namespace

void add_panels() {
    using Draw = void (*)(SceneView&);
    const auto add = [](Panel panel, Draw editing, Draw playing = nullptr) {
        if (panel.kinds.empty()) panel.kinds = scene_kinds;
        panel.flags |= DIORAMA_PANEL_CANCELLABLE;
        panel.draw = [=](Document document) {
            SceneView& view = drawn_view(document);
            (view.playing && playing ? playing : editing)(view);
        };
        add_panel(panel);
    };
    add({.id = "prefab.scene",
         .title = "Scene",
         .icon = "map-o",
         .place = DIORAMA_PLACE_CENTRE,
         .flags = DIORAMA_PANEL_BARE},
        draw_scene_panel);
    add({.id = "prefab.hierarchy", .title = "Hierarchy", .icon = "sitemap", .place = DIORAMA_PLACE_LEFT},
        draw_hierarchy, draw_played_hierarchy);
    add({.id = "prefab.inspector", .title = "Inspector", .icon = "sliders"}, draw_inspector, draw_played_object);
    add({.id = "prefab.prefabs", .title = "Prefabs", .icon = "cubes", .place = DIORAMA_PLACE_LOWER_LEFT},
        draw_prefab_browser);
    add({.id = "prefab.sprites", .title = "Sprites", .icon = "picture-o", .place = DIORAMA_PLACE_LOWER_LEFT},
        draw_sprites_panel);
    add({.id = "prefab.tiles", .title = "Tiles", .icon = "th", .place = DIORAMA_PLACE_LOWER_LEFT}, draw_tiles_panel);
    add({.id = "prefab.overrides",
         .title = "Overrides",
         .icon = "columns",
         .place = DIORAMA_PLACE_BOTTOM,
         .flags = DIORAMA_PANEL_CLOSED},
        draw_overrides_panel);
    add({.id = "prefab.impact",
         .title = "Impact",
         .icon = "share-alt",
         .kinds = "prefab",
         .place = DIORAMA_PLACE_BOTTOM},
        draw_impact_panel);
    add_view_commands();
    add_arrange_commands();
    add_reparent_commands();
    add_block_command();
    add_placing_commands();
    subscribe("assets.changed", [](std::string_view, const Json&) {
        for (const Document document : Document::all()) {
            if (!document.find_editor<SceneEditor>()) continue;
            view_of(document).notice_file_change();
            recheck(document);
            redraw();
        }
    });

    add_check({"Sprites and tiles", scene_kinds, check_scenery});
}

} // namespace diorama::prefab
