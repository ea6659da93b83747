// Edits to a long JSON text at the cost of what they touch.
//
//     const std::vector<Splice> splices = decode_splices(change);
//     const std::optional<JsonExcerpt> after = JsonExcerpt(text.bytes(), text.root(), splices).changed(splices);
//     if (after && JsonRewrite::is_possible(text)) JsonRewrite(text, *after, splices).flip();
//     else text = text.changed(change);
#pragma once

#include <diorama/kit/json_text.hpp>

#include <optional>

namespace diorama {

// A copy with gaps in its long values. A string is left empty, unless a splice does more than put ASCII without escapes
// in place of the same. An object or a list keeps its first and last children, and those at and beside a splice. The
// root keeps all its children.
class JsonExcerpt {
public:
    static constexpr std::size_t long_size = 512;

    // `whole` is `root` with any blanks round it. Offsets count from its start, and the splices are in order.
    JsonExcerpt(std::string_view whole, JsonNode root, const std::vector<Splice>& touched = {},
                std::size_t least_long = long_size);

    const JsonText& text() const { return text_; }
    // A value of the whole that is not left out. Not for the result of changed().
    JsonNode find(JsonNode in_whole) const;
    // Whether nothing is left out of one of its values.
    bool has_all_of(JsonNode value) const;
    // Splices of the excerpt that leave its gaps alone, as splices of the whole.
    std::vector<Splice> in_whole(std::vector<Splice> splices) const;
    // After splices of the whole. Nothing if the result is faulty, if they need what is left out, or if that comes to
    // lie under other keys.
    std::optional<JsonExcerpt> changed(const std::vector<Splice>& splices) const;
    // For such a result: whether one of its values is an earlier one unchanged, also in what is left out in and before
    // it.
    bool keeps(JsonNode value, const JsonExcerpt& before, JsonNode earlier) const;

private:
    friend class JsonRewrite;
    struct Gap {
        JsonNode holder;          // the string or the container, in the whole
        std::size_t from, size;   // in the whole, before any change
        std::uint32_t first, end; // the places of its values in the whole
        std::size_t growth = 0;   // which wraps round to go back
        // In the excerpt: its offset, and the places of its holder and of the value that follows it.
        std::size_t at = 0;
        std::uint32_t holder_place = 0, place = 0;
        bool is_spliced = false;
    };
    struct Cutter;

    std::size_t origin() const;
    std::ptrdiff_t gaps_before(std::size_t offset) const;
    bool find_gaps();

    std::string_view whole_;
    JsonNode whole_root_;
    JsonText text_;
    std::vector<Gap> gaps_;
};

// A change that is made in the text's own memory, without what the excerpt left out being copied or read.
class JsonRewrite {
public:
    // False if its bytes are borrowed, or a copy shares them.
    static bool is_possible(const JsonText& text);
    // Changes no value, but views of the bytes end here. The excerpt is of all the text, after these splices.
    JsonRewrite(JsonText& text, const JsonExcerpt& after, std::vector<Splice> splices);
    JsonRewrite(JsonRewrite&&) noexcept;
    ~JsonRewrite();

    // Makes the change, which cannot fail, and becomes its own inverse. Views end, and all nodes but the root.
    void flip();

    // Once the change is made: a value of the excerpt, in the whole.
    JsonNode in_whole(JsonNode in_excerpt) const;
    // A value from before the last flip, if it or its text was left out. Unless any move, each is the node that it was.
    JsonNode follow(JsonNode value) const;
    bool moves_values() const;
    // The splices that the next flip makes within a string whose text was left out, from the start of that text.
    const std::vector<Splice>& splices_within(JsonNode text) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace diorama
