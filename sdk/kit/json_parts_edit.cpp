#include <diorama/kit/json_parts.hpp>

#include "json_reshape.hpp"

#include <diorama/kit/progress.hpp>

namespace diorama {
namespace {

std::string_view lead_of(const JsonPart& part) { return std::string_view(part.own).substr(0, part.lead); }

} // namespace

class JsonParts::WrittenList final : public WrittenContainer {
public:
    WrittenList(const JsonParts& text, const JsonPart& owner, const JsonPart::List& list, std::size_t first_byte)
        : text_(text), owner_(owner), list_(list) {
        count = list.ends.size();
        opened = first_byte;
        closed = opened + list.size();
        one_line = is_one_line(list);
        if (count > 0 && has_contents(list.elements.back())) elements_on_one_line = is_one_line(list.elements.back());
    }

    std::size_t start_of(std::size_t child) const override {
        return opened + list_.begin_of(child) + list_.elements[child].lead;
    }
    std::size_t end_of(std::size_t child) const override { return opened + list_.ends[child]; }
    std::string between(std::size_t from, std::size_t to) const override { return text_.between(from, to); }
    std::string indent() const override { return text_.indent_at(opened - 1); }
    bool parent_is_one_line() const override { return is_one_line(owner_); }

private:
    static std::string_view value_of(const JsonPart& part) {
        return std::string_view(part.own).substr(part.lead, part.own.find_last_not_of(" \t\r\n") + 1 - part.lead);
    }
    static bool has_contents(const JsonPart& part) {
        const std::string_view value = value_of(part);
        return (value[0] == '{' || value[0] == '[') && value.find_first_not_of(" \t\r\n", 1) + 1 != value.size();
    }
    // Its two ends stand for all of it.
    static bool is_one_line(const JsonPart::List& list) {
        return !spans_lines(list.trail) && (list.ends.empty() || (!spans_lines(lead_of(list.elements.front())) &&
                                                                  !spans_lines(lead_of(list.elements.back())) &&
                                                                  is_one_line(list.elements.back())));
    }
    static bool is_one_line(const JsonPart& part) {
        return !spans_lines(value_of(part)) &&
               std::all_of(part.lists.begin(), part.lists.end(), [](const auto& list) { return is_one_line(list); });
    }

    const JsonParts& text_;
    const JsonPart& owner_;
    const JsonPart::List& list_;
};

// The first element of each list stays, to show how they are laid out.
void PartsEdit::abridge(const JsonPart& part, std::size_t from, std::string& bytes, std::vector<Gap>& gaps) {
    for (const JsonPart::List& list : part.lists) {
        bytes.append(part.own, from, list.at - from);
        from = list.at;
        if (!list.ends.empty()) {
            abridge(list.elements.front(), 0, bytes, gaps);
            gaps.push_back({bytes.size(), list.ends.back() - list.ends.front()});
        }
        bytes += list.trail;
    }
    bytes.append(part.own, from);
}

PartsEdit::Opened PartsEdit::open(const PartPath& path, bool whole) {
    const auto [part, begin, end] = text_.find(path);
    const std::pair key(begin, !whole && !part->lists.empty() && !opened_.contains({begin, false}));
    auto piece = opened_.lower_bound(key);
    if (piece == opened_.end() || piece->first != key) {
        std::string bytes;
        std::vector<Gap> gaps;
        if (key.second) abridge(*part, part->lead, bytes, gaps);
        else bytes = text_.between(begin, end);
        JsonText text = JsonText::owning(std::move(bytes));
        JsonStyle style = style_;
        if (const auto indent = last_indent(lead_of(*part))) style.margin = *indent;
        else if (spans_lines(text.bytes())) style.margin = text_.indent_at(begin);
        else style.line_end.clear(); // it shares its line
        const JsonNode root = text.root();
        piece = opened_.emplace_hint(piece, key, Piece{root, {std::move(text), std::move(style)}, std::move(gaps)});
    }
    return {piece->second.edit, piece->second.node};
}

PartsEdit::Reshaping& PartsEdit::reshaping_at(const PartPath& place) {
    const JsonParts::Found owner = text_.find(std::span(place).first(place.size() - 1));
    const auto [list, opened] = JsonParts::find_list(owner, place.back().list);
    return reshaped_.try_emplace(opened, Reshaping{owner.part, &list}).first->second;
}

void PartsEdit::insert(const PartPath& place, Json value) {
    reshaping_at(place).added.push_back({.position = place.back().position, .value = std::move(value)});
}

void PartsEdit::remove(const PartPath& path) {
    text_.find(path);
    reshaping_at(path).removed.push_back(path.back().position);
}

void PartsEdit::move(const PartPath& path, const PartPath& place) {
    const JsonParts::Found found = text_.find(path);
    JsonAddition addition{.position = place.back().position, .written = text_.between(found.begin, found.end)};
    if (spans_lines(addition.written)) addition.written_indent = text_.indent_at(found.begin);
    reshaping_at(place).added.push_back(std::move(addition));
    remove(path);
}

std::vector<Splice> PartsEdit::splices() const {
    std::vector<Splice> all;
    for (const auto& [opened, reshaping] : reshaped_)
        reshape(JsonParts::WrittenList(text_, *reshaping.owner, *reshaping.list, opened), reshaping.added,
                reshaping.removed, style_, all);
    std::size_t done = 0;
    for (const auto& [key, piece] : opened_) {
        if (++done % 1024 == 0) checkpoint(done, opened_.size());
        for (Splice& splice : piece.edit.splices()) {
            const std::size_t from = splice.offset, to = from + splice.removed;
            for (const Gap gap : piece.gaps)
                if (gap.at <= to) (gap.at <= from ? splice.offset : splice.removed) += gap.size;
            all.emplace_back(std::move(splice)).offset += key.first;
        }
    }
    keep_outermost(all);
    return all;
}

TextChange PartsEdit::change() const {
    ChangeEncoder encoder;
    for (const Splice& splice : splices())
        encoder.add(splice.offset, text_.between(splice.offset, splice.offset + splice.removed), splice.inserted);
    return std::move(encoder.change);
}

} // namespace diorama
