// Free space of one kind.
#pragma once

#include "model/project.hpp"
#include "storage/bytes.hpp"

namespace diorama::dungeon {

constexpr bool overlap(Range a, Range b) { return a.begin < b.end && b.begin < a.end; }

// A set of ranges, kept sorted and merged. No allocation crosses a bank.
class Pool {
public:
    Pool() = default;
    explicit Pool(std::span<const Range> ranges) { add(ranges); }

    const std::vector<Range>& ranges() const { return ranges_; }
    int size() const;
    bool overlaps(Range range) const;
    Pool within(Range area) const;

    void add(Range range);
    void add(std::span<const Range> ranges);
    void remove(Range range);
    void remove(const Pool& other);

    // These remove what they give.
    bool take_exactly(Range range);
    std::optional<int> take_lowest(int size);
    std::optional<int> take_highest(int size);

private:
    std::vector<Range> ranges_;
};

} // namespace diorama::dungeon
