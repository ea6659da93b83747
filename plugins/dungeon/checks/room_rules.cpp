#include "checks/rules.hpp"

#include "checks/walls.hpp"
#include "engine/connections.hpp"
#include "engine/describe.hpp"
#include "engine/doors.hpp"
#include "engine/tags.hpp"
#include "model/camera.hpp"
#include "model/labels.hpp"
#include "model/limits.hpp"
#include "model/names.hpp"

#include <algorithm>

namespace diorama::dungeon {
namespace {

using enum Problem::Severity;

class RoomRules {
public:
    RoomRules(Renderer& renderer, const Dungeon& dungeon, const Room& room)
        : dungeon_(dungeon), room_(room), renderer_(renderer) {
        for (const Thing thing : all_things(room))
            if (thing.kind == Kind::object) objects_.push_back(thing);
    }

    Problems run() {
        for (const std::string& damage : dungeon_.damage(room_.id)) add(error, "damaged", damage, damage);
        check_limits();
        check_header();
        for (const int tag : {room_.header.tag1, room_.header.tag2}) check_tag(tag);
        check_doors();
        check_chests();
        check_stairs_order();
        check_inner_stairs();
        check_items();
        check_sprites();
        check_drawing();
        return std::move(problems_);
    }

private:
    const Object& object(Thing thing) const { return room_.lists[thing.list][thing.index]; }
    void add(Problem::Severity severity, std::string rule, std::string message, std::string identity, int degree = 0) {
        problems_.push_back({severity, std::move(rule), std::move(message), room_.id, {}, std::move(identity), degree});
    }
    void add(Problem::Severity severity, std::string rule, Thing thing, std::string_view predicate) {
        problems_.push_back(thing_problem(severity, std::move(rule), room_, thing, predicate));
    }

    void check_limits() {
        for (const Meter& meter : room_meters(room_)) {
            if (meter.used <= meter.limit) continue;
            // The game drops extra overlords and forgets extra items. Anything else overruns a table.
            const bool is_harmless = meter.id == "overlords" || meter.id == "items";
            add(is_harmless ? warning : error, "limit",
                fmt::format("{}: the room has {} and the game holds {}. {}", meter.title, meter.used, meter.limit,
                            is_harmless ? "It loses track of the rest" : "The rest overwrite its other data"),
                meter.id, meter.used);
        }
    }

    void check_header() {
        const auto at_most = [this](const std::string& name, int value, int last, std::string_view result) {
            if (value > last)
                add(error, "header",
                    fmt::format("The {} is 0x{:02X}, and the last is 0x{:02X}: {}", name, value, last, result), name);
        };
        const Header& header = room_.header;
        at_most("layout", header.layout, layout_count - 1, "the game hangs");
        at_most("blockset", header.blockset, 0x14, "collision is read from other data");
        at_most("collision mode", header.collision_mode, 4, "the game crashes");
    }

    void check_tag(int tag) {
        const std::string label = names::label(names::Table::tag, tag);
        const auto lacks = [&](Problem::Severity severity, std::string rule, std::string_view what) {
            add(severity, std::move(rule), fmt::format("The tag {} needs {}", label, what), label);
        };
        const bool has_chest =
            std::ranges::any_of(objects_, [this](Thing thing) { return is_chest(object(thing).id); });
        if (reveals_chest(tag) && !has_chest)
            lacks(error, "tag-without-chest", "a chest. With none, the game crashes when it tries to reveal one");
        if (waits_for_chest(tag) && !has_chest) lacks(warning, "tag-without-chest", "a chest, and the room has none");
        if (waits_for_block(tag) &&
            std::ranges::none_of(room_.blocks, [](const Block& block) { return block.trigger != 0; }))
            lacks(warning, "tag-without-block", "a pushable block marked as a trigger, and the room has none");
        if (waits_for_torches(tag) && room_.torches.size() < 4)
            lacks(warning, "tag-without-torches",
                  fmt::format("4 torches to light, and the room has {}", room_.torches.size()));
    }

    void check_doors() {
        constexpr int remembered_slots = 4;
        int slot = 0;
        for (int index = 0; index < std::ssize(room_.doors); ++index) {
            const Door& door = room_.doors[index];
            const Thing thing{Kind::door, index};
            if (door.position >= door_positions || door.type % 2 != 0)
                add(error, "door", thing, "has a type or position that the game does not know");
            if (is_marker_door(door.type)) continue;
            if (++slot > remembered_slots && (needs_small_key(door.type) || door.type == big_key_door))
                add(warning, "late-lock", thing,
                    fmt::format("is door number {}, and only the first 4 stay locked. Send it to the back", slot));
        }
    }

    void check_chests() {
        bool after_lock = false;
        for (const Thing thing : objects_) {
            const Object& chest = object(thing);
            after_lock = after_lock || chest.id == big_key_lock_id;
            if (!is_chest(chest.id)) continue;
            if (after_lock)
                add(warning, "chest-after-lock", thing,
                    "comes after a big-key lock, so one of them will not open. Bring the lock to the front");
            if (!chest.chest) add(warning, "empty-chest", thing, "holds no item, so it will not open");
        }
    }

