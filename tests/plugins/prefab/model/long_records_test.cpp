// Long records are read in part and changed in place, which must give what reading them whole gives.
#include "reloading.hpp"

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
        ASSERT_EQ(messages_of(finder.find(scene)), messages_of(find_problems(*fresh))) << step;
    }
    for (; !undo.empty(); undo.pop_back()) {
        studio.apply(scene, undo.back().second);
        ASSERT_TRUE(scene.file().holds(undo.back().first)) << undo.size();
    }
    ASSERT_EQ(resolved(scene), resolved(*reloaded(scene, start)));
}

JsonObject numbered_fields(int count, int value) {
    JsonObject fields;
    for (int field = 0; field < count; ++field) fields[fmt::format("f{}", field)] = value;
    return fields;
}

// Wide has many fields, Path long values, and the rest are many.
JsonArray many_components(const std::string& prefix) {
    const JsonObject path{{"points", JsonArray(300, 1)}, {"f0", 1}, {"note", std::string(2000, 'x') + "\n"}};
    Components all{Catalogue().make("Transform"), {prefix + "Wide", numbered_fields(300, 1)}, {prefix + "Path", path}};
    for (int number = 0; number < 90; ++number)
        all.push_back({fmt::format("{}C{}", prefix, number % 60), numbered_fields(2, number)});
    return stored_components(all);
}

bool repeats_keys(int seed) { return seed % 4 == 2; }

// A plain entity, an instance and its child, each with a long record.
Scene& open_wide_entities(Studio& studio, int seed) {
    JsonObject root = plain_record("r", "Root"), child = plain_record("k", "Kid", "r"),
               plain = plain_record("p", "Plain");
    for (JsonObject* record : {&root, &child, &plain}) (*record)["components"] = many_components("game.");
    studio.open("wide.prefab", prefab_text("wide", records_of({root, child})));
    JsonObject layer{{"componentOverrides", JsonObject{{"game.Wide", numbered_fields(200, 2)}}}};
    for (int number = 0; number < 50; ++number)
        layer["componentOverrides"].as_object()[fmt::format("C{}", number)] = numbered_fields(1, 2);
    layer["addedComponents"] = many_components(seed % 3 == 0 ? "game." : "Own");
    layer["removedComponents"] = JsonArray{"C7"};
    JsonObject instance = instance_record("i", "wide");
    for (const auto& member : layer) instance[member.key()] = member.value();
    instance["childOverrides"] = JsonObject{{"k", layer}};
    const JsonObject file{{"version", 4}, {"gameObjects", records_of({plain, instance})}};
    std::string text = seed % 2 ? to_json(file) : to_pretty_json(file);
    for (std::size_t at = 0; repeats_keys(seed) && (at = text.find("\"f150\"", at)) != std::string::npos;)
        text.replace(at, 6, "\"f3\"");
    return studio.open("a.scene", text);
}

std::string any_type(std::mt19937& random) {
    const std::array types{std::string("Wide"), std::string("Wide"), std::string("Path"),
                           fmt::format("C{}", random() % 61), fmt::format("C{}#{}", random() % 40, 2 + random() % 2)};
    const std::string& type = types[random() % types.size()];
    return random() % 4 == 0 ? "Own" + type : type;
}

std::string any_field(std::mt19937& random) {
    const std::array fields{fmt::format("f{}", random() % 5), fmt::format("f{}", random() % 330), std::string("F1"),
                            std::string("points"), std::string("note")};
    return fields[random() % 3 == 0 ? random() % fields.size() : random() % 2];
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
            const Entity entity = scene.at(std::array{"p", "i", "i/k"}[numbers() % 3]);
            const std::string type = any_type(numbers), field = any_field(numbers);
            switch (numbers() % 14) {
            case 0: return edit.set_name(entity, std::to_string(numbers() % 200));
            case 1: return edit.set_pose(entity, {{static_cast<double>(numbers() % 3), 1}});
            case 2: return edit.add_component(entity, {"game.Health", numbered_fields(1, 5)});
            case 3: return edit.remove_component(entity, type == "Wide" ? "Health" : type);
            case 4: return edit.reset(entity, type, field);
            case 5: return edit.reset(entity, type == "Wide" ? "C7" : type);
            case 6: return edit.set_field(entity, type, field, nullptr);
            case 7: return edit.set_field(entity, type, "note", Json("\"" + field));
            case 8: return edit.set_properties(entity, type, numbered_fields(static_cast<int>(numbers() % 330), 1));
            default: return edit.set_field(entity, type, field, numbers() % 12);
            }
        };
        ASSERT_NO_FATAL_FAILURE(compare_with_whole_edits(studio, scene, random, add_edit, repeats_keys(seed)));
    }
}

TEST(LongRecords, APartOfAnEntityReadsAsInTheWhole) {
    using Kind = FieldChoice::Kind;
    for (int seed = 0; seed < 4; ++seed) {
        std::mt19937 random(seed);
        Studio studio;
        const Scene& scene = open_wide_entities(studio, seed);
        for (const Entity entity : scene.subtree()) {
            const SharedComponents all = scene.components(entity);
            const std::vector<Override> overrides = scene.overrides(entity);
            EntityReader reader(scene, entity); // which soon reads all
            for (int count = 0; count < 100; ++count) {
                const std::string type = any_type(random), field = any_field(random);
                SCOPED_TRACE(fmt::format("{} {} {} {}", seed, scene.id(entity), type, field));
                const auto matches = [&](const Override& override) { return override.matches(type, field); };
                ASSERT_EQ(std::ssize(scene.overrides(entity, type, field)), std::ranges::count_if(overrides, matches));
                ASSERT_EQ(std::ssize(reader.overrides(type, field)), std::ranges::count_if(overrides, matches));
                ASSERT_EQ(reader.override_groups(type), EntityReader(scene, entity).override_groups(type));
                ASSERT_EQ(reader.is_overridden(type, field), std::ranges::any_of(overrides, matches));
                const FoundComponent* read = reader.component(type, {Kind::all});
                const Component* whole = find_component(*all, type);
                const auto part = scene.component(entity, type, FieldChoice::only(field));
                ASSERT_EQ(part.has_value(), whole != nullptr);
                ASSERT_EQ(read != nullptr, whole != nullptr);
                if (!whole) continue;
                ASSERT_EQ(std::pair(read->position, read->is_first), std::pair(part->position, part->is_first));
                const Json* value = find_member(whole->properties, field);
                ASSERT_EQ(part->properties, value ? (JsonObject{{field, *value}}) : JsonObject());
                ASSERT_EQ(reader.field_like(type, "F0"), "f0");
                ASSERT_EQ(EntityReader(scene, entity).field_like(type, "F0"), "f0");
                ASSERT_EQ(part->added, whole->added);
                ASSERT_EQ(part->is_first, whole == find_component(*all, whole->type));
                ASSERT_EQ(read->properties, whole->properties);
                ASSERT_EQ(scene.component(entity, type, {Kind::named_in_any_case, "F0"})->properties.as_object().size(),
                          1);
            }
        }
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
