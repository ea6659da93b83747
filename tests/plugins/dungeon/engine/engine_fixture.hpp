#pragma once

#include "engine/painter.hpp"
#include "engine/renderer.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace diorama::dungeon {

inline std::ostream& operator<<(std::ostream& out, Thing thing) { return out << thing_text(thing); }
inline std::ostream& operator<<(std::ostream& out, TileBox box) {
    return out << fmt::format("{}x{} at {}, {}", box.width, box.height, box.x, box.y);
}

inline std::string demo_bytes() { return read_file(test::examples_of("dungeon") / "demo.sfc"); }
constexpr Thing object_at(int index, int list = 0) { return {Kind::object, index, list}; }

// The demo cartridge, and a room of it that is empty and has no neighbours.
class OnTheDemo : public testing::Test {
protected:
    static constexpr int gate = 0x31, spare = 0x88;

    Drawing draw(const DrawOptions& options = {}) { return renderer.draw(dungeon, room, options); }

    Dungeon dungeon{demo_bytes()};
    Room room{.id = spare, .header = {.floor_upper = 1, .floor_lower = 2, .layout = 7}};
    Renderer renderer;
};

} // namespace diorama::dungeon
