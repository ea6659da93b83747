#include "random_edits.hpp"
#include "reloading.hpp"

#include "model/tree_rows.hpp"

namespace diorama::prefab::test {

TEST(TreeRows, FollowEditsAndFoldsAsIfListedAfresh) {
    const auto described = [](const std::vector<TreeRow>& rows) {
        std::string text;
        for (const auto& [entity, depth, open] : rows) text += fmt::format("{} {} {}\n", entity, depth, open);
        return text;
    };
    for (int seed = 0; seed < seed_count(); ++seed) {
        std::mt19937 random(seed);
        Studio studio;
        Scene& scene = studio.scene(seed % 2 ? compact_tower() : expanded_tower());
        TreeRows tree;
        tree.open_by_default = seed % 3 != 0;
        for (int step = 0; step < 80; ++step) {
            const TextChange change =
                edit_unless_refused(studio, scene, [&](SceneEdit& edit) { random_edit(edit, random); });
            const std::vector<Entity> all = scene.subtree();
            if (!all.empty()) tree.set_open(scene, all[random() % all.size()], random() % 3 != 0);
            if (step % 5 == 0) studio.apply(scene, change.inverse);
            if (step % 4 == 0) continue;
            const std::string followed = described(tree.rows(scene, ""));
            TreeRows fresh = tree;
            fresh.rows(scene, "a search");
            ASSERT_EQ(followed, described(fresh.rows(scene, ""))) << seed << ' ' << step;
        }
    }
}

} // namespace diorama::prefab::test
