#include "with_notes.hpp"

#include <sys/resource.h>

#include <csignal>

namespace diorama::test {

using Editing = WithNotes;
using Saving = WithNotes;

TEST_F(Editing, UndoAndRedoFollowTheSavedState) {
    Script script(with_notes({file}));
    append(script, "1");
    script.run("file.save");
    append(script, "2");
    EXPECT_EQ(script.run("edit.undo").at("modified"), false);
    EXPECT_EQ(script.run("edit.undo").at("modified"), true);
    EXPECT_EQ(text_in(script), "start");
    append(script, "3");
    EXPECT_THAT(script.refusal("edit.redo"), HasSubstr("nothing to redo"));
    EXPECT_EQ(script.run("edit.history").at("modified"), true);
}

TEST_F(Saving, NeverMakesAFileTooLargeToOpen) {
    const std::string most(4 << 20, 'x');
    Script script(with_notes({folder.write("full.notes", most)}));
    EXPECT_THAT(script.refusal("file.open", {{"path", folder.write("over.notes", most + 'x')}}),
                HasSubstr("limit of 4 MiB"));
    append(script, "x");
    EXPECT_THAT(script.refusal("file.save"), HasSubstr("limit of 4 MiB"));
    EXPECT_TRUE(read_file(folder / "full.notes") == most);
}

TEST_F(Saving, TheTrashKeepsNamesakesApartAndNeverTakesUnsavedEdits) {
    Script script(with_notes({file}), &home);
    append(script, "!");
    EXPECT_THAT(script.refusal("file.trash", {{"path", file}, {"yes", true}}), HasSubstr("unsaved edits"));
    for (const char* text : {"first", "second"})
        script.run("file.trash", {{"path", folder.write("é 1%.notes", text)}, {"yes", true}});
    EXPECT_EQ(read_file(home / "Trash/files/é 1%.notes"), "first");
    EXPECT_EQ(read_file(home / "Trash/files/2.é 1%.notes"), "second");
    EXPECT_THAT(read_file(home / "Trash/info/2.é 1%.notes.trashinfo"),
                HasSubstr("/%C3%A9%201%25.notes\nDeletionDate=2"));
}

TEST_F(Saving, ARenamedFileKeepsItsHistoryAndIsSavedUnderItsNewName) {
    Script script(with_notes({file}));
    append(script, "!");
    EXPECT_THAT(script.refusal("file.rename", {{"path", file}, {"name", "new"}}), HasSubstr("unsaved edits"));
    script.run("file.save");
    script.run("file.rename", {{"path", file}, {"name", "é 1% v1.2"}});
    EXPECT_EQ(read_file(folder / "é 1% v1.2.notes"), "start!");
    script.run("edit.undo");
    script.run("file.save");
    EXPECT_EQ(read_file(folder / "é 1% v1.2.notes"), "start");
    EXPECT_FALSE(std::filesystem::exists(file));
}

TEST_F(Saving, RenamingReplacesNothingAndStaysInTheFolder) {
    Script script(with_notes({file}));
    const auto refusal = [&](const std::string& name) {
        return script.refusal("file.rename", {{"path", file}, {"name", name}});
    };
    std::filesystem::create_symlink("nowhere", folder / "link.notes");
    for (const char* taken : {"b", "b.notes", "link"}) EXPECT_THAT(refusal(taken), HasSubstr("already exists"));
    for (const char* name : {"../up", "below/c", ".hidden", " "}) EXPECT_THAT(refusal(name), HasSubstr("cannot be"));
    EXPECT_THAT(refusal(std::string(300, 'x')), HasSubstr("too long"));
    EXPECT_THAT(script.refusal("file.rename", {{"path", folder.write("a.png", "")}, {"name", "b"}}),
                HasSubstr("none opens a.png"));
    EXPECT_EQ(read_file(file), "start");
    EXPECT_EQ(read_file(other), "other");
}

TEST_F(Saving, RenamesClosedFilesLinksAndThoseThatDoNotOpen) {
    Script script(with_notes({file}));
    std::filesystem::create_symlink(file, folder / "link.notes");
    folder.write("huge.NOTES", std::string(5 << 20, 'x'));
    for (const auto& [from, to] : {std::pair{"b.notes", "c.notes"}, {"link.notes", "alias"}, {"huge.NOTES", "vast"}})
        script.run("file.rename", {{"path", folder / from}, {"name", to}});
    EXPECT_EQ(read_file(folder / "c.notes"), "other");
    EXPECT_EQ(std::filesystem::read_symlink(folder / "alias.notes"), file);
    EXPECT_EQ(std::filesystem::file_size(folder / "vast.NOTES"), 5U << 20);
    EXPECT_EQ(script.run("file.list").at("documents").as_array().size(), 1U);
}

TEST_F(Editing, AFailedCommandTakesBackItsEditsEverywhere) {
    Script script(with_notes({file}));
    script.refusal("notes.append", {{"text", "x"}, {"also", other}, {"fail", true}});
    EXPECT_EQ(text_in(script), "start");
    EXPECT_EQ(script.run("edit.history").at("undo"), JsonArray());
    EXPECT_EQ(text_in(script, {{"path", other}}), "other");
}

TEST_F(Editing, StepsWithOneKeyMergeButNotAcrossASave) {
    Script script(with_notes({file}));
    const auto type = [&] { script.send("notes.append", {{"text", "x"}, {"merge", true}}); };
    type();
    script.send("file.save");
    type();
    type();
    script.send("edit.undo");
    for (int line = 0; line < 5; ++line) script.receive();
    EXPECT_EQ(text_in(script), "startx");
}

TEST_F(Editing, AStepAcrossFilesUndoesOnlyWhenNewestInAllAndSavesThemTogether) {
    Script script(with_notes({file}));
    script.run("notes.append", {{"text", "+"}, {"also", other}});
    EXPECT_EQ(script.run("file.list").at("documents").at(1).at("modified"), true);
    script.run("notes.exclaim", {{"path", other}});
    EXPECT_THAT(script.refusal("edit.undo", {{"path", file}}), HasSubstr("first undo \"Exclaim\" in b.notes"));
    script.run("edit.undo", {{"path", other}});
    script.run("file.save", {{"path", file}});
    EXPECT_EQ(read_file(other), "other+");
    script.run("edit.undo");
    script.run("file.save");
    EXPECT_EQ(read_file(file) + read_file(other), "startother");
    append(script, "new");
    EXPECT_THAT(script.refusal("edit.redo", {{"path", other}}), HasSubstr("nothing to redo"));
}

TEST_F(Editing, PluginsHearOfDocuments) {
    Script script(with_notes({file}));
    append(script, "1");
    script.run("file.save");
    script.run("file.close");
    EXPECT_EQ(script.run("notes.heard").at("topics"),
              (JsonArray{"document.opened", "document.activated", "document.changed", "document.saving",
                         "document.saved", "document.closed"}));
}

TEST_F(Editing, ListenersMayComeAndGoDuringDeliveryAndWorkersMayPost) {
    Script script(with_notes());
    EXPECT_EQ(script.run("notes.juggle").at("heard"), parse_json(R"([[0, "a"], [2, "b"]])"));
    script.run("notes.heard");
    script.run("notes.post");
    EXPECT_EQ(script.run("notes.heard").at("topics"), (JsonArray{"notes.first", "notes.second"}));
}

TEST_F(Editing, ACallFromTheWrongThreadIsRefused) {
    EXPECT_EQ(
        run_diorama(with_notes({"script", "-", file}), R"({"command": "notes.misbehave", "args": {"how": "thread"}})")
            .json()
            .at("found"),
        false);
}

TEST_F(Editing, SettingsLastAndABrokenFileIsKeptAside) {
    run_diorama(with_notes({"notes", "remember", "--value", "0.1"}), {}, &home);
    EXPECT_EQ(run_diorama(with_notes({"notes", "remember"}), {}, &home).json().at("value"), 0.1);
    home.write("config/settings.json", "{half");
    EXPECT_EQ(run_diorama(with_notes({"notes", "remember"}), {}, &home).status, 0);
    EXPECT_EQ(read_file(home / "config/settings.json.broken"), "{half");
}

TEST_F(Editing, ASettingOfTheWrongTypeIsNamedAndLeftAlone) {
    const std::string settings = R"({"diorama.disabledPlugins": "props"})";
    const std::string path = home.write("config/settings.json", settings);
    const auto run = run_diorama({"plugins"}, {}, &home);
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.errors, "warning: " + path + ": \"diorama.disabledPlugins\" is ignored: expected a list\n");
    EXPECT_EQ(read_file(path), settings);
}

