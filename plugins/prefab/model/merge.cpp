#include "merge.hpp"

#include "file_edit.hpp"
#include "pace.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

namespace diorama::prefab {
namespace {

using Keys = std::vector<std::string_view>;

// Records by id. One whose id is missing or repeated goes by its turn among those with that id.
struct RecordsByKey {
    explicit RecordsByKey(const Scene& scene) {
        std::unordered_map<std::string_view, int> repeats;
        records.reserve(scene.file().records().size());
        Pace pace(scene.file().records().size());
        for (const Record* record : scene.file().records()) {
            pace.step();
            std::string_view key = record->id;
            if (records.contains(key)) key = numbered.emplace_back(fmt::format("{}#{}", key, ++repeats[key] + 1));
            keys.push_back(key);
            records[key] = record;
        }
    }
    const Record* find(std::string_view key) const {
        const auto found = records.find(key);
        return found == records.end() ? nullptr : found->second;
    }

    Keys keys;
    boost::unordered_flat_map<std::string_view, const Record*, std::hash<std::string_view>> records;
    std::deque<std::string> numbered;
};

bool is_component_list(std::string_view key) {
    return key == "components" || key == "addedComponents" || key == "removedComponents";
}

// Turns lists of components into objects by type, and back, so that one rule compares and merges everything.
void key_components(Json& layer, bool keyed) {
    if (!layer.is_object()) return;
    for (auto& member : layer.get_object()) {
        Json& value = member.value();
        if (member.key() == "childOverrides" && value.is_object()) {
            for (auto& child : value.get_object()) key_components(child.value(), keyed);
        } else if (is_component_list(member.key()) && keyed && value.is_array()) {
            JsonObject by_type;
            std::map<std::string, int> turns;
            for (Json& component : value.get_array()) {
                const std::string type(
                    short_type(component.is_string() ? text_of(component) : text_at(component, "type")));
                const int turn = ++turns[type];
                by_type[turn == 1 ? type : fmt::format("{}#{}", type, turn)] = std::move(component);
            }
            value = std::move(by_type);
        } else if (is_component_list(member.key()) && !keyed && value.is_object()) {
            JsonArray list;
            for (auto& component : value.get_object()) list.push_back(std::move(component.value()));
            value = std::move(list);
        }
    }
}

Json keyed_record(const Record* record) {
    Json value = record ? record->node.value() : Json();
    key_components(value, true);
    return value;
}

bool same_text(const Record* a, const Record* b) { return a && b ? a->node.source() == b->node.source() : a == b; }

bool same_record(const Record* a, const Record* b) {
    return same_text(a, b) || (a && b && same_json(a->node.value(), b->node.value()));
}

const Json& member_or_null(const Json& object, std::string_view key) {
    static const Json null;
    const Json* member = find_member(object, key);
    return member ? *member : null;
}

// These come and go with what they hold, so an absent one is an empty one.
bool is_override_container(const Keys& keys) {
    const auto holds_overrides = [](std::string_view key) {
        return key == "componentOverrides" || key == "childOverrides";
    };
    if (keys.empty()) return false;
    return holds_overrides(keys.back()) || keys.back().ends_with("edComponents") ||
           (keys.size() > 1 && holds_overrides(keys[keys.size() - 2]));
}

// A vector is one value.
bool has_parts(const Json& value, const Keys& keys) {
    if (value.is_null()) return is_override_container(keys);
    const bool lists_fields = is_override_container(keys) || (!keys.empty() && keys.back() == "properties");
    return value.is_object() && (lists_fields || !read_vector(value));
}

std::vector<std::string_view> keys_of_either(const Json& first, const Json& second) {
    std::vector<std::string_view> keys;
    for (const Json* value : {&first, &second}) {
        if (!value->is_object()) continue;
        for (const auto& member : value->get_object()) {
            if (value == &first || !find_member(first, member.key())) keys.emplace_back(member.key());
        }
    }
    return keys;
}

Place place_of(const Scene& scene, const Record* record, std::span<const std::string_view> keys) {
    Place place;
    if (record) {
        Entity entity = record->links.entity;
        place.entity = scene.id(entity);
        if (keys.size() > 1 && keys[0] == "childOverrides") {
            place.entity.append("/").append(keys[1]);
            entity = scene.find(place.entity);
            keys = keys.subspan(2);
        }
        place.name = entity == no_entity ? "" : scene.name(entity);
        if (keys.size() > 1 && (keys[0] == "componentOverrides" || is_component_list(keys[0]))) {
            place.component = keys[0] == "removedComponents" ? fmt::format("{} (removal)", keys[1])
                                                             : std::string(short_type(keys[1]));
            keys = keys.subspan(keys.size() > 3 && keys[2] == "properties" ? 3 : 2);
        }
    }
    for (const std::string_view key : keys) place.field.append(place.field.empty() ? "" : ".").append(key);
    return place;
}

void diff_values(const Json& before, const Json& after, Keys& keys,
                 const std::function<void(const Json&, const Json&)>& report) {
    if (same_value(before, after)) return;
    if (!has_parts(before, keys) || !has_parts(after, keys)) return report(before, after);
    for (const std::string_view key : keys_of_either(before, after)) {
        keys.push_back(key);
        diff_values(member_or_null(before, key), member_or_null(after, key), keys, report);
        keys.pop_back();
    }
}

class Merger {
public:
    Merger(const Scene& base, const Scene& ours, const Scene& theirs, const MergeOptions& options)
        : base_(base), ours_(ours), theirs_(theirs), in_base_(base), in_ours_(ours), in_theirs_(theirs),
          options_(options), edit_(ours.file()) {}

