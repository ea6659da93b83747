// A value of a record while it is edited. Of a long object or list, only the children that are asked for are read.
#pragma once

#include <diorama/kit/json_excerpt.hpp>

#include <list>

namespace diorama::prefab {

// A handle. It ends when what holds it gains or loses a child, is asked for another, or is read whole.
class Draft {
public:
    struct Child;
    // A stored object or list that is not read whole. Its draft's own value then holds only the new children.
    struct Unread {
        JsonNode stored; // absent once it is read
        std::list<Child> opened;
    };
    struct Child {
        JsonNode node;
        Json value;
        Unread unread;
        bool is_removed = false;
        bool may_be_repeated = false;
    };

    explicit Draft(Json& value, Unread* unread = nullptr) : value_(&value), unread_(unread) {}

    // Reads it whole.
    Json& value() const;
    bool is_empty() const;
    // These make it one, if it is not.
    Draft as_object() const;
    Draft as_array() const;

    bool contains(std::string_view key) const;
    // A new one is null. Give the only stored member with that key, or an absent node, to spare the search.
    Draft member(std::string_view key, std::optional<JsonNode> stored = {}) const;
    Draft object(std::string_view key) const { return member(key).as_object(); }
    Draft array(std::string_view key) const { return member(key).as_array(); }
    void erase(std::string_view key, std::optional<JsonNode> stored = {}) const;
    // If it is an empty object or list.
    void erase_if_empty(std::string_view key) const;

    Draft element(std::size_t position) const;
    void push_back(Json value) const { value_->get_array().push_back(std::move(value)); }
    void erase_at(std::size_t position) const;
    // The first element of a type: by_type for components, and by_removed_type for their names.
    void erase_type(std::string_view type, JsonNamer type_of_element) const;

private:
    JsonNode stored() const { return unread_ ? unread_->stored : JsonNode(); }
    Child* opened(std::string_view key) const;
    Child* open(JsonNode node) const;
    Child* find_member(std::string_view key, std::optional<JsonNode> stored) const;
    std::vector<std::size_t> removed_positions(const JsonChildren& elements) const;
    Child* find_element(std::size_t& position) const;

    Json* value_;
    Unread* unread_;
};

// What an edit of these children needs of the text, in order, from `origin` on.
std::vector<Splice> stretches_of(const Draft::Unread& unread, std::size_t origin);
// Edits the opened children in such an excerpt. New children of `unread` itself are left to the caller.
void write_children(const Draft::Unread& unread, const JsonExcerpt& excerpt, JsonEdit& edit);

} // namespace diorama::prefab