TEST_F(Saving, KeepsPermissionsLinksAndTheOriginal) {
    namespace fs = std::filesystem;
    fs::permissions(file, fs::perms(0640));
    fs::create_symlink("a.notes", folder / "soft.notes");
    fs::create_hard_link(file, folder / "hard.notes");
    for (const char* text : {"1", "2"})
        ASSERT_EQ(run_diorama(with_notes({"notes", "append", folder / "soft.notes", "--text", text})).status, 0);
    EXPECT_TRUE(fs::is_symlink(folder / "soft.notes"));
    EXPECT_TRUE(fs::equivalent(file, folder / "hard.notes"));
    EXPECT_EQ(read_file(folder / "hard.notes"), "start12");
    EXPECT_EQ(fs::status(file).permissions(), fs::perms(0640));
    EXPECT_EQ(read_file(file + ".original"), "start");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 5);
}

TEST_F(Saving, ABackupDoesNotFollowALinkThatLeadsNowhere) {
    std::filesystem::create_symlink(home / "outside", file + ".original");
    ASSERT_EQ(run_diorama(with_notes({"notes", "append", file, "--text", "!"})).status, 0);
    EXPECT_FALSE(std::filesystem::exists(home / "outside"));
    EXPECT_EQ(read_file(file + ".original"), "start");
}

