#include "engine/connections.hpp"

#include "engine/doors.hpp"
#include "engine/tags.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace diorama::dungeon {
namespace {

constexpr int warp_door_type = 0x46, exit_marker = 0x12, blast_wall = 0x30;
constexpr int warp_tile = 0xFCA;

bool is_room(int id) { return id >= 0 && id < room_count; }

bool is_passage(const Door& door) {
    return is_outer_door(door) && !is_marker_door(door.type) && !is_stair_door(door.type) && door.type != blast_wall;
}

bool can_be_fallen_into(int id) {
    const bool is_rim = (id >= 0x023 && id <= 0x02E) || id == 0x06A || id == 0x06B;
    const bool is_pit_wall = id == 0x007 || id == 0x008 || id == 0x067 || id == 0x068;
    return id == 0x0A4 || id == 0xFE6 || id == 0xFC7 || is_rim || is_pit_wall;
}

bool has_stairs(const Room& room) {
    return std::ranges::any_of(room.lists, [](const ObjectList& list) {
        return std::ranges::any_of(list, [](const Object& object) { return stairs_rank(object.id).has_value(); });
    });
}

void add_door_links(std::vector<Link>& links, const Dungeon& dungeon, const Room& room) {
    for (int index = 0; index < std::ssize(room.doors); ++index) {
        const Door& door = room.doors[index];
        if (!is_passage(door) || leads_outdoors(room, door)) continue;
        Link link{Link::door, room_beside(room.id, door.direction), Thing{Kind::door, index}};
        if (door.type == warp_door_type && door.direction >= west) {
            link.way = Link::warp_door;
            link.to = door.direction == west ? room.header.stairs3 : room.header.stairs4;
            if (!is_room(link.to)) link.to = no_room;
        }
        link.answered = link.to != no_room && partner_door(dungeon.room(link.to), door) != nullptr;
        links.push_back(link);
    }
}

using RoomGraph = std::vector<std::vector<Link>>;

RoomGraph answered_links(const Dungeon& dungeon) {
    RoomGraph graph(room_count);
    for (int id = 0; id < room_count; ++id) {
        graph[id] = links_from(dungeon, dungeon.room(id));
        std::erase_if(graph[id], [](const Link& link) { return !link.answered; });
    }
    return graph;
}

NearestEntrances search_from_entrances(const Globals& globals, const RoomGraph& graph) {
    NearestEntrances nearest;
    nearest.fill(-1);
    std::vector<int> reached;
    const auto reach = [&](int room, int entrance) {
        if (!is_room(room) || nearest[room] >= 0) return;
        nearest[room] = entrance;
        reached.push_back(room);
    };
    const auto spread = [&](bool by_pits) {
        for (std::size_t next = 0; next < reached.size();) {
            const int from = reached[next++];
            for (const Link& link : graph[from])
                if (by_pits || link.way != Link::pit) reach(link.to, nearest[from]);
        }
    };
    for (int id = 0; id < std::ssize(globals.entrances); ++id) reach(globals.entrances[id].room, id);
    spread(false);
    for (const Entrance& spawn : globals.spawns)
        if (spawn.entrance < std::ssize(globals.entrances)) reach(spawn.room, spawn.entrance);
    spread(false);
    // Pits come last. Headers overlap, so a room whose holes only show its lower layer may name any room at all.
    spread(true);
    return nearest;
}

// Takes from `left` a room and all that doors join to it.
std::vector<int> take_floor(const Dungeon& dungeon, std::set<int>& left) {
    std::vector<int> floor{left.extract(left.begin()).value()};
    for (std::size_t next = 0; next < floor.size(); ++next) {
        for (const Link& link : links_from(dungeon, dungeon.room(floor[next])))
            if (link.way == Link::door && link.answered && left.erase(link.to) > 0) floor.push_back(link.to);
    }
    return floor;
}

} // namespace

bool leads_outdoors(const Room& room, const Door& door) {
    constexpr std::array exits{0x04, 0x0A, 0x0C, 0x0E, 0x10, 0x2A};
    return std::ranges::count(exits, door.type) > 0 || std::ranges::any_of(room.doors, [&](const Door& other) {
               return other.type == exit_marker && other.direction == door.direction && other.position == door.position;
           });
}

const Door* partner_door(const Room& next_room, const Door& door) {
    const auto found = std::ranges::find_if(next_room.doors, [&](const Door& other) {
        return is_passage(other) && other.direction == (door.direction ^ 1) && other.position % 3 == door.position % 3;
    });
    return found == next_room.doors.end() ? nullptr : &*found;
}

