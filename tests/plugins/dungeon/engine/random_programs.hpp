#pragma once

#include "storage/bytes.hpp"

namespace diorama::dungeon {

// A ROM that fills work RAM, runs thousands of random instructions from random states, logs the registers after each,
// and stops. It touches no hardware register, so any 65816 must leave the same memory.
struct RandomProgram {
    static constexpr int entry = 0x008000;
    static constexpr int log = 0x12000, log_entry_size = 12; // in work RAM
    static constexpr int done_at = 0x1FFFE, done = 0xD0E5;

    Bytes rom;
    Bytes opcodes; // of each case
};

RandomProgram random_program(unsigned seed);

} // namespace diorama::dungeon
