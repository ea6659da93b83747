#include "tile_bytes.hpp"

#include "model/patches.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

#include <boost/beast/core/detail/base64.hpp>
#include <boost/endian/conversion.hpp>

#include <bit>

namespace diorama::prefab {
namespace {

namespace base64 = boost::beast::detail::base64;

// Java writes a character above U+FFFF as two surrogates of three bytes each.
std::string from_java_text(std::string_view bytes) {
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const auto byte = [&](std::size_t ahead) { return static_cast<unsigned char>(bytes[at + ahead]); };
        if (at + 5 >= bytes.size() || byte(0) != 0xED || (byte(1) & 0xF0) != 0xA0) {
            text += bytes[at];
            continue;
        }
        const int plane = (byte(1) & 15) + 1;
        for (const int part : {0xF0 | plane >> 2, 0x80 | (plane & 3) << 4 | (byte(2) >> 2 & 15),
                               0x80 | (byte(2) & 3) << 4 | (byte(4) & 15), int{byte(5)}})
            text += static_cast<char>(part);
        at += 5;
    }
    return text;
}

std::string to_java_text(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = [&](std::size_t ahead) { return static_cast<unsigned char>(text[at + ahead]); };
        if (at + 3 >= text.size() || byte(0) < 0xF0) {
            bytes += text[at];
            continue;
        }
        const int plane = (byte(0) & 7) << 2 | (byte(1) >> 4 & 3);
        for (const int part : {0xED, 0xA0 | (plane - 1), 0x80 | (byte(1) & 15) << 2 | (byte(2) >> 4 & 3), 0xED,
                               0xB0 | (byte(2) & 15), int{byte(3)}})
            bytes += static_cast<char>(part);
        at += 3;
    }
    return bytes;
}

constexpr std::size_t chunk_head_size = 12; // its place, and its count of tiles
constexpr std::size_t stored_tile_size = 6; // x, y and value

std::size_t whole_groups(std::size_t size) { return (size + 2) / 3 * 3; }

// Where a byte starts in the text.
std::size_t letter_of(std::size_t offset) { return offset * 8 / 6; }
int bits_into_letter(std::size_t offset) { return static_cast<int>(offset * 8 % 6); }

} // namespace

bool is_within_reach(Vec2 cell) {
    return std::min(cell.x, cell.y) >= -TileGrid::reach && std::max(cell.x, cell.y) < TileGrid::reach;
}

void check_tile_size(const Tilemap& tilemap) {
    if (!std::isnormal(tilemap.tile_size) || tilemap.tile_size < 0) fail("its tile size is not above zero");
}

TileReader::TileReader(std::string_view text)
    : text_(text.substr(0, text.find_last_not_of('=') + 1)), padded_size_(text.size()), size_(text_.size() * 3 / 4) {}

std::string_view TileReader::text_of_bytes(std::size_t offset, std::size_t size) const {
    return text_.substr(offset / 3 * 4, (whole_groups(offset + size) / 3 - offset / 3) * 4);
}

std::string_view TileReader::bytes_at(std::size_t offset, std::size_t size) {
    const std::string_view part = text_of_bytes(offset, size);
    decoded_.resize(base64::decoded_size(part.size()) + 3);
    const std::size_t read = base64::decode(decoded_.data(), part.data(), part.size()).second;
    if (read != part.size()) fail("character {} is not base64", offset / 3 * 4 + read + 1);
    return std::string_view(decoded_).substr(offset % 3, size);
}

void TileReader::skip(std::size_t size) {
    if (size > size_ - at_) fail("it ends early, after {}", counted(size_, "byte"));
    at_ += size;
}

