#include "demo_dungeon.hpp"

#include "engine/painter.hpp"
#include "model/edits.hpp"
#include "sharing/steps.hpp"
#include "storage/save.hpp"

namespace diorama::fuzz {

using dungeon::Bytes;
using dungeon::Change;
using dungeon::Dungeon;
using dungeon::Room;

const Dungeon& demo_dungeon(bool expanded) {
    static const Dungeon small(read_file(test::examples_of("dungeon") / "demo.sfc"));
    static const Dungeon large(read_file(test::examples_of("dungeon") / "expanded.sfc"));
    return expanded ? large : small;
}

const Room& first_room() { return demo_dungeon().room(demo_dungeon().globals().entrances.front().room); }

Change chosen_change(const Dungeon& opened, int id, int choices) {
    const auto chosen = [&] { return (std::exchange(choices, choices >> 1) & 1) != 0; };
    Room room = opened.room(id);
    Change change;
    if (chosen()) room.lists[0].resize(room.lists[0].size() + 40, {0x21, 5, 5, 1});
    if (chosen()) add_thing(room, dungeon::Sprite{8, 4, 4});
    if (chosen()) add_thing(room, dungeon::PotItem{1, 8, 8});
    if (chosen()) add_thing(room, 0, {dungeon::small_chest_id, 9, 9});
    if (chosen()) add_thing(room, dungeon::Block{12, 12});
    if (chosen()) add_thing(room, dungeon::Torch{16, 16});
    if (chosen()) room.header.damaging_pits ^= 1, room.header.effect ^= 1;
    if (chosen()) room.collision[700] = 2;
    if (chosen()) change.layouts[1] = dungeon::ObjectList(90, {0x21, 5, 5, 1});
    if (chosen()) (change.entrances[0] = opened.globals().entrances[0]).music ^= 1;
    if (chosen()) (change.palettes[0] = opened.globals().palettes[0])[1] ^= 1;
    if (chosen()) accepted([&] { change.sheets[0] = Bytes(opened.sheet(0).size(), 1); });
    change.rooms.push_back(std::move(room));
    return change;
}

void commit_and_undo(const Dungeon& opened, Change change) {
    Change inverse;
    if (!accepted([&] { inverse = opened.trim_and_invert(change), check_storable(opened, change); })) return;
    accepted([&] { check_change(opened, change); });
    Dungeon edited = opened;
    const dungeon::Step step = step_between(inverse, change);
    edited.apply(change_of_step(JsonText(step.forward).root(), edited));
    if (const auto saved = unless_refused([&] { return Dungeon(save_file(edited).bytes); }))
        for (const Room& room : change.rooms)
            require(saved->room(room.id) == edited.room(room.id), "an edited room reads back");
    edited.apply(change_of_step(JsonText(step.backward).root(), edited));
    require(build_image(edited).rom == opened.rom(), "undo gives back every byte");
}

void draw_room(dungeon::Renderer& renderer, const Dungeon& opened, const Room& room, bool with_sprites) {
    const dungeon::Drawing drawing = renderer.draw(opened, room, {.collision = true, .sprites = with_sprites});
    paint_things(drawing);
    drawing.things_at({250, 250});
    for (const dungeon::Footprint& footprint : drawing.footprints) drawing.cells_of(footprint.thing);
}

} // namespace diorama::fuzz
