// Reading checked values from stage and stickman files. Errors give the line, column and path.
#pragma once

#include "shapes.hpp"

#include <diorama/kit/json_fields.hpp>

#include <map>

namespace diorama::sandbox {

// What a file says that could not be meant, though it can be read past: each with its line, column, path and cause.
using Doubts = std::vector<std::string>;

// The members of an object. One that is null takes its default, and is doubted.
class Fields {
public:
    class Notes {
    public:
        void add(JsonNode node, std::string_view cause);
        bool empty() const { return by_offset_.empty(); }
        // The first few, in the file's order.
        Doubts doubts() const;

    private:
        std::map<std::size_t, std::pair<JsonNode, std::string_view>> by_offset_;
    };

    Fields(JsonNode node, Notes& notes) : node_(node), notes_(notes) {}

    JsonNode node() const { return node_; }
    Fields within(JsonNode part) const { return {part, notes_}; }
    void doubt(JsonNode part, std::string_view cause) const { notes_.add(part, cause); }
    JsonNode operator[](std::string_view key) const { return checked(node_[key]); }
    JsonNode at(std::string_view key) const { return checked(node_.at(key)); }

private:
    JsonNode checked(JsonNode member) const {
        if (member.is_null()) doubt(member, "null is not a value, so this is read as if it were left out");
        return member;
    }

    JsonNode node_;
    Notes& notes_;
};

inline Colour read_opaque_colour(JsonNode node, Colour fallback) {
    return is_given(node) ? read_colour(node) | rgb(0) : fallback;
}

// The position of a name in a list whose order is that of the enumeration, or one past the end.
template <class Enum>
Enum named(std::span<const std::string_view> names, std::string_view name) {
    return static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin());
}

template <class Enum>
std::string_view name_of(std::span<const std::string_view> names, Enum value) {
    const auto index = static_cast<std::size_t>(value);
    return index < names.size() ? names[index] : "unknown";
}

} // namespace diorama::sandbox
