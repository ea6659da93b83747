// Work that holds the main thread is cancelled with real clicks and keys, which only the busy bar can take.
#include "with_notes.hpp"

#include <future>

namespace diorama::test {

struct LongWork : WithNotes {
    Window window{with_notes({file}), &home};

    // Repeats the gesture until the command ends, and gives its message.
    std::string cancelled(std::string_view command, const JsonObject& arguments,
                          Arguments gesture = {"mousemove", "600", "10", "key", "Escape"}) {
        gesture.insert(gesture.begin(), "xdotool");
        auto message = std::async(std::launch::async, [&] { return window.refusal(command, arguments); });
        while (message.wait_for(std::chrono::milliseconds(150)) != std::future_status::ready)
            run_program(gesture, {}, {"DISPLAY=" + private_display()});
        return message.get();
    }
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

TEST_F(LongWork, ACancelledOpenOrSaveChangesNothing) {
    EXPECT_EQ(cancelled("file.open", {{"path", folder.write("slow.notes", "slow to open")}}), "Open was cancelled");
    append(window, " slow to save");
    EXPECT_EQ(cancelled("file.save", {}), "Save was cancelled");
    EXPECT_EQ(read_file(file), "start");
    append(window, " no more");
    window.run("file.save");
    EXPECT_EQ(read_file(file), "start slow to save no more");
}

} // namespace diorama::test
