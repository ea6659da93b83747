#include "art.hpp"

#include "engine/drawing.hpp"
#include "storage/sheets.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace diorama::dungeon::demo {
namespace {

constexpr int mirror_bit = 0x4000;
constexpr int flip_bit = 0x8000;

void require(bool condition, const std::string& complaint) {
    if (!condition) throw std::runtime_error(complaint);
}

std::vector<std::string> transposed(const std::vector<std::string>& rows) {
    std::vector<std::string> columns(rows[0].size());
    for (const std::string& row : rows)
        for (std::size_t x = 0; x < row.size(); ++x) columns[x] += row[x];
    return columns;
}

std::vector<int> hex_list(const std::string& text) {
    std::vector<int> values;
    std::istringstream parts(text);
    for (std::string part; std::getline(parts, part, ',');) values.push_back(std::stoi(part, nullptr, 16));
    return values;
}

Bytes three_planes(const std::array<std::array<std::uint8_t, 64>, 64>& tiles) {
    constexpr int depth = 3, across = sheet_width / 8;
    Bytes pixels;
    for (std::size_t first = 0; first < tiles.size(); first += across)
        for (int y = 0; y < 8; ++y)
            for (int x = 0; x < sheet_width; ++x) pixels.push_back(tiles[first + x / 8][y * 8 + x % 8]);
    Bytes planes(pixels.size() * depth / 8);
    set_sheet_pixels(planes, depth, pixels);
    return planes;
}

void write_values(std::ostream& out, const char* directive, const auto& values) {
    for (const int value : values) out << "    " << directive << ' ' << value << '\n';
}

} // namespace

int Art::Statement::number(const std::string& option) const {
    require(has(option), "the option " + option + " is missing");
    return std::stoi(options.at(option), nullptr, 16);
}

void Art::read(std::istream& text) {
    std::vector<std::pair<int, Statement>> statements;
    int number = 0;
    for (std::string line; std::getline(text, line);) {
        ++number;
        std::istringstream words(line);
        std::string first;
        if (!(words >> first) || first[0] == '#') continue;
        if (first.find_first_not_of(".1234567") == std::string::npos && !statements.empty()) {
            statements.back().second.rows.push_back(first);
            continue;
        }
        Statement statement;
        statement.verb = first;
        words >> statement.name;
        for (std::string option; words >> option;) {
            const std::size_t equals = option.find('=');
            statement.options[option.substr(0, equals)] = option.substr(equals + 1);
        }
        statements.emplace_back(number, statement);
    }
    for (const auto& [line, statement] : statements) {
        try {
            run(statement);
        } catch (const std::exception& error) {
            throw std::runtime_error(std::to_string(line) + ": " + error.what());
        }
    }
}

void Art::run(Statement statement) {
    if (statement.verb == "sheet") {
        current_ = std::stoi(statement.name, nullptr, 16);
        sheets_[current_] = {.first_tile = statement.number("tile"), .share_tiles = !statement.has("fixed")};
        if (statement.has("skip")) sheet().used = statement.number("skip");
        return;
    }
    if (statement.verb == "frame") {
        sheet().used = sheet().frame_start += 16;
        return;
    }
    Rows& rows = statement.rows;
    if (statement.has("from")) {
        require(drawings_.contains(statement.options["from"]), "there is no picture " + statement.options["from"]);
        rows = drawings_[statement.options["from"]];
    }
    require(!rows.empty() && rows.size() % 8 == 0 && rows[0].size() % 8 == 0, "sides must be multiples of 8 pixels");
    for (const std::string& row : rows) require(row.size() == rows[0].size(), "the rows differ in length");
    if (statement.has("transpose")) rows = transposed(rows);
    if (statement.has("flip")) std::ranges::reverse(rows);
    if (statement.has("mirror"))
        for (std::string& row : rows) std::ranges::reverse(row);
    drawings_[statement.name] = rows;

    if (statement.verb == "sprite") return add_sprite(statement);
    require(statement.verb == "picture", "unknown statement " + statement.verb);
    add_picture(statement);
}

