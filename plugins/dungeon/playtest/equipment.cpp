#include "playtest/equipment.hpp"

#include <algorithm>

namespace diorama::dungeon {
namespace {

// A stronger version comes after the weaker one that it replaces.
constexpr Gear gear_rows[] = {
    {"sword", "Sword", 0x359, 1},
    {"master-sword", "Master sword", 0x359, 2},
    {"shield", "Shield", 0x35A, 1},
    {"mirror-shield", "Mirror shield", 0x35A, 3},
    {"mail", "Red mail", 0x35B, 2},
    {"lamp", "Lamp", 0x34A, 1},
    {"bow", "Bow", 0x340, 2},
    {"boomerang", "Boomerang", 0x341, 1},
    {"hookshot", "Hookshot", 0x342, 1},
    {"bombs", "Bombs", 0x343, 10},
    {"powder", "Magic powder", 0x344, 2},
    {"fire-rod", "Fire rod", 0x345, 1},
    {"ice-rod", "Ice rod", 0x346, 1},
    {"medallions", "Medallions", 0x347, 0x010101, 3},
    {"hammer", "Hammer", 0x34B, 1},
    {"book", "Book", 0x34E, 1},
    {"somaria", "Cane of Somaria", 0x350, 1},
    {"byrna", "Cane of Byrna", 0x351, 1},
    {"cape", "Cape", 0x352, 1},
    {"mirror", "Mirror", 0x353, 2},
    {"glove", "Power glove", 0x354, 1},
    {"mitt", "Titan's mitt", 0x354, 2},
    {"boots", "Boots", 0x355, 1},
    {"flippers", "Flippers", 0x356, 1},
    {"pearl", "Moon pearl", 0x357, 1},
    {"big-key", "Big key", 0x366, 0xFFFF, 2},
};

} // namespace

std::span<const Gear> all_gear() { return gear_rows; }

GearIds choose_gear(const std::vector<std::string>& names) {
    GearIds chosen;
    for (const std::string& name : names) {
        for (const Gear& gear : gear_rows)
            if (name == "all" || name == gear.id) chosen.emplace(gear.id);
        if (name == "all" || name == "none" || chosen.contains(name)) continue;
        std::string known;
        for (const Gear& gear : gear_rows) known += fmt::format(", {}", gear.id);
        fail_usage("There is no item \"{}\"; choose from all, none{}", name, known);
    }
    return chosen;
}

Bytes saved_game(const Equipment& equipment) {
    constexpr int dungeon_count = 14;
    constexpr int can_dash = 0x04;
    constexpr int can_swim = 0x02;
    Bytes save(0x500);
    write_number(save, 0x3E5, 2, 0x55AA); // the slot is in use
    save[0x3C5] = 3;                      // past the game's opening
    save[0x3C6] = 0x15;
    save[0x3C8] = playtest_spawn;
    save[0x3CA] = equipment.dark_world ? 0x40 : 0;
    save[0x20D] = save[0x20F] = 0xF0;
    write_number(save, 0x405, 2, 0xFFFF);
    for (int letter = 0; letter < 6; ++letter) write_number(save, 0x3D9 + 2 * letter, 2, 0xA9); // a blank name

    save[0x36C] = save[0x36D] = 8 * equipment.hearts;
    save[0x36E] = 0x80; // full magic
    save[0x377] = equipment.gear.contains("bow") ? 30 : 0;
    save[0x379] =
        0xF8 | (equipment.gear.contains("boots") ? can_dash : 0) | (equipment.gear.contains("flippers") ? can_swim : 0);
    std::fill_n(save.begin() + 0x37C, dungeon_count, equipment.keys);
    for (const Gear& gear : gear_rows)
        if (equipment.gear.contains(gear.id)) write_number(save, gear.offset, gear.size, gear.value);
    return save;
}

} // namespace diorama::dungeon
