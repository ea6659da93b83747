#include "support/app.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <gmock/gmock.h>

#include <random>
#include <thread>

namespace diorama::test {
namespace {

// A kind of document, one of its examples, and an edit that differs with each number.
struct Editable {
    std::string kind;
    std::string plugin;
    std::string example;
    std::string command;
    std::function<JsonObject(int)> arguments;
};

void PrintTo(const Editable& editable, std::ostream* out) { *out << editable.kind; }

const std::vector<Editable> editables{
    {"dungeon", "dungeon", "demo.sfc", "dungeon.add-object",
     [](int n) {
         return JsonObject{{"room", 0x31}, {"list", 0}, {"id", 0x0DD}, {"x", 10 + n}, {"y", 20}};
     }},
    {"scene", "prefab", "village/village.scene", "prefab.set-camera",
     [](int n) {
         return JsonObject{{"size", 10 + n}};
     }},
    {"prefab", "prefab", "village/prefabs/oak.prefab.json", "prefab.set-info",
     [](int n) {
         return JsonObject{{"category", fmt::format("Trees {}", n)}};
     }},
    {"prop", "props", "rocket.prop", "props.add-circle",
     [](int n) {
         return JsonObject{{"radius", 0.1 * (n + 1)}};
     }},
    {"stage", "sandbox", "knockdown.stage", "sandbox.add-terrain",
     [](int n) { return parse_json(fmt::format(R"({{"points": [[{}, 9], [30, 9], [30, 10]]}})", n)).as_object(); }},
    {"stickman", "sandbox", "stickmen/acrobat.stickman", "sandbox.set-stickman",
     [](int n) {
         return JsonObject{{"field", "mass"}, {"value", 2 + n}};
     }},
};

struct EveryKind : testing::TestWithParam<Editable> {
    const Editable& editable = GetParam();
    TempFolder home;
    TempFolder folder;
    std::string file = (Path(folder.copy(examples_of(editable.plugin))) / editable.example).string();
    std::string original = read_file(file);
    Arguments only_it{"--plugins", editable.plugin};
    Arguments opening{"--plugins", editable.plugin, file};

    std::string bytes_in(Script& script) const {
        const std::string copy = file + ".copy";
        script.run("file.save", {{"out", copy}});
        return read_file(copy);
    }
};

TEST_P(EveryKind, SeededKillsDuringEditsAndSavesLoseNothing) {
    const auto send = [&](Script& script, int step) {
        step % 3 == 2 ? script.send("file.save") : script.send(editable.command, editable.arguments(step));
    };
    constexpr int steps = 8;
    std::vector<std::string> states{original};
    {
        Script reference(opening);
        for (int step = 0; step < steps; ++step) {
            send(reference, step);
            reference.receive();
            states.push_back(bytes_in(reference));
        }
    }
    std::mt19937 random(11);
    for (int round = 0; round < 40; ++round) {
        write_bytes(file, original);
        Script script(opening, &home);
        const auto answered = static_cast<int>(random() % steps);
        for (int step = 0; step <= answered; ++step) send(script, step);
        for (int step = 0; step < answered; ++step) script.receive();
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 3000));
        script.kill();

        ASSERT_NE(std::find(states.begin(), states.end(), read_file(file)), states.end()) << "torn in round " << round;
        const Finished restored = run_diorama({"--plugins", editable.plugin, "recovery", "restore"}, {}, &home);
        ASSERT_EQ(restored.status, 0) << restored.out << restored.errors;
        ASSERT_TRUE(read_file(file) == states[answered] || read_file(file) == states[answered + 1])
            << "lost in round " << round;
    }
}

TEST_P(EveryKind, ManyStepsAreUndoneRedoneAndRecoveredAtOnce) {
    std::vector<std::string> states{original};
    {
        Script script(opening, &home);
        for (int step = 1; step <= 6; ++step) {
            script.run(editable.command, editable.arguments(step));
            states.push_back(bytes_in(script));
            if (step == 3) script.run("file.save");
        }
        EXPECT_EQ(script.run("edit.undo", {{"steps", 3}}).at("modified"), false);
        script.run("edit.redo", {{"steps", 2}});
        EXPECT_EQ(script.run("edit.undo", {{"steps", 4}}).at("modified"), true);
        script.run("plugin.reload", {{"id", editable.plugin}});
        EXPECT_TRUE(bytes_in(script) == states[1]);
        EXPECT_THAT(script.refusal("edit.redo", {{"steps", 9}}), testing::HasSubstr("nothing to redo"));
        EXPECT_TRUE(bytes_in(script) == states[6]);
        script.kill();
    }
    Script script(only_it, &home);
    EXPECT_EQ(script.run("recovery.restore").at("restored").at(0).at("edits"), 3);
    EXPECT_TRUE(bytes_in(script) == states[6]);
    script.run("edit.undo");
    EXPECT_TRUE(bytes_in(script) == states[5]);
}

