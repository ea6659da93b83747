// Code that makes the game apply custom collision. It reads the data that ZScream and yaze write, in both forms.
#include "storage/writer.hpp"

namespace diorama::dungeon {

namespace {

// Called with 16-bit registers after each pass of the game's tile-to-collision loop, whose scratch bytes it reuses.
constexpr std::uint8_t collision_hook_code[] = {
    0xA5, 0xB4,             //         LDA $B4
    0xC9, 0x00, 0x20,       //         CMP #$2000   the game builds the maps in several passes
    0xD0, 0x6A,             //         BNE out
    0xEE, 0x00, 0x02,       //         INC $0200    what the hook replaced
    0xA5, 0xA0,             //         LDA $A0      the room
    0xC9, 0x28, 0x01,       //         CMP #296
    0xB0, 0x60,             //         BCS out
    0x0A,                   //         ASL
    0x65, 0xA0,             //         ADC $A0
    0xAA,                   //         TAX
    0xBF, 0x90, 0x80, 0x25, //         LDA pointers,X
    0xF0, 0x56,             //         BEQ out
    0x85, 0x02,             //         STA $02
    0xBF, 0x91, 0x80, 0x25, //         LDA pointers+1,X
    0x85, 0x03,             //         STA $03
    0xA0, 0x00, 0x00,       //         LDY #0
    0xB7, 0x02,             // entry:  LDA [$02],Y
    0xC8, 0xC8,             //         INY, INY
    0xC9, 0xF0, 0xF0,       //         CMP #$F0F0
    0xF0, 0x2B,             //         BEQ single
    0xB0, 0x40,             //         BCS out
    0x48,                   //         PHA          the start of the row
    0xB7, 0x02,             //         LDA [$02],Y
    0x85, 0x00,             //         STA $00      width, height
    0xC8, 0xC8,             //         INY, INY
    0x68,                   // row:    PLA
    0xAA,                   //         TAX
    0x18,                   //         CLC
    0x69, 0x40, 0x00,       //         ADC #64
    0x48,                   //         PHA
    0xE2, 0x20,             //         SEP #$20
    0xA5, 0x00,             //         LDA $00
    0x85, 0x05,             //         STA $05
    0xB7, 0x02,             // tile:   LDA [$02],Y
    0x9F, 0x00, 0x20, 0x7F, //         STA $7F2000,X
    0xC8, 0xE8,             //         INY, INX
    0xC6, 0x05,             //         DEC $05
    0xD0, 0xF4,             //         BNE tile
    0xC6, 0x01,             //         DEC $01
    0xC2, 0x20,             //         REP #$20
    0xD0, 0xE1,             //         BNE row
    0x68,                   //         PLA
    0x80, 0xCC,             //         BRA entry
    0xB7, 0x02,             // single: LDA [$02],Y
    0xC9, 0xFF, 0xFF,       //         CMP #$FFFF
    0xF0, 0x10,             //         BEQ out
    0xAA,                   //         TAX
    0xC8, 0xC8,             //         INY, INY
    0xE2, 0x20,             //         SEP #$20
    0xB7, 0x02,             //         LDA [$02],Y
    0x9F, 0x00, 0x20, 0x7F, //         STA $7F2000,X
    0xC2, 0x20,             //         REP #$20
    0xC8,                   //         INY
    0x80, 0xE9,             //         BRA single
    0x6B,                   // out:    RTL
};

} // namespace

bool collision_hook_fits(Writer& writer) {
    namespace custom = custom_collision;
    return writer.conventional_bank(custom::code).take_exactly({custom::code, custom::data});
}

void install_collision_hook(Writer& writer) {
    namespace custom = custom_collision;
    if (!collision_hook_fits(writer))
        fail("Custom collision needs the bank at 0x{:06X}, which holds other data or is reserved", custom::code);
    constexpr int entry = custom::code + 1; // where other editors look for it
    writer.put(custom::code, Bytes(custom::data - custom::code));
    writer.put(entry, collision_hook_code);

    Bytes call = {0x22}; // JSL, then NOPs
    append_number(call, 3, address_of(entry));
    call.resize(custom::unhooked.size(), 0xEA);
    writer.put(custom::hook, call);
    writer.note(
        fmt::format("Installed the custom collision hook at 0x{:06X}, called from 0x{:06X}.", entry, custom::hook));
}

} // namespace diorama::dungeon
