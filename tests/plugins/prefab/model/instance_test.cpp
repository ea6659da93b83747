#include "studio.hpp"

#include "model/unplayable.hpp"

#include "model/runtime.hpp"

namespace diorama::prefab::test {

class EitherForm : public testing::TestWithParam<Form> {
protected:
    // The id of a tower's node.
    static std::string of(std::string_view node) {
        return fmt::format("t{}{}", GetParam() == Form::compact ? '/' : '-', node);
    }
    void set_z(const std::string& id, int z) {
        studio.edit(scene, [&](SceneEdit& edit) { edit.set_field(scene.at(id), "SpriteRenderer", "zIndex", z); });
    }
    Field z_field(const std::string& id) const {
        return read_field(scene, scene.at(id), "SpriteRenderer", "zIndex").value();
    }

    Studio studio;
    Scene& scene = studio.scene(GetParam() == Form::compact ? compact_tower() : expanded_tower());
};

INSTANTIATE_TEST_SUITE_P(Instance, EitherForm, testing::Values(Form::expanded, Form::compact));

TEST_P(EitherForm, EachNodeResolvesAgainstItsOwnDefaults) {
    EXPECT_EQ(scene.form(), GetParam());
    EXPECT_EQ(outline(scene), tower_outline);
    EXPECT_EQ(z_of(scene, "t"), 5);
    EXPECT_EQ(z_of(scene, of("guard")), 10);
    EXPECT_EQ(z_of(scene, of("helmet")), 17);
    EXPECT_EQ(scene.look(scene.at(of("helmet"))).z, 17);
    EXPECT_EQ(z_field(of("helmet")).default_value, 12);
    EXPECT_EQ(field_of(scene, of("guard"), "Transform", "localPosition"), xyz(0, 1));
    EXPECT_EQ(scene.world_pose(scene.at(of("helmet"))).position, (Vec2{0, 1.3}));
    std::vector<std::string_view> nodes;
    for (const Entity entity : scene.subtree(scene.at("t"))) nodes.push_back(scene.node_id(entity));
    EXPECT_THAT(nodes, ElementsAre("", "guard", "helmet", "spear", "flag"));
}

TEST_P(EitherForm, SettingTheDefaultRemovesTheOverride) {
    const std::string original = scene.file().write();
    set_z(of("guard"), 15);
    EXPECT_TRUE(z_field(of("guard")).overridden);
    set_z(of("guard"), 10);
    EXPECT_FALSE(z_field(of("guard")).overridden);
    EXPECT_EQ(scene.file().write(), original);
    set_z(of("helmet"), 12);
    EXPECT_FALSE(z_field(of("helmet")).overridden);
    set_z(of("helmet"), 10);
    EXPECT_TRUE(z_field(of("helmet")).overridden);
}

TEST_P(EitherForm, ResetTouchesOnlyItsOwnEntity) {
    set_z(of("guard"), 15);
    set_z("t", 1);
    studio.edit(scene, [&](SceneEdit& edit) { edit.reset(scene.at(of("helmet"))); });
    EXPECT_EQ(z_of(scene, of("helmet")), 12);
    EXPECT_EQ(z_of(scene, of("guard")), 15);
    studio.edit(scene, [&](SceneEdit& edit) { edit.reset(scene.at(of("guard")), "SpriteRenderer", "zIndex"); });
    EXPECT_EQ(z_of(scene, of("guard")), 10);
    EXPECT_EQ(z_of(scene, "t"), 1);
}

TEST_P(EitherForm, ARemovedNodeIsAnOrphanWithNoComponents) {
    Scene& tower = studio.tower();
    const std::string original = scene.file().write();
    studio.edit(tower, [&](SceneEdit& edit) { edit.remove(entities(tower, {"helmet"})); });
    EXPECT_TRUE(scene.broken(scene.at(of("helmet"))));
    EXPECT_THAT(*scene.components(scene.at(of("helmet"))), IsEmpty());
    EXPECT_THAT(find_problems(scene).at(0).message, HasSubstr("Prefab node 'helmet' not found in 'tower'"));
    EXPECT_EQ(scene.file().write(), original);

    const RuntimeScene runtime = load_runtime(scene);
    EXPECT_EQ(runtime.objects.size(), 4);
    EXPECT_THAT(runtime.warnings, ElementsAre(HasSubstr("'helmet' not found")));
}

TEST_P(EitherForm, ChildrenAreLockedAndFollowThePrefabsOrder) {
    EXPECT_FALSE(studio.edit(scene, [&](SceneEdit& edit) {
        EXPECT_EQ(edit.remove(entities(scene, {of("helmet")})), 0);
        EXPECT_EQ(edit.move(entities(scene, {of("helmet")}), no_entity, no_entity), 0);
        EXPECT_THAT(edit.duplicate(entities(scene, {of("helmet")})), IsEmpty());
    }));
    Scene& tower = studio.tower();
    studio.edit(tower, [&](SceneEdit& edit) { edit.move(entities(tower, {"spear"}), no_entity, tower.at("helmet")); });
    EXPECT_EQ(outline(scene), "Guard Tower(Guard(Spear Helmet) Flag)");
    EXPECT_EQ(tower.file().records()[2]->id, "spear");
    EXPECT_EQ(tower.order(tower.at("spear")), 0);
    EXPECT_EQ(tower.order(tower.at("helmet")), 1);
}

TEST_P(EitherForm, AddsAndRemovesComponents) {
    const std::string original = scene.file().write();
    const auto flag = [&] { return scene.at(of("flag")); };
    studio.edit(scene, [&](SceneEdit& edit) { edit.add_component(flag(), {"game.Wind", JsonObject{{"speed", 1.0}}}); });
    studio.edit(scene, [&](SceneEdit& edit) { edit.remove_component(flag(), "SpriteRenderer"); });
    studio.edit(scene, [&](SceneEdit& edit) { edit.set_field(flag(), "Wind", "speed", 3); });
    EXPECT_EQ(field_of(scene, of("flag"), "Wind", "speed"), 3.0);
    EXPECT_EQ(z_of(scene, of("flag")), Json());
    EXPECT_FALSE(scene.look(flag()).has_sprite);
    studio.edit(scene, [&](SceneEdit& edit) { edit.reset(flag()); });
    EXPECT_EQ(scene.file().write(), original);
}

TEST_P(EitherForm, ConvertsCapturesAndBakesWithoutChangingAValue) {
    studio.edit(scene, [&](SceneEdit& edit) { edit.add_entity("Plume", scene.at(of("helmet")), {}); });
    const std::string before = resolved(scene, false);
    const std::string baked = bake(scene);
    EXPECT_THAT(baked, testing::Not(HasSubstr("prefab")));
    EXPECT_EQ(resolved(studio.open("baked.scene", baked)), resolved(scene));
    for (const bool nest : {false, true}) {
        const Capture capture{studio.folder.path() / (nest ? "nested.prefab" : "baked.prefab"), nest ? "n" : "b",
                              "Copy", "", nest};
        NewIds nodes;
        const Scene& prefab = studio.open(capture.file, capture_prefab(scene, scene.at("t"), capture, nodes));
        EXPECT_EQ(resolved(prefab, false), before);
        EXPECT_EQ(prefab.role(prefab.prefab_root()), nest ? Role::instance : Role::plain);
    }
    const Form other = GetParam() == Form::compact ? Form::expanded : Form::compact;
    studio.edit(scene, [&](SceneEdit& edit) { EXPECT_EQ(edit.convert(other), 1); });
    EXPECT_EQ(scene.form(), other);
    EXPECT_EQ(scene.file().records().size(), other == Form::compact ? 2 : 6);
    EXPECT_EQ(resolved(scene, false), before);
}

TEST_P(EitherForm, TheRuntimeGetsTheHierarchyWithOverrides) {
    const RuntimeScene runtime = load_runtime(scene);
    ASSERT_EQ(runtime.objects.size(), 5);
    EXPECT_EQ(*find_field(*runtime.objects[1].components, "SpriteRenderer", "zIndex"), 10);
    EXPECT_EQ(*find_field(*runtime.objects[2].components, "SpriteRenderer", "zIndex"), 17);
    EXPECT_EQ(runtime.objects[2].parent, 1);
    EXPECT_EQ(runtime.objects[4].parent, 0);
    EXPECT_THAT(runtime.warnings, IsEmpty());
}

TEST(Reconciling, MissingChildrenAppearAndAreStoredOnlyOnceEdited) {
    Studio studio;
    JsonArray without_helmet = expanded_tower();
    without_helmet.erase(&without_helmet[2]);
    const Scene& partial = studio.scene(without_helmet);
    EXPECT_EQ(partial.id(partial.parent(partial.at("t/helmet"))), "t-guard");
    EXPECT_EQ(*find_field(*load_runtime(partial).objects[2].components, "SpriteRenderer", "zIndex"), 12);

    Scene& scene =
        studio.scene(records_of({instance_record("t", "tower"), instance_record("f", "tower", "t", "flag")}));
    EXPECT_EQ(outline(scene), tower_outline);
    studio.edit(scene, [&](SceneEdit& edit) { edit.set_field(scene.at("t/helmet"), "SpriteRenderer", "zIndex", 1); });
    EXPECT_EQ(scene.record(scene.at("t/helmet"))->parent_id, "t/guard");
    EXPECT_EQ(scene.file().records().size(), 4);
    EXPECT_EQ(outline(scene), tower_outline);
}

TEST(Runtime, ResolvesReferencesByPositionAndByKey) {
    Studio studio;
    studio.folder.write("components.json", R"({"components": [{"type": "game.Watch", "references": {
        "hat": {"source": "children", "type": "Hat"}, "sprites": {"source": "children", "type": "SpriteRenderer", "list": true},
        "owner": {"source": "parent", "type": "Transform"}}}]})");
    Scene& tower = studio.tower();
    studio.edit(tower, [&](SceneEdit& edit) {
        edit.add_component(tower.at("root"), {"game.Watch", JsonObject{{"signal", "top"}}});
        edit.add_component(tower.at("helmet"), {"game.Hat", JsonObject{{"componentKey", "top"}}});
    });
    JsonArray records = compact_tower();
    records.push_back(instance_record("u", "tower"));
    const RuntimeScene runtime = load_runtime(studio.scene(records));
    const std::vector<RuntimeReference>& references = runtime.objects[0].references;
    EXPECT_EQ(runtime.objects[references.at(0).targets.at(0).object].id, "t/helmet");
    EXPECT_EQ(references.at(1).targets.size(), 4);
    EXPECT_THAT(references.at(2).targets, IsEmpty());
    EXPECT_EQ(runtime.objects[references.at(3).targets.at(0).object].id, "u/helmet");
    EXPECT_THAT(runtime.warnings, testing::Contains(HasSubstr("'top' is used more than once")));
}

