// What a JsonText knows of its bytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace diorama {

// Every value in the order written, so that a container's contents follow it.
struct JsonIndex {
    struct Entry {
        std::uint32_t begin;
        std::uint32_t extent; // a container's next entry after its contents, or else where the value ends
        std::uint32_t key;    // the offset of its opening quote, or zero
        std::uint32_t parent : 29;
        std::uint32_t is_container : 1;
        std::uint32_t key_has_escapes : 1;
        std::uint32_t text_has_escapes : 1;
    };
    // One of the few strings that are not their own text.
    struct Unescaped {
        std::uint32_t quote; // the offset of its opening one
        std::string text;
    };

    std::string owned;
    std::string_view bytes;
    std::vector<Entry> entries;
    std::vector<Unescaped> unescaped;

    const std::string& unescaped_at(std::uint32_t quote) const {
        const auto is_before = [&](const Unescaped& one) { return one.quote < quote; };
        return std::partition_point(unescaped.begin(), unescaped.end(), is_before)->text;
    }

    std::uint32_t next(std::uint32_t place) const {
        return entries[place].is_container ? entries[place].extent : place + 1;
    }

    // To keep entries small, a container's end is found from that of the last value in it.
    std::size_t end(std::uint32_t place) const {
        std::uint32_t last = next(place) - 1;
        std::size_t at = entries[last].is_container ? entries[last].begin : entries[last].extent;
        for (;; last = entries[last].parent) {
            if (entries[last].is_container) {
                while (bytes[at] != '}' && bytes[at] != ']') ++at;
                ++at;
            }
            if (last == place) return at;
        }
    }
};

} // namespace diorama
