#include <diorama/kit/error.hpp>
#include <diorama/kit/json_text.hpp>

#include <gmock/gmock.h>

#include <random>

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

Json random_json(std::mt19937& random, int depth) {
    const auto kind = random() % (depth == 0 ? 4 : 7);
    if (kind == 0) return random() % 3;
    if (kind == 1) return static_cast<double>(random() % 8) / 4;
    if (kind == 2) return std::array{"", "a", "\"}\\", "\xC3\xA9\n]"}[random() % 4];
    if (kind == 3) return random() % 2 ? Json(random() % 2 == 0) : Json();
    JsonArray array;
    JsonObject object;
    for (auto count = random() % 5; count > 0; --count) {
        array.push_back(random_json(random, depth - 1));
        object[std::array{"a", "b", "", "c\"", "d"}[random() % 5]] = array.back();
    }
    return kind == 4 ? Json(array) : Json(object);
}

// All that can be asked of a value and of those in it.
std::string account_of(JsonNode node) {
    std::string account =
        fmt::format("{} {} {} {}\n", node.path(), node.offset(), node.source(), to_json(node.value()));
    for (const JsonNode child : node) account += account_of(child);
    return account;
}

std::string random_splices(std::mt19937& random, std::size_t size) {
    constexpr std::array inserts{"", "", "1", ",", "],[", "\"", "0,", " ", "[]", "\"\\n\""};
    std::string change;
    for (std::size_t done = 0, count = 1 + random() % 2; count > 0; --count) {
        const std::size_t offset = done + random() % (size - done + 1);
        done = std::min(size, offset + random() % 3);
        append_splice(change, offset, done - offset, inserts[random() % inserts.size()]);
    }
    return change;
}

std::string random_list_edit(std::mt19937& random, const JsonText& text) {
    JsonEdit edit(text);
    for (const char* key : {"first", "second"}) {
        const JsonNode list = text.root()[key];
        const auto choice = random() % 5;
        if (!list.is_array() || choice == 0) continue;
        if (choice == 1) edit.append(list, random_json(random, 2));
        else if (choice == 2 || list.empty()) edit.insert(list, random() % (list.size() + 1), random_json(random, 2));
        else if (choice == 3) edit.set(list[random() % list.size()], random_json(random, 2));
        else
            for (int count = 0; count < 3; ++count) edit.remove(list[random() % list.size()]);
    }
    return edit.change().forward;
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

TEST(JsonText, ChangingOnlyItsListsGivesWhatReadingAllGives) {
    std::mt19937 random(6);
    int followed = 0;
    for (int round = 0; round < 100; ++round) {
        const Json start = parse_json(R"({"a": "\n", "first": [1, [2], {"b": 3}], "c": 4, "second": [], "\t": [5]})");
        const std::string bytes = round % 2 ? to_json(start) : to_pretty_json(start);
        JsonText text(bytes);
        for (int step = 0; step < 40; ++step) {
            const std::string before(text.bytes());
            const std::string change =
                step % 2 ? random_splices(random, before.size()) : random_list_edit(random, text);
            const ListChanges changes = text.list_changes(change);
            if (changes.empty()) {
                ASSERT_TRUE(step % 2 || change.empty()) << before << change;
                continue;
            }
            const JsonText whole = text.changed(change);
            for (const ListChange& one : changes) {
                std::vector<JsonNode> nodes = text.root()[one.key].children();
                one.apply_to(nodes, one.added().children());
                ASSERT_TRUE(std::ranges::equal(nodes, whole.root()[one.key].children(), {}, &JsonNode::source,
                                               &JsonNode::source));
            }
            const JsonText copy = step % 3 ? JsonText(before) : text;
            text.apply(changes);
            ASSERT_EQ(text.bytes(), whole.bytes());
            ASSERT_EQ(account_of(text.root()), account_of(whole.root()));
            ASSERT_EQ(copy.bytes(), before);
            ++followed;
        }
    }
    EXPECT_GT(followed, 2000);
}

TEST(JsonText, AListChangeKeepsToTheLimitOfNesting) {
    const JsonText text(R"({"list": []})");
    const auto nesting = [](std::size_t depth) {
        std::string change;
        append_splice(change, 10, 0, std::string(depth, '[') + std::string(depth, ']'));
        return change;
    };
    EXPECT_EQ(text.list_changes(nesting(json_depth_limit - 2)).size(), 1U);
    EXPECT_NO_THROW(text.changed(nesting(json_depth_limit - 2)));
    EXPECT_TRUE(text.list_changes(nesting(json_depth_limit - 1)).empty());
    EXPECT_THROW(text.changed(nesting(json_depth_limit - 1)), Error);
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