TEST(GameProject, PlacesCompactInstancesAndNamesWhatItCannotPlay) {
    Studio studio;
    JsonArray nodes = tower_nodes();
    nodes[0] = plain_record("root", "Guard Tower", "", 0, xyz(8, 1));
    const Path file =
        studio.folder.write("game/gameData/assets/prefabs/tower.prefab.json", prefab_text("tower", nodes));
    Scene& scene = studio.open("game/gameData/scenes/a.scene", blank_scene("A"));
    std::string id;
    studio.edit(scene, [&](SceneEdit& edit) {
        id = edit.place(file, no_entity, Vec2{1, 2});
        EXPECT_THAT(unplayable_additions(scene, edit.change().forward), IsEmpty());
    });
    EXPECT_EQ(scene.file().records().size(), 1);
    EXPECT_EQ(scene.record(scene.at(id))->prefab_path(), "gameData/assets/prefabs/tower.prefab.json");
    studio.edit(scene, [&](SceneEdit& edit) { edit.reset(scene.at(id)); });
    EXPECT_EQ(scene.overrides(scene.at(id)).at(0).value, xyz(8, 1));

    studio.edit(scene, [&](SceneEdit& edit) {
        edit.add_entity("Plume", scene.at(id + "/helmet"), {});
        edit.remove_component(scene.at(id + "/flag"), "SpriteRenderer");
        EXPECT_EQ(unplayable_additions(scene, edit.change().forward).size(), 2);
    });
    EXPECT_THAT(problem_codes(scene), ElementsAre("unplayable", "unplayable"));
}

