#include "part_change.hpp"

namespace diorama::prefab {
namespace {

constexpr std::size_t most_parts = 256;

class PartFinder {
public:
    PartFinder(const JsonExcerpt& before, const JsonExcerpt& after) : before_(before), after_(after) {}

    // False if it cannot tell.
    bool compare_layers(JsonNode old, JsonNode now) {
        return for_each_changed(old, now, [&](std::string_view key, JsonNode was, JsonNode is) {
            if (key == "components" || key == "addedComponents") return compare_lists(was, is, by_type);
            if (key == "removedComponents") return compare_lists(was, is, by_removed_type);
            if (key == "position") return add("Transform", "localPosition");
            return key != "componentOverrides" ||
                   for_each_changed(was, is, std::bind_front(&PartFinder::compare_fields, this));
        });
    }

    Parts parts;

private:
    bool is_same(JsonNode old, JsonNode now) const { return after_.keeps(now, before_, old); }

    bool add(std::string_view type, std::string_view field) {
        parts.insert({std::string(family_of_type(type)), std::string(field)});
        return parts.size() <= most_parts;
    }

    // False if `visit` is, or if a changed key is repeated.
    template <class Visit>
    bool for_each_changed(JsonNode old, JsonNode now, const Visit& visit) const {
        for (const JsonNode side : {old, now}) {
            for (const JsonNode member : side) {
                const std::vector<JsonNode> was = old.all(member.key()), is = now.all(member.key());
                if ((side == now && !was.empty()) ||
                    std::ranges::equal(was, is, std::bind_front(&PartFinder::is_same, this)))
                    continue;
                if (was.size() > 1 || is.size() > 1 || !visit(member.key(), old[member.key()], now[member.key()]))
                    return false;
            }
        }
        return true;
    }

    bool compare_fields(std::string_view type, JsonNode old, JsonNode now) {
        // A group with no fields is still an override of its type.
        if (old.empty() && now.empty()) return add(type, "");
        return for_each_changed(old, now, [&](std::string_view field, JsonNode, JsonNode) { return add(type, field); });
    }

    bool differ_only_in_fields(JsonNode old, JsonNode now) const {
        return old["type"] && is_same(old["type"], now["type"]) && properties_of(old).is_object() &&
               properties_of(now).is_object() && properties_of(old).key() == properties_of(now).key() &&
               old.size() == now.size() && old.all(properties_of(old).key()).size() == 1;
    }

    bool compare_lists(JsonNode old, JsonNode now, JsonNamer type_of_element) {
        const std::vector<JsonNode> was = old.children(), is = now.children();
        const auto same = std::bind_front(&PartFinder::is_same, this);
        auto [old_next, new_next] = std::ranges::mismatch(was, is, same);
        const auto [old_end, new_end] = std::mismatch(was.rbegin(), std::reverse_iterator(old_next), is.rbegin(),
                                                      std::reverse_iterator(new_next), same);
        for (const bool are_pairs = was.size() == is.size();
             are_pairs && old_next != old_end.base() && differ_only_in_fields(*old_next, *new_next);
             ++old_next, ++new_next) {
            if (!same(*old_next, *new_next) &&
                !compare_fields(type_of(*new_next), properties_of(*old_next), properties_of(*new_next)))
                return false;
        }
        const auto add_type = [&](JsonNode element) { return add(type_of_element(element), ""); };
        // Under another type, fields that are left out mean something new.
        const auto add_new = [&](JsonNode element) { return after_.has_all_of(element) && add_type(element); };
        return std::all_of(old_next, old_end.base(), add_type) && std::all_of(new_next, new_end.base(), add_new);
    }

    const JsonExcerpt &before_, &after_;
};

} // namespace

SharedParts change_between(const JsonExcerpt& before, JsonNode old_layer, const JsonExcerpt& after,
                           JsonNode new_layer) {
    PartFinder finder(before, after);
    if (!finder.compare_layers(old_layer, new_layer)) return nullptr;
    return std::make_shared<Parts>(std::move(finder.parts));
}

} // namespace diorama::prefab
