#include "writing.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

#include <pugixml.hpp>

#include <sstream>

namespace diorama::props {
namespace {

constexpr double centimetres = 100;

std::string svg_pair(Vec2 pair) {
    pair = rounded(pair, 1e4);
    return fmt::format("{} {}", pair.x, pair.y);
}

std::string path_data(const Figure& figure) {
    const Affine to_page = Affine::scaling({centimetres, -centimetres});
    if (figure.ellipse) {
        // A matrix on the element would stretch its outline too, so the arcs are given by the ellipse's own axes.
        const Affine map = to_page * *figure.ellipse;
        const double turn = std::atan2(2 * dot(map.x, map.y), dot(map.x, map.x) - dot(map.y, map.y)) / 2;
        const Vec2 major{std::cos(turn), std::sin(turn)};
        const Vec2 minor{-major.y, major.x};
        const Vec2 axis = map.linear(major);
        const std::string arc =
            fmt::format("A{} {} 0 {}", svg_pair({length(axis), length(map.linear(minor))}),
                        rounded(to_degrees(std::atan2(axis.y, axis.x)), 1e4), map.determinant() > 0 ? 1 : 0);
        std::string data = "M" + svg_pair(map(major));
        for (const Vec2 end : {minor, -major, -minor, major}) data += fmt::format("{} {}", arc, svg_pair(map(end)));
        return data + "Z";
    }
    std::string data;
    for (const Loop& loop : figure.loops.size() > 1 ? figure.region() : figure.loops) {
        for (const Vec2& point : loop) data += (&point == loop.data() ? "M" : "L") + svg_pair(to_page(point));
        if (!loop.empty()) data += 'Z';
    }
    return data;
}

// Not every editor reads a colour with alpha.
void set_paint(pugi::xml_node element, const std::string& key, Colour colour) {
    const unsigned alpha = colour >> 24;
    element.append_attribute(key.c_str()) = alpha == 0 ? "none" : colour_text(colour | 0xFF000000).c_str();
    if (alpha != 0 && alpha != 255)
        element.append_attribute((key + "-opacity").c_str()) = fmt::format("{:.4f}", alpha / 255.0).c_str();
}

// XML cannot hold them, even escaped.
std::string without_controls(std::string text) {
    std::erase_if(text, [](unsigned char letter) { return letter < ' '; });
    return text;
}

} // namespace

std::string svg_of(const Figures& figures, std::string_view title) {
    const Box box = painted_bounds(figures);
    if (box.empty()) fail("The prop has no shapes");
    const Vec2 size = rounded(box.size() * centimetres, 1e4);
    pugi::xml_document document;
    pugi::xml_node page = document.append_child("svg");
    page.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
    page.append_attribute("xmlns:inkscape") = "http://www.inkscape.org/namespaces/inkscape";
    page.append_attribute("width") = fmt::format("{}cm", size.x).c_str();
    page.append_attribute("height") = fmt::format("{}cm", size.y).c_str();
    page.append_attribute("viewBox") =
        (svg_pair(Vec2{box.min.x, -box.max.y} * centimetres) + " " + svg_pair(size)).c_str();
    page.append_attribute("stroke-linejoin") = "round";
    page.append_child("title").text() = without_controls(std::string(title)).c_str();
    for (const Figure& figure : figures) {
        checkpoint(&figure - figures.data(), figures.size());
        pugi::xml_node element = page.append_child("path");
        element.append_attribute("inkscape:label") = without_controls(figure.label).c_str();
        set_paint(element, "fill", figure.fill);
        if (figure.has_outline()) {
            set_paint(element, "stroke", figure.outline);
            element.append_attribute("stroke-width") =
                fmt::format("{}", rounded(figure.outline_width * centimetres, 1e4)).c_str();
        }
        element.append_attribute("d") = path_data(figure).c_str();
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace diorama::props
