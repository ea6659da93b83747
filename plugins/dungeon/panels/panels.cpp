#include "panels/panels.hpp"

#include "panels/parts.hpp"
#include "panels/room_card.hpp"

namespace diorama::dungeon {

void add_panels() {
    const auto add = [](const char* id, const char* title, const char* icon, std::uint32_t place,
                        void (*draw)(Workspace&)) {
        add_panel({.id = id,
                   .title = title,
                   .icon = icon,
                   .kinds = document_kind,
                   .place = place,
                   .flags = place == DIORAMA_PLACE_CENTRE ? std::uint32_t{DIORAMA_PANEL_BARE} : 0,
                   .draw = [id, draw](Document document) {
                       Workspace& workspace = Workspace::of(document);
                       workspace.follow_edits();
                       if (const std::string_view panel = id; ui::frame().focused && panel != inspector_panel)
                           workspace.list_in_use = panel == rooms_panel || panel == entrances_panel ? id : nullptr;
                       draw(workspace);
                   }});
    };
    add(main_card_panel, "Room", "square-o", DIORAMA_PLACE_CENTRE,
        [](Workspace& workspace) { workspace.main_card().draw(workspace); });
    add("dungeon.map", "Dungeon", "map-o", DIORAMA_PLACE_CENTRE, draw_dungeon_map);
    add("dungeon.matrix", "Matrix", "th", DIORAMA_PLACE_CENTRE, draw_matrix);
    add(rooms_panel, "Rooms", "th-large", DIORAMA_PLACE_LEFT, draw_room_list);
    add(entrances_panel, "Entrances", "sign-in", DIORAMA_PLACE_LEFT, draw_entrance_list);
    add("dungeon.picker", "Add", "plus", DIORAMA_PLACE_LOWER_LEFT, draw_picker);
    add("dungeon.contents", "Contents", "list", DIORAMA_PLACE_LOWER_LEFT, draw_contents);
    add("dungeon.limits", "Limits", "tachometer", DIORAMA_PLACE_LOWER_LEFT, draw_limits);
    add(inspector_panel, "Inspector", "sliders", DIORAMA_PLACE_RIGHT, draw_inspector);
    add("dungeon.palette", "Palette", "tint", DIORAMA_PLACE_RIGHT, draw_palette);
    add_changes_panel();
    add_view_commands();
    keep_room_over_save_as();
}

std::optional<ChosenTile> chosen_tile(DungeonEditor& editor) {
    if (const Things& things = editor.selected().keys(); things.size() == 1 && is_arrival(things[0])) {
        const Entrance& entrance = arrival_of(editor.dungeon().globals(), things[0]);
        const Pixel head = room_place(entrance);
        if (entrance.room == editor.room())
            return ChosenTile{entrance.room, head.x / tile_pixels, std::min(head.y / tile_pixels + 1, room_tiles - 1),
                              entrance.layer >> 4 & 1};
    }
    const auto& tile = Workspace::of(editor.document()).tile;
    return tile && tile->room == editor.room() ? tile : std::nullopt;
}

} // namespace diorama::dungeon
