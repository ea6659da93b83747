#include "model/origins.hpp"
#include "panels.hpp"
#include "pause.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr int thumbnail_side = 112;
constexpr double caption_width = 70;
constexpr std::size_t tooltip_node_limit = 14;
constexpr std::size_t kept_thumbnail_limit = 600;
// More prefabs than this go by their files' names, until a search has read their own.
constexpr std::size_t named_at_once_limit = 1000;
// The milliseconds of a frame that go to new thumbnails, and to reading names for a search.
constexpr int browser_budget = 6;

struct Thumbnail {
    std::shared_ptr<const Prefab> of;
    std::shared_ptr<Art> art;
    Image image;
    std::string tooltip;
    bool is_variant = false;
    std::size_t change_count = 0; // of the prefab
};

struct ListedPrefab {
    Path file;
    std::string words;
    std::string name; // in lower case
};

struct BrowserState {
    std::string query;
    std::map<Path, Thumbnail> thumbnails;
    std::vector<ListedPrefab> listed;
    std::uint64_t listed_at = 0; // a revision of the disk
    std::uint64_t read_at = 0;   // and one of the workspace
    std::size_t read_count = 0;
    Pause pause;
    bool has_long_name = false; // among those shown so far
    Remembered<std::tuple<std::string, std::uint64_t, std::size_t>, std::vector<std::size_t>> found;
};

std::string top_text(const Scene& prefab, std::string_view key) {
    const JsonNode stored = prefab.top()[key];
    return std::string(stored.is_text() ? stored.text() : "");
}

void sort_by_name(std::vector<ListedPrefab>& listed) { std::ranges::stable_sort(listed, {}, &ListedPrefab::name); }

void list_prefabs(Project& project, BrowserState& state) {
    if (std::exchange(state.read_at, project.workspace().revision()) != project.workspace().revision())
        state.read_count = 0;
    if (std::exchange(state.listed_at, project.workspace().disk_revision()) != project.workspace().disk_revision()) {
        // Known names are kept, so that cells stay in their places while the files are read again.
        std::unordered_map<std::string, std::string> names;
        for (ListedPrefab& each : std::exchange(state.listed, {})) names[each.file.string()] = std::move(each.name);
        for (const Path& file : project.files()) {
            if (!is_prefab_path(file)) continue;
            const std::string bare = bare_name(file);
            state.listed.push_back({file, bare, names.try_emplace(file.string(), lower_case(bare)).first->second});
        }
        sort_by_name(state.listed);
    }
    if (state.read_count == state.listed.size() || (state.query.empty() && state.listed.size() > named_at_once_limit))
        return;
    const Deadline deadline = deadline_in(browser_budget);
    do {
        ListedPrefab& each = state.listed[state.read_count++];
        if (!project.prefab(each.file).prefab) continue;
        const Scene& prefab = project.prefab_scene(each.file);
        if (const std::string name = top_text(prefab, "displayName"); !name.empty()) each.name = lower_case(name);
        each.words = fmt::format("{} {} {} {}", bare_name(each.file), top_text(prefab, "displayName"),
                                 top_text(prefab, "category"), top_text(prefab, "id"));
    } while (state.read_count < state.listed.size() && !has_passed(deadline));
    if (state.read_count == state.listed.size()) sort_by_name(state.listed);
    redraw();
}

std::string tree_text(const Prefab& prefab) {
    std::string text;
    std::vector<std::size_t> depths;
    for (std::size_t position = 0; position < std::min(prefab.size(), tooltip_node_limit); ++position) {
        const PrefabNode& node = prefab.at(position);
        depths.push_back(depths.empty() ? 0 : depths[prefab.position_of(node.parent)] + 1);
        text += fmt::format("\n{:{}}{}", "", depths.back() * 4, node.name);
    }
    if (prefab.size() > tooltip_node_limit) text += fmt::format("\nand {} more", prefab.size() - tooltip_node_limit);
    return text;
}

