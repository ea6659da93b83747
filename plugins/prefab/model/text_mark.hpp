// Lets what reads a long text, such as a tile layer's, learn which parts of it have changed since.
#pragma once

#include <memory>
#include <vector>

namespace diorama::prefab {

// Each applies to the text as the one before it left it. A text that is replaced as a whole gets a new log.
struct LoggedSplice {
    std::size_t offset, removed, inserted;
};
using TextLog = std::vector<LoggedSplice>;

struct TextMark {
    std::shared_ptr<const TextLog> log; // null for a text that is short
    std::size_t count = 0;

    friend bool operator==(const TextMark&, const TextMark&) = default;
};

} // namespace diorama::prefab
