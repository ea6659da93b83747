// The children of a long object or list, sorted for searching.
#pragma once

#include <diorama/kit/json_text.hpp>

#include <span>

namespace diorama {

// A run of one value's children that a rewrite leaves unread, as places of entries before it and after.
struct JsonRun {
    std::size_t from, to, size;
    std::uint32_t holder_from, holder_to;
    std::uint32_t bytes; // by which it moves, wrapping round to go back
};

class JsonDirectory {
public:
    using Item = JsonChildren::Item;
    // By the place of the value whose children they list.
    using All = std::multimap<std::uint32_t, JsonDirectory>;

    // Null while a pass over the children is the cheaper. Any thread may ask.
    static const JsonDirectory* of(JsonNode holder, JsonNamer namer);
    // In order.
    std::span<const Item> named(JsonNode holder, std::string_view name) const;
    // With the few whose names only share its hash.
    std::span<const Item> named_in_any_case(std::string_view name) const;

    // Takes a text's directories through a rewrite. If that fails they are dropped, and made again when needed.
    class Carrier {
    public:
        // The runs are in order.
        Carrier(JsonIndex& index, std::span<const JsonRun> runs) noexcept;
        void put_back() noexcept;

    private:
        struct Child {
            std::uint32_t distance;
            std::string name;
            friend bool operator==(const Child&, const Child&) = default;
        };
        // One whose value is itself rewritten.
        struct Opened {
            JsonDirectory* directory;
            std::vector<JsonRun> runs;
            std::vector<Child> read;        // its children outside the runs
            std::vector<std::size_t> items; // of those
        };

        void take_out(std::span<const JsonRun> runs);
        void follow(const Opened& opened);
        std::vector<Child> children_outside(const Opened& opened, bool is_after) const;

        JsonIndex& index_;
        All carried_;
        std::vector<Opened> opened_;
    };

private:
    explicit JsonDirectory(JsonNamer namer) : namer_(namer) {}
    void fill(JsonNode holder);
    // Of the first item that sorts no earlier than such a child.
    std::size_t position(JsonNode holder, std::string_view name, std::uint32_t distance) const;

    JsonNamer namer_;
    std::size_t searches_ = 0;
    std::vector<Item> items_; // by hash, name and distance; empty until it is worth the sorting
};

} // namespace diorama
