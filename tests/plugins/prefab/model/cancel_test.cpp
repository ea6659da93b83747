// A cancel at any checkpoint leaves the model as it was, and fit for the same work again.
#include "studio.hpp"

#include "model/impact.hpp"
#include "model/merge.hpp"
#include "model/repair.hpp"
#include "model/runtime.hpp"

#include <diorama/kit/progress.hpp>

namespace diorama::prefab::test {
namespace {

long checkpoints_left = 0;

// Runs the work with a cancel at its first checkpoint, then at its second, and so on until it finishes.
void cancel_at_every_checkpoint(const std::function<void()>& prepare, const std::function<void()>& work,
                                const std::function<void()>& check) {
    for (long passed = 0;; ++passed) {
        SCOPED_TRACE(passed);
        prepare();
        checkpoints_left = passed;
        progress_listener = [](float) { return checkpoints_left-- > 0; };
        bool was_cancelled = false;
        try {
            work();
        } catch (const Cancelled&) {
            was_cancelled = true;
        }
        progress_listener = nullptr;
        ASSERT_EQ(was_cancelled, checkpoints_left < 0) << "A cancel was swallowed";
        check();
        if (was_cancelled) continue;
        EXPECT_GT(passed, 0) << "The work has no checkpoint";
        return;
    }
}

// Just large enough for every loop to reach a checkpoint: 300 flags, and a town that nests 300 towers.
class Cancelling : public testing::Test {
protected:
    Cancelling() {
        JsonArray town = records_of({plain_record("town", "Town")});
        JsonArray records = records_of({instance_record("town", "town")});
        for (int number = 0; number < 300; ++number) {
            town.push_back(instance_record(fmt::format("t{}", number), "tower", "town"));
            records.push_back(instance_record(fmt::format("f{}", number), "flag", "", "", z_override(number)));
        }
        studio.folder.write("flag.prefab", prefab_text("flag", records_of({plain_record("flag", "Flag")})));
        studio.folder.write("town.prefab", prefab_text("town", town));
        file = studio.folder.write("a.scene", text = scene_text(records));
    }

    Studio studio;
    Path file;
    std::string text;
};

TEST_F(Cancelling, OpeningLeavesTheProjectSound) {
    const std::string expected = outline(studio.open("a.scene"));
    std::optional<Workspace> workspace;
    std::optional<Scene> scene;
    ProblemFinder finder;
    const auto open = [&] {
        if (!scene) scene.emplace(workspace->project_of(file), file, JsonText(text));
        scene->refresh();
        EXPECT_THAT(finder.find(*scene), IsEmpty());
    };
    const auto start_afresh = [&] {
        scene.reset();
        workspace.emplace();
        finder = {};
    };
    cancel_at_every_checkpoint(start_afresh, open, [&] {
        open();
        EXPECT_EQ(outline(*scene), expected);
    });
}

TEST_F(Cancelling, FollowingAPrefabCatchesUpAfterwards) {
    Scene& scene = studio.open("a.scene");
    Scene& tower = studio.tower();
    const std::string before = outline(scene);
    const TextChange change =
        studio.edit(tower, [&](SceneEdit& edit) { edit.add_entity("Plume", tower.at("helmet"), {}); });
    const std::string after = outline(scene);
    const auto edit_again = [&] {
        studio.apply(tower, change.inverse);
        EXPECT_EQ(outline(scene), before);
        tower.apply(change.forward);
    };
    cancel_at_every_checkpoint(
        edit_again, [&] { scene.refresh(); },
        [&] {
            scene.refresh();
            EXPECT_EQ(outline(scene), after);
        });
}

TEST_F(Cancelling, AChangeIsAppliedWholeOrNotAtAll) {
    Scene& scene = studio.open("a.scene");
    Scene& town = studio.open("town.prefab");
    const auto outlines = [&] {
        town.refresh();
        scene.refresh();
        return outline(town) + outline(scene);
    };
    const auto cancel_applying = [&](Scene& edited, const std::function<void(SceneEdit&)>& work) {
        const std::string old_outlines = outlines(), old_text = edited.file().write();
        const TextChange change = studio.edit(edited, work);
        const std::string new_outlines = outlines(), new_text = edited.file().write();
        bool is_undone = false;
        const auto undo = [&] {
            edited.apply(change.inverse);
            is_undone = true;
        };
        cancel_at_every_checkpoint([] {}, undo,
                                   [&] {
                                       EXPECT_TRUE(edited.file().holds(is_undone ? old_text : new_text));
                                       EXPECT_TRUE(outlines() == (is_undone ? old_outlines : new_outlines));
                                   });
    };
    // These grow the whole tree again, a part of it, and none of it.
    cancel_applying(scene, [&](SceneEdit& edit) { edit.bake_all(); });
    cancel_applying(town, [&](SceneEdit& edit) { edit.remove(town.children(town.prefab_root())); });
    cancel_applying(scene, [&](SceneEdit& edit) {
        const std::vector<Entity> roots = scene.children(no_entity);
        edit.move(std::span(roots).last(170), roots.front(), no_entity);
        for (const Entity root : std::span(roots).last(150))
            edit.draft(*scene.record(root))["id"] = "new-" + scene.id(root);
    });
    cancel_applying(scene, [&](SceneEdit& edit) {
        for (const Entity root : scene.children(no_entity)) edit.set_name(root, "Renamed");
    });
}

TEST_F(Cancelling, EditsAndReportsChangeNothing) {
    Scene& scene = studio.open("a.scene");
    const Scene& flag = studio.open("flag.prefab");
    scene.refresh();
    const std::vector<Entity> roots = scene.children(no_entity);
    const std::uint64_t revision = scene.revision();
    const auto editing = [&](const std::function<void(SceneEdit&)>& work) {
        return [&scene, work] {
            SceneEdit edit(scene);
            work(edit);
            edit.change();
        };
    };
    const std::vector<std::function<void()>> works{
        editing([&](SceneEdit& edit) { edit.duplicate(roots); }),
        editing([&](SceneEdit& edit) { edit.remove(roots); }),
        editing([&](SceneEdit& edit) { edit.move(std::span(roots).subspan(1), roots.front(), no_entity, true); }),
        editing([&](SceneEdit& edit) { edit.unpack(roots.front(), true); }),
        editing([&](SceneEdit& edit) { edit.convert(Form::compact); }),
        editing([&](SceneEdit& edit) {
            retarget_overrides(edit, flag.path(), {{}, "", "zIndex"}, {{}, "", "depth"});
        }),
        [&] { scene.file().write(); },
        [&] { load_runtime(scene); },
        [&] { bake(scene); },
        [&] { merge(scene, scene, scene); },
        [&] { diff(scene, scene); },
        [&] { impact_of(flag); },
        [&] { seeded_catalogue(scene.project()); }};
    for (const std::function<void()>& work : works) {
        cancel_at_every_checkpoint([] {}, work,
                                   [&] {
                                       scene.refresh();
                                       EXPECT_EQ(scene.revision(), revision);
                                       EXPECT_TRUE(scene.file().holds(text));
                                   });
    }
    EXPECT_EQ(read_file(file), text);
}

} // namespace
} // namespace diorama::prefab::test
