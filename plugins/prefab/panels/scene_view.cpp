#include "scene_view.hpp"

#include "model/pace.hpp"

namespace diorama::prefab {

SceneView::SceneView(Document document) : document(document), editor(document.editor<SceneEditor>()) {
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
    if (synced_revision_ != now.revision()) {
        display_->follow(now);
        synced_revision_ = now.revision();
    }
    if (gizmo.tool != GizmoTool::other) {
        latest_tool_ = gizmo.tool;
        placing.reset();
    }
    sync_selection();
}

void SceneView::sync_selection() {
    const bool same_ids = held_revision_ == editor.selected.revision();
    if (selected_in_structure_ != scene().structure_revision() || !same_ids)
        hold_selection(editor.selected_entities(), !same_ids);
}

void SceneView::hold_selection(std::vector<Entity> entities, bool is_new) {
    const Scene& now = scene();
    selected_in_structure_ = now.structure_revision();
    held_revision_ = editor.selected.revision();
    if (is_new || entities != selection_) ++selection_revision_;
    selection_ = std::move(entities);
    selected_roots_ = now.outermost(selection_);
    is_selected_.assign(now.slot_count(), false);
    for (const Entity entity : selection_) is_selected_[entity] = true;
    if (!is_new || selection_.size() != 1) return;
    if (display_->is_ui(selection_.front())) shows_ui = true;
    if (display_->layer(selection_.front())) {
        painting.layer = now.id(selection_.front());
        painting.on_collision = false;
    }
}

void SceneView::select(std::span<const Entity> entities) {
    const Scene& now = scene();
    std::vector<Entity> existing;
    std::vector<std::string> chosen;
    Pace pace(entities.size());
    for (const Entity entity : entities) {
        pace.step();
        // An undo between a press and its release may have taken it away.
        if (entity >= now.slot_count() || now.role(entity) == Role::unused) continue;
        existing.push_back(entity);
        chosen.push_back(now.id(entity));
    }
    editor.select(chosen);
    hold_selection(std::move(existing), true);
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

const std::string& SceneView::sheet(SheetUse use) {
    std::string& chosen = use == SheetUse::tiles ? painting.sheet : sprites_sheet_;
    if (!chosen.empty() || images().empty()) return chosen;
    if (use == SheetUse::tiles) {
        for (const auto& layer : display_->layers())
            for (const Tile& tile : layer.second.map.palette)
                if (!tile.sprite.empty()) return chosen = SpriteReference(tile.sprite).path;
    }
    // Rather than a picture that was exported beside the scene.
    const auto imported =
        std::ranges::find_if(images(), [](const std::string& image) { return image.starts_with("sprites/"); });
    return chosen = imported == images().end() ? images().front() : *imported;
}

void SceneView::take_sheet(SheetUse use, std::string_view path) {
    (use == SheetUse::tiles ? painting.sheet : sprites_sheet_) = path;
    if (use == SheetUse::tiles) painting.first = painting.last = {};
}

const RuntimeScene& SceneView::runtime() {
    return runtime_.get(scene().revision(), [&] { return load_runtime(scene()); });
}

const FollowedCollision& SceneView::collision() {
    collision_.follow(scene().top()["collisionData"], scene().file().mark_of(nullptr));
    return collision_;
}

void SceneView::take_brush(Brush brush) {
    gizmo.tool = GizmoTool::other;
    painting.brush = brush;
    placing.reset();
    redraw();
}

void SceneView::take_in_hand(const Placeable& thing) {
    if (placing == thing) return put_tool_down();
    gizmo.tool = GizmoTool::other;
    placing = thing;
    redraw();
}

void SceneView::put_tool_down() {
    if (gizmo.tool == GizmoTool::other) gizmo.tool = latest_tool_;
    placing.reset();
    redraw();
}

Vec2 SceneView::middle() const {
    const Box visible = viewport.visible();
    if (visible.empty() || visible.contains({})) return {};
    return {std::round(visible.centre().x), std::round(visible.centre().y)};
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
