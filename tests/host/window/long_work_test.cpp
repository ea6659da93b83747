// Work that holds the main thread is cancelled with real clicks and keys, which only the busy bar can take.
#include "with_notes.hpp"

#include <future>

namespace diorama::test {

struct LongWork : WithNotes {
    Window window{with_notes({file}), &home};

    // Repeats the gesture until the work ends.
    template <class Work>
    static auto interrupting(Work work, Arguments gesture = escape()) {
        gesture.insert(gesture.begin(), "xdotool");
        auto result = std::async(std::launch::async, work);
        while (result.wait_for(std::chrono::milliseconds(150)) != std::future_status::ready)
            run_program(gesture, {}, {"DISPLAY=" + private_display()});
        return result.get();
    }
    std::string cancelled(std::string_view command, const JsonObject& arguments, const Arguments& gesture = escape()) {
        return interrupting([&] { return window.refusal(command, arguments); }, gesture);
    }
    static Arguments escape() { return {"mousemove", "600", "10", "key", "Escape"}; }
};

TEST_F(LongWork, ACancelledCommandLeavesNoEditEvenIfItIgnoresTheCancel) {
    EXPECT_EQ(cancelled("notes.grind", {}), "Grind was cancelled");
    EXPECT_EQ(cancelled("notes.grind", {{"deaf", true}}, {"mousemove", "1220", "707", "click", "1"}),
              "Grind was cancelled");
    EXPECT_EQ(text_in(window), "start");
    EXPECT_THAT(window.refusal("edit.undo"), HasSubstr("nothing to undo"));
    append(window, "!");
    EXPECT_EQ(text_in(window), "start!");
}

TEST_F(LongWork, ACancelReachesAChangeBeingAppliedAndAFileThatACommandOpens) {
    EXPECT_EQ(cancelled("notes.append", {{"text", "slow to apply"}}), "Append Text was cancelled");
    EXPECT_EQ(cancelled("notes.append", {{"text", "!"}, {"also", folder.write("slow.notes", "slow to open")}}),
              "Append Text was cancelled");
    EXPECT_EQ(text_in(window), "start");

    append(window, " slow to undo");
    EXPECT_EQ(cancelled("edit.undo", {}), "Undo was cancelled");
    EXPECT_EQ(text_in(window), "start slow to undo");
}

TEST_F(LongWork, ACancelledOpenOrSaveChangesNothing) {
    EXPECT_EQ(cancelled("file.open", {{"path", folder.write("slow.notes", "slow to open")}}), "Open was cancelled");
    append(window, " slow to save");
    EXPECT_EQ(cancelled("file.save", {}), "Save was cancelled");
    EXPECT_EQ(read_file(file), "start");
    append(window, " no more");
    window.run("file.save");
    EXPECT_EQ(read_file(file), "start slow to save no more");
}

TEST_F(LongWork, ACancelledSaveAsLeavesTheOtherFileAndTheTabAlone) {
    append(window, " slow to open");
    EXPECT_EQ(cancelled("file.save-as", {{"out", other}}), "Save As was cancelled");
    EXPECT_EQ(read_file(other), "other");
    window.run("edit.undo");
    append(window, "!");
    window.run("file.save");
    EXPECT_EQ(read_file(file), "start!");
}

TEST_F(LongWork, CancellingTakeTheirsKeepsMineAndLeavesNoFileAside) {
    append(window, "!");
    write_bytes(file, "slow to open");
    EXPECT_THAT(cancelled("file.resolve", {{"keep", "theirs"}}), HasSubstr("was cancelled"));
    EXPECT_EQ(text_in(window), "start!");
    EXPECT_FALSE(std::filesystem::exists(file + ".mine"));
}

TEST_F(LongWork, ADocumentWhoseReopeningWasCancelledKeepsItsEdits) {
    const std::string brake = file + ".brake";
    append(window, "!");
    write_bytes(brake, "");
    interrupting([&] { window.run("plugin.reload", {{"id", "notes"}}); });
    EXPECT_THAT(window.refusal("notes.text"), HasSubstr("opening it again was cancelled"));
    std::filesystem::remove(brake);
    window.click("Banner/Open Again");
    EXPECT_EQ(text_in(window), "start!");
}

TEST_F(LongWork, ACancelledReloadKeepsTheDocumentAndOffersTheOtherVersion) {
    write_bytes(file, "slow to open");
    interrupting([&] {
        while (!window.has("Banner/Take Theirs")) window.frames(1);
    });
    EXPECT_EQ(text_in(window), "start");
}

TEST_F(LongWork, ACancelledRecoveryKeepsEveryEditForLater) {
    Script lost(with_notes({other}), &home);
    append(lost, "1");
    append(lost, " slow in the window");
    lost.kill();
    EXPECT_EQ(cancelled("recovery.restore", {}), "Restore Lost Edits was cancelled");
    EXPECT_EQ(window.run("file.list").at("documents").as_array().size(), 1U);
    EXPECT_EQ(run_diorama(with_notes({"recovery", "restore"}), {}, &home).status, 0);
    EXPECT_EQ(read_file(other), "other1 slow in the window");
}

TEST_F(LongWork, ASlowPanelOrCheckCanBeStoppedAndTheEditsStay) {
    const std::string slow_to_draw = folder.write("draw.notes", "slow to draw");
    interrupting([&] { window.run("file.open", {{"path", slow_to_draw}}); });
    EXPECT_TRUE(window.shows("Drawing was cancelled"));
    append(window, " no more");
    window.click("Page/Draw Again");
    EXPECT_TRUE(window.has("Page/Canvas"));

    window.click("Status/Problems");
    interrupting([&] {
        window.run("file.open", {{"path", folder.write("check.notes", "slow to check")}});
        window.frames(30);
    });
    EXPECT_EQ(window.widget("Status/Problems").at("value"), "Not checked");
}

} // namespace diorama::test
