#include "tilemap.hpp"

#include "fields.hpp"

#include <diorama/kit/error.hpp>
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

class TileReader {
public:
    explicit TileReader(std::string_view text) : bytes_(base64::decoded_size(text.size()) + 3, '\0') {
        const auto [written, read] = base64::decode(bytes_.data(), text.data(), text.size());
        if (text.find_first_not_of('=', read) != std::string_view::npos) fail("character {} is not base64", read + 1);
        bytes_.resize(written);
    }

    std::uint8_t byte() { return *take(1); }
    std::int32_t integer() { return boost::endian::load_big_s32(take(4)); }
    std::string text() {
        const std::size_t size = boost::endian::load_big_u16(take(2));
        return from_java_text({reinterpret_cast<const char*>(take(size)), size});
    }
    std::int32_t count() {
        const std::int32_t value = integer();
        if (value < 0) fail("a count at byte {} is negative", at_ - 4);
        return value;
    }
    TileGrid grid(std::size_t value_limit) {
        TileGrid grid;
        for (std::int32_t chunks = count(); chunks > 0; --chunks) {
            const Vec2 chunk{static_cast<double>(integer()), static_cast<double>(integer())};
            if (length(chunk) * TileGrid::side >= TileGrid::reach) fail("a chunk at byte {} is too far out", at_ - 8);
            const Cell corner = TileGrid::cell_at(chunk * TileGrid::side);
            for (std::int32_t tiles = count(); tiles > 0; --tiles) {
                const int x = byte();
                const int y = byte();
                const std::int32_t value = count();
                if (std::max(x, y) >= TileGrid::side || static_cast<std::size_t>(value) >= value_limit)
                    fail("a tile at byte {} is out of range", at_ - 6);
                grid.set({corner.x + x, corner.y + y}, value);
            }
        }
        return grid;
    }
    // What follows could not be kept through an edit.
    void finish() const {
        if (at_ != bytes_.size()) fail("{} follow its end", counted(bytes_.size() - at_, "unknown byte"));
    }

private:
    const unsigned char* take(std::size_t size) {
        if (size > bytes_.size() - at_) fail("it ends early, after {}", counted(bytes_.size(), "byte"));
        at_ += size;
        return reinterpret_cast<const unsigned char*>(bytes_.data()) + at_ - size;
    }

    std::string bytes_;
    std::size_t at_ = 0;
};

class TileWriter {
public:
    void byte(int value) { bytes_ += static_cast<char>(value); }
    void integer(std::int64_t value) {
        for (int shift = 24; shift >= 0; shift -= 8) byte(static_cast<int>(value >> shift));
    }
    void text(std::string_view words) {
        const std::string bytes = to_java_text(words);
        if (bytes.size() > 0xFFFF) fail("A tile's sprite may have at most 65535 bytes in its name");
        byte(static_cast<int>(bytes.size() >> 8));
        byte(static_cast<int>(bytes.size()));
        bytes_ += bytes;
    }
    void grid(const TileGrid& grid, const std::function<std::int32_t(std::int32_t)>& stored) {
        const auto filled = [](const TileGrid::Chunk& chunk) {
            return std::ssize(chunk.values) - std::ranges::count(chunk.values, TileGrid::nothing);
        };
        integer(std::ranges::count_if(grid.chunks(), filled));
        for (const TileGrid::Chunk& chunk : grid.chunks()) {
            if (filled(chunk) == 0) continue;
            integer(chunk.corner.x / TileGrid::side);
            integer(chunk.corner.y / TileGrid::side);
            integer(filled(chunk));
            for (int slot = 0; slot < std::ssize(chunk.values); ++slot) {
                if (chunk.values[slot] == TileGrid::nothing) continue;
                byte(slot / TileGrid::side);
                byte(slot % TileGrid::side);
                integer(stored(chunk.values[slot]));
            }
        }
    }
    std::string finish() const {
        std::string text(base64::encoded_size(bytes_.size()), '\0');
        base64::encode(text.data(), bytes_.data(), bytes_.size());
        return text;
    }

private:
    std::string bytes_;
};

Vec2 pair_in_key(std::string_view key) {
    const auto parts = split(key, ',');
    const auto x = parts.size() == 2 ? parse_number(parts[0]) : std::nullopt;
    const auto y = x ? parse_number(parts[1]) : std::nullopt;
    if (!x || !y) fail("\"{}\" is not two numbers", key);
    return {*x, *y};
}

Tilemap decode_object_form(const Json& properties) {
    Tilemap tilemap{static_cast<float>(number_at(properties, "tileSize", 1)), whole_at(properties, "zIndex")};
    const JsonObject* chunks = member_at(properties, "chunks").if_object();
    if (!chunks) return tilemap;
    std::map<std::string, std::int32_t> known;
    for (const auto& [chunk_key, tiles] : *chunks) {
        if (!tiles.is_object()) fail("the chunk \"{}\" is not an object", std::string_view(chunk_key));
        const Vec2 corner = pair_in_key(chunk_key) * TileGrid::side;
        for (const auto& [tile_key, tile] : tiles.get_object()) {
            const auto [entry, is_new] = known.emplace(to_json(tile), tilemap.palette.size());
            if (is_new) {
                constexpr std::array<std::string_view, 5> ledges{"NONE", "DOWN", "UP", "LEFT", "RIGHT"};
                const auto ledge = std::ranges::find(ledges, text_at(tile, "ledgeDirection")) - ledges.begin();
                tilemap.palette.push_back({std::string(text_at(tile, "name")), std::string(text_at(tile, "sprite")),
                                           flag_at(tile, "solid"), static_cast<std::uint8_t>(ledge % ledges.size())});
            }
            tilemap.grid.set(TileGrid::cell_at(corner + pair_in_key(tile_key)), entry->second);
        }
    }
    return tilemap;
}

