#include "playtest/playtest.hpp"

#include <diorama/kit/progress.hpp>

#include <algorithm>

namespace diorama::dungeon {
namespace {

// The game's variables.
namespace game {
constexpr int module = 0x10;
constexpr int submodule = 0x11;
constexpr int frame_counter = 0x1A;
constexpr int indoors = 0x1B;
constexpr int player_y = 0x20;
constexpr int player_x = 0x22;
constexpr int room = 0xA0;
constexpr int player_layer = 0xEE;
constexpr int last_free_x = 0x0FC2; // where the player is put back after touching a solid sprite
constexpr int last_free_y = 0x0FC4;

constexpr int file_screen = 1;
constexpr int file_screen_ready = 5;
constexpr int in_room = 7;
constexpr int in_text = 0x0E;
} // namespace game

constexpr int boot_frame_limit = 2400;
constexpr int load_frame_limit = 600;
// Loading graphics or music also stops the game's frame counter, for up to about a second.
constexpr int hang_frames = 180;

} // namespace

Path playtest_core() {
    const std::optional<Path> core = find_snes_core();
    if (core && exists(*core)) return *core;
    fail("Playing needs a libretro SNES core, and {}. On Debian or Ubuntu, install one with \"sudo apt install "
         "libretro-bsnes-mercury-performance\", or set DIORAMA_SNES_CORE to a core's file.",
         core ? core->string() + " does not exist" : "none is installed");
}

void Playtest::start(const Dungeon& dungeon, const Project& project, const WantedSpot& wanted,
                     const Equipment& equipment) {
    const Drawing drawing =
        renderer_.draw(dungeon, dungeon.room(wanted.room), {.dark_world = equipment.dark_world, .collision = true});
    drawing_fault_ = drawing.fault ? drawing.fault->message : "";
    started_at_ = standing_spot(dungeon, drawing, wanted);
    last_room_ = started_at_.room;
    const Entrance spawn = spawn_at(dungeon, started_at_);
    const Bytes image = playtest_image(dungeon, project, spawn);
    core_.load(image);
    stalled_frames_ = 0;

    if (dungeon.read_only(Data::spawns).empty() && boot(dungeon)) {
        const bool entered = enter_room(spawn, equipment);
        status_ = entered ? Status::playing : Status::hung;
        if (entered || has_stalled()) return step(0, true);
    }
    core_.load(image);
    stalled_frames_ = 0;
    status_ = Status::from_title;
    step(0, true);
}

// The file screen cannot be skipped: the game unpacks tables on the way to it.
bool Playtest::boot(const Dungeon& dungeon) {
    if (booted_ && &booted_->dungeon.source() == &dungeon.source() &&
        booted_->dungeon.edited_sheets() == dungeon.edited_sheets()) {
        core_.restore_state(booted_->state);
        return true;
    }
    for (int frame = 0; frame < boot_frame_limit; ++frame) {
        checkpoint(frame, boot_frame_limit);
        const bool on_file_screen = peek(game::module) == game::file_screen;
        if (on_file_screen && peek(game::submodule) == game::file_screen_ready) {
            step(0);
            step(0);
            booted_ = {dungeon, core_.save_state()};
            return true;
        }
        step(!on_file_screen && frame % 4 < 2 ? unsigned{pad_start} : 0);
    }
    return false;
}

bool Playtest::enter_room(const Entrance& spawn, const Equipment& equipment) {
    const Bytes save = saved_game(equipment);
    stalled_frames_ = 0;
    if (core_.save_ram().size() < save.size()) return false;
    std::ranges::copy(save, core_.save_ram().begin());

    const std::span<std::uint8_t> ram = core_.work_ram();
    ram[game::indoors] = 1; // or a dark-world save would start outside
    for (const auto& [address, value] : {std::pair{game::last_free_x, spawn.x}, {game::last_free_y, spawn.y}}) {
        ram[address] = value & 0xFF;
        ram[address + 1] = value >> 8;
    }

    for (int frame = 0; frame < load_frame_limit && !has_stalled(); ++frame) {
        checkpoint(frame, load_frame_limit);
        step(frame < 2 ? unsigned{pad_start} : 0);
        if (peek(game::module, 2) == game::in_room || peek(game::module) == game::in_text) return true;
    }
    return false;
}

void Playtest::run(unsigned pad, bool keep_picture) {
    if (is_over()) return;
    step(pad, keep_picture);
    if (status_ != Status::playing) return;
    // A crash may write over anything, so the room is noted as soon as the game falls behind.
    if (stalled_frames_ <= 1) last_room_ = peek(game::room, 2);
    if (has_stalled()) status_ = Status::hung;
    // Outside, the game would look for the place where the player came in, and there is none.
    else if (peek(game::indoors) == 0) status_ = Status::left_dungeon;
}

void Playtest::step(unsigned pad, bool keep_picture) {
    const int before = peek(game::frame_counter);
    core_.run(pad, keep_picture);
    stalled_frames_ = peek(game::frame_counter) == before ? stalled_frames_ + 1 : 0;
}

bool Playtest::has_stalled() const { return stalled_frames_ >= hang_frames; }

int Playtest::peek(int address, int size) { return read_number(core_.work_ram(), address, size); }

Spot Playtest::player() {
    const auto tile = [&](int address) { return (peek(address, 2) % room_pixels + tile_pixels / 2) / tile_pixels; };
    return {peek(game::room, 2), tile(game::player_x), tile(game::player_y) + 1, peek(game::player_layer) & 1};
}

std::string Playtest::report() const {
    switch (status_) {
    case Status::playing: return {};
    case Status::from_title:
        return "This ROM does not start a saved game in the usual way, so it runs from its title screen.";
    case Status::left_dungeon: return "The player left the dungeon.";
    case Status::hung: break;
    }
    const bool is_explained = !drawing_fault_.empty() && last_room_ == started_at_.room;
    const std::string cause = is_explained ? drawing_fault_ : "Check the room's problems and sprites";
    return fmt::format("The game hung in room 0x{:03X}. {}.", last_room_, cause);
}

} // namespace diorama::dungeon
