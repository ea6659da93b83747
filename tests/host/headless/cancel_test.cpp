// The host's own work on large files is cancelled at each of its checkpoints in turn.
#include "with_notes.hpp"

#include "commands/built_in.hpp"
#include "core/host.hpp"

namespace diorama::test {

struct HostCheckpoints : WithNotes {
    static inline int checkpoints_left = 0;
    const std::string large = std::string(1'200'000, 'x');
    host::Host host;

    HostCheckpoints() {
        setenv("DIORAMA_HOME", home.path().c_str(), 1);
        host::add_file_commands();
        host::add_history_commands();
        host.plugins.load_all(
            {.chosen = {{"notes"}}, .folders = {build_folder() / "tests/fixtures/good"}, .in_place = true});
        host.journal.start();
    }
    ~HostCheckpoints() override {
        host.shut_down();
        progress_listener = nullptr;
        unsetenv("DIORAMA_HOME");
    }

    host::Outcome run(const std::string& id, JsonObject arguments = {}, int checkpoints = INT_MAX) {
        checkpoints_left = checkpoints;
        progress_listener = [](float) { return host::Uninterrupted::now() || checkpoints_left-- > 0; };
        arguments["path"] = file;
        return host.commands.run({.id = id, .arguments = std::move(arguments)});
    }
    std::string text() { return std::string(text_at(parse_json(run("notes.text").output), "text")); }
    // As a recovery would read them.
    std::string steps_in_journal() const {
        const std::string bytes = read_file(host.journal.folder() / "journal");
        std::string steps;
        for (const host::JournalRecord& record : host::read_records(bytes).records)
            for (const host::JournalChange& change : record.changes) steps += change.forward.substr(1);
        return steps;
    }
};

TEST_F(HostCheckpoints, AStepCancelledOnItsWayIntoTheJournalIsNeitherMadeNorRecovered) {
    std::string added;
    while (run("notes.append", {{"text", large}}, static_cast<int>(added.size())).status == DIORAMA_CANCELLED) {
        ASSERT_TRUE(text() == "start" + added && steps_in_journal() == added);
        run("notes.append", {{"text", "1"}});
        added += '1';
    }
    EXPECT_GE(added.size(), 8U);
    EXPECT_TRUE(text() == "start" + added + large && steps_in_journal() == added + large);
}

struct JoiningCheckpoints : Joining, HostCheckpoints {};

TEST_F(JoiningCheckpoints, ACancelledRedoOfManyStepsStopsAtAWholeOne) {
    const std::vector<std::string> steps{"1", large, "3", large};
    for (const std::string& step : steps) run("notes.append", {{"text", step}});
    std::set<std::size_t> stops;
    for (int checkpoints = 0; !stops.contains(steps.size()); ++checkpoints) {
        run("edit.undo", {{"steps", steps.size()}});
        run("edit.redo", {{"steps", steps.size()}}, checkpoints);
        const std::size_t done = parse_json(run("edit.history").output).at("undo").as_array().size();
        std::string added;
        for (const std::string& step : std::span(steps).first(done)) added += step;
        ASSERT_TRUE(text() == "start" + added && steps_in_journal() == added) << checkpoints;
        stops.insert(done);
    }
    EXPECT_THAT(stops, testing::IsSupersetOf({1U, 3U, 4U}));
}

TEST_F(HostCheckpoints, ASaveCancelledWhileItWritesLeavesNoTrace) {
    run("notes.append", {{"text", large}});
    const auto files = [&] { return std::distance(std::filesystem::directory_iterator(folder.path()), {}); };
    const auto before = files();
    int checkpoints = 0;
    while (run("file.save", {}, checkpoints).status == DIORAMA_CANCELLED) {
        ASSERT_EQ(read_file(file), "start");
        ASSERT_EQ(files(), before);
        ++checkpoints;
    }
    EXPECT_GE(checkpoints, 4);
    EXPECT_TRUE(read_file(file) == "start" + large);
}

TEST_F(HostCheckpoints, ACancelledSaveOfSeveralFilesChangesNone) {
    const std::string linked = folder.write("c.notes", "linked");
    std::filesystem::create_hard_link(linked, home / "link");
    const std::string gone = folder.write("d.notes", "gone");
    folder.write("e.notes", "last");
    ASSERT_TRUE(run("notes.append", {{"text", "!"}, {"folder", folder.path().string()}}).succeeded());
    std::filesystem::remove(gone);
    const auto texts = [&] {
        std::string all = read_file(home / "link");
        for (const char* name : {"a.notes", "b.notes", "c.notes", "d.notes", "e.notes"})
            all += ' ' + (std::filesystem::exists(folder / name) ? read_file(folder / name) : "-");
        return all;
    };
    const auto inode = [&] { return platform::stamp_of(other).back(); };
    const auto inode_before = inode();
    int checkpoints = 0;
    while (run("file.save", {}, checkpoints).status == DIORAMA_CANCELLED) {
        ASSERT_EQ(texts(), "linked start other linked - last");
        ASSERT_EQ(inode(), inode_before);
        ++checkpoints;
    }
    EXPECT_GE(checkpoints, 5 + 5 + 4 + 4) << "comparing, staging, announcing and replacing";
    EXPECT_EQ(texts(), "linked! start!! other! linked! gone! last!");
}

} // namespace diorama::test
