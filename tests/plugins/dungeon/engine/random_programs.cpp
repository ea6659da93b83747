#include "random_programs.hpp"

#include <random>

namespace diorama::dungeon {
namespace {

// What follows each opcode, sixteen to a row.
//   i nothing   8 a byte   w a word   m, x an immediate as wide as A or X   h halts   E XCE   S sets the stack
//   d direct   X, Y direct indexed   p (d)   q (d,X)   r (d),Y   l [d]   k [d],Y   s stack   t (s),Y
//   a absolute   b absolute indexed   L long   M block move
//   B branch   W long branch   J jump or call   I indirect jump   T jump by table   R return
constexpr std::string_view operand_kinds = "hqhsdddlimiiaaaL"
                                           "BrptdXXkibiSabbL"
                                           "JqJsdddlimiiaaaL"
                                           "BrptXXXkibiibbbL"
                                           "Rq8sMddlimiiJaaL"
                                           "BrptMXXkibiiJbbL"
                                           "RqwsdddlimiRIaaL"
                                           "BrptXXXkibiiTbbL"
                                           "BqWsdddlimiiaaaL"
                                           "BrptXXYkibSiabbL"
                                           "xqxsdddlimiiaaaL"
                                           "BrptXXYkibiibbbL"
                                           "xq8sdddlimihaaaL"
                                           "BrptdXXkibihIbbL"
                                           "xq8sdddlimiiaaaL"
                                           "BrptwXXkibiETbbL";
constexpr int rounds = 16, noise_bank = 14, banks = 16;
constexpr int increment_a = 0x1A, increment_x = 0xE8, return_from_interrupt = 0x40;

class ProgramWriter {
public:
    explicit ProgramWriter(unsigned seed) : random_(seed) {}

    RandomProgram write() {
        Bytes& rom = program_.rom;
        rom.resize(banks * bank_size);
        for (std::uint8_t& byte : std::span(rom).subspan(noise_bank * bank_size)) byte = value();
        write_number(rom, 0x7FD5, 3, 0x090020); // LoROM, 512 KiB
        write_number(rom, 0x7FDC, 4, 0xFFFF);
        write_number(rom, 0x7FFC, 2, RandomProgram::entry);

        emit({0x78, 0x18, 0xFB, 0xC2, 0x38}); // SEI, CLC, XCE, REP
        for (int quarter = 0; quarter < 4; ++quarter) {
            load_registers(0x7FFF, 0x8000, quarter % 2 * 0x8000);
            emit({0x54, 0x7E + quarter / 2, noise_bank + quarter % 2});
        }
        for (int round = 0; round < rounds; ++round)
            for (int opcode = 0; opcode < 256; ++opcode)
                if (operand_kinds[opcode] != 'h') write_case(opcode);
        store(0x7E0000 + RandomProgram::done_at, RandomProgram::done);
        emit({0xDB}); // STP
        return std::move(program_);
    }

private:
    int below(int limit) { return static_cast<int>(random_() % limit); }
    // Often at an edge, where carries and wraps happen.
    int value() {
        constexpr std::array edges{0x00, 0x01, 0x09, 0x7F, 0x80, 0x99, 0xFE, 0xFF};
        const auto byte = [&] { return below(2) ? edges[below(edges.size())] : below(256); };
        const int low = byte();
        return low | byte() << 8;
    }

    void emit(std::initializer_list<int> bytes) {
        for (const int byte : bytes) program_.rom.at(at_++) = byte;
    }
    void emit(int opcode, int size, int operand) {
        emit({opcode});
        write_number(program_.rom, at_, size, operand);
        at_ += size;
    }
    void store(int address, int word) {
        emit(0xA9, 2, word);
        emit(0x8F, 3, address);
    }
    void push_byte(int byte) { emit({0xE2, 0x20, 0xA9, byte, 0x48, 0xC2, 0x20}); }
    void load_registers(int a, int x, int y) {
        emit(0xA2, 2, x);
        emit(0xA0, 2, y);
        emit(0xA9, 2, a);
    }

