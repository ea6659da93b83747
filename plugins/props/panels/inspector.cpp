#include "overlays.hpp"
#include "panels.hpp"

#include "library/library.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/kit/text.hpp>

#include <fmt/format.h>

#include <functional>
#include <numbers>
#include <unordered_set>

namespace diorama::props {
namespace {

constexpr ui::NumberFormat coordinate_format{.min = -reach_limit, .max = reach_limit, .step = 0.005, .unit = "m"};
constexpr ui::NumberFormat extent_format{.min = 0.001, .max = 2 * reach_limit, .step = 0.005, .unit = "m"};

Json argument_of(double value) { return value; }
Json argument_of(Vec2 value) { return JsonArray{value.x, value.y}; }
Json argument_of(Colour value) { return Json(colour_text(value)); }

double hue_of(Colour colour) {
    const double red = colour & 255;
    const double green = colour >> 8 & 255;
    const double blue = colour >> 16 & 255;
    return std::atan2(std::numbers::sqrt3 * (green - blue), 2 * red - green - blue);
}

// The front-most fills, since new shapes go in front. In painting order, they would change places with each click.
std::vector<Colour> palette_of(const Figures& figures, std::size_t most) {
    std::vector<Colour> colours;
    std::unordered_set<Colour> seen{0};
    for (auto figure = figures.rbegin(); figure != figures.rend() && colours.size() < most; ++figure)
        if (seen.insert(figure->fill).second) colours.push_back(figure->fill);
    std::ranges::sort(colours, {}, [](Colour colour) { return std::pair(hue_of(colour), colour); });
    return colours;
}

Colour front_outline(const Figures& figures) {
    const auto found = std::find_if(figures.rbegin(), figures.rend(), std::mem_fn(&Figure::has_outline));
    return found == figures.rend() ? default_outline : found->outline;
}

class Inspector {
public:
    explicit Inspector(PropEditor& editor) : editor_(editor), targets_(editor.targets()) {
        for (const ShapePath& path : targets_)
            for (const Figure& figure : editor.figures_in(path)) leaves_.push_back(figure.path);
    }

    void draw() {
        const std::uint32_t focus = std::exchange(editor_.wants_rename, false) ? DIORAMA_FIELD_FOCUS : 0;
        if (!targets_.empty()) {
            if (const auto open = ui::section("Shape", "star-o")) draw_geometry(focus);
            if (!leaves_.empty())
                if (const auto open = ui::section("Style", "paint-brush")) draw_style();
        }
        if (const auto open = ui::section("Prop", "cube")) {
            draw_material(targets_.empty() ? focus : 0);
            if (targets_.empty()) draw_whole_size();
        }
        if (targets_.empty()) {
            if (const auto open = ui::section("Collision", "shield")) draw_facts();
            ui::gap();
            if (!editor_.figures().empty())
                ui::text("Select a shape to edit its place, size and colours.", DIORAMA_TEXT_DIM);
        }
        draw_warnings();

        // The canvas may have been drawn already, so it needs one more frame when the preview changes.
        std::string shown = to_json(previewed_);
        if (std::exchange(editor_.previewed_values, shown) != shown) redraw();
        editor_.preview = std::move(preview_);
        editor_.previewed_motion = motion_;
    }

private:
    const Shape& shape(const ShapePath& path) const { return *find_shape(editor_.prop(), path); }

    void post(JsonObject arguments) const {
        arguments["shapes"] = json_of_paths(targets_);
        post_command("props.set-shape", editor_.document(), arguments);
    }

    template <class Member>
    std::uint32_t mixed(const ShapePaths& paths, Member member) const {
        const auto differs = [&](const ShapePath& path) { return shape(path).*member != shape(paths.front()).*member; };
        return std::ranges::any_of(paths, differs) ? DIORAMA_FIELD_MIXED : 0;
    }

    // Previews a field while it is dragged, and posts it once.
    template <class Member, class Value>
    void follow(ui::Outcome outcome, std::string_view argument, const ShapePaths& paths, Member member, Value value) {
        if (outcome) post({{argument, argument_of(value)}});
        if (!outcome.editing()) return;
        Prop& preview = preview_.emplace(editor_.prop());
        for (const ShapePath& path : paths) shape_at(preview, path).*member = value;
        previewed_ = argument_of(value);
    }

    void vector_field(std::string_view label, Vec2 Shape::*member, const ui::NumberFormat& format) {
        Vec2 value = shape(targets_.front()).*member;
        const ui::Outcome outcome = ui::vector(label, value, format);
        follow(outcome, lower_case(label), targets_, member, value);
    }
    void number_field(std::string_view label, double Shape::*member, const ui::NumberFormat& format) {
        double value = shape(targets_.front()).*member;
        const ui::Outcome outcome = ui::number(label, value, format);
        follow(outcome, lower_case(label), targets_, member, value);
    }

