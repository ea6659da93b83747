#include "target.hpp"

#include "../../plugins/prefab/model/random_edits.hpp"
#include "drawing/display.hpp"
#include "drawing/tile_patch.hpp"
#include "model/merge.hpp"
#include "model/runtime.hpp"
#include "model/unplayable.hpp"

namespace diorama::fuzz {
namespace {

using prefab::Scene;
using prefab::test::resolved;

Path village() { return example_folder("prefab") / "village"; }

// Null if it is refused. Its prefabs are the village's, read once.
std::unique_ptr<Scene> scene_from(std::string_view text) {
    static prefab::Workspace workspace;
    std::unique_ptr<Scene> scene;
    accepted([&] {
        scene = std::make_unique<Scene>(workspace.project_at(village()), village() / "fuzzed.scene",
                                        JsonText::owning(std::string(text)));
    });
    if (scene) scene->refresh();
    return scene;
}

void require_as_if_reopened(const Scene& scene) {
    const auto reopened = scene_from(scene.file().write());
    require(reopened != nullptr, "an edited scene opens");
    require(resolved(*reopened) == resolved(scene), "an edited scene is as it will be when opened");
}

void inspect(const Scene& scene) {
    require(scene.subtree().size() == scene.size(), "every entity is in the tree");
    for (const prefab::Entity entity : scene.subtree()) {
        if (scene.find(scene.id(entity)) != entity) fail("The id {} does not find its entity", scene.id(entity));
        scene.overrides(entity);
        scene.world_pose(entity);
        const prefab::SharedComponents components = scene.components(entity);
        for (const prefab::Component& component : *components)
            prefab::read_field(scene, entity, component.type, "enabled");
    }
    prefab::find_problems(scene);
    prefab::load_runtime(scene);
}

void read_scene(std::string_view input) {
    const auto scene = scene_from(input);
    if (!scene) return;
    require(scene->file().write() == input, "no edit changes no byte");
    inspect(*scene);
    if (const auto baked = unless_refused([&] { return prefab::bake(*scene); }))
        require(scene_from(*baked) != nullptr, "a baked scene opens");
}

void edit_scene(std::string_view input) {
    const auto scene = scene_from(input);
    if (!scene) return;
    const std::string before = resolved(*scene);
    Random random(input.size());
    std::vector<std::string> undoings;
    for (int step = 0; step < 3; ++step) {
        TextChange change;
        accepted([&] {
            prefab::SceneEdit edit(*scene);
            prefab::test::random_edit(edit, random);
            change = edit.change();
        });
        if (!change || !accepted([&] { scene->apply(change.forward); })) continue;
        require_as_if_reopened(*scene);
        undoings.push_back(change.inverse);
    }
    for (; !undoings.empty(); undoings.pop_back()) scene->apply(undoings.back());
    require(scene->file().write() == input && resolved(*scene) == before, "undo gives back every byte and value");
}

// The input takes the place of a prefab that others nest.
void read_prefab(std::string_view input) {
    prefab::Workspace workspace;
    prefab::Project& project = workspace.project_at(village());
    std::optional<Scene> guard;
    if (!accepted([&] { guard.emplace(project, village() / "prefabs/guard.prefab.json", JsonText(input)); })) return;
    workspace.add_open(*guard);
    guard->refresh();
    require(guard->file().write() == input, "no edit changes no byte");
    inspect(*guard);
    Scene scene(project, village() / "fuzzed.scene", JsonText::owning(R"({"version": 4, "gameObjects": [
        {"id": "a", "prefabId": "guard"}, {"id": "b", "prefabId": "royal_tower", "parentId": "a"}]})"));
    scene.refresh();
    inspect(scene);
}

void show_scene(std::string_view input) {
    const auto scene = scene_from(input);
    if (!scene) return;
    prefab::Display display(std::make_shared<prefab::Art>(scene->project()));
    display.update(*scene);
    display.problems();
    display.entities_at({}, true);
    display.bounds();
    display.render(display.camera().frame(), 32, 18, 0, true);
}

// The village, a few entities at a time.
Inputs scene_seeds() {
    const JsonText whole = JsonText::owning(read_file(village() / "village.scene"));
    Inputs seeds;
    JsonArray records;
    for (const JsonNode record : whole.root()["gameObjects"]) {
        if (record.source().size() < 4000) records.push_back(record.value());
        if (records.size() == 6)
            seeds.push_back(to_json(JsonObject{{"version", 4}, {"gameObjects", std::exchange(records, {})}}));
    }
    seeds.push_back(to_pretty_json(JsonObject{{"version", 4}, {"gameObjects", records}}));
    seeds.push_back(read_file(test::source_folder() / "tests/fuzz/inputs/scene_file/every-form"));
    return seeds;
}

TextChange any_edit(const Scene& scene, Random& random) {
    prefab::SceneEdit edit(scene);
    return accepted([&] { prefab::test::random_edit(edit, random); }) ? edit.change() : TextChange();
}

// The input lists the base, ours and theirs.
void merge_scenes(std::string_view input) {
    const auto text = unless_refused([&] { return JsonText(input); });
    if (!text || text->root().size() != 3) return;
    const std::vector<JsonNode> texts = text->root().children();
    const auto base = scene_from(texts[0].source());
    const auto ours = scene_from(texts[1].source());
    const auto theirs = scene_from(texts[2].source());
    if (!base || !ours || !theirs) return;
    require(prefab::diff(*ours, *ours).empty(), "a scene does not differ from itself");
    prefab::diff(*base, *theirs);
    require(prefab::merge(*base, *ours, *base).text == texts[1].source(), "merging no change changes no byte");
    require(prefab::merge(*base, *ours, *ours).conflicts.empty(), "equal changes do not conflict");
    for (const bool prefer_theirs : {false, true})
        if (const auto merged = unless_refused([&] { return prefab::merge(*base, *ours, *theirs, {prefer_theirs}); }))
            require(scene_from(merged->text) != nullptr, "a merged scene opens");
}

Inputs merge_seeds() {
    Random random;
    const std::string base = scene_seeds().back();
    const auto edited = [&] {
        const auto scene = scene_from(base);
        for (int step = 0; step < 3; ++step) scene->apply(any_edit(*scene, random).forward);
        return scene->file().write();
    };
    Inputs seeds(4);
    for (std::string& seed : seeds) seed = fmt::format("[{}, {}, {}]", base, edited(), edited());
    return seeds;
}

std::unique_ptr<Scene> scene_to_change() {
    static const std::string text = scene_seeds().back();
    return scene_from(text);
}

void apply_scene_change(std::string_view input) {
    const auto scene = scene_to_change();
    const std::string before = scene->file().write();
    if (accepted([&] { scene->apply(input); })) require_as_if_reopened(*scene);
    else require(scene->file().write() == before, "a refused change changes nothing");
}

Inputs scene_change_seeds() {
    Random random;
    Inputs seeds(20);
    for (std::string& seed : seeds) seed = any_edit(*scene_to_change(), random).forward;
    return seeds;
}

// Its layer, its collision and its instance's overrides are long enough to be changed in place.
std::unique_ptr<Scene> long_scene() {
    static const std::string text = [] {
        prefab::Tilemap map;
        prefab::CollisionMap walls;
        for (const prefab::Cell cell : prefab::cells_between({0, 0}, {70, 15})) {
            map.grid.set(cell, map.palette_index("a.png"));
            walls.level(0).set(cell, 1);
        }
        JsonObject tower{{"id", "t"}, {"prefabId", "royal_tower"}}, children;
        const auto bare = scene_from(to_json(JsonObject{{"gameObjects", JsonArray(1, tower)}}));
        for (prefab::Entity child = 1; child < bare->size(); ++child)
            children[bare->node_id(child)] = JsonObject{{"name", "A"}, {"note", std::string(3000, 'x')}};
        tower["childOverrides"] = children;
        const JsonObject tiles{{"type", prefab::tilemap_type}, {"properties", encode_tilemap(map)}};
        const JsonObject layer{{"id", "l"}, {"components", JsonArray(1, tiles)}};
        JsonObject fields{{"points", JsonArray(400, 1)}, {"note", std::string(600, '\n')}};
        for (int number = 0; number < 100; ++number) fields[fmt::format("f{}", number)] = number;
        JsonArray components(300, JsonObject{{"type", "Health"}});
        components[100] = JsonObject{{"type", "SpriteRenderer"}, {"properties", fields}};
        components[200] = tiles;
        const JsonObject wide{{"id", "w"}, {"components", components}};
        return to_json(JsonObject{{"version", 4},
                                  {"gameObjects", JsonArray{layer, tower, wide}},
                                  {"collisionData", encode_collision(walls)}});
    }();
    auto scene = scene_from(text);
    prefab::SceneEdit edit(*scene);
    for (const char* id : {"l", "t", "w"}) edit.set_name(scene->at(id), "Edited");
    scene->apply(edit.take_change().forward);
    return scene;
}

void change_long_scene(std::string_view input) {
    const auto scene = long_scene();
    const std::string before = scene->file().write();
    static const auto art = std::make_shared<prefab::Art>(scene->project());
    prefab::Display display(art);
    display.update(*scene);
    if (!accepted([&] { scene->apply(input); }))
        return require(scene->file().write() == before, "a refused change changes nothing");
    require_as_if_reopened(*scene);
    display.update(*scene);
    prefab::Display fresh(art);
    fresh.update(*scene);
    for (const auto& [entity, layer] : fresh.layers()) {
        const prefab::TileLayer* followed = display.layer(entity);
        require(followed && followed->problem.empty() == layer.problem.empty() && followed->bounds == layer.bounds &&
                    followed->map.grid.count_in(prefab::everywhere, SIZE_MAX) ==
                        layer.map.grid.count_in(prefab::everywhere, SIZE_MAX),
                "a layer follows its text");
    }
}

Inputs long_change_seeds() {
    Random random;
    const auto scene = long_scene();
    const prefab::Record* layer = scene->record(scene->at("l"));
    const JsonNode tiles = prefab::layer_text_in(layer->node), walls = scene->top()["collisionData"];
    Inputs seeds;
    for (const prefab::PaintedCell cell : {prefab::PaintedCell{{66, 3}}, {{-1, 0}, 0}}) {
        const std::array<std::string, 1> sprites{"a.png"};
        seeds.push_back(
            text_change(scene->file(), layer, tiles, prefab::patch_tiles(tiles.text(), {cell}, sprites).splices)
                .forward);
        seeds.push_back(
            text_change(scene->file(), nullptr, walls, patch_collision(walls.text(), 0, std::array{cell}).splices)
                .forward);
    }
    for (const char* field : {"f50", "points", "note", "new"}) {
        prefab::SceneEdit edit(*scene);
        edit.set_field(scene->at("w"), "SpriteRenderer", field, field[0] == 'f' ? Json(7) : Json());
        edit.remove_component(scene->at("w"), "Health#150");
        seeds.push_back(edit.take_change().forward);
    }
    while (seeds.size() < 30)
        if (std::string change = any_edit(*scene, random).forward; change.size() < 1000)
            seeds.push_back(std::move(change));
    return seeds;
}

void read_catalogue(std::string_view input) {
    prefab::Catalogue catalogue;
    if (!accepted([&] { catalogue.read(input); })) return;
    for (const prefab::ComponentType& type : catalogue.types()) catalogue.make(type.type);
}

// The input lists a scene and two prefabs, which make a gameData project.
void read_game_project(std::string_view input) {
    const auto text = unless_refused([&] { return JsonText(input); });
    if (!text || text->root().size() != 3) return;
    static const test::TempFolder folder;
    const std::vector<JsonNode> files = text->root().children();
    const Path path = folder.write("gameData/scenes/a.scene", files[0].source());
    folder.write("gameData/assets/prefabs/a.prefab.json", files[1].source());
    folder.write("gameData/assets/prefabs/b.prefab.json", files[2].source());
    prefab::Workspace workspace;
    prefab::Project& project = workspace.project_of(path);
    std::optional<Scene> scene;
    if (!accepted([&] { scene.emplace(project, path, JsonText(files[0].source())); })) return;
    scene->refresh();
    inspect(*scene);
    if (const auto catalogue = unless_refused([&] { return prefab::seeded_catalogue(project); }))
        prefab::Catalogue().read(*catalogue);
    Random random(input.size());
    const TextChange change = any_edit(*scene, random);
    if (!change ||
        !accepted([&] { prefab::unplayable_additions(*scene, change.forward), scene->apply(change.forward); }))
        return;
    inspect(*scene);
    scene->apply(change.inverse);
    require(scene->file().write() == files[0].source(), "undo gives back every byte");
}

// The input is a sheet's metadata, a sheet of the older kind, and the project's rendering settings too.
void cut_sprites(std::string_view input) {
    static const test::TempFolder data;
    data.write(".metadata/sprites/items.png.meta", input);
    data.write("config/rendering.json", input);
    static const std::string image = data.write("sprites/items.png", read_file(village() / "sprites/items.png"));
    data.write("old.spritesheet", input);
    prefab::SpriteLibrary library({data.path(), data.path()});
    for (const char* reference :
         {"sprites/items.png", "sprites/items.png#0", "sprites/items.png#3", "old.spritesheet#1"})
        require(library.sprite(reference)->texture != nullptr, "every sprite has something to show");
}

} // namespace

Targets prefab_targets() {
    return {{"scene_file", read_scene, scene_seeds},
            {"scene_edit", edit_scene, scene_seeds},
            {"scene_display", show_scene, scene_seeds},
            {"scene_merge", merge_scenes, merge_seeds},
            {"scene_change", apply_scene_change, scene_change_seeds},
            {"scene_long_change", change_long_scene, long_change_seeds},
            {"prefab", read_prefab, [] { return examples("prefab", ".prefab.json"); }},
            {"game_project", read_game_project},
            {"catalogue", read_catalogue, [] { return examples("prefab", "components.json"); }},
            {"sprite_metadata", cut_sprites, [] { return examples("prefab", ".meta"); }}};
}

} // namespace diorama::fuzz