    Merged run() {
        const Json our_top = ours_.top().value();
        const Json top = merge_values(nullptr, base_.top().value(), our_top, theirs_.top().value());
        for (const std::string_view key : keys_of_either(our_top, top)) {
            const bool is_list = key == "gameObjects" || key == "entities";
            if (!is_list && member_or_null(our_top, key) != member_or_null(top, key))
                edit_.set_top(key, member_or_null(top, key));
        }
        find_rescued(ours_, in_ours_, in_theirs_, "theirs");
        find_rescued(theirs_, in_theirs_, in_ours_, "ours");
        for (const std::string_view key : in_ours_.keys) {
            if (in_base_.find(key) && !in_theirs_.find(key) && !rescued_.contains(key))
                edit_.remove(*in_ours_.find(key));
        }
        take_theirs();
        Merged merged{edit_.result(), {}};
        find_new_faults(merged.text);
        merged.conflicts = std::move(conflicts_);
        return merged;
    }

private:
    Json merge_values(const Record* record, const Json& base, const Json& ours, const Json& theirs) {
        if (same_value(ours, theirs) || same_value(base, theirs)) return ours;
        if (same_value(base, ours)) return theirs;
        if (!has_parts(ours, keys_) || !has_parts(theirs, keys_)) {
            const Place place = place_of(ours_, record, keys_);
            if (options_.merge_packed) {
                if (const std::optional<Json> merged = options_.merge_packed(place, base, ours, theirs)) return *merged;
            }
            conflicts_.push_back({place, "both changed it", base, ours, theirs});
            return options_.prefer_theirs ? theirs : ours;
        }
        JsonObject merged;
        for (const std::string_view key : keys_of_either(ours, theirs)) {
            keys_.push_back(key);
            Json part =
                merge_values(record, member_or_null(base, key), member_or_null(ours, key), member_or_null(theirs, key));
            keys_.pop_back();
            if (!part.is_null() || (find_member(ours, key) && ours.at(key).is_null())) merged[key] = std::move(part);
        }
        const bool always_written = keys_ == Keys{"componentOverrides"};
        return merged.empty() && is_override_container(keys_) && !always_written ? Json() : Json(std::move(merged));
    }

    // What one side changed or added cannot go with the other side's deletion, and nor can what it hangs on.
    void find_rescued(const Scene& scene, const RecordsByKey& side, const RecordsByKey& other,
                      std::string_view deleter) {
        const auto deleted = [&](std::string_view key) { return in_base_.find(key) && !other.find(key); };
        if (std::ranges::none_of(in_base_.keys, deleted)) return;
        Pace pace(side.keys.size());
        for (const std::string_view key : side.keys) {
            pace.step();
            const Record* record = side.find(key);
            if (same_record(record, in_base_.find(key))) continue;
            bool lost = deleted(key) && rescued_.insert(key).second;
            for (Entity above = scene.parent(record->links.entity); above != no_entity; above = scene.parent(above)) {
                if (!scene.record(above)) continue;
                const std::string_view parent = scene.record(above)->id;
                if (!deleted(parent) || !rescued_.insert(parent).second) break;
                lost = true;
            }
            if (lost || deleted(key)) {
                conflicts_.push_back({place_of(scene, record, {}),
                                      fmt::format("{} deleted what the other side changed; it is kept", deleter)});
            }
        }
    }

