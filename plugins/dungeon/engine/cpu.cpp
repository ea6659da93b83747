#include "engine/cpu.hpp"

#include "engine/cpu_core.hpp"

#include <algorithm>

namespace diorama::dungeon {
namespace {

// Neither code nor data lives here, so no routine returns to it by chance.
constexpr unsigned return_address = 0x5000;
constexpr unsigned empty_stack = cpu::Registers{}.s;

enum class Stop { resized, returned, hung, crashed };

// clang-format off

// The fourteen ways in which the accumulator's instructions address memory.
#define ACCUMULATOR_PLACES(base, USE, operation) \
    case (base) + 0x01: USE(operation, c.through(c.direct(c.x))); continue; \
    case (base) + 0x03: USE(operation, c.on_stack()); continue; \
    case (base) + 0x05: USE(operation, c.direct()); continue; \
    case (base) + 0x07: USE(operation, c.through_long()); continue; \
    case (base) + 0x0D: USE(operation, c.absolute()); continue; \
    case (base) + 0x0F: USE(operation, c.absolute_long()); continue; \
    case (base) + 0x11: USE(operation, c.through(c.direct(), c.y)); continue; \
    case (base) + 0x12: USE(operation, c.through(c.direct())); continue; \
    case (base) + 0x13: USE(operation, c.through(c.on_stack(), c.y)); continue; \
    case (base) + 0x15: USE(operation, c.direct(c.x)); continue; \
    case (base) + 0x17: USE(operation, c.through_long(c.y)); continue; \
    case (base) + 0x19: USE(operation, c.absolute(c.y)); continue; \
    case (base) + 0x1D: USE(operation, c.absolute(c.x)); continue; \
    case (base) + 0x1F: USE(operation, c.absolute_long(c.x)); continue;
#define READ(operation, place) c.operation(c.template load<M>(place))
#define WRITE(value, place) c.template store<M>(place, value)
#define MODIFY(operation, place) { const cpu::Place at = place; WRITE(c.operation(c.template load<M>(at)), at); }
#define READING_GROUP(base, operation) \
    ACCUMULATOR_PLACES(base, READ, operation) \
    case (base) + 0x09: c.operation(c.template immediate<M>()); continue;
#define MODIFYING_GROUP(base, accumulator_opcode, operation) \
    case (base) + 0x06: MODIFY(operation, c.direct()) continue; \
    case (base) + 0x0E: MODIFY(operation, c.absolute()) continue; \
    case (base) + 0x16: MODIFY(operation, c.direct(c.x)) continue; \
    case (base) + 0x1E: MODIFY(operation, c.absolute(c.x)) continue; \
    case accumulator_opcode: c.set_a(c.operation(c.a & c.template mask<M>)); continue;
// LDY, STY, CPY and their twins for X, which are indexed by the other register.
#define INDEX_GROUP(loads, compares, index, other) \
    case (loads) + 0x00: c.index = c.template tested<X>(c.template immediate<X>()); continue; \
    case (loads) + 0x04: c.index = c.template tested<X>(c.template load<X>(c.direct())); continue; \
    case (loads) + 0x0C: c.index = c.template tested<X>(c.template load<X>(c.absolute())); continue; \
    case (loads) + 0x14: c.index = c.template tested<X>(c.template load<X>(c.direct(c.other))); continue; \
    case (loads) + 0x1C: c.index = c.template tested<X>(c.template load<X>(c.absolute(c.other))); continue; \
    case (loads) - 0x1C: c.template store<X>(c.direct(), c.index); continue; \
    case (loads) - 0x14: c.template store<X>(c.absolute(), c.index); continue; \
    case (loads) - 0x0C: c.template store<X>(c.direct(c.other), c.index); continue; \
    case (compares) + 0x00: c.template compare<X>(c.index, c.template immediate<X>()); continue; \
    case (compares) + 0x04: c.template compare<X>(c.index, c.template load<X>(c.direct())); continue; \
    case (compares) + 0x0C: c.template compare<X>(c.index, c.template load<X>(c.absolute())); continue;

// Runs until the registers change size, so that no instruction has to ask how wide they are.
template <int M, int X>
Stop run_at_size(Bus& bus, cpu::Registers& registers, int& budget) {
    cpu::Core<M, X> c{registers, bus};
    int left = budget;
    Stop stop = Stop::hung;
    while (--left >= 0) {
        switch (c.fetch()) {
        READING_GROUP(0x00, or_a)
        READING_GROUP(0x20, and_a)
        READING_GROUP(0x40, xor_a)
        READING_GROUP(0x60, add)
        ACCUMULATOR_PLACES(0x80, WRITE, c.a)
        READING_GROUP(0xA0, set_a)
        READING_GROUP(0xC0, compare_a)
        READING_GROUP(0xE0, subtract)
        MODIFYING_GROUP(0x00, 0x0A, shift_left)
        MODIFYING_GROUP(0x20, 0x2A, rotate_left)
        MODIFYING_GROUP(0x40, 0x4A, shift_right)
        MODIFYING_GROUP(0x60, 0x6A, rotate_right)
        MODIFYING_GROUP(0xC0, 0x3A, decrement)
        MODIFYING_GROUP(0xE0, 0x1A, increment)
        INDEX_GROUP(0xA0, 0xC0, y, x)
        INDEX_GROUP(0xA2, 0xE0, x, y)

        case 0x64: WRITE(0, c.direct()); continue; // STZ
        case 0x74: WRITE(0, c.direct(c.x)); continue;
        case 0x9C: WRITE(0, c.absolute()); continue;
        case 0x9E: WRITE(0, c.absolute(c.x)); continue;
        case 0x24: READ(test_bits, c.direct()); continue; // BIT
        case 0x2C: READ(test_bits, c.absolute()); continue;
        case 0x34: READ(test_bits, c.direct(c.x)); continue;
        case 0x3C: READ(test_bits, c.absolute(c.x)); continue;
        case 0x89: c.set_signs(c.negative(), (c.template immediate<M>() & c.a) == 0); continue;
        case 0x04: c.mark_bits(c.direct(), true); continue; // TSB
        case 0x0C: c.mark_bits(c.absolute(), true); continue;
        case 0x14: c.mark_bits(c.direct(), false); continue; // TRB
        case 0x1C: c.mark_bits(c.absolute(), false); continue;
        case 0x44: c.move_block(-1); continue; // MVP
        case 0x54: c.move_block(1); continue; // MVN

        case 0xE8: c.x = c.template tested<X>(c.x + 1); continue; // INX
        case 0xC8: c.y = c.template tested<X>(c.y + 1); continue; // INY
        case 0xCA: c.x = c.template tested<X>(c.x - 1); continue; // DEX
        case 0x88: c.y = c.template tested<X>(c.y - 1); continue; // DEY
        case 0xAA: c.x = c.template tested<X>(c.a); continue; // TAX
        case 0xA8: c.y = c.template tested<X>(c.a); continue; // TAY
        case 0xBB: c.x = c.template tested<X>(c.y); continue; // TYX
        case 0x9B: c.y = c.template tested<X>(c.x); continue; // TXY
        case 0xBA: c.x = c.template tested<X>(c.s); continue; // TSX
        case 0x8A: c.set_a(c.x); continue; // TXA
        case 0x98: c.set_a(c.y); continue; // TYA
        case 0x9A: c.s = c.x; continue; // TXS
        case 0x1B: c.s = c.a; continue; // TCS
        case 0x3B: c.a = c.template tested<2>(c.s); continue; // TSC
        case 0x5B: c.d = c.template tested<2>(c.a); continue; // TCD
        case 0x7B: c.a = c.template tested<2>(c.d); continue; // TDC
        case 0xEB: c.a = (c.a & 0xFF) << 8 | c.template tested<1>(c.a >> 8); continue; // XBA

        case 0x48: c.template push<M>(c.a); continue; // PHA
        case 0xDA: c.template push<X>(c.x); continue; // PHX
        case 0x5A: c.template push<X>(c.y); continue; // PHY
        case 0x08: c.template push<1>(c.status()); continue; // PHP
        case 0x8B: c.template push<1>(c.data_bank >> 16); continue; // PHB
        case 0x4B: c.template push<1>(c.program_bank >> 16); continue; // PHK
        case 0x0B: c.template push<2>(c.d); continue; // PHD
        case 0xF4: c.template push<2>(c.template immediate<2>()); continue; // PEA
        case 0xD4: c.template push<2>(c.template load<2>(c.direct())); continue; // PEI
        case 0x62: c.pc += 2; c.template push<2>(c.pc + c.operand); continue; // PER
        case 0x68: c.set_a(c.template pull<M>()); continue; // PLA
        case 0xFA: c.x = c.template tested<X>(c.template pull<X>()); continue; // PLX
        case 0x7A: c.y = c.template tested<X>(c.template pull<X>()); continue; // PLY
        case 0xAB: c.data_bank = c.template tested<1>(c.template pull<1>()) << 16; continue; // PLB
        case 0x2B: c.d = c.template tested<2>(c.template pull<2>()); continue; // PLD

        case 0x10: c.branch(!c.negative()); continue; // BPL
        case 0x30: c.branch(c.negative()); continue; // BMI
        case 0x50: c.branch(!c.overflow); continue; // BVC
        case 0x70: c.branch(c.overflow); continue; // BVS
        case 0x90: c.branch(!c.carry); continue; // BCC
        case 0xB0: c.branch(c.carry); continue; // BCS
        case 0xD0: c.branch(!c.zero()); continue; // BNE
        case 0xF0: c.branch(c.zero()); continue; // BEQ
        case 0x80: c.branch(true); continue; // BRA
        case 0x82: c.pc += 2 + c.operand; continue; // BRL
        case 0x4C: c.pc = c.operand; continue; // JMP
        case 0x6C: c.pc = c.template load<2>(c.in_bank_zero(c.operand)); continue;
        case 0x7C: c.pc = c.jump_table_entry(); continue;
        case 0x5C: c.jump_long(c.operand); continue; // JML
        case 0xDC: c.jump_long(c.load_long(c.in_bank_zero(c.operand))); continue;
        case 0x20: c.jump_to_subroutine(c.template immediate<2>()); continue; // JSR
        case 0xFC: c.jump_to_subroutine(c.jump_table_entry()); continue;
        case 0x22: // JSL
            c.template push<1>(c.program_bank >> 16);
            c.template push<2>(c.pc + 2);
            c.jump_long(c.operand);
            continue;
        case 0x60: c.pc = c.template pull<2>() + 1; break; // RTS
        case 0x6B: c.pc = c.template pull<2>() + 1; c.program_bank = c.template pull<1>() << 16; break; // RTL
        case 0x40: // RTI
            c.set_status(c.template pull<1>());
            c.pc = c.template pull<2>();
            c.program_bank = c.template pull<1>() << 16;
            break;

        case 0x18: c.carry = false; continue; // CLC
        case 0x38: c.carry = true; continue; // SEC
        case 0xB8: c.overflow = false; continue; // CLV
        case 0x58: c.modes &= ~0x04; continue; // CLI
        case 0x78: c.modes |= 0x04; continue; // SEI
        case 0xD8: c.modes &= ~cpu::decimal; continue; // CLD
        case 0xF8: c.modes |= cpu::decimal; continue; // SED
        case 0xC2: c.set_status(c.status() & ~c.template immediate<1>()); break; // REP
        case 0xE2: c.set_status(c.status() | c.template immediate<1>()); break; // SEP
        case 0x28: c.set_status(c.template pull<1>()); break; // PLP
        case 0xEA: continue; // NOP
        case 0x42: ++c.pc; continue; // WDM
        case 0xFB: if (!c.carry) continue; [[fallthrough]]; // XCE
        default: stop = Stop::crashed; --c.pc; // BRK, COP, STP, WAI
        }
        // clang-format on
        if (stop == Stop::crashed) break;
        if (c.pc == return_address && c.s == empty_stack) stop = Stop::returned;
        else if (!c.has_these_sizes()) stop = Stop::resized;
        else continue;
        break;
    }
    registers = c;
    budget = std::max(left, 0);
    return stop;
}

#undef ACCUMULATOR_PLACES
#undef READ
#undef WRITE
#undef MODIFY
#undef READING_GROUP
#undef MODIFYING_GROUP
#undef INDEX_GROUP

} // namespace

Outcome call(Bus& bus, Routine routine, unsigned y, int budget) {
    constexpr std::array loops{run_at_size<2, 2>, run_at_size<2, 1>, run_at_size<1, 2>, run_at_size<1, 1>};
    bus.reset_registers();
    cpu::Core<1, 1> start{{.y = y & 0xFF}, bus};
    if (routine.kind == Routine::far) start.push<1>(0);
    start.push<2>(return_address - 1);
    start.jump_long(routine.entry);

    cpu::Registers registers = start;
    int left = budget;
    Stop stop = Stop::resized;
    while (stop == Stop::resized) stop = loops[registers.modes >> 4](bus, registers, left);
    return {stop == Stop::returned ? Outcome::returned
            : stop == Stop::hung   ? Outcome::hung
                                   : Outcome::crashed,
            registers.program_bank | (registers.pc & 0xFFFF), budget - left};
}

} // namespace diorama::dungeon
