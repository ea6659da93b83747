#include "edits.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

#include <numeric>

namespace diorama::sandbox {
namespace {

// Where joints and rules name other things.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> reference_fields{{{"a", "object"},
                                                                                         {"b", "object"},
                                                                                         {"when", "a"},
                                                                                         {"when", "b"},
                                                                                         {"when", "zone"},
                                                                                         {"when", "object"},
                                                                                         {"then", "target"}}};

template <class Visit>
void for_references(JsonNode thing, Visit visit) {
    for (const auto& [part, key] : reference_fields)
        if (const JsonNode reference = thing[part][key]; reference.is_text()) visit(reference, part, key);
}

Json* member(Json& value, std::string_view key) {
    return value.is_object() ? value.get_object().if_contains(key) : nullptr;
}

template <class Change>
void change_source(Json& thing, Change change) {
    Json* spawn = member(thing, "then");
    for (const bool stickman : {false, true}) {
        Json* source = member(spawn ? *spawn : thing, stickman ? "stickman" : "prop");
        if (source && source->is_string()) *source = change(text_of(*source), stickman);
    }
}

// Gives `visit` each place, size or speed of a thing in which `after` differs.
template <class Visit>
void for_changes(const Stage& stage, const Stage& after, Place place, Visit visit) {
    const auto put = [&]<class Value>(std::string_view field, const Value& before, const Value& now) {
        if (before == now) return;
        if constexpr (std::is_same_v<Value, double>) visit(field, Json(now));
        else visit(field, json_of(now));
    };
    const auto put_object = [&](const Object& before, const Object& now, bool spawned) {
        put(spawned ? "then.position" : "position", before.pose.position, now.pose.position);
        put(spawned ? "then.rotation" : "rotation", before.pose.rotation, now.pose.rotation);
        put(spawned ? "then.scale" : "scale", before.scale, now.scale);
        put(spawned ? "then.velocity" : "velocity", before.velocity, now.velocity);
        put(spawned ? "then.spin" : "spin", before.spin, now.spin);
    };
    const std::size_t index = place.index;
    switch (place.kind) {
    case Kind::terrain: put("points", stage.terrain[index].points, after.terrain[index].points); break;
    case Kind::object: put_object(stage.objects[index], after.objects[index], false); break;
    case Kind::joint:
        put("a.at", stage.joints[index].a.at, after.joints[index].a.at);
        put("b.at", stage.joints[index].b.at, after.joints[index].b.at);
        put("speed", stage.joints[index].speed, after.joints[index].speed);
        put("limits", stage.joints[index].limits.value_or(Vec2{}), after.joints[index].limits.value_or(Vec2{}));
        break;
    case Kind::zone:
        put("position", stage.zones[index].pose.position, after.zones[index].pose.position);
        put("rotation", stage.zones[index].pose.rotation, after.zones[index].pose.rotation);
        put("size", stage.zones[index].size, after.zones[index].size);
        break;
    case Kind::rule: put_object(stage.rules[index].spawned, after.rules[index].spawned, true); break;
    }
}

// `field` may be dotted.
void set_field(Json& thing, std::string_view field, const Json& value) {
    if (!thing.is_object()) thing.emplace_object();
    const std::size_t dot = field.find('.');
    Json& part = thing.get_object()[field.substr(0, dot)];
    if (dot == std::string_view::npos) part = value;
    else set_field(part, field.substr(dot + 1), value);
}

} // namespace

bool is_built_in(std::string_view source, bool stickman) {
    return std::ranges::count(stickman ? built_in_stickmen : built_in_props, source) != 0;
}

std::string absolute_source(std::string_view source, bool stickman, const std::filesystem::path& folder) {
    std::string path(source);
    if (is_built_in(source, stickman)) return path;
    std::ranges::replace(path, '\\', '/');
    return (folder / path).lexically_normal().string();
}

