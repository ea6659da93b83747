#include "storage/pool.hpp"

#include <algorithm>

namespace diorama::dungeon {

int Pool::size() const {
    int total = 0;
    for (const Range range : ranges_) total += range.size();
    return total;
}

bool Pool::overlaps(Range range) const {
    const auto next = std::ranges::upper_bound(ranges_, range.begin, {}, &Range::end);
    return next != ranges_.end() && next->begin < range.end;
}

Pool Pool::within(Range area) const {
    Pool part = *this;
    part.remove({0, area.begin});
    part.remove({area.end, std::numeric_limits<int>::max()});
    return part;
}

void Pool::add(Range range) {
    if (range.size() <= 0) return;
    const auto first = std::ranges::lower_bound(ranges_, range.begin, {}, &Range::end);
    auto last = first;
    for (; last != ranges_.end() && last->begin <= range.end; ++last)
        range = {std::min(range.begin, last->begin), std::max(range.end, last->end)};
    ranges_.insert(ranges_.erase(first, last), range);
}

void Pool::add(std::span<const Range> ranges) {
    for (const Range range : ranges) add(range);
}

void Pool::remove(Range range) {
    if (range.size() <= 0 || !overlaps(range)) return;
    const auto first = std::ranges::upper_bound(ranges_, range.begin, {}, &Range::end);
    const auto last = std::ranges::lower_bound(ranges_, range.end, {}, &Range::begin);
    const Range before{first->begin, range.begin};
    const Range after{range.end, std::prev(last)->end};
    ranges_.erase(first, last);
    add(before);
    add(after);
}

void Pool::remove(const Pool& other) {
    for (const Range range : other.ranges_) remove(range);
}

bool Pool::take_exactly(Range range) {
    const auto holder = std::ranges::upper_bound(ranges_, range.begin, {}, &Range::end);
    if (holder == ranges_.end() || holder->begin > range.begin ||
        range.end > std::min(holder->end, bank_end(range.begin)))
        return false;
    remove(range);
    return true;
}

std::optional<int> Pool::take_lowest(int size) {
    for (const Range range : ranges_)
        for (int at = range.begin; at + size <= range.end; at = bank_end(at))
            if (take_exactly({at, at + size})) return at;
    return std::nullopt;
}

std::optional<int> Pool::take_highest(int size) {
    for (std::size_t i = ranges_.size(); i-- > 0;)
        for (int end = ranges_[i].end; end - size >= ranges_[i].begin; end = bank_end(end - 1) - bank_size)
            if (take_exactly({end - size, end})) return end - size;
    return std::nullopt;
}

} // namespace diorama::dungeon
