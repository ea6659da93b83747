#include "random_programs.hpp"

#include "emulator/core.hpp"
#include "engine/cpu.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace diorama::dungeon {
namespace {

constexpr Routine snippet{0x008000};

TEST(Cpu, AgreesWithBsnesOnRandomPrograms) {
    const std::optional<Path> library = find_snes_core();
    ASSERT_TRUE(library) << "install libretro-bsnes-mercury-performance";
    SnesCore core(*library);
    for (unsigned seed = 1; seed <= 6; ++seed) {
        const RandomProgram program = random_program(seed);
        ASSERT_EQ(std::set(program.opcodes.begin(), program.opcodes.end()).size(), 252U);
        core.load(program.rom);
        for (int frame = 0; frame < 60; ++frame) core.run(0, false);
        const ByteView theirs = core.work_ram();
        ASSERT_EQ(read_number(theirs, RandomProgram::done_at, 2), RandomProgram::done) << "seed " << seed;

        Bus bus(program.rom);
        call(bus, {RandomProgram::entry});
        const ByteView ours = bus.ram();
        for (std::size_t index = 0; index < program.opcodes.size(); ++index) {
            const auto logged = [&](ByteView ram) {
                const ByteView entry = ram.subspan(RandomProgram::log + index * RandomProgram::log_entry_size,
                                                   RandomProgram::log_entry_size);
                return Bytes(entry.begin(), entry.end());
            };
            ASSERT_EQ(logged(ours), logged(theirs)) << fmt::format(
                "seed {}, case {}, opcode {:02X}: A, X, Y, D, S, B, P", seed, index, program.opcodes[index]);
        }
        const auto differs = std::ranges::mismatch(ours, theirs).in1;
        ASSERT_TRUE(differs == ours.end()) << fmt::format("seed {}, at {:05X}", seed, differs - ours.begin());
    }
}

TEST(Cpu, ReturnsFromNearAndFarRoutines) {
    Bus bus(Bytes{0x84, 0x10, 0x6B, 0xE6, 0x10, 0x60}); // STY $10, RTL; INC $10, RTS
    EXPECT_EQ(call(bus, snippet, 41).instructions, 2);
    EXPECT_TRUE(call(bus, {0x008003, Routine::near}));
    EXPECT_EQ(bus.peek(0x7E0010), 42U);
}

TEST(Cpu, StopsALoopAtTheBudget) {
    Bus bus(Bytes{0x80, 0xFE});
    const Outcome outcome = call(bus, snippet, 0, 1000);
    EXPECT_EQ(outcome.kind, Outcome::hung);
    EXPECT_EQ(outcome.instructions, 1000);
}

TEST(Cpu, TreatsHaltsAndEmulationModeAsCrashes) {
    for (const std::uint8_t opcode : {0x00, 0x02, 0xCB, 0xDB, 0xFB}) {
        Bus bus(Bytes{0x38, opcode, 0x6B}); // after SEC
        const Outcome outcome = call(bus, snippet);
        EXPECT_EQ(outcome.kind, Outcome::crashed);
        EXPECT_EQ(outcome.address, 0x008001U);
    }
}

TEST(Cpu, NoiseCannotChangeTheRomOrOutlastItsBudget) {
    std::mt19937 random(7);
    Bytes noise(2 * bank_size);
    for (std::uint8_t& byte : noise) do
            byte = random();
        while (byte == 0x00 || byte == 0x02 || byte == 0xCB || byte == 0xDB || byte == 0xFB);
    Bus bus(noise);
    for (int run = 0; run < 2000; ++run) {
        std::ranges::copy(ByteView(noise).first(0x2000), bus.ram().begin());
        ASSERT_LE(call(bus, {static_cast<Address>(address_of(random() % noise.size()))}, 0, 2000).instructions, 2000);
    }
    for (int offset = 0; offset < std::ssize(noise); ++offset) ASSERT_EQ(bus.peek(address_of(offset)), noise[offset]);
}

TEST(Bus, MultipliesDividesAndTransfersToVideoRam) {
    Bus bus(Bytes{1, 2, 3, 4});
    const auto write_from = [&](Address first, std::initializer_list<unsigned> values) {
        for (const unsigned value : values) bus.write(first++, value);
    };
    write_from(0x4202, {200, 100});
    EXPECT_EQ(bus.read_word(0x4216, 0x4217), 20000U);
    write_from(0x4204, {0xE8, 0x03, 7});
    EXPECT_EQ(bus.read_word(0x4214, 0x4215), 142U);
    EXPECT_EQ(bus.read_word(0x4216, 0x4217), 6U);

    write_from(0x2115, {0x80, 0x10, 0x00});
    write_from(0x4310, {1, 0x18, 0x00, 0x80, 0x00, 4, 0});
    bus.write(0x420B, 2);
    const ByteView written = bus.video_ram().subspan(0x1F, 6);
    EXPECT_EQ(Bytes(written.begin(), written.end()), (Bytes{0, 1, 2, 3, 4, 0}));
}

} // namespace
} // namespace diorama::dungeon
