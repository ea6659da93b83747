// The optional file beside a ROM: hack.sfc has hack.diorama.json.
#pragma once

#include <diorama/kit/read_file.hpp>

#include <map>
#include <optional>
#include <set>
#include <vector>

namespace diorama::dungeon {

// File offsets without a copier header; `end` is past the last byte.
struct Range {
    int begin = 0;
    int end = 0;
    int size() const { return end - begin; }
    bool operator==(const Range&) const = default;
};

struct Project {
    std::vector<Range> reserved;           // never written
    std::vector<Range> free;               // the user's word that nothing else lives there
    std::set<std::string> compatible_with; // "zscream", "yaze", "hyrule-magic"
    // The user's names by id, under "rooms", "objects", "sprites", "overlords", "doors", "items", "potItems", "tags"
    // "dungeons" or "entrances".
    std::map<std::string, std::map<int, std::string>, std::less<>> names;

    // Empty if the user gave none.
    std::string_view name(std::string_view group, int id) const;
    void set_name(const std::string& group, int id, const std::string& name);
};

Path project_path(const Path& rom);
// The defaults if there is no such file. Throws if it is faulty.
Project read_project(const Path& rom);
// To see whether the file has changed.
std::optional<std::string> project_bytes(const Path& rom);

} // namespace diorama::dungeon
