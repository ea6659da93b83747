#include "edits.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

namespace diorama::sandbox {
namespace {

void sort_once(std::vector<Place>& places) {
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
}

std::span<const Place> of_kind(const std::vector<Place>& sorted, Kind kind) {
    return {std::ranges::lower_bound(sorted, kind, {}, &Place::kind),
            std::ranges::upper_bound(sorted, kind, {}, &Place::kind)};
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

Place StageEdit::place_of(const std::string& id) const {
    const auto place = stage_.find(id);
    if (!place) fail("The stage has nothing called \"{}\"", id);
    return *place;
}

std::vector<Place> StageEdit::places_of(const Ids& ids) const {
    std::vector<Place> places(ids.size());
    std::ranges::transform(ids, places.begin(), [&](const std::string& id) { return place_of(id); });
    sort_once(places);
    return places;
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

void StageEdit::pin(Place place) {
    if (!text_.implied_places().contains(place)) return;
    const auto [edit, node] = open(place);
    edit.set(node, "id", Json(stage_.id_at(place)), 0);
}

void StageEdit::pin_between(Place first, std::size_t end, std::span<const Place> except) {
    const std::set<Place>& implied = text_.implied_places();
    for (auto next = implied.lower_bound(first); next != implied.end() && *next < Place{first.kind, end}; ++next)
        if (!std::ranges::binary_search(except, *next)) pin(*next);
}

void StageEdit::pin_references(const Json& value) {
    if (value.is_string())
        if (const auto place = stage_.find(std::string(text_of(value)))) pin(*place);
    if (!value.is_object()) return;
    for (const auto& field : value.get_object()) pin_references(field.value());
}

std::string StageEdit::add(Kind kind, std::string_view wanted, const JsonObject& fields) {
    const auto number = static_cast<std::size_t>(kind);
    if (stage_.count(kind) + added_[number]++ >= limit_of(kind)) fail("A stage holds at most {}", limit_words(kind));
    std::string id = unused_id(wanted.empty() ? name_of(kind_names, kind) : wanted);
    JsonObject thing{{"id", id}};
    thing.insert(fields.begin(), fields.end());
    if (may_refer(kind)) pin_references(fields);
    if (text_.text().has_list(number)) edit_.insert(path_of({kind, stage_.count(kind)}), std::move(thing));
    else new_lists_[number].push_back(std::move(thing));
    return id;
}

void StageEdit::remove(const Ids& ids) {
    std::vector<Place> gone = places_of(ids);
    for (const std::string& id : ids) {
        for (const Place place : text_.referring_to(id)) {
            const Joint* joint = place.kind == Kind::joint ? &stage_.joints[place.index] : nullptr;
            if (joint && (joint->a.object == id || joint->b.object == id)) gone.push_back(place);
        }
    }
    sort_once(gone);
    for (const Kind kind : all_kinds)
        if (const auto listed = of_kind(gone, kind); !listed.empty())
            pin_between(listed[0], stage_.count(kind), listed);
    for (const Place place : gone) edit_.remove(path_of(place));
}

void StageEdit::restack(const Ids& ids, Stacking stacking, std::optional<std::size_t> limit) {
    const std::vector<Place> places = places_of(ids);
    for (const Kind kind : all_kinds)
        if (const auto chosen = of_kind(places, kind); !chosen.empty()) restack(chosen, stacking, limit);
}

void StageEdit::restack(std::span<const Place> chosen, Stacking stacking, std::optional<std::size_t> limit) {
    const Kind kind = chosen[0].kind;
    // The gap at which they gather.
    std::size_t gap = limit.value_or(stacking == Stacking::front ? stage_.count(kind) : 0);
    if (stacking == Stacking::forward) gap = std::min(chosen.back().index + 2, stage_.count(kind));
    if (stacking == Stacking::backward) gap = std::max<std::size_t>(chosen.front().index, 1) - 1;
    // Those that are in place already stay, and the rest go next to them.
    if (stacking == Stacking::front || stacking == Stacking::forward)
        for (; !chosen.empty() && chosen.back().index + 1 == gap; --gap) chosen = chosen.first(chosen.size() - 1);
    else
        for (; !chosen.empty() && chosen.front().index == gap; ++gap) chosen = chosen.subspan(1);
    if (chosen.empty()) return;
    pin_between({kind, std::min(gap, chosen.front().index)}, std::max(gap, chosen.back().index), chosen);
    for (const Place place : chosen) {
        if (!text_.implied_places().contains(place)) {
            edit_.move(path_of(place), path_of({kind, gap}));
            continue;
        }
        JsonObject thing{{"id", stage_.id_at(place)}};
        const Json fields = open(place).node.value();
        thing.insert(fields.as_object().begin(), fields.as_object().end());
        edit_.insert(path_of({kind, gap}), std::move(thing));
        edit_.remove(path_of(place));
    }
}

void StageEdit::set(const std::string& id, std::string_view field, const Json& value) {
    set_at(id.empty() ? std::nullopt : std::optional(place_of(id)), field, value);
}

void StageEdit::set_at(std::optional<Place> place, std::string_view field, const Json& value) {
    if (place && may_refer(place->kind)) pin_references(value);
    auto [edit, holder] = place ? open(*place) : edit_.open_own({});
    const std::size_t dot = field.find('.');
    if (dot != std::string_view::npos) {
        const std::string_view part = field.substr(0, dot);
        field.remove_prefix(dot + 1);
        if (!is_given(holder[part])) {
            if (!value.is_null()) edit.set(holder, part, JsonObject{{field, value}});
            return;
        }
        holder = holder[part];
        if (!holder.is_object()) fail("The field {} has no part called \"{}\"", part, field);
    }
    if (value.is_null()) edit.remove(holder[field]);
    else edit.set(holder, field, value);
}

void StageEdit::rename(const std::string& id, const std::string& name) {
    if (name == id) return;
    if (name.empty()) fail("A name cannot be empty");
    if (stage_.find(name)) fail("Something is already called \"{}\"", name);
    const PartsEdit::Opened renamed = open(place_of(id));
    renamed.edit.set(renamed.node, "id", Json(name), 0);
    for (const Place place : text_.referring_to(id)) {
        const PartsEdit::Opened thing = open(place);
        for_references(thing.node, [&](JsonNode reference, auto, auto) {
            if (reference.text() == id) thing.edit.set(reference, Json(name));
        });
    }
}

void StageEdit::move(const Scene& scene, const Ids& ids, const Motion& motion) {
    const Stage& before = scene.stage;
    const Stage after = moved(scene, ids, motion);
    // In the text's order, which is much the quickest for many.
    const std::vector<Place> places = places_of(ids);
    for (std::size_t done = 0; done < places.size(); ++done) {
        checkpoint(done, places.size());
        const std::string& id = stage_.id_at(places[done]);
        for_changes(before, after, before.places.at(id),
                    [&](std::string_view field, const Json& value) { set_at(places[done], field, value); });
    }
}

int StageEdit::change_sources(const std::function<std::string(std::string_view, bool)>& change) {
    int count = 0;
    const auto visit = [&](const Object& object, Place place) {
        const std::string source = change(object.source, object.is_stickman);
        if (source == object.source) return;
        const auto [edit, node] = open(place);
        edit.set((place.kind == Kind::rule ? node["then"] : node)[object.source_key()], Json(source));
        ++count;
    };
    for (std::size_t index = 0; index < stage_.objects.size(); ++index)
        visit(stage_.objects[index], {Kind::object, index});
    for (std::size_t index = 0; index < stage_.rules.size(); ++index)
        if (stage_.rules[index].action == Action::spawn) visit(stage_.rules[index].spawned, {Kind::rule, index});
    return count;
}

JsonObject StageEdit::copy(const Ids& ids, const std::filesystem::path& folder) const {
    const std::vector<Place> named = places_of(ids);
    std::set<Place> pending(named.begin(), named.end()); // and then whatever refers to a thing that is copied
    std::unordered_set<std::string_view> chosen(ids.begin(), ids.end());
    JsonObject copied{{"version", 1}};
    for (const std::string_view list : list_names) copied[list] = JsonArray();
    std::size_t done = 0;
    for (const Place place : pending) {
        checkpoint(done++, pending.size());
        const std::string& id = stage_.id_at(place);
        const JsonText text = text_.text().text_at(path_of(place));
        bool follows = true;
        if (!chosen.contains(id))
            for_references(text.root(), [&](JsonNode other, auto, auto) { follows &= chosen.contains(other.text()); });
        if (!follows) continue;
        chosen.insert(id);
        for (const Place referrer : text_.referring_to(id)) pending.insert(referrer);
        Json thing = text.root().value();
        thing.as_object()["id"] = id;
        change_source(
            thing, [&](std::string_view source, bool stickman) { return absolute_source(source, stickman, folder); });
        copied[name_of(list_names, place.kind)].as_array().push_back(std::move(thing));
    }
    return copied;
}

Ids StageEdit::paste(const JsonText& copied, Vec2 offset, const std::filesystem::path& folder) {
    // Moved as a stage of its own first, so that the world ends of its ropes and springs come along.
    Scene scene{read_stage(copied)};
    scene.models.resize(scene.stage.objects.size());
    Ids all;
    std::vector<JsonNode> nodes;
    for (const Kind kind : all_kinds) {
        for (std::size_t index = 0; index < scene.stage.count(kind); ++index)
            all.push_back(scene.stage.id_at({kind, index}));
        for (const JsonNode node : copied.root()[name_of(list_names, kind)]) nodes.push_back(node);
    }
    const Stage shifted = moved(scene, all, {.offset = offset});

    Ids added;
    std::unordered_map<std::string_view, std::size_t> renamed; // to places in `added`
    renamed.reserve(all.size());
    new_ids_.reserve(all.size());
    for (const std::string& id : all) {
        checkpoint(added.size(), all.size());
        const Place place = *scene.stage.find(id);
        const JsonNode node = nodes[added.size()];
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
    for (std::size_t kind = 0; kind < new_lists_.size(); ++kind) {
        if (new_lists_[kind].empty()) continue;
        const auto [edit, root] = edit_.open_own({});
        edit.set(root, list_names[kind], std::exchange(new_lists_[kind], {}));
    }
    return edit_.change();
}

} // namespace diorama::sandbox