TEST(Instances, SayWhichNodeIsCutOffFromTheirPrefabsRoot) {
    for (const auto& [parent, cause] : {std::pair("gone", "'gone' is missing"), {"smoke", "'smoke' is below it"}}) {
        Studio studio;
        Scene& hut = studio.open(
            "hut.prefab",
            prefab_text("hut", records_of({plain_record("root", "Hut"), plain_record("smoke", "Smoke", parent)})));
        studio.open("lane.prefab",
                    prefab_text("lane", records_of({plain_record("l", "Lane"), instance_record("h", "hut", "l")})));
        Scene& scene = studio.scene(records_of({instance_record("a", "lane")}));
        ProblemFinder finder;
        const auto says_so = ElementsAre(
            testing::Field(&Problem::message,
                           HasSubstr(fmt::format("Node 'smoke' of 'hut' is left out, since its parent {}", cause))));
        EXPECT_THAT(finder.find(scene), says_so);
        const TextChange change = studio.edit(hut, [&](SceneEdit& edit) { edit.remove(std::vector{hut.at("smoke")}); });
        EXPECT_THAT(finder.find(scene), IsEmpty());
        studio.apply(hut, change.inverse);
        EXPECT_THAT(finder.find(scene), says_so);
    }
}

TEST(Instances, SayThatTheirPrefabsRootIsAMissingNode) {
    Studio studio;
    studio.open("hat.prefab", prefab_text("hat", records_of({instance_record("h", "tower", "", "gone")})));
    EXPECT_THAT(find_problems(studio.scene(records_of({instance_record("a", "hat")}))).at(0).message,
                HasSubstr("The root of 'hat' is node 'gone' of 'tower', which has no such node"));
}

