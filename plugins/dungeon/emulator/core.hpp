// A libretro SNES core, loaded at run time.
#pragma once

#include "storage/bytes.hpp"

#include <diorama/kit/bitmap.hpp>
#include <diorama/kit/read_file.hpp>

#include <memory>

namespace diorama::dungeon {

// The bits of a pad's state, in libretro's order.
enum Pad : unsigned {
    pad_b = 1 << 0,
    pad_y = 1 << 1,
    pad_select = 1 << 2,
    pad_start = 1 << 3,
    pad_up = 1 << 4,
    pad_down = 1 << 5,
    pad_left = 1 << 6,
    pad_right = 1 << 7,
    pad_a = 1 << 8,
    pad_x = 1 << 9,
    pad_l = 1 << 10,
    pad_r = 1 << 11,
};

// DIORAMA_SNES_CORE if it is set, or else the best core in the usual folders.
std::optional<Path> find_snes_core();

// A core keeps its state in globals, so only one may exist at a time: a second throws. Use it from one thread at a
// time.
class SnesCore {
public:
    // Throws an Error that says why the file is not a usable core.
    explicit SnesCore(const Path& library);
    SnesCore(const SnesCore&) = delete;
    SnesCore& operator=(const SnesCore&) = delete;
    ~SnesCore();

    // Replaces the game and powers on, with work RAM and save RAM zeroed. Throws if the core refuses it.
    void load(ByteView rom);
    // One frame, with these Pad bits held. Skipping the picture saves copying it.
    void run(unsigned pad = 0, bool keep_picture = true);
    // The last picture that was kept.
    const Bitmap& picture() const;

    // Valid until the next `load`.
    std::span<std::uint8_t> work_ram();
    std::span<std::uint8_t> save_ram();

    Bytes save_state();
    void restore_state(ByteView state);

private:
    struct Library;
    std::unique_ptr<Library> library_;
};

} // namespace diorama::dungeon
