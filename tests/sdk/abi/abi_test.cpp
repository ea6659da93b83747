#include "support/app.hpp"

#include <diorama/kit/text.hpp>

#include <gmock/gmock.h>

#include <set>

namespace diorama::test {
namespace {

// Every struct, typedef, constant and macro of a C header, without comments or spacing.
std::set<std::string> declarations_in(std::string text) {
    for (std::size_t start = 0; (start = text.find("/*", start)) != std::string::npos;)
        text.erase(start, text.find("*/", start) + 2 - start);
    std::set<std::string> found;
    std::string current;
    std::ptrdiff_t depth = 0;
    for (std::string line : split(text, '\n')) {
        std::erase(line, ' ');
        if (line.starts_with('#')) {
            if (line.starts_with("#define") && !line.starts_with("#defineDIORAMA_ABI")) found.insert(line);
            continue;
        }
        current += line;
        depth += std::count(line.begin(), line.end(), '{') - std::count(line.begin(), line.end(), '}');
        if (depth != 0 || !current.ends_with(';')) continue;
        // Constants may be added to a list; a struct may not grow.
        if (current.starts_with("enum{")) {
            for (const std::string& constant : split(current.substr(5, current.size() - 7), ','))
                found.insert(constant);
        } else {
            found.insert(current);
        }
        current.clear();
    }
    return found;
}

} // namespace

TEST(Abi, NoReleasedDeclarationHasChanged) {
    std::size_t compared = 0;
    for (const auto& frozen : std::filesystem::directory_iterator(source_folder() / "tests/sdk/abi/1.0/diorama")) {
        const auto current =
            declarations_in(read_file(source_folder() / "sdk/include/diorama" / frozen.path().filename()));
        for (const std::string& declaration : declarations_in(read_file(frozen))) {
            EXPECT_TRUE(current.contains(declaration))
                << frozen.path().filename() << ": give a changed table a new id\n"
                << declaration;
            ++compared;
        }
    }
    EXPECT_GT(compared, 150U);
}

TEST(Abi, TheComparisonSeesWhatWouldBreakAPlugin) {
    const auto released =
        declarations_in("enum { A = 1, B = 2 };\ntypedef struct t {\n int a;\n int b; /* why */\n} t;");
    const auto holds_in = [&](const std::string& header) {
        const auto changed = declarations_in(header);
        return std::includes(changed.begin(), changed.end(), released.begin(), released.end());
    };
    EXPECT_TRUE(holds_in("enum { A = 1, B = 2, C = 4 };\ntypedef struct t { int a; int b; } t;\ntypedef int u;"));
    EXPECT_FALSE(holds_in("enum { A = 1, B = 3 };\ntypedef struct t { int a; int b; } t;"));
    EXPECT_FALSE(holds_in("enum { A = 1, B = 2 };\ntypedef struct t { int b; int a; } t;"));
    EXPECT_FALSE(holds_in("enum { A = 1, B = 2 };\ntypedef struct t { int a; int b; int c; } t;"));
}

TEST(Abi, APluginBuiltOnTheFrozenHeadersStillWorksInTheWindow) {
    const TempFolder folder;
    const std::string file = folder.write("a.sample", "32\n");
    Window window({"--plugins", "sample", "--plugin-path", (build_folder() / "tests/fixtures/frozen").string(), file});
    window.click("Counter/Add Ten");
    window.press("Ctrl+S");
    EXPECT_EQ(read_file(file), "42\n");
}

} // namespace diorama::test
