#include "studio.hpp"

namespace diorama::prefab::test {

TEST(Prefab, FindsNodesAtEveryDepthAndItsRoot) {
    Studio studio;
    const auto prefab = studio.workspace.project_at(studio.folder.path()).prefab(studio.tower_file()).prefab;
    EXPECT_EQ(prefab->find_node("guard")->name, "Guard");
    EXPECT_EQ(prefab->find_node("helmet")->name, "Helmet");
    EXPECT_EQ(prefab->find_node("nothing"), nullptr);
    EXPECT_EQ(prefab->nodes.size(), 5);
    EXPECT_TRUE(prefab->has_children());
    EXPECT_EQ(prefab->nodes[0].path, "root");
    EXPECT_EQ(*find_field(*prefab->nodes[0].components(), "SpriteRenderer", "zIndex"), 5);
}

TEST(Prefab, TheRootNeedNotBeListedFirst) {
    Studio studio;
    JsonArray nodes = tower_nodes();
    std::ranges::reverse(nodes);
    studio.folder.write("tower.prefab.json", prefab_text("tower", nodes));
    EXPECT_EQ(outline(studio.scene(compact_tower())), tower_outline);
}

TEST(Prefab, MayHaveOneNodeOrNone) {
    Studio studio;
    const Scene& single =
        studio.open("barrel.prefab", prefab_text("barrel", records_of({plain_record("b", "Barrel")})));
    EXPECT_FALSE(single.project().prefab(single.path()).prefab->has_children());
    const Scene& empty = studio.open("empty.prefab", prefab_text("empty", {}));
    EXPECT_EQ(empty.prefab_root(), no_entity);
    EXPECT_THAT(empty.project().prefab(empty.path()).fault, HasSubstr("no root"));
}

TEST(Prefab, IsResolvedOnceAndAgainAfterAnEdit) {
    Studio studio;
    Scene& tower = studio.tower();
    const auto first = tower.project().prefab(tower.path()).prefab;
    EXPECT_EQ(tower.project().prefab(tower.path()).prefab, first);
    studio.edit(tower, [&](SceneEdit& edit) { edit.remove(entities(tower, {"helmet"})); });
    EXPECT_EQ(tower.project().prefab(tower.path()).prefab->find_node("helmet"), nullptr);
}

TEST(Prefab, NestsAndVariesWithOverridesAtEachLevel) {
    Studio studio;
    studio.folder.write("gold.prefab", prefab_text("gold", compact_tower()));
    studio.folder.write(
        "keep.prefab",
        prefab_text("keep", records_of({plain_record("k", "Keep"), instance_record("east", "gold", "k"),
                                        instance_record("west", "tower", "k"),
                                        instance_record("w-g", "tower", "west", "guard", z_override(3))})));
    Scene& scene = studio.scene(records_of({instance_record("a", "keep")}));
    EXPECT_EQ(scene.size(), 11);
    EXPECT_EQ(z_of(scene, "a/east/helmet"), 17);
    EXPECT_EQ(z_of(scene, "a/west/helmet"), 12);
    EXPECT_EQ(z_of(scene, "a/west/guard"), 3);
    EXPECT_EQ(scene.id(scene.parent(scene.at("a/east/helmet"))), "a/east/guard");

    studio.edit(scene,
                [&](SceneEdit& edit) { edit.set_field(scene.at("a/east/helmet"), "SpriteRenderer", "zIndex", 12); });
    EXPECT_TRUE(is_overridden(scene, scene.at("a/east/helmet"), "SpriteRenderer", "zIndex"));
    EXPECT_EQ(scene.overrides(scene.at("a/east/helmet")).at(0).default_value, 17);
    EXPECT_THAT(problem_codes(scene), IsEmpty());
}

TEST(Prefab, UnpacksOneLevelOrAll) {
    for (const bool completely : {false, true}) {
        Studio studio;
        JsonArray nodes = compact_tower();
        nodes[0].as_object()["parentId"] = "k";
        nodes.push_back(plain_record("k", "Keep"));
        studio.folder.write("keep.prefab", prefab_text("keep", nodes));
        Scene& scene =
            studio.scene(records_of({instance_record("a", "keep"), plain_record("plume", "Plume", "a/t/helmet")}));
        studio.edit(scene,
                    [&](SceneEdit& edit) { edit.set_field(scene.at("a/t/spear"), "SpriteRenderer", "zIndex", 1); });
        const std::string before = resolved(scene);
        studio.edit(scene, [&](SceneEdit& edit) { edit.unpack(scene.at("a"), completely); });
        EXPECT_EQ(resolved(scene), before);
        EXPECT_EQ(scene.role(scene.at("a")), Role::plain);
        EXPECT_EQ(scene.role(scene.at("a/t")), completely ? Role::plain : Role::instance);
        EXPECT_EQ(is_overridden(scene, scene.at("a/t/helmet"), "SpriteRenderer", "zIndex"), !completely);
    }
}

TEST(Prefab, RefusesNestingPastTheLimits) {
    Studio studio;
    const auto chain = [&](const std::string& name, std::size_t length, int copies) {
        for (std::size_t level = 0; level < length; ++level) {
            JsonArray nodes = records_of({plain_record("r", "Level")});
            for (int copy = 0; copy < copies && level > 0; ++copy) {
                nodes.push_back(instance_record(std::to_string(copy), name + std::to_string(level - 1), "r"));
            }
            studio.folder.write(fmt::format("{}{}.prefab", name, level),
                                prefab_text(name + std::to_string(level), nodes));
        }
    };
    chain("deep", nesting_limit + 5, 1);
    chain("wide", 4, 320);
    EXPECT_THAT(
        find_problems(studio.scene(records_of({instance_record("a", fmt::format("deep{}", nesting_limit + 4))})))
            .at(0)
            .message,
        HasSubstr("nested more than"));
    EXPECT_THAT(find_problems(studio.scene(records_of({instance_record("a", "wide3")}))).at(0).message,
                HasSubstr("more than 100000 nodes"));
}

TEST(Prefab, ARefusedChainLeavesItsShorterEndSound) {
    Studio studio;
    for (std::size_t level = 0; level < nesting_limit + 5; ++level) {
        const JsonObject root =
            level == 0 ? plain_record("r", "Base") : instance_record("r", fmt::format("v{}", level - 1));
        studio.folder.write(fmt::format("v{}.prefab", level),
                            prefab_text(fmt::format("v{}", level), records_of({root})));
    }
    const Scene& scene = studio.scene(
        records_of({instance_record("a", fmt::format("v{}", nesting_limit + 4)), instance_record("b", "v100")}));
    EXPECT_FALSE(scene.broken(scene.at("b")));
    EXPECT_TRUE(scene.broken(scene.at("a")));
}

} // namespace diorama::prefab::test