    void write_case(int opcode) {
        if (at_ % bank_size > 0x7E00) {
            const int next_bank = (at_ / bank_size + 1) * bank_size;
            emit(0x5C, 3, address_of(next_bank));
            at_ = next_bank;
        }
        const char kind = operand_kinds[opcode];
        const auto is = [kind](std::string_view kinds) { return kinds.find(kind) != std::string_view::npos; };
        const int status = below(256) & (kind == 'E' ? 0xFE : 0xFF), stack = 0x300 + below(0x1A00);
        const int index_mask = status & 0x10 ? 0xFF : 0xFFFF;
        const int a = kind == 'S' ? stack - 7 : kind == 'M' ? below(20) : value();
        const int x = kind == 'S' ? stack | 0x80 : value(), y = value();
        const int operand = value();

        // The direct page is chosen so that the access lands in RAM, or on the wrap from ROM into it.
        int place = is("dXY") && below(4) == 0 ? 0xFFFF : 0x100 + below(0x1E00);
        if (is("st")) place = stack + (operand & 0xFF);
        if (is("pqrlkIT") && std::abs(place - stack) < 8) place += 16;
        const int index = is("XqT") ? x & index_mask : kind == 'Y' ? y & index_mask : 0;
        const int direct_page = place - (operand & 0xFF) - index;

        emit(0xA9, 2, stack);
        emit({0x1B}); // TCS
        emit(0xA9, 2, direct_page);
        emit({0x5B}); // TCD
        emit(0xF4, 2, kind == 'a' && below(2) ? 0x7F7F : 0x7E7E);
        emit({0xAB, 0xAB}); // PLB twice
        const int pointer_at = at_ + 1;
        if (is("pqrlktIT")) {
            store(place, value());
            store(place + 2, is("IT") ? at_ / bank_size : 0x7E);
        }
        // Whatever jumps skips an INC A, which shows in the log.
        int return_at = 0;
        if (kind == 'R') {
            emit({0x4B}); // PHK
            return_at = at_ + 1;
            emit(0xF4, 2, 0);
            if (opcode == return_from_interrupt) push_byte(below(256));
        }
        push_byte(status);
        load_registers(a, x, y);
        emit({0x28}); // PLP

        const bool is_long = opcode == 0x22 || opcode == 0x5C;
        if (is("iESR")) emit({opcode});
        else if (kind == 'm') emit(opcode, status & 0x20 ? 1 : 2, operand);
        else if (kind == 'x') emit(opcode, status & 0x10 ? 1 : 2, operand);
        else if (is("wab")) emit(opcode, 2, operand);
        else if (kind == 'L') emit(opcode, 3, 0x7E0000 + operand);
        else if (kind == 'M') emit({opcode, 0x7E + below(2), 0x7E + below(2)});
        else if (kind == 'B' && below(2)) emit({0x80, 3, increment_x, 0x80, 3, opcode, -5}); // backwards
        else if (kind == 'B') emit({opcode, 1});
        else if (kind == 'W') emit(opcode, 2, 1);
        else if (kind == 'J') emit(opcode, is_long ? 3 : 2, address_of(at_ + (is_long ? 5 : 4)));
        else if (is("IT")) emit(opcode, 2, place - index);
        else emit(opcode, 1, operand);
        if (is("IT")) write_number(program_.rom, pointer_at, 2, address_of(at_ + 1));
        if (kind == 'R') write_number(program_.rom, return_at, 2, address_of(at_ + (opcode == return_from_interrupt)));
        if (is("BWJITR")) emit({increment_a});

        log_registers();
        program_.opcodes.push_back(opcode);
    }

    void log_registers() {
        int log =
            0x7E0000 + RandomProgram::log + RandomProgram::log_entry_size * static_cast<int>(program_.opcodes.size());
        emit({0x08, 0x8B, 0xC2, 0x38}); // PHP, PHB, REP
        // NOP, TXA, TYA, TDC, TSC, PLA
        for (const int into_a : {0xEA, 0x8A, 0x98, 0x7B, 0x3B, 0x68}) {
            emit({into_a});
            emit(0x8F, 3, log);
            log += 2;
        }
    }

    std::mt19937 random_;
    RandomProgram program_;
    int at_ = 0;
};

} // namespace

RandomProgram random_program(unsigned seed) { return ProgramWriter(seed).write(); }

} // namespace diorama::dungeon
