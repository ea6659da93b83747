// Searches in a layer: what a record, or an entry of its "childOverrides", stores of one entity.
#pragma once

#include "values.hpp"

namespace diorama::prefab {

// Which fields of a component to read.
struct FieldChoice {
    enum class Kind : std::uint8_t { none, named, named_in_any_case, all };
    Kind kind = Kind::none;
    std::string_view name;

    static FieldChoice only(std::string_view name) { return {Kind::named, name}; }
    static FieldChoice all() { return {Kind::all}; }
};

// What "game.Health", "Health" and "Health#2" have in common.
std::string_view family_of_type(std::string_view type);

// The names by which these are found: a stored component, an element of "removedComponents", and a member of
// "componentOverrides".
std::string_view by_type(JsonNode component);
std::string_view by_removed_type(JsonNode type);
std::string_view by_family(JsonNode group);

inline JsonChildren components_in(JsonNode list, std::string_view type) {
    return list.named(short_type(type), by_type);
}
inline bool removes(JsonNode layer, std::string_view type) {
    return !layer["removedComponents"].named(short_type(type), by_removed_type).empty();
}
// The members of its "componentOverrides" whose keys have the same last dotted part as this.
std::vector<JsonNode> override_groups(JsonNode layer, std::string_view type);
// Those that reach one component, by its number too.
std::vector<JsonNode> override_groups(JsonNode layer, const NthOfType& component);

// Stops once `take` returns false, and then returns false.
template <class Take>
bool for_each_chosen(JsonNode fields, FieldChoice choice, const Take& take) {
    const auto take_all = [&](const auto& chosen) {
        for (const JsonNode field : chosen)
            if (!take(field)) return false;
        return true;
    };
    switch (choice.kind) {
    case FieldChoice::Kind::all: return take_all(fields);
    case FieldChoice::Kind::named: return take_all(fields.all(choice.name));
    case FieldChoice::Kind::named_in_any_case: return take_all(fields.named_in_any_case(choice.name));
    case FieldChoice::Kind::none: break;
    }
    return true;
}

} // namespace diorama::prefab
