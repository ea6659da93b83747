#include "samples.hpp"

#include "model/painting.hpp"

#include <diorama/kit/error.hpp>

#include <gmock/gmock.h>

namespace diorama::props::samples {
namespace {

std::string refusal_of(const std::string& text) {
    try {
        read_prop(JsonText(text));
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

TEST(PropFormat, SaysWhereAndWhyAFileIsWrong) {
    const auto with_shape = [](const std::string& shape) { return "{\"version\": 1,\n\"shapes\": [" + shape + "]}"; };
    std::string nested = "{\"points\": []}";
    for (std::size_t depth = 0; depth <= nesting_limit; ++depth)
        nested.insert(0, R"({"type": "group", "shapes": [)").append("]}");
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"version": 2, "shapes": []})", "newer"},
        {R"({"version": 1})", "shapes"},
        {R"({"version": 1, "material": "glass", "shapes": []})", "wood, metal, rubber or cardboard"},
        {R"({"version": 1, "bounce": 2, "shapes": []})", "from 0 to 1"},
        {with_shape(R"({"type": "blob"})"), "line 2"},
        {with_shape(R"({"type": "circle", "radius": -1})"), "shapes[0].radius"},
        {with_shape(R"({"type": "circle", "radius": 1, "fill": "#12"})"), "expected a colour"},
        {with_shape(R"({"type": "circle", "radius": 1, "position": [100, 0]})"), "at most 100 m"},
        {with_shape(R"({"points": [[0, 0], [1]]})"), "shapes[0].points[1]"},
        {with_shape(nested), "nest more than"}};
    for (const auto& [text, words] : cases) EXPECT_THAT(refusal_of(text), testing::HasSubstr(words)) << text;
}

TEST(PropFormat, ReadsOtherSpellings) {
    const Prop prop =
        read_prop(JsonText("\xEF\xBB\xBF{\"shapes\": [{\"fill\": \"#F80\", \"radius\": 1e0,\r\n"
                           "\t\"type\": \"Circle\", \"scale\": null}], \"material\": \"Metal\", \"version\": 1.0}"));
    EXPECT_EQ(prop.material->id, "metal");
    EXPECT_EQ(prop.shapes.at(0).fill, rgb(0xFF8800));
    EXPECT_EQ(title_from("old_oak-chair"), "Old Oak Chair");
}

TEST(PropFormat, DamagedFilesAreRefusedOrUsable) {
    std::mt19937 random(7);
    int usable = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string text(built_ins.at(round % 4).text);
        text[random() % text.size()] = "0123456789-e.,[]\""[random() % 17];
        if (refusal_of(text) != "accepted") continue;
        const Prop prop = read_prop(JsonText(text));
        EXPECT_TRUE(std::isfinite(flatten(prop).area));
        EXPECT_EQ(paint_thumbnail(prop, 16).width, 16);
        ++usable;
    }
    EXPECT_GT(usable, 100);
}

TEST(BuiltIns, AreCentredAndOnePieceEach) {
    for (const BuiltIn& built_in : built_ins) {
        const Body body = flatten(read_prop(JsonText(built_in.text)));
        EXPECT_EQ(body.piece_count(), 1U) << built_in.key;
        EXPECT_LT(length(body.centre), 1e-5) << built_in.key;
        EXPECT_LE(body.reach, 1.5) << built_in.key;
    }
}

TEST(Painting, ShowsFillOutlineAndHolesWithYUpAndSmoothEdges) {
    const Prop prop = prop_of(R"({"points": [[0, 0], [1, 0], [0, 1]], "holes": [[[0.2, 0.2], [0.4, 0.2], [0.2, 0.4]]],
        "fill": "#ff0000", "outline": "#0000ff", "outlineWidth": 0.04}, {"type": "circle", "radius": 1, "scale": [0, 0]})");
    const Bitmap bitmap = paint(figures_of(prop), {{0, 0}, {1, 1}}, 100, 100);
    EXPECT_EQ(bitmap.at(70, 90), rgb(0xFF0000));
    EXPECT_EQ(bitmap.at(50, 99), rgb(0x0000FF));
    EXPECT_EQ(bitmap.at(26, 74), 0U);
    EXPECT_EQ(bitmap.at(80, 20), 0U);
    const auto is_faint_blue = [](Colour pixel) { return (pixel & 0xFFFFFF) == 0xFF0000 && pixel >> 24 < 250; };
    EXPECT_GT(std::ranges::count_if(bitmap.pixels, is_faint_blue), 50);
}

} // namespace
} // namespace diorama::props::samples
