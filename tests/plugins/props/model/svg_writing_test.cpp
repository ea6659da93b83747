#include "samples.hpp"

#include "model/geometry/regions.hpp"
#include "model/svg/svg.hpp"
#include "model/svg/writing.hpp"

#include <diorama/kit/error.hpp>

#include <gtest/gtest.h>

namespace diorama::props::samples {
namespace {

TEST(SvgWriting, ReadsBackWithTheSameShapesColoursAndNames) {
    const Figures figures = figures_of(prop_of(R"(
        {"name": "Seat & <back>", "points": [[0, 0], [2, 0], [2, 1], [0, 1]], "holes": [[[1, 0.2], [3, 0.2], [3, 0.6]]],
         "fill": "#336699", "outline": "#202020", "outlineWidth": 0.03},
        {"type": "circle", "radius": 0.5, "position": [-1, 2], "fill": "#ff000080"},
        {"type": "group", "rotation": 20, "scale": [-2, 1], "shapes": [
            {"type": "circle", "radius": 0.5, "position": [1, -1], "rotation": 30, "scale": [1, 0.4]}]})"));
    const std::string svg = svg_of(figures, "Chair");
    const SvgImport drawing = import_svg(svg, {.units_per_metre = 96 / 0.0254, .centred = false});
    EXPECT_TRUE(drawing.notes.empty());
    const Box page = painted_bounds(figures);
    const Figures back =
        figures_of(read_prop(JsonText::owning(prop_text(drawing.shapes))), Affine::of({page.min.x, page.max.y}));
    ASSERT_EQ(back.size(), figures.size()) << svg;
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const Loops region = figures[i].region();
        EXPECT_NEAR(area_of(back[i].region()) / area_of(region), 1, 0.01) << i;
        EXPECT_NEAR(area_of(combined(Operation::intersect, back[i].region(), region)) / area_of(region), 1, 0.01) << i;
        EXPECT_EQ(back[i].fill, figures[i].fill);
        EXPECT_EQ(back[i].label, figures[i].label);
    }
    EXPECT_NEAR(back[0].outline_width, 0.03, 1e-4);
    EXPECT_THROW(svg_of({}, "Nothing"), Error);
}

} // namespace
} // namespace diorama::props::samples