Tilemap decode_text_form(std::string_view text) {
    TileReader reader(text);
    Tilemap tilemap{std::bit_cast<float>(reader.integer()), reader.integer()};
    for (std::int32_t tiles = reader.count(); tiles > 0; --tiles)
        tilemap.palette.push_back({reader.text(), reader.text(), reader.byte(), reader.byte()});
    tilemap.grid = reader.grid(tilemap.palette.size());
    reader.finish();
    return tilemap;
}

constexpr std::array known_collision_types{
    CollisionType{1, "solid", "Solid", "ban", rgb(0xE5484D)},
    CollisionType{2, "ledge-down", "Ledge down", "arrow-down", rgb(0xF59E2B)},
    CollisionType{3, "ledge-up", "Ledge up", "arrow-up", rgb(0xF59E2B)},
    CollisionType{4, "ledge-left", "Ledge left", "arrow-left", rgb(0xF59E2B)},
    CollisionType{5, "ledge-right", "Ledge right", "arrow-right", rgb(0xF59E2B)},
    CollisionType{6, "water", "Water", "tint", rgb(0x3E8EF7)},
    CollisionType{7, "tall-grass", "Tall grass", "leaf", rgb(0x46C46A)},
    CollisionType{8, "ice", "Ice", "snowflake-o", rgb(0xA8E4F5)},
    CollisionType{9, "sand", "Sand", "hourglass-half", rgb(0xE3CF8F)},
    CollisionType{13, "stairs", "Stairs", "signal", rgb(0x8FA6C9)},
    CollisionType{20, "floor-down", "Ledge down, to a lower floor", "angle-double-down", rgb(0xAB6BE8)},
    CollisionType{21, "floor-up", "Ledge up, to a higher floor", "angle-double-up", rgb(0xAB6BE8)},
    CollisionType{22, "floor-left", "Ledge left, to a lower floor", "angle-double-left", rgb(0xAB6BE8)},
    CollisionType{23, "floor-right", "Ledge right, to a higher floor", "angle-double-right", rgb(0xAB6BE8)},
};

} // namespace

std::int32_t Tilemap::palette_index(std::string_view sprite) {
    const auto found = std::ranges::find(palette, sprite, &Tile::sprite);
    if (found != palette.end()) return static_cast<std::int32_t>(found - palette.begin());
    const std::size_t mark = sprite.rfind('#');
    const std::string frame(mark == std::string_view::npos ? "0" : sprite.substr(mark + 1));
    palette.push_back({"Frame_" + frame, std::string(sprite)});
    return static_cast<std::int32_t>(palette.size() - 1);
}

Tilemap decode_tilemap(const Json& properties) try {
    Tilemap tilemap = properties.is_string() ? decode_text_form(text_of(properties)) : decode_object_form(properties);
    if (!std::isnormal(tilemap.tile_size) || tilemap.tile_size < 0) fail("its tile size is not above zero");
    return tilemap;
} catch (const Error& error) {
    fail("The tile layer is damaged: {}", error.what());
}

std::string encode_tilemap(const Tilemap& tilemap) {
    std::vector<std::int32_t> renumbered(tilemap.palette.size(), TileGrid::nothing);
    tilemap.grid.each_in(everywhere, [&](Cell, std::int32_t value) { renumbered[value] = 0; });
    TileWriter writer;
    writer.integer(std::bit_cast<std::int32_t>(tilemap.tile_size));
    writer.integer(tilemap.z_index);
    writer.integer(std::ranges::count(renumbered, 0));
    std::int32_t used = 0;
    for (std::size_t index = 0; index < renumbered.size(); ++index) {
        if (renumbered[index] == TileGrid::nothing) continue;
        renumbered[index] = used++;
        const Tile& tile = tilemap.palette[index];
        writer.text(tile.name);
        writer.text(tile.sprite);
        writer.byte(tile.solid);
        writer.byte(tile.ledge);
    }
    writer.grid(tilemap.grid, [&](std::int32_t value) { return renumbered[value]; });
    return writer.finish();
}

TileGrid& CollisionMap::level(std::int32_t elevation) {
    for (auto& [height, grid] : levels)
        if (height == elevation) return grid;
    return levels.emplace_back(elevation, TileGrid()).second;
}

CollisionMap decode_collision(std::string_view text) try {
    CollisionMap map;
    if (text.empty()) return map;
    TileReader reader(text);
    for (std::int32_t levels = reader.count(); levels > 0; --levels) {
        const std::int32_t elevation = reader.integer();
        map.levels.emplace_back(elevation, reader.grid(std::numeric_limits<std::size_t>::max()));
    }
    reader.finish();
    return map;
} catch (const Error& error) {
    fail("The collision data is damaged: {}", error.what());
}

std::string encode_collision(const CollisionMap& map) {
    TileWriter writer;
    writer.integer(std::ssize(map.levels));
    for (const auto& [elevation, grid] : map.levels) {
        writer.integer(elevation);
        writer.grid(grid, std::identity());
    }
    return writer.finish();
}

std::span<const CollisionType> collision_types() { return known_collision_types; }

const CollisionType* find_collision_type(std::int32_t id) {
    const auto found = std::ranges::find(known_collision_types, id, &CollisionType::id);
    return found == known_collision_types.end() ? nullptr : &*found;
}

} // namespace diorama::prefab
