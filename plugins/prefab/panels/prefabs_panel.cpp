#include "panels.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr int thumbnail_side = 112;
constexpr std::size_t tooltip_node_limit = 14;

struct Thumbnail {
    std::shared_ptr<const Prefab> of;
    std::shared_ptr<Art> art;
    Image image;
    std::string tree;
    bool is_variant = false;
};

struct BrowserState {
    std::string query;
    std::map<Path, Thumbnail> thumbnails;
};

std::string tree_text(const Prefab& prefab) {
    std::string text;
    std::vector<std::size_t> depths;
    for (const PrefabNode& node : std::span(prefab.nodes).first(std::min(prefab.nodes.size(), tooltip_node_limit))) {
        depths.push_back(depths.empty() ? 0 : depths[node.parent] + 1);
        text += '\n' + std::string(depths.back() * 4, ' ') + node.name;
    }
    if (prefab.nodes.size() > tooltip_node_limit)
        text += fmt::format("\nand {} more", prefab.nodes.size() - tooltip_node_limit);
    return text;
}

const Thumbnail& thumbnail_of(SceneView& view, const Path& file, const std::shared_ptr<const Prefab>& prefab) {
    Thumbnail& thumbnail = view.state<BrowserState>().thumbnails[file];
    if (thumbnail.of == prefab && thumbnail.art == view.art()) return thumbnail;
    const Scene& scene = view.scene().project().prefab_scene(file);
    thumbnail = {
        prefab, view.art(), {}, tree_text(*prefab), scene.role(scene.first_child(no_entity)) == Role::instance};
    Display display(view.art());
    display.update(scene);
    const bool has_sprites = !display.world_quads(everywhere, 0);
    if (!has_sprites && !display.has_ui()) return thumbnail;
    const Box bounds = has_sprites ? display.bounds() : display.bounds(scene, scene.children(no_entity));
    const double half = std::max(bounds.size().x, bounds.size().y) / 2;
    thumbnail.image.set(
        display.render(Box::around(bounds.centre(), {half, half}), thumbnail_side, thumbnail_side, 0, !has_sprites));
    return thumbnail;
}

ThumbnailCell prefab_cell(SceneView& view, const PrefabListing& listing) {
    ThumbnailCell cell{.label = listing.display_name.empty() ? bare_name(listing.file) : listing.display_name,
                       .icon = "cube"};
    const FoundPrefab found = view.scene().project().prefab(listing.file);
    if (!found.prefab) {
        cell.icon = "exclamation-triangle";
        cell.tooltip = found.fault;
        cell.dimmed = true;
        return cell;
    }
    const Thumbnail& thumbnail = thumbnail_of(view, listing.file, found.prefab);
    cell.picture = Picture::of(thumbnail.image);
    cell.tooltip = view.scene().project().relative(listing.file) + (thumbnail.is_variant ? ", a variant" : "");
    if (found.prefab->has_children()) {
        cell.badge = std::to_string(found.prefab->nodes.size());
        cell.tooltip += thumbnail.tree;
    }
    if (thumbnail.is_variant) cell.mark = instance_colour;
    cell.selected = listing.file == view.scene().path();
    cell.drag_type = prefab_drag;
    cell.drag_payload = listing.file.string();
    return cell;
}

} // namespace

void draw_prefab_browser(SceneView& view) {
    if (view.prefabs().empty())
        return ui::placeholder("cubes", "No prefabs yet", "Right-click an entity and choose Save As Prefab.");
    std::string& query = view.state<BrowserState>().query;
    ui::search(query);
    std::vector<const PrefabListing*> found;
    for (const PrefabListing& listing : view.prefabs())
        if (query.empty() || matches_search(listing.display_name + ' ' + listing.category + ' ' + listing.id, query))
            found.push_back(&listing);

    const auto draw_menu = [&](std::size_t index) {
        const Path& file = found[index]->file;
        const Vec2 centre = view.gizmo.snapped(view.viewport, view.viewport.visible().centre());
        if (ui::menu_item("Place", "plus"))
            view.post("prefab.place", {{"prefab", file.string()}, {"position", JsonArray{centre.x, centre.y}}});
        if (ui::menu_item("Edit Prefab", "pencil")) SceneView::open(file);
        if (ui::menu_item("New Variant", "code-fork"))
            post_command("prefab.new-variant", {}, {{"path", file.string()}});
    };
    const ThumbnailEvents events =
        draw_thumbnail_grid({.count = found.size(),
                             .picture_size = 56,
                             .cell = [&](std::size_t index) { return prefab_cell(view, *found[index]); },
                             .context_menu = draw_menu});
    if (events.hovered) ui::status("Drag: place it in the viewport or the hierarchy    Double-click: edit it");
    if (events.double_clicked) SceneView::open(found[*events.double_clicked]->file);
}

} // namespace diorama::prefab
