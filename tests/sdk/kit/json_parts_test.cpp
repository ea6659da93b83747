#include "random_json.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/json_parts.hpp>

#include <gmock/gmock.h>

#include <functional>
#include <numeric>

namespace diorama {
namespace {

const std::vector<std::string_view> parted_keys{"a", "b", "b[]"};

struct Element {
    PartPath path;
    JsonNode node;
};

void collect_elements(const Element& owner, std::vector<Element>& all) {
    for (std::size_t list = 0; list < parted_keys.size(); ++list) {
        const bool is_itself = list == 2 && !owner.path.empty() && owner.path.back().list == 1 && owner.node.is_array();
        const JsonNode member = is_itself ? owner.node : owner.node[parted_keys[list]];
        Element element{owner.path};
        element.path.push_back({list, 0});
        for (const JsonNode node : member.is_array() ? member : JsonNode()) {
            element.node = node;
            all.push_back(element);
            collect_elements(element, all);
            ++element.path.back().position;
        }
    }
}

std::vector<Element> elements_of(const JsonText& text) {
    std::vector<Element> all;
    collect_elements({{}, text.root()}, all);
    return all;
}

std::string starting_text(int round) {
    const Json start = parse_json(R"({"x": "\n", "b": [1, [2], {"a": [3, {"b": [4, 5]}], "b": [{}]}, 6], "c": [7],
                                      "a": [{"d": 8}, {"d": 9}]})");
    if (round % 3 == 0)
        return "\xEF\xBB\xBF" + JsonStyle{.line_end = "\r\n", .numbers_on_one_line = false}.write(start);
    return round % 3 == 1 ? to_json(start) : to_pretty_json(start);
}

// Each round starts from a fresh text, which the steps change both whole and in parts.
void in_rounds(int rounds, int steps, const std::function<void(JsonText&, JsonParts&, int step)>& take_step) {
    for (int round = 0; round < rounds; ++round) {
        JsonText whole = JsonText::owning(starting_text(round));
        JsonParts parts(whole, parted_keys);
        for (int step = 0; step < steps; ++step) ASSERT_NO_FATAL_FAILURE(take_step(whole, parts, step));
    }
}

// Makes the same few edits on both.
void edit_at_random(std::mt19937& random, const std::vector<Element>& elements, JsonEdit& whole, PartsEdit& parts) {
    std::vector<JsonNode> taken;
    for (auto count = 1 + random() % 3; count > 0 && !elements.empty(); --count) {
        const auto& [path, node] = elements[random() % elements.size()];
        const auto overlaps = [&, node = node](JsonNode other) {
            return other.offset() < node.offset() + node.source().size() &&
                   node.offset() < other.offset() + other.source().size();
        };
        if (std::ranges::any_of(taken, overlaps)) continue;
        taken.push_back(node);
        PartPath gap = path;
        const std::size_t position = gap.back().position = random() % (node.parent().size() + 1);
        const Json value = random_json(random, 2);
        switch (random() % 5) {
        case 0: whole.remove(node), parts.remove(path); break;
        case 1: whole.move(node, node.parent(), position), parts.move(path, gap); break;
        case 2: whole.set(node, value), parts.open(path).edit.set(parts.open(path).node, value); break;
        default: whole.insert(node.parent(), position, value), parts.insert(gap, value);
        }
    }
}

// Does to a value what the changes say.
Json after_changes(Json value, const ListChanges& changes) {
    for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
        Json* owner = &value;
        const auto list_of_owner = [&](std::size_t key) -> JsonArray& {
            return (owner->is_array() ? *owner : owner->at(parted_keys[key])).as_array();
        };
        for (const auto [key, position] : change->owner) owner = &list_of_owner(key).at(position);
        JsonArray& list = list_of_owner(change->list);
        auto* next = list.erase(list.begin() + change->first, list.begin() + change->first + change->removed);
        for (const JsonNode added : change->added) next = list.insert(next, added.value()) + 1;
    }
    return value;
}

TEST(JsonParts, EditingPartsGivesWhatEditingTheWholeGives) {
    std::mt19937 random(9);
    for (int round = 0; round < 1500; ++round) {
        const JsonText text = JsonText::owning(starting_text(round));
        const JsonParts parts(text, parted_keys);
        JsonEdit whole_edit(text);
        PartsEdit parts_edit(parts);
        edit_at_random(random, elements_of(text), whole_edit, parts_edit);
        ASSERT_EQ(parts_edit.result(), whole_edit.result());
        const TextChange change = parts_edit.change();
        ASSERT_EQ(text.changed(change.forward).changed(change.inverse).bytes(), text.bytes());
    }
}

TEST(JsonParts, ChangingOnlyItsListsGivesWhatReadingAllGives) {
    std::mt19937 random(6);
    int followed = 0;
    in_rounds(100, 40, [&](JsonText& whole, JsonParts& parts, int step) {
        JsonEdit unused(whole);
        PartsEdit edit(parts);
        edit_at_random(random, elements_of(whole), unused, edit);
        const std::string change = step % 2 ? random_splices(random, parts.size()) : edit.change().forward;
        ListChanges changes = parts.list_changes(change);
        if (changes.empty()) {
            ASSERT_TRUE(step % 2 || change.empty()) << whole.bytes() << change;
            return;
        }
        const Json expected = after_changes(whole.root().value(), changes);
        whole = whole.changed(change);
        parts.apply(std::move(changes));
        ASSERT_EQ(parts.bytes(), whole.bytes());
        ASSERT_EQ(whole.root().value(), expected);
        for (const auto& [path, node] : elements_of(whole)) ASSERT_EQ(parts.text_at(path).bytes(), node.source());
        ++followed;
    });
    EXPECT_GT(followed, 2000);
}

