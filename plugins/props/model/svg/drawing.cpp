#include "drawing.hpp"

#include "source.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::props::svg {
namespace {

constexpr std::size_t element_limit = 100'000;
constexpr std::size_t element_depth_limit = 64;
// Counted again for each <use> of an element.
constexpr std::size_t attribute_byte_limit = std::size_t{32} << 20;

constexpr std::array<std::string_view, 20> inherited_properties{"fill",
                                                                "fill-opacity",
                                                                "fill-rule",
                                                                "clip-rule",
                                                                "stroke",
                                                                "stroke-opacity",
                                                                "stroke-width",
                                                                "stroke-linecap",
                                                                "stroke-linejoin",
                                                                "stroke-miterlimit",
                                                                "stroke-dasharray",
                                                                "stroke-dashoffset",
                                                                "paint-order",
                                                                "color",
                                                                "visibility",
                                                                "marker",
                                                                "marker-start",
                                                                "marker-mid",
                                                                "marker-end",
                                                                "font-size"};

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) != 0;
}

bool is_utf8(std::string_view text) {
    try {
        return parse_json(to_json(Json(text))).is_string();
    } catch (const Error&) {
        return false;
    }
}

// What an element takes from those around it.
struct Context {
    Style style;
    Affine transform;
    Vec2 viewport{300, 150};
    double opacity = 1;
    bool clipping = false;
    const Style* use = nullptr; // of the <use> that refers to it

    double diagonal() const { return length(viewport) / std::numbers::sqrt2; }
    double length_of(const Style& own, std::string_view name, double whole, std::string_view fallback = "0") const {
        const std::string_view text = property(own, name, fallback);
        const bool by_font = text.ends_with("em") || text.ends_with("ex");
        return read_length(text, whole, by_font ? read_length(property(style, "font-size", "16"), 16) : 0);
    }
    Vec2 pair_of(const Style& own, std::string_view x, std::string_view y) const {
        return {length_of(own, x, viewport.x), length_of(own, y, viewport.y)};
    }
    void inherit(const Style& own) {
        for (const std::string_view name : inherited_properties)
            if (own.contains(name)) style[std::string(name)] = property(own, name);
    }
};

Affine own_transform(const Style& own, const Context& context) {
    std::vector<std::string> words = split(property(own, "transform-origin", "0 0"), ' ');
    words.resize(2, "center");
    if (is_one_of(words[0], {"top", "bottom"}) || is_one_of(words[1], {"left", "right"})) std::swap(words[0], words[1]);
    const auto place = [](const std::string& word, double whole) {
        if (is_one_of(word, {"left", "top"})) return 0.0;
        if (is_one_of(word, {"right", "bottom"})) return whole;
        return word == "center" ? whole / 2 : read_length(word, whole);
    };
    return read_transform(property(own, "transform"))
        .about({place(words[0], context.viewport.x), place(words[1], context.viewport.y)});
}

// Of an <svg> or <symbol>. Returns its frame, as a clip.
Element enter_viewport(Style style, Context& context, bool outermost) {
    for (const char* name : {"width", "height"})
        if (context.use && context.use->contains(name)) style[name] = context.use->at(name);
    const auto box = read_numbers(property(style, "viewBox"));
    const bool boxed = box.size() == 4 && box[2] > 0 && box[3] > 0;
    const Vec2 whole = outermost && boxed ? Vec2{box[2], box[3]} : context.viewport;
    const Vec2 size{context.length_of(style, "width", whole.x, "100%"),
                    context.length_of(style, "height", whole.y, "100%")};
    if (!outermost) context.transform = context.transform * Affine::of(context.pair_of(style, "x", "y"));
    Element frame{.paths = read_path(fmt::format("M0 0H{}V{}H0z", size.x, size.y)), .fill = rgb(0)};
    frame.paths[0].controls = context.transform(frame.paths[0].controls);
    context.viewport = boxed ? Vec2{box[2], box[3]} : size;
    if (!boxed) return frame;
    const std::string_view fitting = property(style, "preserveAspectRatio", "xMidYMid");
    const auto says = [&](std::string_view word) { return fitting.find(word) != std::string_view::npos; };
    Vec2 scale = size / context.viewport;
    if (!says("none")) scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
    const Vec2 share{says("xMax") ? 1 : 0.5 * !says("xMin"), says("YMax") ? 1 : 0.5 * !says("YMin")};
    context.transform = context.transform * Affine::of((size - context.viewport * scale) * share, 0, scale) *
                        Affine::of({-box[0], -box[1]});
    return frame;
}

