// ROMs to test on, and short ways to edit them.
#pragma once

#include "model/edits.hpp"
#include "storage/save.hpp"

#include "support/files.hpp"
#include <gmock/gmock.h>

#include <random>

namespace diorama::dungeon::tests {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

inline std::string demo_rom() { return read_file(test::examples_of("dungeon") / "demo.sfc"); }

// An image of the real game's code; empty unless DIORAMA_TEST_ROM names one.
inline std::string game_rom() {
    const auto path = test::path_from_environment("DIORAMA_TEST_ROM");
    return path ? read_file(*path) : "";
}

// A suite that runs on the demo cartridge and, where there is one, on the real game's code.
class OnEachRom : public ::testing::TestWithParam<std::string (*)()> {
protected:
    void SetUp() override {
        rom = GetParam()();
        if (rom.empty()) GTEST_SKIP() << "DIORAMA_TEST_ROM is not set";
    }
    std::string rom;
};
// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a class
#define ON_EACH_ROM(Suite)                                                                                             \
    class Suite : public OnEachRom {};                                                                                 \
    INSTANTIATE_TEST_SUITE_P(Roms, Suite, ::testing::Values(demo_rom, game_rom),                                       \
                             [](const auto& tested) { return tested.index == 0 ? "Demo" : "Game"; })
// NOLINTEND(bugprone-macro-parentheses)

inline void poke(std::string& rom, int offset, int size, int value) {
    for (int i = 0; i < size; ++i) rom.at(offset + i) = static_cast<char>(value >> (8 * i));
}
inline int peek(std::string_view rom, int offset, int size) { return read_number(bytes_of(rom), offset, size); }

template <class Edit>
void edit(Dungeon& dungeon, int id, Edit&& change_room, const Project& project = {}) {
    Room room = dungeon.room(id);
    change_room(room);
    const Change change = change_at({Place::room, id}, room);
    check_change(dungeon, change, project);
    dungeon.apply(change);
}

// Opens, edits one room and saves.
template <class Edit>
std::string edited(const std::string& rom, int id, Edit&& change_room, const Project& project = {}) {
    Dungeon dungeon(rom);
    edit(dungeon, id, change_room, project);
    return save_file(dungeon, project).bytes;
}

// The text of the Error that `action` throws.
template <class Action>
std::string refusal_of(Action&& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(not refused)";
}

inline void expect_same_data(const Dungeon& a, const Dungeon& b, int except_room = -1) {
    for (int id = 0; id < room_count; ++id) ASSERT_TRUE(id == except_room || a.room(id) == b.room(id)) << "room " << id;
    EXPECT_TRUE(a.globals() == b.globals());
}

inline void add_filler(Room& room, int count) {
    for (int i = 0; i < count; ++i) add_thing(room, 0, {0x021, i % 60, i / 60 % 60, 1});
}

} // namespace diorama::dungeon::tests