TEST_F(Saving, AFullDiskLeavesTheFileAndTheEdits) {
    // A limit on file sizes fails a write as a full disk does, and binds root too.
    std::signal(SIGXFSZ, SIG_IGN);
    Script script(with_notes({file}), &home);
    const auto limit_to = [&](rlim_t bytes) {
        const rlimit limit{bytes, RLIM_INFINITY};
        ASSERT_EQ(prlimit(script.process_id(), RLIMIT_FSIZE, &limit, nullptr), 0);
    };
    const std::string big(100'000, 'x');
    limit_to(50'000);
    append(script, big);
    EXPECT_THAT(script.refusal("file.save"), HasSubstr("Cannot write"));
    EXPECT_EQ(read_file(file), "start");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);

    limit_to(RLIM_INFINITY);
    append(script, "!");
    script.kill();
    run_diorama(with_notes({"recovery", "restore"}), {}, &home);
    EXPECT_EQ(read_file(file), "start" + big + "!");
}

TEST_F(Saving, AReadOnlyFolderLeavesTheFileAndTheEdits) {
    std::filesystem::permissions(folder.path(), std::filesystem::perms(0555));
    Arguments command = with_notes({"script", "-", "--keep-going", file});
    command.insert(command.begin(), host_program().string());
    // Root is bound by permissions only without this capability.
    if (geteuid() == 0) command.insert(command.begin(), {"setpriv", "--bounding-set", "-dac_override"});
    const Finished run = run_program(command,
                                     R"({"command": "notes.exclaim"})"
                                     "\n"
                                     R"({"command": "file.save"})"
                                     "\n"
                                     R"({"command": "notes.text"})",
                                     {"DIORAMA_HOME=" + home.path().string()});
    std::filesystem::permissions(folder.path(), std::filesystem::perms::owner_all);
    EXPECT_THAT(run.out, testing::AllOf(HasSubstr("Permission denied"), HasSubstr("start!")));
    EXPECT_EQ(read_file(file), "start");
}

TEST_F(Saving, TwoHostsDoNotOverwriteEachOtherAndNeitherVersionIsLost) {
    Script first(with_notes({file}), &home);
    Script second(with_notes({file}), &home);
    append(first, "1");
    append(second, "2");
    first.run("file.save");
    EXPECT_THAT(second.refusal("file.save"), HasSubstr("changed by another program"));
    EXPECT_EQ(read_file(file), "start1");
    EXPECT_EQ(read_file(text_at(second.run("file.resolve", {{"keep", "mine"}}), "other")), "start1");
    EXPECT_EQ(text_in(first), "start2");

    append(first, "3");
    write_bytes(file, "theirs");
    EXPECT_EQ(read_file(text_at(first.run("file.resolve", {{"keep", "theirs"}}), "other")), "start23");
    EXPECT_EQ(text_in(first), "theirs");
}

TEST_F(Saving, SaveAsGoesOnWithTheNewFileAndItsHistory) {
    Script script(with_notes({file}));
    append(script, "1");
    script.run("file.save-as", {{"out", folder / "c.notes"}});
    script.run("edit.undo", {{"path", folder / "c.notes"}});
    EXPECT_EQ(text_in(script) + read_file(file) + read_file(folder / "c.notes"), "startstartstart1");
}

} // namespace diorama::test
