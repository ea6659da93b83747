// A 65816 interpreter for native mode, without interrupts or timing.
#pragma once

#include "engine/bus.hpp"

namespace diorama::dungeon {

inline constexpr int instruction_budget = 2'000'000;

struct Routine {
    enum Kind { near, far }; // returns by RTS or by RTL
    Address entry;
    Kind kind = far;
};

struct Outcome {
    enum Kind { returned, hung, crashed };
    Kind kind = returned;
    Address address = 0; // where it stopped
    int instructions = 0;

    explicit operator bool() const { return kind == returned; }
};

// Runs a routine with 8-bit registers, data bank 0, direct page 0 and an empty stack at $01FF.
// It has crashed if it meets BRK, COP, STP or WAI, or leaves native mode; it has hung once the budget is spent.
Outcome call(Bus& bus, Routine routine, unsigned y = 0, int budget = instruction_budget);

} // namespace diorama::dungeon
