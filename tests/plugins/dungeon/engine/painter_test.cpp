#include "engine_fixture.hpp"

namespace diorama::dungeon {
namespace {

using Painting = OnTheDemo;

constexpr unsigned colour15(unsigned red, unsigned green, unsigned blue) { return red | green << 5 | blue << 10; }

// Four cells: both layers opaque, only the upper, only the lower, and both with priority on the upper.
std::array<Colour, 4> mixed_cells(int layer_mode, const Look& look) {
    constexpr std::uint16_t upper = 1, lower = 1 | 1 << 10, priority = 0x2000;
    const auto tileset = std::make_shared<Tileset>();
    tileset->still[1].fill(1);
    Drawing drawing{
        .tiles = std::vector<std::uint16_t>(room_cells), .tileset = tileset, .layer_mode = layer_mode, .darkness = 8};
    drawing.palette[1] = colour15(21, 10, 30);
    drawing.palette[17] = colour15(4, 15, 9);
    std::ranges::copy(std::array<std::uint16_t, 4>{upper, upper, 0, upper | priority}, drawing.tiles.begin());
    std::ranges::copy(std::array<std::uint16_t, 4>{lower, 0, lower, lower}, drawing.tiles.begin() + layer_cells);
    const Bitmap bitmap = paint(drawing, look);
    return {bitmap.at(0, 0), bitmap.at(8, 0), bitmap.at(16, 0), bitmap.at(24, 0)};
}

TEST(Mixing, EveryLayerModeLitAndDark) {
    const auto of = [](unsigned red, unsigned green, unsigned blue) {
        return screen_colour(colour15(red, green, blue));
    };
    const Colour upper = of(21, 10, 30), lower = of(4, 15, 9), black = of(0, 0, 0);
    const Colour dim_upper = of(13, 2, 22), difference = of(17, 0, 21);
    using Row = std::array<Colour, 4>;
    EXPECT_EQ(mixed_cells(0, {}), (Row{upper, upper, black, upper}));
    for (const int mode : {1, 5, 6}) EXPECT_EQ(mixed_cells(mode, {}), (Row{upper, upper, lower, upper}));
    EXPECT_EQ(mixed_cells(2, {}), (Row{upper, upper, of(2, 7, 4), upper}));
    EXPECT_EQ(mixed_cells(2, {.by_spawn = true}), (Row{upper, upper, lower, upper}));
    EXPECT_EQ(mixed_cells(3, {}), (Row{lower, upper, lower, upper}));
    EXPECT_EQ(mixed_cells(4, {}), (Row{of(12, 12, 19), upper, of(2, 7, 4), of(12, 12, 19)}));
    EXPECT_EQ(mixed_cells(7, {}), (Row{of(25, 25, 31), upper, lower, of(25, 25, 31)}));

    EXPECT_EQ(mixed_cells(0, {.dark = true}), (Row{dim_upper, dim_upper, black, dim_upper}));
    for (const int mode : {1, 4, 5, 6, 7})
        EXPECT_EQ(mixed_cells(mode, {.dark = true}), (Row{difference, dim_upper, black, difference}));
    EXPECT_EQ(mixed_cells(2, {.dark = true}), (Row{difference, black, black, black}));
    EXPECT_EQ(mixed_cells(3, {.dark = true}), (Row{of(0, 7, 1), dim_upper, of(0, 7, 1), dim_upper}));

    EXPECT_EQ(mixed_cells(0, {.upper = false}), (Row{lower, black, lower, lower}));
    EXPECT_EQ(mixed_cells(3, {.lower = false}), (Row{upper, upper, black, upper}));
}

TEST_F(Painting, RepaintingWhatChangedEqualsPaintingAfresh) {
    std::mt19937 random(3);
    Painter painter;
    room = dungeon.room(0x01);
    Look look;
    for (int step = 0; step < 60; ++step) {
        switch (random() % 6) {
        case 0: look.frame = (look.frame + 1) % animation_frames; break;
        case 1: room.header.layer_mode = random() % 8; break;
        case 2: look.lower = !look.lower; break;
        case 3: room.sprites[random() % room.sprites.size()].x = random() % 32; break;
        default: room.lists[0][random() % room.lists[0].size()].y = random() % 50;
        }
        const Drawing drawing = draw({.sprites = true});
        painter.paint(drawing, look);
        ASSERT_TRUE(painter.bitmap() == paint(drawing, look)) << step;
        ASSERT_FALSE(painter.paint(drawing, look));
    }
}

TEST(Shrinking, AveragesEachChannel) {
    Bitmap bitmap(2, 2, rgba(0, 100, 200));
    bitmap.at(1, 1) = rgba(40, 0, 0, 55);
    EXPECT_TRUE(shrink(bitmap, 2) == Bitmap(1, 1, rgba(10, 75, 150, 205)));
}

TEST(Png, ReadsBackWithFewColoursOrMany) {
    for (const unsigned colours : {1, 256, 257, 5000}) {
        Bitmap bitmap(101, 67);
        for (std::size_t at = 0; at < bitmap.pixels.size(); ++at) bitmap.pixels[at] = at % colours * 0x9E3779B1U;
        EXPECT_TRUE(decode_png(encode_png(bitmap)) == bitmap) << colours;
    }
}

} // namespace
} // namespace diorama::dungeon
