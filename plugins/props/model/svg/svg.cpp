#include "svg.hpp"

#include "../editing.hpp"
#include "drawing.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::props {
namespace {

// A stroke widens the drawing only where it becomes a shape of its own.
Box extent_of(const svg::Element& element) {
    Box box;
    for (const svg::Element& member : element.members) box.add(extent_of(member));
    for (const svg::Subpath& path : element.paths) {
        const double tolerance = std::max(length(bounds_of(path.controls).size()) * 1e-6, 1e-12);
        box.add(bounds_of(path.points(tolerance)).grown(element.fill == 0 ? element.stroke_width / 2 : 0));
    }
    return box;
}

struct ShapeWriter {
    Affine to_prop;
    double tolerance; // in metres

    // One shape for an element, so several become a group.
    void add(const svg::Element& element, JsonArray& out) const {
        JsonArray shapes;
        for (const svg::Element& member : element.members) add(member, shapes);
        if (!element.paths.empty()) shapes = painted(element);
        if (shapes.empty()) return;
        JsonObject shape{{"type", "group"}};
        if (!element.name.empty()) shape["name"] = element.name;
        if (shapes.size() > 1) shape["shapes"] = std::move(shapes);
        else
            for (auto& member : shapes[0].as_object()) shape[member.key()] = std::move(member.value());
        out.push_back(std::move(shape));
    }

    std::optional<JsonObject> primitive(const svg::Element& element) const {
        if (!element.circle && !element.rectangle) return {};
        const Affine placed = to_prop * (element.circle ? *element.circle : *element.rectangle);
        if (element.circle ? !placed.keeps_circles() : placed.skews()) return {};
        JsonObject shape{{"type", element.circle ? "circle" : "rectangle"}, {"position", json_of(placed.origin)}};
        if (element.circle) shape["radius"] = json_of(placed.mean_scale());
        else shape["size"] = json_of(Vec2{length(placed.x), length(placed.y)} * 2);
        const Json rotation = json_of(to_degrees(std::atan2(placed.x.y, placed.x.x)), 1e4);
        if (element.rectangle && rotation != 0) shape["rotation"] = rotation;
        return shape;
    }

    JsonArray painted(const svg::Element& element) const {
        const double width = element.stroke_width * to_prop.mean_scale();
        Loops loops;
        for (const svg::Subpath& path : element.paths)
            loops.push_back(svg::Subpath{to_prop(path.controls), path.closed}.points(tolerance));
        const bool outlined = element.fill != 0 && std::ranges::all_of(element.paths, &svg::Subpath::closed);

        JsonArray shapes;
        if (element.fill != 0) {
            JsonObject style{{"fill", colour_text(element.fill)}};
            if (outlined && element.stroke != 0) {
                style["outline"] = colour_text(element.stroke);
                style["outlineWidth"] = json_of(width);
            }
            if (auto shape = primitive(element)) {
                shape->insert(style.begin(), style.end());
                shapes.push_back(std::move(*shape));
            } else {
                shapes = polygons_of(resolved(loops, element.rule), style);
            }
        }
        if (element.stroke != 0 && !outlined) {
            Loops ink;
            for (std::size_t i = 0; i < loops.size(); ++i)
                std::ranges::move(stroked(loops[i], element.paths[i].closed, width, std::min(tolerance, width / 20)),
                                  std::back_inserter(ink));
            for (Json& line : polygons_of(resolved(ink), {{"fill", colour_text(element.stroke)}}))
                shapes.push_back(std::move(line));
        }
        return shapes;
    }
};

} // namespace

SvgImport import_svg(std::string_view bytes, const SvgOptions& options) {
    const svg::Drawing drawing = svg::read_drawing(bytes);
    const Box extent = extent_of(drawing.root);
    const double side = extent.empty() ? 0 : std::max(extent.size().x, extent.size().y);
    SvgImport result{{}, {drawing.notes.begin(), drawing.notes.end()}};
    if (side > 0) {
        const double scale = options.units_per_metre ? 1 / *options.units_per_metre : options.size / side;
        if (side * scale > 2 * reach_limit)
            fail("it would be {:g} m across, and a prop reaches at most {} m from its origin", side * scale,
                 reach_limit);
        const Affine to_prop =
            Affine::scaling({scale, -scale}) * Affine::of(options.centred ? -extent.centre() : Vec2{});
        ShapeWriter{to_prop, side * scale / 2000}.add(drawing.root, result.shapes);
    }
    if (result.shapes.empty())
        fail("the drawing has no filled or stroked shapes{}", result.notes.empty() ? "" : ". " + result.notes.back());
    if (const Json* members = result.shapes[0].as_object().if_contains("shapes"))
        result.shapes = JsonArray(members->as_array());
    return result;
}

} // namespace diorama::props