TEST(JsonParts, ChangingTheMembersBesideItsListsGivesWhatReadingAllGives) {
    std::mt19937 random(3);
    int followed = 0;
    in_rounds(300, 30, [&](JsonText& whole, JsonParts& parts, int step) {
        std::vector<Element> owners{{{}, whole.root()}};
        collect_elements({{}, whole.root()}, owners);
        std::erase_if(owners, [](const Element& one) { return !one.node["a"].is_array(); });
        if (owners.empty()) return;
        const Element owner = owners[random() % owners.size()];
        JsonEdit whole_edit(whole);
        PartsEdit edit(parts);
        const auto opened = edit.open_own(owner.path);
        const char* key = std::array{"c", "x", "y"}[random() % 3];
        const std::size_t position = random() % (owner.node.size() + 1);
        const Json value = random_json(random, 2);
        if (random() % 3 == 0) whole_edit.remove(owner.node[key]), opened.edit.remove(opened.node[key]);
        else whole_edit.set(owner.node, key, value, position), opened.edit.set(opened.node, key, value, position);
        ASSERT_EQ(parse_json(edit.result()), parse_json(whole_edit.result()));
        ASSERT_TRUE(step != 0 || edit.result() == whole_edit.result()) << edit.result();

        const std::string change = step % 2 ? random_splices(random, parts.size()) : edit.change().forward;
        std::optional<OwnChange> own = parts.own_change(change);
        ASSERT_TRUE(own || step % 2 || change.empty()) << whole.bytes() << change;
        if (!own) return;
        whole = whole.changed(change);
        const PartPath path = own->path;
        const Json bare = own->value.value();
        parts.apply(std::move(*own));
        ASSERT_EQ(parts.bytes(), whole.bytes());
        Json expected = parts.text_at(path).root().value();
        for (auto& member : expected.as_object())
            if (member.value().is_array() && std::ranges::count(parted_keys, std::string_view(member.key())) != 0)
                member.value().emplace_array();
        ASSERT_EQ(bare, expected);
        for (const Element& one : elements_of(whole)) ASSERT_EQ(parts.text_at(one.path).bytes(), one.node.source());
        ++followed;
    });
    EXPECT_GT(followed, 3000);
}

TEST(JsonParts, AMoveReadsOnlyItsTwoEnds) {
    const JsonArray many(1000, JsonObject{{"d", 1}});
    JsonArray numbered = many;
    numbered[3] = "moved";
    const JsonParts parts(JsonText::owning(to_json(JsonObject{{"a", {JsonObject{{"b", numbered}}, 0}}})), parted_keys);
    PartsEdit edit(parts);
    edit.move({{0, 0}, {1, 3}}, {{0, 0}, {1, 1000}});
    const ListChanges changes = parts.list_changes(edit.change().forward);
    ASSERT_EQ(changes.size(), 2U);
    for (const ListChange& change : changes) {
        EXPECT_EQ(change.owner.size(), 1U);
        EXPECT_LE(change.added.size(), 1U);
    }
}

TEST(JsonParts, AChangeKeepsToTheLimitOfNesting) {
    const JsonParts text(JsonText(R"({"a": [{"a": []}]})"), parted_keys);
    const auto nesting = [](std::size_t depth) {
        std::string change;
        append_splice(change, 14, 0, std::string(depth, '[') + std::string(depth, ']'));
        return change;
    };
    EXPECT_EQ(text.list_changes(nesting(json_depth_limit - 4)).size(), 1U);
    EXPECT_NO_THROW(text.changed(nesting(json_depth_limit - 4)));
    EXPECT_TRUE(text.list_changes(nesting(json_depth_limit - 3)).empty());
    EXPECT_THROW(text.changed(nesting(json_depth_limit - 3)), Error);
}

TEST(SlotList, ChangesAsAVectorDoes) {
    static_assert(std::ranges::random_access_range<const SlotList<int>>);
    std::mt19937 random(4);
    SlotList<int> list;
    std::vector<int> expected;
    for (int step = 0; step < 500; ++step) {
        const std::size_t first = random() % (list.size() + 1);
        const std::size_t removed = std::min<std::size_t>(random() % 4, list.size() - first);
        std::vector<int> added(random() % 4);
        std::iota(added.begin(), added.end(), 4 * step);
        const auto place = expected.begin() + static_cast<std::ptrdiff_t>(first);
        expected.insert(expected.erase(place, place + static_cast<std::ptrdiff_t>(removed)), added.begin(),
                        added.end());
        list.replace(first, removed, added.begin(), added.size());
        ASSERT_TRUE(std::ranges::equal(list, expected));
    }
}

} // namespace
} // namespace diorama
