// A long JSON text, kept as one part for each element of its lists, so that an edit costs as much as what it touches.
//
//     JsonParts text(JsonText(bytes), {"shapes"});
//
//     PartsEdit edit(text);
//     const auto [shape_edit, shape] = edit.open({{0, 7}}); // the eighth of the first kind of list
//     shape_edit.set(shape, "radius", 0.5);
//     if (const TextChange change = edit.change()) document.edit(change.forward, change.inverse);
//
//     void apply(std::string_view change) override {
//         ListChanges local = text.list_changes(change);
//         if (local.empty()) text = JsonParts(text.changed(change), {"shapes"});
//         else text.apply(std::move(local));
//     }
#pragma once

#include <diorama/kit/json_text.hpp>
#include <diorama/kit/slot_list.hpp>

#include <optional>
#include <span>

namespace diorama {

struct ListPlace {
    std::size_t list; // the position of its key among those that the text is parted by
    std::size_t position;
};
// From the root down, which the empty path stands for.
using PartPath = std::vector<ListPlace>;

struct JsonPart {
    struct List {
        std::size_t key = 0;
        std::size_t at = 0; // where in `own` its contents belong
        SlotList<JsonPart> elements;
        std::vector<std::uint32_t> ends; // of each element, from the opening bracket
        std::string trail;               // the blanks before the closing bracket

        std::size_t begin_of(std::size_t position) const { return position == 0 ? 0 : ends[position - 1]; }
        std::size_t size() const { return begin_of(ends.size()) + trail.size(); }
        // The element that holds the byte at an offset, or their count for the trail.
        std::size_t position_at(std::size_t offset) const {
            return static_cast<std::size_t>(std::upper_bound(ends.begin(), ends.end(), offset) - ends.begin());
        }
    };

    std::size_t size() const;

    std::string own;      // from the end of the element before it, without the contents of its lists
    std::size_t lead = 0; // the comma and blanks that `own` starts with
    std::vector<List> lists;
};

// Some neighbouring elements of a list give way to others.
class ListChange {
public:
    PartPath owner; // of the list
    std::size_t list = 0;
    std::size_t first = 0, removed = 0;
    std::vector<JsonNode> added; // their offsets and paths are not those in the file

private:
    friend class JsonParts;
    JsonText piece_;
    std::vector<JsonPart> parts_;
    std::optional<std::string> trail_;
};
// In the text's order, with the positions from before any of them.
using ListChanges = std::vector<ListChange>;

// The members beside the lists of one object change.
class OwnChange {
public:
    PartPath path;
    JsonNode value; // with its lists empty; its offsets are not those in the file

private:
    friend class JsonParts;
    JsonText piece_;
    std::string own_;
    std::vector<std::size_t> list_offsets_;
};

class JsonParts {
public:
    // Parts the lists with these keys in the root object, and in their elements. With the key "a[]" as well as "a",
    // it parts those elements of "a" that are lists themselves. The keys must outlive it.
    JsonParts(const JsonText& text, std::vector<std::string_view> keys);

    std::size_t size() const { return root_.size(); }
    std::string bytes() const { return between(0, size()); }
    // As it was when the text was parted.
    const JsonStyle& style() const { return style_; }
    bool has_list(std::size_t list, const PartPath& owner = {}) const;
    JsonText text_at(const PartPath& path) const;

    // The text after either half of a TextChange. Throws if the change does not fit.
    JsonText changed(std::string_view change) const;
    // What the change does to the lists. Empty if it does more, is faulty, or is so large that reading all is quicker.
    ListChanges list_changes(std::string_view change) const;
    void apply(ListChanges changes);
    // Nothing unless the change keeps to one object that has lists, and leaves those alone.
    std::optional<OwnChange> own_change(std::string_view change) const;
    void apply(OwnChange change);

private:
    friend class PartsEdit;
    class Differ;
    class WrittenList;
    struct Found {
        const JsonPart* part;
        std::size_t begin, end; // of its value
    };
    struct FoundList {
        const JsonPart::List& list;
        std::size_t opened;
    };

    // `within` is the key of the list that holds the value.
    JsonPart part_of(JsonNode value, std::size_t from, std::string_view within = {}) const;
    std::vector<Splice> splices_of(std::string_view change) const;
    Found find(std::span<const ListPlace> path) const;
    static FoundList find_list(const Found& owner, std::size_t key);
    std::string between(std::size_t from, std::size_t to) const;
    std::string indent_at(std::size_t offset) const;

    std::vector<std::string_view> keys_;
    JsonStyle style_;
    JsonPart root_;
};

// Any number of edits to one text. Paths are those of the text before any of them.
class PartsEdit {
public:
    struct Opened {
        JsonEdit& edit;
        JsonNode node;
    };

    explicit PartsEdit(const JsonParts& text) : PartsEdit(text, text.style()) {}
    PartsEdit(const JsonParts& text, JsonStyle style) : text_(text), style_(std::move(style)) {}

    // Reads the value when first asked. Change its parted lists only through the functions below.
    Opened open(const PartPath& path) { return open(path, true); }
    // Only for the members beside its lists, which it does not read to their ends.
    Opened open_own(const PartPath& path) { return open(path, false); }
    // Before the element at `place`, which may lie one past the end.
    void insert(const PartPath& place, Json value);
    // With any other edits inside it.
    void remove(const PartPath& path);
    // As written, without this edit's changes to it.
    void move(const PartPath& path, const PartPath& place);

    TextChange change() const;
    std::string result() const { return spliced(text_.bytes(), splices()); }

private:
    struct Gap {
        std::size_t at, size;
    };
    struct Piece {
        JsonNode node;
        JsonEdit edit;
        std::vector<Gap> gaps; // what was left out of its text
    };
    struct Reshaping {
        const JsonPart* owner = nullptr;
        const JsonPart::List* list = nullptr;
        std::vector<JsonAddition> added;
        std::vector<std::size_t> removed;
    };

    static void abridge(const JsonPart& part, std::size_t from, std::string& bytes, std::vector<Gap>& gaps);
    Opened open(const PartPath& path, bool whole);
    Reshaping& reshaping_at(const PartPath& place);
    std::vector<Splice> splices() const;

    const JsonParts& text_;
    JsonStyle style_;
    // Both by their offset in the text. A piece that is not whole comes after one that is.
    std::map<std::pair<std::size_t, bool>, Piece> opened_;
    std::map<std::size_t, Reshaping> reshaped_;
};

} // namespace diorama
