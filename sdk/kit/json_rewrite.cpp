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
    const auto shift = [&](const auto& one) {
        std::memmove(items + one.to, items + one.from, one.size * sizeof(Item));
    };
    for (const auto& stretch : stretches)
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

// Those within a stretch, from its start.
std::vector<Splice> splices_in(std::size_t from, std::size_t size, const std::vector<Splice>& splices) {
    std::vector<Splice> within;
    const auto is_before = [&](const Splice& splice) { return splice.offset < from; };
    for (auto splice = std::partition_point(splices.begin(), splices.end(), is_before);
         splice != splices.end() && splice->offset - from <= size; ++splice)
        within.push_back({splice->offset - from, splice->removed, splice->inserted});
    return within;
}

} // namespace

struct JsonRewrite::State {
    // What the gaps before some value or byte of the excerpt hold.
    struct Passed {
        std::uint32_t places = 0, bytes = 0;
    };
    // What the index holds beside those, on one side of the flip.
    struct Side {
        std::size_t size = 0;
        std::vector<std::pair<std::uint32_t, JsonIndex::Entry>> entries; // with their places
        std::vector<std::size_t> copies; // where the unescaped copies of what is left out are listed
    };
    // A string that splices reach into.
    struct Patched {
        std::size_t gap;
        Halves splices;
        std::optional<std::size_t> copy; // among the sides' copies
    };

    JsonIndex& index;
    Halves whole;
    std::vector<JsonExcerpt::Gap> gaps;
    std::vector<Patched> patched;
    std::vector<Passed> passed{1}; // by the count of gaps
    std::vector<JsonRun> moves;    // by gap
    Side now, next;
    std::vector<JsonIndex::Unescaped> unescaped; // of the next side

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
            passed.push_back({places + gap.end - gap.first, bytes + static_cast<std::uint32_t>(gap.size + gap.growth)});
            moves.push_back({gap.first, gap.place + places, gap.end - gap.first, gap.holder.place_,
                             whole_place(gap.holder_place), static_cast<std::uint32_t>(gap.at + bytes - gap.from)});
            keep_until(gap.first);
            kept = gap.end;
        }
        keep_until(now.size = index.entries.size());
    }

    void take_in_entries(const JsonIndex& excerpt) {
        for (std::uint32_t place = 0; place < excerpt.entries.size(); ++place) {
            JsonIndex::Entry entry = excerpt.entries[place];
            entry.begin = whole_offset(entry.begin);
            entry.key = whole_offset(entry.key);
            entry.parent = whole_place(entry.parent);
            // A gap that follows a container's last value lies outside it.
            entry.extent = entry.is_container ? whole_place(entry.extent - 1) + 1 : whole_offset(entry.extent);
            next.entries.emplace_back(whole_place(place), entry);
        }
        next.size = excerpt.entries.size() + passed.back().places;
        for (const JsonExcerpt::Gap& gap : gaps)
            next.entries[gap.holder_place].second.text_has_escapes = index.entries[gap.holder.place_].text_has_escapes;
    }

    void take_in_strings(const JsonIndex& excerpt) {
        auto own = excerpt.unescaped.begin();
        const auto take_own_before = [&](std::size_t offset) {
            for (; own != excerpt.unescaped.end() && own->quote < offset; ++own)
                unescaped.emplace_back(*own).quote = whole_offset(own->quote);
        };
        unescaped.reserve(index.unescaped.size() + excerpt.unescaped.size());
        for (std::size_t number = 0; number < gaps.size(); ++number) {
            const JsonExcerpt::Gap& gap = gaps[number];
            take_own_before(gap.at);
            if (std::vector<Splice> within = splices_in(gap.from, gap.size, whole.next); !within.empty()) {
                patched.push_back({number, {index.bytes.substr(gap.from), std::move(within)}, {}});
                if (index.entries[gap.holder.place_].text_has_escapes) patched.back().copy = now.copies.size();
            }
            const auto from = static_cast<std::uint32_t>(gap.holder.is_text() ? gap.holder.offset() : gap.from);
            for (std::size_t one = index.place_of_unescaped(from);
                 one < index.unescaped.size() && index.unescaped[one].quote < gap.from + gap.size; ++one) {
                now.copies.push_back(one);
                next.copies.push_back(unescaped.size());
                unescaped.push_back({index.unescaped[one].quote + moves[number].bytes,
                                     index.unescaped[one].verbatim_size + static_cast<std::uint32_t>(gap.growth)});
            }
        }
        take_own_before(SIZE_MAX);
    }

    void shift_entries(const JsonRun& move) {
        const std::span<JsonIndex::Entry> entries(index.entries.data() + move.to, move.size);
        const auto places = static_cast<std::uint32_t>(move.to - move.from);
        const std::uint32_t bytes = move.bytes, old_holder = move.holder_from, new_holder = move.holder_to;
        if (bytes == 0 && places == 0 && old_holder == new_holder) return;
        for (JsonIndex::Entry& entry : entries) {
            entry.begin += bytes;
            entry.key += entry.key ? bytes : 0;
            entry.extent += entry.is_container ? places : bytes;
            entry.parent = entry.parent == old_holder ? new_holder : entry.parent + places;
        }
    }

    void flip_entries() {
        index.entries.resize(std::max(now.size, next.size));
        move_stretches(index.entries.data(), moves);
        for (JsonRun& move : moves) {
            shift_entries(move);
            move = {move.to, move.from, move.size, move.holder_to, move.holder_from, 0 - move.bytes};
        }
        for (const auto& [place, entry] : next.entries) index.entries[place] = entry;
        index.entries.resize(next.size);
    }

    void flip_strings() {
        for (Patched& text : patched) {
            JsonIndex::Unescaped* copy = text.copy ? &index.unescaped[now.copies[*text.copy]] : nullptr;
            if (copy) text.splices.flip(copy->text, copy->first);
            else text.splices.next.swap(text.splices.last);
        }
        for (std::size_t copy = 0; copy < now.copies.size(); ++copy) {
            JsonIndex::Unescaped &from = index.unescaped[now.copies[copy]], &to = unescaped[next.copies[copy]];
            to.text.swap(from.text);
            to.first = from.first;
        }
        index.unescaped.swap(unescaped);
    }
};

