// A prop together with its text. A change reads again only the shapes or points that it touches.
#pragma once

#include "prop.hpp"
#include "vertices.hpp"

#include <diorama/kit/json_parts.hpp>

namespace diorama::props {

// The lists by which the text is parted.
enum PartedList : std::uint8_t { shapes_list, points_list, holes_list, hole_points_list };

PartPath part_path(const ShapePath& path);
PartPath hole_path(const ShapePath& polygon, std::size_t loop);
PartPath vertex_path(const ShapePath& polygon, Vertex vertex);

class PropText {
public:
    // Throws an Error that gives the line, column and cause.
    explicit PropText(const JsonText& text);

    const Prop& prop() const { return prop_; }
    const JsonParts& text() const { return text_; }
    // False if it read all again. If it throws, the prop is as it was.
    bool apply(std::string_view change);

private:
    class Follower;

    bool follow(std::optional<OwnChange> change);

    Prop prop_;
    JsonParts text_;
    Tally tally_;
};

} // namespace diorama::props
