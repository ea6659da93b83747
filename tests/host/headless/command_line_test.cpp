#include "with_notes.hpp"

#include "cli/readable.hpp"

namespace diorama::test {

using CommandLine = WithNotes;

TEST_F(CommandLine, AnEditIsSavedToTheFileOrToOut) {
    EXPECT_EQ(run_diorama(with_notes({"notes", "append", file, "--text", "-1"})).status, 0);
    EXPECT_EQ(read_file(file), "start-1");
    EXPECT_EQ(
        run_diorama(with_notes({"notes", "append", file, "--text", "2", "--out", folder / "new é/c.notes"})).status, 0);
    EXPECT_EQ(read_file(folder / "new é/c.notes"), "start-12");
    EXPECT_EQ(run_diorama(with_notes({"notes", "append", "--dry-run", file, "--text", "3"})).json().at("written"),
              false);
    EXPECT_EQ(read_file(file), "start-1");
}

TEST_F(CommandLine, AnEditOfTwoFilesIsNotSplitByOut) {
    const Finished run =
        run_diorama(with_notes({"notes", "append", file, "--text", "x", "--also", other, "--out", folder / "c.notes"}));
    EXPECT_EQ(run.status, 1);
    EXPECT_EQ(read_file(other), "other");
    EXPECT_FALSE(std::filesystem::exists(folder / "c.notes"));
}

TEST_F(CommandLine, ArgumentsAreConvertedToTheirTypes) {
    const Finished run = run_diorama(with_notes({"notes", "echo", "--whole", "0x2A", "--real", "-1.5", "--flag",
                                                 "--any", "[1,{}]", "--some", "a,b", "--size", "LARGE"}));
    EXPECT_EQ(run.json(),
              parse_json(R"({"whole":42,"real":-1.5,"flag":true,"any":[1,{}],"some":["a","b"],"size":"large"})"));
    EXPECT_EQ(run_diorama(with_notes({"notes", "echo", "--flag", "false", "--whole", "009"})).json(),
              parse_json(R"({"whole":9,"flag":false})"));
    EXPECT_EQ(run_diorama(with_notes({"notes", "echo", "--address", "0x104"})).json().at("address"), 260);
}

TEST_F(CommandLine, WrongUsageExitsWithTwoAndSaysWhy) {
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{"notes", "echo", "--whole", "1.5"}, "--whole"},
        {{"notes", "echo", "--whole", "010"}, "write 0x010 or 10"},
        {{"notes", "echo", "--address", "104"}, "write 0x104, or 0x68 for decimal 104"},
        {{"notes", "echo", "--size", "huge"}, "small, large"},
        {{"notes", "echo", "--bogus", "1"}, "--bogus"},
        {{"notes", "echo", "--any", "hello"}, "not JSON"},
        {{"notes", "append", file}, "--text is required"},
        {{"notes", "text"}, "needs a file"},
        {{"notes", "dance"}, "append"},
        {{"nothing", "here"}, "nothing"},
        {{"--frobnicate"}, "--frobnicate"},
        {{"script"}, "Usage"}};
    for (const auto& [arguments, complaint] : cases) {
        const Finished run = run_diorama(with_notes(arguments));
        EXPECT_EQ(run.status, 2) << complaint;
        EXPECT_EQ(run.out, "");
        EXPECT_THAT(run.errors, HasSubstr(complaint));
    }
}

TEST_F(CommandLine, AFailureExitsWithOneAndChangesNothing) {
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{"notes", "append", file, "--text", "x", "--fail"}, "halfway"},
        {{"notes", "append", file, "--text", "x", "--ask"}, "--yes"},
        {{"file", "save", folder / "gone.notes"}, "gone.notes"},
        {{"file", "save", folder.write("c.notes", "corrupt")}, "c.notes: line 1"},
        {{"file", "save", folder.write("c.xyz", "")}, "No loaded plugin opens c.xyz"},
        {{"notes", "misbehave", "--how", "nonsense"}, "broken JSON"},
        {{"notes", "misbehave", "--how", "unload"}, "from inside"},
        {{"notes", "misbehave", "--how", "recurse"}, "nested"},
        {{file}, "Cannot open a window"}};
    for (const auto& [arguments, complaint] : cases) {
        const Finished run = run_diorama(with_notes(arguments));
        EXPECT_EQ(run.status, 1) << complaint;
        EXPECT_THAT(run.errors, HasSubstr(complaint));
    }
    EXPECT_EQ(read_file(file), "start");
}

TEST_F(CommandLine, HelpAndTheListComeFromTheDefinition) {
    EXPECT_THAT(run_diorama(with_notes({"notes", "append", "--help"})).out,
                testing::AllOf(HasSubstr("Adds text at the end."), HasSubstr("--text TEXT"), HasSubstr("--out")));
    EXPECT_THAT(run_diorama(with_notes({"commands"})).out,
                HasSubstr(R"({"id":"notes.append","title":"Append Text…","parameters":[{"name":"path")"));
}

TEST_F(CommandLine, ChecksThatFindErrorsExitWithOne) {
    const Finished run = run_diorama(with_notes({"file", "check", folder.write("loud.NOTES", "hey!!")}));
    EXPECT_EQ(run.status, 1);
    EXPECT_EQ(run.json().at("problems").at(0).at("message"), "It shouts");
}

TEST_F(CommandLine, AScriptGivesALineACommandAndStopsAtAFailure) {
    const std::string script = "\xEF\xBB\xBF{\"command\": \"file.open\", \"args\": {\"path\": " + to_json(Json(file)) +
                               "}}\r\n\r\n" +
                               R"({"command": "notes.exclaim"})"
                               "\n"
                               R"({"command": "file.save"})"
                               "\n"
                               R"({"command": "edit.redo"})"
                               "\n"
                               R"({"command": "notes.exclaim"})";
    for (const std::string& source : {std::string("-"), folder.write("steps.jsonl", script)}) {
        write_bytes(file, "start");
        const Finished run = run_diorama(with_notes({"script", source}), script);
        EXPECT_EQ(run.status, 1);
        EXPECT_EQ(std::count(run.out.begin(), run.out.end(), '\n'), 3);
        EXPECT_THAT(run.errors, HasSubstr("line 5: There is nothing to redo"));
        EXPECT_EQ(read_file(file), "start!");
    }
}

TEST_F(CommandLine, ANameThatIsNotUtf8IsPointedOutAndHidesNoOther) {
    const Finished opened = run_diorama(with_notes({"notes", "text", folder.write("caf\xE9/c.notes", "")}));
    EXPECT_THAT(opened.errors, HasSubstr("The name caf? in"));
    const Finished listed = run_diorama(with_notes({"assets", "list", folder.path()}));
    EXPECT_THAT(listed.errors, HasSubstr("The name caf? in"));
    EXPECT_THAT(to_json(listed.json()), HasSubstr("b.notes"));
}

TEST_F(CommandLine, AScriptWhoseEndWasLostFails) {
    EXPECT_EQ(run_diorama(with_notes({"script", "-"}), std::string(20, '\0')).status, 2);
}

TEST(Readable, RecordsBecomeATable) {
    EXPECT_EQ(
        host::readable(parse_json(R"({"n": 2, "rows": [{"id": "a", "ok": true}, {"id": "long\u001b", "ok": null}]})")),
        "n: 2\nrows:\n  id     ok\n  a      yes\n  long   -\n");
}

} // namespace diorama::test
