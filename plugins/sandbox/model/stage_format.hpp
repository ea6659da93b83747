// The parts of reading a stage that following a change needs too.
#pragma once

#include "stage.hpp"

#include <set>

namespace diorama::sandbox {

inline constexpr std::size_t terrain_point_limit = 20000;

// Things with no id are given one by their position.
struct ImpliedIds {
    std::set<Place> places;
    std::set<std::string> contested; // those that were taken, and what they were lengthened to
};
std::string implied_id(Place place);

Stage read_stage(JsonNode file, Fields::Notes& notes, ImpliedIds& implied);
// Puts it at the end of its list, but not among the places. Returns its id, which is empty if it has none.
std::string& read_thing(Kind kind, const Fields& node, Stage& stage);

} // namespace diorama::sandbox
