// JSON documents that keep their text. An edit is a splice, so it changes only the bytes that it must.
//
//     JsonText text(bytes);
//     for (JsonNode shape : text.root().at("shapes").array()) radius = shape["radius"].number_or(1);
//
//     JsonEdit edit(text);
//     edit.set(text.root()["shapes"][0], "radius", 0.5);
//     if (const TextChange change = edit.change()) document.edit(change.forward, change.inverse);
//
//     void apply(std::string_view change) override { text = text.changed(change); }
#pragma once

#include <diorama/kit/json.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace diorama {

struct JsonIndex;
class JsonChildren;
class JsonNode;
inline constexpr std::size_t json_byte_limit = 1 << 30;

// Gives the name that a child is looked up by. It reads only that child, and never throws.
using JsonNamer = std::string_view (*)(JsonNode child);
std::string_view by_key(JsonNode member);

// A value in a JsonText, valid while that text or a copy of it lives. An absent node has no members and no elements.
// Reading the wrong type throws an Error such as `line 3, column 14 (shapes[0].radius): expected a number, not "a"`.
class JsonNode {
public:
    JsonNode() = default;

    explicit operator bool() const { return index_ != nullptr; }
    friend bool operator==(JsonNode, JsonNode) = default;
    bool is_object() const { return first_byte() == '{'; }
    bool is_array() const { return first_byte() == '['; }
    bool is_text() const { return first_byte() == '"'; }
    bool is_null() const { return first_byte() == 'n'; }
    bool is_boolean() const { return first_byte() == 't' || first_byte() == 'f'; }
    bool is_number() const { return first_byte() == '-' || (first_byte() >= '0' && first_byte() <= '9'); }

    // Absent if there is none. The last of repeated keys counts.
    JsonNode operator[](std::string_view key) const;
    // Every member with that key.
    std::vector<JsonNode> all(std::string_view key) const;
    // A wide value that is searched again and again gets a directory, so that a search does not pass over its children.
    bool is_wide() const;
    JsonChildren named(std::string_view name, JsonNamer namer = by_key) const;
    JsonChildren named_in_any_case(std::string_view key) const;
    JsonChildren numbered() const;
    // Costs as much as `position`: to visit many elements, iterate or use numbered().
    JsonNode operator[](std::size_t position) const;
    // Throws unless this is an object with that member.
    JsonNode at(std::string_view key) const;
    // This node, which must be of that type or absent.
    JsonNode array() const;
    JsonNode object() const;

    double number() const;
    std::int64_t integer() const;
    bool boolean() const;
    std::string_view text() const;
    // The fallback stands for an absent or null value.
    double number_or(double fallback) const { return given() ? number() : fallback; }
    std::int64_t integer_or(std::int64_t fallback) const { return given() ? integer() : fallback; }
    bool boolean_or(bool fallback) const { return given() ? boolean() : fallback; }
    std::string_view text_or(std::string_view fallback = {}) const { return given() ? text() : fallback; }
    // Null if absent.
    Json value() const;

    // The value as written.
    std::string_view source() const;
    std::size_t offset() const;
    // How many bytes of a text come before its first escape.
    std::size_t verbatim_size() const;
    // Empty unless this is a member.
    std::string_view key() const;
    JsonNode parent() const;
    // "shapes[0].radius"
    std::string path() const;
    // Throws an Error that gives this value's line, column and path.
    [[noreturn]] void fail(std::string_view problem) const;

    // Over elements or members.
    class Iterator {
    public:
        JsonNode operator*() const { return {index_, place_}; }
        Iterator& operator++();
        friend bool operator==(Iterator, Iterator) = default;

    private:
        friend JsonNode;
        Iterator(const JsonIndex* index, std::uint32_t place) : index_(index), place_(place) {}
        const JsonIndex* index_;
        std::uint32_t place_;
    };
    Iterator begin() const { return {index_, index_ ? place_ + 1 : 0}; }
    Iterator end() const;
    bool empty() const { return begin() == end(); }
    std::size_t size() const;
    std::vector<JsonNode> children() const;

private:
    friend class JsonText;
    friend class JsonEdit;
    friend class JsonExcerpt;
    friend class JsonRewrite;
    friend class JsonChildren;
    friend class JsonDirectory;
    JsonNode(const JsonIndex* index, std::uint32_t place) : index_(index), place_(place) {}
    bool given() const { return index_ && !is_null(); }
    char first_byte() const;
    template <class Take>
    void find_members(std::string_view key, const Take& take) const;
    // Where a member's key starts, or else the value.
    std::size_t start() const;
    [[noreturn]] void fail_expecting(std::string_view expected) const;

    const JsonIndex* index_ = nullptr;
    std::uint32_t place_ = 0;
};

// Some children of one value, in order. It lasts as long as their nodes.
class JsonChildren {
public:
    struct Item {
        std::uint32_t hash;     // of its name
        std::uint32_t distance; // from the value that holds it
    };
    struct Iterator {
        const JsonChildren* children;
        std::size_t position;

        JsonNode operator*() const { return (*children)[position]; }
        void operator++() { ++position; }
        friend bool operator==(Iterator, Iterator) = default;
    };

