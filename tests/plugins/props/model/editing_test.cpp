#include "samples.hpp"

#include "model/editing.hpp"
#include "model/geometry/curves.hpp"

#include <diorama/kit/error.hpp>

#include <gmock/gmock.h>

namespace diorama::props::samples {
namespace {

constexpr std::string_view nested_prop = R"({"version": 1, "mine": 1.50, "shapes": [
  {"name": "a", "type": "rectangle", "size": [2.0, 1], "tag": "kept"},
  {"name": "g", "type": "group", "position": [1, 1], "rotation": 20, "scale": [-2, 0.5], "shapes": [
    {"name": "b", "type": "circle", "radius": 0.5, "rotation": 10},
    {"name": "c", "type": "rectangle", "size": [1, 1], "rotation": 30, "position": [1, 0]}]},
  {"name": "d", "points": [[0, 0], [1.0, 0], [0.123456789, 1]], "scale": [-1, 1]}]})";

struct Edited {
    JsonText text{nested_prop};
    Prop prop = read_prop(text);
    bool was_followed = false;

    template <class Action>
    void apply(Action&& action) {
        PropText followed(text);
        PropEdit edit(followed);
        action(edit);
        const std::string change = edit.change().forward;
        was_followed = followed.apply(change);
        text = text.changed(change);
        prop = read_prop(text);
        EXPECT_EQ(followed.text().bytes(), text.bytes());
        EXPECT_TRUE(figures_of(followed.prop()) == figures_of(prop));
    }
    std::string names(const ShapePaths& paths) const {
        std::string all;
        for (const ShapePath& path : paths) all += find_shape(prop, path) ? find_shape(prop, path)->name : "?";
        return all;
    }
    std::map<std::string, Figure> figures() const {
        std::map<std::string, Figure> named;
        for (const Figure& figure : figures_of(prop)) named[figure.label] = figure;
        return named;
    }
};

void collect_paths(const Shapes& shapes, ShapePath path, ShapePaths& all) {
    for (path.push_back(0); path.back() < shapes.size(); ++path.back()) {
        all.push_back(path);
        collect_paths(shapes[path.back()].shapes, path, all);
    }
}

TEST(PropEditing, FollowingAChangeKeepsToTheLimits) {
    const auto follows = [](const Json& there, std::size_t count, const Json& added) {
        const JsonText text = JsonText::owning(prop_text(
            {JsonObject{{"type", "group"}, {"shapes", JsonArray(count, there)}}, JsonObject{{"points", JsonArray()}}}));
        PropText prop(text);
        PropEdit edit(prop);
        edit.add(JsonArray(1, added));
        bool followed = false;
        try {
            followed = prop.apply(edit.change().forward);
        } catch (const Error& refusal) {
            EXPECT_THAT(refusal.what(), testing::HasSubstr("at most"));
        }
        EXPECT_EQ(prop.prop().shapes.size(), followed ? 3U : 2U);
        return followed;
    };
    const auto polygon = [](std::size_t points) { return JsonObject{{"points", JsonArray(points, JsonArray{0, 0})}}; };
    EXPECT_TRUE(follows(polygon(0), shape_limit - 3, polygon(3)));
    EXPECT_FALSE(follows(polygon(0), shape_limit - 2, polygon(3)));
    EXPECT_TRUE(follows(polygon(point_limit - 3), 1, polygon(3)));
    EXPECT_FALSE(follows(polygon(point_limit - 3), 1, polygon(4)));
}

TEST(PropEditing, AMemberOfAGroupIsReadAloneAndWithinTheGroupsReach) {
    PropText prop{JsonText(R"({"version": 1, "shapes": [{"type": "group", "position": [90, 0], "shapes": [
        {"type": "circle", "radius": 1}]}, {"points": [], "shapes": [{}]}]})")};
    const auto resize = [&](int radius) {
        PropEdit edit(prop);
        edit.set({0, 0}, {{"radius", radius}});
        return prop.apply(edit.change().forward);
    };
    EXPECT_TRUE(resize(9));
    EXPECT_THROW(resize(11), Error);
    EXPECT_EQ(find_shape(prop.prop(), {0, 0})->radius, 9);

    PartsEdit stray(prop.text());
    stray.remove(part_path({1, 0}));
    prop.apply(stray.change().forward);
    EXPECT_THAT(prop.text().bytes(), testing::HasSubstr(R"("shapes": []})"));
}

