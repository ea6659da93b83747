#include "random_json.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/json_excerpt.hpp>

#include <gmock/gmock.h>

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

// Makes the change in place if it can, and there and back too. False if it cannot.
bool rewrite_and_compare(JsonText& text, std::string_view change) {
    const std::vector<Splice> splices = decode_splices(change);
    const auto after = JsonExcerpt(text.bytes(), text.root()["bulk"], splices).changed(splices);
    if (!after || after->bulk() != after->text().root()["bulk"]) return false;
    const JsonText old = JsonText::owning(std::string(text.bytes())), expected = text.changed(change);
    std::vector<std::pair<JsonNode, std::string>> members;
    for (const JsonNode member : text.root()["bulk"]) members.emplace_back(member, member.key());
    JsonRewrite rewrite(text, *after, splices);
    for (const JsonText* state : {&expected, &old, &expected}) {
        rewrite.flip();
        EXPECT_EQ(account_of(text), account_of(*state));
    }
    std::size_t found = rewrite.members().size();
    for (const auto& [member, key] : members) {
        if (!rewrite.follow(member)) continue;
        EXPECT_EQ(rewrite.follow(member).key(), key);
        EXPECT_TRUE(rewrite.moves_members() || rewrite.follow(member) == member);
        ++found;
    }
    EXPECT_EQ(found, text.root()["bulk"].size());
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
            const bool is_made = rewrite_and_compare(text, change);
            ASSERT_TRUE(is_made || step % 4 != 0) << change;
            ASSERT_FALSE(HasFailure()) << change;
            made += is_made ? 1 : 0;
        }
    }
    EXPECT_GT(made, 2000);
}

TEST(JsonExcerpt, AnEditOfItsMembersIsThatOfTheWhole) {
    std::mt19937 random(7);
    for (int round = 0; round < 60; ++round) {
        JsonObject bulk;
        for (int member = 0; member < 40; ++member)
            bulk[fmt::format("{}{}", member % 7 ? "m" : "\t", member)] = random_json(random, 2);
        const Json start = JsonObject{{"a", "\n"}, {"bulk", bulk}, {"z", JsonArray{1, "\n"}}};
        JsonText text = JsonText::owning(round % 2 ? to_json(start) : to_pretty_json(start));
        for (int step = 0; step < 30; ++step) {
            const std::vector<JsonNode> members = text.root()["bulk"].children();
            const JsonNode chosen = members[random() % members.size()];
            const JsonExcerpt excerpt(text.bytes(), text.root()["bulk"], {{chosen.offset()}});
            ASSERT_LE(excerpt.bulk().size(), 5U);
            const auto choice = random() % 3;
            const Json value = random_json(random, 2);
            const auto splices_of = [&](const JsonText& edited) {
                JsonEdit edit(edited, text.style());
                const JsonNode own = edited.root()["bulk"];
                if (choice == 0) edit.remove(own[chosen.key()]);
                else edit.set(own, choice == 1 ? std::string(chosen.key()) : std::to_string(step), value);
                return edit.splices();
            };
            const std::string change =
                encode_splices(text.bytes(), excerpt.in_whole(splices_of(excerpt.text()))).forward;
            ASSERT_EQ(change, encode_splices(text.bytes(), splices_of(text)).forward);
            ASSERT_TRUE(rewrite_and_compare(text, change)) << change;
            JsonText other = JsonText::owning(std::string(text.bytes()));
            rewrite_and_compare(other, random_splices(random, text.bytes().size()));
            ASSERT_FALSE(HasFailure());
        }
    }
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
