#include "field_change.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

namespace diorama::sandbox {
namespace {

// In the order of Kind.
constexpr std::array<std::string_view, 5> fields_of_kinds{
    "points, fill, top", "prop, stickman, position, rotation, scale, velocity, spin, fixed, walking, limp, pose",
    "type, a, b, limits, speed, torque, length, frequency, damping", "position, rotation, size, corners",
    "when, then, once"};

void check_field(const std::string& id, Kind kind, std::string_view field) {
    const std::string_view known = name_of(fields_of_kinds, kind);
    if (fmt::format(" {},", known).find(fmt::format(" {},", field)) == std::string::npos)
        fail_usage("\"{}\" has no field \"{}\". It has {}", id, field, known);
}

const Vec2* pair_called(const Stage& stage, Place place, std::string_view field) {
    if (place.kind == Kind::zone) {
        const Zone& zone = stage.zones[place.index];
        if (field == "position") return &zone.pose.position;
        return field == "size" ? &zone.size : nullptr;
    }
    if (place.kind != Kind::object) return nullptr;
    const Object& object = stage.objects[place.index];
    if (field == "position") return &object.pose.position;
    if (field == "scale") return &object.scale;
    return field == "velocity" ? &object.velocity : nullptr;
}

// Two opposite corners give both its size and its position. It keeps its rotation.
void set_corners(StageEdit& edit, const Zone& zone, const Json& corners) {
    const auto is_two = [](const Json& list, auto test) {
        return list.is_array() && list.get_array().size() == 2 && std::ranges::all_of(list.get_array(), test);
    };
    if (!is_two(corners, [&](const Json& corner) { return is_two(corner, &Json::is_number); }))
        fail_usage("Give two opposite corners, as [[x, y], [x, y]]");
    Box box;
    for (const Json& corner : corners.get_array())
        box.add(zone.pose.to_local({number_of(corner.at(0)), number_of(corner.at(1))}));
    edit.set(zone.id, "position", json_of(tidy(zone.pose.to_world(box.centre()))));
    edit.set(zone.id, "size", json_of(tidy(Vec2{std::max(box.size().x, 0.01), std::max(box.size().y, 0.01)})));
}

JsonText text_of_excerpt(const StageText& whole, const Ids& ids, const std::filesystem::path& folder) {
    JsonObject excerpt = StageEdit(whole).copy(ids, folder);
    excerpt.insert({{"sky", colour_text(whole.stage().sky)}, {"horizon", colour_text(whole.stage().horizon)}});
    return JsonText::owning(to_json(excerpt));
}

} // namespace

void set_field(StageEdit& edit, const Stage& stage, const FieldChange& change) {
    const std::string_view field = change.field;
    if (field == "id") fail_usage("Use sandbox rename to change an id");
    if (change.ids.empty()) {
        if (field != "gravity" && field != "sky" && field != "horizon")
            fail_usage("The stage itself has gravity, sky and horizon; name anything else with --ids");
        return edit.set("", field, change.value);
    }
    const std::string_view outer = field.substr(0, field.find('.'));
    const std::string_view axis = field.substr(outer.size());
    std::optional<Kind> checked;
    for (std::size_t done = 0; done < change.ids.size(); ++done) {
        checkpoint(done, change.ids.size());
        const std::string& id = change.ids[done];
        const Place place = stage.places.at(id);
        if (std::exchange(checked, place.kind) != place.kind) check_field(id, place.kind, outer);
        const Vec2* pair = pair_called(stage, place, outer);
        if (pair && axis == ".x") edit.set(id, outer, JsonArray{change.value, pair->y});
        else if (pair && axis == ".y") edit.set(id, outer, JsonArray{pair->x, change.value});
        else if (outer == "corners") set_corners(edit, stage.zones[place.index], change.value);
        else edit.set(id, field, change.value);
    }
}

Excerpt::Excerpt(const StageText& whole, const Ids& ids, const std::filesystem::path& folder)
    : text_(text_of_excerpt(whole, ids, folder)) {}

Stage Excerpt::changed(Stage whole, const FieldChange& change) const {
    StageEdit edit(text_);
    set_field(edit, text_.stage(), change);
    const TextChange made = edit.finish();
    if (!made) return whole;
    Stage part = read_stage(text_.text().changed(made.forward));
    for_lists([&](Kind, auto things) {
        for (auto& thing : part.*things) {
            const std::size_t index = whole.places.at(thing.id).index;
            (whole.*things)[index] = std::move(thing);
        }
    });
    whole.sky = part.sky;
    whole.horizon = part.horizon;
    return whole;
}

} // namespace diorama::sandbox
