#include "samples.hpp"

#include "model/svg/svg.hpp"

#include <diorama/kit/error.hpp>

#include <gmock/gmock.h>

namespace diorama::props::samples {
namespace {

using std::numbers::pi;

// One unit is one metre, and y points up.
Prop imported(const std::string& body, const std::string& attributes = "") {
    const SvgImport drawing =
        import_svg("<svg " + attributes + ">" + body + "</svg>", {.units_per_metre = 1, .centred = false});
    return read_prop(JsonText::owning(prop_text(drawing.shapes)));
}

void expect_drawn(const std::string& body, double area, const Box& bounds, const std::string& attributes = "") {
    SCOPED_TRACE(body);
    const Loops region = silhouette_of(figures_of(imported(body, attributes)));
    EXPECT_NEAR(area_of(region), area, 0.005 * area);
    EXPECT_LT(length(bounds_of(region).min - bounds.min) + length(bounds_of(region).max - bounds.max), 0.03);
}

std::string svg_refusal(const std::string& text) {
    try {
        import_svg(text, {});
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

TEST(Svg, ReadsEveryPathCommand) {
    expect_drawn(R"(<path d="m1,1 2,0v1H1z"/>)", 2, {{1, -2}, {3, -1}});
    expect_drawn(R"(<path d="M0 0L.5-.5.5 0 1e0,0V1h-1"/>)", 1.125, {{0, -1}, {1, 0.5}});
    expect_drawn(R"(<path d="M0 0Q1 2 2 0T4 0z"/>)", 8.0 / 3, {{0, -1}, {4, 1}});
    expect_drawn(R"(<path d="M0 0c0 2 2 2 2 0s2-2 2 0z"/>)", 4.8, {{0, -1.5}, {4, 1.5}});
    expect_drawn(R"(<path d="M0 0a1 1 0 012 0z"/>)", pi / 2, {{0, 0}, {2, 1}});
    expect_drawn(R"(<path d="M0 0A.1 .1 0 0 0 2 0z"/>)", pi / 2, {{0, -1}, {2, 0}});
    expect_drawn(R"(<path d="M0 0H1A1 1 0 1 1 0 -1z"/>)", 0.75 * pi, {{-1, -1}, {1, 1}});
    expect_drawn(R"(<path d="M0 0H1A1 1 0 0 1 0 1z"/>)", 0.25 * pi, {{0, -1}, {1, 0}});
    expect_drawn(R"(<path d="M0 0a2 1 90 0 1 0 4z"/>)", pi, {{0, -4}, {1, 0}});
}

TEST(Svg, ReadsBasicShapesAndKeepsThemEditable) {
    expect_drawn(R"(<rect x="1" width="4" height="2" rx="1"/>)", 4 + pi, {{1, -2}, {5, 0}});
    expect_drawn(R"(<ellipse cx="1" rx="2" ry="1"/>)", 2 * pi, {{-1, -1}, {3, 1}});
    expect_drawn(R"(<polygon points="0,0 2,0 0,2"/>)", 2, {{0, -2}, {2, 0}});
    expect_drawn(R"(<line x2="4" stroke="red" stroke-width="2" stroke-linecap="round"/>)", 8 + pi, {{-1, -1}, {5, 1}});
    expect_drawn(R"(<circle r="2" stroke="red" fill="none"/>)", 4 * pi, {{-2.5, -2.5}, {2.5, 2.5}});
    const Prop prop = imported(
        R"svg(<circle id="c1" inkscape:label="Sun" r="1"/><rect width="2" height="1" transform="rotate(30)"/>)svg");
    EXPECT_EQ(prop.shapes.at(0).type, ShapeType::circle);
    EXPECT_EQ(prop.shapes.at(0).name, "Sun");
    EXPECT_EQ(prop.shapes.at(1).rotation, -30);
}

TEST(Svg, AppliesTransformsViewBoxesAndReferences) {
    const std::string square = R"(<rect id="s" width="1" height="1"/>)";
    expect_drawn("<g transform='translate(1 2), scale(2,3)'>" + square + "</g>", 6, {{1, -5}, {3, -2}});
    expect_drawn("<g transform='rotate(90 1 1) skewX(45)'>" + square + "</g>", 1, {{1, -2}, {2, 0}});
    expect_drawn("<g transform='matrix(0,1,-2,0,5,0)'>" + square + "</g>", 2, {{3, -1}, {5, 0}});
    expect_drawn("<defs>" + square + "</defs><use xlink:href='#s' x='2'/><use href='#s' y='2'/>", 2, {{0, -3}, {3, 0}});
    expect_drawn(square + "<circle r='9' style='display:none'/>", 4, {{0, -2}, {2, 0}},
                 "width='1in' height='25.4mm' viewBox='0 0 48 48'");
}

TEST(Svg, FollowsFillRules) {
    const std::string nested = R"(<path d="M0 0H3V3H0zM1 1H2V2H1z" )";
    expect_drawn(nested + "/>", 9, {{0, -3}, {3, 0}});
    expect_drawn(nested + "style='fill-rule:evenodd'/>", 8, {{0, -3}, {3, 0}});
}

TEST(Svg, CascadesStyles) {
    const Prop prop = imported(R"svg(<style>/* note */ .a, .b { fill: #00f; stroke: teal }</style>
        <linearGradient id="stops"><stop stop-color="#000"/><stop offset="1" style="stop-color:#808080"/></linearGradient>
        <linearGradient id="g" xlink:href="#stops"/>
        <g fill="Tomato" color="rgb(0, 100%, 0)"><circle r="1"/><circle r="1" class="b" fill="red" stroke-width="0.25"/>
        <circle r="1" class="a" style="fill:currentColor;opacity:50%"/><circle r="1" fill="url(#g)"/>
        <circle r="1" fill="hsl(120deg 100% 25%)"/></g>)svg");
    std::vector<Colour> fills;
    for (const Shape& shape : prop.shapes) fills.push_back(shape.fill.value_or(0));
    EXPECT_THAT(fills,
                testing::ElementsAre(rgb(0xFF6347), rgb(0x0000FF), rgba(0, 255, 0, 127), rgb(0x404040), rgb(0x008000)));
    EXPECT_EQ(prop.shapes.at(1).outline, rgb(0x008080));
    EXPECT_EQ(prop.shapes.at(1).outline_width, 0.25);
}

TEST(Svg, StrokesWithItsCapsJoinsDashesAndTransform) {
    const auto line = [](const std::string& data, const std::string& more = "") {
        return "<path fill='none' stroke='red' stroke-width='2' d='" + data + "' " + more + "/>";
    };
    expect_drawn(line("M0 0H4"), 8, {{0, -1}, {4, 1}});
    expect_drawn(line("M0 0H4", "stroke-linecap='square'"), 12, {{-1, -1}, {5, 1}});
    expect_drawn(line("M0 0H4V4"), 16, {{0, -4}, {5, 1}});
    expect_drawn(line("M0 0H4V4", "stroke-linejoin='bevel'"), 15.5, {{0, -4}, {5, 1}});
    expect_drawn(line("M0 0H4V4", "stroke-miterlimit='1.4'"), 15.5, {{0, -4}, {5, 1}});
    expect_drawn(line("M0 0H4V4", "stroke-linejoin='round'"), 15 + pi / 4, {{0, -4}, {5, 1}});
    expect_drawn(line("M0 0H9", "stroke-dasharray='2' stroke-dashoffset='-1'"), 8, {{1, -1}, {7, 1}});
    expect_drawn(line("M0 0H1", "transform='scale(4,3)'"), 24, {{0, -3}, {4, 3}});
    expect_drawn(line("M0 0H1", "transform='scale(4,3)' vector-effect='non-scaling-stroke'"), 8, {{0, -1}, {4, 1}});
    expect_drawn(line("M0 0zM9 9", "stroke-linecap='round'"), pi, {{-1, -1}, {1, 1}});
}

TEST(Svg, KeepsAnOutlineOnlyWhereItLooksTheSame) {
    const auto parts = [](const std::string& data, const std::string& more) {
        return figures_of(imported("<path fill='red' stroke='blue' d='" + data + "' " + more + "/>"));
    };
    EXPECT_EQ(parts("M0 0H9V9z", "stroke-linejoin='round'").size(), 1U);
    EXPECT_EQ(parts("M0 0H9V9z", "stroke-width='0.01'").size(), 1U);
    EXPECT_FALSE(parts("M0 0H9V9z", "").at(1).solid);
    EXPECT_EQ(parts("M9 4V9H0V0H9V3.999999L4 4z", "stroke-linejoin='round'").size(), 2U);
    EXPECT_EQ(parts("M0 0H9V9zM4 2H13V11z", "stroke-linejoin='round'").size(), 2U);
    EXPECT_EQ(parts("M0 0H9V9z", "stroke-linejoin='round' paint-order='stroke'").at(0).fill, rgb(0x0000FF));
}

TEST(Svg, ClipsByPathsViewportsAndThePage) {
    const std::string square = "<rect width='4' height='4' ";
    expect_drawn("<clipPath id='c'><circle r='2'/></clipPath>" + square + "clip-path='url(#c)'/>", pi,
                 {{0, -2}, {2, 0}});
    expect_drawn("<clipPath id='c' clipPathUnits='objectBoundingBox'><path d='M0 0H1V.5z'/></clipPath>" + square +
                     "x='1' clip-path='url(#c)'/>",
                 4, {{1, -2}, {5, 0}});
    expect_drawn("<symbol id='s' viewBox='0 0 1 1' width='9' height='9'>" + square +
                     "/></symbol><use href='#s' width='3' height='3'/>",
                 9, {{0, -3}, {3, 0}});
    expect_drawn(square + "/>" + square + "x='50'/>", 16, {{0, -4}, {4, 0}}, "viewBox='0 0 9 9'");
    expect_drawn(square + "style='transform: rotate(90deg); transform-origin: 4px 4px'/>", 16, {{4, -4}, {8, 0}});
}

// As SVG 2 has it. Renderers of SVG 1.1 ignore both, and give another picture.
TEST(Svg, SizesASymbolByItselfAndANonScalingStrokeOnThePage) {
    expect_drawn("<symbol id='s' x='3' y='2' width='4' height='4' viewBox='0 0 1 1'><rect width='1' height='1'/>"
                 "</symbol><use href='#s' x='1'/>",
                 16, {{4, -6}, {8, -2}});
    expect_drawn("<path d='M1 1H2' stroke='red' stroke-width='2' vector-effect='non-scaling-stroke'/>", 20,
                 {{10, -11}, {20, -9}}, "width='40' height='40' viewBox='0 0 4 4'");
}

TEST(Svg, FollowsSelectorsEntitiesAndFallbacks) {
    const SvgImport drawing = import_svg(R"svg(<!DOCTYPE svg [<!ENTITY st "fill:#006;">]><svg>
        <style>#g circle {fill:#001} #g > .a {fill:#002} .a.b {fill:#003} .c {fill:#004 !important} @media print {circle {fill:red}}</style>
        <g id="g"><g><circle r="1" class="a"/></g><circle r="1" class="a"/></g><circle r="1" class="b a"/>
        <circle r="1" class="c" style="fill:red"/><circle r="1" fill="url(#gone) #005"/><circle r="1" style="&st;"/>
        <switch><circle r="1" systemLanguage="xx"/><circle r="1" style="/* why */fill:#007"/></switch></svg>)svg",
                                         {});
    const Figures figures = figures_of(read_prop(JsonText::owning(prop_text(drawing.shapes))));
    ASSERT_EQ(figures.size(), 7U);
    for (unsigned i = 0; i < figures.size(); ++i) EXPECT_EQ(figures[i].fill, rgb(0x11 * (i + 1))) << i;
}

TEST(Svg, NamesEveryEffectThatItCannotKeep) {
    for (const auto& [attribute, word] : {std::pair{"marker-start='url(#m)'", "Markers"},
                                          {"mask='url(#m)'", "Masks"},
                                          {"filter='url(#m)'", "Filters"},
                                          {"style='mix-blend-mode:multiply'", "Blend"},
                                          {"opacity='.5'", "Opacity"}}) {
        EXPECT_THAT(import_svg(fmt::format("<svg><g {}><circle r='1'/><circle r='2'/></g></svg>", attribute), {}).notes,
                    testing::ElementsAre(testing::HasSubstr(word)));
    }
}

TEST(Svg, FitsAndCentresAndSaysWhatItLeftOut) {
    const SvgImport drawing =
        import_svg(R"(<svg><rect x="70" y="9" width="400" height="100"/><text>Hi</text></svg>)", {});
    EXPECT_EQ(painted_bounds(figures_of(prop_of(to_json(drawing.shapes.at(0))))), (Box{{-1, -0.25}, {1, 0.25}}));
    EXPECT_THAT(drawing.notes, testing::ElementsAre(testing::HasSubstr("Text")));
}

TEST(Svg, RefusesWithThePlaceAndCause) {
    using testing::HasSubstr;
    EXPECT_THAT(svg_refusal("<svg>\n<g></svg>"), HasSubstr("line 2"));
    EXPECT_THAT(svg_refusal(""), HasSubstr("empty"));
    EXPECT_THAT(svg_refusal("<svg><circle id='caf\xE9' r='1'/></svg>"), HasSubstr("not UTF-8"));
    EXPECT_THAT(svg_refusal("<svg><path d='M0 0H9' stroke='red' stroke-dasharray='1e-9'/></svg>"), HasSubstr("dashes"));
    EXPECT_THAT(svg_refusal("<svg><clipPath id='c' clip-path='url(#c)'/><circle r='1' clip-path='url(#c)'/></svg>"),
                HasSubstr("use each other"));
    EXPECT_THAT(svg_refusal("\x1F\x8B\x08"), HasSubstr("compressed"));
    EXPECT_THAT(svg_refusal("<html/>"), HasSubstr("not an SVG"));
    EXPECT_THAT(svg_refusal("<svg/>"), HasSubstr("no filled or stroked shapes"));
    EXPECT_THAT(svg_refusal("<svg>\n\n<path d='M0 0L1 x'/></svg>"),
                testing::AllOf(HasSubstr("line 3"), HasSubstr("expected a number")));
    EXPECT_THAT(svg_refusal("<svg><g id='a'><use href='#a'/><use href='#a'/></g></svg>"), HasSubstr("use each other"));
}

} // namespace
} // namespace diorama::props::samples
