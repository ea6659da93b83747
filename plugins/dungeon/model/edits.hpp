// Edits as pure functions, shared by a drag's preview and its command. They ignore entrances and spawn points, and
// throw an Error for a thing that the room lacks. Those that return things give the new selection. Chests keep their
// items, pots their drops, and stairs their destinations.
#pragma once

#include "model/things.hpp"

#include <set>

namespace diorama::dungeon {

// A chest given no item takes the room's first spare record, or else a green rupee.
Thing add_thing(Room& room, int list, Object object);
Thing add_thing(Room& room, const Door& door);
Thing add_thing(Room& room, const Sprite& sprite);
Thing add_thing(Room& room, const PotItem& item);
Thing add_thing(Room& room, const Block& block);
Thing add_thing(Room& room, const Torch& torch);

// In tiles. Sprites go half as many of their own steps, rounded towards zero. Doors stay.
void move_things(Room& room, const Things& things, Offset by);
// The nearest offset that keeps them all inside the room and in places that the game can store.
Offset clamp_move(const Room& room, const Things& things, Offset by);
// The least move that keeps them together: 2 tiles if one is a sprite, else 1.
int move_step(const Things& things);

void delete_things(Room& room, const Things& things);
// Which of an area's two sizes change. Other objects have one.
enum class Sides { width, height, both };
// The size that is so many steps longer, or shorter. For some objects 0 is the longest.
int stepped_size(int id, int size, int steps, Sides sides);
// Objects that have no size are left alone.
void resize_things(Room& room, const Things& things, int by);
// Replaces an object, and keeps its chest record and pot items in step.
void replace_object(Room& room, Thing thing, Object object);
// Sets what is hidden under a liftable object; nothing removes it.
void set_drop(Room& room, Thing object, std::optional<int> item);

// A negative type takes the room's own collision off those cells.
void paint_cells(Room& room, const std::set<int>& cells, int type);

// Later things are drawn in front.
enum class Order { back, backward, forward, front };
Things reorder_things(Room& room, const Things& things, Order order);
// Objects go to the end of that list. Other things go to its layer.
Things change_list(Room& room, const Things& things, int list);

// A room that holds only these things, with their chest and pot items: a clipping.
Room copy_things(const Room& room, const Things& things);
// The least column and row of the things in a clipping.
Offset top_left(const Room& clipping);
// Adds a clipping's things, moved as near to `by` as fits.
Things paste_things(Room& room, const Room& clipping, Offset by);

} // namespace diorama::dungeon
