#include "scene_view.hpp"

namespace diorama::prefab {

SceneView::SceneView(Document document) : document(document), editor(document.editor<SceneEditor>()) {
    gizmo.tool = GizmoTool::move;
    gizmo.grid_step = 0.5;
}

void SceneView::sync() {
    const Scene& now = scene();
    const std::uint64_t disk = now.project().workspace().disk_revision() + file_changes_;
    if (std::exchange(disk_revision_, disk) != disk && (!art_ || art_->sprites.is_stale())) {
        art_ = std::make_shared<Art>(now.project());
        display_.emplace(art_);
        painter = {};
        synced_revision_ = 0;
    }
    if (std::exchange(synced_revision_, now.revision()) != now.revision()) {
        field_tweaks.clear();
        display_->update(now);
    }
    sync_selection();
}

void SceneView::sync_selection() {
    const Scene& now = scene();
    const bool same_ids = selected_ids_ == editor.selected.keys();
    if (std::exchange(selected_in_structure_, now.structure_revision()) == now.structure_revision() && same_ids) return;
    if (!same_ids) selected_ids_ = editor.selected.keys();
    std::vector<Entity> entities = editor.selected_entities();
    if (!same_ids || entities != selection_) ++selection_revision_;
    selection_ = std::move(entities);
    selected_roots_ = now.outermost(selection_);
    is_selected_.assign(now.slot_count(), false);
    for (const Entity entity : selection_) is_selected_[entity] = true;
    if (same_ids || selection_.size() != 1) return;
    if (display_->is_ui(selection_.front())) shows_ui = true;
    if (display_->layer(selection_.front())) {
        painting.layer = now.id(selection_.front());
        painting.on_collision = false;
    }
}

void SceneView::select(std::span<const Entity> entities) {
    std::vector<std::string> chosen;
    chosen.reserve(entities.size());
    for (const Entity entity : entities) chosen.push_back(scene().id(entity));
    editor.select(chosen);
    sync_selection();
    redraw();
}

void SceneView::press(Entity entity, bool extend) {
    editor.selected.press(scene().id(entity), extend);
    document.announce_selection();
    sync_selection();
    redraw();
}

JsonArray SceneView::ids(std::span<const Entity> entities) const {
    JsonArray all;
    for (const Entity entity : entities) all.emplace_back(scene().id(entity));
    return all;
}

void SceneView::post(std::string_view command, const JsonObject& arguments) const {
    post_command(command, document, arguments);
}

void SceneView::post_for(std::span<const Entity> entities, std::string_view command, JsonObject arguments) const {
    arguments["entity"] = ids(entities);
    post(command, arguments);
}

void SceneView::open(const Path& file, std::string_view entity) {
    post_command("file.open", {}, {{"path", file.string()}});
    if (!entity.empty()) post_command("prefab.select", {}, {{"path", file.string()}, {"entity", JsonArray{entity}}});
}

const std::vector<std::string>& SceneView::images() {
    return images_.get(disk_revision_, [&] {
        const Path& folder = sprites().folders().assets;
        std::vector<std::string> paths;
        for (const Asset& asset : scan_assets(folder, "sprite-sheet"))
            paths.push_back(asset.path.lexically_relative(folder).generic_string());
        return paths;
    });
}

const std::vector<PrefabListing>& SceneView::prefabs() {
    Project& project = scene().project();
    return prefabs_.get(project.workspace().revision(), [&] { return project.prefabs(); });
}

const RuntimeScene& SceneView::runtime() {
    return runtime_.get(scene().revision(), [&] { return load_runtime(scene()); });
}

const CollisionMap& SceneView::collision() {
    return collision_.get(document.revision(), [&] {
        try {
            return collision_of(scene());
        } catch (const Error&) {
            return CollisionMap(); // the Problems panel says why
        }
    });
}

Entity SceneView::painted_layer() {
    const Entity chosen = scene().find(painting.layer);
    if (display_->layer(chosen)) return chosen;
    const auto& layers = display_->layers();
    const auto front = std::ranges::max_element(layers, {}, [](const auto& layer) { return layer.second.map.z_index; });
    return front == layers.end() ? no_entity : front->first;
}

SceneView& view_of(Document document) {
    std::shared_ptr<void>& view = document.editor<SceneEditor>().view;
    if (!view) view = std::make_shared<SceneView>(document);
    return *static_cast<SceneView*>(view.get());
}

SceneView& synced_view(Document document) {
    SceneView& view = view_of(document);
    view.sync();
    return view;
}

} // namespace diorama::prefab
