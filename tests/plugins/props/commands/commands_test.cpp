#include "samples.hpp"

#include "support/app.hpp"

#include <gmock/gmock.h>

namespace diorama::props::samples {
namespace {

using testing::HasSubstr;

std::string filled_box(double width, double height, const char* fill) {
    return text_of_shape(polygon(box(width, height), {{"fill", fill}}));
}

double area_in(test::Script& script) { return number_of(script.run("props.flatten").at("area")); }

TEST(PropsCommands, ListMergesBuiltInsAndSkipsCorruptFiles) {
    const test::TempFolder project;
    project.write("deep/café_chair.PROP", filled_box(1, 2, "#fff"));
    project.write(
        "anvil.prop",
        R"({"version": 1, "name": "Big Anvil", "material": "metal", "shapes": [{"type": "circle", "radius": 1}]})");
    project.write("broken.prop", "{\"version\": 1,\n\"shapes\": [oops");
    project.write("line.prop", text_of_shape(polygon({{0, 0}, {1, 0}})));
    const test::Finished run = test::run_diorama({"props", "list", project.path().string(), "--payload"});
    ASSERT_EQ(run.status, 0) << run.errors;
    const Json result = run.json();
    std::vector<std::string_view> names;
    for (const Json& entry : result.at("props").as_array()) names.push_back(text_at(entry, "name"));
    EXPECT_THAT(names, testing::ElementsAre("Crate", "Ball", "Plank", "Triangle", "Big Anvil", "Café Chair", "Line"));
    const Json& anvil = result.at("props").at(4);
    EXPECT_EQ(anvil.at("label"), "Metal");
    EXPECT_EQ(anvil.at("custom"), true);
    EXPECT_NEAR(number_of(anvil.at("payload").at("mass")), 8 * std::numbers::pi, 1e-6);
    EXPECT_EQ(result.at("warnings").as_array().size(), 2U);
    EXPECT_THAT(run.errors, testing::AllOf(HasSubstr("broken.prop: line 2"), HasSubstr("line.prop")));

    const test::Finished line = test::run_diorama({"props", "flatten", project / "line.prop"});
    EXPECT_EQ(line.json().at("pieces"), JsonArray());
    EXPECT_THAT(line.errors, HasSubstr("line.prop"));
    EXPECT_EQ(test::run_diorama({"props", "flatten", project / "broken.prop"}).status, 1);
}

class Thumbnails : public testing::Test {
protected:
    // Each call is a new process. Gives the PNG of each file, by its path in the project.
    std::map<std::string, Path> update() {
        result = test::run_diorama({"props", "thumbnails", project.path().string()}, {}, &home).json();
        std::map<std::string, Path> files;
        for (const Json& item : result.at("thumbnails").as_array())
            files[Path(text_at(item, "id")).lexically_relative(project.path()).string()] = text_at(item, "png");
        return files;
    }
    void write_at_one_time(const Path& name, std::string_view bytes) {
        std::filesystem::last_write_time(project.write(name, bytes), time);
    }
    static Colour pixel(const Path& png, int x = 64, int y = 64) { return decode_png(read_file(png)).at(x, y); }

