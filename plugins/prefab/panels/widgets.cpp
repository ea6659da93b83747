#include "widgets.hpp"

#include "model/origins.hpp"

#include <diorama/kit/colour_text.hpp>
#include <diorama/kit/controls.hpp>
#include <diorama/kit/text.hpp>

#include <locale>

namespace diorama::prefab {
namespace {

constexpr std::size_t brief_length = 60;
constexpr std::size_t spelled_item_limit = 4;

struct SectionHeights {
    std::vector<double> by_place; // as last drawn, or as guessed
};

} // namespace

std::string brief_value(const Json& value) {
    if (value.is_null()) return "none";
    std::string words;
    if (value.is_object() && read_vector(value)) {
        for (const auto& part : value.get_object())
            words += fmt::format("{}{:.4g}", words.empty() ? "" : ", ", number_of(part.value()));
    } else if (value.is_string()) {
        const SpriteReference reference(text_of(value));
        words = reference.type.find(' ') == std::string_view::npos ? reference.bare() : std::string(text_of(value));
    } else if (const JsonArray* items = value.if_array()) {
        if (items->empty() || items->size() > spelled_item_limit || std::ranges::any_of(*items, &Json::is_structured))
            return counted(items->size(), "item");
        for (const Json& item : *items) words += (words.empty() ? "" : ", ") + brief_value(item);
    } else if (value.is_object()) {
        return counted(value.get_object().size(), "field");
    } else {
        words = value.is_double() ? fmt::format("{}", value.get_double()) : to_json(value);
    }
    if (words.size() <= brief_length) return words;
    std::size_t end = brief_length;
    while ((words[end] & 0xC0) == 0x80) --end;
    return words.substr(0, end) + "…";
}

bool names_colour(std::string_view field) {
    const std::string lower = lower_case(field);
    return lower.find("colo") != std::string::npos || lower.find("tint") != std::string::npos;
}

bool is_pose_field(std::string_view component, std::string_view field) {
    return component.ends_with("Transform") && field.starts_with("local");
}

void draw_field_rows(std::size_t count, std::size_t fields_in_all, const std::function<void(std::size_t)>& draw) {
    constexpr std::size_t most_drawn = 1000;
    const float height = ui::frame().field_height + 4;
    const auto draw_at_height = [&](std::size_t row) {
        const Vec2 top = ui::space().min;
        draw(row);
        ui::move_to(top + Vec2{0, height});
    };
    if (fields_in_all > most_drawn) return ui::list(count, draw_at_height, height);
    for (std::size_t row = 0; row < count; ++row) draw(row);
}

void draw_sections(SceneView& view, std::size_t count, const std::function<void(std::size_t)>& draw) {
    std::vector<double>& heights = view.state<SectionHeights>().by_place;
    heights.resize(count, 2 * (ui::frame().field_height + 4) + 6);
    const diorama_rect visible = ui::frame().visible;
    Vec2 at = ui::space().min;
    for (std::size_t place = 0; place < count; at.y += heights[place++]) {
        if (count > most_drawn_sections && (at.y > visible.max.y || at.y + heights[place] < visible.min.y)) continue;
        ui::move_to(at);
        draw(place);
        heights[place] = ui::space().min.y - at.y;
    }
    ui::move_to(at);
}

std::string brief_field(std::string_view component, std::string_view field, const Json& value) {
    if (value == "") return "no text";
    const std::optional<Vector> vector = read_vector(value);
    if (vector && names_colour(field)) {
        std::string hex = colour_text(colour_from(*vector));
        for (char& digit : hex) digit = std::toupper(digit, std::locale::classic());
        return hex;
    }
    if (!vector || !is_pose_field(component, field)) return brief_value(value);
    return field == "localRotation" ? fmt::format("{:g}°", (*vector)[2])
                                    : fmt::format("{:g}, {:g}", (*vector)[0], (*vector)[1]);
}

std::string override_target(std::string_view node, std::string_view component, std::string_view field) {
    std::string words(node);
    for (const std::string& part : {field_title(short_type(component)), field_title(field)})
        words += (words.empty() || part.empty() ? "" : ": ") + part;
    return words;
}

std::vector<Source> sources_of(const Scene& scene, Entity entity) {
    std::vector<Source> sources;
    for (const Origin& origin : origins_of(scene, entity))
        sources.push_back({origin.prefab->display_name, origin.prefab->file});
    return sources;
}

void offer_applying(SceneView& view, Entity entity, JsonObject target) {
    for (const Source& source : sources_of(view.scene(), entity)) {
        if (!ui::menu_item("Apply to " + source.name, "upload")) continue;
        target["to"] = source.file.string();
        view.post_for({&entity, 1}, "prefab.apply", target);
    }
}

bool popup_search(std::string& query, std::string_view hint, bool opening) {
    if (opening) query.clear();
    return ui::search_entered(query, hint, opening);
}

void draw_highlight(const View& seen, const Patch& patch, Colour colour) {
    draw_outline(seen, patch, shadow_colour, 4);
    draw_outline(seen, patch, colour, 2);
}

void mark_drop_target() { canvas::outline(ui::last_bounds(), canvas::theme(DIORAMA_COLOUR_ACCENT), 2, 3); }

bool is_fixed_in_tree(const Scene& scene, Entity entity) {
    return scene.locked(entity) || (scene.is_prefab() && entity == scene.prefab_root());
}

bool is_in_base(const Scene& scene, Entity entity) {
    return scene.is_prefab() && scene.node(entity) && scene.instance_root(entity) == scene.prefab_root();
}

void explain_refused_keys(SceneView& view) {
    const Scene& scene = view.scene();
    if (!ui::frame().focused || view.selection().size() != 1) return;
    const Entity entity = view.selection().front();
    if (!is_fixed_in_tree(scene, entity) ||
        std::ranges::none_of(std::array{"Delete", "Ctrl+X", "Ctrl+D", "Ctrl+G"},
                             [](const char* chord) { return ui::key_pressed(chord); }))
        return;
    if (!scene.locked(entity))
        return notify(Level::info,
                      fmt::format("{} is the prefab's one root. Select what is below it.", scene.name(entity)));
    if (is_in_base(scene, entity))
        return notify(Level::info, fmt::format("{} comes from {}. To be rid of it in this variant, switch off Active.",
                                               scene.name(entity), scene.prefab(entity)->display_name));
    notify(Level::info,
           fmt::format("{} is part of a prefab. Press Select Whole for all of {}. To be rid of the part alone, "
                       "switch off Active or edit the prefab.",
                       scene.name(entity), scene.name(scene.instance_root(entity))));
}

EntityIcon icon_of(SceneView& view, Entity entity) {
    const Scene& scene = view.scene();
    if (scene.broken(entity)) return {"exclamation-triangle", canvas::theme(DIORAMA_COLOUR_WARNING)};
    if (scene.role(entity) == Role::instance) return {"cube", instance_colour};
    if (scene.locked(entity)) return {"link", faded(instance_colour, 0.75)};
    if (view.display().layer(entity)) return {"th"};
    if (view.display().is_ui(entity)) return {"window-maximize"};
    if (view.display().sprite(entity)) return {"picture-o"};
    return {scene.first_child(entity) == no_entity ? "dot-circle-o" : "folder-o"};
}

std::string stored_sprite(SceneView& view, std::string_view reference) {
    return (view.scene().project().is_game() ? "com.pocket.rpg.rendering.resources.Sprite:" : "") +
           std::string(reference);
}

} // namespace diorama::prefab
