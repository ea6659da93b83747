// Changes a parted text, and reads only the elements that the change touches.
#include <diorama/kit/json_parts.hpp>

#include <diorama/kit/error.hpp>

namespace diorama {
namespace {

using Splices = std::span<const Splice>;

// Changing a long list in one more place takes as long as reading this many bytes.
constexpr std::size_t run_cost = 1024;

// Beyond this many bytes, reading all is quicker.
std::size_t allowance_of(const JsonParts& text) { return text.size() / 2 + 16 * run_cost; }

// Takes off the first splices, as long as they pass the test.
template <class Test>
Splices take_while(Splices& splices, Test test) {
    const Splices taken = splices.first(std::find_if_not(splices.begin(), splices.end(), test) - splices.begin());
    splices = splices.subspan(taken.size());
    return taken;
}

std::size_t end_in(const JsonPart::List& list, std::size_t position) {
    return position == list.ends.size() ? list.size() : list.ends[position];
}

// What is put in just after a number may lengthen it.
std::size_t first_touched(const JsonPart::List& list, std::size_t offset) {
    const std::size_t position = list.position_at(offset);
    if (position == 0 || offset != list.begin_of(position)) return position;
    const char before = list.elements[position - 1].own.back();
    return before >= '0' && before <= '9' ? position - 1 : position;
}

JsonPart::List& list_in(JsonPart& part, std::size_t key) {
    return *std::find_if(part.lists.begin(), part.lists.end(), [&](const auto& list) { return list.key == key; });
}

// The amount wraps round to go back.
void shift_ends(JsonPart::List& list, std::size_t first, std::uint32_t amount) {
    if (amount == 0) return;
    constexpr std::size_t block = 8; // which the compiler adds at once
    std::span<std::uint32_t> ends = std::span(list.ends).subspan(first);
    for (; ends.size() >= block; ends = ends.subspan(block))
        for (std::uint32_t& end : ends.first<block>()) end += amount;
    for (std::uint32_t& end : ends) end += amount;
}

// Reads values inside as many brackets as will be round them, so that the limit of nesting holds. Gives the innermost.
JsonNode read_nested(JsonText& piece, std::size_t depth, const std::string& values) {
    piece = JsonText::owning(std::string(depth, '[') + values + std::string(depth, ']'));
    JsonNode list = piece.root();
    for (std::size_t level = 1; level < depth; ++level) {
        if (list.size() != 1) fail("These are not elements of the list");
        list = list[0];
    }
    return list;
}

// The innermost part that holds a byte. Its path is added to `path`, and `begin` moves on to its first byte.
const JsonPart& part_holding(const JsonPart& part, std::size_t offset, std::size_t& begin, PartPath& path) {
    std::size_t passed = begin;
    for (const JsonPart::List& list : part.lists) {
        const std::size_t opened = passed + list.at;
        passed += list.size();
        const std::size_t position = offset < opened ? list.ends.size() : list.position_at(offset - opened);
        if (position == list.ends.size()) continue;
        path.push_back({list.key, position});
        begin = opened + list.begin_of(position);
        return part_holding(list.elements[position], offset, begin, path);
    }
    return part;
}

} // namespace

class JsonParts::Differ {
public:
    explicit Differ(const JsonParts& text) : text_(text), allowance_(allowance_of(text)) {}

    // False, with nothing noted, unless all the splices lie within the part's lists.
    bool note_part(const JsonPart& part, std::size_t begin, Splices splices) {
        std::vector<Splices> shares;
        std::vector<std::size_t> openings;
        for (const JsonPart::List& list : part.lists) {
            const std::size_t opened = openings.emplace_back(begin + list.at);
            shares.push_back(take_while(splices, [&](const Splice& splice) {
                return splice.offset >= opened && splice.end() <= opened + list.size();
            }));
            begin += list.size();
        }
        if (!splices.empty()) return false;
        for (std::size_t i = 0; i < shares.size(); ++i) note_list(part.lists[i], openings[i], shares[i]);
        return true;
    }

    ListChanges changes;

private:
    void note_list(const JsonPart::List& list, std::size_t opened, Splices splices) {
        while (!splices.empty()) {
            const std::size_t first = first_touched(list, splices.front().offset - opened);
            std::size_t last = first;
            const Splices run = take_while(splices, [&](const Splice& splice) {
                const std::size_t next = first_touched(list, splice.offset - opened);
                if (next > last && end_in(list, next) - list.begin_of(last) > run_cost) return false;
                last = list.position_at(splice.end() - opened);
                return true;
            });
            owner_.push_back({list.key, first});
            const bool is_deeper = first == last && first < list.ends.size() &&
                                   note_part(list.elements[first], opened + list.begin_of(first), run);
            owner_.pop_back();
            if (!is_deeper) note_run(list, opened, first, last, run);
        }
    }

    void note_run(const JsonPart::List& list, std::size_t opened, std::size_t first, std::size_t last, Splices run) {
        const bool has_trail = last == list.ends.size();
        const std::size_t from = opened + list.begin_of(first), to = opened + end_in(list, last);
        std::vector<Splice> splices(run.begin(), run.end());
        std::size_t cost = run_cost + to - from;
        for (Splice& splice : splices) {
            splice.offset -= from;
            cost += splice.inserted.size();
        }
        if (cost > allowance_) fail("Reading all is quicker");
        allowance_ -= cost;

        ListChange& change = changes.emplace_back();
        change.owner = owner_;
        change.list = list.key;
        change.first = first;
        change.removed = last + (has_trail ? 0 : 1) - first;
        read(change, spliced(text_.between(from, to), splices), has_trail);
    }

