#include "names.hpp"

#include <diorama/kit/error.hpp>

#include <algorithm>
#include <array>

namespace diorama::dungeon::names {

const Entry* find(Table table, int id) {
    const auto rows = entries(table);
    const auto row = std::ranges::lower_bound(rows, id, {}, &Entry::id);
    return row != rows.end() && row->id == id ? &*row : nullptr;
}

std::string_view name(Table table, int id) {
    if (const Entry* entry = find(table, id)) return entry->name;
    switch (table) {
    case Table::object: return "Unused object";
    case Table::door: return "Unknown door";
    case Table::sprite: return "Unknown sprite";
    case Table::overlord: return "Unknown overlord";
    case Table::chest_item: return "Unknown item";
    case Table::pot_item: return id >= 0x80 ? "Hole" : "Unknown item";
    default: return "Unnamed";
    }
}

std::string id_text(Table table, int id) { return fmt::format("{:0{}X}", id, table == Table::object ? 3 : 2); }

std::string label(Table table, int id) { return std::string(name(table, id)) + " (" + id_text(table, id) + ")"; }

Resize resize_of(int object_id) {
    if (object_id >= 0x100) return Resize::none;
    if (object_id >= 0x09 && object_id <= 0x20)
        return (object_id - 0x08) % 4 < 2 ? Resize::up_right : Resize::down_right;
    if (object_id < 0x60) return Resize::right;
    if (object_id < 0xA0) return Resize::down;
    if (object_id < 0xB0) return Resize::down_right;
    return object_id < 0xC0 ? Resize::right : Resize::area;
}

bool zero_is_longest(int object_id) {
    constexpr std::array ids{0x00, 0x01, 0x02, 0x60, 0x61, 0x62, 0x90, 0x91, 0x92, 0x93, 0xB6, 0xB7, 0xB8, 0xB9};
    return std::ranges::binary_search(ids, object_id);
}

} // namespace diorama::dungeon::names