bool JsonRewrite::is_possible(const JsonText& text) {
    return text.index_.use_count() == 1 && !text.index_->owned.empty();
}

JsonRewrite::JsonRewrite(JsonText& text, const JsonExcerpt& after, std::vector<Splice> splices)
    : state_(std::make_unique<State>(State{*text.index_, {text.bytes(), std::move(splices)}, after.gaps_})) {
    State& state = *state_;
    state.plan_moves();
    state.take_in_entries(*after.text_.index_);
    state.take_in_strings(*after.text_.index_);

    JsonIndex& index = state.index;
    if (state.next.size > index.entries.capacity()) index.entries.reserve(state.next.size + state.next.size / 8);
    for (const State::Patched& patched : state.patched) {
        if (!patched.copy) continue;
        JsonIndex::Unescaped& copy = index.unescaped[state.now.copies[*patched.copy]];
        make_room(copy.text, copy.first, patched.splices.room);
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
    JsonDirectory::Carrier directories(index, state.moves);
    std::size_t first = index.owned.size() - index.bytes.size();
    state.whole.flip(index.owned, first);
    index.bytes = std::string_view(index.owned).substr(first);
    state.flip_strings();
    state.flip_entries();
    std::swap(state.now, state.next);
    directories.put_back();
}

bool JsonRewrite::moves_values() const {
    return std::any_of(state_->moves.begin(), state_->moves.end(),
                       [](const JsonRun& one) { return one.from != one.to; });
}

JsonNode JsonRewrite::in_whole(JsonNode in_excerpt) const {
    return {&state_->index, state_->whole_place(in_excerpt.place_)};
}

JsonNode JsonRewrite::follow(JsonNode value) const {
    // Each now leads back.
    const std::vector<JsonRun>& moves = state_->moves;
    const auto move = std::partition_point(moves.begin(), moves.end(),
                                           [&](const JsonRun& one) { return one.to + one.size <= value.place_; });
    if (move == moves.end() || value.place_ + (move->size == 0 ? 1 : 0) < move->to) return {};
    return {&state_->index, static_cast<std::uint32_t>(value.place_ + move->from - move->to)};
}

const std::vector<Splice>& JsonRewrite::splices_within(JsonNode text) const {
    static const std::vector<Splice> none;
    for (const State::Patched& patched : state_->patched)
        if (state_->moves[patched.gap].holder_from == text.place_) return patched.splices.next;
    return none;
}

} // namespace diorama
