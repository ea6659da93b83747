// Edits to a prop's text. They work on its JSON, so keys that the plugin does not know stay as they are.
#pragma once

#include "figures.hpp"
#include "geometry/regions.hpp"
#include "prop_text.hpp"
#include "vertices.hpp"

namespace diorama::props {

// In painting order, without those that lie in another.
ShapePaths outermost(ShapePaths paths);

// One polygon with holes for each island of a region, about its own centre, with the other keys of `style`.
JsonArray polygons_of(const Loops& region, const JsonObject& style);

// The outline and holes of any shape but a group, in its own coordinates.
Loops own_loops(const Shape& shape);

enum class Order { front, forward, backward, back };

// One edit. Paths are those before it, in the order that `outermost` gives; those returned are the paths after it.
class PropEdit {
public:
    explicit PropEdit(const PropText& text);

    TextChange change() const { return edit_.change(); }
    std::string result() const { return edit_.result(); }

    // Sets keys of a shape, or of the prop for the empty path. Null removes one.
    void set(const ShapePath& path, const JsonObject& values);
    // These take a polygon's own coordinates. Points that stay keep all their digits.
    void move_vertex(const ShapePath& polygon, Vertex vertex, Vec2 to);
    void insert_vertices(const ShapePath& polygon, Vertex before, const Loop& points);
    // A hole that would be left with fewer than three points goes too.
    void remove_vertices(const ShapePath& polygon, const Vertices& vertices);
    // `map` is in the prop's coordinates.
    void move_vertices(const ShapePath& polygon, const Vertices& vertices, const Affine& map);
    // On top of the others.
    ShapePaths add(const JsonArray& shapes);
    void remove(const ShapePaths& paths);
    // `map` is in the prop's coordinates.
    void transform(const ShapePaths& paths, const Affine& map);
    // Moves the top-level shapes so that what lay at `point` lies at the origin.
    void move_origin(const ShapePaths& top_level, Vec2 point) {
        transform(top_level, Affine::of(-point));
        view_shift_ = view_shift_ - point;
    }
    // What keeps the picture still on the screen.
    Vec2 view_shift() const { return view_shift_; }
    // Within each group, the copies go together just in front of the front-most original.
    ShapePaths duplicate(const ShapePaths& paths, const Affine& map);
    ShapePaths reorder(const ShapePaths& paths, Order order);
    // Into the group `parent`, before its shape at `position`, staying where they are in the picture.
    ShapePaths move_into(const ShapePaths& paths, const ShapePath& parent, std::size_t position);
    // The group turns about the centre of its members.
    ShapePaths group(const ShapePaths& paths);
    ShapePaths ungroup(const ShapePaths& paths);
    // The result takes the place and style of the rearmost shape.
    ShapePaths combine(const ShapePaths& paths, Operation operation);
    void make_polygon(const ShapePath& path);
    // `radius` is in the prop's coordinates. Circles are left alone. Every corner, if `only` is empty.
    void round_corners(const ShapePath& path, double radius, const Vertices& only = {});
    // Cuts a loop, in the prop's coordinates, out of a shape.
    void add_hole(const ShapePath& path, const Loop& hole);

    // A shape as it would be written in the group `parent` to look the same after `map`.
    JsonObject carried(const ShapePath& path, const ShapePath& parent = {}, const Affine& map = {}) const;

private:
    PartsEdit::Opened open(const ShapePath& path) const { return edit_.open(part_path(path)); }
    std::size_t count_in(const ShapePath& group) const {
        return (group.empty() ? prop_.shapes : shape(group).shapes).size();
    }
    const Shape& shape(const ShapePath& path) const;
    Affine into(const ShapePath& path) const;
    void round_run(const ShapePath& polygon, double radius, Vertex first, std::size_t count);
    void reshape(const ShapePath& path, const Loops& loops);
    ShapePaths insert(const ShapePath& parent, std::size_t position, const JsonArray& shapes);
    ShapePaths replace(const ShapePaths& paths, const ShapePath& parent, std::size_t position, const JsonArray& shapes);

    const JsonParts& text_;
    const Prop& prop_;
    mutable PartsEdit edit_; // which reads shapes as they are needed
    Vec2 view_shift_;
};

} // namespace diorama::props
