#include "with_notes.hpp"

#include "core/journal_format.hpp"

#include <csignal>
#include <random>
#include <thread>

namespace diorama::test {

using Recovery = WithNotes;

TEST_F(Recovery, SeededKillsDuringEditsAndSavesLoseNothing) {
    std::mt19937 random(7);
    for (int round = 0; round < 200; ++round) {
        SCOPED_TRACE(round);
        write_bytes(file, "start");
        Script script(with_notes({file}), &home);
        // The text after each command. The kill comes at some moment after `answered` of them.
        std::vector<std::string> states{"start"};
        std::size_t undoable = 0;
        for (int count = 0; count < 12; ++count) {
            const auto choice = random() % 4;
            std::string text = states.back();
            if (choice == 0) {
                script.send("file.save");
            } else if (choice == 1 && undoable > 0) {
                script.send("edit.undo");
                text.pop_back();
                --undoable;
            } else {
                text += static_cast<char>('a' + count);
                script.send("notes.append", {{"text", text.substr(text.size() - 1)}});
                ++undoable;
            }
            states.push_back(text);
        }
        const auto answered = static_cast<std::ptrdiff_t>(random() % 12);
        for (int count = 0; count < answered; ++count) script.receive();
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 600));
        script.kill();

        ASSERT_THAT(states, testing::Contains(read_file(file)));
        ASSERT_EQ(run_diorama(with_notes({"recovery", "restore"}), {}, &home).status, 0);
        ASSERT_NE(std::find(states.begin() + answered, states.end(), read_file(file)), states.end());
    }
    EXPECT_EQ(run_diorama(with_notes({"recovery", "list"}), {}, &home).json().at("runs"), JsonArray());
}

TEST_F(Recovery, ACrashNamesItsPluginAndEditsComeBackAsSteps) {
    Script crashing(with_notes({file}), &home);
    crashing.run("notes.append", {{"text", "1"}, {"also", other}});
    append(crashing, "2");
    EXPECT_THROW(crashing.run("notes.misbehave", {{"how", "crash"}}), Error);

    Script next(with_notes(), &home);
    const Json run = next.run("recovery.list").at("runs").at(0);
    EXPECT_EQ(run.at("crashedPlugin"), "notes");
    EXPECT_EQ(run.at("documents").at(0).at("edits"), 2);
    next.run("recovery.restore");
    EXPECT_EQ(text_in(next, {{"path", file}}), "start12");
    next.run("edit.undo", {{"steps", 2}});
    EXPECT_EQ(text_in(next, {{"path", other}}), "other");
}

TEST_F(Recovery, AnEntryThatCrashesAgainDoesNotCostThoseBeforeIt) {
    Script script(with_notes({file}), &home);
    for (const char* text : {"1", "poison", "3"}) append(script, text);
    script.kill();
    setenv("NOTES_POISON", "1", 1);
    EXPECT_NE(run_diorama(with_notes({"recovery", "restore"}), {}, &home).status, 0);
    EXPECT_THAT(run_diorama(with_notes({"recovery", "restore"}), {}, &home).out, HasSubstr("crashed the last attempt"));
    unsetenv("NOTES_POISON");
    EXPECT_EQ(read_file(file), "start1");
}

TEST_F(Recovery, AKindThatJoinsGetsManyStepsAsOneChange) {
    const Joining joining;
    Script script(with_notes({file}), &home);
    for (const char* text : {"1", "2", "3", "4"}) append(script, text);
    script.kill();
    Script next(with_notes(), &home);
    next.run("recovery.restore");
    EXPECT_EQ(next.run("notes.text"), (JsonObject{{"text", "start1234"}, {"applied", 1}}));
    next.run("plugin.reload", {{"id", "notes"}});
    next.run("edit.undo", {{"steps", 3}});
    EXPECT_EQ(next.run("notes.text"), (JsonObject{{"text", "start1"}, {"applied", 2}}));

    next.run("notes.append", {{"text", "5"}, {"also", other}});
    append(next, "6");
    next.run("edit.undo", {{"steps", 3}});
    EXPECT_EQ(text_in(next, {{"path", file}}) + text_in(next, {{"path", other}}), "startother");
}

