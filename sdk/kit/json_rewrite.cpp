#include <diorama/kit/json_excerpt.hpp>

#include "json_index.hpp"

#include <cstring>
#include <span>

namespace diorama {
namespace {

struct Shifted {
    std::size_t from, to, size;
};

// They are in order, and do not overlap either before or after.
template <class Item, class Stretches>
void move_stretches(Item* items, const Stretches& stretches) {
    const auto shift = [&](const Shifted& one) {
        std::memmove(items + one.to, items + one.from, one.size * sizeof(Item));
    };
    for (const Shifted& stretch : stretches)
        if (stretch.to < stretch.from) shift(stretch);
    for (auto stretch = stretches.rbegin(); stretch != stretches.rend(); ++stretch)
        if (stretch->to > stretch->from) shift(*stretch);
}

// The bytes lie in the buffer from `first` on, so that they can grow at both ends.
void make_room(std::string& buffer, std::size_t& first, std::size_t room) {
    if (first >= room && buffer.capacity() - buffer.size() >= room) return;
    const std::size_t size = buffer.size() - first, spare = room + size / 32;
    std::string larger;
    larger.reserve(size + 2 * spare);
    buffer = std::move(larger.append(spare, ' ').append(buffer, first));
    first = spare;
}

// The longest stretch between the splices stays where it is.
void splice_in_place(std::string& buffer, std::size_t& first, const std::vector<Splice>& splices,
                     std::vector<Shifted>& stretches) {
    stretches.clear();
    std::size_t from = first, to = first;
    const auto keep_until = [&](std::size_t end) {
        stretches.push_back({from, to, end - from});
        to += end - from;
    };
    for (const Splice& splice : splices) {
        keep_until(first + splice.offset);
        from = first + splice.offset + splice.removed;
        to += splice.inserted.size();
    }
    keep_until(buffer.size());
    const Shifted longest = *std::max_element(stretches.begin(), stretches.end(),
                                              [](const Shifted& a, const Shifted& b) { return a.size < b.size; });
    for (Shifted& stretch : stretches) stretch.to += longest.from - longest.to; // which may wrap round

    const std::size_t end = stretches.back().to + stretches.back().size;
    buffer.resize(std::max(buffer.size(), end));
    move_stretches(buffer.data(), stretches);
    for (std::size_t i = 0; i < splices.size(); ++i)
        splices[i].inserted.copy(&buffer[stretches[i].to + stretches[i].size], std::string::npos);
    buffer.resize(end);
    first = stretches.front().to;
}

// Splices, and those that undo them.
struct Halves {
    Halves(std::string_view bytes, std::vector<Splice> splices) : next(std::move(splices)) {
        std::size_t growth = 0; // wraps round when the text shrinks
        for (const auto& [offset, removed, inserted] : next) {
            last.push_back({offset + growth, inserted.size(), std::string(bytes.substr(offset, removed))});
            growth += inserted.size() - removed;
            room += inserted.size() + removed;
        }
        stretches.reserve(next.size() + 1);
    }

    void flip(std::string& buffer, std::size_t& first) {
        splice_in_place(buffer, first, next, stretches);
        next.swap(last);
    }

    std::vector<Splice> next, last;
    std::size_t room = 0;
    std::vector<Shifted> stretches;
};

std::vector<Splice> splices_in(JsonNode text, const std::vector<Splice>& splices) {
    std::vector<Splice> within;
    const std::size_t first = text.offset() + 1;
    for (const Splice& splice : splices)
        if (text.is_text() && splice.offset >= first && splice.offset - first <= text.verbatim_size())
            within.push_back({splice.offset - first, splice.removed, splice.inserted});
    return within;
}

} // namespace

struct JsonRewrite::State {
    // What the gaps before some value or byte of the excerpt hold.
    struct Passed {
        std::uint32_t places = 0, bytes = 0;
    };
    // Of the entries of one gap. The amount wraps round to go back.
    struct Move : Shifted {
        std::uint32_t bytes;
    };
    // What the index holds beside those, on one side of the flip.
    struct Side {
        std::size_t size = 0;
        std::uint32_t bulk = 0;
        std::vector<std::pair<std::uint32_t, JsonIndex::Entry>> entries; // with their places
        std::size_t copy = 0; // where a long string's unescaped copy is listed
    };

