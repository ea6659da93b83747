#include "sheet_widgets.hpp"
#include "widgets.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

struct SpritePickerState {
    std::string query;
    std::string sheet;
    std::string open_field; // its component and name
};

bool names_sprite(const Field& field) {
    if (!field.value.is_string() && !field.value.is_null()) return false;
    const std::string name = lower_case(field.name);
    return name.ends_with("sprite") ||
           (field.value.is_string() && short_type(SpriteReference(text_of(field.value)).type) == "Sprite");
}

std::optional<std::string> pick_sprite(SceneView& view, const SpriteReference& current, bool opening) {
    auto& state = view.state<SpritePickerState>();
    if (opening && !current.path.empty()) state.sheet = current.path;
    if (view.sheet(SheetUse::sprites).empty()) {
        ui::text("The project has no images.", DIORAMA_TEXT_DIM);
        if (ui::menu_item("Import Sprite Sheet…", "download")) view.post("prefab.begin-import-sheet");
        return current.path.empty() || !ui::menu_item("None", "ban") ? std::nullopt : std::optional<std::string>("");
    }
    if (state.sheet.empty()) state.sheet = view.sheet(SheetUse::sprites);
    std::optional<std::string> chosen;
    if (const auto column = ui::child("Images", {190, 280})) {
        const bool entered = popup_search(state.query, "Search", opening);
        if (ui::row({.label = "None", .icon = "ban"}).clicked()) chosen = "";
        // An image that is one sprite leaves nothing more to choose.
        if (draw_image_rows(view, state.query, state.sheet, entered) && entered &&
            !view.sprites().sheet(state.sheet).grid)
            chosen = state.sheet;
    }
    ui::same_line();
    const auto column = ui::child("Sprites", {300, 280});
    const std::string& problem = view.sprites().sheet(state.sheet).problem;
    if (!problem.empty()) ui::text(problem, DIORAMA_TEXT_WARNING);
    else if (auto picked = draw_sprite_grid(view, state.sheet, current.bare(), false)) return picked;
    return chosen;
}

FieldEdit edit_sprite(SceneView& view, std::string_view component, const std::string& label, const Field& field,
                      std::uint32_t flags) {
    const SpriteReference current(field.value.is_string() ? text_of(field.value) : "");
    FieldEdit edit;
    const std::string shown = current.path.empty() ? "None" : current.name();
    std::optional<std::string> picked;
    std::string& open_field = view.state<SpritePickerState>().open_field;
    const std::string key = fmt::format("{} {}", component, label);
    if (const auto open = ui::dropdown(label, shown, flags, &edit.outcome.bits)) {
        picked = pick_sprite(view, current, std::exchange(open_field, key) != key);
        if (picked) ui::close_popup();
    } else {
        if (open_field == key) open_field.clear();
        const auto drop = ui::drop_target(sprite_drag);
        if (drop) mark_drop_target();
        if (drop && drop->released) picked = drop->payload;
    }
    if (!picked) return edit;
    if (current.path.empty() && !picked->empty()) edit.value = stored_sprite(view, *picked);
    else if (!picked->empty())
        edit.value = current.type.empty() ? *picked : fmt::format("{}:{}", current.type, *picked);
    edit.outcome.bits |= DIORAMA_COMMITTED;
    return edit;
}

FieldEdit edit_colour(const std::string& label, const Json& value, std::uint32_t flags) {
    const Vector before = channels_of(value);
    std::array<float, 4> channels{};
    std::ranges::copy(before, channels.begin());
    FieldEdit edit{ui::colour(label, channels, flags), value};
    for (std::size_t index = 0; index < channels.size(); ++index)
        if (channels[index] != static_cast<float>(before[index]))
            edit.value = with_channel(edit.value, index, as_float(channels[index]));
    return edit;
}

FieldEdit edit_vector(const std::string& label, const Field& field, std::string_view component, std::uint32_t flags) {
    const Json& value = field.value;
    const Vector before = channels_of(value);
    const bool in_transform = is_pose_field(component, field.name);
    const bool is_angle = in_transform && field.name == "localRotation";
    const bool in_pixels = short_type(component) == "UITransform" && field.name == "localPosition";
    const std::size_t stored = value.is_array() ? value.get_array().size() : value.get_object().size();
    const std::size_t count = is_angle ? 1 : in_transform ? 2 : std::max<std::size_t>(stored, 2);
    Vector after = before;
    FieldEdit edit{
        ui::numbers(label, std::span(after).subspan(is_angle ? 2 : 0, count),
                    {.step = is_angle || in_pixels ? 0.5 : 0.02, .unit = is_angle ? "°" : "", .flags = flags}),
        value};
    const auto changed = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    if (changed == before.size()) return edit;
    edit.axis = changed;
    edit.value = with_channel(value, changed, as_float(after[changed]));
    return edit;
}