TEST(PropEditing, AShapeAloneHasTheFiguresThatItHasAmongAll) {
    const Edited edited;
    const Figures all = figures_of(edited.prop);
    ShapePaths paths;
    collect_paths(edited.prop.shapes, {}, paths);
    for (const ShapePath& path : paths)
        EXPECT_TRUE(std::ranges::equal(figures_in(edited.prop, path), figures_in(all, path))) << to_text(path);
}

TEST(PropEditing, ChangesOnlyTheBytesThatItMust) {
    Edited edited;
    edited.apply([](PropEdit& edit) { edit.transform({{0}, {2}}, {}); });
    EXPECT_EQ(edited.text.bytes(), nested_prop);
    edited.apply([&](PropEdit& edit) {
        edit.move_vertex({2}, {0, 0}, {0.25, 0});
        edit.transform({{0}}, Affine::of({3, 0}));
    });
    std::string expected(nested_prop);
    expected.replace(expected.find("[[0, 0]"), 7, "[[0.25, 0]");
    expected.replace(expected.find("\"kept\""), 6, R"("kept", "position": [3, 0])");
    EXPECT_EQ(edited.text.bytes(), expected);
}

TEST(PropEditing, PointsAndHolesChangeWithoutTheRestBeingRead) {
    std::mt19937 random(4);
    const auto any_point = [&] { return rounded(Vec2{between(random, -1, 1), between(random, -1, 1)}, 100); };
    const Loop square = corners_of(Box::around({}, {9, 9}));
    for (int round = 0; round < 60; ++round) {
        const JsonObject polygon{{"points", json_of(square)}, {"holes", JsonArray()}};
        Edited edited{JsonText::owning(prop_text({JsonObject{{"type", "group"}, {"shapes", JsonArray(2, polygon)}}}))};
        const ShapePath path{0, 1};
        Loops expected{square};
        for (int step = 0; step < 25; ++step) {
            const std::size_t chosen = random() % expected.size();
            Loop& loop = expected[chosen];
            const Vertex vertex{chosen, random() % loop.size()};
            const auto place = loop.begin() + static_cast<std::ptrdiff_t>(vertex.index);
            const auto choice = chosen == 0 ? random() % 2 : random() % 5;
            edited.apply([&](PropEdit& edit) {
                if (choice == 0) edit.add_hole(path, expected.emplace_back(corners_of(Box::around(Vec2(), {1, 1}))));
                if (choice == 1) edit.set(random() % 2 ? path : ShapePath(), {{"name", std::to_string(step)}});
                if (choice == 2) edit.move_vertex(path, vertex, *place = any_point() + Vec2{0.001, 0} * (step + 1));
                if (choice == 3) edit.insert_vertices(path, vertex, {*loop.insert(place, any_point())});
                if (choice != 4) return;
                edit.remove_vertices(path, {vertex});
                if (loop.size() > 3) loop.erase(place);
                else expected.erase(expected.begin() + static_cast<std::ptrdiff_t>(chosen));
            });
            ASSERT_TRUE(edited.was_followed) << choice;
            for (Loop& one : expected)
                for (Vec2& point : one) point = rounded(point, 1e5);
            ASSERT_EQ(find_shape(edited.prop, path)->loops, expected) << choice;
        }
    }
}