TEST_P(EveryKind, AHundredReloadsKeepTheEditsAndLeakNothing) {
    Script script(opening, &home);
    script.run(editable.command, editable.arguments(1));
    const std::string edited = bytes_in(script);
    const auto count_in = [&](const char* name) {
        return std::distance(std::filesystem::directory_iterator(fmt::format("/proc/{}/{}", script.process_id(), name)),
                             {});
    };
    const auto reload = [&] { return script.run("plugin.reload", {{"id", editable.plugin}}); };
    const Json first = reload();
    const auto files = count_in("fd");
    // Under AddressSanitizer, memory that leaks fails the run at its end.
    for (int round = 1; round < 100; ++round) ASSERT_EQ(reload(), first);
    EXPECT_EQ(first.at("unloaded"), true);
    EXPECT_EQ(count_in("fd"), files);
    EXPECT_TRUE(bytes_in(script) == edited);
    script.run("edit.undo");
    EXPECT_TRUE(bytes_in(script) == original);
}

TEST_P(EveryKind, ReloadingInTheWindowKeepsItsPanelsWorking) {
    Window window(opening, &home);
    const auto addresses = [&] {
        std::vector<std::string> tabs;
        for (const Json& widget : window.widgets())
            if (text_at(widget, "address").starts_with("Tabs/")) tabs.emplace_back(text_at(widget, "address"));
        return tabs;
    };
    const auto before = addresses();
    window.run(editable.command, editable.arguments(1));
    for (int round = 0; round < 3; ++round)
        EXPECT_EQ(window.run("plugin.reload", {{"id", editable.plugin}}).at("unloaded"), true);
    EXPECT_EQ(addresses(), before);
    EXPECT_FALSE(window.shows("could not draw"));
    window.press("Ctrl+Z");
    EXPECT_TRUE(bytes_in(window) == original);
}

TEST_P(EveryKind, ACutEmptyOrForeignFileIsRefusedByNameAndLeftAlone) {
    for (const std::string& damaged : {original.substr(0, original.size() / 3), std::string(),
                                       std::string("\x89PNG\r\n\x1A\n\0\0", 10), std::string("[1, 2]")}) {
        write_bytes(file, damaged);
        const Finished run = run_diorama({"file", "save", file});
        EXPECT_EQ(run.status, 1);
        EXPECT_THAT(run.errors, testing::HasSubstr(Path(file).filename().string()));
        EXPECT_TRUE(read_file(file) == damaged);
    }
}

INSTANTIATE_TEST_SUITE_P(Bundled, EveryKind, testing::ValuesIn(editables),
                         [](const auto& info) { return info.param.kind; });

TEST(EveryPlugin, ValidatesWithOneExportAndNoWarning) {
    for (const char* plugin : {"dungeon", "prefab", "props", "sandbox"})
        EXPECT_EQ(run_diorama({"plugin", "validate", (build_folder() / "lib/diorama" / plugin).string() + ".so"})
                      .json()
                      .at("problems"),
                  JsonArray())
            << plugin;
}

TEST(EveryPlugin, AnExportNeverReplacesADocumentByASlip) {
    const TempFolder folder;
    const std::string prop = folder.copy(examples_of("props") / "chair.prop");
    const std::string rom = folder.copy(examples_of("dungeon") / "demo.sfc");
    const std::string stage = folder.copy(examples_of("sandbox")) + "/knockdown.stage";
    const std::string scene = folder.copy(examples_of("prefab") / "village") + "/village.scene";
    for (Arguments command : std::vector<Arguments>{{"props", "thumbnail", prop},
                                                    {"props", "export", prop},
                                                    {"dungeon", "render", rom, "--room", "0"},
                                                    {"dungeon", "patch", rom, "--base", rom},
                                                    {"sandbox", "record", stage},
                                                    {"sandbox", "export", stage},
                                                    {"prefab", "render", scene}}) {
        const std::string before = read_file(command[2]);
        command.insert(command.end(), {"--out", command[2]});
        EXPECT_NE(run_diorama(command).status, 0) << command[0] << ' ' << command[1];
        EXPECT_TRUE(read_file(command[2]) == before);
    }
}