    void follow_motion(ui::Outcome outcome, const Motion& motion, Vec2 value) {
        if (outcome && motion.changes()) post_motion(editor_, motion);
        if (!outcome.editing()) return;
        motion_ = motion;
        previewed_ = argument_of(value);
    }

    // Moves a polygon's points, so that its outline stays as wide as a resized rectangle's does.
    void follow_reshaping(ui::Outcome outcome, const Motion& motion, Vec2 value) {
        const ShapePath& path = targets_.front();
        const Affine to_prop = transform_of(editor_.prop(), path);
        if (!(outcome || outcome.editing()) || to_prop.determinant() == 0) return;
        const Vertices all = vertices_where(shape(path).loops, [](Vertex) { return true; });
        if (outcome && motion.changes()) post_motion(editor_, motion, all);
        if (!outcome.editing()) return;
        shape_at(preview_.emplace(editor_.prop()), path).loops =
            with_moved(shape(path).loops, all, to_prop, affine_of(motion));
        previewed_ = argument_of(value);
    }

    // For what has no size, or no position, of its own.
    void draw_box(bool with_position) {
        const std::optional<GizmoTarget> box = editor_.selection_box();
        if (!box) return;
        if (with_position) {
            Vec2 centre = box->pivot;
            const ui::Outcome moved = ui::vector("Position", centre, coordinate_format);
            ui::tooltip("Of the centre of the selection, from the prop's pivot.");
            follow_motion(moved, {.offset = centre - box->pivot}, centre);
        }
        const Vec2 before = box->bounds.size();
        Vec2 size = before;
        const ui::Outcome resized = ui::vector("Size", size, extent_format);
        ui::tooltip(
            "Width and height, about the centre. To keep the proportions, drag the Scale tool's slanted handle.");
        const Vec2 scale{before.x > 0 ? size.x / before.x : 1, before.y > 0 ? size.y / before.y : 1};
        const Motion motion{.scale = scale, .pivot = box->pivot, .axes = box->angle};
        if (with_position || shape(targets_.front()).loops.empty()) follow_motion(resized, motion, size);
        else follow_reshaping(resized, motion, size);
    }

    static void draw_aligning() {
        const auto row = ui::flow();
        for (const char* id : {"props.align-left", "props.align-centre", "props.align-right", "props.align-top",
                               "props.align-middle", "props.align-bottom", "props.space-x", "props.space-y"})
            ui::command_button(id);
    }

    void draw_geometry(std::uint32_t focus) {
        const Shape& first = shape(targets_.front());
        if (targets_.size() > 1) {
            ui::fact("Selected", counted(targets_.size(), "shape"));
            draw_box(true);
            draw_aligning();
        } else if (editor_.has_several_vertices()) {
            ui::fact("Selected", counted(editor_.vertices().size(), "vertex", "vertices"));
            ui::tooltip("Escape goes back to the whole shape.");
            draw_box(true);
            return draw_aligning();
        } else {
            std::string name = first.name;
            if (ui::text_field("Name", name, label_of(first, targets_.front().back()), focus)) post({{"name", name}});
            vector_field("Position", &Shape::position, coordinate_format);
            ui::tooltip("From the prop's pivot, or from its group. Y is up.");
            number_field("Rotation", &Shape::rotation, {.step = 0.5, .decimals = 1, .unit = "°"});
            ui::tooltip("Anticlockwise, about its position.");
            vector_field("Scale", &Shape::scale, {.min = -1000, .max = 1000, .step = 0.01});
            ui::tooltip("Across and up. A negative scale mirrors it.");
            if (first.type == ShapeType::rectangle) vector_field("Size", &Shape::size, extent_format);
            else if (first.type == ShapeType::circle && std::abs(first.scale.x) == std::abs(first.scale.y))
                number_field("Radius", &Shape::radius, extent_format);
            else draw_box(false);
            if (!editor_.vertices().empty()) draw_vertex(first, editor_.vertices().front());
        }
        draw_solid();
    }

    void draw_solid() const {
        if (std::ranges::all_of(targets_,
                                [&](const ShapePath& path) { return is_in_decoration(editor_.prop(), path); })) {
            ui::fact("Solid", "No, like its group");
            return ui::tooltip("Ctrl+Up selects the group.");
        }
        bool solid = shape(targets_.front()).solid;
        if (ui::checkbox("Solid", solid, mixed(targets_, &Shape::solid))) post({{"solid", solid}});
        ui::tooltip("Switch off for decoration, which is drawn but neither collides nor weighs.");
    }

