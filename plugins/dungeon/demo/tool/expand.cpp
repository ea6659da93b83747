// Makes the expanded demo cartridge as a modder would: paints custom collision and saves, which adds the hook.
#include "storage/save.hpp"

#include <diorama/kit/read_file.hpp>

#include <fstream>
#include <iostream>

namespace diorama::dungeon {
namespace {

struct Crossing {
    int room, x, y, width, height, type;
};

constexpr int plain_floor = 0x00, shallow_water = 0x09;
// Fords through the gate hall's pools, and unseen bridges over two pits of the broken hall.
constexpr Crossing crossings[] = {{0x31, 10, 28, 8, 4, shallow_water},
                                  {0x31, 46, 28, 8, 4, shallow_water},
                                  {0x10, 46, 14, 4, 8, plain_floor},
                                  {0x10, 12, 44, 8, 4, plain_floor}};

std::string with_crossings(std::string_view cartridge) {
    Dungeon dungeon(cartridge);
    for (const Crossing& crossing : crossings) {
        Room room = dungeon.room(crossing.room);
        for (int y = crossing.y; y < crossing.y + crossing.height; ++y)
            for (int x = crossing.x; x < crossing.x + crossing.width; ++x) room.collision[y * 64 + x] = crossing.type;
        dungeon.apply({.rooms = {room}});
    }
    return save_file(dungeon).bytes;
}

} // namespace
} // namespace diorama::dungeon

int main(int count, char** values) try {
    if (count != 3) throw std::runtime_error("usage: OUT.sfc DEMO.sfc");
    const std::string expanded = diorama::dungeon::with_crossings(diorama::read_file(values[2]));
    if (!(std::ofstream(values[1], std::ios::binary) << expanded << std::flush))
        throw std::runtime_error(std::string("cannot write ") + values[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
