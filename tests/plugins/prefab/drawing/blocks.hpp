// A sheet of four plain squares, half a unit wide, and a guard tower drawn with them.
#pragma once

#include "../model/tower.hpp"

#include <diorama/kit/bitmap.hpp>

#include <array>

namespace diorama::prefab::test {

inline constexpr std::array block_colours{rgb(0xFF0000), rgb(0x00FF00), rgb(0x0000FF), rgb(0xFFFFFF)};

inline std::string blocks_png() {
    Bitmap sheet(16, 16);
    for (int y = 0; y < sheet.height; ++y)
        for (int x = 0; x < sheet.width; ++x) sheet.at(x, y) = block_colours[y / 8 * 2 + x / 8];
    return encode_png(sheet);
}

inline void write_blocks(const diorama::test::TempFolder& folder) {
    folder.write("blocks.png", blocks_png());
    folder.write(".metadata/blocks.png.meta",
                 R"({"spriteMode": "MULTIPLE", "grid": {"spriteWidth": 8, "spriteHeight": 8}})");
}

inline JsonObject& properties_in(Json& record, std::size_t component) {
    return record.at("components").at(component).at("properties").as_object();
}

inline std::string drawn_tower_text() {
    JsonArray nodes = tower_nodes();
    for (std::size_t node = 0; node < nodes.size(); ++node)
        properties_in(nodes[node], 1)["sprite"] = "blocks.png#" + std::to_string(node % 4);
    return prefab_text("tower", nodes, "Guard Tower");
}

} // namespace diorama::prefab::test