    JsonIndex& index;
    Halves whole, within;
    std::vector<JsonExcerpt::Gap> gaps;
    std::vector<Passed> passed{1}; // by the count of gaps
    std::vector<Move> moves;
    Side now, next;
    std::vector<JsonIndex::Unescaped> unescaped; // of the next side
    bool has_copy = false;
    std::vector<std::uint32_t> members;

    template <class IsBefore>
    std::size_t count_gaps(IsBefore is_before) const {
        return static_cast<std::size_t>(std::partition_point(gaps.begin(), gaps.end(), is_before) - gaps.begin());
    }
    std::uint32_t whole_offset(std::uint32_t offset) const {
        return offset + passed[count_gaps([&](const auto& gap) { return gap.at < offset; })].bytes;
    }
    std::uint32_t whole_place(std::uint32_t place) const {
        return place + passed[count_gaps([&](const auto& gap) { return gap.place <= place; })].places;
    }

    void plan_moves() {
        std::uint32_t kept = 0;
        const auto keep_until = [&](std::size_t end) {
            for (; kept < end; ++kept) now.entries.emplace_back(kept, index.entries[kept]);
        };
        for (const JsonExcerpt::Gap& gap : gaps) {
            const auto [places, bytes] = passed.back();
            const auto from = static_cast<std::uint32_t>(gap.from), at = static_cast<std::uint32_t>(gap.at) + bytes;
            passed.push_back({places + gap.end - gap.first, bytes + static_cast<std::uint32_t>(gap.size + gap.growth)});
            moves.push_back({{gap.first, gap.place + places, gap.end - gap.first}, at - from});
            keep_until(gap.first);
            kept = gap.end;
            for (std::size_t one = index.place_of_unescaped(from);
                 one < index.unescaped.size() && index.unescaped[one].quote < gap.from + gap.size; ++one)
                unescaped.emplace_back(index.unescaped[one]).quote += at - from;
        }
        keep_until(now.size = index.entries.size());
    }

    void take_in(const JsonIndex& excerpt) {
        for (std::uint32_t place = 0; place < excerpt.entries.size(); ++place) {
            JsonIndex::Entry entry = excerpt.entries[place];
            entry.begin = whole_offset(entry.begin);
            entry.key = whole_offset(entry.key);
            entry.parent = whole_place(entry.parent);
            // A gap that follows a member lies outside it.
            const bool is_in_bulk = place > next.bulk && place < excerpt.next(next.bulk);
            if (!entry.is_container) entry.extent = whole_offset(entry.extent);
            else entry.extent = is_in_bulk ? whole_place(entry.extent - 1) + 1 : whole_place(entry.extent);
            next.entries.emplace_back(whole_place(place), entry);
        }
        next.size = excerpt.entries.size() + passed.back().places;
        for (const JsonIndex::Unescaped& one : excerpt.unescaped)
            unescaped.emplace_back(one).quote = whole_offset(one.quote);

        JsonIndex::Entry& bulk = next.entries[next.bulk].second;
        has_copy = index.entries[now.bulk].text_has_escapes;
        if (has_copy) {
            bulk.text_has_escapes = true;
            now.copy = index.place_of_unescaped(index.entries[now.bulk].begin);
            unescaped.push_back({bulk.begin, index.unescaped[now.copy].verbatim_size +
                                                 static_cast<std::uint32_t>(gaps.front().growth)});
        }
        std::sort(unescaped.begin(), unescaped.end(), [](const auto& a, const auto& b) { return a.quote < b.quote; });
        while (has_copy && unescaped[next.copy].quote != bulk.begin) ++next.copy;
    }