// As path data, so that one reader makes every curve. Empty if it paints nothing.
std::string geometry_of(pugi::xml_node node, const Style& style, const Context& context, Element& element) {
    const std::string_view tag = tag_of(node);
    if (tag == "path") return node.attribute("d").value();
    if (tag == "line") {
        const Vec2 from = context.pair_of(style, "x1", "y1");
        const Vec2 to = context.pair_of(style, "x2", "y2");
        return fmt::format("M{} {} {} {}", from.x, from.y, to.x, to.y);
    }
    if (tag == "polygon" || tag == "polyline")
        return style.contains("points") ? fmt::format("M{}{}", style.at("points"), tag == "polygon" ? "z" : "") : "";

    Vec2 radii = tag == "circle" ? Vec2{1, 1} * context.length_of(style, "r", context.diagonal())
                                 : context.pair_of(style, "rx", "ry");
    if (!style.contains("rx") && tag != "circle") radii.x = radii.y;
    if (!style.contains("ry")) radii.y = radii.x;
    const Vec2 half = tag == "rect" ? context.pair_of(style, "width", "height") / 2 : radii;
    const Vec2 centre = tag == "rect" ? context.pair_of(style, "x", "y") + half : context.pair_of(style, "cx", "cy");
    if (half.x <= 0 || half.y <= 0) return "";
    radii = {std::clamp(radii.x, 0.0, half.x), std::clamp(radii.y, 0.0, half.y)};
    const Affine placed = context.transform * Affine::of(centre, 0, half);
    if (tag != "rect") element.circle = placed;
    else if (radii.x * radii.y == 0) element.rectangle = placed;
    if (tag != "rect") // from three o'clock, where dashes begin
        return fmt::format("M{0} {1}a{2} {3} 0 0 1 -{4} 0a{2} {3} 0 0 1 {4} 0z", centre.x + half.x, centre.y, half.x,
                           half.y, 2 * half.x);
    const Vec2 straight = (half - radii) * 2;
    return fmt::format("M{0} {1}h{2}a{4} {5} 0 0 1 {4} {5}v{3}a{4} {5} 0 0 1 -{4} {5}h-{2}a{4} {5} 0 0 1 -{4} -{5}"
                       "v-{3}a{4} {5} 0 0 1 {4} -{5}z",
                       centre.x - straight.x / 2, centre.y - half.y, straight.x, straight.y, radii.x, radii.y);
}

Pen pen_of(const Style& own, const Context& context) {
    const Style& style = context.style;
    Pen pen{.space = property(own, "vector-effect") == "non-scaling-stroke" ? Affine() : context.transform,
            .width = context.length_of(style, "stroke-width", context.diagonal(), "1"),
            .mitre_limit = context.length_of(style, "stroke-miterlimit", 1, "4"),
            .dash_offset = context.length_of(style, "stroke-dashoffset", context.diagonal())};
    const std::string_view cap = property(style, "stroke-linecap");
    const std::string_view join = property(style, "stroke-linejoin");
    if (is_one_of(cap, {"round", "square"})) pen.cap = cap == "round" ? Cap::round : Cap::square;
    if (is_one_of(join, {"round", "bevel"})) pen.join = join == "round" ? Join::round : Join::bevel;
    std::string dashes(property(style, "stroke-dasharray", "none"));
    if (dashes == "none") return pen;
    std::ranges::replace(dashes, ',', ' ');
    // Twice over, so that an odd number of lengths alternates.
    bool has_gaps = false;
    for (const std::string& dash : split(fmt::format("{0} {0}", dashes), ' ')) {
        pen.dashes.push_back(std::max(0.0, read_length(dash, context.diagonal())));
        has_gaps = has_gaps || (pen.dashes.size() % 2 == 0 && pen.dashes.back() > 0);
    }
    if (!has_gaps) pen.dashes.clear();
    return pen;
}

// What <switch> asks. English stands for the reader's language.
bool is_offered(pugi::xml_node node) {
    const auto language = node.attribute("systemLanguage");
    const auto is_english = [](const std::string& name) { return name == "en" || name.starts_with("en-"); };
    return node.attribute("requiredExtensions").empty() &&
           (language.empty() || std::ranges::any_of(split(language.value(), ','), is_english));
}

class DrawingReader {
public:
    explicit DrawingReader(std::string_view bytes) : bytes_(bytes), source_(bytes, drawing_.notes) {}

