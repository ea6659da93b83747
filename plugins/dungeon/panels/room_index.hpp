// What lists and maps say about each room, worked out from the ROM's data so that it suits any hack.
#pragma once

#include "model/dungeon.hpp"
#include "model/project.hpp"

namespace diorama::dungeon {

struct RoomSummary {
    static constexpr int unreached = 0x100, unused = 0x101;

    std::string name;       // the user's, or what stands out in the room
    std::string keywords;   // for searches: its number, names, dungeon, sprites, items and rules
    int group = unreached;  // the dungeon of the nearest entrance, or one of the above
    int main_blockset = -1; // that entrance's
};

class RoomIndex {
public:
    // Quick when nothing has changed.
    void update(const Dungeon& dungeon, const Project& project);
    const RoomSummary& operator[](int room) const { return rooms_.at(room); }

private:
    std::array<RoomSummary, room_count> rooms_;
    std::optional<Revisions> revisions_;
    decltype(Project::names) names_;
};

// It has no objects, doors or sprites.
bool is_vacant(const Room& room);
std::string_view group_title(const Project& project, int group);

} // namespace diorama::dungeon
