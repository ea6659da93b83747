// Tests that try the host through the notes plugin.
#pragma once

#include "support/app.hpp"

#include <diorama/kit/error.hpp>

#include <gmock/gmock.h>

namespace diorama::test {

using testing::HasSubstr;
using testing::Not;

inline std::string fixture_folder(const char* name) { return (build_folder() / "tests/fixtures" / name).string(); }

inline Arguments with_notes(const Arguments& more = {}) {
    Arguments all{"--plugins", "notes", "--plugin-path", fixture_folder("good")};
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

inline std::string text_in(Script& script, const JsonObject& which = {}) {
    return std::string(text_at(script.run("notes.text", which), "text"));
}
inline void append(Script& script, std::string_view text) { script.run("notes.append", {{"text", text}}); }

// While it lives, the notes plugin offers to join its changes.
struct Joining {
    Joining() { setenv("NOTES_JOIN", "1", 1); }
    ~Joining() { unsetenv("NOTES_JOIN"); }
};

struct WithNotes : testing::Test {
    TempFolder home;
    TempFolder folder;
    std::string file = folder.write("a.notes", "start");
    std::string other = folder.write("b.notes", "other");
};

} // namespace diorama::test
