#include <diorama/kit/json_text.hpp>

#include "json_index.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

bool spans_lines(std::string_view text) { return text.find('\n') != std::string_view::npos; }

void pace_parts(std::size_t done, std::size_t total) {
    if (done % 1024 == 1023) checkpoint(done, total);
}

std::size_t end_of(JsonNode node) { return node.offset() + node.source().size(); }

std::string spelled_number(const Json& number, bool point) {
    std::string text = to_json(number);
    if (!point && text.ends_with(".0")) text.resize(text.size() - 2);
    if (point && !number.is_double()) text += ".0";
    return text == "-0" ? "0" : text;
}

bool is_same_scalar(JsonNode node, const Json& value) {
    if (node.is_text()) return value.is_string() && node.text() == text_of(value);
    return !node.is_object() && !node.is_array() && same_json(node.value(), value);
}

bool has_same_keys_in_order(JsonNode object, const JsonObject& members) {
    const auto* next = members.begin();
    for (const JsonNode member : object) {
        if (next == members.end() || member.key() != std::string_view(next++->key())) return false;
    }
    return next == members.end();
}

// `line_start` is a line end and an indent. It comes back as it was.
void write_styled(std::string& out, const Json& value, const JsonStyle& style, std::string& line_start, bool flat) {
    if (value.is_double()) {
        out += spelled_number(value, style.point_in_whole_numbers);
        return;
    }
    if (!value.is_structured()) return append_json(out, value);
    const JsonArray* array = value.if_array();
    if (array && style.numbers_on_one_line)
        flat = flat || std::all_of(array->begin(), array->end(), std::mem_fn(&Json::is_number));
    const std::size_t outer_size = line_start.size();
    if (!flat) line_start += style.indent;
    bool first = true;
    const auto separate = [&] {
        if (!first) out += flat ? style.comma : ",";
        if (!flat) out += line_start;
        first = false;
    };
    out += array ? '[' : '{';
    if (array) {
        for (const Json& element : *array) {
            separate();
            write_styled(out, element, style, line_start, flat);
        }
    } else {
        for (const auto& member : value.get_object()) {
            separate();
            append_json_string(out, member.key());
            out += style.colon;
            write_styled(out, member.value(), style, line_start, flat);
        }
    }
    line_start.resize(outer_size);
    if (!flat && !first) out += line_start;
    out += array ? ']' : '}';
}

std::string reindented(std::string_view text, std::string_view from, std::string_view to, std::string_view line_end) {
    std::string out;
    for (std::size_t cut = text.find('\n'); cut != std::string_view::npos; cut = text.find('\n')) {
        out.append(text.substr(0, cut - (cut > 0 && text[cut - 1] == '\r' ? 1 : 0))).append(line_end).append(to);
        text.remove_prefix(cut + 1);
        if (text.starts_with(from)) text.remove_prefix(from.size());
    }
    return out.append(text);
}

} // namespace

bool same_json(const Json& a, const Json& b) {
    if (a.is_number() && b.is_number()) return a.is_double() || b.is_double() ? number_of(a) == number_of(b) : a == b;
    if (a.is_array() && b.is_array())
        return std::equal(a.get_array().begin(), a.get_array().end(), b.get_array().begin(), b.get_array().end(),
                          same_json);
    if (!a.is_object() || !b.is_object()) return a == b;
    return a.get_object().size() == b.get_object().size() &&
           std::all_of(a.get_object().begin(), a.get_object().end(), [&](const auto& member) {
               const Json* other = b.get_object().if_contains(member.key());
               return other && same_json(member.value(), *other);
           });
}

std::string JsonStyle::write(const Json& value, std::string_view line_indent, bool one_line) const {
    std::string out;
    const bool flat = one_line || line_end.empty() || !value.is_structured();
    std::string line_start = flat ? "" : std::string(line_end).append(line_indent);
    write_styled(out, value, *this, line_start, flat);
    return out;
}

