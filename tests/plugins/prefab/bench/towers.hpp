// The large scene that the benchmarks share.
#pragma once

#include "../model/tower.hpp"

#include <fmt/core.h>

namespace diorama::prefab::test {

inline constexpr std::size_t tower_count = 20'000;

inline std::string tower_id(std::size_t tower, std::size_t node) { return fmt::format("{:08x}", tower * 5 + node); }

// Each tower overrides its position and its Helmet's zIndex.
struct Towers {
    diorama::test::TempFolder folder;
    Path prefab = folder.write("tower.prefab.json", tower_text());
    Path scene = folder.write("towers.scene", text());

    static std::string text() {
        JsonArray records;
        for (std::size_t tower = 0; tower < tower_count; ++tower) {
            const auto id = [&](std::size_t node) { return tower_id(tower, node); };
            const std::size_t column = tower % 200, row = tower / 200;
            const JsonObject position{
                {"localPosition", xyz(3.0 * static_cast<double>(column), 4.0 * static_cast<double>(row))}};
            records.push_back(instance_record(id(0), "tower", "", "", {{transform_type, position}}));
            records.push_back(instance_record(id(1), "tower", id(0), "guard"));
            records.push_back(instance_record(id(2), "tower", id(1), "helmet", z_override(17)));
            records.push_back(instance_record(id(3), "tower", id(1), "spear"));
            records.push_back(instance_record(id(4), "tower", id(0), "flag"));
        }
        return scene_text(records);
    }
};

} // namespace diorama::prefab::test
