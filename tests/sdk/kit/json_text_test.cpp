#include "random_json.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/json_text.hpp>

#include <gmock/gmock.h>

namespace diorama {
namespace {

std::string edited_text(std::string_view bytes, const std::function<void(JsonEdit&, JsonNode)>& work) {
    const JsonText text(bytes);
    JsonEdit edit(text);
    work(edit, text.root());
    const TextChange change = edit.change();
    const JsonText after = text.changed(change.forward);
    EXPECT_EQ(after.changed(change.inverse).bytes(), bytes);
    return std::string(after.bytes());
}

} // namespace

TEST(JsonText, ReadsValuesAndNamesThePlaceOfAFault) {
    const JsonText text("\xEF\xBB\xBF{\"a\\u0062\": \"x\\ny\",\n \"list\": [1.0, {\"r\": \"no\"}, null]}");
    EXPECT_EQ(text.root()["ab"].text(), "x\ny");
    EXPECT_EQ(text.root()["list"][0].integer(), 1);
    EXPECT_EQ(text.root()["list"][2].number_or(4), 4);
    EXPECT_FALSE(text.root()["none"]["deeper"]);
    EXPECT_THAT(
        [&] { text.root()["list"][1]["r"].number(); },
        testing::ThrowsMessage<Error>(testing::StrEq("line 2, column 22 (list[1].r): expected a number, not \"no\"")));
    EXPECT_THROW(JsonText("{\"a\": 1,}"), Error);
    EXPECT_THROW(JsonText::owning(std::string(100000, '[')), Error);
}

TEST(JsonText, GivesTheValuesThatParsingGives) {
    for (const char* bytes : {"[0, -0, -0.0, 1e2, 0.1, -7, 9223372036854775808, 18446744073709551616, 1e-999]", "12",
                              R"({"a\\": "\\", "\"": "\\\"\u003d", "": [true, false, null, "", {}]})"}) {
        EXPECT_EQ(to_json(JsonText(bytes).root().value()), to_json(parse_json(bytes)));
    }
    EXPECT_EQ(JsonText(R"({"a": 1, "a": 2})").root().value(), parse_json(R"({"a": 2})"));
}

TEST(JsonText, ALaterSetTakesThePlaceOfAnEarlierOne) {
    const auto twice = [](JsonEdit& edit, JsonNode root) {
        edit.set(root, JsonObject{{"a", 2}, {"b", 3}});
        edit.set(root, JsonObject{{"a", 1}, {"b", 4}});
    };
    EXPECT_EQ(edited_text(R"({"a": 1.00})", twice), R"({"a": 1.00, "b": 4})");
}

TEST(JsonText, ChangesOneNumberAndFollowsItsSpelling) {
    const auto move = [](JsonEdit& edit, JsonNode root) { edit.set(root, "p", JsonArray{2.0, 3, 100}); };
    EXPECT_EQ(edited_text("{\"p\": [1,  1.0, 1E2]}", move), "{\"p\": [2,  3.0, 1E2]}");
}

TEST(JsonText, NewTextFollowsTheFile) {
    const auto add = [](JsonEdit& edit, JsonNode root) {
        edit.append(root["a"], JsonObject{{"p", JsonArray{1.5, 2.0}}});
        edit.set(root, "b", true);
    };
    EXPECT_EQ(edited_text("\xEF\xBB\xBF{\r\n\t\"a\": []\r\n}", add),
              "\xEF\xBB\xBF{\r\n\t\"a\": [\r\n\t\t{\r\n\t\t\t\"p\": [1.5, 2.0]\r\n\t\t}\r\n\t],\r\n\t\"b\": true\r\n}");
    EXPECT_EQ(edited_text("{\"a\":[3]}", add), "{\"a\":[3,{\"p\":[1.5,2]}],\"b\":true}");
}

TEST(JsonText, AddsToAListWhoseCommasStartLines) {
    const auto add = [](JsonEdit& edit, JsonNode root) { edit.append(root, JsonObject{{"a", 3}}); };
    EXPECT_EQ(parse_json(edited_text("[{\n\"a\": 1}\n, {\n\"a\": 2}\n]", add)).at(2), (JsonObject{{"a", 3}}));
}

TEST(JsonText, RemovesAndMovesNeighboursInOneEdit) {
    const auto shuffle = [](JsonEdit& edit, JsonNode root) {
        edit.set(root[1][0], 9);
        edit.remove(root[1]);
        edit.remove(root[2]);
        edit.move(root[3], root, 0);
    };
    EXPECT_EQ(edited_text("[\n 1,\n [2],\n 3,\n 4.50\n]", shuffle), "[\n 4.50,\n 1\n]");
}

TEST(JsonText, AnyValueBecomesAnyOther) {
    std::mt19937 random(5);
    for (int round = 0; round < 1500; ++round) {
        const Json from = random_json(random, 3), to = random_json(random, 3);
        const std::string bytes = round % 2 ? to_json(from) : to_pretty_json(from);
        const std::string after = edited_text(bytes, [&](JsonEdit& edit, JsonNode root) { edit.set(root, to); });
        ASSERT_TRUE(same_json(parse_json(after), to)) << bytes << " became " << after;
        ASSERT_EQ(edited_text(bytes, [&](JsonEdit& edit, JsonNode root) { edit.set(root, from); }), bytes);
    }
}

TEST(Splices, JoinedTheyDoWhatTheyDoInTurn) {
    std::mt19937 random(7);
    for (int round = 0; round < 500; ++round) {
        const std::string start = std::string("abcdefghijklmnopqrstuvwxyz").substr(random() % 27);
        std::string end = start;
        std::vector<std::string> changes(random() % 30);
        for (std::string& change : changes) {
            change = random_splices(random, end.size());
            end = spliced(end, decode_splices(change));
        }
        ASSERT_EQ(spliced(start, decode_splices(join_splices({changes.begin(), changes.end()}))), end);
    }
    EXPECT_THROW(join_splices({"5 0 1 a0 0 1 b", ""}), Error);
}

} // namespace diorama