const unsigned char* TileReader::take(std::size_t size) {
    const std::string_view bytes = bytes_at(at_, std::min(size, size_ - at_));
    skip(size);
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::int32_t TileReader::integer() { return boost::endian::load_big_s32(take(4)); }

std::int32_t TileReader::count() {
    const std::int32_t value = integer();
    if (value < 0) fail("a count at byte {} is negative", at_ - 4);
    return value;
}

std::string TileReader::text() {
    const std::size_t size = boost::endian::load_big_u16(take(2));
    std::string words = from_java_text({reinterpret_cast<const char*>(take(size)), size});
    try {
        parse_json(to_json(Json(words))); // which takes only UTF-8
    } catch (const Error&) {
        fail("a name at byte {} is not text", at_ - size);
    }
    return words;
}

Tilemap TileReader::layer_head() {
    Tilemap tilemap{std::bit_cast<float>(integer()), integer()};
    for (std::int32_t tiles = count(); tiles > 0; --tiles)
        tilemap.palette.push_back({text(), text(), *take(1), *take(1)});
    return tilemap;
}

bool TileReader::skip(std::string_view bytes) {
    if (bytes.size() > size_ - at_ || bytes_at(at_, bytes.size()) != bytes) return false;
    skip(bytes.size());
    return true;
}

StoredGrid TileReader::skip_grid(std::span<const StoredGrid::Chunk> known, std::vector<Cell>* changed) {
    StoredGrid stored{at_};
    stored.chunks.reserve(known.size());
    auto next = known.begin();
    for (std::int32_t chunks = count(); chunks > 0; --chunks) {
        for (; next != known.end() && next->offset < at_; ++next) changed->push_back(next->corner);
        if (next != known.end() && next->offset == at_) {
            skip(stored.chunks.emplace_back(*next++).size);
            continue;
        }
        const std::size_t offset = at_;
        const Vec2 place{static_cast<double>(integer()), static_cast<double>(integer())};
        if (!is_within_reach(place * TileGrid::side)) fail("a chunk at byte {} is too far out", offset);
        skip(static_cast<std::size_t>(count()) * stored_tile_size);
        stored.chunks.push_back({TileGrid::cell_at(place * TileGrid::side), offset, at_ - offset});
        if (changed) changed->push_back(stored.chunks.back().corner);
    }
    for (; next != known.end(); ++next) changed->push_back(next->corner);
    stored.end = at_;
    return stored;
}

void TileReader::read_chunk(const StoredGrid::Chunk& chunk, std::size_t value_limit, TileGrid& into) {
    const std::size_t first = chunk.offset + chunk_head_size;
    const std::string_view bytes = bytes_at(first, chunk.size - chunk_head_size);
    if (bytes.empty()) return;
    const std::span<std::int32_t> values = into.values_of_chunk(chunk.corner);
    for (std::size_t at = 0; at < bytes.size(); at += stored_tile_size) {
        const auto* tile = reinterpret_cast<const unsigned char*>(bytes.data()) + at;
        const std::int32_t value = boost::endian::load_big_s32(tile + 2);
        if (std::max(tile[0], tile[1]) >= TileGrid::side || value < 0 || static_cast<std::size_t>(value) >= value_limit)
            fail("a tile at byte {} is out of range", first + at);
        values[tile[0] * TileGrid::side + tile[1]] = value;
    }
}

TileGrid TileReader::grid(std::size_t value_limit) {
    TileGrid grid;
    const StoredGrid stored = skip_grid();
    for (const StoredGrid::Chunk& chunk : stored.chunks) {
        checkpoint(chunk.offset, size_);
        read_chunk(chunk, value_limit, grid);
    }
    return grid;
}

void TileReader::finish() const {
    if (at_ != size_) fail("{} follow its end", counted(size_ - at_, "unknown byte"));
}

// A splice that changes the size by a multiple of three stays local, as all do that touch only chunks. After any
// other, the long stretches that stay are shifted.
std::vector<Splice> TileReader::text_splices(const std::vector<Splice>& splices) {
    constexpr std::size_t long_stretch = 64;
    std::vector<Splice> of_text;
    for (auto next = splices.begin(); next != splices.end();) {
        std::size_t at = next->offset / 3 * 3, from = letter_of(at), stop = 0;
        TileWriter written;
        do {
            written.bytes.append(bytes_at(at, next->offset - at)).append(next->inserted);
            at = next->offset + next->removed;
            ++next;
            const bool is_in_step = written.bytes.size() % 3 == at % 3;
            stop = is_in_step ? std::min(whole_groups(at), size_) : size_;
            const std::size_t until = next == splices.end() ? size_ : next->offset;
            if (is_in_step || until - at < long_stretch) continue;
            // Bytes that stay lie on both sides of a shift, since it and its inverse read past its ends.
            const std::size_t lead = 3 - written.bytes.size() % 3, groups = (until - at - lead) / 3 - 1;
            written.bytes += bytes_at(at, lead);
            at += lead;
            of_text.push_back({from, letter_of(at) - from, std::exchange(written, {}).text()});
            of_text.push_back(shift_splice(letter_of(at), groups * 4, bits_into_letter(at)));
            at += groups * 3;
            from = letter_of(at);
        } while (next != splices.end() && (next->offset < stop || stop == size_));
        written.bytes += bytes_at(at, stop - at);
        of_text.push_back({from, (stop == size_ ? padded_size_ : letter_of(stop)) - from, written.text()});
    }
    return of_text;
}

void TileWriter::integer(std::int64_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift);
}