TEST_F(Recovery, JoinedStepsThatAreRefusedOrCrashAreTriedOneByOne) {
    const Joining joining;
    for (const auto& [fault, crashes] : {std::pair{"bitter", 0}, {"poison", 2}}) {
        write_bytes(file, "start");
        Script script(with_notes({file}), &home);
        for (const char* text : {"1", "2", fault, "4"}) append(script, text);
        script.kill();
        setenv("NOTES_POISON", "1", 1);
        for (int crash = 0; crash < crashes; ++crash)
            EXPECT_NE(run_diorama(with_notes({"recovery", "restore"}), {}, &home).status, 0);
        EXPECT_THAT(run_diorama(with_notes({"recovery", "restore"}), {}, &home).out, HasSubstr("were left out"));
        unsetenv("NOTES_POISON");
        EXPECT_EQ(read_file(file), "start12");
    }
}

TEST_F(Recovery, EditsSurviveAChangeToTheFileAMissingPluginAndAnUnsavedRestore) {
    Script script(with_notes({file}), &home);
    append(script, "1");
    script.kill();
    write_bytes(file, "changed");
    EXPECT_THAT(run_diorama({"--plugins", "", "recovery", "restore"}, {}, &home).out, HasSubstr("kept for later"));
    EXPECT_THAT(run_diorama(with_notes({"recovery", "restore"}), {}, &home).errors,
                HasSubstr("changed by another program"));

    Script next(with_notes(), &home);
    EXPECT_EQ(next.run("recovery.restore").at("restored").at(0).at("conflict"), true);
    EXPECT_EQ(text_in(next) + read_file(file), "start1changed");
}

TEST_F(Recovery, EditsSurviveAChangeToAFileTooLargeForTheJournal) {
    const std::string large(100'000, 'x');
    write_bytes(file, large);
    Script script(with_notes({file}), &home);
    append(script, "1");
    script.kill();
    write_bytes(file, "changed");
    Script next(with_notes(), &home);
    next.run("recovery.restore");
    EXPECT_TRUE(text_in(next) == large + "1");
}

TEST_F(Recovery, AJournalOfANewerFormatIsKeptAndDoesNotBlockTheOthers) {
    Script script(with_notes({file}), &home);
    append(script, "1");
    script.kill();
    const std::string newer = home.write("state/runs/9999999999999-1/journal", "diorama journal 2\n");
    EXPECT_THAT(run_diorama(with_notes({"recovery", "restore"}), {}, &home).out, HasSubstr("newer Diorama"));
    EXPECT_EQ(read_file(file), "start1");
    EXPECT_TRUE(std::filesystem::exists(newer));
}

TEST_F(Recovery, ALiveRunIsNotOffered) {
    Script script(with_notes({file}), &home);
    append(script, "1");
    EXPECT_EQ(run_diorama(with_notes({"recovery", "list"}), {}, &home).json().at("runs"), JsonArray());
}

TEST(JournalFormat, AnyDamageLeavesAPrefixOfTheRecords) {
    std::string whole(host::journal_signature);
    const std::vector<std::string> labels{"one", "two", "three", "four"};
    for (const std::string& label : labels)
        host::append_record(whole, {.text = label, .changes = {{1, "forward", ""}, {2, "", "inverse"}}});
    ASSERT_EQ(host::read_records(whole).records.size(), labels.size());
    std::mt19937 random(3);
    for (int round = 0; round < 5000; ++round) {
        std::string damaged = whole.substr(0, round % 2 == 0 ? whole.size() : random() % whole.size());
        if (damaged.size() > host::journal_signature.size())
            damaged[host::journal_signature.size() + random() % (damaged.size() - host::journal_signature.size())] =
                static_cast<char>(random());
        const host::JournalContent content = host::read_records(damaged);
        for (std::size_t index = 0; index < content.records.size(); ++index) {
            ASSERT_EQ(content.records[index].text, labels.at(index));
            ASSERT_EQ(content.records[index].changes.at(1).inverse, "inverse");
        }
    }
    EXPECT_THROW(host::read_records("diorama journal 2\n"), Error);
}

} // namespace diorama::test
