#include "random_json.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/json_excerpt.hpp>
#include <diorama/kit/text.hpp>

#include <gmock/gmock.h>

#include <set>

namespace diorama {
namespace {

void describe(JsonNode node, std::string& account) {
    account += fmt::format("{} {} {} {}\n", node.path(), node.offset(), node.source().size(),
                           node.is_text() ? fmt::format("{} {}", node.verbatim_size(), node.text()) : "");
    for (const JsonNode part : node) describe(part, account);
}

std::string account_of(const JsonText& text) {
    std::string account(text.bytes());
    describe(text.root(), account);
    return account;
}

void add_values(JsonNode node, std::vector<JsonNode>& all) {
    all.push_back(node);
    for (const JsonNode part : node) add_values(part, all);
}

std::vector<JsonNode> values_in(const JsonText& text) {
    std::vector<JsonNode> all;
    add_values(text.root(), all);
    return all;
}

// Makes the change in place if it can, and there and back too. False if it cannot.
bool rewrite_and_compare(JsonText& text, std::string_view change, std::size_t least_long) {
    const std::vector<Splice> splices = decode_splices(change);
    const auto after = JsonExcerpt(text.bytes(), text.root(), splices, least_long).changed(splices);
    if (!after) return false;
    const JsonText old = JsonText::owning(std::string(text.bytes())), expected = text.changed(change);
    const std::vector<JsonNode> earlier = values_in(text), copies = values_in(old);
    JsonRewrite rewrite(text, *after, splices);
    for (const JsonText* state : {&expected, &old, &expected}) {
        rewrite.flip();
        EXPECT_EQ(account_of(text), account_of(*state));
    }
    std::set<std::size_t> found;
    for (const JsonNode value : values_in(after->text())) {
        EXPECT_EQ(rewrite.in_whole(value).key(), value.key());
        found.insert(rewrite.in_whole(value).offset());
    }
    for (std::size_t number = 0; number < earlier.size(); ++number) {
        const JsonNode followed = rewrite.follow(earlier[number]);
        if (!followed) continue;
        EXPECT_EQ(followed.key(), copies[number].key());
        EXPECT_TRUE(followed.source() == copies[number].source() || !rewrite.splices_within(followed).empty());
        EXPECT_TRUE(rewrite.moves_values() || followed == earlier[number]);
        found.insert(followed.offset());
    }
    EXPECT_EQ(found.size(), values_in(text).size());
    return true;
}

TEST(JsonExcerpt, AStringChangesInPlaceAsACopyDoes) {
    std::mt19937 random(5);
    int made = 0;
    for (int round = 0; round < 100; ++round) {
        JsonText text = JsonText::owning(fmt::format(R"({{"a\n": [1, "\t"], "bulk": "{}é{}", "z\n": {{"b": "\n"}}}})",
                                                     std::string(200, 'x'), round % 2 ? R"(\u003d)" : ""));
        for (int step = 0; step < 40; ++step) {
            std::string change;
            for (std::size_t at = random() % 150; at < text.bytes().size(); at += random() % 300) {
                const std::size_t removed = random() % 9;
                const char letter = random() % 20 == 0 ? '"' : static_cast<char>('a' + random() % 26);
                append_splice(change, at, removed, std::string(random() % 10, letter));
                at += removed;
            }
            if (step % 4 == 0) {
                JsonEdit edit(text);
                edit.set(text.root(), random() % 2 ? "c" : "d", random_json(random, 2), random() % 4);
                change = edit.change().forward;
            }
            const bool is_made = rewrite_and_compare(text, change, 50);
            ASSERT_TRUE(is_made || step % 4 != 0) << change;
            ASSERT_FALSE(HasFailure()) << change;
            made += is_made ? 1 : 0;
        }
    }
    EXPECT_GT(made, 2000);
}

TEST(JsonExcerpt, AnEditOfAnyValueIsThatOfTheWhole) {
    std::mt19937 random(7);
    for (int round = 0; round < 60; ++round) {
        JsonObject members;
        JsonArray elements;
        for (int member = 0; member < 20; ++member) {
            members[fmt::format("{}{}", member % 7 ? "m" : "\t", member)] = random_json(random, 2);
            elements.push_back(member % 6 ? random_json(random, 2) : Json(std::string(40, 'x') + "\n"));
        }
        members["list"] = elements;
        const Json start = JsonObject{{"a", "\n"}, {"members", members}, {"z", JsonArray{1, elements, "\n"}}};
        JsonText text = JsonText::owning(round % 2 ? to_json(start) : to_pretty_json(start));
        const std::size_t least_long = 2 + round;
        for (int step = 0; step < 30; ++step) {
            const std::vector<JsonNode> values = values_in(text);
            const JsonNode chosen = values[1 + random() % (values.size() - 1)];
            if (chosen.source().size() > 200) continue;
            const JsonExcerpt excerpt(text.bytes(), text.root(), {{chosen.offset(), chosen.source().size()}},
                                      least_long);
            ASSERT_EQ(excerpt.find(chosen).source(), chosen.source());
            ASSERT_LE(excerpt.text().root()["members"].size(), 5U);
            const auto choice = random() % 3;
            const Json value = random_json(random, 2);
            const auto splices_of = [&](const JsonText& edited, JsonNode node) {
                JsonEdit edit(edited, text.style());
                if (choice == 0) edit.remove(node);
                else if (choice == 1) edit.set(node, value);
                else if (node.parent().is_array()) edit.append(node.parent(), value);
                else edit.set(node.parent(), std::to_string(step), value);
                return edit.splices();
            };
            const std::string change =
                encode_splices(text.bytes(), excerpt.in_whole(splices_of(excerpt.text(), excerpt.find(chosen))))
                    .forward;
            ASSERT_EQ(change, encode_splices(text.bytes(), splices_of(text, chosen)).forward);
            ASSERT_TRUE(rewrite_and_compare(text, change, least_long)) << change;
            JsonText other = JsonText::owning(std::string(text.bytes()));
            rewrite_and_compare(other, random_splices(random, text.bytes().size()), least_long);
            ASSERT_FALSE(HasFailure());
        }
    }
}

std::string_view by_kind(JsonNode child) { return child["kind"].is_text() ? child["kind"].text() : ""; }

// Each search is made often enough to come from a directory.
void expect_searches_match_passes(JsonNode holder, std::mt19937& random) {
    const auto listed = [](const JsonChildren& children) {
        std::vector<JsonNode> all;
        for (const JsonNode child : children) all.push_back(child);
        return all;
    };
    const auto those = [&](const auto& suits) {
        std::vector<JsonNode> all = holder.children();
        std::erase_if(all, std::not_fn(suits));
        return all;
    };
    ASSERT_EQ(listed(holder.numbered()), holder.children());
    for (int count = 0; count < 10; ++count) {
        const std::size_t position = random() % holder.size();
        const JsonNode one = holder[position];
        const std::string key = count == 0 ? "none" : std::string(one.key());
        ASSERT_EQ(holder.numbered().position_of(one), position);
        ASSERT_EQ(listed(holder.named(by_kind(one), by_kind)),
                  those([&](JsonNode child) { return by_kind(child) == by_kind(one); }));
        if (holder.is_array()) continue;
        ASSERT_EQ(holder.all(key), those([&](JsonNode child) { return child.key() == key; }));
        ASSERT_EQ(listed(holder.named_in_any_case(key)),
                  those([&](JsonNode child) { return same_but_for_case(child.key(), key); }));
    }
}

TEST(JsonExcerpt, DirectoriesFollowChangesInPlace) {
    std::mt19937 random(11);
    const auto any_child = [&] {
        return JsonObject{{"kind", std::to_string(random() % 40)}, {"more", random_json(random, 1)}};
    };
    const auto any_key = [&] { return fmt::format("{}{}", "kK\t"[random() % 3], random() % 90); };
    for (int round = 0; round < 8; ++round) {
        JsonObject members;
        JsonArray elements;
        while (members.size() < 110) members[any_key()] = elements.emplace_back(any_child());
        JsonText text = JsonText::owning(to_json(JsonObject{{"a", JsonArray{members, elements, members}}}));
        for (int step = 0; step < 60; ++step) {
            const JsonNode holder = text.root()["a"][random() % 3], chosen = holder[random() % holder.size()];
            JsonEdit edit(text);
            const auto choice = random() % 4;
            if (choice == 0) edit.remove(chosen);
            else if (choice == 1) edit.set(chosen, any_child());
            else if (holder.is_array()) edit.insert(holder, random() % holder.size(), any_child());
            else if (choice == 2) edit.rename(chosen, any_key());
            else edit.set(holder, any_key(), any_child(), random() % holder.size());
            ASSERT_TRUE(rewrite_and_compare(text, edit.change().forward, JsonExcerpt::long_size));
            for (const JsonNode wide : text.root()["a"]) {
                ASSERT_TRUE(wide.is_wide());
                ASSERT_NO_FATAL_FAILURE(expect_searches_match_passes(wide, random)) << round << ' ' << step;
            }
        }
        // Two values become one, and two again.
        const std::size_t joint = text.root()["a"][1].offset() - 2;
        const TextChange joining =
            encode_splices(text.bytes(), {{joint, text.root()["a"][2].offset() - joint + 1, ","}});
        for (const std::string& change : {joining.forward, joining.inverse}) {
            ASSERT_TRUE(rewrite_and_compare(text, change, JsonExcerpt::long_size));
            for (const JsonNode wide : text.root()["a"]) expect_searches_match_passes(wide, random);
        }
    }
}

TEST(JsonExcerpt, WhatIsLeftOutCannotComeUnderAnotherKey) {
    const JsonText text(R"({"a": [1, 2, 3, 4, 5, 6]})");
    const auto is_made = [&](const std::vector<Splice>& splices) {
        return JsonExcerpt(text.bytes(), text.root(), splices, 4).changed(splices).has_value();
    };
    EXPECT_TRUE(is_made({{1, 0, R"("b": 0, )"}}));
    EXPECT_FALSE(is_made({{2, 1, "b"}}));
    EXPECT_FALSE(is_made({{6, 0, "["}, {24, 0, "]"}}));
}

TEST(JsonExcerpt, BytesThatAreBorrowedOrSharedAreNeverChangedInPlace) {
    EXPECT_FALSE(JsonRewrite::is_possible(JsonText("[1]")));
    const JsonText owned = JsonText::owning("[1]");
    std::optional<JsonText> copy = owned;
    EXPECT_FALSE(JsonRewrite::is_possible(owned));
    copy.reset();
    EXPECT_TRUE(JsonRewrite::is_possible(owned));
}

} // namespace
} // namespace diorama
