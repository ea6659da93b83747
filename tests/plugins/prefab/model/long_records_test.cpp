// Long records are read in part and changed in place, which must give what reading them whole gives.
#include "wide_entities.hpp"

namespace diorama::prefab::test {
namespace {

using AddEdit = std::function<void(SceneEdit&, std::mt19937&)>;

std::string refusal_of(const AddEdit& add_edit, SceneEdit& edit, std::mt19937& random) try {
    add_edit(edit, random);
    return {};
} catch (const Error& error) {
    return error.what();
}

// Makes forty edits, and undoes them. Beside a repeated key, or after several edits, a new key has no one right place.
void compare_with_whole_edits(Studio& studio, Scene& scene, std::mt19937& random, const AddEdit& add_edit,
                              bool has_repeats = false) {
    const std::string start = scene.file().write();
    std::vector<std::pair<std::string, std::string>> undo;
    ProblemFinder finder;
    for (int step = 0; step < 40; ++step) {
        SceneEdit edit(scene);
        std::string expected;
        {
            SceneEdit whole(scene);
            std::mt19937 same = random;
            for (const Record* record : scene.file().records()) whole.draft(*record);
            for (int count = step == 30 ? 600 : step % 3 == 0 ? 3 : 1; count > 0; --count)
                ASSERT_EQ(refusal_of(add_edit, edit, random), refusal_of(add_edit, whole, same)) << step;
            expected = whole.result();
        }
        if (step % 7 == 0) edit.draft(*scene.file().records()[random() % 2]);
        const TextChange change = edit.take_change();
        undo.emplace_back(scene.file().write(), change.inverse);
        studio.apply(scene, change.forward);
        const auto fresh = reloaded(scene, scene.file().write());
        ASSERT_TRUE(step % 3 == 0 || has_repeats ? parse_json(scene.file().write()) == parse_json(expected)
                                                 : scene.file().holds(expected))
            << step;
        ASSERT_EQ(resolved(scene), resolved(*fresh)) << step;
        ASSERT_EQ(scene.file().census(), fresh->file().census()) << step;
        ASSERT_EQ(messages_of(finder.find(scene, shown_limit)), messages_of(find_problems(*fresh))) << step;
    }
    for (; !undo.empty(); undo.pop_back()) {
        studio.apply(scene, undo.back().second);
        ASSERT_TRUE(scene.file().holds(undo.back().first)) << undo.size();
    }
    ASSERT_EQ(resolved(scene), resolved(*reloaded(scene, start)));
}

} // namespace

TEST(LongRecords, ALayerAndManyChildrenAreEditedAsIfWhole) {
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
        ASSERT_NO_FATAL_FAILURE(compare_with_whole_edits(studio, scene, random, add_edit));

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

TEST(LongRecords, ManyFieldsAndComponentsAreEditedAsIfWhole) {
    for (int seed = 0; seed < seed_count() / 2; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        Studio studio;
        Scene& scene = open_wide_entities(studio, seed);
        const auto add_edit = [&](SceneEdit& edit, std::mt19937& numbers) {
            edit_any_part(edit, scene.at(std::array{"p", "i", "i/k"}[numbers() % 3]), numbers);
        };
        ASSERT_NO_FATAL_FAILURE(compare_with_whole_edits(studio, scene, random, add_edit, repeats_keys(seed)));
    }
}

TEST(LongRecords, AnEditOfOneFieldLeavesTheRestUnread) {
    Studio studio;
    const Scene& scene = open_wide_entities(studio, 1);
    Json added = JsonObject();
    Draft::Unread unread{scene.stored(scene.at("p"))};
    Draft(added, &unread).array("components").element(1).object("properties").member("f100").value() = 7;
    std::size_t read = 0;
    for (const Splice& stretch : stretches_of(unread, 0)) read += stretch.removed;
    EXPECT_EQ(read, 1);
}

} // namespace diorama::prefab::test