    void draw_vertex(const Shape& polygon, Vertex vertex) {
        Vec2 point = polygon.loops[vertex.loop][vertex.index];
        const ui::Outcome outcome = ui::vector("Vertex", point, coordinate_format);
        ui::tooltip("From the shape's position, before its rotation and scale.");
        if (outcome)
            post_command("props.move-vertex", editor_.document(),
                         {{"shapes", json_of_paths(targets_)},
                          {"loop", vertex.loop},
                          {"index", vertex.index},
                          {"to", argument_of(point)}});
        if (!outcome.editing()) return;
        shape_at(preview_.emplace(editor_.prop()), targets_.front()).loops[vertex.loop][vertex.index] = point;
        previewed_ = argument_of(point);
    }

    ShapePaths filled_with(Colour colour) const {
        ShapePaths paths;
        for (const Figure& figure : editor_.figures())
            if (figure.fill == colour) paths.push_back(figure.path);
        return paths;
    }

    void draw_swatches() const {
        constexpr double side = 20;
        constexpr double pitch = side + 3;
        const auto across = static_cast<std::size_t>(std::max(1.0, 0.62 * ui::space().size().x / pitch));
        const std::vector<Colour> colours = palette_of(editor_.figures(), 3 * across);
        if (colours.empty()) return;
        // An empty field as wide as the first swatch shows where the fields begin.
        ui::next_width(side);
        ui::fact("In use", "");
        const Box row = ui::last_bounds();
        for (std::size_t index = 0; index < colours.size(); ++index) {
            const Colour colour = colours[index];
            const std::string text = colour_text(colour);
            const std::size_t line = index / across;
            const Vec2 cell{static_cast<double>(index % across), static_cast<double>(line)};
            ui::move_to(Vec2{row.max.x - side, row.min.y + 2} + cell * pitch);
            const ui::Pointer swatch = ui::area(text, {side, side});
            canvas::fill(swatch.bounds(), colour, 4);
            canvas::outline(swatch.bounds(), faded(canvas::white, swatch.hovered() ? 0.9 : 0.25), 1, 4);
            ui::tooltip(fmt::format(
                "{}: click for the fill, right-click for the outline. Ctrl+click selects the shapes that have it.",
                text));
            if (swatch.clicked() && ui::ctrl())
                post_command("props.select", editor_.document(), {{"shapes", json_of_paths(filled_with(colour))}});
            else if (swatch.clicked()) post({{"fill", text}});
            if (swatch.clicked(ui::Mouse::right)) post({{"outline", text}});
        }
    }

    void draw_style() {
        const Shape& first = shape(leaves_.front());
        Colour fill = first.fill.value_or(editor_.prop().material->colour);
        const bool has_own_fill =
            std::ranges::any_of(leaves_, [&](const ShapePath& path) { return shape(path).fill.has_value(); });
        const ui::Outcome filled =
            ui::colour("Fill", fill, mixed(leaves_, &Shape::fill) | (has_own_fill ? DIORAMA_FIELD_RESETTABLE : 0));
        ui::tooltip("The material's colour until you set it. Two more digits give the opacity, as in #ffffff80.");
        follow(filled, "fill", leaves_, &Shape::fill, fill);
        if (filled.reset()) post({{"material-fill", true}});
        draw_swatches();
        draw_outline();
    }

    // Shows the colour and width of the shapes that have an outline, and sets those of all.
    void draw_outline() {
        ShapePaths lined = leaves_;
        std::erase_if(lined, [&](const ShapePath& path) { return shape(path).outline == 0; });
        bool outlined = lined.size() == leaves_.size();
        if (ui::checkbox("Outlined", outlined, outlined || lined.empty() ? 0 : DIORAMA_FIELD_MIXED)) {
            const Colour colour = lined.empty() ? front_outline(editor_.figures()) : shape(lined.front()).outline;
            post({{"outline", colour_text(outlined ? colour : 0)}});
        }
        ui::tooltip("Draws a line along the edge.");
        if (lined.empty()) return;
        Colour outline = shape(lined.front()).outline;
        const ui::Outcome coloured = ui::colour("Outline", outline, mixed(lined, &Shape::outline));
        follow(coloured, "outline", leaves_, &Shape::outline, outline);
        double width = shape(lined.front()).outline_width;
        // Combining shapes leaves differences that the field's digits could not show.
        const auto differs = [&](const ShapePath& path) { return std::abs(shape(path).outline_width - width) > 1e-4; };
        const std::uint32_t flags = std::ranges::any_of(lined, differs) ? DIORAMA_FIELD_MIXED : 0;
        const ui::Outcome widened = ui::number("Width", width, {0, 10, 0.001, 3, "m", flags});
        follow(widened, "outline-width", leaves_, &Shape::outline_width, width);
        ui::tooltip("Of the outline, which scales with the shape and does not collide.");
    }

