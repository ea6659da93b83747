// Turns the text pictures in art/ into graphics sheets and tile words. docs/dungeon-playtest.md gives the format.
#pragma once

#include <array>
#include <cstdint>
#include <istream>
#include <map>
#include <ostream>
#include <string>
#include <vector>

namespace diorama::dungeon::demo {

class Art {
public:
    // Throws a runtime_error that starts with the line number.
    void read(std::istream& text);
    void write_assembly(std::ostream& out) const;

private:
    using Rows = std::vector<std::string>;
    using Tile = std::array<std::uint8_t, 64>;

    struct Statement {
        std::string verb;
        std::string name;
        std::map<std::string, std::string> options;
        Rows rows;

        bool has(const std::string& option) const { return options.contains(option); }
        int number(const std::string& option) const;
    };
    struct Sheet {
        int first_tile = 0;
        int frame_start = 0;
        int used = 0;
        bool share_tiles = true;
        std::array<Tile, 64> tiles{};
    };

    void run(Statement statement);
    void add_picture(const Statement& statement);
    void add_sprite(const Statement& statement);
    int place(const Tile& tile, int type);
    Sheet& sheet();
    static Tile cut(const Rows& rows, int column, int row);

    std::map<int, Sheet> sheets_;
    int current_ = -1;
    std::map<std::string, Rows> drawings_;
    std::map<std::string, std::vector<int>> pictures_; // width, height, then tile words
    std::map<std::string, int> sprites_;
    std::array<int, 512> tile_types_{};
};

} // namespace diorama::dungeon::demo
