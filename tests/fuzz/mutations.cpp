#include "mutations.hpp"

#include <diorama/kit/text.hpp>

#include <set>

namespace diorama::fuzz {
namespace {

constexpr std::string_view digits = "0123456789";

void collect(JsonNode node, std::vector<JsonNode>& nodes) {
    nodes.push_back(node);
    for (const JsonNode child : node) collect(child, nodes);
}

std::string changed_number(std::string_view written, Random& random) {
    static const Inputs edges = split("0 -0.0 1 -1 2 0.5 0.01 0.001 1e-6 1e-30 5e-324 31 63 64 90 100 180 255 256 999 "
                                      "-999 9999 65535 1e6 16777216 2147483647 -2147483648 4294967296 1e15 "
                                      "9223372036854775807 18446744073709551615 3e38 1e308 -1e308",
                                      ' ');
    const double number = parse_number(written).value_or(0);
    const double nudge = static_cast<int>(random() % 21) - 10;
    switch (random() % 5) {
    case 0: return fmt::format("{}", number + nudge);
    case 1: return fmt::format("{}", number + nudge / 1000);
    case 2: return fmt::format("{}", number * nudge / 4);
    default: return any_of(edges, random);
    }
}

// One that `suits`, if a few tries find it.
template <class Suits>
JsonNode pick(const std::vector<JsonNode>& nodes, Random& random, Suits suits) {
    JsonNode node = any_of(nodes, random);
    for (int tries = 0; tries < 200 && !suits(node); ++tries) node = any_of(nodes, random);
    return node;
}

} // namespace

TextMutator::TextMutator(const Inputs& seeds) {
    seeds_.push_back(JsonText::owning(R"([null, true, false, {}, [[]], "", "a/b", "../a", "%s##\"\u0000é😀", "a#1"])"));
    for (const std::string& seed : seeds) accepted([&] { seeds_.push_back(JsonText::owning(seed)); });
    for (const JsonText& seed : seeds_) collect(seed.root(), grafts_);
}

bool TextMutator::mutate(std::string& text, Random& random) const {
    if (const auto json = unless_refused([&] { return JsonText::owning(text); })) {
        mutate_json(*json, text, random);
        return true;
    }
    const std::size_t start = text.find_first_of(digits, random() % (text.size() + 1));
    if (start == std::string::npos) return false;
    const std::size_t size = text.find_first_not_of("0123456789.", start) - start;
    text.replace(start, size, changed_number(text.substr(start, size), random));
    return true;
}

void TextMutator::mutate_json(const JsonText& json, std::string& text, Random& random) const {
    std::vector<JsonNode> nodes;
    collect(json.root(), nodes);
    const std::vector<JsonNode>& donors = random() % 2 == 0 ? nodes : grafts_;
    const auto replace = [&](JsonNode node, std::string_view source) {
        text.replace(node.offset(), node.source().size(), source);
    };
    const JsonNode node = any_of(nodes, random);
    switch (random() % 9) {
    case 0: return replace(node, any_of(seeds_.front().root().children(), random).source());
    case 1:
        return replace(node, pick(donors, random, [&](JsonNode other) { return other.key() == node.key(); }).source());
    case 2: {
        const auto is_text = std::mem_fn(&JsonNode::is_text);
        return replace(pick(nodes, random, is_text), pick(donors, random, is_text).source());
    }
    case 3: {
        JsonEdit edit(json);
        if (node != json.root()) edit.remove(node);
        text = edit.result();
        return;
    }
    case 4:
    case 5: {
        // A value goes into a container that is named as its own is.
        const JsonNode graft = pick(donors, random, [](JsonNode other) { return bool(other.parent()); });
        const JsonNode home = graft.parent();
        const JsonNode into = pick(nodes, random, [&](JsonNode other) {
            return other.is_object() == home.is_object() && other.is_array() == home.is_array() &&
                   other.key() == home.key();
        });
        if (!into.is_object() && !into.is_array()) return;
        const std::string key = into.is_object() ? to_json(Json(graft.key())) + ":" : "";
        text.insert(into.offset() + into.source().size() - 1,
                    fmt::format("{}{}{}", into.empty() ? "" : ",", key, graft.source()));
        return;
    }
    default: {
        const JsonNode number = pick(nodes, random, std::mem_fn(&JsonNode::is_number));
        replace(number, changed_number(number.source(), random));
    }
    }
}

std::string dictionary_of(const Inputs& seeds) {
    std::set<std::string> words;
    for (std::string seed : seeds) {
        std::ranges::replace_if(
            seed, [](unsigned char letter) { return !std::isalpha(letter) && letter != '-'; }, ' ');
        for (const std::string& word : split(seed, ' '))
            if (word.size() > 2 && word.size() < 24) words.insert(word);
    }
    std::string dictionary = "\"\\xEF\\xBB\\xBF\"\n\"\\xC3\\xA9\"\n\"\\x0D\\x0A\"\n";
    for (const std::string& word : words) dictionary += fmt::format("\"{}\"\n", word);
    return dictionary;
}

} // namespace diorama::fuzz
