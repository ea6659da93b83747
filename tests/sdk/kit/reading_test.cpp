#include "support/files.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/bitmap_size.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/json_fields.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

#include <gmock/gmock.h>

#include <random>

namespace diorama {
namespace {

template <class Work>
std::string error_of(Work&& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

TEST(JsonFields, GiveThePlaceAndTheCause) {
    const JsonText text(R"({"version": 2.0, "at": [1, 9], "fill": "red", "none": null})");
    const JsonNode root = text.root();
    check_version(root["version"], 2);
    check_version(root["absent"], 1);
    EXPECT_THAT(error_of([&] { check_version(root["version"], 1); }),
                testing::StartsWith("line 1, column 13 (version): version 2 is newer than 1"));
    EXPECT_EQ(read_pair(root["at"], 0, 9), (Vec2{1, 9}));
    EXPECT_EQ(error_of([&] { read_pair_or(root["at"], {}, 5); }),
              "line 1, column 28 (at[1]): expected a number from -5 to 5, not 9");
    EXPECT_EQ(read_number_or(root["none"], 7, 0, 1), 7);
    EXPECT_THAT(error_of([&] { read_colour(root["fill"]); }), testing::EndsWith(R"(not "red")"));
}

TEST(ColourText, ReadsShortFormsAndWritesTheLongOne) {
    EXPECT_EQ(parse_colour(" #F80 "), rgb(0xFF8800));
    for (const char* text : {"#c8a060", "#c8a06080", "none"}) EXPECT_EQ(colour_text(parse_colour(text).value()), text);
    for (const char* text : {"", "#", "#12345", "#ggg", "c8a060"}) EXPECT_FALSE(parse_colour(text)) << text;
}

TEST(Text, SearchesAndColumnsGoByLettersInAnyScript) {
    EXPECT_TRUE(matches_search("Старая Мельница, ÉCOLE", "мельн école"));
    EXPECT_FALSE(matches_search("Старая Мельница", "мост"));
    EXPECT_EQ(place_in_text("a\n村é!", 7), "line 2, column 3");
}

TEST(Png, AFaultyOrHugeOneIsRefusedWithTheCause) {
    const std::string png = encode_png(Bitmap(4, 4));
    EXPECT_EQ(error_of([&] { decode_png(png.substr(0, 40)); }), "the PNG image is cut short");
    EXPECT_EQ(error_of([] { decode_png("GIF89a"); }), "not a usable PNG image (another kind of file)");
    EXPECT_THAT(error_of([] { decode_png(encode_png(Bitmap(20000, 1))); }), testing::HasSubstr("20000 by 1 pixels"));
    check_bitmap_size(16384, 4096);
    EXPECT_THROW(check_bitmap_size(16384, 4097), Error);
}

TEST(Png, KeepsAPictureOfManyColours) {
    Bitmap picture(30, 20);
    for (std::size_t index = 0; index < picture.pixels.size(); ++index) picture.pixels[index] = index * 0x01030507;
    EXPECT_TRUE(decode_png(encode_png(picture)) == picture);
}

TEST(Png, KeepsNoiseWithAndWithoutAPalette) {
    std::minstd_rand random(1);
    Bitmap picture(700, 801);
    for (Colour& pixel : picture.pixels) pixel = random() % 256 * 0x01030507;
    EXPECT_TRUE(decode_png(encode_png(picture)) == picture);
    picture.pixels.back() = 1; // one colour too many for a palette
    EXPECT_TRUE(decode_png(encode_png(picture)) == picture);
}

TEST(Png, KeepsAPaletteThatIsPartlyClear) {
    Bitmap picture(3, 1, rgb(0x102030));
    picture.at(1, 0) = rgba(1, 2, 3, 4);
    picture.at(2, 0) = rgb(0x405060);
    EXPECT_TRUE(decode_png(encode_png(picture)) == picture);
}

TEST(Png, FlatColoursMakeASmallFile) {
    Bitmap picture(1000, 1000, rgb(0x102030));
    for (int x = 0; x < 300; ++x) picture.at(x, 0) = rgb(x); // too many for a palette
    EXPECT_LT(encode_png(picture).size(), 10'000U);
}

TEST(Png, WritingALargeOneCanBeCancelledHalfWay) {
    static float reached = 0;
    progress_listener = [](float fraction) { return (reached = fraction) < 0.5F; };
    EXPECT_THROW(encode_png(Bitmap(2048, 2048)), Cancelled);
    progress_listener = nullptr;
    EXPECT_LT(reached, 0.6F);
}

TEST(Arguments, NumbersComeAsTextOrAsNumbers) {
    const Call call({}, {{"at", JsonArray{"1.5", 2}}, {"bad", JsonArray{1, "x"}}, {"size", 9}});
    EXPECT_EQ(pair_argument(call, "at"), (Vec2{1.5, 2}));
    EXPECT_EQ(pair_argument(call, "absent", {3, 4}), (Vec2{3, 4}));
    EXPECT_EQ(error_of([&] { pair_argument(call, "bad"); }), R"(--bad takes numbers, not "x")");
    EXPECT_THROW(numbers_argument(call, "at", 4), UsageError);
    EXPECT_THROW(number_argument(call, "size", 0, 8), UsageError);
}

TEST(Arguments, AnOutputIsNotAnInputUnderAnotherName) {
    const test::TempFolder folder;
    const Path input = folder.write("a.txt", "");
    std::filesystem::create_symlink(input, folder / "link");
    EXPECT_THROW(out_argument(Call({}, {{"out", folder / "link"}}), {input}), UsageError);
    EXPECT_EQ(out_argument(Call({}, {{"out", folder / "new"}}), {input}), folder / "new");
}

TEST(Files, AFolderHoldsNothingReachedByLeavingIt) {
    const test::TempFolder folder;
    const Path project = Path(folder.write("project/art/a.png", "")).parent_path().parent_path();
    folder.write("project-two/b.png", "");
    std::filesystem::create_directory_symlink("../project-two", project / "out");
    std::filesystem::create_directory_symlink("art", project / "in");
    std::filesystem::create_symlink("../absent", project / "dangling");
    std::filesystem::create_symlink("circle", project / "circle");
    for (const char* path : {"", "art/a.png", "new/deep/b.png", "in/b.png", "art/../b.png", "..b"})
        EXPECT_TRUE(is_in_folder(project / path, project / "")) << path;
    for (const char* path :
         {"..", "../project-two/b.png", "out/new.png", "new/../out/b.png", "dangling", "circle", "/b"})
        EXPECT_FALSE(is_in_folder(project / path, project)) << path;
}

TEST(Files, AnErrorNamesItsFile) {
    const test::TempFolder folder;
    const std::string file = folder.write("A.Prefab.JSON", "[1,");
    EXPECT_TRUE(has_extension(file, ".prefab.json"));
    EXPECT_FALSE(has_extension("json", ".json"));
    EXPECT_THAT(error_of([&] { parse_file(file, parse_json); }), testing::StartsWith(file + ": line 1"));
}

} // namespace
} // namespace diorama
