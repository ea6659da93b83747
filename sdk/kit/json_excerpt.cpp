#include <diorama/kit/json_excerpt.hpp>

#include "json_index.hpp"

#include <diorama/kit/error.hpp>

namespace diorama {
namespace {

bool needs_no_escapes(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](unsigned char letter) {
        return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    });
}

std::size_t depth_of(JsonNode node) { return node.parent() ? depth_of(node.parent()) + 1 : 0; }

} // namespace

JsonExcerpt::JsonExcerpt(std::string_view whole, JsonNode bulk, const std::vector<Splice>& touched)
    : whole_(whole), whole_bulk_(bulk) {
    const auto origin = static_cast<std::size_t>(whole.data() - bulk.index_->bytes.data());
    if (bulk.is_text()) gaps_.push_back({0, bulk.offset() + 1 - origin, bulk.source().size() - 2});
    else if (!bulk.empty()) leave_out_members(origin, touched);
    std::string bytes;
    std::size_t done = 0;
    for (Gap& gap : gaps_) {
        gap.at = bytes.append(whole.substr(done, gap.from - done)).size();
        done = gap.from + gap.size;
    }
    text_ = JsonText::owning(std::move(bytes.append(whole.substr(done))));
    const JsonIndex* index = text_.root().index_;
    bulk_ = JsonNode(index, index->last_before(bulk.offset() - origin));
    find_gaps();
}

void JsonExcerpt::leave_out_members(std::size_t origin, const std::vector<Splice>& touched) {
    const JsonIndex& index = *whole_bulk_.index_;
    const std::uint32_t bulk = whole_bulk_.place_, first = bulk + 1, end = index.next(bulk);
    const auto member_holding = [&](std::uint32_t place) {
        for (place = std::clamp(place, first, end - 1); index.entries[place].parent != bulk;)
            place = index.entries[place].parent;
        return place;
    };
    std::vector<std::pair<std::uint32_t, std::uint32_t>> kept{{first, first}}; // runs, with both their ends
    for (const Splice& splice : touched)
        kept.emplace_back(member_holding(member_holding(index.last_before(origin + splice.offset)) - 1),
                          member_holding(index.next(member_holding(index.last_before(origin + splice.end())))));
    kept.emplace_back(member_holding(end), member_holding(end));
    std::sort(kept.begin(), kept.end());
    std::uint32_t reached = first;
    for (const auto& [low, high] : kept) {
        if (index.next(reached) < low) {
            const std::size_t from = index.end(reached);
            gaps_.push_back({0, from - origin, index.end(member_holding(low - 1)) - from, 0, index.next(reached), low});
        }
        reached = std::max({reached, low, high});
    }
}

// False unless each still lies inside an empty string, or just after a member of the bulk.
bool JsonExcerpt::find_gaps() {
    const JsonIndex& index = *bulk_.index_;
    if (whole_bulk_.is_text()) return bulk_.source() == "\"\"" && bulk_.offset() + 1 == gaps_.front().at;
    for (Gap& gap : gaps_) {
        std::uint32_t member = index.last_before(gap.at - 1);
        while (member != 0 && index.entries[member].parent != bulk_.place_) member = index.entries[member].parent;
        if (member == 0 || index.end(member) != gap.at) return false;
        gap.place = index.next(member);
    }
    return bulk_.is_object();
}

std::vector<Splice> JsonExcerpt::in_whole(std::vector<Splice> splices) const {
    auto gap = gaps_.begin();
    std::size_t passed = 0;
    for (Splice& splice : splices) {
        for (; gap != gaps_.end() && gap->at < splice.offset; ++gap) passed += gap->size;
        if (gap != gaps_.end() && gap->at < splice.end()) fail("This edit reaches into a part that was not read");
        splice.offset += passed;
    }
    return splices;
}

std::optional<JsonExcerpt> JsonExcerpt::changed(const std::vector<Splice>& splices) const try {
    JsonExcerpt after = *this;
    std::vector<Splice> outer;
    auto gap = after.gaps_.begin();
    std::size_t done = 0, passed = 0, growth = 0, inserted = 0, bulk_at = bulk_.offset();
    const auto pass_gaps = [&](std::size_t offset) {
        for (; gap != after.gaps_.end() && gap->from + gap->size < offset; ++gap) {
            gap->at += growth;
            passed += gap->size;
        }
    };
    for (const Splice& splice : splices) {
        if (splice.offset < done || splice.offset > whole_.size() || splice.removed > whole_.size() - splice.offset)
            return {};
        done = splice.end();
        inserted += splice.inserted.size();
        pass_gaps(splice.offset);
        if (gap == after.gaps_.end() || done < gap->from) {
            outer.push_back({splice.offset - passed, splice.removed, splice.inserted});
            growth += splice.inserted.size() - splice.removed;
            if (outer.back().end() <= bulk_.offset()) bulk_at = bulk_.offset() + growth;
            continue;
        }
        if (!whole_bulk_.is_text() || splice.offset < gap->from || done > gap->from + whole_bulk_.verbatim_size())
            return {};
        const bool splits_a_letter = (whole_[done] & 0xC0) == 0x80;
        if (splits_a_letter || !needs_no_escapes(splice.inserted) ||
            !needs_no_escapes(whole_.substr(splice.offset, splice.removed)))
            return {};
        gap->growth += splice.inserted.size() - splice.removed;
    }
    pass_gaps(SIZE_MAX);
    if (whole_.size() + inserted >= json_byte_limit) return {};
    if (outer.empty()) return after;

    after.text_ = JsonText::owning(spliced(text_.bytes(), outer));
    const JsonIndex* index = after.text_.root().index_;
    after.bulk_ = JsonNode(index, index->last_before(bulk_at));
    if (after.bulk_.offset() != bulk_at || depth_of(after.bulk_) != depth_of(bulk_) || !after.find_gaps()) return {};
    return after;
} catch (const Error&) {
    return {};
}

} // namespace diorama