    Drawing read() {
        try {
            visit(source_.root(), {}, drawing_.root, 0);
        } catch (const Error& error) {
            fail("{} (<{}>): {}", place_in_text(bytes_, offset()), current_.name(), error.what());
        }
        return std::move(drawing_);
    }

private:
    std::size_t offset() const { return std::max<std::ptrdiff_t>(current_.offset_debug(), 0); }
    void note(std::string words) { drawing_.notes.insert(std::move(words)); }

    void read_paints(const Style& own, const Context& context, Element& element) {
        const Style& style = context.style;
        const auto paint = [&](const std::string& name, std::string_view fallback) {
            const Colour colour = faded(source_.paint_of(style, property(style, name, fallback)),
                                        context.opacity * opacity_of(style, name + "-opacity"));
            return colour >> 24 == 0 ? 0 : colour;
        };
        element.fill = paint("fill", "black");
        element.stroke = paint("stroke", "none");
        if (element.stroke != 0) element.pen = pen_of(own, context);
        if (!(element.pen.width > 0)) element.stroke = 0;
        const std::string_view order = property(style, "paint-order");
        element.stroke_first = order.find("stroke") < order.find("fill");
        for (const std::string_view name : {"marker", "marker-start", "marker-mid", "marker-end"})
            if (property(style, name, "none") != "none") note("Markers, such as arrowheads, were left out");
    }

    void read_painted(pugi::xml_node node, const Style& own, const Context& context, Element& element) {
        if (property(context.style, "visibility", "visible") != "visible" ||
            !std::isnormal(context.transform.determinant()))
            return;
        if (context.clipping) element.fill = rgb(0);
        else read_paints(own, context, element);
        if (element.fill == 0 && element.stroke == 0) return;
        if (property(context.style, context.clipping ? "clip-rule" : "fill-rule") == "evenodd")
            element.rule = FillRule::even_odd;
        element.paths = read_path(geometry_of(node, own, context, element));
        for (Curve& path : element.paths) {
            path.controls = context.transform(std::move(path.controls));
            control_points_ += path.controls.size();
            if (!std::ranges::all_of(path.controls, [](Vec2 point) { return length(point) < 1e15; }))
                fail("its transforms take it too far away");
        }
        if (control_points_ > control_point_limit) fail("the drawing has more than {} points", control_point_limit);
    }

    void read_clip(const Style& own, const Context& user, Element& element, std::size_t depth) {
        const std::string_view link = property(own, "clip-path", "none");
        const pugi::xml_node node = source_.named_by(link);
        if (tag_of(node) != "clipPath") {
            if (link != "none" && !link.starts_with("url(")) note("Clips that are not paths were not applied");
            return;
        }
        limit_work(node, depth);
        const Style style = source_.style_of(node);
        Context context{.transform = user.transform * read_transform(property(style, "transform")),
                        .viewport = user.viewport,
                        .clipping = true};
        if (property(style, "clipPathUnits") == "objectBoundingBox") {
            const Box box = element.bounds(user.transform.inverse());
            context.transform = context.transform * Affine::of(box.min, 0, box.size());
        }
        context.inherit(style);
        Element clip;
        for (const auto child : node.children()) visit(child, context, clip, depth + 1);
        element.clips.push_back(std::move(clip));
        read_clip(style, user, element, depth + 1);
    }

    void note_effects(const Style& own, const Element& element) {
        if (property(own, "mask", "none") != "none") note("Masks were not applied");
        if (property(own, "filter", "none") != "none") note("Filters, such as blur, were not applied");
        if (property(own, "mix-blend-mode", "normal") != "normal") note("Blend modes were not applied");
        if (own.contains("transform") && property(own, "transform-box", "view-box") != "view-box")
            note("\"transform-box\" was not applied");
        const Element* only = &element;
        while (only->members.size() == 1) only = only->members.data();
        if (opacity_of(own, "opacity") < 1 && (!only->members.empty() || (only->fill != 0 && only->stroke != 0)))
            note("Opacity was given to each part, so overlaps show through");
    }

    // Drawing programs keep spare parts beside the page. If nothing is on it, the page means nothing.
    void keep_to_page(Element& root, const Box& page) {
        const Box all = root.extent();
        const Box room = page.grown(length(page.size()) / 1000);
        if (all.empty() || (room.contains(all.min) && room.contains(all.max))) return;
        Element kept = root;
        if (!drop_beyond(kept, page)) return;
        root = std::move(kept);
        note("Shapes beside the page were left out, and those across its edge were kept whole");
    }
    // Whether anything is left.
    static bool drop_beyond(Element& element, const Box& page) {
        if (!element.paths.empty())
            return element.bounds().grown(element.pen.width * element.pen.space.largest_scale() / 2).overlaps(page);
        std::vector<Element> kept;
        for (Element& member : element.members)
            if (drop_beyond(member, page)) kept.push_back(std::move(member));
        element.members = std::move(kept);
        return !element.members.empty();
    }