Art::Sheet& Art::sheet() {
    require(current_ >= 0, "start a sheet first");
    return sheets_[current_];
}

Art::Tile Art::cut(const Rows& rows, int column, int row) {
    Tile tile{};
    for (int pixel = 0; pixel < 64; ++pixel) {
        const char ink = rows[row * 8 + pixel / 8][column * 8 + pixel % 8];
        tile[pixel] = ink == '.' ? 0 : ink - '0';
    }
    return tile;
}

// Returns the tile number and flip bits, using a tile that is already on the sheet where one fits.
int Art::place(const Tile& tile, int type) {
    Sheet& target = sheet();
    const int first = target.first_tile - target.frame_start;
    for (int index = target.frame_start; target.share_tiles && index < target.used; ++index) {
        if (tile_types_.at(first + index) != type) continue;
        for (const int bits : {0, mirror_bit, flip_bit, mirror_bit | flip_bit}) {
            const int turn = ((bits & mirror_bit) != 0 ? 7 : 0) | ((bits & flip_bit) != 0 ? 56 : 0);
            int same = 0;
            while (same < 64 && target.tiles[index][same ^ turn] == tile[same]) ++same;
            if (same == 64) return (first + index) | bits;
        }
    }
    require(target.used < 64, "the sheet is full");
    const int number = first + target.used;
    target.tiles[target.used++] = tile;
    tile_types_.at(number) = type;
    return number;
}

void Art::add_picture(const Statement& statement) {
    const int width = static_cast<int>(statement.rows[0].size() / 8);
    const int height = static_cast<int>(statement.rows.size() / 8);
    const std::vector<int> types = hex_list(statement.has("type") ? statement.options.at("type") : "0");
    const std::vector<int> fronts = hex_list(statement.has("front") ? statement.options.at("front") : "0");
    std::vector<int> words{width, height};
    for (int cell = 0; cell < width * height; ++cell) {
        const int tile = place(cut(statement.rows, cell % width, cell / width), types[cell % types.size()]);
        words.push_back(tile | statement.number("palette") << 10 | fronts[cell % fronts.size()] * priority_bit);
    }
    // A second drawing of a picture is another frame or another blockset's version, so it must use the same tiles.
    require(pictures_.emplace(statement.name, words).first->second == words,
            "this differs in tiles from its first drawing");
}

void Art::add_sprite(const Statement& statement) {
    require(statement.rows.size() == 16 && statement.rows[0].size() == 16, "a sprite is 16 by 16 pixels");
    Sheet& target = sheet();
    require(target.used < 16, "the sheet is full");
    const int corner = target.used / 8 * 32 + target.used % 8 * 2;
    ++target.used;
    for (int part = 0; part < 4; ++part)
        target.tiles[corner + part / 2 * 16 + part % 2] = cut(statement.rows, part % 2, part / 2);
    sprites_[statement.name] = (target.first_tile + corner) | (statement.number("palette") - 8) << 9;
}

void Art::write_assembly(std::ostream& out) const {
    out << ".segment \"SHEETS\"\n";
    for (const auto& [id, contents] : sheets_) {
        const Bytes planes = three_planes(contents.tiles);
        out << "sheet_" << id << ":\n";
        write_values(out, ".byte", is_compressed_sheet(id) ? compress(planes) : planes);
    }
    out << ".segment \"PICTURES\"\n";
    for (const auto& [name, words] : pictures_) {
        out << "picture_" << name << ":\n";
        write_values(out, ".word", words);
    }
    for (const auto& [name, word] : sprites_) out << "sprite_" << name << " = " << word << '\n';
    for (std::size_t tile = 0; tile < tile_types_.size(); ++tile)
        out << "tile_type_" << tile << " = " << tile_types_[tile] << '\n';
}

} // namespace diorama::dungeon::demo