std::string JsonEdit::indent_at(JsonNode node) const {
    if (style_.line_end.empty()) return {};
    const char* first = node.source().data() - node.offset();
    const std::string_view before(first, node.offset() + 1);
    const std::size_t line_break = before.rfind('\n');
    if (line_break == std::string_view::npos) return style_.margin;
    const std::string_view line = before.substr(line_break + 1);
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

void JsonEdit::set(JsonNode node, const Json& value) {
    if (!node) fail("There is no value to replace");
    if (node.is_object() && value.is_object()) {
        const JsonObject& members = value.get_object();
        if (has_same_keys_in_order(node, members)) {
            const auto* next = members.begin();
            for (const JsonNode member : node) {
                pace_parts(static_cast<std::size_t>(next - members.begin()), members.size());
                set(member, next++->value());
            }
            return;
        }
        // For each member of the value: the one in the text, and the position after it.
        std::vector<std::pair<JsonNode, std::size_t>> stored(members.size());
        std::size_t position = 0;
        for (const JsonNode member : node) {
            ++position;
            const auto* found = members.find(member.key());
            if (found == members.end()) remove(member);
            else stored[static_cast<std::size_t>(found - members.begin())] = {member, position};
        }
        std::vector<Addition>& added = reshaped_[node.place_].added;
        std::erase_if(added, [&](const Addition& addition) { return members.contains(addition.key); });
        // A new member follows the one that it follows in the value.
        position = 0;
        const auto* next = members.begin();
        for (const auto& [member, after] : stored) {
            pace_parts(static_cast<std::size_t>(next - members.begin()), members.size());
            if (member) {
                set(member, next->value());
                position = after;
            } else {
                added.push_back({position, next->key(), next->value(), {}, {}});
            }
            ++next;
        }
        return;
    }
    if (node.is_array() && value.is_array()) return set_elements(node, value.get_array());
    if (is_same_scalar(node, value)) {
        replaced_.erase(node.offset());
        return;
    }

    Splice splice{node.offset(), node.source().size(), {}};
    if (node.is_number() && value.is_number()) {
        const bool had_point = node.source().find('.') != std::string_view::npos;
        const bool point = node.source().ends_with(".0") || (had_point && style_.point_in_whole_numbers);
        splice.inserted = spelled_number(value, point);
    } else if (value.is_structured() && !style_.line_end.empty()) {
        const bool one_line = node.parent() && !spans_lines(node.parent().source());
        splice.inserted = style_.write(value, one_line ? "" : indent_at(node), one_line);
    } else {
        splice.inserted = style_.write(value);
    }
    replaced_[splice.offset] = std::move(splice);
}

void JsonEdit::set_elements(JsonNode array, const JsonArray& values) {
    const std::vector<JsonNode> elements = array.children();
    std::size_t old_end = elements.size(), new_end = values.size();
    // A list that grows or shrinks keeps the text of its equal tail.
    while (old_end != new_end && old_end > 0 && new_end > 0 &&
           same_json(elements[old_end - 1].value(), values[new_end - 1])) {
        --old_end;
        --new_end;
    }
    for (std::size_t position = 0; position < std::max(old_end, new_end); ++position) {
        if (position >= new_end) remove(elements[position]);
        else if (position >= old_end) insert(array, old_end, values[position]);
        else set(elements[position], values[position]);
    }
}

void JsonEdit::set(JsonNode object, std::string_view key, const Json& value, std::size_t position) {
    if (!object.is_object()) object.fail_expecting("an object");
    if (const JsonNode member = object[key]) return set(member, value);
    std::vector<Addition>& added = reshaped_[object.place_].added;
    std::erase_if(added, [&](const Addition& addition) { return addition.key == key; });
    added.push_back({position, std::string(key), value, {}, {}});
}

void JsonEdit::insert(JsonNode array, std::size_t position, const Json& value) {
    if (!array.is_array()) array.fail_expecting("a list");
    reshaped_[array.place_].added.push_back({position, {}, value, {}, {}});
}

void JsonEdit::remove(JsonNode node) {
    if (node.parent()) reshaped_[node.parent().place_].removed.push_back(node.place_);
}

void JsonEdit::copy(JsonNode node, JsonNode container, std::size_t position) {
    if (!container.is_object() && !container.is_array()) container.fail_expecting("a list");
    const std::string indent = spans_lines(node.source()) ? indent_at(node) : "";
    reshaped_[container.place_].added.push_back(
        {position, std::string(node.key()), {}, std::string(node.source()), indent});
}

void JsonEdit::move(JsonNode node, JsonNode container, std::size_t position) {
    copy(node, container, position);
    remove(node);
}

void JsonEdit::rename(JsonNode member, std::string_view key) {
    const std::size_t key_end = text_.bytes().rfind('"', member.offset() - 1) + 1;
    replaced_[member.start()] = {member.start(), key_end - member.start(), to_json(Json(key))};
}

// For appending, the first and the last two stand for all.
std::vector<JsonNode> JsonEdit::children_that_matter(JsonNode container, const Reshaping& reshaping) {
    const auto is_appended = [](const Addition& added) { return added.position == at_end; };
    if (!reshaping.removed.empty() || !std::all_of(reshaping.added.begin(), reshaping.added.end(), is_appended))
        return container.children();
    const JsonIndex* index = container.index_;
    std::vector<JsonNode> children;
    for (std::uint32_t end = index->next(container.place_); end > container.place_ + 1;) {
        end = children.size() < 2 ? index->child_holding(container.place_, end - 1) : container.place_ + 1;
        children.insert(children.begin(), JsonNode(index, end));
    }
    return children;
}

// Rewrites each gap between two children that stay, if anything is added to it or removed from it.
void JsonEdit::reshape(JsonNode container, Reshaping reshaping, std::vector<Splice>& out) const {
    const std::vector<JsonNode> children = children_that_matter(container, reshaping);
    const std::size_t count = children.size();
    const std::size_t opened = container.offset() + 1, closed = end_of(container) - 1;
    const auto between = [&](std::size_t from, std::size_t to) { return text_.bytes().substr(from, to - from); };
    std::sort(reshaping.removed.begin(), reshaping.removed.end());
    for (Addition& addition : reshaping.added) addition.position = std::min(addition.position, count);
    std::stable_sort(reshaping.added.begin(), reshaping.added.end(),
                     [](const Addition& a, const Addition& b) { return a.position < b.position; });

    std::string lead, trail;
    bool one_line = !spans_lines(container.source());
    // Finding the indent costs as much as the line is long, and most edits within one line need none.
    const auto has_lines = [](const Addition& added) { return spans_lines(added.written); };
    const bool stays_in_line = one_line &&
                               (count > 0 || (container.parent() && !spans_lines(container.parent().source()))) &&
                               std::none_of(reshaping.added.begin(), reshaping.added.end(), has_lines);
    const std::string outer = stays_in_line ? "" : indent_at(container);
    if (count > 0) {
        lead = between(opened, children.front().start());
        trail = between(end_of(children.back()), closed);
    } else {
        const bool numbers = container.is_array() && style_.numbers_on_one_line &&
                             std::all_of(reshaping.added.begin(), reshaping.added.end(),
                                         [](const Addition& added) { return added.value.is_number(); });
        one_line =
            numbers || style_.line_end.empty() || (container.parent() && !spans_lines(container.parent().source()));
        if (!one_line) lead = style_.line_end + outer + style_.indent;
        if (!one_line) trail = style_.line_end + outer;
    }
    std::string comma = spans_lines(lead) ? "," + lead : style_.comma;
    if (count > 1) comma = between(end_of(children[count - 2]), children.back().start());
    const std::size_t line_break = comma.rfind('\n');
    std::string inner = line_break == std::string::npos ? outer : comma.substr(line_break + 1);
    inner = inner.substr(0, inner.find_first_not_of(" \t")); // the comma may start its line
    // New elements are laid out like those already there.
    if (count > 0 && container.is_array() && !children.back().empty())
        one_line = !spans_lines(children.back().source());

    auto addition = reshaping.added.begin();
    std::size_t gap = 0; // the first child after the last one that stays
    for (std::size_t kept = 0; kept <= count; ++kept) {
        if (kept < count &&
            std::binary_search(reshaping.removed.begin(), reshaping.removed.end(), children[kept].place_))
            continue;
        std::string text;
        for (; addition != reshaping.added.end() && addition->position <= kept; ++addition) {
            text += text.empty() && gap == 0 ? lead : comma;
            if (container.is_object()) text += to_json(Json(addition->key)) + style_.colon;
            text += addition->written.empty()
                        ? style_.write(addition->value, inner, one_line)
                        : reindented(addition->written, addition->written_indent, inner, style_.line_end);
        }
        if (!text.empty() || gap != kept) {
            const bool nothing_before = text.empty() && gap == 0;
            if (kept == count) text += nothing_before ? "" : trail;
            else if (nothing_before) text += lead;
            else text += kept > 0 ? between(end_of(children[kept - 1]), children[kept].start()) : comma;
            const std::size_t from = gap == 0 ? opened : end_of(children[gap - 1]);
            out.push_back({from, (kept == count ? closed : children[kept].start()) - from, std::move(text)});
        }
        gap = kept + 1;
    }
}

std::vector<Splice> JsonEdit::splices() const {
    std::vector<Splice> all;
    for (const auto& [place, reshaping] : reshaped_) {
        pace_parts(all.size(), reshaped_.size());
        if (!reshaping.added.empty() || !reshaping.removed.empty())
            reshape({text_.root().index_, place}, reshaping, all);
    }
    all.reserve(all.size() + replaced_.size());
    for (const auto& [offset, splice] : replaced_) all.push_back(splice);
    const auto by_offset = [](const Splice& a, const Splice& b) { return a.offset < b.offset; };
    if (!std::is_sorted(all.begin(), all.end(), by_offset)) std::stable_sort(all.begin(), all.end(), by_offset);
    // Edits inside a value that is removed or replaced go with it.
    std::size_t done = 0;
    std::erase_if(all, [&](const Splice& splice) {
        if (splice.offset < done) return true;
        done = splice.offset + splice.removed;
        return false;
    });
    return all;
}

TextChange JsonEdit::finish() {
    TextChange made = change();
    *this = JsonEdit(JsonText(), JsonStyle());
    return made;
}

} // namespace diorama
