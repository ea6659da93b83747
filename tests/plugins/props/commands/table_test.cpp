#include "samples.hpp"

#include "support/app.hpp"

#include <gmock/gmock.h>

namespace diorama::props::samples {
namespace {

class PropsTable : public testing::Test {
protected:
    test::TempFolder project;
    std::string file = project.write("slab.prop", text_of_shape(polygon(box(2, 1))));
    test::Script script{
        {"--plugin-path", (test::build_folder() / "tests/props_probe").string(), "--plugins", "props_probe"}};

    Json describe(double scale = 1) { return script.run("probe.describe", {{"id", file}, {"scale", scale}}); }
};

TEST_F(PropsTable, GivesPiecesAboutTheCentreOfMassAtAnyScale) {
    const Json mirrored = describe(-3);
    EXPECT_EQ(number_of(mirrored.at("mass")), 6);
    EXPECT_EQ(number_of(mirrored.at("centre")), -3);
    EXPECT_EQ(number_of(mirrored.at("right")), 3);
    EXPECT_EQ(mirrored.at("vertices"), 6);
    EXPECT_EQ(mirrored.at("outlines"), 1);
    EXPECT_THAT(script.refusal("probe.describe", {{"id", file}, {"scale", 1e-4}}), testing::HasSubstr("too thin"));
    EXPECT_THAT(script.refusal("probe.describe", {{"id", "barrel"}}), testing::HasSubstr("not a built-in"));
}

TEST_F(PropsTable, AnnouncesSavesAndRemovalsButNotUnsavedEdits) {
    const Json before = describe();
    script.run("file.open", {{"path", file}});
    script.run("props.set", {{"mass", 5}});
    EXPECT_EQ(describe(), before);
    script.run("file.save");
    const Json after = describe();
    EXPECT_EQ(number_of(after.at("mass")), 5);
    EXPECT_NE(after.at("revision"), before.at("revision"));
    EXPECT_EQ(after.at("changed"), JsonArray(1, Json(file)));

    std::filesystem::remove(file);
    script.run("props.refresh");
    EXPECT_THAT(script.refusal("probe.describe", {{"id", file}}), testing::HasSubstr("slab.prop"));
}

TEST_F(PropsTable, StopsForACancelledJobAndKeepsNoHalfAnswer) {
    file = project.write("star.prop", text_of_shape(polygon(star(1000, 50, 40))));
    const Json nothing = JsonObject{{"body", false}, {"error", "It was cancelled"}, {"vertices", 0}, {"outlines", 0}};
    EXPECT_EQ(script.run("probe.interrupt", {{"id", file}}), nothing);
    const Json whole = describe();
    EXPECT_GT(number_of(whole.at("vertices")), 3000);
    EXPECT_EQ(whole.at("outlines"), 1);
}

TEST_F(PropsTable, CombinesOutlinesFarFromTheOriginWithoutShortEdges) {
    const Json dug = script.run("probe.dig");
    EXPECT_EQ(dug.at("outlines"), 2);
    EXPECT_EQ(dug.at("cave points"), 3);
    EXPECT_NEAR(number_of(dug.at("cave area")), 2, 0.01);
}

} // namespace
} // namespace diorama::props::samples