// "TOP_LEFT" gives "Top Left". Any other spelling shows as it is.
std::string choice_title(std::string_view choice) {
    if (choice.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != std::string_view::npos)
        return std::string(choice);
    std::string title;
    for (const std::string& word : split(choice, '_'))
        title += (title.empty() ? "" : " ") + field_title(lower_case(word));
    return title;
}

FieldEdit edit_choice(const std::string& label, std::string_view value, const JsonArray& choices, std::uint32_t flags) {
    std::vector<std::string_view> options;
    for (const Json& choice : choices)
        if (choice.is_string()) options.push_back(text_of(choice));
    auto index = static_cast<int>(std::ranges::find(options, value) - options.begin());
    if (index == std::ssize(options)) options.push_back(value);
    std::vector<std::string> titles(options.size());
    std::ranges::transform(options, titles.begin(), choice_title);
    const ui::Outcome outcome = ui::choice(label, index, titles, flags);
    return {outcome, Json(options[index])};
}

} // namespace

FieldEdit edit_as_json(const std::string& label, const Json& value, std::uint32_t flags) {
    std::string text = value.is_null() ? "" : to_json(value);
    FieldEdit edit{ui::text_field(label, text, "JSON", flags), value};
    edit.outcome.bits &= ~std::uint32_t{DIORAMA_EDITING};
    if (!edit.outcome) return edit;
    try {
        edit.value = trimmed(text).empty() ? Json() : parse_json(text);
    } catch (const Error& error) {
        notify(Level::error, fmt::format("{} was not changed, since that is not JSON: {}", label, error.what()));
        edit.outcome.bits = 0;
    }
    return edit;
}

const JsonArray* choices_of(SceneView& view, std::string_view component, std::string_view field) {
    const ComponentType* type = view.scene().project().catalogue().find(component);
    const Json* choices = type ? type->choices.if_contains(field) : nullptr;
    return choices ? choices->if_array() : nullptr;
}

FieldEdit edit_field(SceneView& view, std::string_view component, const Field& field, const std::string& label,
                     std::uint32_t flags) {
    const Json& value = field.value;
    if (names_sprite(field)) return edit_sprite(view, component, label, field, flags);
    if (value.is_bool()) {
        bool flag = value.get_bool();
        const ui::Outcome outcome = ui::checkbox(label, flag, flags);
        return {outcome, Json(flag)};
    }
    if (value.is_number()) {
        double number = number_of(value);
        // A file may write 1 for 1.0, so a whole value alone does not make a whole field.
        const bool is_whole = field.name == "zIndex" || (!value.is_double() && !field.default_value.is_double());
        const ui::Outcome outcome = ui::number(label, number, {.step = is_whole ? 0.1 : 0.02, .flags = flags});
        const bool stays_whole = is_whole && std::abs(number) < 1e15 &&
                                 (outcome.editing() || field.name == "zIndex" || number == std::round(number));
        return {outcome, stays_whole ? Json(std::llround(number)) : Json(as_float(number))};
    }
    if (value.is_string()) {
        if (const JsonArray* choices = choices_of(view, component, field.name))
            return edit_choice(label, text_of(value), *choices, flags);
        std::string text(text_of(value));
        if (text.find('\n') != std::string::npos) flags |= DIORAMA_FIELD_MULTILINE;
        const ui::Outcome outcome = ui::text_field(label, text, {}, flags);
        return {outcome, Json(text)};
    }
    const bool may_be_vector = value.is_object() || field.default_value.is_object() ||
                               field.name.starts_with("local") || names_colour(field.name);
    if (value.is_null()) return edit_as_json(label, value, flags);
    if (!may_be_vector || !read_vector(value)) return edit_members(view, component, field, label, flags);
    return names_colour(field.name) ? edit_colour(label, value, flags) : edit_vector(label, field, component, flags);
}

} // namespace diorama::prefab
