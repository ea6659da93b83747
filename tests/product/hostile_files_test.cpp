// Small files that ask for too much, and projects that point out of themselves.
#include "shell.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace diorama::test {
namespace {

std::string repeated(std::string_view text, int count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

TEST(Limits, PrefabsThatMultiplyAreRefused) {
    const TempFolder folder;
    for (int level = 0; level <= 12; ++level) {
        JsonArray nodes;
        nodes.push_back(JsonObject{{"id", "root"}});
        for (int child = 0; level > 0 && child < 10; ++child)
            nodes.push_back(JsonObject{
                {"id", std::to_string(child)}, {"parentId", "root"}, {"prefabId", fmt::format("p{}", level - 1)}});
        folder.write(fmt::format("p{}.prefab.json", level),
                     to_json(JsonObject{{"id", fmt::format("p{}", level)}, {"gameObjects", nodes}}));
    }
    folder.write("a.scene", R"({"version": 4, "gameObjects": [{"id": "a", "prefabId": "p12"}]})");
    const Finished run = run_shell(folder.path(), memory_cap + "diorama prefab check a.scene");
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.out, testing::ContainsRegex("more than [0-9,]+ nodes"));
}

TEST(Limits, DrawingsThatMultiplyAreRefused) {
    const TempFolder folder;
    std::string uses;
    for (int level = 1; level <= 12; ++level)
        uses +=
            fmt::format(R"(<g id="g{}">{}</g>)", level, repeated(fmt::format(R"(<use href="#g{}"/>)", level - 1), 10));
    const auto used = [&](const std::string& leaf) { return "<defs>" + leaf + uses + R"(</defs><use href="#g12"/>)"; };
    for (const std::string& content :
         {used(R"(<g id="g0"/>)"), used(R"(<g id="g0" class=")" + repeated("a", 400000) + R"("/>)"),
          repeated("<g>", 50000) + repeated("</g>", 50000), std::string(R"(<g id="a"><use href="#a"/></g>)")}) {
        folder.write("a.svg", fmt::format("<svg>{}</svg>", content));
        const Finished run = run_shell(folder.path(), memory_cap + "diorama props import a.svg a.prop");
        EXPECT_EQ(run.status, 1);
        EXPECT_THAT(run.errors, testing::ContainsRegex("a.svg: line 1.*more than [0-9]"));
    }
}

TEST(Limits, HugeArgumentsAreRefusedWithTheLimit) {
    const std::array<std::string, 3> cases[]{
        {"props", "props thumbnail chair.prop --out a.png --size 100000", "4096"},
        {"props", "props export chair.prop --out a.png --scale 99999", "8192"},
        {"props", "--size 100000x100000 --screenshot a.png", "8192"},
        {"prefab", "prefab render village/village.scene --out a.png --width 16384 --height 16384", "8192"},
        {"sandbox", "sandbox simulate knockdown.stage --steps 99999999999", "1000000"},
        {"sandbox", "sandbox picture knockdown.stage --out a.png --width 100000", "2048"},
    };
    for (const auto& [plugin, command, limit] : cases) {
        const TempFolder folder;
        const Finished run =
            run_shell(folder.copy(examples_of(plugin)), fmt::format("{}diorama {}", memory_cap, command));
        EXPECT_NE(run.status, 0) << command;
        EXPECT_THAT(run.errors, testing::HasSubstr(limit)) << command;
    }
}

TEST(Paths, NoneLeadsToAWriteOutsideTheProject) {
    // `away PATH` moves a part of the project outside, and leaves a link to it.
    const std::string prelude = R"(out=$(dirname "$PWD")/outside; mkdir "$out"; echo precious > "$out/file"
        away() { mv "$1" "$out/moved-${1##*/}" && ln -s "$out/moved-${1##*/}" "$1"; }
        instance() { echo '{"gameObjects": [{"id": "a", "prefabId": "oak", "prefab": "'"$1"'",
            "componentOverrides": {"Transform": {"localScale": [2, 2, 2]}}}]}' > village/a.scene; }
        )";
    const std::string apply = "prefab apply village/a.scene --entity a";
    const std::string name_room = "dungeon set-name demo.sfc --group rooms --id 2 --name Vault";
    const std::array<std::string, 3> cases[]{
        {"prefab", "mv village/prefabs/oak.* $out; instance ../../outside/oak.prefab.json", apply},
        {"prefab", "mv village/prefabs/oak.* $out; instance $out/oak.prefab.json", apply},
        {"prefab", "away village/prefabs/oak.prefab.json; instance prefabs/oak.prefab.json", apply},
        {"prefab", "away village/.metadata", "prefab slice village/village.scene --image sprites/people.png --cell 8"},
        {"prefab", "away village/sprites", "prefab import-sheet village/village.scene --image village.png"},
        {"prefab", "away village/components.json", "prefab seed-catalogue village"},
        {"dungeon", "ln -s $out/file .diorama-names.tmp", name_room},
        {"dungeon", "away demo.diorama.json", name_room},
        {"dungeon", "ln -s $out/new demo.sfc.original", "dungeon add-torch demo.sfc --room 0x31 --x 20 --y 20"},
        {"dungeon", "mkdir -p data/rooms; ln -s $out/file data/rooms/031.json",
         "dungeon export demo.sfc data --rooms 0x31"},
    };
    for (const auto& [plugin, preparation, command] : cases) {
        const TempFolder folder;
        const Path project = folder.copy(examples_of(plugin));
        const auto outside = [&] {
            return run_shell(folder / "outside", "find . -type f -exec cksum {} + | sort").out;
        };
        ASSERT_EQ(run_shell(project, prelude + preparation).errors, "");
        const std::string before = outside();
        const Finished run = run_shell(project, "diorama " + command);
        EXPECT_LE(run.status, 1) << command << run.errors;
        EXPECT_EQ(outside(), before) << preparation << "; " << command;
    }
}

} // namespace
} // namespace diorama::test
