#include <diorama/kit/json_text.hpp>

#include "json_reshape.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

void pace_parts(std::size_t done, std::size_t total) {
    if (done % 1024 == 1023) checkpoint(done, total);
}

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
    return last_indent({first, node.offset() + 1}).value_or(style_.margin);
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
        std::vector<JsonAddition>& added = reshaped_[node.place_].added;
        std::erase_if(added, [&](const JsonAddition& addition) { return members.contains(addition.key); });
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
    std::vector<JsonAddition>& added = reshaped_[object.place_].added;
    std::erase_if(added, [&](const JsonAddition& addition) { return addition.key == key; });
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

class JsonEdit::WrittenNode final : public WrittenContainer {
public:
    WrittenNode(const JsonEdit& edit, JsonNode node) : edit_(edit), node_(node), children_(node.children()) {
        is_object = node.is_object();
        one_line = !spans_lines(node.source());
        count = children_.size();
        opened = node.offset() + 1;
        closed = node.offset() + node.source().size() - 1;
        if (count > 0 && !is_object && !children_.back().empty())
            elements_on_one_line = !spans_lines(children_.back().source());
    }

    std::size_t start_of(std::size_t child) const override { return children_[child].start(); }
    std::size_t end_of(std::size_t child) const override {
        return children_[child].offset() + children_[child].source().size();
    }
    std::string between(std::size_t from, std::size_t to) const override {
        return std::string(edit_.text_.bytes().substr(from, to - from));
    }
    std::string indent() const override { return edit_.indent_at(node_); }
    bool parent_is_one_line() const override { return node_.parent() && !spans_lines(node_.parent().source()); }

    std::vector<std::size_t> positions_of(const std::vector<std::uint32_t>& places) const {
        std::vector<std::size_t> positions;
        positions.reserve(places.size());
        const auto is_before = [](JsonNode child, std::uint32_t place) { return child.place_ < place; };
        for (const std::uint32_t place : places)
            positions.push_back(std::lower_bound(children_.begin(), children_.end(), place, is_before) -
                                children_.begin());
        return positions;
    }

private:
    const JsonEdit& edit_;
    JsonNode node_;
    std::vector<JsonNode> children_;
};

std::vector<Splice> JsonEdit::splices() const {
    std::vector<Splice> all;
    for (const auto& [place, reshaping] : reshaped_) {
        pace_parts(all.size(), reshaped_.size());
        if (reshaping.added.empty() && reshaping.removed.empty()) continue;
        const WrittenNode container(*this, {text_.root().index_, place});
        reshape(container, reshaping.added, container.positions_of(reshaping.removed), style_, all);
    }
    all.reserve(all.size() + replaced_.size());
    for (const auto& [offset, splice] : replaced_) all.push_back(splice);
    keep_outermost(all);
    return all;
}

} // namespace diorama
