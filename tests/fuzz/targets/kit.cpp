#include "target.hpp"

#include <diorama/kit/colour_text.hpp>
#include <diorama/kit/json_excerpt.hpp>
#include <diorama/kit/json_parts.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::fuzz {
namespace {

Inputs json_seeds() { return examples("sandbox", ".prop"); }

void read_json_both_ways(std::string_view input) {
    const auto value = unless_refused([&] { return parse_json(input); });
    const auto text = unless_refused([&] { return JsonText(input); });
    const auto text_value = text ? unless_refused([&] { return text->root().value(); }) : std::nullopt;
    require(value.has_value() == text_value.has_value(), "both readers take the same texts");
    if (!value) return;
    require(same_json(*value, *text_value), "both readers give the same value");
    require(parse_json(to_json(*value)) == *value, "a value reads back");
    require(parse_json(to_pretty_json(*value)) == *value, "a pretty value reads back");
    require(same_json(parse_json(text->style().write(*value)), *value), "a value in the file's style reads back");
    JsonEdit edit(*text);
    edit.set(text->root(), *value);
    require(!edit.change(), "setting what is there changes no byte");
}

JsonText changed_and_undone(const JsonText& text, const JsonEdit& edit) {
    const TextChange change = edit.change();
    if (!change) return text;
    JsonText after = text.changed(change.forward);
    require(after.changed(change.inverse).bytes() == text.bytes(), "undo gives back every byte");
    return after;
}

JsonNode any_node_below(JsonNode node, Random& random) {
    do node = node[random() % node.size()];
    while (!node.empty() && random() % 3 != 0);
    return node;
}

// The input is a list, whose first value is made into its last. Then parts of it are moved about.
void edit_json_text(std::string_view input) {
    if (!accepted([&] { parse_json(input); })) return;
    const JsonText text(input);
    if (!text.root().is_array() || text.root().empty()) return;
    const Json wanted = text.root().children().back().value();
    JsonEdit setting(text);
    setting.set(text.root()[0], wanted);
    require(same_json(changed_and_undone(text, setting).root()[0].value(), wanted), "a value is as it was set");

    Random random(input.size());
    JsonEdit edit(text);
    for (int step = 0; step < 3; ++step) {
        const JsonNode node = any_node_below(text.root(), random);
        const JsonNode holder = any_node_below(text.root(), random).parent();
        const std::size_t position = random() % (holder.size() + 1);
        if (random() % 3 == 0) edit.remove(node);
        else if (holder.is_object()) edit.set(holder, fmt::format("new {}", step), node.value(), position);
        else if (random() % 2 == 0) edit.insert(holder, position, node.value());
        else edit.move(node, holder, position);
    }
    // It may now be nested too deep.
    if (std::ranges::count(input, '[') + std::ranges::count(input, '{') < 50) changed_and_undone(text, edit);
}

Inputs json_pair_seeds() {
    const Inputs texts = json_seeds();
    Inputs pairs;
    for (std::size_t index = 1; index < texts.size(); ++index)
        pairs.push_back(fmt::format("[{}, {}]", trimmed(texts[index - 1]), texts[index]));
    return pairs;
}

constexpr std::string_view text_to_change = R"({"name": "Café au lait\n", "shapes": [[1, 2.5], {"shapes": [{}, 3]}],
"more": {"a": 1, "b": [2], "\t": {"x": "\n"}, "d": 4, "e": {}, "f": null, "g": "", "h": [8]}})";

void apply_text_change(std::string_view input) {
    const JsonText text(text_to_change);
    const auto after = unless_refused([&] { return text.changed(input); });
    const auto joined = unless_refused([&] { return join_splices({"0 0 1  ", "0 1 0 ", input}); });
    if (after) {
        require(JsonText(after->bytes()).root().source() == after->root().source(), "a changed text reads back");
        require(joined && text.changed(*joined).bytes() == after->bytes(), "joined changes do the same");
    }
    const std::vector<Splice> splices =
        unless_refused([&] { return decode_splices(input); }).value_or(std::vector<Splice>());
    for (const std::size_t least_long : {3, 30}) {
        JsonText owned = JsonText::owning(std::string(text_to_change));
        const auto excerpt = JsonExcerpt(owned.bytes(), owned.root(), splices, least_long).changed(splices);
        if (!excerpt || splices.empty()) continue;
        JsonRewrite rewrite(owned, *excerpt, splices);
        for (const JsonText* expected : {after ? &*after : nullptr, &text}) {
            rewrite.flip();
            require(expected && owned.bytes() == expected->bytes() && owned.root().value() == expected->root().value(),
                    "changing in place does the same");
        }
    }
    JsonParts parts(text, {"shapes", "shapes[]"});
    if (std::optional<OwnChange> own = parts.own_change(input)) parts.apply(std::move(*own));
    else if (ListChanges changes = parts.list_changes(input); !changes.empty()) parts.apply(std::move(changes));
    else return;
    require(after && parts.bytes() == after->bytes(), "changing only parts does the same");
    std::size_t position = 0;
    for (const JsonNode element : after->root()["shapes"])
        require(parts.text_at({{0, position++}}).bytes() == element.source(), "each part is an element");
}

Inputs text_change_seeds() {
    const JsonText text(text_to_change);
    JsonEdit edit(text);
    edit.remove(text.root()["shapes"][0]);
    const std::string in_list = edit.change().forward;
    edit.append(text.root()["shapes"][1]["shapes"], 4);
    const std::string in_two = edit.change().forward;
    edit.set(text.root(), "name", 12);
    return {in_list, in_two, edit.change().forward};
}

void read_png(std::string_view input) {
    // A header may ask for a gibibyte, which is within the stated limit.
    if (input.size() > 24 && (input[18] & 0xF8 || input[22] & 0xF8)) return;
    if (const auto bitmap = unless_refused([&] { return decode_png(input); }))
        require(decode_png(encode_png(*bitmap)) == *bitmap, "a picture reads back");
}

void read_words(std::string_view input) {
    if (const auto colour = parse_colour(input); colour && *colour >> 24 != 0)
        require(parse_colour(colour_text(*colour)) == colour, "a colour reads back");
    if (const auto number = parse_number(input))
        require(parse_number(to_json(*number)) == number, "a number reads back");
    if (const auto number = parse_integer(input))
        require(parse_integer(std::to_string(*number)) == number, "a whole number reads back");
    matches_search(input, input.substr(input.size() / 2));
    place_in_text(input, input.size());
}

} // namespace

Targets kit_targets() {
    return {{"json_value", read_json_both_ways, json_seeds},
            {"json_edit", edit_json_text, json_pair_seeds},
            {"json_change", apply_text_change, text_change_seeds},
            {"words", read_words,
             [] {
                 return Inputs{"#c8a06080", "#fff", "none", "-0x7F", " 1.5e3 "};
             }},
            {"png", read_png, [] { return examples("prefab", "panel.png"); }}};
}

} // namespace diorama::fuzz