    void limit_work(pugi::xml_node node, std::size_t depth) {
        current_ = node;
        checkpoint(offset(), 2 * bytes_.size());
        for (const auto attribute : node.attributes())
            attribute_bytes_ += std::string_view(attribute.value()).size() + 8;
        if (attribute_bytes_ > attribute_byte_limit)
            fail("with its copies, the drawing is more than {} MiB", attribute_byte_limit >> 20);
        if (++elements_ > element_limit) fail("the drawing has more than {} elements", element_limit);
        if (depth > element_depth_limit)
            fail("elements nest, or use each other, more than {} deep", element_depth_limit);
    }

    void visit(pugi::xml_node node, Context context, Element& parent, std::size_t depth) {
        const std::string_view tag = tag_of(node);
        limit_work(node, depth);
        if (!is_offered(node)) return;
        if (is_one_of(tag, {"text", "flowRoot", "foreignObject"})) note("Text was left out: convert it to paths first");
        if (tag == "image") note("Embedded images were left out");
        const bool painted = is_one_of(tag, {"path", "rect", "circle", "ellipse", "line", "polygon", "polyline"});
        if (!painted && !is_one_of(tag, {"svg", "g", "a", "switch", "use"}) && !(tag == "symbol" && context.use))
            return;

        const Style own = source_.style_of(node);
        if (property(own, "display") == "none") return;
        context.inherit(own);
        context.opacity *= opacity_of(own, "opacity");
        context.transform = context.transform * own_transform(own, context);
        std::optional<Element> frame;
        if (is_one_of(tag, {"svg", "symbol"})) frame = enter_viewport(own, context, depth == 0);
        context.use = tag == "use" ? &own : nullptr;

        Element element{.name = std::string(property(own, "inkscape:label", property(own, "id")))};
        if (!is_utf8(element.name)) fail("its name is not UTF-8, and the file names no other encoding");
        if (painted) {
            read_painted(node, own, context, element);
        } else if (tag == "use") {
            context.transform = context.transform * Affine::of(context.pair_of(own, "x", "y"));
            if (source_.linked_from(node).empty()) note("A <use> of something outside the file was left out");
            visit(source_.linked_from(node), context, element, depth + 1);
        } else {
            for (const auto child : node.children())
                if (tag != "switch" || element.members.empty()) visit(child, context, element, depth + 1);
        }
        if (element.paths.empty() && element.members.empty()) return;
        note_effects(own, element);
        read_clip(own, context, element, depth);
        if (frame && depth > 0 && property(own, "overflow") != "visible") element.clips.push_back(std::move(*frame));
        if (depth == 0 && (own.contains("viewBox") || own.contains("width"))) keep_to_page(element, frame->bounds());
        parent.members.push_back(std::move(element));
    }

    std::string_view bytes_;
    Drawing drawing_;
    Source source_;
    pugi::xml_node current_;
    std::size_t elements_ = 0;
    std::size_t attribute_bytes_ = 0;
    std::size_t control_points_ = 0;
};

} // namespace

Box Element::bounds(const Affine& map) const {
    Box box;
    for (const Element& member : members) box.add(member.bounds(map));
    for (const Curve& path : paths) {
        const Curve placed{map(path.controls)};
        box.add(bounds_of(placed.points(std::max(length(bounds_of(placed.controls).size()) * 1e-6, 1e-12))));
    }
    return box;
}

Box Element::extent() const {
    Box box;
    for (const Element& member : members) box.add(member.extent());
    if (!paths.empty()) box = bounds();
    for (const Curve& path : paths) {
        if (stroke == 0 || (fill != 0 && path.closed && box.size().x * box.size().y > 0)) continue;
        checkpoint(1, 2);
        const double tolerance = std::max(length(box.size()), pen.width * pen.space.mean_scale()) * 1e-5;
        box.add(bounds_of(pen.ink(path.points(tolerance), path.closed, tolerance)));
    }
    for (const Element& clip : clips) {
        const Box shown = clip.extent();
        box = {{std::max(box.min.x, shown.min.x), std::max(box.min.y, shown.min.y)},
               {std::min(box.max.x, shown.max.x), std::min(box.max.y, shown.max.y)}};
    }
    return box.empty() ? Box() : box;
}

Drawing read_drawing(std::string_view bytes) { return DrawingReader(bytes).read(); }

} // namespace diorama::props::svg
