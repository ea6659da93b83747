// The tree of a large prefab changes in place, and its instances part by part. Both must end as if read afresh.
#include "random_edits.hpp"
#include "reloading.hpp"

#include "model/change_steps.hpp"
#include "model/snapshot.hpp"

namespace diorama::prefab::test {
namespace {

JsonArray wall_nodes(std::mt19937& random) {
    JsonArray nodes = records_of({plain_record("root", "Wall")});
    for (int node = 0; node < 45; ++node) {
        const std::string parent = node < 3 || random() % 2 ? "root" : std::to_string(random() % node);
        nodes.push_back(
            plain_record(std::to_string(node), "Brick", parent, static_cast<int>(random() % 9), xyz(0, 0), 9));
    }
    return nodes;
}

// All that depends on the numbers of nodes and parts. Unpacking a faulty tree may be refused, or draw new ids.
std::string account_of(const Scene& scene, bool is_meddled_with = false) {
    std::string account = resolved(scene);
    for (const std::string& message : messages_of(find_problems(scene))) account += '\n' + message;
    for (const Entity entity : scene.subtree()) {
        EXPECT_EQ(scene.find(scene.id(entity)), entity) << scene.id(entity);
        account += fmt::format("\n{} {} {} {}", scene.order(entity), scene.count_overrides(entity, 9),
                               scene.instance_size(entity), scene.stored(entity).source());
        if (scene.role(entity) != Role::instance || !scene.prefab(entity)) continue;
        const Prefab& prefab = *scene.prefab(entity);
        for (const PrefabNode& node : prefab.in_order())
            account += fmt::format(" {} {} {}", node.path, node.entity_id, prefab.nodes[node.parent].path);
        if (is_meddled_with && !(prefab.faults.empty() && scene.tree_faults().empty())) continue;
        SceneEdit unpacking(scene);
        unpacking.unpack(entity, false);
        account += unpacking.change().forward;
    }
    return account + std::to_string(scene.size());
}

// A wall, its variant, a yard that nests that, and a scene.
struct Files {
    explicit Files(int seed) : random(seed) {
        const Form form = seed % 2 ? Form::compact : Form::expanded;
        all[0] = &studio.open("wall.prefab", prefab_text("wall", wall_nodes(random)));
        all[1] = &studio.open("mossy.prefab", prefab_text("mossy", records_of({instance_record("m", "wall")})));
        all[2] = &studio.open("yard.prefab", prefab_text("yard", records_of({plain_record("y", "Yard"),
                                                                             instance_record("n", "mossy", "y")})));
        all[3] = &studio.scene(
            records_of({instance_record("a", "wall"), instance_record("b", seed % 4 < 2 ? "yard" : "mossy")}));
        // So that a compact instance's record is long, and has much to orphan.
        studio.edit(*all[3], [&](SceneEdit& edit) {
            for (const Entity entity : seed % 5 == 1 ? all[3]->subtree() : std::vector<Entity>())
                edit.set_name(entity, std::string(300, 'n'));
        });
        for (Scene* scene : std::span(all).subspan(seed % 3 == 0 ? 1 : 3))
            studio.edit(*scene, [&](SceneEdit& edit) { edit.convert(form); });
    }

    std::mt19937 random;
    Studio studio;
    std::array<Scene*, 4> all{};
};

void expect_as_if_read_afresh(const Files& files, ProblemFinder& finder, bool is_meddled_with = false) {
    const auto& all = files.all;
    Snapshot(*all[3], std::array<const Scene*, 3>{all[0], all[1], all[2]}).read([&](const Scene& fresh) {
        EXPECT_EQ(account_of(*all[3], is_meddled_with), account_of(fresh, is_meddled_with));
        EXPECT_EQ(messages_of(finder.find(*all[3], shown_limit)), messages_of(find_problems(fresh)));
    });
}

// Edits as no command makes them. Few ids and paths, chosen at random, give every fault, and parts that are stored
// twice or in both forms.
struct Meddler {
    template <class Choices>
    std::string any_of(const Choices& choices) const {
        return choices[random() % choices.size()];
    }
    std::string any_path() const { return any_of(std::array{"0", "1", "2", "3", "m/1", "m/2", "gone", "1/2"}); }
    std::string any_id() const {
        const std::string id = any_of(std::array{"a", "a", "b", "m", "n", "root", "p", "1", "2"});
        return random() % 2 ? id : id + "/" + any_path();
    }
    JsonObject any_record(const std::string& prefab) const {
        const std::string parent = random() % 9 == 0 ? "" : any_id();
        if (prefab.empty() || random() % 4 == 0) return plain_record(any_id(), "Plain", parent);
        return instance_record(any_id(), prefab, parent, random() % 6 == 0 ? "" : any_path());
    }

