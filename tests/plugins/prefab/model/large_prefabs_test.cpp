// The tree of a large prefab changes in place, and its instances part by part. Both must end as if read afresh.
#include "random_edits.hpp"
#include "reloading.hpp"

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

// All that depends on the numbers of nodes and parts.
std::string account_of(const Scene& scene) {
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

} // namespace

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
            Snapshot(*all[3], std::array<const Scene*, 3>{all[0], all[1], all[2]}).read([&](const Scene& fresh) {
                EXPECT_EQ(account_of(*all[3]), account_of(fresh));
                EXPECT_EQ(messages_of(finder.find(*all[3])), messages_of(find_problems(fresh)));
            });
            ASSERT_FALSE(HasFailure());
        }
    }
}

TEST(LargePrefabs, ANodeThatComesMovesOrGoesTouchesOnlyItsOwnParts) {
    for (int seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Files files(seed);
        Scene &wall = *files.all[0], &scene = *files.all[3];
        std::string id;
        const auto touched_by = [&](Scene& edited, const std::function<void(SceneEdit&)>& work) {
            const std::uint64_t revision = scene.revision();
            files.studio.edit(edited, work);
            const std::vector<Entity> touched = scene.touched_since(revision).value_or(scene.subtree());
            return std::set(touched.begin(), touched.end()).size();
        };
        // In each of two instances, with the node whose record comes before it in the file.
        EXPECT_LE(touched_by(wall, [&](SceneEdit& edit) { id = edit.add_entity("Added", wall.at("1"), {}); }), 4U);
        EXPECT_LE(touched_by(scene, [&](SceneEdit& edit) { edit.set_name(scene.at("a/" + id), "Named"); }), 2U);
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