void TileWriter::settings(const Tilemap& tilemap) {
    integer(std::bit_cast<std::int32_t>(tilemap.tile_size));
    integer(tilemap.z_index);
}

void TileWriter::tile(const Tile& tile) {
    for (const std::string* words : {&tile.name, &tile.sprite}) {
        const std::string java = to_java_text(*words);
        if (java.size() > 0xFFFF) fail("A tile's sprite may have at most 65535 bytes in its name");
        bytes.append({static_cast<char>(java.size() >> 8), static_cast<char>(java.size())}).append(java);
    }
    bytes.append({static_cast<char>(tile.solid), static_cast<char>(tile.ledge)});
}

bool TileWriter::chunk(const TileGrid::Chunk& chunk, Renumbering stored) {
    const auto filled = std::ssize(chunk.values) - std::ranges::count(chunk.values, TileGrid::nothing);
    if (filled == 0) return false;
    integer(chunk.corner.x / TileGrid::side);
    integer(chunk.corner.y / TileGrid::side);
    integer(filled);
    const std::size_t first = bytes.size();
    bytes.resize(first + static_cast<std::size_t>(filled) * stored_tile_size);
    auto* tile = reinterpret_cast<unsigned char*>(bytes.data()) + first;
    for (int slot = 0; slot < std::ssize(chunk.values); ++slot) {
        const std::int32_t value = chunk.values[slot];
        if (value == TileGrid::nothing) continue;
        tile[0] = static_cast<unsigned char>(slot / TileGrid::side);
        tile[1] = static_cast<unsigned char>(slot % TileGrid::side);
        boost::endian::store_big_s32(tile + 2, stored.empty() ? value : stored[value]);
        tile += stored_tile_size;
    }
    return true;
}

void TileWriter::grid(const TileGrid& grid, Renumbering stored) {
    const std::size_t count_at = bytes.size();
    // With room for every chunk to be full, it is never moved as it grows.
    bytes.reserve(count_at + 4 +
                  grid.chunks().size() * (chunk_head_size + stored_tile_size * TileGrid::side * TileGrid::side));
    integer(0);
    std::int32_t count = 0;
    for (const TileGrid::Chunk& next : grid.chunks()) {
        checkpoint(static_cast<std::size_t>(count), grid.chunks().size());
        count += chunk(next, stored) ? 1 : 0;
    }
    boost::endian::store_big_s32(reinterpret_cast<unsigned char*>(bytes.data()) + count_at, count);
}

std::string TileWriter::text() const {
    constexpr std::size_t piece = 3 << 18;
    std::string encoded;
    encoded.reserve(base64::encoded_size(bytes.size()));
    for (std::size_t done = 0; done < bytes.size(); done += piece) {
        if (done > 0) checkpoint(done, bytes.size());
        const std::size_t size = std::min(piece, bytes.size() - done), end = encoded.size();
        encoded.resize(end + base64::encoded_size(size));
        base64::encode(encoded.data() + end, bytes.data() + done, size);
    }
    return encoded;
}

} // namespace diorama::prefab