    void check_stairs_order() {
        std::optional<Thing> latest;
        for (const Thing thing : objects_) {
            const std::optional<int> rank = stairs_rank(object(thing).id);
            if (!rank) continue;
            if (!latest || rank >= stairs_rank(object(*latest).id)) latest = thing;
            else
                add(warning, "stairs-order", thing,
                    fmt::format("must come before {}, or the game mixes up their collision", describe(room_, *latest)));
        }
    }

    void check_inner_stairs() {
        const auto one_kind_of = [this](std::initializer_list<int> kinds) {
            std::optional<Thing> latest;
            for (const Thing thing : objects_) {
                const int id = object(thing).id;
                if (std::ranges::count(kinds, id) == 0) continue;
                if (const int before = latest ? object(*latest).id : id;
                    before == id || (before == 0x133 && id == 0x135))
                    latest = thing;
                else
                    add(warning, "mixed-stairs", thing,
                        fmt::format("cannot share a room with {}: one of them loses its collision",
                                    describe(room_, *latest)));
            }
        };
        one_kind_of({0x130, 0x131, 0x132, 0x133, 0x135, 0x136, 0xF9B});
        one_kind_of({0xF9B, 0xF9C, 0xF9D, 0xFB3});

        std::optional<Thing> stairs;
        for (const Thing thing : objects_) {
            const int id = object(thing).id;
            if (id == 0x130 || id == 0x131) stairs = thing;
            if (id != 0x0DA || !stairs) continue;
            add(error, "water-after-stairs", thing,
                fmt::format("comes after {}, which hangs the game. Send the water to the back",
                            describe(room_, *stairs)));
            fault_explained_ = true;
        }
    }

    void check_items() {
        for (int index = 0; index < std::ssize(room_.items); ++index)
            if (!object_over(room_, room_.items[index]))
                add(warning, "item-without-pot", {Kind::item, index}, "is under no pot, so the player cannot find it");
    }

    void check_sprites() {
        for (int index = 0; index < std::ssize(room_.sprites); ++index) {
            const Sprite& sprite = room_.sprites[index];
            // A hack may have given these ids code, and then they show something.
            if (!sprite.overlord && (sprite.id == 0x03 || sprite.id > 0xF2) &&
                renderer_.sprite_picture(dungeon_, room_, sprite)->is_icon)
                add(error, "sprite", {Kind::sprite, index}, "has no code, so it crashes the game");
        }
    }

    void check_walls(const Walls& walls) {
        // One only raises the priority of the tiles at its place, and the other has places of its own.
        constexpr int low_cave_mouth = 0x06, blast_wall = 0x30;
        for (int index = 0; index < std::ssize(room_.doors); ++index) {
            const Door& door = room_.doors[index];
            if (is_marker_door(door.type) || is_stair_door(door.type) || door.type == low_cave_mouth ||
                door.type == blast_wall || door.position >= door_positions)
                continue;
            if (walls.can_be_walked_round(door))
                add(warning, "door-without-wall", {Kind::door, index},
                    "stands in no wall. Move it, or choose a layout with a wall there");
            else if (walls.block(door))
                add(warning, "door-without-wall", {Kind::door, index},
                    "opens into a wall. Move it, or choose a layout with floor there");
        }
        for (const auto& [thing, entrance] : arrivals_in(dungeon_.globals(), room_.id))
            if (walls.enclose(entrance))
                add(warning, "entrance-in-wall", thing,
                    "puts the player inside a wall. Move it onto the floor or into a doorway");
    }

    void check_drawing() {
        const Drawing drawing = renderer_.draw(dungeon_, room_, {.hidden_chests = true, .collision = true});
        if (!drawing.fault) check_walls(Walls(room_, drawing));
        for (const Footprint& footprint : drawing.footprints) {
            if (footprint.corrupts)
                add(error, "outside-room", footprint.thing, "draws past the room's edge, over the game's other data");
            else if (footprint.wraps)
                add(warning, "outside-room", footprint.thing,
                    "draws past the room's edge and comes back on the other side");
        }
        if (!drawing.fault || fault_explained_ || room_.header.layout >= layout_count) return;
        const std::optional<Thing> thing = drawing.fault->thing;
        add(error, "fault", drawing.fault->message, thing ? describe(room_, *thing) : "");
        problems_.back().thing = thing;
    }

    const Dungeon& dungeon_;
    const Room& room_;
    Renderer& renderer_;
    Things objects_; // in drawing order
    Problems problems_;
    bool fault_explained_ = false;
};

} // namespace

Problem thing_problem(Problem::Severity severity, std::string rule, const Room& room, Thing thing,
                      std::string_view predicate) {
    const std::string subject = is_arrival(thing) ? thing_name({}, room, thing) : describe(room, thing);
    return {severity, std::move(rule), fmt::format("{} {}", subject, predicate), room.id, thing, subject};
}

Problems check_room(Renderer& renderer, const Dungeon& dungeon, const Room& room) {
    return RoomRules(renderer, dungeon, room).run();
}

} // namespace diorama::dungeon