Thumbnail make_thumbnail(SceneView& view, const Path& file, const std::shared_ptr<const Prefab>& prefab) {
    Project& project = view.scene().project();
    const Scene& scene = project.prefab_scene(file);
    Thumbnail thumbnail{prefab, view.art(), {}, project.relative(file)};
    thumbnail.change_count = prefab->changes.size();
    if (const Prefab* base = scene.prefab(scene.prefab_root())) {
        thumbnail.is_variant = true;
        thumbnail.tooltip += "\nA variant of " + base->display_name;
    }
    if (const std::string category = top_text(scene, "category"); !category.empty())
        thumbnail.tooltip += "\nCategory: " + category;
    if (prefab->has_children()) thumbnail.tooltip += tree_text(*prefab);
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

ThumbnailCell prefab_cell(SceneView& view, const Path& file, Deadline deadline) {
    auto& state = view.state<BrowserState>();
    Project& project = view.scene().project();
    Thumbnail& thumbnail = state.thumbnails[file];
    const bool is_due = !thumbnail.of || state.pause.is_due(project.workspace().revision());
    const FoundPrefab found = is_due ? project.prefab(file) : FoundPrefab{thumbnail.of};
    if (!found.prefab)
        return {.label = bare_name(file), .tooltip = found.fault, .icon = "exclamation-triangle", .dimmed = true};
    const bool has_changed = thumbnail.of != found.prefab || thumbnail.change_count != found.change_count();
    if (is_due && (has_changed || thumbnail.art != view.art())) {
        if (!has_passed(deadline)) thumbnail = make_thumbnail(view, file, found.prefab);
        else redraw();
    }
    ThumbnailCell cell{.label = found.prefab->display_name.empty() ? bare_name(file) : found.prefab->display_name,
                       .badge = found.prefab->has_children() ? std::to_string(found.prefab->size()) : "",
                       .tooltip = thumbnail.tooltip,
                       .picture = Picture::of(thumbnail.image),
                       .icon = "cube",
                       .selected = file == (view.placing ? view.placing->prefab : view.scene().path()),
                       .mark = thumbnail.is_variant ? instance_colour : 0,
                       .drag_type = "file",
                       .drag_payload = file.string()};
    cell.picture.pending = !thumbnail.of;
    if (canvas::measure(cell.label, DIORAMA_TEXT_SMALL).x > caption_width && !std::exchange(state.has_long_name, true))
        redraw();
    return cell;
}

void select_instances(SceneView& view, const Path& file) {
    const Scene& scene = view.scene();
    const auto prefab = scene.project().prefab(file).prefab;
    std::vector<Entity> instances = scene.subtree();
    const auto is_its_root = [&](const Origin& origin) {
        return origin.prefab == prefab.get() && origin.node == prefab->nodes.data();
    };
    std::unordered_map<const PrefabNode*, bool> suits; // many entities share a node
    std::erase_if(instances, [&](Entity entity) {
        const auto [found, is_new] = suits.try_emplace(scene.node(entity));
        if (is_new) found->second = std::ranges::any_of(origins_of(scene, entity), is_its_root);
        return !found->second;
    });
    if (instances.empty()) notify(Level::info, "None is placed here.");
    else view.select(instances);
}

void draw_prefabs(SceneView& view) {
    auto& state = view.state<BrowserState>();
    Project& project = view.scene().project();
    if (state.listed_at != project.workspace().disk_revision() || state.pause.is_due(project.workspace().revision()))
        list_prefabs(project, state);
    if (state.listed.empty())
        return ui::placeholder("cubes", "No prefabs yet", "Place a sprite, right-click it and choose Save As Prefab.");
    if (ui::search(state.query, "Search names and categories")) redraw();
    const auto& found = state.found.get({state.query, state.read_at, state.read_count}, [&] {
        std::vector<std::size_t> indices;
        for (std::size_t index = 0; index < state.listed.size(); ++index)
            if (matches_search(state.listed[index].words, state.query)) indices.push_back(index);
        return indices;
    });
    if (!state.query.empty() && state.read_count < state.listed.size())
        ui::status(fmt::format("Searched {} of {} prefabs", state.read_count, state.listed.size()));
    else if (found.empty())
        return ui::placeholder("search", "No match", "No prefab's name or category has these words.");
    if (state.thumbnails.size() > kept_thumbnail_limit) state.thumbnails.clear();

    const auto file_at = [&](std::size_t index) -> const Path& { return state.listed[found[index]].file; };
    const auto draw_menu = [&](std::size_t index) {
        if (ui::menu_item("Place", "plus")) post_placing(view, {file_at(index)}, no_entity, view.middle());
        if (ui::menu_item("Select Instances", "mouse-pointer")) select_instances(view, file_at(index));
        if (ui::menu_item("Edit Prefab", "pencil")) SceneView::open(file_at(index));
        if (ui::menu_item("New Variant…", "code-fork")) open_new_variant(view, file_at(index));
    };
    const Deadline deadline = deadline_in(browser_budget);
    const ThumbnailEvents events =
        draw_thumbnail_grid({.count = found.size(),
                             .picture_size = 56,
                             .caption_lines = state.has_long_name ? 2 : 1,
                             .cell = [&](std::size_t index) { return prefab_cell(view, file_at(index), deadline); },
                             .context_menu = draw_menu});
    if (events.hovered && file_at(*events.hovered) == view.scene().path())
        ui::status("The prefab that you are editing, which cannot hold itself");
    else if (events.hovered)
        ui::status("Click, then click in the viewport, or drag: place it    Double-click: edit it");
    if (events.clicked && file_at(*events.clicked) != view.scene().path())
        view.take_in_hand({file_at(*events.clicked)});
    if (!events.double_clicked) return;
    view.put_tool_down();
    SceneView::open(file_at(*events.double_clicked));
}

} // namespace

void draw_prefab_browser(SceneView& view) {
    if (const auto all = ui::child("Browser")) draw_prefabs(view);
    const std::optional<ui::Drop> drop = ui::drop_target(entity_drag);
    const Entity dragged = drop ? view.scene().find(drop->payload) : no_entity;
    if (dragged == no_entity) return;
    ui::status("Drop: save it as a prefab");
    if (!drop->released) return;
    if (!view.is_selected(dragged)) view.select(dragged);
    view.post("prefab.begin-save-as-prefab");
}

} // namespace diorama::prefab
