#include "svg.hpp"

#include "../editing.hpp"
#include "drawing.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

namespace diorama::props {
namespace {

// Of the drawing's longer side: how far a curve may stray, and how far an outline may from its stroke.
constexpr double fine_tolerance = 1 / 2000.0;
constexpr double coarse_tolerance = 1 / 250.0;
constexpr double outline_tolerance = 1 / 300.0;

double perimeter_of(const Loops& loops) {
    double total = 0;
    for (const Loop& loop : loops)
        for (std::size_t i = 0; i < loop.size(); ++i) total += length(point_after(loop, i) - loop[i]);
    return total;
}

// So that a slit too narrow for a file to keep is closed before its edges are counted.
Loops as_written(Loops loops) {
    for (Loop& loop : loops)
        for (Vec2& point : loop) point = rounded(point);
    return loops;
}

class ShapeWriter {
public:
    ShapeWriter(const Affine& to_prop, double side, double share)
        : to_prop_(to_prop), side_(side), tolerance_(side * share) {}

    // Once it does not, the rest is left unwritten.
    bool fits() const { return points_ <= point_limit; }

    // One shape for an element, so several become a group.
    void add(const svg::Element& element, const Loops* outer_clip, JsonArray& out) {
        if (!fits()) return;
        checkpoint(point_limit + points_, 2 * point_limit);
        const std::optional<Loops> own_clip = clip_of(element, outer_clip);
        const Loops* clip = own_clip ? &*own_clip : outer_clip;
        JsonArray shapes;
        for (const svg::Element& member : element.members) add(member, clip, shapes);
        if (!element.paths.empty()) shapes = painted(element, clip);
        if (shapes.empty()) return;
        JsonObject shape{{"type", "group"}};
        if (!element.name.empty()) shape["name"] = element.name;
        if (shapes.size() > 1) shape["shapes"] = std::move(shapes);
        else
            for (auto& member : shapes[0].as_object()) shape[member.key()] = std::move(member.value());
        out.push_back(std::move(shape));
    }

private:
    Loops lines_of(const svg::Element& element) const {
        Loops lines;
        for (const Curve& path : element.paths)
            lines.push_back(Curve{to_prop_(path.controls), path.closed}.points(tolerance_));
        return lines;
    }

    std::optional<Loops> clip_of(const svg::Element& element, const Loops* outer) const {
        std::optional<Loops> clip;
        for (const svg::Element& own : element.clips) {
            clip = outer ? combined(Operation::intersect, *outer, filled_by(own)) : filled_by(own);
            outer = &*clip;
        }
        return clip;
    }

    Loops filled_by(const svg::Element& element) const {
        Loops loops = resolved(lines_of(element), element.rule);
        for (const svg::Element& member : element.members)
            std::ranges::move(filled_by(member), std::back_inserter(loops));
        if (element.members.size() > 1) loops = resolved(loops);
        return clip_of(element, &loops).value_or(loops);
    }

    // Whether the clip took anything.
    bool cut(Loops& region, const Loops* clip) const {
        if (!clip) return false;
        Loops shown = combined(Operation::intersect, region, *clip);
        if (!shown.empty() && area_of(region) - area_of(shown) <= tolerance_ * tolerance_) return false;
        region = std::move(shown);
        return true;
    }

    std::optional<JsonObject> primitive(const svg::Element& element) const {
        if (!element.circle && !element.rectangle) return {};
        const Affine placed = to_prop_ * (element.circle ? *element.circle : *element.rectangle);
        if (element.circle ? !placed.keeps_circles() : placed.skews()) return {};
        JsonObject shape{{"type", element.circle ? "circle" : "rectangle"}, {"position", json_of(placed.origin)}};
        if (element.circle) shape["radius"] = json_of(placed.mean_scale());
        else shape["size"] = json_of(Vec2{length(placed.x), length(placed.y)} * 2);
        const Json rotation = json_of(to_degrees(std::atan2(placed.x.y, placed.x.x)), 1e4);
        if (element.rectangle && rotation != 0) shape["rotation"] = rotation;
        return shape;
    }

