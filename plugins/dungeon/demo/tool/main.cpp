// The demo cartridge's build tool.
//   pack OUT.inc ART.txt...   turns pictures into assembly source
//   seal OUT.sfc LINKED.bin   fills in the checksum
//   expand OUT.sfc DEMO.sfc   paints custom collision and saves, as a modder would, which adds the hook
#include "art.hpp"

#include "storage/save.hpp"

#include <diorama/kit/read_file.hpp>

#include <fstream>
#include <iostream>
#include <sstream>

namespace diorama::dungeon::demo {
namespace {

std::string packed(std::span<char*> files) {
    Art art;
    for (const char* file : files) {
        std::istringstream text(read_file(file));
        try {
            art.read(text);
        } catch (const std::exception& error) {
            fail("{}:{}", file, error.what());
        }
    }
    std::ostringstream assembly;
    art.write_assembly(assembly);
    return assembly.str();
}

std::string sealed(std::string_view linked) {
    Bytes image(linked.begin(), linked.end());
    redo_checksum(image);
    return std::string(chars_of(image));
}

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

std::string made_by(std::string_view verb, std::span<char*> inputs) {
    if (verb == "pack") return packed(inputs);
    return verb == "seal" ? sealed(read_file(inputs[0])) : with_crossings(read_file(inputs[0]));
}

} // namespace
} // namespace diorama::dungeon::demo

int main(int count, char** values) try {
    if (count < 4) diorama::fail("usage: pack|seal|expand OUTPUT INPUT...");
    const std::string bytes = diorama::dungeon::demo::made_by(values[1], std::span(values, count).subspan(3));
    if (!(std::ofstream(values[2], std::ios::binary) << bytes << std::flush))
        diorama::fail("cannot write {}", values[2]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
