#include "random_edits.hpp"

#include "model/file_change.hpp"
#include "model/merge.hpp"
#include "model/snapshot.hpp"

namespace diorama::prefab::test {
namespace {

std::unique_ptr<Scene> reloaded(const Scene& scene, std::string text) {
    auto fresh = std::make_unique<Scene>(scene.project(), scene.path(), JsonText::owning(std::move(text)));
    fresh->refresh();
    return fresh;
}

std::multiset<std::string> messages_of(const std::vector<Problem>& problems) {
    std::multiset<std::string> messages;
    for (const Problem& problem : problems) messages.insert(problem.message);
    return messages;
}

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
    SceneEdit edit(scene);
    try {
        random_edit(edit, random);
    } catch (const Error&) {
        return {};
    }
    TextChange change = edit.change();
    studio.apply(scene, change.forward);
    return change;
}

int seed_count() { return std::getenv("DIORAMA_TEST_LONG") ? 1500 : 12; }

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
                ASSERT_EQ(messages_of(finders[open].find(*open)), messages_of(find_problems(*fresh))) << count;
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

TEST(RandomEdits, OfLongRecordsInPlaceGiveWhatWholeEditsGive) {
    constexpr int node_count = 150;
    for (int seed = 0; seed < seed_count(); ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        Studio studio;
        JsonArray nodes{plain_record("root", "Wall")};
        JsonObject wall = instance_record("w", "wall"), layer = plain_record("l", "Layer"), overrides;
        for (int node = 0; node < node_count; ++node) {
            nodes.push_back(plain_record(std::to_string(node), "Brick", "root", node, xyz(0, 0), 9));
            if (node % 9 != 0) overrides[std::to_string(node)] = JsonObject{{"componentOverrides", z_override(20)}};
        }
        if (seed % 4 == 3) overrides["gone"] = JsonObject{{"name", "Orphan"}};
        wall["childOverrides"] = overrides;
        const std::string long_text(long_text_size, 'A');
        layer["components"].as_array().push_back(JsonObject{{"type", tilemap_type}, {"properties", long_text + "\n"}});
        studio.open("wall.prefab", prefab_text("wall", nodes));
        const JsonObject file{{"version", 4}, {"gameObjects", records_of({layer, wall})}, {"collisionData", long_text}};
        std::string start = seed % 2 ? to_json(file) : to_pretty_json(file);
        if (seed % 6 == 4) start.replace(start.find("\"20\":"), 4, "\"70\"");
        Scene& scene = studio.open("a.scene", start);

        const auto add_edit = [&](SceneEdit& edit, std::mt19937& numbers) {
            const std::array ids{std::string("l"), std::string("w"), fmt::format("w/{}", numbers() % node_count),
                                 std::string("w/70")};
            const Entity entity =
                scene.at(ids[std::min<std::size_t>(numbers() % 8, 2) + (numbers() % 30 == 0 ? 1 : 0)]);
            switch (numbers() % 8) {
            case 0: return edit.set_name(entity, std::to_string(numbers() % 200));
            case 1: return edit.set_active(entity, numbers() % 2 == 0);
            case 2: return edit.reset(entity);
            case 3: return edit.set_top("camera", JsonObject{{"orthographicSize", numbers() % 200}});
            case 4: return edit.add_component(entity, {"game.Health", JsonObject()});
            case 5: return static_cast<void>(edit.move(std::vector{entity}, no_entity, scene.first_child(no_entity)));
            default: return edit.set_field(entity, "SpriteRenderer", "zIndex", 9 + numbers() % 3);
            }
        };
        std::vector<std::pair<std::string, std::string>> undo;
        ProblemFinder finder;
        for (int step = 0; step < 40; ++step) {
            SceneEdit edit(scene);
            std::string expected;
            {
                SceneEdit whole(scene);
                std::mt19937 same = random;
                for (const Record* record : scene.file().records()) whole.draft(*record);
                for (int count = step == 30 ? 200 : step % 3 == 0 ? 3 : 1; count > 0; --count)
                    add_edit(edit, random), add_edit(whole, same);
                expected = whole.result();
            }
            if (step % 7 == 0) edit.draft(*scene.file().records()[random() % 2]);
            const TextChange change = edit.take_change();
            undo.emplace_back(scene.file().write(), change.inverse);
            studio.apply(scene, change.forward);
            const auto fresh = reloaded(scene, scene.file().write());
            ASSERT_TRUE(step % 3 == 0 ? parse_json(scene.file().write()) == parse_json(expected)
                                      : scene.file().holds(expected))
                << step;
            ASSERT_EQ(resolved(scene), resolved(*fresh)) << step;
            ASSERT_EQ(scene.file().census(), fresh->file().census()) << step;
            ASSERT_EQ(messages_of(finder.find(scene)), messages_of(find_problems(*fresh))) << step;
        }
        for (; !undo.empty(); undo.pop_back()) {
            studio.apply(scene, undo.back().second);
            ASSERT_TRUE(scene.file().holds(undo.back().first)) << undo.size();
        }
        ASSERT_EQ(resolved(scene), resolved(*reloaded(scene, start)));

        // Of all its children, an edit touches only one and those near it.
        if (seed % 4 == 3 || seed % 6 == 4) continue;
        const auto set_z = [&](int z) {
            studio.edit(scene,
                        [&](SceneEdit& edit) { edit.set_field(scene.at("w/50"), "SpriteRenderer", "zIndex", z); });
        };
        set_z(1);
        const std::uint64_t revision = scene.revision();
        set_z(2);
        EXPECT_LE(scene.touched_since(revision).value_or(scene.subtree()).size(), 10U);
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
            ASSERT_EQ(messages_of(finder.find(*scene)), messages_of(find_problems(*fresh))) << count;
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