    std::string change_of_entries(const Scene& scene, const Record& root) const {
        const JsonText text = JsonText::owning(std::string(root.text));
        JsonEdit entries(text);
        const std::vector<JsonNode> all = text.root()["childOverrides"].children();
        const auto any = [&] {
            return all[random() % 2 ? random() % all.size() : all.size() - 1 - random() % 4 % all.size()];
        };
        if (all.empty())
            entries.set(text.root(), "childOverrides", JsonObject{{any_path(), JsonObject{{"active", false}}}});
        else if (random() % 3 == 0) entries.remove(any());
        else if (random() % 2 == 0) entries.rename(any(), any_path());
        else entries.copy(any(), all[0].parent(), random() % (all.size() + 1));
        StepWriter steps;
        steps.add(Step::edit_record, scene.file().position(root), entries.change().forward);
        return steps.finish();
    }

    std::string change(const Scene& scene, const std::string& prefab) const {
        const std::vector<Record*>& records = scene.file().records();
        const auto any = [&]() -> const Record& {
            const Record* named = scene.find_record(any_id());
            return named ? *named : *records[random() % records.size()];
        };
        FileEdit edit(scene.file());
        const Record& record = any();
        if (record.is_instance_root() && random() % 4 != 0) return change_of_entries(scene, record);
        if (records.size() < 4 || random() % 3 == 0) edit.insert(any_record(prefab), random() % (records.size() + 1));
        if (record.parent_id.empty() && random() % 8 != 0) edit.draft(record)["name"] = any_id();
        else if (records.size() > 1 && random() % 3 == 0) edit.remove(record);
        else if (random() % 2 == 0) edit.draft(record) = any_record(prefab);
        else edit.draft(record)["parentId"] = any_id();
        return edit.change().forward;
    }

