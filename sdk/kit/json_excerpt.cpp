#include <diorama/kit/json_excerpt.hpp>

#include "json_index.hpp"

#include <diorama/kit/error.hpp>

#include <span>

namespace diorama {
namespace {

bool needs_no_escapes(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](unsigned char letter) {
        return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    });
}

// Whether the string's text, which starts at `from`, can take the splice without being read.
bool is_plain_splice(JsonNode text, std::size_t from, const Splice& splice) {
    const std::size_t plain = text.verbatim_size();
    if (splice.offset < from || splice.offset - from > plain || splice.removed > plain - (splice.offset - from))
        return false;
    const std::string_view rest = text.source().substr(1 + splice.offset - from);
    const bool splits_a_letter = (rest[splice.removed] & 0xC0) == 0x80;
    return !splits_a_letter && needs_no_escapes(splice.inserted) && needs_no_escapes(rest.substr(0, splice.removed));
}

bool has_same_keys_above(JsonNode in_excerpt, JsonNode in_whole, JsonNode whole_root) {
    for (; in_excerpt; in_excerpt = in_excerpt.parent(), in_whole = in_whole.parent()) {
        if (in_excerpt.is_object() != in_whole.is_object()) return false;
        if (in_whole == whole_root) return !in_excerpt.parent();
        if (in_excerpt.key() != in_whole.key()) return false;
    }
    return false;
}

} // namespace

// Lists the gaps in order.
struct JsonExcerpt::Cutter {
    const JsonIndex& index;
    std::size_t origin;
    const std::vector<Splice>& touched;
    std::size_t least_long;
    std::vector<Gap>& gaps;

    // Those that reach these bytes, or end where they start.
    std::span<const Splice> splices_at(std::size_t from, std::size_t to) const {
        const auto first =
            std::partition_point(touched.begin(), touched.end(), [&](const Splice& one) { return one.end() < from; });
        return {first, std::partition_point(first, touched.end(), [&](const Splice& one) { return one.offset < to; })};
    }

    void cut(std::uint32_t place) {
        const JsonNode value(&index, place);
        const std::size_t from = value.offset() - origin, to = from + value.source().size();
        if (to - from < least_long) return;
        const std::span<const Splice> splices = splices_at(from + 1, to);
        if (!value.empty()) return cut_children(place, splices);
        const auto is_plain = [&](const Splice& splice) { return is_plain_splice(value, from + 1, splice); };
        if (value.is_text() && std::all_of(splices.begin(), splices.end(), is_plain))
            gaps.push_back({value, from + 1, to - from - 2, place + 1, place + 1});
    }

    void cut_children(std::uint32_t holder, std::span<const Splice> splices) {
        const std::uint32_t first = holder + 1, end = index.next(holder);
        const auto child_holding = [&](std::uint32_t place) {
            for (place = std::clamp(place, first, end - 1); index.entries[place].parent != holder;)
                place = index.entries[place].parent;
            return place;
        };
        std::uint32_t next = first;
        const auto keep = [&](std::uint32_t low, std::uint32_t high) {
            if (next < low) {
                const std::size_t from = index.end(child_holding(next - 1));
                gaps.push_back({{&index, holder}, from - origin, index.end(child_holding(low - 1)) - from, next, low});
                next = low;
            }
            for (; next <= high; next = index.next(next)) cut(next);
        };
        keep(first, first);
        for (const Splice& splice : splices)
            keep(child_holding(child_holding(index.last_before(origin + splice.offset)) - 1),
                 child_holding(index.next(child_holding(index.last_before(origin + splice.end())))));
        keep(child_holding(end), child_holding(end));
    }
};

JsonExcerpt::JsonExcerpt(std::string_view whole, JsonNode root, const std::vector<Splice>& touched,
                         std::size_t least_long)
    : whole_(whole), whole_root_(root) {
    Cutter cutter{*root.index_, origin(), touched, least_long, gaps_};
    for (const JsonNode child : root) cutter.cut(child.place_);
    std::string bytes;
    std::size_t done = 0;
    for (Gap& gap : gaps_) {
        gap.at = bytes.append(whole.substr(done, gap.from - done)).size();
        done = gap.from + gap.size;
    }
    text_ = JsonText::owning(std::move(bytes.append(whole.substr(done))));
    find_gaps();
}

std::size_t JsonExcerpt::origin() const {
    return static_cast<std::size_t>(whole_.data() - whole_root_.index_->bytes.data());
}

// False unless each still lies inside an empty string, or between two children, and under the same keys.
bool JsonExcerpt::find_gaps() {
    const JsonIndex& index = *text_.root().index_;
    for (Gap& gap : gaps_) {
        std::uint32_t before = index.last_before(gap.at - 1);
        if (gap.holder.is_text()) {
            const JsonNode text(&index, gap.holder_place = before);
            if (text.source() != "\"\"" || text.offset() + 1 != gap.at) return false;
        } else {
            while (before != 0 && index.end(before) < gap.at) before = index.entries[before].parent;
            gap.holder_place = index.entries[before].parent;
            if (index.end(before) != gap.at || index.next(before) == index.next(gap.holder_place)) return false;
        }
        gap.place = index.next(before);
        if (!has_same_keys_above({&index, gap.holder_place}, gap.holder, whole_root_)) return false;
    }
    return true;
}

JsonNode JsonExcerpt::find(JsonNode in_whole) const {
    const auto after =
        std::partition_point(gaps_.begin(), gaps_.end(), [&](const Gap& gap) { return gap.end <= in_whole.place_; });
    return {text_.root().index_, after == gaps_.begin() ? in_whole.place_ - whole_root_.place_
                                                        : in_whole.place_ - after[-1].end + after[-1].place};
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
    std::size_t done = 0, passed = 0, growth = 0, inserted = 0;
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
            continue;
        }
        if (!gap->holder.is_text() || !is_plain_splice(gap->holder, gap->from, splice)) return {};
        gap->growth += splice.inserted.size() - splice.removed;
        gap->is_spliced = true;
    }
    pass_gaps(SIZE_MAX);
    if (whole_.size() + inserted >= json_byte_limit) return {};
    if (outer.empty()) return after;

    after.text_ = JsonText::owning(spliced(text_.bytes(), outer));
    if (!after.find_gaps()) return {};
    return after;
} catch (const Error&) {
    return {};
}

std::ptrdiff_t JsonExcerpt::gaps_before(std::size_t offset) const {
    const auto is_before = [&](const Gap& gap) { return gap.at < offset; };
    return std::partition_point(gaps_.begin(), gaps_.end(), is_before) - gaps_.begin();
}

bool JsonExcerpt::has_all_of(JsonNode value) const {
    return gaps_before(value.offset()) == gaps_before(value.offset() + value.source().size());
}

bool JsonExcerpt::keeps(JsonNode value, const JsonExcerpt& before, JsonNode earlier) const {
    const std::size_t size = value.source().size();
    const auto first = gaps_before(value.offset()), end = gaps_before(value.offset() + size);
    const auto is_kept = [&](const Gap& now, const Gap& old) {
        return !now.is_spliced && now.at - value.offset() == old.at - earlier.offset();
    };
    return value.source() == earlier.source() && first == before.gaps_before(earlier.offset()) &&
           end == before.gaps_before(earlier.offset() + size) &&
           std::equal(gaps_.begin() + first, gaps_.begin() + end, before.gaps_.begin() + first, is_kept);
}

} // namespace diorama
