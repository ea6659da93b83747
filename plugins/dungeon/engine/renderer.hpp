// Draws rooms by running the ROM's own code, unsaved edits included.
#pragma once

#include "engine/drawing.hpp"
#include "model/dungeon.hpp"

namespace diorama::dungeon {

struct DrawOptions {
    bool cleared = false; // as after everything in it was opened, instead of with an empty save
    bool dark_world = false;
    bool hidden_chests = false; // also those that a tag has yet to reveal
    bool collision = false;     // doubles the time
    bool sprites = false;
    // What is left out is not drawn at all, so that what it covers shows.
    bool layout = true;
    std::array<bool, list_count> lists{true, true, true};
    bool doors = true;
    bool blocks = true;
    bool torches = true;
    // The main blockset belongs to the entrance that the player came by. The default is the nearest one's.
    std::optional<int> main_blockset;
    bool operator==(const DrawOptions&) const = default;
};

// Empty if the room names a layout that does not exist.
ObjectList layout_of(const Dungeon& dungeon, const Room& room);

enum class SpriteFit { fits, lacks_graphics, unknown };

// One for each thread. It follows whichever Dungeon it is given, caches graphics, and holds 2 to 6 MiB once used.
// Bad data and bad code never throw: they give a Drawing with a fault, or an empty picture.
class Renderer {
public:
    Renderer();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    // `room` need not be the dungeon's: an edited copy previews a drag.
    Drawing draw(const Dungeon& dungeon, const Room& room, const DrawOptions& options = {});
    // The same for any place. A layout or overlay (`contents`, as Dungeon::room_at gives it) is shown in `backdrop`.
    Drawing draw(const Dungeon& dungeon, Place place, const Room& contents, int backdrop,
                 const DrawOptions& options = {});

    // One thing alone in a room's graphics, cut to size; empty if it draws nothing. An object's place is ignored.
    // Size 1 suits a picker, since size 0 is the longest for some.
    Bitmap object_picture(const Dungeon& dungeon, const Room& room, const Object& object, bool dark_world = false);
    Bitmap door_picture(const Dungeon& dungeon, const Room& room, int type, int direction);
    // What the player holds up on opening a chest; empty if the ROM's code shows nothing.
    Bitmap chest_item_picture(const Dungeon& dungeon, const Room& room, int item);
    // Never null or empty.
    std::shared_ptr<const SpritePicture> sprite_picture(const Dungeon& dungeon, const Room& room, const Sprite& sprite,
                                                        bool dark_world = false);
    // Whether the room's sprite set has the sheets with which the opened ROM's rooms show this sprite.
    SpriteFit sprite_fit(const Dungeon& dungeon, const Room& room, const Sprite& sprite);

private:
    class State;
    State& state_for(const Dungeon& dungeon);

    std::unique_ptr<State> state_;
};

} // namespace diorama::dungeon
