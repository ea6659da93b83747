// A prop together with its text. A change reads again only the shapes that it touches.
#pragma once

#include "prop.hpp"

#include <diorama/kit/json_parts.hpp>

namespace diorama::props {

PartPath part_path(const ShapePath& path);

class PropText {
public:
    // Throws an Error that gives the line, column and cause.
    explicit PropText(const JsonText& text);

    const Prop& prop() const { return prop_; }
    const JsonParts& text() const { return text_; }
    // False if it read all again. If it throws, the prop is as it was.
    bool apply(std::string_view change);

private:
    bool follow(ListChanges changes);

    Prop prop_;
    JsonParts text_;
    Tally tally_;
};

} // namespace diorama::props