TEST(Instances, ARepeatedKeyMakesOneOrphanWhereItsLastEntryIs) {
    Studio studio;
    const Scene& scene = studio.open("a.scene", R"({"gameObjects": [{"id": "t", "prefabId": "tower",
        "childOverrides": {"gone": {"name": "First"}, "lost": {}, "gone": {"name": "Last"}}}]})");
    EXPECT_EQ(outline(scene), "Guard Tower(Guard(Helmet Spear) Flag lost! Last!)");
}

TEST(Instances, AnEditOfManyEqualsTheSameEditsOneByOne) {
    Studio studio;
    JsonArray records;
    for (int number = 0; number < 30; ++number) {
        const std::string parent = number == 0 ? "" : fmt::format("t{}/flag", number - 1);
        records.push_back(instance_record(fmt::format("t{}", number), "tower", parent));
        records.back().as_object()["childOverrides"] = JsonObject();
    }
    Scene& together = studio.scene(records);
    Scene& apart = studio.scene(records);
    const auto compare = [&](std::initializer_list<std::function<void(SceneEdit&, const std::string&)>> passes) {
        SceneEdit whole(together);
        for (const auto& pass : passes) {
            for (const Json& record : records) {
                const std::string id(text_at(record, "id"));
                pass(whole, id);
                studio.edit(apart, [&](SceneEdit& edit) { pass(edit, id); });
            }
        }
        studio.apply(together, whole.change().forward);
        EXPECT_EQ(together.file().write(), apart.file().write());
    };
    // The second pass comes back to records that the first has finished with.
    compare({[](SceneEdit& edit, const std::string& id) {
                 edit.set_field(edit.scene().at(id + "/spear"), "SpriteRenderer", "zIndex", 1);
             },
             [](SceneEdit& edit, const std::string& id) { edit.set_name(edit.scene().at(id), id); }});
    compare({[](SceneEdit& edit, const std::string& id) { edit.unpack(edit.scene().at(id), false); }});
}

} // namespace diorama::prefab::test
