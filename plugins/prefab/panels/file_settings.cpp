// What the Inspector shows of the file itself: a scene's name and camera, a prefab's name and category.
#include "panels.hpp"

namespace diorama::prefab {
namespace {

struct FileSettingsState {
    Remembered<std::uint64_t, Form> form;
};

void draw_info_field(SceneView& view, std::string_view label, std::string_view key, std::string_view parameter) {
    const JsonNode stored = view.scene().top()[key];
    std::string text(stored.is_text() ? stored.text() : "");
    if (ui::text_field(label, text)) view.post("prefab.set-info", {{parameter, text}});
}

} // namespace

void draw_prefab_info(SceneView& view) {
    if (const auto open = ui::section("Prefab File", "file-o")) {
        draw_info_field(view, "Display Name", "displayName", "display-name");
        draw_info_field(view, "Category", "category", "category");
        ui::tooltip("A word that the Prefabs panel's search finds it by");
        if (const Entity root = view.scene().prefab_root(); root != no_entity && view.scene().prefab(root))
            ui::fact("Variant Of", view.scene().prefab(root)->display_name);
    }
}

void draw_scene_settings(SceneView& view) {
    if (const auto open = ui::section("Scene", "map-o")) {
        draw_info_field(view, "Name", "name", "name");
        ui::fact("Entities", std::to_string(view.scene().size()));
        const Form form =
            view.state<FileSettingsState>().form.get(view.scene().revision(), [&] { return view.scene().form(); });
        ui::fact("Stored As", form == Form::compact ? "Compact" : "Expanded");
        ui::tooltip("The file has a record for each part of an instance if expanded, and one in all if compact");
    }
    const auto open = ui::section("Camera", "video-camera");
    if (!open) return;
    const auto set = [&](std::string_view parameter, const Json& value) {
        view.post("prefab.set-camera", {{parameter, value}});
    };
    Camera camera = view.handled_camera.value_or(view.display().camera());
    const ui::Outcome moved = ui::vector("Position", camera.centre);
    if (moved) set("position", JsonArray{camera.centre.x, camera.centre.y});
    const ui::Outcome resized = ui::number("Size", camera.half_height, {0.01, 100000});
    if (resized) set("size", camera.half_height);
    view.inspected_camera = moved.editing() || resized.editing() ? std::optional(camera) : std::nullopt;
    ui::tooltip("Half the height that the camera sees, in units");
    const Json stored = view.scene().top()["camera"].value();
    bool bounded = flag_at(stored, "useBounds");
    Vector bounds = read_vector(member_at(stored, "bounds")).value_or(Vector{});
    if (ui::checkbox("Use Bounds", bounded)) {
        JsonObject arguments{{"use-bounds", bounded}};
        if (bounded && bounds == Vector{}) {
            Box all = camera.frame();
            all.add(view.display().bounds());
            arguments["bounds"] =
                JsonArray{std::floor(all.min.x), std::floor(all.min.y), std::ceil(all.max.x), std::ceil(all.max.y)};
        }
        view.post("prefab.set-camera", arguments);
    }
    ui::tooltip("Keeps the game's camera inside a box");
    const bool low_changed = bounded && ui::numbers("Bounds From", std::span(bounds).first(2));
    const bool high_changed = bounded && ui::numbers("Bounds To", std::span(bounds).last(2));
    if (low_changed || high_changed) set("bounds", JsonArray(bounds.begin(), bounds.end()));
    ui::command_button("prefab.camera-from-view", DIORAMA_BUTTON_WIDE);
}

} // namespace diorama::prefab