TEST(PropEditing, RoundingSomeCornersGivesWhatRoundingTheirLoopDoes) {
    const Loop star{{0, 0}, {2, 1}, {4, 0}, {3, 2}, {4, 4}, {2, 3}, {0, 4}};
    for (unsigned chosen = 1; chosen < 1U << star.size(); ++chosen) {
        const Vertices corners =
            vertices_where({star}, [&](Vertex vertex) { return (chosen >> vertex.index & 1) != 0; });
        Edited edited{JsonText::owning(prop_text({JsonObject{{"points", json_of(star)}}}))};
        edited.apply([&](PropEdit& edit) { edit.round_corners({0}, chosen % 3 == 0 ? 9 : 0.2, corners); });
        const Loop expected = with_round_corners(star, chosen % 3 == 0 ? 9 : 0.2, indices_in(corners, 0));
        const Loop& found = edited.prop.shapes[0].loops[0];
        ASSERT_EQ(found.size(), expected.size()) << chosen;
        ASSERT_NEAR(area_of(Loops{found}), area_of(Loops{expected}), 1e-4) << chosen;
    }
}

TEST(PropEditing, RandomRearrangementsKeepEveryShapeWhereItShouldBe) {
    for (unsigned seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        Edited edited;
        for (int step = 0; step < 5; ++step) {
            ShapePaths all;
            collect_paths(edited.prop.shapes, {}, all);
            const ShapePaths paths = outermost({all[random() % all.size()], all[random() % all.size()]});
            const auto is_chosen = [&](const ShapePath& path) {
                return std::ranges::any_of(paths, [&](const ShapePath& chosen) { return is_within(path, chosen); });
            };
            auto expected = edited.figures();
            const std::string names = edited.names(paths);
            const auto choice = random() % 5;
            const ShapePath beside = all[random() % all.size()];
            ShapePaths after = paths;
            edited.apply([&](PropEdit& edit) {
                if (choice == 0) after = edit.group(paths);
                if (choice == 1) after = edit.ungroup(paths);
                if (choice == 2 && !is_chosen(parent_of(beside)))
                    after = edit.move_into(paths, parent_of(beside), beside.back());
                if (choice == 3 && paths.size() == 1) after = edit.reorder(paths, static_cast<Order>(random() % 4));
                if (choice != 4) return;
                const Affine map =
                    Affine::of({0.5, 0}, between(random, -180, 180), {-1.2, random() % 2 == 0 ? 1.2 : 0.7});
                edit.transform(paths, map);
                for (auto& [name, figure] : expected)
                    if (is_chosen(figure.path)) figure.transform(map);
            });
            ASSERT_THAT(edited.names(after), testing::Not(testing::HasSubstr("?")));
            ASSERT_TRUE(choice < 2 || edited.names(after) == names) << choice;
            ASSERT_EQ(edited.figures().size(), 4U);
            for (const auto& [name, figure] : edited.figures()) {
                const Loops region = expected.at(name).region();
                ASSERT_NEAR(area_of(combined(Operation::intersect, figure.region(), region)), area_of(region),
                            0.01 * area_of(region));
                ASSERT_NEAR(area_of(figure.region()), area_of(region), 0.01 * area_of(region));
            }
        }
        EXPECT_THAT(edited.text.bytes(), testing::AllOf(testing::HasSubstr("\"kept\""), testing::HasSubstr("1.50")));
    }
}

TEST(PropEditing, DuplicatesAndUngroupsReturnTheNewPaths) {
    Edited edited;
    edited.apply([](PropEdit& edit) {
        EXPECT_EQ(edit.duplicate({{0}, {1, 0}, {2}}, Affine::of({})), (ShapePaths{{3}, {4}, {1, 1}}));
    });
    edited.apply([](PropEdit& edit) { EXPECT_EQ(edit.ungroup({{1}, {4}}), (ShapePaths{{1}, {2}, {3}, {6}})); });
    EXPECT_EQ(edited.names({{0}, {1}, {2}, {3}, {4}, {5}, {6}}), "abbcdad");

    Edited behind;
    behind.apply([](PropEdit& edit) {
        EXPECT_EQ(edit.duplicate({{0}, {1, 0}, {1, 1}}, Affine::of({})), (ShapePaths{{1}, {2, 2}, {2, 3}}));
    });
    EXPECT_EQ(behind.names({{1}, {2, 0}, {2, 1}, {2, 2}, {2, 3}}), "abcbc");
}

} // namespace
} // namespace diorama::props::samples
