// Reads the change bytes of json_text.hpp without copying them, for changes that may be large.
#pragma once

#include <string_view>

namespace diorama {

struct SpliceView {
    std::size_t offset = 0;
    std::size_t removed = 0;
    std::string_view inserted;
};

// Takes the first splice off a change. Throws an Error if it is damaged.
SpliceView take_splice(std::string_view& change);

} // namespace diorama
