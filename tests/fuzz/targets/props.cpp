#include "target.hpp"

#include "model/flatten.hpp"
#include "model/geometry/pieces.hpp"
#include "model/painting.hpp"
#include "model/svg/svg.hpp"
#include "model/svg/syntax.hpp"

namespace diorama::fuzz {
namespace {

void require_fit_for_box2d(const Loop& piece) {
    require(piece.size() >= 3 && piece.size() <= props::piece_point_limit, "a piece has 3 to 8 points");
    for (std::size_t index = 0; index < piece.size(); ++index) {
        const Vec2 edge = piece[(index + 1) % piece.size()] - piece[index];
        const Vec2 next = piece[(index + 2) % piece.size()] - piece[(index + 1) % piece.size()];
        require(length(edge) > 0.005 && cross(edge, next) > 0, "a piece is convex, with no short edge");
    }
}

void flatten_prop(std::string_view input) {
    const auto prop = unless_refused([&] { return props::read_prop(JsonText(input)); });
    if (!prop) return;
    if (const auto body = unless_refused([&] { return props::flatten(*prop); })) {
        for (const Loop& piece : body->polygons) require_fit_for_box2d(piece);
        require(std::isfinite(body->area + body->reach + length(body->centre)), "a body's measures are numbers");
    }
    accepted([&] { props::triangles_of(props::figures_of(*prop)); });
    accepted([&] { props::paint_thumbnail(*prop, 16); });
}

void import_drawing(std::string_view input) {
    const auto drawing = unless_refused([&] { return props::import_svg(input, {}); });
    if (!drawing) return;
    const JsonText text = JsonText::owning(props::prop_text(drawing->shapes));
    accepted([&] { props::read_prop(text); }); // the command refuses what passes a prop's limits
    for (const std::string& note : drawing->notes) parse_json(to_json(Json(note)));
}

void read_svg_attribute(std::string_view input) {
    accepted([&] {
        for (const Curve& curve : props::svg::read_path(input)) curve.points(0.1);
    });
    accepted([&] { props::svg::read_transform(input); });
    accepted([&] { props::svg::read_numbers(input); });
    accepted([&] { props::svg::read_length(input, 100); });
    accepted([&] { props::svg::read_paint_colour(input); });
}

Inputs svg_attribute_seeds() {
    return {"M1 2L3 4h5v-6C1 2 3 4 5 6s1 2 3 4Q1 2 3 4t5 6A5 7 30 1 0 9 9a1 1 0 011.5.5z m1e1-1,2 2Z",
            "matrix(1 0 0 1 2 3) translate(4,5) scale(2) rotate(30 1 1) skewX(10) skewY(5)",
            "12.5mm",
            "50%",
            "rgba(10%, 20, 30, 0.5)",
            "hsl(120, 50%, 50%)",
            "teal",
            "#c8a06080"};
}

} // namespace

Targets props_targets() {
    return {{"prop", flatten_prop, [] { return examples("props", ".prop"); }},
            {"svg_file", import_drawing, [] { return examples("props", ".svg"); }},
            {"svg_attribute", read_svg_attribute, svg_attribute_seeds}};
}

} // namespace diorama::fuzz
