#include "model/edits.hpp"

#include <diorama/kit/error.hpp>

#include <gmock/gmock.h>

#include <random>

namespace diorama::sandbox {
namespace {

std::string account_of(const StageText& text) {
    const Stage& stage = text.stage();
    std::string account = fmt::format("{} ids under {}", stage.places.size(), stage.gravity.y);
    for (const std::string& doubt : text.doubts()) account += doubt;
    for (const Kind kind : all_kinds) {
        for (std::size_t index = 0; index < stage.count(kind); ++index) {
            const std::string& id = stage.id_at({kind, index});
            account += fmt::format(", {} {} {}", id, stage.index_of(id, kind) == index,
                                   text.implied_places().contains({kind, index}));
            if (kind == Kind::object) account += fmt::format(" at {}", stage.objects[index].pose.position.x);
            for (const Place place : text.referring_to(id)) account += " named by " + stage.id_at(place);
        }
    }
    return account;
}

TEST(StageChanges, FollowingGivesWhatReadingAllGives) {
    std::mt19937 random(8);
    const auto any_id = [&] {
        return fmt::format("{}-{}", std::array{"a", "object", "rule"}[random() % 3], random() % 12);
    };
    const auto any_thing = [&] {
        JsonObject thing{{"prop", "crate"}, {"position", JsonArray{random() % 1020, 0}}};
        thing["then"] = JsonObject{{"target", any_id()}};
        if (random() % 4) thing["id"] = any_id();
        if (random() % 40 == 0) thing["rotation"] = nullptr;
        return thing;
    };
    int followed = 0;
    for (int round = 0; round < 200; ++round) {
        JsonText text(R"({"version": 1, "rules": [{}], "objects": [{"prop": "ball"}, {"id": "b", "prop": "ball"}]})");
        StageText stage(text);
        for (int step = 0; step < 30; ++step) {
            JsonEdit edit(text);
            for (auto count = 1 + random() % 3; count > 0; --count) {
                const JsonNode list = text.root()[random() % 3 ? "objects" : "rules"];
                const std::size_t position = random() % (list.size() + 1);
                const auto choice = random() % 5;
                if (choice <= 1) edit.insert(list, position, any_thing());
                if (choice == 2) edit.remove(list[position]);
                if (choice == 3 && list[position]) edit.move(list[position], list, random() % list.size());
                if (choice == 4 && list[position] && count == 1) edit.set(list[position], any_thing());
            }
            if (step % 6 == 5) {
                edit = JsonEdit(text);
                edit.set(text.root(), "gravity", random() % 5 ? Json(JsonArray{0, random() % 1200}) : Json(), 1);
            }
            const std::string change = edit.change().forward;
            try {
                followed += stage.apply(change) ? 1 : 0;
                text = text.changed(change);
            } catch (const Error&) {
                ASSERT_THROW(read_stage(text.changed(change)), Error);
            }
            ASSERT_EQ(stage.text().bytes(), text.bytes());
            ASSERT_EQ(account_of(stage), account_of(StageText(text))) << text.bytes();
        }
    }
    EXPECT_GT(followed, 1500);
}

TEST(StageChanges, AnEditReadsOnlyWhatItTouchesEvenAmongDoubtsAndImpliedIds) {
    JsonArray objects(200, JsonObject{{"prop", "ball"}, {"spin", nullptr}});
    objects[0].as_object()["id"] = "object-190";
    StageText stage(JsonText::owning(to_json(JsonObject{{"version", 1}, {"objects", objects}})));
    const auto touched = [&](const std::function<void(StageEdit&)>& work) {
        StageEdit edit(stage);
        work(edit);
        return stage.apply(edit.finish().forward).value_or(StageText::Touched(999)).size();
    };
    EXPECT_EQ(touched([](StageEdit& edit) { edit.set("object-50", "spin", 1); }), 2U);
    EXPECT_EQ(touched([](StageEdit& edit) { edit.set("", "gravity", JsonArray{0, -3}); }), 0U);
    EXPECT_EQ(touched([](StageEdit& edit) { edit.rename("object-60", "mine"); }), 2U);
    EXPECT_LE(touched([](StageEdit& edit) { edit.restack({"object-3"}, Stacking::forward); }), 6U);
    EXPECT_LE(touched([](StageEdit& edit) { edit.remove({"object-199"}); }), 4U);
    EXPECT_EQ(account_of(stage), account_of(StageText(JsonText::owning(stage.text().bytes()))));
}

TEST(StageChanges, FollowingKeepsToTheLimits) {
    const auto follows = [](const char* key, const Json& first, std::size_t count, const Json& added) {
        const JsonText text = JsonText::owning(
            to_json(JsonObject{{"version", 1}, {"objects", JsonArray()}, {key, JsonArray(count, first)}}));
        JsonEdit edit(text);
        edit.append(text.root()[key], added);
        return StageText(text).apply(edit.change().forward).has_value();
    };
    EXPECT_TRUE(follows("zones", JsonObject(), 999, JsonObject()));
    EXPECT_THROW(follows("zones", JsonObject(), 1000, JsonObject()), Error);
    const auto terrain = [](std::size_t points) { return JsonObject{{"points", JsonArray(points, JsonArray{0, 0})}}; };
    EXPECT_TRUE(follows("terrain", terrain(9998), 2, terrain(4)));
    EXPECT_THROW(follows("terrain", terrain(9998), 2, terrain(5)), Error);
}

} // namespace
} // namespace diorama::sandbox
