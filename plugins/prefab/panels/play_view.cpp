// What a game gets from the scene: its picture, its objects and the references between their components.
#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t played_warning_limit = 20;

struct PlayState {
    Remembered<SceneView::Stamp, std::size_t> selected;
    std::size_t revealed = 0;
};

// Past the end if none is.
std::size_t selected_object(SceneView& view) {
    const auto& objects = view.runtime().objects;
    return view.state<PlayState>().selected.get(view.stamp(), [&] {
        const auto& ids = view.editor.selected.keys();
        return ids.empty() ? objects.size()
                           : static_cast<std::size_t>(std::ranges::find(objects, ids.back(), &RuntimeObject::id) -
                                                      objects.begin());
    });
}

void select_object(SceneView& view, const RuntimeObject& object) {
    view.editor.select({object.id});
    redraw();
}

void draw_reference(SceneView& view, const RuntimeReference& reference) {
    const std::string label = field_title(reference.field);
    if (reference.targets.empty()) ui::fact(label, "Not found", DIORAMA_TEXT_WARNING);
    for (const RuntimeReference::Target& target : reference.targets) {
        const RuntimeObject& object = view.runtime().objects[target.object];
        ui::fact(label, override_target(object.name, (*object.components)[target.component].type, {}),
                 DIORAMA_TEXT_ACCENT);
    }
}

} // namespace

void draw_played_scene(SceneView& view) {
    const std::span warnings(view.runtime().warnings);
    bool shows_warnings = false;
    if (const auto bar = ui::toolbar()) {
        draw_scene_tools(view);
        // Both would not fit on the row.
        if (warnings.empty()) ui::text(counted(view.runtime().objects.size(), "object"), DIORAMA_TEXT_DIM);
        else
            shows_warnings =
                ui::button(counted(warnings.size(), "warning"), "exclamation-triangle", DIORAMA_BUTTON_FLAT);
    }
    if (shows_warnings) ui::open_popup("Warnings");
    if (const auto popup = ui::popup("Warnings", 560)) {
        for (const std::string& warning : warnings.first(std::min(warnings.size(), played_warning_limit)))
            ui::text(warning, DIORAMA_TEXT_WARNING);
        if (warnings.size() > played_warning_limit) ui::text("prefab runtime lists them all.", DIORAMA_TEXT_DIM);
    }
    const Box room = ui::area("Game").bounds();
    canvas::fill(room, rgb(0));
    const Vec2 zooms = room.size() / screen_size;
    double zoom = std::min(zooms.x, zooms.y);
    if (zoom <= 0) return;
    if (zoom > 1) zoom = std::floor(zoom * 2) / 2;
    const Camera& camera = view.display().camera();
    const Vec2 centre{std::round(room.centre().x), std::round(room.centre().y)};
    const Vec2 scale = Vec2{zoom, -zoom} / camera.units_per_pixel();
    const View seen{Box::around(centre, screen_size * zoom / 2), centre - camera.centre * scale, scale};
    const auto clipped = canvas::clip(seen.bounds);
    canvas::fill(seen.bounds, view.sprites().settings().background);
    view.painter.draw(seen, view.display());
    draw_quads(seen, view.display().ui_quads());
    draw_overlays(view.document, seen, {{"mode", "play"}, {"kind", view.document.kind()}});
    ui::status("The scene as a game loads it; no game code runs    F5 or Escape: back to editing");
}

void draw_played_hierarchy(SceneView& view) {
    const RuntimeScene& runtime = view.runtime();
    if (runtime.objects.empty()) return ui::placeholder("gamepad", "No objects", "Press F5 to stop, and add some.");
    const auto rows = ui::child("Objects");
    const std::size_t selected = selected_object(view);
    if (std::exchange(view.state<PlayState>().revealed, selected) != selected && selected < runtime.objects.size())
        ui::scroll_to_row(selected);
    ui::list(runtime.objects.size(), [&](std::size_t index) {
        const RuntimeObject& object = runtime.objects[index];
        const ui::RowEvents events = ui::row({.label = object.name.empty() ? "Unnamed" : std::string_view(object.name),
                                              .icon = "gamepad",
                                              .key = index + 1,
                                              .depth = std::min(object.depth, 10U),
                                              .style = object.active_in_hierarchy ? 0 : std::uint32_t{DIORAMA_TEXT_DIM},
                                              .selected = index == selected});
        if (events.pressed()) select_object(view, object);
    });
}

void draw_played_object(SceneView& view) {
    const auto& objects = view.runtime().objects;
    if (selected_object(view) >= objects.size())
        return ui::placeholder("gamepad", "Playing", "Select an object to see its components and what they refer to.");
    const RuntimeObject& object = objects[selected_object(view)];
    ui::fact("Name", object.name, DIORAMA_TEXT_BOLD);
    ui::fact("Parent", object.parent == no_entity ? "none" : objects[object.parent].name);
    ui::fact("World Position", fmt::format("{:g}, {:g}", object.world.position.x, object.world.position.y));
    std::size_t field_count = 0;
    const std::size_t count = object.components->size();
    for (const Component& component : std::span(*object.components).first(std::min(count, most_drawn_sections)))
        if (const JsonObject* fields = component.properties.if_object()) field_count += fields->size();
    draw_sections(view, count, [&](std::size_t index) {
        const Component& component = (*object.components)[index];
        const auto open = ui::section(field_title(short_type(component.type)));
        if (!open) return;
        std::set<std::string_view> references;
        for (const RuntimeReference& reference : object.references) {
            if (reference.component != index) continue;
            references.insert(reference.field);
            draw_reference(view, reference);
        }
        if (!component.properties.is_object()) return;
        std::vector<const JsonObject::value_type*> others;
        for (const auto& field : component.properties.get_object())
            if (!references.contains(field.key())) others.push_back(&field);
        draw_field_rows(others.size(), std::max(field_count, others.size()), [&](std::size_t row) {
            const auto& [name, value] = *others[row];
            ui::fact(field_title(name), brief_field(component.type, name, value));
        });
    });
}

} // namespace diorama::prefab
