#include "engine/describe.hpp"

#include "engine/doors.hpp"
#include "model/names.hpp"

#include <fmt/core.h>

namespace diorama::dungeon {

std::string describe(const Room& room, Thing thing) {
    using names::Table;
    const auto placed = [](std::string_view name, const auto& at, int step = 1) {
        return fmt::format("{} at {}, {}", name, at.x * step, at.y * step);
    };
    switch (thing.kind) {
    case Kind::object: {
        const Object& object = room.lists[thing.list][thing.index];
        return placed(names::label(Table::object, object.id), object);
    }
    case Kind::door: {
        const Door& door = room.doors[thing.index];
        return placed(names::label(Table::door, door.type), door_box(door.direction, door.position));
    }
    case Kind::sprite: {
        const Sprite& sprite = room.sprites[thing.index];
        return placed(names::label(sprite.overlord ? Table::overlord : Table::sprite, sprite.id), sprite, 2);
    }
    case Kind::item:
        return placed(names::label(Table::pot_item, room.items[thing.index].item), room.items[thing.index]);
    case Kind::block: return placed("The block", room.blocks[thing.index]);
    case Kind::torch: return placed("The torch", room.torches[thing.index]);
    default: return thing_text(thing);
    }
}

} // namespace diorama::dungeon
