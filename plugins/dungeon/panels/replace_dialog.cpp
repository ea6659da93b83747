// Asks which room the one in front should be a copy of.
#include "panels/form.hpp"
#include "panels/parts.hpp"

#include <diorama/kit/dialog_buttons.hpp>

namespace diorama::dungeon {
namespace {

struct RoomToCopy {
    int room = 0;
};

} // namespace

void draw_replace_dialog(Workspace& workspace) {
    constexpr std::string_view title = "Replace with Another Room";
    const int room = workspace.editor().room();
    int& from = workspace.editor().state<RoomToCopy>().room;
    if (std::exchange(workspace.replacing, false)) {
        from = room;
        ui::open_popup(title);
    }
    const auto open = ui::dialog(title);
    if (!open) return;
    ui::text(fmt::format("Makes room {} a copy of the room that you choose.", room_number(room)), DIORAMA_TEXT_DIM);
    if (const auto chosen = choose_room(workspace, "Copy of", from, 0, room_count, false)) from = chosen->value;
    draw_picture(workspace.room_picture(from, 256), ui::area("Picture", {0, 256}).bounds());
    const int button = ui::dialog_buttons({"Replace", "Cancel"}, from != room);
    if (button == 0) workspace.post("dungeon.copy-room", {{"from", from}}, Place{Place::room, room});
    if (button >= 0) ui::close_popup();
}

} // namespace diorama::dungeon
