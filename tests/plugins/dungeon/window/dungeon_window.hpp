// The demo cartridge in the real window, with the mouse addressed in tiles.
#pragma once

#include "support/app.hpp"

#include <diorama/kit/bitmap.hpp>
#include <diorama/kit/text.hpp>

#include <gmock/gmock.h>

namespace diorama::dungeon {

// Exported numbers are decimal, or "0x" text for ids; those that are 0 may be absent.
inline int number_in(const Json& record, std::string_view key) {
    const Json* value = record.as_object().if_contains(key);
    if (!value) return 0;
    return static_cast<int>(value->is_string() ? parse_integer(text_of(*value)).value_or(-1) : integer_of(*value));
}

class DungeonWindow : public testing::Test {
protected:
    static constexpr int empty_room = 0x77;
    static constexpr int gate_hall = 0x31;

    static JsonArray tile(double x, double y) { return {(x + 0.5) / 64, (y + 0.5) / 64}; }

    void click_tile(double x, double y, JsonObject options = {}) {
        options["at"] = tile(x, y);
        window.click("Room/Tiles", options);
    }
    void drag_tiles(Vec2 from, Vec2 to, JsonObject options = {}) {
        options["at"] = tile(from.x, from.y);
        options["to-at"] = tile(to.x, to.y);
        window.drag_to("Room/Tiles", "Room/Tiles", options);
    }
    // Takes something from the picker.
    void take(std::string_view page, std::string_view search, std::string_view cell) {
        window.click("Add/" + std::string(page));
        window.enter("Add/Search", search);
        window.click("Add/" + std::string(cell));
    }
    void choose(std::string_view dropdown, std::string_view option, std::string_view search = {}) {
        window.click(dropdown);
        if (!search.empty()) window.type(search);
        window.click(option);
    }

    void show(int room) { window.run("dungeon.show", {{"room", room}}); }
    void add_object(int id, int x, int y, int size = 0) {
        window.run("dungeon.add-object", {{"id", id}, {"x", x}, {"y", y}, {"size", size}});
    }
    void start_empty() { show(empty_room); }

    Json room() { return window.run("dungeon.room"); }
    int front_room() { return number_in(window.run("dungeon.show"), "room"); }
    JsonArray all(std::string_view kind) {
        const Json contents = room();
        const Json* list = contents.as_object().if_contains(kind);
        return list ? list->as_array() : JsonArray();
    }
    int field(std::string_view kind, std::size_t index, std::string_view key) {
        return number_in(all(kind).at(index), key);
    }
    std::pair<int, int> place_of(std::string_view kind, std::size_t index) {
        return {field(kind, index, "x"), field(kind, index, "y")};
    }
    int header(std::string_view key) { return number_in(room().at("header"), key); }
    std::string selection() { return to_json(window.run("edit.selection").at("selection").at("things")); }

    // The window's pixels over some tiles of the room.
    std::vector<Colour> pixels(Vec2 first_tile, Vec2 last_tile) {
        window.screenshot(folder / "window.png");
        const Bitmap picture = decode_png(read_file(folder / "window.png"));
        const JsonArray bounds = window.widget("Room/Tiles").at("bounds").as_array();
        const Vec2 corner{number_of(bounds[0]), number_of(bounds[1])};
        const double side = (number_of(bounds[2]) - corner.x) / 64;
        const Vec2 from = corner + first_tile * side;
        const Vec2 to = corner + (last_tile + Vec2{1, 1}) * side;
        std::vector<Colour> found;
        for (int y = static_cast<int>(from.y); y < to.y; ++y)
            for (int x = static_cast<int>(from.x); x < to.x; ++x) found.push_back(picture.at(x, y));
        return found;
    }

    test::TempFolder folder;
    std::string rom = folder.copy(test::examples_of("dungeon") / "demo.sfc");
    test::Window window{{"--plugins", "dungeon", rom}};
};

} // namespace diorama::dungeon
