#include "with_notes.hpp"

namespace diorama::test {

using Loading = WithNotes;

namespace {

std::map<std::string, std::string> errors_by_plugin(const Finished& run) {
    std::map<std::string, std::string> errors;
    const Json listed = run.json();
    for (const Json& plugin : listed.at("plugins").as_array())
        errors[std::string(text_at(plugin, "id"))] +=
            plugin.at("loaded") == true ? "loaded;" : text_at(plugin, "error");
    return errors;
}

} // namespace

TEST_F(Loading, EachBadFileIsReportedAndTheRestLoad) {
    const std::string good = read_file(fixture_folder("needs") + "/omega.so");
    folder.write("text.so", "not a library");
    folder.write("half.so", good.substr(0, good.size() / 2));
    folder.write("renamed.so", good);
    folder.write("omega.so", good);
    const Finished run =
        run_diorama({"plugins", "--plugin-path", fixture_folder("needs"), "--plugin-path", folder.path().string()});
    EXPECT_EQ(run.status, 0);
    auto errors = errors_by_plugin(run);
    const std::map<std::string, std::string> expected{{"alpha", "loaded;"},
                                                      {"omega", "loaded;it is a duplicate"},
                                                      {"orphan", "absent, which is not installed"},
                                                      {"hen", "cycle: egg > hen > egg"},
                                                      {"egg", "cycle"},
                                                      {"future", "needs a newer Diorama"},
                                                      {"sulky", "not today"},
                                                      {"text", "not a shared library"},
                                                      {"half", "cut short"},
                                                      {"renamed", "must be named omega.so"}};
    for (const auto& [id, reason] : expected) EXPECT_THAT(errors[id], HasSubstr(reason)) << id;
}

TEST_F(Loading, OnlyWhatIsChosenOrNeededIsOpened) {
    const Finished run = run_program({host_program().string(), "--plugins", "alpha", "plugins"}, {},
                                     {"DIORAMA_HOME=" + home.path().string(),
                                      "DIORAMA_PLUGIN_PATH=/nowhere:" + fixture_folder("needs"), "LD_DEBUG=files"});
    EXPECT_EQ(errors_by_plugin(run), (std::map<std::string, std::string>{{"alpha", "loaded;"}, {"omega", "loaded;"}}));
    EXPECT_THAT(run.errors, testing::AllOf(HasSubstr("omega.so"), Not(HasSubstr("hen.so"))));
}

TEST_F(Loading, InstallDisableAndRemoveAreRemembered) {
    const auto run = [&](const Arguments& arguments) { return run_diorama(arguments, {}, &home); };
    EXPECT_EQ(run({"plugin", "install", fixture_folder("needs") + "/sulky.so"}).status, 1);
    EXPECT_EQ(run({"plugin", "install", fixture_folder("good") + "/notes.so"}).status, 0);
    EXPECT_EQ(run({"notes", "text", file}).status, 0);
    EXPECT_EQ(run({"plugin", "disable", "notes"}).status, 0);
    EXPECT_THAT(run({"file", "save", file}).errors, HasSubstr("No loaded plugin opens a.notes"));
    EXPECT_EQ(run({"plugin", "enable", "notes"}).status, 0);
    EXPECT_EQ(run({"notes", "text", file}).status, 0);
    EXPECT_EQ(run({"plugin", "remove", "notes"}).status, 0);
    EXPECT_THAT(run({"plugins"}).out, testing::AllOf(Not(HasSubstr("notes")), Not(HasSubstr("sulky"))));
}

TEST_F(Loading, ReloadingKeepsEditsAndHistoryEvenThroughABrokenBuild) {
    const std::string library = folder.copy(fixture_folder("good") + "/notes.so");
    const std::string good = read_file(library);
    Script script({"--plugins", "notes", "--plugin-path", folder.path().string(), file}, &home);
    append(script, "1");
    script.run("file.save");
    append(script, "2");
    write_bytes(library, "overwritten while in use");
    EXPECT_EQ(text_in(script), "start12");
    EXPECT_THAT(script.refusal("plugin.reload", {{"id", "notes"}}), HasSubstr("not a shared library"));
    EXPECT_THAT(script.refusal("file.save"), HasSubstr("notes is not loaded"));
    write_bytes(library, good);
    script.run("plugin.reload", {{"id", "notes"}});
    EXPECT_EQ(text_in(script), "start12");
    script.run("edit.undo", {{"steps", 2}});
    EXPECT_EQ(text_in(script), "start");
}

TEST_F(Loading, APluginTakesThoseThatNeedItAlong) {
    Script script({"--plugins", "alpha", "--plugin-path", fixture_folder("needs")});
    const auto alpha_loaded = [&] { return script.run("plugin.list").at("plugins").at(0).at("loaded") == true; };
    script.run("plugin.disable", {{"id", "omega"}});
    EXPECT_FALSE(alpha_loaded());
    script.run("plugin.enable", {{"id", "omega"}});
    EXPECT_TRUE(alpha_loaded());
}

TEST_F(Loading, ValidateSaysWhatIsWrong) {
    const Finished good = run_diorama({"plugin", "validate", fixture_folder("good") + "/notes.so"});
    EXPECT_EQ(good.status, 0) << good.out;
    EXPECT_EQ(good.json().at("panels"), 2);

    folder.write("notes/examples/examples.json", R"([{"title": "Torn", "path": "torn.notes"}])");
    folder.write("notes/examples/torn.notes", "leave open");
    const Finished torn = run_diorama({"plugin", "validate", folder.copy(fixture_folder("good") + "/notes.so")});
    EXPECT_EQ(torn.status, 1);
    EXPECT_THAT(torn.out, HasSubstr("The panel notes.page: It left 3 widgets open"));
    EXPECT_THAT(run_diorama({"plugin", "validate", fixture_folder("needs") + "/future.so"}).out,
                HasSubstr("newer Diorama"));
}

} // namespace diorama::test
