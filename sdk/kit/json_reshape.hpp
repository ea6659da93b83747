// Adding to and removing from a list or an object, in the layout that it has.
#pragma once

#include <diorama/kit/json_text.hpp>

#include <optional>

namespace diorama {

inline bool spans_lines(std::string_view text) { return text.find('\n') != std::string_view::npos; }
// Of the last line, unless there is only one.
std::optional<std::string> last_indent(std::string_view text);

class WrittenContainer {
public:
    // A member starts at its key.
    virtual std::size_t start_of(std::size_t child) const = 0;
    virtual std::size_t end_of(std::size_t child) const = 0;
    virtual std::string between(std::size_t from, std::size_t to) const = 0;
    // Of the line on which it opens. This costs as much as that line is long.
    virtual std::string indent() const = 0;
    virtual bool parent_is_one_line() const = 0;

    bool is_object = false;
    bool one_line = true;
    std::optional<bool> elements_on_one_line; // if its last element shows that
    std::size_t count = 0;
    std::size_t opened = 0, closed = 0; // the offsets of its contents

protected:
    ~WrittenContainer() = default;
};

// Rewrites each gap between two children that stay, if anything is added to it or removed from it.
void reshape(const WrittenContainer& container, const std::vector<JsonAddition>& added,
             std::vector<std::size_t> removed, const JsonStyle& style, std::vector<Splice>& out);
// Sorts them. Edits inside a value that is removed or replaced go with it.
void keep_outermost(std::vector<Splice>& splices);

} // namespace diorama