    test::TempFolder project, home;
    std::filesystem::file_time_type time = std::filesystem::last_write_time(project.path());
    Json result;
};

TEST_F(Thumbnails, FollowAnEditThatKeepsSizeAndTime) {
    write_at_one_time("slab.prop", filled_box(3, 1, "#f00"));
    const Path wide = update().at("slab.prop");
    EXPECT_EQ(pixel(wide, 10, 64), rgb(0xFF0000));
    update();
    EXPECT_EQ(result.at("drawn"), 0);
    write_at_one_time("slab.prop", filled_box(1, 3, "#f00"));
    const Path tall = update().at("slab.prop");
    EXPECT_EQ(pixel(tall, 10, 64), 0U);
    EXPECT_EQ(pixel(tall, 64, 10), rgb(0xFF0000));
    EXPECT_FALSE(std::filesystem::exists(wide));
}

TEST_F(Thumbnails, KeepNamesakesApartAndPurgeOrphans) {
    write_at_one_time("x/stool.prop", filled_box(1, 1, "#f00"));
    write_at_one_time("x/stool_2.prop", filled_box(1, 1, "#f00"));
    write_at_one_time("y/stool.prop", filled_box(1, 1, "#00f"));
    const auto first = update();
    EXPECT_EQ(pixel(first.at("x/stool.prop")), rgb(0xFF0000));
    EXPECT_EQ(pixel(first.at("y/stool.prop")), rgb(0x0000FF));
    std::filesystem::remove(project / "x/stool.prop");
    update();
    EXPECT_FALSE(std::filesystem::exists(first.at("x/stool.prop")));
    EXPECT_TRUE(std::filesystem::exists(first.at("x/stool_2.prop")));
    std::filesystem::rename(project / "y/stool.prop", project / "x/stool.prop");
    EXPECT_EQ(pixel(update().at("x/stool.prop")), rgb(0x0000FF));

    std::filesystem::remove_all(project.path());
    const test::TempFolder other;
    test::run_diorama({"props", "thumbnails", other.path().string()}, {}, &home);
    EXPECT_FALSE(std::filesystem::exists(first.at("x/stool_2.prop").parent_path()));
}

TEST(PropsCommands, EveryEditUndoesAndRedoesToTheSameBytes) {
    const test::TempFolder folder;
    const std::string file =
        folder.write("a.prop", "\xEF\xBB\xBF{\r\n\t\"shapes\": [],\r\n\t\"extra\": 1.0,\r\n\t\"version\": 1\r\n}");
    const std::string drawing = folder.write("dot.svg", "<svg><circle r='5'/></svg>");
    const std::vector<std::tuple<std::string, std::string, double>> steps{
        {"add-rectangle", R"({"size": "2,2"})", 4},
        {"add-rectangle", R"({"size": [2, 2], "position": [1, 1]})", 7},
        {"unite", R"({"shapes": "0,1"})", 7},
        {"add-hole", R"({"points": [[0, 0], [1, 0], [0, 1]]})", 6.5},
        {"delete-vertex", R"({"loop": 1, "index": 0})", 7},
        {"add-rectangle", R"({"size": [2, 2]})", 7},
        {"subtract", R"({"shapes": [0, 1]})", 3},
        {"add-polygon", R"({"points": [[1, 0], [3, 0], [3, 3], [1, 3]]})", 7},
        {"intersect", R"({"shapes": [0, 1]})", 2},
        {"transform", R"({"scale": [2, -1], "rotate": 90})", 4},
        {"duplicate", R"({"offset": [9, 0]})", 8},
        {"set-shape", R"({"solid": false, "fill": "#123456", "name": "Ghost"})", 4},
        {"to-back", "{}", 4},
        {"group", R"({"shapes": [0, 1]})", 4},
        {"flip-x", "{}", 4},
        {"ungroup", "{}", 4},
        {"centre", "{}", 4},
        {"cut", "{}", 0},
        {"paste", "{}", 4},
        {"delete", "{}", 0},
        {"add-polygon", R"({"points": [[0, 0], [1, 0], [0, 1]]})", 0.5},
        {"add-vertex", R"({"index": 2, "to": [1, 1]})", 1},
        {"move-vertex", R"({"index": 2, "to": [2, 1]})", 1.5},
        {"transform", R"({"vertices": [2, 3, 2], "move": [0, 1]})", 3},
        {"transform", R"({"vertices": "2,3", "move": [0, -1]})", 1.5},
        {"nudge-up", "{}", 1.5},
        {"mirror-copy", "{}", 3},
        {"pivot", R"({"at": [0.5, 2]})", 3},
        {"pivot-foot", "{}", 3},
        {"delete", "{}", 1.5},
        {"add-rectangle", R"({"size": [1, 1], "position": [-1, 0]})", 2.5},
        {"round-corners", R"({"radius": 0.1})", 2.5 - 0.01 * (4 - std::numbers::pi)},
        {"delete", "{}", 1.5},
        {"set", R"({"material": "metal", "mass": 3, "tags": "old,heavy"})", 1.5},
        {"add-svg", to_json(JsonObject{{"drawing", drawing}, {"size", 6}}), 9 * std::numbers::pi}};

    test::Script script;
    script.run("file.open", {{"path", file}});
    const auto saved = [&] {
        script.run("file.save");
        return read_file(file);
    };
    std::vector<std::string> states{read_file(file)};
    EXPECT_EQ(saved(), states[0]);
    for (const auto& [verb, arguments, area] : steps) {
        script.run("props." + verb, parse_json(arguments).as_object());
        EXPECT_NEAR(area_in(script), area, 1e-3) << verb;
        states.push_back(saved());
    }
    EXPECT_NEAR(number_of(script.run("props.flatten").at("mass")), 3, 1e-6);
    EXPECT_THAT(states.back(), HasSubstr("\r\n\t\"extra\": 1.0,\r\n"));
    for (std::size_t step = steps.size(); step-- > 0;) {
        script.run("edit.undo");
        EXPECT_EQ(saved(), states[step]) << std::get<0>(steps[step]);
    }
    for (std::size_t step = 0; step < steps.size(); ++step) script.run("edit.redo");
    EXPECT_EQ(saved(), states.back());
}

TEST(PropsCommands, RefusesBadEditsAndLosesNothing) {
    const test::TempFolder folder;
    const std::string file = folder.write("a.prop", filled_box(1, 1, "#fff"));
    test::Script script;
    script.run("file.open", {{"path", file}});
    EXPECT_THAT(script.refusal("props.transform", {{"shapes", "0"}, {"move", "500,0"}}), HasSubstr("100 m"));
    EXPECT_THAT(script.refusal("props.delete", {{"shapes", "3"}}), HasSubstr("no shape 3"));
    EXPECT_THAT(script.refusal("props.delete"), HasSubstr("Select a shape"));
    for (const char* vertices : {"4", "-1", "1/0", "0/0/0", "x"})
        EXPECT_THAT(script.refusal("props.delete", {{"shapes", "0"}, {"vertices", vertices}}), HasSubstr("no point"));
    EXPECT_THAT(script.refusal("props.delete", {{"shapes", "0"}, {"vertices", "0,1"}}), HasSubstr("three points"));
    EXPECT_THAT(script.refusal("props.set-shape", {{"shapes", "0"}, {"fill", "reddish"}}), HasSubstr("colour"));
    EXPECT_THAT(script.refusal("props.add-hole", {{"shapes", "0"}, {"points", parse_json("[[5, 5], [6, 5], [5, 6]]")}}),
                HasSubstr("does not touch"));
    EXPECT_THAT(script.refusal("props.export", {{"out", file}}), HasSubstr("would replace"));
    EXPECT_THAT(script.refusal("props.new", {{"out", file}}), HasSubstr("exists"));
    script.run("file.save");
    EXPECT_EQ(read_file(file), filled_box(1, 1, "#fff"));
}

TEST(PropsCommands, ImportsAndExportsForAGame) {
    const test::TempFolder folder;
    const std::string drawing = folder.write("flag.svg", "<svg><path d='M0 0H200V100H0z' fill='lime'/></svg>");
    ASSERT_EQ(test::run_diorama({"props", "import", drawing, "--out", folder / "flag.prop", "--pixels-per-metre", "100",
                                 "--keep-origin"})
                  .status,
              0);
    ASSERT_EQ(
        test::run_diorama({"props", "export", folder / "flag.prop", "--out", folder / "flag.png", "--scale", "50"})
            .status,
        0);
    const Json data = parse_json(read_file(folder / "flag.png.json"));
    const Bitmap image = decode_png(read_file(folder / "flag.png"));
    EXPECT_EQ(data.at("size"), (JsonArray{102, 52}));
    EXPECT_EQ(data.at("pivot"), (JsonArray{1, 1}));
    EXPECT_EQ(data.at("center"), (JsonArray{1, -0.5}));
    EXPECT_EQ(data.at("material").at("id"), "wood");
    EXPECT_EQ(data.at("pieces").as_array().size(), 1U);
    EXPECT_EQ(image.width, 102);
    EXPECT_EQ(image.at(0, 0), 0U);
    EXPECT_EQ(image.at(1, 1), rgb(0x00FF00));
}

TEST(PropsCommands, ImportsBesideTheDrawingAndCopiesProps) {
    const test::TempFolder folder;
    test::Script script;
    script.run("props.import", {{"drawing", folder.write("flag.svg", "<svg><rect width='2' height='1'/></svg>")}});
    script.run("props.new", {{"out", folder / "copy.prop"}, {"from", folder / "flag.prop"}});
    script.run("props.add-prop", {{"from", "ball"}, {"position", "5,0"}});
    EXPECT_EQ(script.run("props.flatten").at("pieces").as_array().size(), 2U);
}

TEST(PropsCommands, AnImportSaysThatAGradientBecameFlat) {
    const test::TempFolder folder;
    const std::string drawing = folder.write("sky.svg", R"svg(<svg><linearGradient id="g"><stop stop-color="red"/>
        <stop offset="1" stop-color="blue"/></linearGradient><circle r="1" fill="url(#g)"/></svg>)svg");
    test::Script script;
    script.run("props.new", {{"out", folder / "room.prop"}});
    for (const char* command : {"props.add-svg", "props.import"})
        EXPECT_THAT(to_json(script.run(command, {{"drawing", drawing}}).at("notes")), HasSubstr("flat colours"));
}

TEST(PropsCommands, GroupsAndCombinedShapesTurnAboutTheirCentre) {
    const test::TempFolder folder;
    test::Script script;
    for (const std::string verb : {"group", "unite"}) {
        script.run("props.new", {{"out", folder / (verb + ".prop")}});
        script.run("props.add-rectangle", {{"size", "2,2"}, {"position", "5,3"}});
        script.run("props.add-rectangle", {{"size", "2,1"}, {"position", "6,3"}});
        script.run("props." + verb, {{"shapes", "0,1"}});
        script.run("props.set-shape", {{"rotation", 90}});
        script.run("file.save");
        const Figures figures = figures_of(read_prop(JsonText::owning(read_file(folder / (verb + ".prop")))));
        EXPECT_LT(length(bounds_of(figures, {{0}}).centre() - Vec2{5.5, 3}), 1e-9) << verb;
    }
}

TEST(PropsCommands, ExamplesAreManyAndFlawless) {
    const Json result = test::run_diorama({"props", "list", test::examples_of("props").string(), "--payload"}).json();
    EXPECT_GE(result.at("props").as_array().size(), 4U + 12U);
    EXPECT_EQ(result.at("warnings"), JsonArray());
    for (const Json& entry : result.at("props").as_array())
        EXPECT_EQ(entry.at("payload").at("warnings"), JsonArray()) << entry.at("name");
}

} // namespace
} // namespace diorama::props::samples
