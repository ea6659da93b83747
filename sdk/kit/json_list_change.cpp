// Changes a JsonText without reading all of it again.
#include <diorama/kit/json_text.hpp>

#include "json_index.hpp"

#include <diorama/kit/error.hpp>

namespace diorama {
namespace {

// The new elements are read inside two brackets, which puts them as deep as they will be.
constexpr std::uint32_t wrapping = 2;

// The last element to begin at or before an offset in the list, or else the list itself.
std::uint32_t element_up_to(const JsonIndex& index, std::uint32_t list, std::size_t offset) {
    const auto has_begun = [&](const JsonIndex::Entry& entry) { return entry.begin <= offset; };
    const auto later = std::partition_point(index.entries.begin(), index.entries.end(), has_begun);
    const auto place = static_cast<std::uint32_t>(later - index.entries.begin() - 1);
    return place == list ? list : index.child_holding(list, place);
}

// The amounts wrap round to go back.
void shift_entry(JsonIndex::Entry& entry, std::uint32_t bytes, std::uint32_t places) {
    entry.begin += bytes;
    entry.extent += entry.is_container ? places : bytes;
    if (entry.key != 0) entry.key += bytes;
}

} // namespace

ListChanges JsonText::list_changes(std::string_view change) const try {
    const std::size_t most_bytes = bytes().size() / 2 + 4096; // beyond which reading all is quicker
    if (change.size() > most_bytes || bytes().size() + change.size() >= JsonIndex::byte_limit) return {};
    std::vector<Splice> splices = decode_splices(change);
    ListChanges changes;
    auto next = splices.begin();
    std::size_t span = 0;
    for (const JsonNode list : root().object()) {
        const std::size_t end = index_->end(list.place_);
        const auto first = next;
        for (std::size_t done = list.offset() + 1; next != splices.end(); ++next) {
            if (next->offset < done || next->offset >= end || next->removed >= end - next->offset) break;
            done = next->offset + next->removed;
        }
        if (first == next) continue;
        span += std::prev(next)->offset + std::prev(next)->removed - first->offset;
        if (span > most_bytes || !list.is_array() || root()[list.key()] != list) return {};
        changes.push_back(list_change(list, {std::move_iterator(first), std::move_iterator(next)}));
    }
    return next == splices.end() ? changes : ListChanges();
} catch (const Error&) {
    return {};
}

ListChange JsonText::list_change(JsonNode list, std::vector<Splice> splices) const {
    const JsonIndex& index = *index_;
    const std::size_t from = splices.front().offset, to = splices.back().offset + splices.back().removed;
    ListChange found;
    found.key = list.key();
    found.list_ = list.place_;
    const std::uint32_t list_end = index.next(list.place_);
    const std::uint32_t first = element_up_to(index, list.place_, from);
    found.first_ = first == list.place_ ? first + 1 : first;
    found.from_ = first == list.place_ ? list.offset() + 1 : index.entries[first].begin;
    std::uint32_t last = element_up_to(index, list.place_, to);
    if (last == list.place_) ++last;
    else if (index.end(last) < to) last = index.next(last);
    found.end_ = last == list_end ? last : index.next(last);
    found.to_ = last == list_end ? index.end(list.place_) - 1 : index.end(last);

    for (Splice& splice : splices) splice.offset -= found.from_;
    const std::string elements = spliced(bytes().substr(found.from_, found.to_ - found.from_), splices);
    found.piece_ = owning("[[" + elements + "]]");
    for (std::uint32_t place = found.first_; place != list_end; place = index.next(place))
        ++(place < found.end_ ? found.removed : found.following);
    const bool leaves_a_comma = found.added().empty() && (found.first_ != list.place_ + 1 || found.following != 0);
    if (leaves_a_comma || found.piece_.root().size() != 1) fail("These are not elements of the list");
    return found;
}

void JsonText::apply(const ListChanges& changes) {
    if (index_.use_count() > 1 || index_->owned.empty()) {
        const auto own = std::make_shared<JsonIndex>(*index_);
        own->bytes = own->owned = bytes();
        index_ = own;
    }
    // Beforehand, so that a lack of memory leaves the text as it was.
    const auto make_room = [&]<class Items>(Items JsonIndex::*part) {
        Items& items = (*index_).*part;
        std::size_t needed = items.size();
        for (const ListChange& change : changes) needed += ((*change.piece_.index_).*part).size();
        if (needed > items.capacity()) items.reserve(needed + needed / 2);
    };
    make_room(&JsonIndex::unescaped);
    make_room(&JsonIndex::entries);
    make_room(&JsonIndex::owned);
    std::for_each(changes.rbegin(), changes.rend(), [&](const ListChange& change) { graft(change); });
}

void JsonText::graft(const ListChange& change) {
    JsonIndex& index = *index_;
    const JsonIndex& piece = *change.piece_.index_;
    const std::string_view elements = piece.bytes.substr(wrapping, piece.bytes.size() - wrapping - wrapping);
    const auto bytes_grown = static_cast<std::uint32_t>(elements.size() - (change.to_ - change.from_));
    index.bytes = index.owned.replace(change.from_, change.to_ - change.from_, elements);

    const auto added = static_cast<std::uint32_t>(piece.entries.size() - wrapping);
    const std::uint32_t removed = change.end_ - change.first_;
    for (auto entry = index.entries.begin() + change.end_; entry != index.entries.end(); ++entry) {
        shift_entry(*entry, bytes_grown, added - removed);
        if (entry->parent >= change.end_) entry->parent += added - removed;
    }
    index.entries.front().extent += added - removed;
    index.entries[change.list_].extent += added - removed;
    const auto first = index.entries.begin() + change.first_;
    if (added > removed) index.entries.insert(first, added - removed, {});
    else index.entries.erase(first, first + (removed - added));
    const auto piece_offset = static_cast<std::uint32_t>(change.from_ - wrapping);
    const std::uint32_t piece_place = change.first_ - wrapping;
    for (std::uint32_t place = wrapping; place < piece.entries.size(); ++place) {
        JsonIndex::Entry& entry = index.entries[place + piece_place] = piece.entries[place];
        shift_entry(entry, piece_offset, piece_place);
        entry.parent = entry.parent < wrapping ? change.list_ : entry.parent + piece_place;
    }

    const auto later = index.unescaped.erase(index.unescaped.begin() + index.unescaped_from(change.from_),
                                             index.unescaped.begin() + index.unescaped_from(change.to_));
    for (auto string = later; string != index.unescaped.end(); ++string) string->quote += bytes_grown;
    auto string = index.unescaped.insert(later, piece.unescaped.begin(), piece.unescaped.end());
    for (std::size_t left = piece.unescaped.size(); left > 0; --left) string++->quote += piece_offset;
}

} // namespace diorama
