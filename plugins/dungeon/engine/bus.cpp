#include "engine/bus.hpp"

#include <algorithm>

namespace diorama::dungeon {
namespace {

constexpr Address within_page = Bus::page_size - 1;
constexpr Address largest_lorom = 0x400000;

bool is_system_bank(Address address) { return (address & 0x400000) == 0; }

} // namespace

Bus::Bus(std::span<const std::uint8_t> rom)
    : rom_(rom.begin(), rom.begin() + std::min<std::size_t>(rom.size(), largest_lorom)), ram_(ram_size),
      save_ram_(page_size), video_ram_(0x10000), windows_(near_window_size + far_window_size) {
    rom_.resize(std::max<std::size_t>(0x8000, (rom_.size() + 0x7FFF) & ~0x7FFF));
    for (std::size_t page = 0; page < page_count; ++page) {
        const Address address = page << page_bits, bank = address >> 16, low = address & 0xFFFF;
        const auto map = [&](std::vector<std::uint8_t>& memory, std::size_t offset, bool is_ram) {
            pages_[page] = readable_[page] = memory.data() + offset;
            is_ram_[page] = is_ram;
            if (is_ram) writable_[page] = pages_[page];
        };
        if (address - ram_start < ram_size) map(ram_, address - ram_start, true);
        else if (low >= 0x8000) map(rom_, ((bank & 0x7F) * 0x8000 + low - 0x8000) % rom_.size(), false);
        else if (is_system_bank(address) && low == 0) map(ram_, 0, true);
        else if (is_system_bank(address) && low == near_window) map(windows_, 0, false);
        else if (address - far_window < far_window_size) map(windows_, near_window_size + low, false);
        else if ((bank & 0x7F) >= 0x70) map(save_ram_, 0, true);
    }
}

unsigned Bus::peek(Address address, int size) const {
    unsigned value = 0;
    for (int i = 0; i < size; ++i) {
        const Address at = (address + i) & 0xFFFFFF;
        if (const std::uint8_t* page = pages_[at >> page_bits]) value |= unsigned{page[at & within_page]} << 8 * i;
    }
    return value;
}

void Bus::poke(Address address, unsigned value, int size) {
    for (int i = 0; i < size; ++i) {
        const Address at = (address + i) & 0xFFFFFF;
        if (std::uint8_t* page = pages_[at >> page_bits]) page[at & within_page] = value >> 8 * i;
    }
}

void Bus::poke(Address address, std::span<const std::uint8_t> bytes) {
    for (const std::uint8_t byte : bytes) poke(address++, byte);
}

void Bus::watch_reads(BusWatcher& watcher, Address first, Address last) {
    watcher_ = &watcher;
    for (std::size_t page = first >> page_bits; page <= last >> page_bits; ++page) {
        readable_[page] = nullptr;
        watched_.push_back(page);
    }
}

void Bus::watch_writes(BusWatcher& watcher, Address first, Address last) {
    watcher_ = &watcher;
    for (std::size_t page = first >> page_bits; page <= last >> page_bits; ++page) {
        writable_[page] = nullptr;
        watched_.push_back(page);
    }
}

void Bus::stop_watching() {
    for (const std::size_t page : watched_) {
        readable_[page] = pages_[page];
        writable_[page] = is_ram_[page] ? pages_[page] : nullptr;
    }
    watched_.clear();
    watcher_ = nullptr;
}

unsigned Bus::read(Address address) {
    const std::size_t page = address >> page_bits;
    if (!pages_[page]) return is_system_bank(address) ? read_register(address & 0xFFFF) : 0;
    if (!readable_[page]) watcher_->on_read(address);
    return pages_[page][address & within_page];
}

void Bus::write(Address address, unsigned value) {
    const std::size_t page = address >> page_bits;
    value &= 0xFF;
    if (is_ram_[page]) {
        if (!writable_[page]) watcher_->on_write(address, value, 1);
        pages_[page][address & within_page] = value;
    } else if (!pages_[page] && is_system_bank(address)) {
        write_register(address & 0xFFFF, value);
    }
}

unsigned Bus::read_word(Address low, Address high) {
    const unsigned first = read(low);
    return first | read(high) << 8;
}

void Bus::write_word(Address low, Address high, unsigned value) {
    const std::size_t page = low >> page_bits;
    if (is_ram_[page] && !writable_[page] && (low & within_page) != within_page) {
        watcher_->on_write(low, value, 2);
        pages_[page][low & within_page] = value;
        pages_[page][high & within_page] = value >> 8;
    } else {
        write(low, value);
        write(high, value >> 8);
    }
}

unsigned Bus::read_register(unsigned address) {
    Registers& r = registers_;
    switch (address) {
    case 0x2134:
    case 0x2135:
    case 0x2136: return r.matrix_product >> 8 * (address - 0x2134) & 0xFF;
    // The game draws random numbers from the beam's position, and waits for it to move.
    case 0x213C:
    case 0x213D:
    case 0x4212: return (r.beam += 0x4D) & 0xFF;
    case 0x2180: return ram_[r.ram_address++ % ram_size];
    case 0x4214: return r.quotient & 0xFF;
    case 0x4215: return r.quotient >> 8;
    case 0x4216: return r.product & 0xFF;
    case 0x4217: return r.product >> 8;
    default: return (address & 0xFF80) == 0x4300 ? r.transfers[address & 0x7F] : 0;
    }
}

void Bus::write_register(unsigned address, unsigned value) {
    Registers& r = registers_;
    const auto set_byte = [value](unsigned& word, unsigned index) {
        word = (word & ~(0xFFU << 8 * index)) | value << 8 * index;
    };
    switch (address) {
    case 0x2115: r.video_mode = value; break;
    case 0x2116:
    case 0x2117: set_byte(r.video_address, address - 0x2116); break;
    case 0x2118:
    case 0x2119: {
        constexpr unsigned steps[] = {1, 32, 128, 128};
        video_ram_[(r.video_address * 2 + (address & 1)) & 0xFFFF] = value;
        if ((address & 1) == r.video_mode >> 7) r.video_address += steps[r.video_mode & 3];
        break;
    }
    case 0x211B:
        r.matrix_factor = value << 8 | r.matrix_latch;
        r.matrix_latch = value;
        break;
    case 0x211C: r.matrix_product = static_cast<std::int16_t>(r.matrix_factor) * static_cast<std::int8_t>(value); break;
    case 0x2180: ram_[r.ram_address++ % ram_size] = value; break;
    case 0x2181:
    case 0x2182:
    case 0x2183: set_byte(r.ram_address, address - 0x2181); break;
    case 0x4202: r.factor = value; break;
    case 0x4203: r.product = r.factor * value; break;
    case 0x4204:
    case 0x4205: set_byte(r.dividend, address - 0x4204); break;
    case 0x4206:
        r.quotient = value ? r.dividend / value : 0xFFFF;
        r.product = value ? r.dividend % value : r.dividend;
        break;
    case 0x420B:
        for (int channel = 0; channel < 8; ++channel)
            if (value >> channel & 1) transfer(channel);
        break;
    default:
        if ((address & 0xFF80) == 0x4300) r.transfers[address & 0x7F] = value;
    }
}

// Direct memory access towards the video chip and the work RAM port.
void Bus::transfer(int channel) {
    constexpr std::uint8_t patterns[8][4] = {{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 0, 0, 0}, {0, 0, 1, 1},
                                             {0, 1, 2, 3}, {0, 1, 0, 1}, {0, 0, 0, 0}, {0, 0, 1, 1}};
    std::uint8_t* setup = &registers_.transfers[channel * 16];
    const unsigned mode = setup[0], port = setup[1];
    if (mode & 0x80) return;
    const int step = mode & 8 ? 0 : mode & 16 ? -1 : 1;
    const int count = ((setup[5] | setup[6] << 8) + 0xFFFF) % 0x10000 + 1;
    std::uint16_t source = setup[2] | setup[3] << 8;
    for (int i = 0; i < count && registers_.transfer_budget > 0; ++i, source += step, --registers_.transfer_budget)
        write_register(0x2100 | ((port + patterns[mode & 7][i & 3]) & 0xFF), peek(setup[4] << 16 | source));
    setup[2] = source;
    setup[3] = source >> 8;
    setup[5] = setup[6] = 0;
}

} // namespace diorama::dungeon