std::string relative_source(std::string_view source, bool stickman, const std::filesystem::path& folder) {
    const std::filesystem::path path(source);
    if (!path.is_absolute()) return std::string(source);
    const std::string relative = path.lexically_normal().lexically_proximate(folder).generic_string();
    return is_built_in(relative, stickman) ? "./" + relative : relative;
}

StageEdit::StageEdit(const JsonText& text, const Stage& stage) : text_(text), stage_(stage), edit_(text) {
    for (std::size_t kind = 0; kind < lists_.size(); ++kind) lists_[kind] = text_.root()[list_names[kind]];
}

const std::vector<JsonNode>& StageEdit::nodes_of(Kind kind) const {
    std::vector<JsonNode>& nodes = nodes_[static_cast<std::size_t>(kind)];
    if (nodes.empty()) nodes = lists_[static_cast<std::size_t>(kind)].children();
    return nodes;
}

JsonNode StageEdit::node_of(const std::string& id) const {
    const Place* place = stage_.find(id);
    if (!place) fail("The stage has nothing called \"{}\"", id);
    return node_at(*place);
}

std::string StageEdit::unused_id(std::string_view wanted) {
    const std::string id(wanted);
    const auto is_taken = [&](const std::string& name) { return stage_.find(name) || new_ids_.contains(name); };
    if (!is_taken(id)) return *new_ids_.insert(id).first;
    const std::size_t dash = id.find_last_not_of("0123456789");
    const std::string stem = dash != std::string::npos && dash > 0 && id[dash] == '-' ? id.substr(0, dash) : id;
    int& number = last_numbers_.try_emplace(stem, 1).first->second;
    // In growing strides, since thousands may be numbered already.
    for (int stride = 1; stride > 0;) {
        const bool taken = is_taken(fmt::format("{}-{}", stem, number + stride));
        if (taken) number += stride;
        stride = taken ? std::min(stride * 2, 1024) : stride / 2;
    }
    return *new_ids_.insert(fmt::format("{}-{}", stem, ++number)).first;
}

void StageEdit::pin(const std::string& id) {
    if (stage_.find(id) && node_of(id)["id"].text_or().empty() && pinned_.insert(id).second)
        edit_.set(node_of(id), "id", Json(id), 0);
}

void StageEdit::pin_references(const Json& value) {
    if (value.is_string()) pin(std::string(text_of(value)));
    if (!value.is_object()) return;
    for (const auto& field : value.get_object()) pin_references(field.value());
}

std::string StageEdit::add(Kind kind, std::string_view wanted, const JsonObject& fields) {
    const auto number = static_cast<std::size_t>(kind);
    if (stage_.count(kind) + added_[number]++ >= limit_of(kind)) fail("A stage holds at most {}", limit_words(kind));
    std::string id = unused_id(wanted.empty() ? name_of(kind_names, kind) : wanted);
    JsonObject thing{{"id", id}};
    thing.insert(fields.begin(), fields.end());
    if (kind == Kind::joint || kind == Kind::rule) pin_references(fields);
    if (lists_[number].is_array()) edit_.append(lists_[number], std::move(thing));
    else new_lists_[number].push_back(std::move(thing));
    return id;
}

void StageEdit::remove(const Ids& ids) {
    std::set<std::string> gone(ids.begin(), ids.end());
    for (const Joint& joint : stage_.joints)
        if (gone.contains(joint.a.object) || gone.contains(joint.b.object)) gone.insert(joint.id);
    for (const Kind kind : all_kinds) {
        bool shifted = false;
        for (std::size_t index = 0; index < stage_.named_from[static_cast<std::size_t>(kind)]; ++index) {
            const std::string& id = stage_.id_at({kind, index});
            shifted = shifted || gone.contains(id);
            if (shifted && !gone.contains(id)) pin(id);
        }
    }
    for (const std::string& id : gone) edit_.remove(node_of(id));
}

