// The processor's registers, addressing modes and operations. Only cpu.cpp includes this.
#pragma once

#include "engine/bus.hpp"

// All of this must dissolve into the dispatch loop, or the registers would live in memory and cost twice the time.
#if defined(__SANITIZE_ADDRESS__) || !defined(__GNUC__)
#define CPU_INLINE inline
#else
#define CPU_INLINE [[gnu::always_inline]] inline
#endif

namespace diorama::dungeon::cpu {

enum Flag : unsigned { decimal = 0x08, narrow_index = 0x10, narrow_memory = 0x20 };

struct Registers {
    unsigned a = 0, x = 0, y = 0, s = 0x1FF, d = 0, pc = 0;
    Address data_bank = 0, program_bank = 0;       // already shifted
    unsigned modes = narrow_index | narrow_memory; // the I, D, X and M bits of the status register
    // The last result, moved up to 16 bits: Z is set if its low word is 0, and N if bit 15 or 16 is.
    unsigned result = 1;
    bool carry = false, overflow = false;
};

// Where an operand lies. Its second byte wraps within the bank for the direct page and the stack.
struct Place {
    Address address;
    Address wrap = 0xFFFFFF;

    CPU_INLINE Address next(unsigned step = 1) const { return (address & ~wrap) | ((address + step) & wrap); }
};

// The sum of two binary-coded decimals, with the carry above it and the overflow flag in bit 31.
// Digits above 9 give what the real chip gives.
inline unsigned decimal_sum(unsigned left, unsigned right, bool carry, int bits, bool subtracting) {
    int sum = 0;
    unsigned overflow = 0;
    for (int shift = 0; shift < bits; shift += 4) {
        const int digit = 0xF << shift, lower = (1 << shift) - 1;
        sum = static_cast<int>((left & digit) + (right & digit)) + (carry << shift) + (sum & lower);
        overflow = (~(left ^ right) & (left ^ sum)) >> (bits - 1) & 1;
        if (subtracting && sum <= (digit | lower)) sum -= 6 << shift;
        if (!subtracting && sum > (9 << shift | lower)) sum += 6 << shift;
        carry = sum > (digit | lower);
    }
    return (sum & ((1 << bits) - 1)) | unsigned{carry} << bits | overflow << 31;
}

// `M` and `X` are the sizes in bytes of the accumulator and of the index registers.
template <int M, int X>
struct Core : Registers {
    Bus& bus;
    unsigned operand = 0; // the three bytes after the opcode

    template <int Size>
    static constexpr unsigned mask = Size == 1 ? 0xFF : 0xFFFF;
    static constexpr unsigned top_bit = 1 << (8 * M - 1);
    static constexpr Address last_in_page = Bus::page_size - 1;

    template <int Size>
    CPU_INLINE unsigned load(Place place) {
        const std::uint8_t* page = bus.readable(place.address);
        const Address at = place.address & last_in_page;
        if (page && (Size == 1 || at != last_in_page)) [[likely]] {
            const std::uint8_t* bytes = page + at;
            return Size == 1 ? bytes[0] : bytes[0] | bytes[1] << 8;
        }
        return Size == 1 ? bus.read(place.address) : bus.read_word(place.address, place.next());
    }
    CPU_INLINE Address load_long(Place place) {
        const unsigned low = load<2>(place);
        return low | load<1>({place.next(2)}) << 16;
    }
    template <int Size>
    CPU_INLINE void store(Place place, unsigned value) {
        std::uint8_t* page = bus.writable(place.address);
        const Address at = place.address & last_in_page;
        if (page && (Size == 1 || at != last_in_page)) [[likely]] {
            std::uint8_t* bytes = page + at;
            bytes[0] = value;
            if (Size == 2) bytes[1] = value >> 8;
        } else if (Size == 1) {
            bus.write(place.address, value);
        } else {
            bus.write_word(place.address, place.next(), value & 0xFFFF);
        }
    }

    CPU_INLINE unsigned fetch() {
        pc &= 0xFFFF;
        const std::uint8_t* page = bus.readable(program_bank | pc);
        const Address at = pc & last_in_page;
        unsigned bytes = 0;
        if (page && at <= last_in_page - 3) [[likely]] {
            const std::uint8_t* code = page + at;
            bytes = code[0] | code[1] << 8 | code[2] << 16 | unsigned{code[3]} << 24;
        } else {
            for (int i = 0; i < 4; ++i) bytes |= bus.peek(program_bank | ((pc + i) & 0xFFFF)) << 8 * i;
        }
        ++pc;
        operand = bytes >> 8;
        return bytes & 0xFF;
    }
    template <int Size>
    CPU_INLINE unsigned immediate() {
        pc += Size;
        return Size == 3 ? operand : operand & mask<Size>;
    }

    CPU_INLINE static Place in_bank_zero(unsigned address) { return {address & 0xFFFF, 0xFFFF}; }
    CPU_INLINE static Place anywhere(Address address) { return {address & 0xFFFFFF}; }
    CPU_INLINE Place direct(unsigned index = 0) { return in_bank_zero(d + immediate<1>() + index); }
    CPU_INLINE Place on_stack() { return in_bank_zero(s + immediate<1>()); }
    CPU_INLINE Place absolute() { return {data_bank | immediate<2>()}; }
    CPU_INLINE Place absolute(unsigned index) { return anywhere(data_bank + immediate<2>() + index); }
    CPU_INLINE Place absolute_long(unsigned index = 0) { return anywhere(immediate<3>() + index); }
    CPU_INLINE Place through(Place pointer, unsigned index = 0) {
        return anywhere(data_bank + load<2>(pointer) + index);
    }
    CPU_INLINE Place through_long(unsigned index = 0) { return anywhere(load_long(direct()) + index); }
    CPU_INLINE unsigned jump_table_entry() { return load<2>({program_bank | ((immediate<2>() + x) & 0xFFFF), 0xFFFF}); }

