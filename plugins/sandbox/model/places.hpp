// Where each thing of a stage is, by its id.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace diorama::sandbox {

enum class Kind { terrain, object, joint, zone, rule };
inline constexpr std::array all_kinds{Kind::terrain, Kind::object, Kind::joint, Kind::zone, Kind::rule};

struct Place {
    Kind kind;
    std::size_t index;

    auto operator<=>(const Place&) const = default; // NOLINT(modernize-use-nullptr): a false alarm of clang-tidy 14
};

class Places {
public:
    std::size_t size() const { return entries_.size(); }
    bool empty() const { return entries_.empty(); }
    std::optional<Place> find(const std::string& id) const;
    Place at(const std::string& id) const { return place_of(entries_.at(id)); }

    void reserve(std::size_t count) { entries_.reserve(count); }
    // False if the id is taken.
    bool add(const std::string& id, Place place);
    void remove(const std::string& id);
    // Moves the things from this place to the end of their list.
    void shift(Place first, std::ptrdiff_t distance);

private:
    struct Entry {
        Kind kind;
        std::uint32_t slot;
    };
    // Apart from the ids, and in blocks that the compiler shifts at once.
    struct Indexes {
        static constexpr std::uint32_t block_size = 4;
        std::vector<std::array<std::int32_t, block_size>> blocks;
        std::vector<std::uint32_t> free_slots;
    };

    Place place_of(Entry entry) const;

    boost::unordered_flat_map<std::string, Entry, std::hash<std::string>> entries_;
    std::array<Indexes, all_kinds.size()> indexes_;
};

} // namespace diorama::sandbox