    // Bold, with a way back, once it is the prop's own and not the material's.
    void physical_field(std::string_view label, std::optional<double> own, double usual,
                        ui::NumberFormat format) const {
        double value = own.value_or(usual);
        if (own) format.flags |= DIORAMA_FIELD_BOLD | DIORAMA_FIELD_RESETTABLE;
        const ui::Outcome outcome = ui::number(label, value, format);
        if (outcome) post_command("props.set", editor_.document(), {{lower_case(label), value}});
        if (outcome.reset()) post_command("props.set", editor_.document(), {{"reset", lower_case(label)}});
    }

    void draw_material(std::uint32_t focus) const {
        const Prop& prop = editor_.prop();
        std::string name = prop.name;
        if (ui::text_field("Name", name, display_name({}, editor_.document().path()), focus))
            post_command("props.set", editor_.document(), {{"name", name}});
        std::string tags = fmt::to_string(fmt::join(prop.tags, ", "));
        if (ui::text_field("Tags", tags, "Words to search by")) {
            const std::vector<std::string> each = split(tags, ',');
            post_command("props.set", editor_.document(), {{"tags", JsonArray(each.begin(), each.end())}});
        }
        ui::tooltip("Words that find it in the library, with commas between them.");
        std::array<std::string_view, materials.size()> labels;
        std::ranges::transform(materials, labels.begin(), &Material::label);
        auto index = static_cast<int>(prop.material - materials.data());
        if (ui::choice("Material", index, labels))
            post_command("props.set", editor_.document(), {{"material", materials.at(index).id}});
        ui::tooltip("Gives the density, friction and bounce, and the colour of shapes that have none.");
        const SharedAnalysis analysis = editor_.analysis();
        physical_field("Mass", prop.mass, analysis ? rounded(mass_of(prop, analysis->body), 1000) : 0,
                       {0.001, 1e6, 0.01, 3, "kg"});
        ui::tooltip("Follows the area and the material until you set it.");
        physical_field("Friction", prop.friction, prop.material->friction, {0, 10, 0.005, 2});
        ui::tooltip("0 slides like ice, and 1 grips like rubber.");
        physical_field("Bounce", prop.bounce, prop.material->bounce, {0, 1, 0.005, 2});
        ui::tooltip("0 stops dead, and 1 comes back at full speed.");
    }

    void draw_whole_size() const {
        const Box box = editor_.bounds_of({ShapePath()});
        if (box.empty()) return;
        const Vec2 size = rounded(box.size(), 1000);
        ui::fact("Size", fmt::format("{} × {} m", size.x, size.y));
        ui::tooltip("To change it, select all with Ctrl+A.");
    }

    void draw_facts() const {
        const SharedAnalysis analysis = editor_.analysis();
        if (!analysis) return ui::text("Finding the pieces…", DIORAMA_TEXT_DIM);
        const Body& body = analysis->body;
        const Vec2 centre = rounded(body.centre, 1000);
        ui::fact("Pieces", std::to_string(body.piece_count()));
        ui::tooltip("The convex pieces that collide. Fewer simulate faster: switch off Solid for decoration.");
        ui::fact("Area", fmt::format("{:g} m²", rounded(body.area, 1e4)));
        ui::tooltip("Of the solid shapes, with overlaps counted once.");
        ui::fact("Centre", fmt::format("{}, {} m", centre.x, centre.y));
        ui::tooltip("The centre of mass, from the pivot: the white cross, by which stages and games place the prop.");
    }

    void draw_warnings() const {
        const SharedAnalysis analysis = editor_.analysis();
        if (!analysis) return;
        if (!analysis->error.empty()) ui::text(analysis->error, DIORAMA_TEXT_ERROR);
        const Body& body = analysis->body;
        if (body.omissions.empty()) return;
        const ShapePath& path = body.omissions.front().path;
        ui::text(fmt::format("{} has a part too thin to collide. Thicken it, or switch off Solid.",
                             label_of(shape(path), path.back())),
                 DIORAMA_TEXT_WARNING);
        if (body.omissions.size() > 1) ui::text("The Problems panel lists the rest.", DIORAMA_TEXT_DIM);
    }

    PropEditor& editor_;
    const ShapePaths& targets_;
    ShapePaths leaves_;
    std::optional<Prop> preview_;
    Motion motion_;
    Json previewed_;
};

} // namespace

void add_inspector_panel() {
    add_panel({.id = "props.inspector",
               .title = "Inspector",
               .icon = "sliders",
               .kinds = prop_kind,
               .place = DIORAMA_PLACE_RIGHT,
               .draw = [](Document document) { Inspector(document.editor<PropEditor>()).draw(); }});
}

} // namespace diorama::props
