// Serves diorama.props/1 while it lives. The contracts are in diorama/props.h.
#pragma once

#include "library.hpp"

namespace diorama::props {

class PublishedTable {
public:
    // Draws the selector, and returns the id that the user picked.
    using DrawSelector = std::function<std::optional<std::string>(std::string_view selected)>;

    PublishedTable(Library& library, DrawSelector draw_selector);
    PublishedTable(const PublishedTable&) = delete;
    PublishedTable& operator=(const PublishedTable&) = delete;
    ~PublishedTable();

    struct State;

private:
    std::unique_ptr<State> state_;
};

} // namespace diorama::props