    JsonArray polygons(const Loops& region, const JsonObject& style) {
        points_ += point_count(region);
        return fits() ? polygons_of(region, style) : JsonArray();
    }

    // A stroke stays its shape's outline where that looks the same, and is otherwise a shape of its own.
    JsonArray painted(const svg::Element& element, const Loops* clip) {
        const Loops lines = lines_of(element);
        Loops inside = element.fill != 0 ? resolved(as_written(lines), element.rule) : Loops();
        const bool surrounds = !inside.empty() && std::ranges::all_of(element.paths, &Curve::closed);
        const bool was_cut = cut(inside, clip);

        svg::Pen pen = element.pen;
        pen.space = to_prop_ * pen.space;
        const double slack = side_ * outline_tolerance;
        bool outlined = element.stroke != 0 && surrounds && !was_cut && !element.stroke_first &&
                        perimeter_of(lines) - perimeter_of(inside) < slack &&
                        std::ranges::all_of(lines, [&](const Loop& line) { return pen.passes_for_round(line, slack); });
        Loops ink;
        if (element.stroke != 0 && (!outlined || clip)) {
            for (std::size_t i = 0; i < lines.size(); ++i)
                std::ranges::move(pen.ink(lines[i], element.paths[i].closed, tolerance_), std::back_inserter(ink));
            ink = resolved(ink);
            if (cut(ink, clip)) outlined = false;
        }

        JsonObject style{{"fill", colour_text(element.fill)}};
        if (outlined)
            style.insert({{"outline", colour_text(element.stroke)},
                          {"outlineWidth", json_of(pen.width * pen.space.mean_scale())}});
        JsonArray shapes;
        if (auto shape = inside.empty() || was_cut ? std::nullopt : primitive(element)) {
            shape->insert(style.begin(), style.end());
            shapes.push_back(std::move(*shape));
        } else {
            shapes = polygons(inside, style);
        }
        if (outlined) return shapes;
        style = {{"fill", colour_text(element.stroke)}};
        if (!shapes.empty()) style["name"] = "Stroke";
        if (surrounds) style["solid"] = false; // as an outline is not
        const JsonArray strokes = polygons(ink, style);
        shapes.insert(element.stroke_first ? shapes.begin() : shapes.end(), strokes.begin(), strokes.end());
        return shapes;
    }

    Affine to_prop_;
    double side_; // in metres
    double tolerance_;
    std::size_t points_ = 0;
};

} // namespace

SvgImport import_svg(std::string_view bytes, const SvgOptions& options) {
    const svg::Drawing drawing = svg::read_drawing(bytes);
    const Box extent = drawing.root.extent();
    const double side = extent.empty() ? 0 : std::max(extent.size().x, extent.size().y);
    SvgImport result{{}, {drawing.notes.begin(), drawing.notes.end()}};
    if (side > 0) {
        const double scale = options.units_per_metre ? 1 / *options.units_per_metre : options.size / side;
        if (side * scale > 2 * reach_limit)
            fail("it would be {:g} m across, and a prop reaches at most {} m from its origin", side * scale,
                 reach_limit);
        const Affine to_prop =
            Affine::scaling({scale, -scale}) * Affine::of(options.centred ? -extent.centre() : Vec2{});
        const auto fits_with = [&](double tolerance) {
            ShapeWriter writer(to_prop, side * scale, tolerance);
            result.shapes.clear();
            writer.add(drawing.root, nullptr, result.shapes);
            return writer.fits();
        };
        if (!fits_with(fine_tolerance)) {
            if (!fits_with(coarse_tolerance))
                fail("it needs more than the {} points that a prop holds. Simplify it first", point_limit);
            result.notes.push_back(fmt::format("Curves were made coarser, to stay within {} points", point_limit));
        }
    }
    if (result.shapes.empty())
        fail("the drawing has no filled or stroked shapes{}", result.notes.empty() ? "" : ". " + result.notes.back());
    if (const Json* members = result.shapes[0].as_object().if_contains("shapes"))
        result.shapes = JsonArray(members->as_array());
    return result;
}

} // namespace diorama::props