void StageEdit::restack(const Ids& ids, Stacking stacking, std::optional<std::ptrdiff_t> limit) {
    const bool to_front = stacking == Stacking::front || stacking == Stacking::forward;
    for (const std::string& id : ids) node_of(id);
    const std::unordered_set<std::string_view> chosen(ids.begin(), ids.end());
    for (const Kind kind : all_kinds) {
        const std::vector<JsonNode>& nodes = nodes_of(kind);
        const auto is_chosen = [&](std::size_t index) { return chosen.contains(stage_.id_at({kind, index})); };
        std::vector<std::size_t> order(nodes.size());
        std::iota(order.begin(), order.end(), 0);
        auto first = std::find_if(order.begin(), order.end(), is_chosen);
        auto last = std::find_if(order.rbegin(), order.rend(), is_chosen).base();
        if (first == order.end()) continue;
        if (stacking == Stacking::front) last = order.begin() + limit.value_or(std::ssize(order));
        if (stacking == Stacking::forward && last != order.end()) ++last;
        if (stacking == Stacking::backward && first != order.begin()) --first;
        if (stacking == Stacking::back) first = order.begin() + limit.value_or(0);
        std::stable_partition(first, last, [&](std::size_t index) { return is_chosen(index) != to_front; });
        // Those that are in place already stay, and the rest go next to them.
        std::size_t settled = 0;
        for (std::size_t place = 0; place < order.size(); ++place)
            if (order[place] == place && is_chosen(place)) ++settled;
        const std::size_t position = to_front ? last - order.begin() - settled : first - order.begin() + settled;
        for (std::size_t place = 0; place < order.size(); ++place) {
            if (order[place] == place) continue;
            const JsonNode node = nodes[order[place]];
            const std::string& id = stage_.id_at({kind, order[place]});
            if (!is_chosen(order[place])) {
                pin(id);
            } else if (!node["id"].text_or().empty()) {
                edit_.move(node, node.parent(), position);
            } else {
                JsonObject thing{{"id", id}};
                const Json fields = node.value();
                thing.insert(fields.as_object().begin(), fields.as_object().end());
                edit_.insert(node.parent(), position, thing);
                edit_.remove(node);
            }
        }
    }
}

void StageEdit::set(const std::string& id, std::string_view field, const Json& value) {
    JsonNode holder = id.empty() ? text_.root() : node_of(id);
    const bool may_refer = !id.empty() && (stage_.index_of(id, Kind::rule) || stage_.index_of(id, Kind::joint));
    if (may_refer) pin_references(value);
    const std::size_t dot = field.find('.');
    if (dot != std::string_view::npos) {
        const std::string_view part = field.substr(0, dot);
        field.remove_prefix(dot + 1);
        if (!is_given(holder[part])) {
            if (!value.is_null()) edit_.set(holder, part, JsonObject{{field, value}});
            return;
        }
        holder = holder[part].object();
    }
    if (value.is_null()) edit_.remove(holder[field]);
    else edit_.set(holder, field, value);
}

void StageEdit::rename(const std::string& id, const std::string& name) {
    if (name == id) return;
    if (name.empty()) fail("A name cannot be empty");
    if (stage_.find(name)) fail("Something is already called \"{}\"", name);
    edit_.set(node_of(id), "id", Json(name), 0);
    for (const Kind kind : {Kind::joint, Kind::rule}) {
        for (const JsonNode thing : nodes_of(kind)) {
            for_references(thing, [&](JsonNode reference, auto, auto) {
                if (reference.text() == id) edit_.set(reference, Json(name));
            });
        }
    }
}

void StageEdit::move(const Scene& scene, const Ids& ids, const Motion& motion) {
    const Stage& before = scene.stage;
    const Stage after = moved(scene, ids, motion);
    std::vector<Place> places;
    for (const std::string& id : ids) {
        node_of(id);
        places.push_back(*before.find(id));
    }
    // In the text's order, which is much the quickest for many.
    const auto rank = [](Place place) { return std::pair(place.kind, place.index); };
    std::ranges::sort(places, {}, rank);
    places.erase(std::unique(places.begin(), places.end(), [&](Place a, Place b) { return rank(a) == rank(b); }),
                 places.end());
    for (const Place place : places) {
        const std::string& id = before.id_at(place);
        for_changes(before, after, place, [&](std::string_view field, const Json& value) { set(id, field, value); });
    }
}

