// Learns which thing wrote which tile, by watching the game read records and write tilemaps.
#pragma once

#include "engine/bus.hpp"
#include "engine/drawing.hpp"
#include "storage/encode.hpp"

namespace diorama::dungeon {

inline constexpr Address tilemaps = 0x7E2000; // the upper, then the lower
inline constexpr Address block_table = 0x7EF940;
inline constexpr Address torch_table = 0x7EFB40;

// Fills in a drawing's footprints and writes. The layout, and then the stream, must lie at the start of the far window.
class Tracer final : private BusWatcher {
public:
    Tracer(Bus& bus, const Room& room, int layout_size, const Stream& stream, Drawing& drawing);
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer();

    // Once the code has stopped.
    void finish();
    // The thing being drawn, if it is not the floor or the layout.
    std::optional<Thing> current() const;

private:
    static constexpr std::int32_t nobody = -1, unchanged = -2;

    void on_read(Address address) override;
    void on_write(Address address, unsigned value, int size) override;
    void start_logging();

    Bus& bus_;
    const Room& room_;
    Drawing& drawing_;
    std::vector<std::int32_t> owners_; // who takes over when each byte of the window is read
    std::int32_t first_block_ = 0, first_torch_ = 0;
    std::int32_t owner_ = nobody;
    Address last_tile_read_ = 0;
    bool logging_ = false;
};

} // namespace diorama::dungeon
