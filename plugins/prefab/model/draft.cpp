#include "draft.hpp"

#include "layer.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t most_opened = 64; // for more, all at once is quicker

Draft draft_of(Draft::Child& child) { return Draft(child.value, &child.unread); }

void remove_child(Draft::Child& child) {
    child.value = nullptr;
    child.unread = {};
    child.is_removed = true;
}

bool is_removed(const Draft::Unread& unread, JsonNode node) {
    return std::ranges::any_of(unread.opened,
                               [&](const Draft::Child& child) { return child.is_removed && child.node == node; });
}

// A member goes with all the others that have its key.
std::vector<JsonNode> nodes_of(const Draft::Child& child) {
    if (!child.is_removed || !child.may_be_repeated) return {child.node};
    return child.node.parent().all(child.node.key());
}

void add_stretches(const Draft::Unread& unread, std::size_t origin, std::vector<Splice>& stretches) {
    for (const Draft::Child& child : unread.opened) {
        for (const JsonNode node : nodes_of(child))
            stretches.push_back({node.offset() - origin, child.unread.stored ? 0 : node.source().size()});
        add_stretches(child.unread, origin, stretches);
    }
}

} // namespace

Json& Draft::value() const {
    const JsonNode node = stored();
    if (!node) return *value_;
    Json whole = node.value();
    // Backwards, so that the positions of elements hold.
    unread_->opened.sort([](const Child& a, const Child& b) { return a.node.offset() > b.node.offset(); });
    const std::vector<JsonNode> elements = node.is_array() ? node.children() : std::vector<JsonNode>();
    for (Child& child : unread_->opened) {
        if (JsonArray* list = whole.if_array()) {
            Json* element = list->begin() + (std::ranges::find(elements, child.node) - elements.begin());
            if (child.is_removed) list->erase(element);
            else *element = std::move(draft_of(child).value());
        } else if (child.is_removed) {
            Draft(whole).erase(child.node.key());
        } else {
            whole.at(child.node.key()) = std::move(draft_of(child).value());
        }
    }
    if (JsonArray* list = whole.if_array()) std::ranges::move(value_->get_array(), std::back_inserter(*list));
    else
        for (auto& added : value_->get_object()) whole.get_object()[added.key()] = std::move(added.value());
    *unread_ = {};
    return *value_ = std::move(whole);
}

bool Draft::is_empty() const {
    for (const JsonNode node : stored()) {
        const Child* child = stored().is_object() ? opened(node.key()) : nullptr;
        if (!is_removed(*unread_, child ? child->node : node)) return false;
    }
    return value_->is_object() ? value_->get_object().empty() : value_->is_array() && value_->get_array().empty();
}

Draft Draft::as_object() const {
    if (!value_->is_object()) value().emplace_object();
    return *this;
}

Draft Draft::as_array() const {
    if (!value_->is_array()) value().emplace_array();
    return *this;
}

Draft::Child* Draft::opened(std::string_view key) const {
    const auto found = std::ranges::find(unread_->opened, key, [](const Child& child) { return child.node.key(); });
    return found == unread_->opened.end() ? nullptr : &*found;
}

Draft::Child* Draft::open(JsonNode node) const {
    const auto found = std::ranges::find(unread_->opened, node, &Child::node);
    if (found != unread_->opened.end()) return &*found;
    Child& child = unread_->opened.emplace_back(Child{node});
    if (node.empty() || node.source().size() < JsonExcerpt::long_size) {
        child.value = node.value();
    } else {
        child.value = node.is_object() ? Json(JsonObject()) : Json(JsonArray());
        child.unread.stored = node;
    }
    return &child;
}

// Null if the draft's own value has it, or is to have it.
Draft::Child* Draft::find_member(std::string_view key, std::optional<JsonNode> known) const {
    if (!stored() || value_->get_object().contains(key)) return nullptr;
    if (Child* child = opened(key)) return child;
    if (unread_->opened.size() + value_->get_object().size() >= most_opened) return value(), nullptr;
    const JsonNode node = known ? *known : stored()[key];
    Child* child = node ? open(node) : nullptr;
    if (child) child->may_be_repeated = !known;
    return child;
}