TEST(EveryPlugin, AnExportFormNamesItsFileAndAsksBeforeReplacingOne) {
    const TempFolder folder;
    const std::string taken = folder.write("seat.png", "precious");
    Window window({folder.copy(examples_of("props") / "chair.prop")});
    window.menu("File/Export/Prop for a Game");
    EXPECT_EQ(window.widget("Save to").at("value"), "chair.png");
    window.enter("Save to", "seat");
    EXPECT_TRUE(window.shows("seat.png already exists"));
    EXPECT_EQ(read_file(taken), "precious");
    window.click("OK");
    EXPECT_TRUE(read_file(taken).starts_with("\x89PNG"));
}

TEST(EveryPlugin, ATildeInAFormIsTheHomeFolder) {
    const TempFolder folder;
    const char* home = std::getenv("HOME");
    if (!home || *home != '/') GTEST_SKIP() << "There is no home folder";
    const Path picture = folder.path() / "seat.png";
    Window window({folder.copy(examples_of("props") / "chair.prop")});
    window.menu("File/Export/Prop for a Game");
    window.enter("Save to", "~/" + picture.lexically_relative(home).string());
    EXPECT_TRUE(window.eventually([&] { return std::filesystem::exists(picture); }));
}

TEST(EveryPlugin, AnExportOfTheDocumentsOwnKindProposesAnotherName) {
    const TempFolder folder;
    Window window;
    window.run("file.new", {{"path", (folder.path() / "port.scene").string()}});
    window.menu("File/Export/Baked Scene");
    EXPECT_EQ(window.widget("Baked Scene/Name").at("value"), "port-bake.scene");
    window.press("Delete");
    window.press("Enter");
    window.type("flat");
    window.press("Enter");
    EXPECT_TRUE(window.eventually([&] { return std::filesystem::exists(folder.path() / "flat.scene"); }));
}

TEST(EveryPlugin, ARoomsNameStaysAnUnsavedEditInAReadOnlyFolder) {
    const TempFolder home;
    const TempFolder folder;
    Arguments command{host_program().string(), "script", "-", "--keep-going",
                      folder.copy(examples_of("dungeon") / "demo.sfc")};
    // Root is bound by permissions only without this capability.
    if (geteuid() == 0) command.insert(command.begin(), {"setpriv", "--bounding-set", "-dac_override"});
    std::filesystem::permissions(folder.path(), std::filesystem::perms(0555));
    const Finished run =
        run_program(command, R"({"command": "dungeon.set-name", "args": {"group": "rooms", "id": 2, "name": "Vault"}}
{"command": "file.save"}
{"command": "edit.history"})",
                    {"DIORAMA_HOME=" + home.path().string()});
    std::filesystem::permissions(folder.path(), std::filesystem::perms::owner_all);
    EXPECT_THAT(run.out,
                testing::AllOf(testing::HasSubstr("names cannot be kept"), testing::HasSubstr(R"("modified":true)")));
}

TEST(EveryPlugin, EachExampleOpensFromTheStartPage) {
    Window window;
    for (const char* plugin : {"dungeon", "prefab", "props", "sandbox"}) {
        const Json examples = parse_json(read_file(examples_of(plugin) / "examples.json"));
        for (const Json& example : examples.as_array()) {
            window.click("Documents/Start");
            window.click(fmt::format("Examples/{}", text_at(example, "title")));
            EXPECT_EQ(window.widget("Documents/" + Path(text_at(example, "path")).filename().string()).at("selected"),
                      true);
            EXPECT_EQ(window.run("file.check").at("problems"), JsonArray());
            EXPECT_EQ(window.has("Menu/Scene"), plugin == std::string("prefab"));
        }
    }
}

TEST(EveryPlugin, TheDungeonAloneShowsNoTraceOfAnother) {
    Window window({"--plugins", "dungeon"});
    window.menu("Edit/Plugins");
    const std::string seen = lower_case(to_json(window.widgets()) + to_json(window.run("command.list")) +
                                        to_json(window.run("plugin.list")));
    const std::string mapped = run_program({"cat", fmt::format("/proc/{}/maps", window.process_id())}).out;
    EXPECT_THAT(mapped, testing::HasSubstr("dungeon"));
    for (const char* other : {"prefab", "props", "sandbox", "box2d"}) {
        EXPECT_EQ(seen.find(other), std::string::npos) << other;
        EXPECT_EQ(mapped.find(other), std::string::npos) << other;
    }
}

} // namespace
} // namespace diorama::test
