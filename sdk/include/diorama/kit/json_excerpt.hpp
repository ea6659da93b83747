// Edits to a JSON text of which one string or one object is the bulk, at the cost of the rest.
//
//     const std::vector<Splice> splices = decode_splices(change);
//     const JsonExcerpt before(text.bytes(), text.root()["pixels"], splices);
//     const std::optional<JsonExcerpt> after = before.changed(splices);
//     if (after && JsonRewrite::is_possible(text)) JsonRewrite(text, *after, splices).flip();
//     else text = text.changed(change);
#pragma once

#include <diorama/kit/json_text.hpp>

#include <optional>

namespace diorama {

// A copy with the bulk left out. A string is left empty. An object keeps its first and last members, and those at and
// beside some splices.
class JsonExcerpt {
public:
    // `whole` is one value, with any blanks round it, and holds the bulk. Offsets count from its start.
    JsonExcerpt(std::string_view whole, JsonNode bulk, const std::vector<Splice>& touched = {});

    const JsonText& text() const { return text_; }
    JsonNode bulk() const { return bulk_; }
    // Splices of the excerpt that leave its gaps alone, as splices of the whole.
    std::vector<Splice> in_whole(std::vector<Splice> splices) const;
    // After splices of the whole. Nothing if the result is faulty, or if they do more to what is left out than put
    // ASCII without escapes in place of the same.
    std::optional<JsonExcerpt> changed(const std::vector<Splice>& splices) const;

private:
    friend class JsonRewrite;
    struct Gap {
        std::size_t at;                   // in the excerpt
        std::size_t from, size;           // in the whole, before any change
        std::size_t growth = 0;           // which wraps round to go back
        std::uint32_t first = 0, end = 0; // the places of its values in the whole
        std::uint32_t place = 0;          // of the value that follows it in the excerpt
    };

    void leave_out_members(std::size_t origin, const std::vector<Splice>& touched);
    bool find_gaps();

    std::string_view whole_;
    JsonNode whole_bulk_, bulk_;
    JsonText text_;
    std::vector<Gap> gaps_;
};

// A change that is made in the text's own memory, without the bulk being copied or read.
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

    // Once the change is made: the bulk's members that the excerpt has.
    std::vector<JsonNode> members() const;
    // The same for a member from before, if the excerpt left it out. Unless any move, each is the node that it was.
    JsonNode follow(JsonNode member) const;
    bool moves_members() const;
    // The splices within a string that the next flip makes, from the start of its text.
    const std::vector<Splice>& splices_within() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace diorama