int StageEdit::change_sources(const std::function<std::string(std::string_view, bool)>& change) {
    int count = 0;
    const auto visit = [&](const Object& object, JsonNode node) {
        const std::string source = change(object.source, object.is_stickman);
        if (source == object.source) return;
        edit_.set(node[object.source_key()], Json(source));
        ++count;
    };
    for (const Object& object : stage_.objects) visit(object, node_of(object.id));
    for (const Rule& rule : stage_.rules)
        if (rule.action == Action::spawn) visit(rule.spawned, node_of(rule.id)["then"]);
    return count;
}

JsonObject StageEdit::copy(const Ids& ids, const std::filesystem::path& folder) const {
    for (const std::string& id : ids) node_of(id);
    std::set<std::string> chosen(ids.begin(), ids.end());
    JsonObject copied{{"version", 1}};
    for (const Kind kind : all_kinds) {
        JsonArray things;
        for (std::size_t index = 0; index < stage_.count(kind); ++index) {
            const std::string& id = stage_.id_at({kind, index});
            checkpoint(index, stage_.count(kind));
            int inside = 0;
            int outside = 0;
            if (kind == Kind::joint || kind == Kind::rule) {
                for_references(node_of(id), [&](JsonNode reference, auto, auto) {
                    ++(chosen.contains(std::string(reference.text())) ? inside : outside);
                });
            }
            if (!chosen.contains(id) && (inside == 0 || outside > 0)) continue;
            chosen.insert(id);
            Json thing = node_of(id).value();
            thing.as_object()["id"] = id;
            change_source(thing, [&](std::string_view source, bool stickman) {
                return absolute_source(source, stickman, folder);
            });
            things.push_back(std::move(thing));
        }
        copied[name_of(list_names, kind)] = std::move(things);
    }
    return copied;
}

Ids StageEdit::paste(const JsonText& copied, Vec2 offset, const std::filesystem::path& folder) {
    // Moved as a stage of its own first, so that the world ends of its ropes and springs come along.
    Scene scene{read_stage(copied)};
    scene.models.resize(scene.stage.objects.size());
    Ids all;
    for (const Kind kind : all_kinds)
        for (std::size_t index = 0; index < scene.stage.count(kind); ++index)
            all.push_back(scene.stage.id_at({kind, index}));
    const Stage shifted = moved(scene, all, {.offset = offset});
    const StageEdit original(copied, scene.stage);

    Ids added;
    std::unordered_map<std::string_view, std::size_t> renamed; // to places in `added`
    renamed.reserve(all.size());
    new_ids_.reserve(all.size());
    for (const std::string& id : all) {
        checkpoint(added.size(), all.size());
        const Place place = *scene.stage.find(id);
        const JsonNode node = original.node_at(place);
        Json thing = node.value();
        for_changes(scene.stage, shifted, place,
                    [&](std::string_view field, const Json& value) { set_field(thing, field, value); });
        change_source(
            thing, [&](std::string_view source, bool stickman) { return relative_source(source, stickman, folder); });
        for_references(node, [&](JsonNode reference, std::string_view part, std::string_view key) {
            const auto found = renamed.find(reference.text());
            if (found != renamed.end()) thing.at(part).at(key) = added[found->second];
        });
        added.push_back(add(place.kind, id, thing.as_object()));
        if (added.back() != id) renamed[id] = added.size() - 1;
    }
    return added;
}

TextChange StageEdit::finish() {
    for (std::size_t kind = 0; kind < new_lists_.size(); ++kind)
        if (!new_lists_[kind].empty()) edit_.set(text_.root(), list_names[kind], std::exchange(new_lists_[kind], {}));
    return edit_.finish();
}

} // namespace diorama::sandbox
