// Parts a text, and finds and joins its parts.
#include <diorama/kit/json_parts.hpp>

#include "json_reshape.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

namespace diorama {
namespace {

// Gathers the bytes that lie in a range, of stretches that are given in order.
class Gatherer {
public:
    Gatherer(std::size_t from, std::size_t to) : from_(from), to_(to) { bytes.reserve(to - from); }

    void add(const JsonPart& part) {
        const std::string_view own = part.own;
        std::size_t done = 0;
        for (const JsonPart::List& list : part.lists) {
            add(own.substr(done, list.at - done));
            add(list);
            done = list.at;
        }
        add(own.substr(done));
    }

    std::string bytes;

private:
    void add(std::string_view stretch) {
        const std::size_t from = std::max(from_, at_), to = std::min(to_, at_ + stretch.size());
        if (from < to) bytes.append(stretch.substr(from - at_, to - from));
        at_ += stretch.size();
    }

    void add(const JsonPart::List& list) {
        const std::size_t opened = at_;
        std::size_t position = list.position_at(from_ - std::min(from_, at_));
        for (at_ += list.begin_of(position); position < list.ends.size() && at_ < to_; ++position)
            add(list.elements[position]);
        at_ = opened + list.begin_of(list.ends.size());
        add(list.trail);
    }

    std::size_t from_, to_, at_ = 0;
};

} // namespace

std::size_t JsonPart::size() const {
    std::size_t bytes = own.size();
    for (const List& list : lists) bytes += list.size();
    return bytes;
}

JsonParts::JsonParts(const JsonText& text, std::vector<std::string_view> keys)
    : keys_(std::move(keys)), style_(text.style()), root_(part_of(text.root(), 0)) {
    root_.own += text.bytes().substr(root_.size());
}

JsonPart JsonParts::part_of(JsonNode value, std::size_t from, std::string_view within) const {
    const std::string_view source = value.source();
    const std::string_view bytes(source.data() - value.offset(), value.offset() + source.size());
    JsonPart part{.lead = value.offset() - from};
    const auto part_list = [&](JsonNode array, auto key) {
        const std::size_t opened = array.offset() + 1, count = array.size();
        part.own += bytes.substr(from, opened - from);
        JsonPart::List list{static_cast<std::size_t>(key - keys_.begin()), part.own.size()};
        list.elements.reserve(count);
        list.ends.reserve(count);
        from = opened;
        for (const JsonNode element : array) {
            if (list.ends.size() % 1024 == 1023) checkpoint(list.ends.size(), count);
            from += list.elements.push_back(part_of(element, from, *key)).size();
            list.ends.push_back(static_cast<std::uint32_t>(from - opened));
        }
        list.trail = bytes.substr(from, bytes.find(']', from) - from);
        from += list.trail.size();
        part.lists.push_back(std::move(list));
    };
    if (value.is_array() && !within.empty()) {
        const auto key = std::find_if(keys_.begin(), keys_.end(), [&](std::string_view one) {
            return one.starts_with(within) && one.substr(within.size()) == "[]";
        });
        if (key != keys_.end()) part_list(value, key);
    }
    for (const JsonNode member : value.is_object() ? value : JsonNode()) {
        const auto key = member.is_array() ? std::find(keys_.begin(), keys_.end(), member.key()) : keys_.end();
        if (key != keys_.end() && value[*key] == member) part_list(member, key);
    }
    part.own += bytes.substr(from);
    return part;
}

bool JsonParts::has_list(std::size_t list, const PartPath& owner) const {
    const std::vector<JsonPart::List>& lists = find(owner).part->lists;
    return std::any_of(lists.begin(), lists.end(), [&](const auto& one) { return one.key == list; });
}

JsonParts::FoundList JsonParts::find_list(const Found& owner, std::size_t key) {
    std::size_t opened = owner.begin - owner.part->lead;
    for (const JsonPart::List& list : owner.part->lists) {
        if (list.key == key) return {list, opened + list.at};
        opened += list.size();
    }
    fail("There is no such list");
}

JsonParts::Found JsonParts::find(std::span<const ListPlace> path) const {
    Found found{&root_, root_.lead, size()};
    for (const auto [key, position] : path) {
        const auto [list, opened] = find_list(found, key);
        if (position >= list.ends.size()) fail("There is no such element");
        const JsonPart& part = list.elements[position];
        found = {&part, opened + list.begin_of(position) + part.lead, opened + list.ends[position]};
    }
    return found;
}

std::string JsonParts::between(std::size_t from, std::size_t to) const {
    Gatherer gatherer(from, to);
    gatherer.add(root_);
    return std::move(gatherer.bytes);
}

std::string JsonParts::indent_at(std::size_t offset) const {
    if (style_.line_end.empty()) return {};
    for (std::size_t reach = 64;; reach *= 4) {
        const std::size_t from = offset - std::min(offset, reach);
        const std::optional<std::string> indent = last_indent(between(from, offset + 1));
        if (indent || from == 0) return indent.value_or("");
    }
}

JsonText JsonParts::text_at(const PartPath& path) const {
    const Found found = find(path);
    return JsonText::owning(between(found.begin, found.end));
}

JsonText JsonParts::changed(std::string_view change) const {
    return JsonText::owning(spliced(bytes(), decode_splices(change)));
}

} // namespace diorama
