// The editor of a field that holds a list or a record: a dropdown with a row for each member.
#include "widgets.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr double members_width = 380;
constexpr float member_gap = 4;
constexpr std::size_t shown_member_limit = 10;
constexpr std::size_t json_member_limit = 200; // of a value that can also be edited as text

FieldEdit committed(Json value) { return {ui::Outcome{DIORAMA_COMMITTED}, std::move(value)}; }

std::size_t member_count(const Json& value) {
    return value.is_array() ? value.get_array().size() : value.get_object().size();
}

template <class Value>
Value& member_of(Value& whole, std::size_t index) {
    return whole.is_array() ? whole.get_array()[index] : (whole.get_object().begin() + index)->value();
}

// A list's items take the list's name, and so its choices or its sprite picker.
FieldEdit edit_member(SceneView& view, std::string_view component, const Field& whole, std::size_t index) {
    const bool is_item = whole.value.is_array();
    const std::string name = is_item ? whole.name : std::string((whole.value.get_object().begin() + index)->key());
    const std::string label = is_item ? fmt::format("Item {}", index + 1) : field_title(name);
    if (is_item) ui::next_width(-2 * (ui::frame().field_height + 6));
    FieldEdit edit = edit_field(view, component, {name, member_of(whole.value, index)}, label, 0);
    if (edit.outcome || edit.outcome.editing()) {
        Json changed = whole.value;
        member_of(changed, index) = std::move(edit.value);
        edit = {edit.outcome, std::move(changed)};
    }
    if (!is_item) return edit;

    const auto scope = ui::named(label);
    ui::same_line();
    if (const auto first = ui::disabled(index == 0); ui::icon_button("Move Up", "arrow-up")) {
        JsonArray items = whole.value.get_array();
        items[index].swap(items[index - 1]);
        edit = committed(std::move(items));
    }
    ui::same_line();
    if (ui::icon_button("Remove", "trash-o")) {
        JsonArray items = whole.value.get_array();
        items.erase(items.begin() + index);
        edit = committed(std::move(items));
    }
    return edit;
}

// Null until one is asked for.
Json new_item(SceneView& view, std::string_view component, const Field& list) {
    Json model;
    if (const JsonArray* choices = choices_of(view, component, list.name); choices && !choices->empty())
        model = choices->front();
    for (const Json* from : {&list.default_value, &list.value})
        if (from->is_array() && !from->get_array().empty()) model = from->get_array().back();
    if (!model.is_null()) return ui::button("Add Item", "plus") ? model : Json();
    const auto buttons = ui::flow();
    if (ui::button("Add Text", "plus")) model = "";
    if (ui::button("Add Number", "plus")) model = 0.0;
    if (ui::button("Add Vector", "plus")) model = JsonObject{{"x", 0.0}, {"y", 0.0}};
    return model;
}

} // namespace

FieldEdit edit_members(SceneView& view, std::string_view component, const Field& field, const std::string& label,
                       std::uint32_t flags) {
    FieldEdit edit;
    const auto open = ui::dropdown(label, brief_value(field.value), flags, &edit.outcome.bits);
    if (!open) return edit;
    const auto keep = [&](FieldEdit made) {
        if (made.outcome || made.outcome.editing()) edit = std::move(made);
    };
    const std::size_t count = member_count(field.value);
    const float height = ui::frame().field_height + member_gap;
    const auto shown = static_cast<double>(std::clamp<std::size_t>(count, 1, shown_member_limit));
    if (const auto rows = ui::child("Members", {members_width, shown * height + 4})) {
        if (count == 0) ui::text("It is empty.", DIORAMA_TEXT_DIM);
        ui::list(
            count,
            [&](std::size_t index) {
                keep(edit_member(view, component, field, index));
                ui::gap(member_gap);
            },
            height);
    }
    if (field.value.is_array()) {
        if (Json item = new_item(view, component, field); !item.is_null()) {
            edit = committed(field.value);
            edit.value.get_array().push_back(std::move(item));
        }
    }
    if (count > json_member_limit) return edit;
    ui::separator();
    keep(edit_as_json("As JSON", field.value, 0));
    return edit;
}

} // namespace diorama::prefab
