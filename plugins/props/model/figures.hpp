// A prop's shapes with their groups and transforms applied: what is drawn, picked and flattened.
#pragma once

#include "prop.hpp"

namespace diorama::props {

using ShapePaths = std::vector<ShapePath>;

struct Figure {
    ShapePath path;
    std::string label;
    Loops loops;                   // its points, then each hole; empty for an ellipse
    std::optional<Affine> ellipse; // from the unit circle
    Colour fill = 0;
    Colour outline = 0;
    double outline_width = 0;
    bool solid = true;

    friend bool operator==(const Figure&, const Figure&) = default;
    void transform(const Affine& map);
    Box bounds() const;
    bool has_area() const;
    bool has_outline() const { return outline >> 24 != 0 && outline_width > 0; }
    // As drawn, with a smooth polygon for an ellipse.
    Loops edges() const;
    // What it fills, with crossings and holes resolved.
    Loops region() const;
    // Whether it fills the point, or its edge passes within `slack`.
    bool touches(Vec2 point, double slack) const;
    bool edge_touches(const Box& box) const;
};

// In painting order.
using Figures = std::vector<Figure>;
using SharedFigures = std::shared_ptr<const Figures>;

Figures figures_of(const Prop& prop, const Affine& map = {});
// Those of a shape, or of a group and all in it.
std::span<const Figure> figures_in(const Figures& figures, const ShapePath& path);
Figures figures_in(const Prop& prop, const ShapePath& path, const Affine& map = {});
// Counting an ellipse as the polygon that would stand for it.
std::size_t point_count(const Figure& figure);

// Progress and cancel for a loop over figures, by their points.
class FigurePace {
public:
    explicit FigurePace(const Figures& figures);
    void reach(const Figure& figure);

private:
    std::size_t done_ = 0;
    std::size_t points_ = 0;
};

// Of these shapes, without their outlines.
Box bounds_of(const Figures& figures, const ShapePaths& paths);
Box bounds_of(const Prop& prop, const ShapePaths& paths, const Affine& map = {});
// With their outlines.
Box painted_bounds(const Figures& figures);

} // namespace diorama::props