    template <int Size>
    CPU_INLINE void push(unsigned value) {
        s = (s - Size) & 0xFFFF;
        store<Size>(in_bank_zero(s + 1), value);
    }
    template <int Size>
    CPU_INLINE unsigned pull() {
        const unsigned value = load<Size>(in_bank_zero(s + 1));
        s = (s + Size) & 0xFFFF;
        return value;
    }

    // Sets N and Z, and returns the value cut to size.
    template <int Size>
    CPU_INLINE unsigned tested(unsigned value) {
        value &= mask<Size>;
        result = Size == 1 ? value << 8 : value;
        return value;
    }
    CPU_INLINE bool zero() const { return (result & 0xFFFF) == 0; }
    CPU_INLINE bool negative() const { return (result & 0x18000) != 0; }
    CPU_INLINE void set_signs(bool is_negative, bool is_zero) { result = is_negative << 16 | !is_zero; }
    CPU_INLINE unsigned status() const { return carry | zero() << 1 | modes | overflow << 6 | negative() << 7; }
    CPU_INLINE void set_status(unsigned bits) {
        carry = bits & 1;
        overflow = bits & 0x40;
        set_signs(bits & 0x80, bits & 2);
        modes = bits & 0x3C;
        if (modes & narrow_index) {
            x &= 0xFF;
            y &= 0xFF;
        }
    }
    CPU_INLINE bool has_these_sizes() const {
        return (modes & (narrow_memory | narrow_index)) == ((M == 1) * narrow_memory | (X == 1) * narrow_index);
    }

    CPU_INLINE void set_a(unsigned value) { a = (M == 1 ? a & 0xFF00 : 0) | tested<M>(value); }
    CPU_INLINE void or_a(unsigned value) { set_a(a | value); }
    CPU_INLINE void and_a(unsigned value) { set_a(a & value); }
    CPU_INLINE void xor_a(unsigned value) { set_a(a ^ value); }
    CPU_INLINE void add(unsigned value, bool subtracting = false) {
        const unsigned left = a & mask<M>;
        unsigned sum = left + value + carry;
        if (modes & decimal) [[unlikely]] {
            sum = decimal_sum(left, value, carry, 8 * M, subtracting);
            overflow = sum >> 31;
        } else {
            overflow = ~(left ^ value) & (left ^ sum) & top_bit;
        }
        carry = sum >> 8 * M & 1;
        set_a(sum);
    }
    CPU_INLINE void subtract(unsigned value) { add(value ^ mask<M>, true); }
    template <int Size>
    CPU_INLINE void compare(unsigned left, unsigned right) {
        carry = left >= right;
        tested<Size>(left - right);
    }
    CPU_INLINE void compare_a(unsigned value) { compare<M>(a & mask<M>, value); }
    CPU_INLINE void test_bits(unsigned value) {
        overflow = value & top_bit >> 1;
        set_signs(value & top_bit, (value & a) == 0);
    }

    CPU_INLINE unsigned shift_left(unsigned value, bool incoming = false) {
        carry = value & top_bit;
        return tested<M>(value << 1 | incoming);
    }
    CPU_INLINE unsigned shift_right(unsigned value, bool incoming = false) {
        carry = value & 1;
        return tested<M>(value >> 1 | incoming * top_bit);
    }
    CPU_INLINE unsigned rotate_left(unsigned value) { return shift_left(value, carry); }
    CPU_INLINE unsigned rotate_right(unsigned value) { return shift_right(value, carry); }
    CPU_INLINE unsigned increment(unsigned value) { return tested<M>(value + 1); }
    CPU_INLINE unsigned decrement(unsigned value) { return tested<M>(value - 1); }
    CPU_INLINE void mark_bits(Place place, bool set) {
        const unsigned value = load<M>(place);
        set_signs(negative(), (value & a) == 0);
        store<M>(place, set ? value | a : value & ~a);
    }

    CPU_INLINE void branch(bool taken) {
        const auto distance = static_cast<std::int8_t>(immediate<1>());
        if (taken) pc += distance;
    }
    CPU_INLINE void jump_long(Address target) {
        program_bank = target & 0xFF0000;
        pc = target & 0xFFFF;
    }
    CPU_INLINE void jump_to_subroutine(unsigned target) {
        push<2>(pc - 1);
        pc = target;
    }
    // One byte each time: the instruction repeats until the count runs out.
    CPU_INLINE void move_block(int step) {
        const unsigned banks = immediate<2>();
        data_bank = (banks & 0xFF) << 16;
        store<1>({data_bank | y}, load<1>({(banks >> 8) << 16 | x}));
        x = (x + step) & mask<X>;
        y = (y + step) & mask<X>;
        a = (a - 1) & 0xFFFF;
        if (a != 0xFFFF) pc -= 3;
    }
};

} // namespace diorama::dungeon::cpu
