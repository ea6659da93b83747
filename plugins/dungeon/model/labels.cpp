#include "model/labels.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <algorithm>
#include <cctype>

namespace diorama::dungeon {

using names::Table;

namespace {

struct Synonyms {
    std::string_view ours; // a part of a name
    std::string_view everyday;
    std::string_view meant = {}; // how the name starts that they mean above all others
};

constexpr Synonyms synonyms[] = {{"column", " pillar pillars", "columns"},
                                 {"carpet", " rug"},
                                 {" pit", " hole", "square pit"},
                                 {" rail", " fence"},
                                 {"shelves", " shelf bookcase"},
                                 {" seat", " chair stool"},
                                 {"small ornament a", " chair stool", "small ornament a"},
                                 {"wall ornament", " banners"},
                                 {"wall lamp", " torch"},
                                 {"soldier", " guard"},
                                 {"deep water", " pool", "deep water"},
                                 {"outside", " exit"},
                                 {"to bomb", " bomb bombable cracked", "wall to bomb"},
                                 {"that bombs", " bombable cracked"},
                                 {"clear the", " kill defeat enemies", "clear the room"},
                                 {"doors open", " shutters"}};

bool is_meant_by(std::string_view name, const std::string& word) {
    return std::ranges::any_of(synonyms, [&](const Synonyms& row) {
        return !row.meant.empty() && name.starts_with(row.meant) &&
               std::ranges::count(split(row.everyday, ' '), word) != 0;
    });
}

} // namespace

std::string_view name_group(Table table) {
    switch (table) {
    case Table::object: return "objects";
    case Table::sprite: return "sprites";
    case Table::overlord: return "overlords";
    case Table::door: return "doors";
    case Table::chest_item: return "items";
    case Table::pot_item: return "potItems";
    case Table::tag: return "tags";
    case Table::dungeon: return "dungeons";
    default: return {};
    }
}

std::string_view name_in(const Project& project, Table table, int id) {
    const std::string_view own = project.name(name_group(table), id);
    return own.empty() ? names::name(table, id) : own;
}

std::string id_and_name(const Project& project, Table table, int id) {
    return fmt::format("{}  {}", names::id_text(table, id), name_in(project, table, id));
}

std::vector<int> named_ids(const Project& project, Table table) {
    std::set<int> ids;
    for (const names::Entry& entry : names::entries(table)) ids.insert(entry.id);
    if (const auto own = project.names.find(name_group(table)); own != project.names.end())
        for (const auto& named : own->second) ids.insert(named.first);
    return {ids.begin(), ids.end()};
}

std::string thing_title(const Project& project, const Room& room, Thing thing) {
    const auto holding = [&](std::string title, Table table, int item) {
        return title.append(": ").append(name_in(project, table, item));
    };
    switch (thing.kind) {
    case Kind::object: {
        const Object& object = room.lists.at(thing.list).at(thing.index);
        std::string title = id_and_name(project, Table::object, object.id);
        if (object.chest) return holding(title, Table::chest_item, object.chest->item);
        for (const int item : items_under(room, thing)) title = holding(title, Table::pot_item, room.items[item].item);
        return title;
    }
    case Kind::door: return id_and_name(project, Table::door, room.doors.at(thing.index).type);
    case Kind::sprite: {
        const Sprite& sprite = room.sprites.at(thing.index);
        return id_and_name(project, table_of(sprite), sprite.id);
    }
    case Kind::item: return id_and_name(project, Table::pot_item, room.items.at(thing.index).item);
    case Kind::block: return room.blocks.at(thing.index).trigger != 0 ? "Trigger block" : "Pushable block";
    case Kind::torch: return room.torches.at(thing.index).lit != 0 ? "Lit torch" : "Torch";
    case Kind::spawn: return fmt::format("Spawn point {}", thing.index);
    case Kind::entrance: break;
    }
    const std::string_view own = project.name("entrances", thing.index);
    return fmt::format("Entrance {:02X}{}{}", thing.index, own.empty() ? "" : "  ", own);
}

std::string thing_name(const Project& project, const Room& room, Thing thing) {
    const std::string title = thing_title(project, room, thing);
    const std::size_t gap = title.find("  ");
    return gap == std::string::npos ? title : title.substr(gap + 2);
}

bool matches_name(std::string_view name, std::string_view query) {
    std::string words = lower_case(name);
    for (const Synonyms& row : synonyms)
        if (words.find(row.ours) != std::string::npos) words += row.everyday;
    return matches_search(words, query);
}

int search_rank(std::string_view label, std::string_view query) {
    const std::string wanted = lower_case(trimmed(query)), text = lower_case(label);
    const std::size_t gap = text.find("  ");
    const std::string name = gap == std::string::npos ? text : text.substr(gap + 2);
    if (wanted.empty() || name == wanted) return 0;
    const auto id = parse_integer("0x" + text.substr(0, gap));
    if (id && id == parse_integer(wanted.starts_with("0x") ? wanted : "0x" + wanted)) return 1;
    if (is_meant_by(name, wanted)) return 1;
    // Whole words before parts of words, so that "up" finds "Stairs up" before "Stairs down, upper level".
    std::string words = " " + name + " ";
    std::ranges::replace(words, ',', ' ');
    const auto is_whole = [&](const std::string& word) {
        return words.find(" " + word + " ") != std::string::npos || words.find(" " + word + "s ") != std::string::npos;
    };
    if (std::ranges::all_of(split(wanted, ' '), is_whole)) return 2;
    return matches_search(text, wanted) ? 3 : 4;
}

std::string field_title(std::string_view name) {
    using Pair = std::pair<std::string_view, std::string_view>;
    constexpr std::array<Pair, 10> titles{{{"floor-upper", "Upper floor"},
                                           {"floor-lower", "Lower floor"},
                                           {"layer-mode", "Layers"},
                                           {"collision-mode", "Collision"},
                                           {"palette", "Palette set"},
                                           {"spriteset", "Sprite set"},
                                           {"pit", "Pits"},
                                           {"sprite-sort", "Layered sprites"},
                                           {"damaging-pits", "Pits hurt"},
                                           {"exit-door", "Outside door"}}};
    if (const auto* found = std::ranges::find(titles, name, &Pair::first); found != titles.end())
        return std::string(found->second);
    std::string title(name);
    std::ranges::replace(title, '-', ' ');
    if (const std::size_t digit = title.find_first_of("1234"); digit != std::string::npos) title.insert(digit, " ");
    if (!title.empty()) title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
    return title;
}

std::string room_number(int room) { return fmt::format("{:03X}", room); }

std::optional<int> sprite_like(Table table, int item) {
    constexpr std::array pot_sprites{0xD9, 0x3E, 0x79, 0xD9, 0xDC, 0xD8, 0xDA, 0xE4, 0xE1, 0xDC, 0xD8,
                                     0xDF, 0xE0, 0x0B, 0x42, 0xD3, 0x41, 0xD4, 0xD9, 0xE3, 0xD8};
    if (table == Table::pot_item)
        return item >= 1 && item <= std::ssize(pot_sprites) ? std::optional(pot_sprites[item - 1]) : std::nullopt;
    using Pair = std::pair<int, int>;
    constexpr std::array<Pair, 17> chest_sprites{{{0x17, 0xEB},
                                                  {0x24, 0xE4},
                                                  {0x26, 0xEA},
                                                  {0x27, 0xDC},
                                                  {0x28, 0xDD},
                                                  {0x29, 0xE7},
                                                  {0x31, 0xDE},
                                                  {0x32, 0xE5},
                                                  {0x34, 0xD9},
                                                  {0x35, 0xDA},
                                                  {0x36, 0xDB},
                                                  {0x3E, 0xEA},
                                                  {0x3F, 0xEA},
                                                  {0x42, 0xD8},
                                                  {0x44, 0xE2},
                                                  {0x45, 0xDF},
                                                  {0x47, 0xDB}}};
    const auto* found = std::ranges::find(chest_sprites, item, &Pair::first);
    return found != chest_sprites.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace diorama::dungeon