    void read(ListChange& change, const std::string& elements, bool has_trail) const {
        const std::size_t depth = 2 * owner_.size() + 2;
        const std::string before = change.first == 0 ? "" : "{}"; // stands for the elements before them
        change.added = read_nested(change.piece_, depth, before + elements).children();
        if (change.first != 0) change.added.erase(change.added.begin());
        std::size_t done = 0;
        for (const JsonNode element : change.added)
            done += change.parts_
                        .emplace_back(text_.part_of(element, depth + before.size() + done, text_.keys_[change.list]))
                        .size();
        if (has_trail) change.trail_ = elements.substr(done);
        if (elements.find_first_not_of(" \t\r\n", done) != std::string::npos)
            fail("These are not elements of the list");
    }

    const JsonParts& text_;
    std::size_t allowance_;
    PartPath owner_;
};

std::vector<Splice> JsonParts::splices_of(std::string_view change) const {
    if (change.size() > allowance_of(*this) || size() + change.size() >= json_byte_limit) return {};
    std::vector<Splice> splices = decode_splices(change);
    std::size_t done = 0;
    for (const Splice& splice : splices) {
        if (splice.offset < done || std::max(splice.offset, splice.removed) > size()) return {};
        done = splice.end();
    }
    return splices;
}

ListChanges JsonParts::list_changes(std::string_view change) const try {
    Differ differ(*this);
    differ.note_part(root_, 0, splices_of(change));
    return std::move(differ.changes);
} catch (const Error&) {
    return {};
}

std::optional<OwnChange> JsonParts::own_change(std::string_view change) const try {
    std::vector<Splice> splices = splices_of(change);
    if (splices.empty()) return {};
    OwnChange own;
    std::size_t begin = 0;
    const JsonPart& part = part_holding(root_, splices.front().offset, begin, own.path);
    if (part.lists.empty() || splices.front().offset <= begin + part.lead ||
        splices.back().end() >= begin + part.size())
        return {};
    for (const JsonPart::List& list : part.lists) own.list_offsets_.push_back(list.at);
    for (Splice& splice : splices) {
        splice.offset -= begin;
        for (std::size_t i = 0; i < part.lists.size(); ++i) {
            const JsonPart::List& list = part.lists[i];
            if (splice.end() < list.at) own.list_offsets_[i] += splice.inserted.size() - splice.removed;
            else if (splice.offset > list.at + list.size()) splice.offset -= list.size();
            else return {};
        }
    }
    own.own_ = spliced(part.own, splices);

    const std::size_t depth = 2 * own.path.size();
    own.value = read_nested(own.piece_, depth, own.own_.substr(part.lead));
    if (depth != 0) own.value = own.value.size() == 1 ? own.value[0] : JsonNode();
    if (!own.value.is_object()) return {};
    // The brackets that the lists go between must still be those of their keys.
    const JsonPart read = part_of(own.value, depth);
    if (read.lists.size() != part.lists.size()) return {};
    for (std::size_t i = 0; i < part.lists.size(); ++i)
        if (read.lists[i].key != part.lists[i].key || part.lead + read.lists[i].at != own.list_offsets_[i] ||
            read.lists[i].size() != 0)
            return {};
    return own;
} catch (const Error&) {
    return {};
}

void JsonParts::apply(OwnChange change) {
    const std::size_t growth = change.own_.size() - find(change.path).part->own.size();
    JsonPart* part = &root_;
    for (const auto [key, position] : change.path) {
        JsonPart::List& list = list_in(*part, key);
        shift_ends(list, position, static_cast<std::uint32_t>(growth));
        part = &list.elements[position];
    }
    part->own = std::move(change.own_);
    for (std::size_t i = 0; i < part->lists.size(); ++i) part->lists[i].at = change.list_offsets_[i];
}

void JsonParts::apply(ListChanges changes) {
    // For each change, the lists from the root down to its own.
    std::vector<std::vector<JsonPart::List*>> routes;
    std::map<JsonPart::List*, std::size_t> additions;
    for (const ListChange& change : changes) {
        std::vector<JsonPart::List*>& route = routes.emplace_back();
        JsonPart* part = &root_;
        for (const auto [key, position] : change.owner)
            part = &route.emplace_back(&list_in(*part, key))->elements[position];
        additions[route.emplace_back(&list_in(*part, change.list))] += change.parts_.size();
    }
    // Beforehand, so that a lack of memory leaves the text as it was.
    for (const auto& [list, count] : additions) {
        list->elements.reserve(list->ends.size() + count);
        list->ends.reserve(list->elements.capacity());
    }

    for (std::size_t left = changes.size(); left-- > 0;) {
        ListChange& change = changes[left];
        JsonPart::List& list = *routes[left].back();
        const std::size_t size_before = list.size(), end_before = list.begin_of(change.first + change.removed);
        const auto first = list.ends.begin() + static_cast<std::ptrdiff_t>(change.first);
        const auto growth = std::ssize(change.parts_) - static_cast<std::ptrdiff_t>(change.removed);
        if (growth > 0) list.ends.insert(first, growth, 0);
        else list.ends.erase(first, first - growth);
        std::size_t position = change.first;
        for (const JsonPart& part : change.parts_) {
            list.ends[position] = static_cast<std::uint32_t>(list.begin_of(position) + part.size());
            ++position;
        }
        shift_ends(list, position, static_cast<std::uint32_t>(list.begin_of(position) - end_before));
        list.elements.replace(change.first, change.removed, change.parts_.begin(), change.parts_.size());
        if (change.trail_) list.trail = std::move(*change.trail_);
        for (std::size_t level = 0; level < change.owner.size(); ++level)
            shift_ends(*routes[left][level], change.owner[level].position,
                       static_cast<std::uint32_t>(list.size() - size_before));
    }
}

} // namespace diorama
