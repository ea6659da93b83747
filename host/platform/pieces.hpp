#pragma once

#include <diorama/kit/progress.hpp>

#include <string_view>

namespace diorama::platform {

inline constexpr std::size_t piece_size = 1 << 19;

// Calls `take(piece, offset)` over all of `bytes`. Between pieces it can throw Cancelled.
template <class Take>
void in_pieces(std::string_view bytes, Take&& take) {
    for (std::size_t done = 0; done < bytes.size(); done += piece_size) {
        if (done != 0) checkpoint(done, bytes.size());
        take(bytes.substr(done, piece_size), done);
    }
}

} // namespace diorama::platform
