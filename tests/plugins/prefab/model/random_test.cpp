#include "random_edits.hpp"
#include "reloading.hpp"

#include "model/file_change.hpp"
#include "model/merge.hpp"
#include "model/snapshot.hpp"

namespace diorama::prefab::test {
namespace {

void expect_looks_agree(const Scene& scene) {
    for (const Entity entity : scene.subtree()) {
        const JsonText text = JsonText::owning(to_json(stored_components(*scene.components(entity))));
        Look slow;
        slow.add_components(text.root());
        const Look quick = scene.look(entity);
        ASSERT_TRUE(quick.pose == slow.pose && quick.z == slow.z && quick.has_sprite == slow.has_sprite)
            << scene.id(entity);
        ASSERT_EQ(scene.find(scene.id(entity)), entity) << scene.id(entity);
    }
}

TextChange edit_at_random(Studio& studio, Scene& scene, std::mt19937& random) {
    return edit_unless_refused(studio, scene, [&](SceneEdit& edit) { random_edit(edit, random); });
}

} // namespace

TEST(RandomEdits, SurviveReloadingAndUndoToTheOriginalBytes) {
    for (int seed = 0; seed < seed_count(); ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        Studio studio;
        if (seed % 4 == 3) std::filesystem::create_directory(studio.folder / "gameData");
        const std::string start = scene_text(seed % 2 ? compact_tower() : expanded_tower());
        const std::array<Scene*, 4> files{
            &studio.tower(), &studio.open("gold.prefab", prefab_text("gold", compact_tower())),
            &studio.open("keep.prefab", prefab_text("keep", records_of({plain_record("k", "Keep"),
                                                                        instance_record("east", "gold", "k")}))),
            &studio.open("a.scene", seed % 3 ? start : to_json(parse_json(start)))};
        struct Step {
            Scene* scene;
            std::string before;
            TextChange change;
        };
        std::vector<Step> steps;
        std::map<const Scene*, ProblemFinder> finders;
        for (int count = 0; count < 60; ++count) {
            Scene& scene = *files[std::min<std::size_t>(random() % 10, 3)];
            steps.push_back({&scene, scene.file().write(), edit_at_random(studio, scene, random)});
            for (const Scene* open : {&scene, files[3]}) {
                const auto fresh = reloaded(*open, open->file().write());
                ASSERT_EQ(resolved(*open), resolved(*fresh)) << count;
                ASSERT_EQ(open->file().census(), fresh->file().census()) << count;
                ASSERT_EQ(messages_of(finders[open].find(*open, shown_limit)), messages_of(find_problems(*fresh)))
                    << count;
            }
            expect_looks_agree(scene);
            // Prefabs that followed the edits equal those that are resolved afresh.
            const std::array<const Scene*, 3> prefabs{files[0], files[1], files[2]};
            Snapshot(*files[3], prefabs).read([&](const Scene& fresh) {
                EXPECT_EQ(resolved(*files[3]), resolved(fresh)) << count;
            });
            // The way back must also work on a model opened from a save.
            SceneFile saved(JsonText::owning(scene.file().write()));
            FileChange(saved, steps.back().change.inverse).flip();
            ASSERT_EQ(saved.write(), steps.back().before) << count;
        }
        for (; !steps.empty(); steps.pop_back()) {
            studio.apply(*steps.back().scene, steps.back().change.inverse);
            ASSERT_EQ(steps.back().scene->file().write(), steps.back().before);
        }
        EXPECT_EQ(outline(*files[3]), tower_outline);
    }
}

// Few ids, chosen at random, give every kind of fault, and edits that make and mend them.
TEST(RandomEdits, LeaveAFaultyTreeAsLoadingWould) {
    Studio studio;
    for (int seed = 0; seed < seed_count() * 2; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const auto any_id = [&] { return std::string(1, static_cast<char>('a' + random() % (6 + seed % 12))); };
        const auto any_record = [&] {
            const std::string parent = random() % 4 == 0 ? "" : any_id() + (random() % 5 == 0 ? "/guard" : "");
            const char* node = std::array{"", "", "guard", "helmet", "gone"}[random() % 5];
            return random() % 2 ? plain_record(any_id(), "Plain", parent)
                                : instance_record(any_id(), "tower", parent, node);
        };
        const auto scene = reloaded(studio.open("a.scene", scene_text({})), scene_text({}));
        ProblemFinder finder;
        for (int count = 0; count < 60; ++count) {
            const std::vector<Record*>& records = scene->file().records();
            FileEdit edit(scene->file());
            const Record* record = records.size() < 10 ? nullptr : records[random() % records.size()];
            if (!record || random() % 5 == 0) edit.insert(any_record(), random() % (records.size() + 1));
            if (record && random() % 3 == 0) edit.remove(*record);
            else if (record && random() % 2 == 0) edit.draft(*record) = any_record();
            else if (record) edit.draft(*record)["parentId"] = any_id();
            SCOPED_TRACE(scene->file().write());
            scene->apply(edit.change().forward);
            SCOPED_TRACE(scene->file().write());
            const auto fresh = reloaded(*scene, scene->file().write());
            ASSERT_EQ(resolved(*scene), resolved(*fresh)) << count;
            ASSERT_EQ(messages_of(finder.find(*scene, shown_limit)), messages_of(find_problems(*fresh))) << count;
        }
    }
}

TEST(RandomEdits, NeverMakeAFaultyTreeAndKeepValuesThroughChangesOfForm) {
    for (int seed = 0; seed < seed_count(); ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        Studio studio;
        Scene& gold = studio.open("gold.prefab", prefab_text("gold", compact_tower()));
        Scene& keep = studio.open(
            "keep.prefab",
            prefab_text("keep", records_of({plain_record("k", "Keep"), instance_record("east", "gold", "k")})));
        Scene& scene = studio.scene(records_of({instance_record("a", "keep"), instance_record("b", "gold")}));
        for (Scene* file : {&gold, &keep}) {
            for (int count = 0; count < 6; ++count) edit_at_random(studio, *file, random);
        }
        for (int count = 0; count < 30; ++count) {
            edit_at_random(studio, scene, random);
            ASSERT_EQ(scene.tree_faults().size(), 0) << count << find_problems(scene).at(0).message;
        }
        const auto values = [](const Scene& of) {
            std::multiset<std::string> all;
            for (const Entity entity : of.subtree()) {
                const Vec2 at = of.world_pose(entity).position;
                all.insert(fmt::format("{} {} {} {} {}", of.name(entity), of.active(entity), at.x, at.y,
                                       to_json(stored_components(*of.components(entity)))));
            }
            return all;
        };
        const auto before = values(scene);
        ASSERT_EQ(values(*reloaded(scene, bake(scene))), before);
        for (const Form form : {Form::compact, Form::expanded}) {
            studio.edit(scene, [&](SceneEdit& edit) { edit.convert(form); });
            ASSERT_EQ(values(scene), before);
        }
        for (const Entity entity : scene.subtree()) {
            if (scene.role(entity) == Role::instance)
                studio.edit(scene, [&](SceneEdit& edit) { edit.unpack(entity, false); });
        }

        ASSERT_EQ(values(scene), before);
    }
}

TEST(Merging, TwoSidesThatAreTooLargeTogetherConflict) {
    Studio studio;
    JsonArray nodes = records_of({plain_record("r", "Wall")});
    for (int node = 1; node < 1000; ++node)
        nodes.push_back(JsonObject{{"id", std::to_string(node)}, {"parentId", "r"}});
    studio.folder.write("wall.prefab", prefab_text("wall", nodes));
    const auto yard = [&](const std::string& name, int walls) -> Scene& {
        JsonArray records = records_of({plain_record("y", "Yard")});
        while (walls-- > 0) records.push_back(instance_record(name + std::to_string(walls), "wall", "y"));
        return studio.open(name + ".prefab", prefab_text("yard", records));
    };
    EXPECT_THAT(merge(yard("base", 0), yard("ours", 51), yard("theirs", 51)).conflicts,
                testing::Contains(testing::Field(&Conflict::reason, HasSubstr("too many entities"))));
}

TEST(RandomEdits, MergeTakesEitherSideAndLosesNothingOfBoth) {
    for (int seed = 0; seed < seed_count() * 3; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        Studio studio;
        Scene& base = studio.scene(seed % 2 ? compact_tower() : expanded_tower());
        for (int count = 0; count < 12; ++count) edit_at_random(studio, base, random);
        Scene& ours = studio.open("ours.scene", base.file().write());
        Scene& theirs = studio.open("theirs.scene", base.file().write());
        for (int count = 0; count < 6; ++count) edit_at_random(studio, count % 2 ? ours : theirs, random);

        ASSERT_EQ(merge(base, ours, base).text, ours.file().write());
        ASSERT_EQ(merge(base, ours, ours).text, ours.file().write());
        const auto taken = reloaded(base, merge(base, base, theirs).text);
        ASSERT_EQ(diff(*taken, theirs).size(), 0);
        ASSERT_EQ(resolved(*taken), resolved(theirs));

        const Merged one_way = merge(base, ours, theirs), other_way = merge(base, theirs, ours);
        ASSERT_EQ(one_way.conflicts.empty(), other_way.conflicts.empty());
        if (!one_way.conflicts.empty()) continue;
        const auto merged = reloaded(base, one_way.text);
        ASSERT_EQ(merged->tree_faults().size(), 0);
        ASSERT_EQ(diff(*merged, *reloaded(base, other_way.text)).size(), 0);
    }
}

} // namespace diorama::prefab::test