    JsonChildren() = default;

    std::size_t size() const { return items().size(); }
    bool empty() const { return items().empty(); }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, size()}; }
    // These are absent if there is none.
    JsonNode operator[](std::size_t position) const;
    JsonNode back() const { return (*this)[size() - 1]; }
    // How many of them come before a child.
    std::size_t position_of(JsonNode child) const;

private:
    friend JsonNode;
    explicit JsonChildren(JsonNode holder) : holder_(holder) {}
    std::span<const Item> items() const { return found_.empty() ? listed_ : std::span<const Item>(found_); }

    JsonNode holder_;
    std::span<const Item> listed_; // in a directory
    std::vector<Item> found_;
};

// The habits of a file, which new text follows.
struct JsonStyle {
    std::string line_end = "\n"; // empty if the file is one line
    std::string indent = "  ";
    std::string colon = ": ";
    std::string comma = ", "; // within a line
    std::string margin;       // before the first line, when the text is a piece of a larger file
    bool numbers_on_one_line = true;
    bool point_in_whole_numbers = true; // a whole double is written 1.0, not 1

    // A value that starts on a line indented by `line_indent`.
    std::string write(const Json& value, std::string_view line_indent = {}, bool one_line = false) const;
};

struct Splice {
    std::size_t offset = 0;
    std::size_t removed = 0;
    std::string inserted;

    std::size_t end() const { return offset + removed; }
};

// Cheap to copy.
class JsonText {
public:
    JsonText() : JsonText(std::string_view("{}")) {}
    // Borrows the bytes, which must outlive it. Throws an Error that gives the line and column.
    explicit JsonText(std::string_view bytes);
    static JsonText owning(std::string bytes);

    std::string_view bytes() const;
    // For the memory, which is empty if it is borrowed or a copy shares it. This is spent afterwards.
    std::string give_up_bytes() &&;
    JsonNode root() const { return {index_.get(), 0}; }
    JsonStyle style() const;
    // The text after either half of a TextChange. Throws if the change does not fit.
    JsonText changed(std::string_view change) const;

private:
    friend class JsonRewrite;
    explicit JsonText(std::shared_ptr<JsonIndex> index) : index_(std::move(index)) {}

    std::shared_ptr<JsonIndex> index_;
};

// Change bytes for Document::edit. Both are empty if nothing changes.
struct TextChange {
    std::string forward;
    std::string inverse;
    explicit operator bool() const { return !forward.empty(); }
};

// Takes splices in order. They do not overlap.
class ChangeEncoder {
public:
    void add(std::size_t offset, std::string_view before, std::string_view after);

    TextChange change;

private:
    std::size_t growth_ = 0; // wraps round when the text shrinks
};

TextChange encode_splices(std::string_view bytes, const std::vector<Splice>& splices);
void append_splice(std::string& change, std::size_t offset, std::size_t removed, std::string_view inserted);
std::vector<Splice> decode_splices(std::string_view change);
// One change that does what these do in turn.
std::string join_splices(const std::vector<std::string_view>& changes);
std::string spliced(std::string_view bytes, const std::vector<Splice>& splices);

// A new element or member.
struct JsonAddition {
    std::size_t position;
    std::string key;
    Json value;
    std::string written; // in place of the value
    std::string written_indent;
};

// Any number of edits to one text. Nodes and positions are those of the text before any of them.
class JsonEdit {
public:
    static constexpr std::size_t at_end = SIZE_MAX;

    explicit JsonEdit(const JsonText& text) : JsonEdit(text, text.style()) {}
    JsonEdit(JsonText text, JsonStyle style) : text_(std::move(text)), style_(std::move(style)) {}

    // Rewrites only the parts that differ: equal numbers keep their spelling, and members their order.
    void set(JsonNode node, const Json& value);
    // A new member goes before the member at `position`.
    void set(JsonNode object, std::string_view key, const Json& value, std::size_t position = at_end);
    void insert(JsonNode array, std::size_t position, const Json& value);
    void append(JsonNode array, const Json& value) { insert(array, at_end, value); }
    // A member or an element, with any other edits inside it. Does nothing if the node is absent.
    void remove(JsonNode node);
    // Inserts a value as written, from this text or another, without this edit's changes to it.
    void copy(JsonNode node, JsonNode container, std::size_t position);
    void move(JsonNode node, JsonNode container, std::size_t position);
    void rename(JsonNode member, std::string_view key);

    std::vector<Splice> splices() const;
    TextChange change() const { return encode_splices(text_.bytes(), splices()); }
    std::string result() const { return spliced(text_.bytes(), splices()); }

private:
    class WrittenNode;
    struct Reshaping {
        std::vector<JsonAddition> added;
        std::vector<std::uint32_t> removed;
    };

    void set_elements(JsonNode array, const JsonArray& values);
    std::string indent_at(JsonNode node) const;

    JsonText text_;
    JsonStyle style_;
    std::map<std::size_t, Splice> replaced_;
    std::map<std::uint32_t, Reshaping> reshaped_;
};

// Equal whatever the spelling of numbers or the order of members.
bool same_json(const Json& a, const Json& b);

} // namespace diorama