    std::mt19937& random;
};

// Whatever is not said to have been placed stands where it stood.
std::vector<std::tuple<Role, Entity, int>> places_in(const Scene& scene) {
    std::vector<std::tuple<Role, Entity, int>> places;
    for (Entity entity = 0; entity < scene.slot_count(); ++entity)
        places.emplace_back(scene.role(entity), scene.parent(entity), scene.order(entity));
    return places;
}

} // namespace

TEST(LargePrefabs, WithFaultsAreFollowedAsIfReadAfresh) {
    for (int seed = 0; seed < seed_count(); ++seed) {
        Files files(seed);
        const Meddler meddler{files.random};
        Scene& scene = *files.all[3];
        ProblemFinder finder;
        for (int step = 0; step < 40; ++step) {
            SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
            auto places = places_in(scene);
            const std::uint64_t revision = scene.revision();
            const std::size_t which = std::array{0, 0, 1, 2, 3, 3, 3, 3}[files.random() % 8];
            const char* inner = std::array{"", "wall", "mossy", step % 3 ? "wall" : "mossy"}[which];
            files.studio.apply(*files.all[which], meddler.change(*files.all[which], inner));
            if (const auto placed = scene.placed_since(revision)) {
                const auto now = places_in(scene);
                places.resize(now.size());
                for (const Entity entity : *placed) places[entity] = now[entity];
                for (const Entity entity : scene.subtree()) EXPECT_EQ(places[entity], now[entity]) << scene.id(entity);
            }
            expect_as_if_read_afresh(files, finder, true);
            ASSERT_FALSE(HasFailure());
        }
    }
}

TEST(LargePrefabs, AreFollowedAsIfReadAfresh) {
    for (int seed = 0; seed < seed_count(); ++seed) {
        Files files(seed);
        std::mt19937& random = files.random;
        const auto& all = files.all;
        std::vector<std::pair<Scene*, std::string>> undo;
        ProblemFinder finder;
        for (int step = 0; step < 40; ++step) {
            SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
            Scene& edited = *all[std::array{0, 0, 0, 1, 2, 3, 3}[random() % 7]];
            const TextChange change = edit_unless_refused(files.studio, edited, [&](SceneEdit& edit) {
                const std::vector<Entity> entities = edited.subtree();
                const Entity any = entities.empty() ? no_entity : entities[random() % entities.size()];
                const auto orphan = std::ranges::find(entities, Role::orphan, std::bind_front(&Scene::role, &edited));
                if (orphan != entities.end() && random() % 3 == 0) edit.remove(std::vector{*orphan});
                else if (any != no_entity && random() % 4 == 0) edit.set_name(any, "Named");
                else if (random() % 4 == 0) edit.add_entity("Added", any, {});
                else random_edit(edit, random, 200);
            });
            undo.emplace_back(&edited, change.inverse);
            // Undoing several, it resolves the prefabs meanwhile, but the scene lags behind.
            for (int count = step % 5 == 4 ? 3 : 0; count > 0; --count, undo.pop_back()) {
                undo.back().first->apply(undo.back().second);
                edited.project().prefab(all[2]->path());
            }
            for (Scene* scene : all) scene->refresh();
            expect_as_if_read_afresh(files, finder);
            ASSERT_FALSE(HasFailure());
        }
    }
}

TEST(LargePrefabs, ANodeThatComesMovesOrGoesTouchesOnlyItsOwnParts) {
    for (int seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Files files(seed);
        Scene &wall = *files.all[0], &scene = *files.all[3];
        const bool is_sound = seed < 6;
        for (Scene* faulty : is_sound ? std::vector<Scene*>() : std::vector{&wall, &scene}) {
            files.studio.edit(*faulty, [&](SceneEdit& edit) {
                edit.insert(plain_record("lost", "Lost", "nowhere"));
                for (const char* twin : {"one", "other"})
                    if (faulty == &scene) edit.insert(instance_record(twin, "wall", "a", "2"));
            });
        }
        std::string id;
        const auto touched_by = [&](Scene& edited, const std::function<void(SceneEdit&)>& work) {
            const std::uint64_t revision = scene.revision();
            files.studio.edit(edited, work);
            const std::vector<Entity> touched = scene.touched_since(revision).value_or(scene.subtree());
            return std::set(touched.begin(), touched.end()).size();
        };
        // In each of two instances, with the node whose record comes before it in the file.
        EXPECT_LE(touched_by(wall, [&](SceneEdit& edit) { id = edit.add_entity("Added", wall.at("1"), {}); }), 4U);
        // The twins make a compact instance expanded, so the parts above get records too.
        EXPECT_LE(touched_by(scene, [&](SceneEdit& edit) { edit.set_name(scene.at("a/" + id), "Named"); }),
                  is_sound ? 2U : 3U);
        EXPECT_LE(touched_by(wall, [&](SceneEdit& edit) { edit.remove(std::vector{wall.at(id)}); }), 4U);
        EXPECT_TRUE(scene.broken(scene.at("a/" + id)));
        EXPECT_LE(touched_by(scene, [&](SceneEdit& edit) { edit.remove(std::vector{scene.at("a/" + id)}); }), 2U);
    }
}

TEST(LargePrefabs, AMissingPartThatIsStoredTwiceGoesAndComesBackAsOne) {
    Files files(1);
    Scene& scene = files.studio.open("twice.scene", R"({"gameObjects": [{"id": "a", "prefabId": "wall",
        "childOverrides": {"gone": {"name": "First"}, "lost": {}, "gone": {"name": "Last"}}}]})");
    const std::string before = account_of(scene);
    const TextChange change =
        files.studio.edit(scene, [&](SceneEdit& edit) { edit.remove(std::vector{scene.at("a/gone")}); });
    EXPECT_EQ(scene.find("a/gone"), no_entity);
    scene.apply(change.inverse);
    EXPECT_EQ(account_of(scene), before);
}

} // namespace diorama::prefab::test
