// What a JsonText knows of its bytes.
#pragma once

#include "json_directory.hpp"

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
        std::uint32_t verbatim_size;
        std::string text;
        std::size_t first = 0; // of the text's bytes; before it is room to grow
    };

    std::string owned;
    std::string_view bytes;
    std::vector<Entry> entries;
    std::vector<Unescaped> unescaped;
    mutable JsonDirectory::All directories;

    std::size_t place_of_unescaped(std::uint32_t quote) const {
        const auto is_before = [&](const Unescaped& one) { return one.quote < quote; };
        return static_cast<std::size_t>(std::partition_point(unescaped.begin(), unescaped.end(), is_before) -
                                        unescaped.begin());
    }
    std::string_view unescaped_at(std::uint32_t quote) const {
        const Unescaped& found = unescaped[place_of_unescaped(quote)];
        return std::string_view(found.text).substr(found.first);
    }

    std::uint32_t next(std::uint32_t place) const {
        return entries[place].is_container ? entries[place].extent : place + 1;
    }

    bool holds_many_values(std::uint32_t place) const { return next(place) - place > 256; }

    // The last value that starts at or before an offset, with its key. The root if none does.
    std::uint32_t last_before(std::size_t offset) const {
        const auto has_started = [&](const Entry& entry) { return (entry.key ? entry.key : entry.begin) <= offset; };
        return static_cast<std::uint32_t>(std::partition_point(entries.begin() + 1, entries.end(), has_started) -
                                          entries.begin() - 1);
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