    // Whether a side lists the records that it shares with the base in the base's order.
    bool keeps_list_order(const RecordsByKey& side) const {
        std::uint64_t rank = 0;
        return std::ranges::all_of(side.keys, [&](std::string_view key) {
            const Record* record = in_base_.find(key);
            return !record || std::exchange(rank, record->rank) < record->rank;
        });
    }

    void take_theirs() {
        const bool follow_their_order = keeps_list_order(in_ours_) && !keeps_list_order(in_theirs_);
        std::size_t position = 0;
        Pace pace(in_theirs_.keys.size());
        for (const std::string_view key : in_theirs_.keys) {
            pace.step();
            const Record *base = in_base_.find(key), *ours = in_ours_.find(key), *theirs = in_theirs_.find(key);
            if (!ours) {
                // What we added at the same place stays first, and in one piece.
                while (position < in_ours_.keys.size() && !in_base_.find(in_ours_.keys[position])) ++position;
                if (!base || rescued_.contains(key)) edit_.insert_finished(theirs->node.value().as_object(), position);
                continue;
            }
            if (follow_their_order && base && ours_.file().position(*ours) < position) edit_.relocate(*ours, position);
            position = std::max(position, ours_.file().position(*ours) + 1);
            if (same_text(base, theirs) || same_text(ours, theirs)) continue;
            Json merged = merge_values(ours, keyed_record(base), keyed_record(ours), keyed_record(theirs));
            key_components(merged, false);
            edit_.draft(*ours) = std::move(merged.as_object());
            edit_.settle_drafts();
        }
    }

    // Two sound changes can make a fault together, as when each side hangs one entity on the other.
    void find_new_faults(const std::string& text) {
        Scene merged(ours_.project(), ours_.path(), JsonText(text));
        merged.refresh();
        if (merged.is_too_large() && !ours_.is_too_large() && !theirs_.is_too_large())
            conflicts_.push_back({{}, "together the changes give it too many entities"});
        std::set<std::pair<TreeFault::Kind, std::string_view>> known;
        for (const Scene* side : {&ours_, &theirs_}) {
            for (const TreeFault& fault : side->tree_faults()) known.emplace(fault.kind, fault.record->id);
        }
        for (const TreeFault& fault : merged.tree_faults()) {
            if (known.contains({fault.kind, fault.record->id})) continue;
            const char* reason = fault.kind == TreeFault::Kind::parent_cycle
                                     ? "together the changes put it below itself"
                                     : "together the changes leave it without its parent";
            conflicts_.push_back({place_of(merged, fault.record, Keys{"parentId"}), reason});
        }
    }

    const Scene &base_, &ours_, &theirs_;
    RecordsByKey in_base_, in_ours_, in_theirs_;
    const MergeOptions& options_;
    FileEdit edit_;
    Keys keys_;
    std::set<std::string_view> rescued_;
    std::vector<Conflict> conflicts_;
};

} // namespace

std::string Place::label() const {
    std::string text = entity.empty() ? "The file" : name.empty() ? entity : fmt::format("{} ({})", name, entity);
    if (component.empty() && field.empty()) return text;
    return fmt::format("{}: {}{}{}", text, component, component.empty() || field.empty() ? "" : ".", field);
}

std::vector<Difference> diff(const Scene& before, const Scene& after) {
    std::vector<Difference> differences;
    const auto compare = [&](const Scene& scene, const Record* record, const Json& old, const Json& now) {
        Keys keys;
        diff_values(old, now, keys, [&](const Json& from, const Json& to) {
            Difference& added = differences.emplace_back(Difference{place_of(scene, record, keys), from, to});
            if (!keys.empty()) return;
            key_components(added.before, false);
            key_components(added.after, false);
        });
    };
    compare(after, nullptr, before.top().value(), after.top().value());
    const RecordsByKey in_before(before), in_after(after);
    Pace pace(in_before.keys.size() + in_after.keys.size());
    for (const std::string_view key : in_before.keys) {
        pace.step();
        if (!in_after.find(key)) compare(before, in_before.find(key), keyed_record(in_before.find(key)), {});
    }
    for (const std::string_view key : in_after.keys) {
        pace.step();
        const Record *old = in_before.find(key), *now = in_after.find(key);
        if (!same_text(old, now)) compare(after, now, keyed_record(old), keyed_record(now));
    }
    return differences;
}

Merged merge(const Scene& base, const Scene& ours, const Scene& theirs, const MergeOptions& options) {
    return Merger(base, ours, theirs, options).run();
}

} // namespace diorama::prefab
