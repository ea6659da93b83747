// Everything that a ROM's code can reach: its own bytes, work RAM, video RAM and a few registers.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace diorama::dungeon {

// A 24-bit SNES address.
using Address = std::uint32_t;

// Hears the accesses that `Bus::watch_reads` and `Bus::watch_writes` chose.
class BusWatcher {
public:
    virtual void on_read(Address address) = 0;
    // Called before the bytes change. `size` is 1 or 2.
    virtual void on_write(Address address, unsigned value, int size) = 0;

protected:
    ~BusWatcher() = default;
};

class Bus {
public:
    static constexpr int page_bits = 13;
    static constexpr Address page_size = 1 << page_bits;
    static constexpr Address ram_start = 0x7E0000;
    static constexpr Address ram_size = 0x20000;
    // LoROM leaves these ranges unused, so we serve unsaved data there. The near one shows in every system bank.
    static constexpr Address near_window = 0x6000, near_window_size = 0x2000;
    static constexpr Address far_window = 0x600000, far_window_size = 0x8000;

    // Keeps a private copy of the LoROM image, which has no copier header.
    explicit Bus(std::span<const std::uint8_t> rom);
    Bus(const Bus&) = delete;
    Bus& operator=(const Bus&) = delete;

    // Our own accesses, which no watcher hears. `poke` changes ROM too; unmapped addresses read 0.
    unsigned peek(Address address, int size = 1) const;
    void poke(Address address, unsigned value, int size = 1);
    void poke(Address address, std::span<const std::uint8_t> bytes);
    std::span<std::uint8_t> ram() { return ram_; }
    std::span<std::uint8_t> video_ram() { return video_ram_; }

    // Whole pages from `first` to `last` are watched until `stop_watching`.
    void watch_reads(BusWatcher& watcher, Address first, Address last);
    void watch_writes(BusWatcher& watcher, Address first, Address last);
    void stop_watching();

    // Makes the registers as at power-on, so that a call does not depend on the one before it.
    void reset_registers() { registers_ = {}; }

    // The processor's side. A null page must be reached through `read` and `write`.
    const std::uint8_t* readable(Address address) const { return readable_[address >> page_bits]; }
    std::uint8_t* writable(Address address) const { return writable_[address >> page_bits]; }
    unsigned read(Address address);
    void write(Address address, unsigned value);
    unsigned read_word(Address low, Address high);
    void write_word(Address low, Address high, unsigned value);

private:
    static constexpr std::size_t page_count = 1 << (24 - page_bits);

    struct Registers {
        std::array<std::uint8_t, 0x80> transfers{};
        unsigned video_mode = 0, video_address = 0, ram_address = 0;
        unsigned factor = 0, dividend = 0, quotient = 0, product = 0;
        unsigned matrix_latch = 0, matrix_factor = 0, matrix_product = 0;
        unsigned beam = 0;
        // Transfers cost no instructions, so they have a budget of their own.
        int transfer_budget = 1 << 20;
    };

    unsigned read_register(unsigned address);
    void write_register(unsigned address, unsigned value);
    void transfer(int channel);

    std::vector<std::uint8_t> rom_, ram_, save_ram_, video_ram_, windows_;
    std::array<std::uint8_t*, page_count> pages_{}, readable_{}, writable_{};
    std::array<bool, page_count> is_ram_{};
    std::vector<std::size_t> watched_;
    BusWatcher* watcher_ = nullptr;
    Registers registers_;
};

} // namespace diorama::dungeon
