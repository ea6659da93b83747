#include "storage/sheets.hpp"

#include <algorithm>

namespace diorama::dungeon {

namespace {

enum Packing { pack_literal, pack_repeat, pack_alternate, pack_count, pack_copy };

constexpr int short_run = 32;
constexpr int longest_run = 1024;
constexpr int plain_size_limit = 0x2000;
constexpr int tile_side = 8;
constexpr int tiles_across = sheet_width / tile_side;

struct PackedRun {
    Packing packing = pack_literal;
    int length = 0;
    int source = 0;
};

// Calls `visit` with each bit of each pixel: its index among the pixels, plane, byte in the sheet, and bit there.
template <class Visit>
void visit_sheet_bits(std::size_t plain_size, int depth, Visit&& visit) {
    const int tile_bytes = depth * tile_side;
    const int tiles = static_cast<int>(plain_size) / tile_bytes / tiles_across * tiles_across;
    for (int tile = 0; tile < tiles; ++tile)
        for (int y = 0; y < tile_side; ++y)
            for (int x = 0; x < tile_side; ++x) {
                const int pixel =
                    (tile / tiles_across * tile_side + y) * sheet_width + tile % tiles_across * tile_side + x;
                for (int plane = 0; plane < depth; ++plane)
                    visit(pixel, plane, tile * tile_bytes + (plane < 2 ? 2 * y + plane : 16 + y), 7 - x);
            }
}

} // namespace

Decompressed decompress(ByteView stored) {
    Bytes plain;
    int at = 0;
    const auto take = [&](int size) { return read_number(stored, std::exchange(at, at + size), size); };
    for (int first = take(1); first != 0xFF; first = take(1)) {
        const bool is_long = first >= 0xE0;
        const int packing = is_long ? first >> 2 & 7 : first >> 5;
        const int length = 1 + (is_long ? (first & 3) << 8 | take(1) : first & 0x1F);
        if (std::ssize(plain) + length > plain_size_limit) fail("it unpacks to more than {} bytes", plain_size_limit);
        const int value = take(packing == pack_literal ? 0 : packing == pack_repeat || packing == pack_count ? 1 : 2);
        if (packing >= pack_copy && value >= std::ssize(plain)) fail("it copies bytes that it has not yet unpacked");
        for (int i = 0; i < length; ++i) {
            switch (packing) {
            case pack_literal: plain.push_back(take(1)); break;
            case pack_repeat: plain.push_back(value); break;
            case pack_alternate: plain.push_back(value >> (i % 2 * 8)); break;
            case pack_count: plain.push_back(value + i); break;
            default: plain.push_back(std::uint8_t{plain[value + i]});
            }
        }
    }
    return {std::move(plain), at};
}

// Works backwards, finding for each place the cheapest way to pack the rest.
Bytes compress(ByteView plain) {
    const int size = static_cast<int>(plain.size());
    std::vector<int> cost(size + 1);
    std::vector<PackedRun> best(size);
    std::vector<int> matching(size + 1); // for each earlier place, how far it agrees with this one
    int counting = 0;
    int alternating = 0;
    int repeating = 0;
    for (int at = size - 1; at >= 0; --at) {
        PackedRun copy{pack_copy};
        for (int source = 0; source < at; ++source) {
            matching[source] = plain[source] == plain[at] ? matching[source + 1] + 1 : 0;
            if (matching[source] > copy.length) copy = {pack_copy, matching[source], source};
        }
        repeating = at + 1 < size && plain[at + 1] == plain[at] ? repeating + 1 : 1;
        counting = at + 1 < size && plain[at + 1] == ((plain[at] + 1) & 0xFF) ? counting + 1 : 1;
        alternating = at + 2 < size && plain[at + 2] == plain[at] ? alternating + 1 : std::min(2, size - at);

        cost[at] = std::numeric_limits<int>::max();
        const auto consider = [&](PackedRun run, int payload) {
            const int total = (run.length > short_run ? 2 : 1) + payload + cost[at + run.length];
            if (total >= cost[at]) return;
            cost[at] = total;
            best[at] = run;
        };
        // Less never costs more to pack, so a run whose payload is fixed is best at its longest.
        for (const int limit : {short_run, longest_run}) {
            consider({pack_repeat, std::min(repeating, limit)}, 1);
            consider({pack_count, std::min(counting, limit)}, 1);
            if (alternating > 2) consider({pack_alternate, std::min(alternating, limit)}, 2);
            if (copy.length > 0) consider({pack_copy, std::min(copy.length, limit), copy.source}, 2);
        }
        for (int length = 1; length <= std::min({size - at, longest_run, cost[at]}); ++length)
            consider({pack_literal, length}, length);
    }

    Bytes stored;
    for (int at = 0; at < size; at += best[at].length) {
        const PackedRun run = best[at];
        const int count = run.length - 1;
        if (run.length > short_run) stored.push_back(0xE0 | run.packing << 2 | count >> 8);
        stored.push_back(run.length > short_run ? count : run.packing << 5 | count);
        const int payload = run.packing == pack_literal ? run.length : run.packing == pack_alternate ? 2 : 1;
        if (run.packing == pack_copy) append_number(stored, 2, run.source);
        else stored.insert(stored.end(), plain.begin() + at, plain.begin() + at + payload);
    }
    stored.push_back(0xFF);
    return stored;
}

Bytes sheet_pixels(ByteView plain, int depth) {
    const std::size_t row_bytes = depth * sheet_width;
    Bytes pixels(plain.size() / row_bytes * sheet_width * tile_side);
    visit_sheet_bits(plain.size(), depth, [&](int pixel, int plane, int byte, int bit) {
        pixels[pixel] |= (plain[byte] >> bit & 1) << plane;
    });
    return pixels;
}

void set_sheet_pixels(Bytes& plain, int depth, ByteView pixels) {
    visit_sheet_bits(plain.size(), depth, [&](int pixel, int plane, int byte, int bit) {
        if (pixel < std::ssize(pixels)) plain[byte] = (plain[byte] & ~(1 << bit)) | (pixels[pixel] >> plane & 1) << bit;
    });
}

} // namespace diorama::dungeon