std::vector<std::size_t> Draft::removed_positions(const JsonChildren& elements) const {
    std::vector<std::size_t> positions;
    if (!stored()) return positions;
    for (const Child& child : unread_->opened)
        if (child.is_removed) positions.push_back(elements.position_of(child.node));
    std::ranges::sort(positions);
    return positions;
}

// Null if the draft's own value has it, at what `position` then is.
Draft::Child* Draft::find_element(std::size_t& position) const {
    if (stored() && unread_->opened.size() >= most_opened) value();
    const JsonChildren elements = stored().numbered();
    for (const std::size_t removed : removed_positions(elements)) position += removed <= position ? 1 : 0;
    if (position < elements.size()) return open(elements[position]);
    position -= elements.size();
    if (position >= value_->get_array().size()) fail("That component is no longer there");
    return nullptr;
}

bool Draft::contains(std::string_view key) const {
    if (!value_->is_object()) return false;
    if (const Child* child = stored() ? opened(key) : nullptr) return !child->is_removed;
    return value_->get_object().contains(key) || stored()[key];
}

Draft Draft::member(std::string_view key, std::optional<JsonNode> stored) const {
    Child* child = find_member(key, stored);
    if (!child) return Draft(value_->get_object()[key]);
    child->is_removed = false;
    return draft_of(*child);
}

void Draft::erase(std::string_view key, std::optional<JsonNode> stored) const {
    if (Child* child = find_member(key, stored)) return remove_child(*child);
    // Keeping the order would cost as much as the object is large, and the text keeps its own.
    JsonObject& members = value_->get_object();
    if (members.size() > most_opened) members.erase(key);
    else members.stable_erase(key);
}

void Draft::erase_if_empty(std::string_view key) const {
    if (contains(key) && member(key).is_empty()) erase(key);
}

Draft Draft::element(std::size_t position) const {
    Child* child = find_element(position);
    return child ? draft_of(*child) : Draft(value_->get_array()[position]);
}

void Draft::erase_at(std::size_t position) const {
    if (Child* child = find_element(position)) remove_child(*child);
    else value_->get_array().erase(value_->get_array().begin() + position);
}

void Draft::erase_type(std::string_view type, JsonNamer type_of_element) const {
    if (stored() && unread_->opened.size() >= most_opened) value();
    for (const JsonNode node : stored().named(short_type(type), type_of_element))
        if (!is_removed(*unread_, node)) return remove_child(*open(node));
    JsonArray& list = value_->get_array();
    const Json* found = std::ranges::find_if(list, [&](const Json& entry) {
        return same_type(type_of_element == by_removed_type ? text_of(entry) : text_at(entry, "type"), type);
    });
    if (found != list.end()) list.erase(found);
}

std::vector<Splice> stretches_of(const Draft::Unread& unread, std::size_t origin) {
    std::vector<Splice> stretches;
    add_stretches(unread, origin, stretches);
    std::ranges::sort(stretches, {}, &Splice::offset);
    return stretches;
}

void write_children(const Draft::Unread& unread, const JsonExcerpt& excerpt, JsonEdit& edit) {
    for (const Draft::Child& child : unread.opened) {
        const JsonNode node = excerpt.find(child.node);
        if (child.is_removed) {
            for (const JsonNode removed : nodes_of(child)) edit.remove(excerpt.find(removed));
        } else if (!child.unread.stored) {
            edit.set(node, child.value);
        } else {
            write_children(child.unread, excerpt, edit);
            if (const JsonArray* list = child.value.if_array())
                for (const Json& added : *list) edit.append(node, added);
            else
                for (const auto& added : child.value.get_object()) edit.set(node, added.key(), added.value());
        }
    }
}

} // namespace diorama::prefab
