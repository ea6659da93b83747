#include "panels/room_index.hpp"

#include "checks/rules.hpp"
#include "engine/doors.hpp"
#include "model/labels.hpp"

#include <diorama/kit/error.hpp>

#include <algorithm>

namespace diorama::dungeon {
namespace {

using names::Table;

std::vector<Chest> chests_in(const Room& room) {
    std::vector<Chest> chests;
    for (const ObjectList& list : room.lists)
        for (const Object& object : list)
            if (object.chest) chests.push_back(*object.chest);
    return chests;
}

// The most numerous sprite of a category, or of any.
std::string commonest_sprite(const Project& project, const Room& room, std::string_view category = {}) {
    std::map<int, int> counts;
    for (const Sprite& sprite : room.sprites) {
        const names::Entry* entry = names::find(Table::sprite, sprite.id);
        if (sprite.overlord == 0 && (category.empty() || (entry && entry->category == category))) ++counts[sprite.id];
    }
    if (counts.empty()) return {};
    const auto most = std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
    const std::string name(name_in(project, Table::sprite, most->first));
    return most->second > 1 ? fmt::format("{} ×{}", name, most->second) : name;
}

std::string what_stands_out(const Project& project, const Room& room, std::optional<int> entrance) {
    if (is_vacant(room)) return "Empty room";
    for (const std::string_view category : {names::bosses_category, names::people_category})
        if (std::string name = commonest_sprite(project, room, category); !name.empty()) return name;
    if (const auto chests = chests_in(room); !chests.empty()) {
        const Chest best = std::ranges::max(chests, {}, &Chest::big);
        return fmt::format("{}: {}", best.big != 0 ? "Big chest" : "Chest",
                           name_in(project, Table::chest_item, best.item));
    }
    if (entrance) return thing_title(project, room, {Kind::entrance, *entrance});
    if (std::string name = commonest_sprite(project, room); !name.empty()) return name;
    if (!room.torches.empty()) return "Torch room";
    if (!room.blocks.empty()) return "Block room";
    return room.doors.size() > 1 ? "Passage" : "Quiet room";
}

std::string keywords_of(const Project& project, const Room& room, const RoomSummary& summary) {
    std::string words =
        fmt::format("0x{:03X} 0x{:X} {} {}", room.id, room.id, summary.name, group_title(project, summary.group));
    const auto add = [&](Table table, int id) { words.append(" ").append(name_in(project, table, id)); };
    for (const Sprite& sprite : room.sprites) {
        add(table_of(sprite), sprite.id);
        if (sprite.key != 0) words += sprite.key == 1 ? " Small key" : " Big key";
    }
    for (const Chest& chest : chests_in(room)) add(Table::chest_item, chest.item);
    for (const PotItem& item : room.items) add(Table::pot_item, item.item);
    for (const Door& door : room.doors)
        if (needs_small_key(door.type)) add(Table::door, door.type);
    for (const int tag : {room.header.tag1, room.header.tag2})
        if (tag != 0) add(Table::tag, tag);
    return words;
}

} // namespace

bool is_vacant(const Room& room) { return is_blank(room) && room.sprites.empty(); }

void RoomIndex::update(const Dungeon& dungeon, const Project& project) {
    const Revisions& now = dungeon.revisions();
    const bool renamed = names_ != project.names;
    if (revisions_ && revisions_->any == now.any && !renamed) return;
    const bool all = !revisions_ || renamed || revisions_->entrances != now.entrances;
    const auto& entrances = dungeon.globals().entrances;
    const NearestEntrances nearest = nearest_entrances(dungeon);

    for (int id = 0; id < room_count; ++id) {
        const Room& room = dungeon.room(id);
        RoomSummary& summary = rooms_[id];
        const Entrance* way_in = nearest[id] >= 0 ? &entrances.at(nearest[id]) : nullptr;
        int group = is_vacant(room) ? RoomSummary::unused : RoomSummary::unreached;
        if (way_in) group = way_in->dungeon;
        summary.main_blockset = way_in ? way_in->blockset : -1;
        if (!all && group == summary.group && revisions_->rooms[id] == now.rooms[id]) continue;

        summary.group = group;
        summary.name = project.name("rooms", id);
        if (summary.name.empty())
            summary.name = what_stands_out(project, room,
                                           way_in && way_in->room == id ? std::optional(nearest[id]) : std::nullopt);
        summary.keywords = keywords_of(project, room, summary);
    }
    revisions_ = now;
    names_ = project.names;
}

std::string_view group_title(const Project& project, int group) {
    if (group == RoomSummary::unreached) return "No entrance leads here";
    return group == RoomSummary::unused ? "Empty rooms" : name_in(project, Table::dungeon, group);
}

} // namespace diorama::dungeon
