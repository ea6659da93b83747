// What a user learns in one editor holds in the others.
#include "support/app.hpp"

#include <diorama/kit/text.hpp>

#include <gtest/gtest.h>

namespace diorama::test {
namespace {

TEST(Habits, ACommandHasTheSameKeysInEveryEditor) {
    const Json listed = run_diorama({"commands"}).json();
    std::map<std::string, std::string> keys_by_title;
    std::map<std::string, std::set<std::string>> editors_with;
    for (const Json& command : listed.at("commands").as_array()) {
        const std::string title(text_at(command, "title"));
        const std::string keys(text_at(command, "shortcut"));
        // The dungeon's one tool both selects and moves.
        if (keys.empty() || title == "Select Tool") continue;
        EXPECT_EQ(keys_by_title.emplace(title, keys).first->second, keys) << text_at(command, "id");
        editors_with[title].insert(split(text_at(command, "id"), '.').front());
    }
    for (const char* title : {"Cut", "Copy", "Paste", "Duplicate", "Delete", "Select All", "Deselect", "Rename",
                              "Frame Selection", "Grid", "Nudge Left", "Nudge Left Far"})
        EXPECT_EQ(editors_with[title].size(), 4U) << title;
}

TEST(Habits, NoKeyHasTwoMeaningsInOneEditor) {
    const Json listed = run_diorama({"commands"}).json();
    for (const char* kind : {"dungeon", "scene", "prefab", "prop", "stage", "stickman"}) {
        std::set<std::string> taken;
        const auto applies = [&](const Json& one) { return one == kind || one == "*"; };
        for (const Json& command : listed.at("commands").as_array()) {
            const std::string_view id = text_at(command, "id");
            const JsonArray& kinds = command.at("kinds").as_array();
            if (!kinds.empty() && std::none_of(kinds.begin(), kinds.end(), applies)) continue;
            for (const std::string& key : split(text_at(command, "shortcut"), ' '))
                EXPECT_TRUE(taken.insert(key).second) << id << ": " << key;
        }
    }
}

} // namespace
} // namespace diorama::test