    void shift_entries(const Move& move) {
        const std::span<JsonIndex::Entry> entries(index.entries.data() + move.to, move.size);
        const auto places = static_cast<std::uint32_t>(move.to - move.from);
        const std::uint32_t bytes = move.bytes, old_bulk = now.bulk, new_bulk = next.bulk;
        if (bytes == 0 && places == 0 && old_bulk == new_bulk) return;
        for (JsonIndex::Entry& entry : entries) {
            entry.begin += bytes;
            entry.key += entry.key ? bytes : 0;
            entry.extent += entry.is_container ? places : bytes;
            entry.parent = entry.parent == old_bulk ? new_bulk : entry.parent + places;
        }
    }

    void flip_entries() {
        index.entries.resize(std::max(now.size, next.size));
        move_stretches(index.entries.data(), moves);
        for (Move& move : moves) {
            shift_entries(move);
            move = {{move.to, move.from, move.size}, 0 - move.bytes};
        }
        for (const auto& [place, entry] : next.entries) index.entries[place] = entry;
        index.entries.resize(next.size);
    }
};

bool JsonRewrite::is_possible(const JsonText& text) {
    return text.index_.use_count() == 1 && !text.index_->owned.empty();
}

JsonRewrite::JsonRewrite(JsonText& text, const JsonExcerpt& after, std::vector<Splice> splices) {
    const JsonNode old_bulk = after.whole_bulk_;
    Halves within(old_bulk.source().substr(1), splices_in(old_bulk, splices));
    state_ = std::make_unique<State>(
        State{*text.index_, {text.bytes(), std::move(splices)}, std::move(within), after.gaps_});
    State& state = *state_;
    state.now.bulk = old_bulk.place_;
    state.next.bulk = after.bulk_.place_;
    state.plan_moves();
    state.take_in(*after.bulk_.index_);
    for (const JsonNode member : after.bulk_) state.members.push_back(state.whole_place(member.place_));

    JsonIndex& index = state.index;
    if (state.next.size > index.entries.capacity()) index.entries.reserve(state.next.size + state.next.size / 8);
    if (state.has_copy) {
        JsonIndex::Unescaped& copy = index.unescaped[state.now.copy];
        make_room(copy.text, copy.first, state.within.room);
    }
    std::size_t first = index.owned.size() - index.bytes.size();
    make_room(index.owned, first, state.whole.room);
    index.bytes = std::string_view(index.owned).substr(first);
}

JsonRewrite::JsonRewrite(JsonRewrite&&) noexcept = default;
JsonRewrite::~JsonRewrite() = default;

void JsonRewrite::flip() {
    State& state = *state_;
    JsonIndex& index = state.index;
    std::size_t first = index.owned.size() - index.bytes.size();
    state.whole.flip(index.owned, first);
    index.bytes = std::string_view(index.owned).substr(first);
    if (state.has_copy) {
        JsonIndex::Unescaped &from = index.unescaped[state.now.copy], &to = state.unescaped[state.next.copy];
        state.within.flip(from.text, from.first);
        to.text.swap(from.text);
        to.first = from.first;
    } else {
        state.within.next.swap(state.within.last);
    }
    state.flip_entries();
    index.unescaped.swap(state.unescaped);
    std::swap(state.now, state.next);
}

bool JsonRewrite::moves_members() const {
    return std::any_of(state_->moves.begin(), state_->moves.end(),
                       [](const Shifted& one) { return one.from != one.to; });
}

std::vector<JsonNode> JsonRewrite::members() const {
    std::vector<JsonNode> nodes;
    nodes.reserve(state_->members.size());
    for (const std::uint32_t place : state_->members) nodes.push_back({&state_->index, place});
    return nodes;
}

JsonNode JsonRewrite::follow(JsonNode member) const {
    const std::size_t count = state_->count_gaps([&](const auto& gap) { return gap.end <= member.place_; });
    if (count == state_->gaps.size() || member.place_ < state_->gaps[count].first) return {};
    const JsonExcerpt::Gap& gap = state_->gaps[count];
    return {&state_->index, member.place_ - gap.first + gap.place + state_->passed[count].places};
}

const std::vector<Splice>& JsonRewrite::splices_within() const { return state_->within.next; }

} // namespace diorama