int room_beside(int room, int direction) {
    constexpr std::array steps{-rooms_across, rooms_across, -1, 1};
    const int other = room + steps[direction & 3];
    return is_room(other) && (direction < west || other / rooms_across == room / rooms_across) ? other : no_room;
}

std::optional<int> stairs_rank(int object_id) {
    switch (object_id) {
    case 0x12D: return 0;
    case 0x138: return 1;
    case 0x13A: return 2;
    case 0xF9E:
    case 0xFA6: return 3;
    case 0xFA0:
    case 0xFA8: return 4;
    case 0x12E:
    case 0x12F: return 5;
    case 0x139: return 6;
    case 0x13B: return 7;
    case 0xF9F:
    case 0xFA7: return 8;
    case 0xFA1:
    case 0xFA9: return 9;
    default: return std::nullopt;
    }
}

std::vector<Link> links_from(const Dungeon& dungeon, const Room& room) {
    std::vector<Link> links;
    add_door_links(links, dungeon, room);

    const Header& header = room.header;
    const std::array destinations{header.stairs1, header.stairs2, header.stairs3, header.stairs4};
    std::size_t stairs = 0;
    std::optional<Thing> pit;
    for (int list = 0; list < list_count; ++list) {
        for (int index = 0; index < std::ssize(room.lists[list]); ++index) {
            const int id = room.lists[list][index].id;
            const Thing thing{Kind::object, index, list};
            if (stairs_rank(id)) {
                const int to =
                    stairs < destinations.size() && is_room(destinations[stairs]) ? destinations[stairs] : no_room;
                links.push_back({Link::stairs, to, thing, to != no_room && has_stairs(dungeon.room(to))});
                ++stairs;
            } else if (id == warp_tile || (!pit && !header.damaging_pits && can_be_fallen_into(id))) {
                pit = thing;
            }
        }
    }
    // A destination byte of 0 is how rooms say that they have none, unless a warp tile uses it.
    const bool has_holes = !header.damaging_pits && (opens_holes(header.tag1) || opens_holes(header.tag2));
    const bool warps = pit && room.lists[pit->list][pit->index].id == warp_tile;
    if ((pit || has_holes) && is_room(header.pit) && (warps || header.pit % 0x100 != 0))
        links.push_back({Link::pit, header.pit, pit, true});
    return links;
}

NearestEntrances nearest_entrances(const Dungeon& dungeon) {
    return search_from_entrances(dungeon.globals(), answered_links(dungeon));
}

std::vector<int> connected_rooms(const Dungeon& dungeon, int room) {
    const RoomGraph links = answered_links(dungeon);
    const NearestEntrances nearest = search_from_entrances(dungeon.globals(), links);
    const auto in_two_dungeons = [&](int one, int other) {
        const std::vector<Entrance>& entrances = dungeon.globals().entrances;
        return nearest[one] >= 0 && nearest[other] >= 0 &&
               entrances[nearest[one]].dungeon != entrances[nearest[other]].dungeon;
    };
    std::vector<std::vector<int>> graph(room_count);
    for (int from = 0; from < room_count; ++from) {
        for (const Link& link : links[from]) {
            if (link.way == Link::pit && in_two_dungeons(from, link.to)) continue;
            graph[from].push_back(link.to);
            graph[link.to].push_back(from);
        }
    }
    std::set<int> found{room};
    for (std::vector<int> open{room}; !open.empty();) {
        const int from = open.back();
        open.pop_back();
        for (const int to : graph.at(from))
            if (found.insert(to).second) open.push_back(to);
    }
    return {found.begin(), found.end()};
}

std::vector<MapRoom> arrange_rooms(const Dungeon& dungeon, const std::vector<int>& rooms) {
    // Floors go on shelves, which are wide enough for the whole to be roughly square.
    int shelf_width = 4;
    while (shelf_width * shelf_width < 4 * std::ssize(rooms)) ++shelf_width;
    std::vector<MapRoom> map;
    int column = 0, row = 0, shelf_height = 0;
    for (std::set<int> left(rooms.begin(), rooms.end()); !left.empty();) {
        const std::vector<int> floor = take_floor(dungeon, left);
        TileBox box;
        for (const int room : floor) box.add(room % rooms_across, room / rooms_across);
        if (column > 0 && column + box.width > shelf_width) {
            column = 0;
            row += std::exchange(shelf_height, 0) + 1;
        }
        for (const int room : floor)
            map.push_back({room, column + room % rooms_across - box.x, row + room / rooms_across - box.y});
        column += box.width + 1;
        shelf_height = std::max(shelf_height, box.height);
    }
    return map;
}

} // namespace diorama::dungeon
