#include "drawing.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <pugixml.hpp>

#include <unordered_map>

namespace diorama::props::svg {
namespace {

constexpr std::size_t element_limit = 100'000;
constexpr std::size_t element_depth_limit = 64;
constexpr std::size_t control_point_limit = 1'000'000;

using Style = std::map<std::string, std::string, std::less<>>;

constexpr std::array<std::string_view, 8> inherited_properties{
    "fill", "fill-opacity", "fill-rule", "stroke", "stroke-opacity", "stroke-width", "color", "visibility"};

std::string_view tag_of(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.starts_with("svg:") ? name.substr(4) : name;
}

std::string_view property(const Style& style, std::string_view name, std::string_view fallback = {}) {
    const auto found = style.find(name);
    return found == style.end() ? fallback : found->second;
}

void add_declarations(Style& style, std::string_view text) {
    for (const std::string& declaration : split(text, ';')) {
        const std::string_view plain = std::string_view(declaration).substr(0, declaration.find('!'));
        if (const auto colon = plain.find(':'); colon != std::string_view::npos)
            style[lower_case(trimmed(plain.substr(0, colon)))] = trimmed(plain.substr(colon + 1));
    }
}

double opacity_of(const Style& style, std::string_view name) {
    return std::clamp(read_length(property(style, name, "1"), 1), 0.0, 1.0);
}

class DrawingReader {
public:
    explicit DrawingReader(std::string_view bytes) : bytes_(bytes) {}

    Drawing read() {
        const auto parsed = xml_.load_buffer(bytes_.data(), bytes_.size());
        if (!parsed) fail("{}: {}", place_in_text(bytes_, parsed.offset), lower_case(parsed.description()));
        const pugi::xml_node root = xml_.document_element();
        if (tag_of(root) != "svg") fail("it is not an SVG drawing: it begins with <{}>", root.name());
        xml_.find_node([&](pugi::xml_node node) {
            if (const auto id = node.attribute("id")) by_id_.emplace(id.value(), node);
            if (tag_of(node) == "style")
                for (const auto text : node.children()) add_style_sheet(text.value());
            return false;
        });
        try {
            visit(root, {}, drawing_.root, 0);
        } catch (const Error& error) {
            fail("{} (<{}>): {}", place_in_text(bytes_, std::max<std::ptrdiff_t>(current_.offset_debug(), 0)),
                 current_.name(), error.what());
        }
        return std::move(drawing_);
    }

private:
    struct Context {
        Style style;
        Affine transform;
        Vec2 viewport{300, 150};
        double opacity = 1;
        bool referenced = false;
    };

    // Drawing programs write only rules for one tag, class or id.
    void add_style_sheet(std::string_view sheet) {
        std::string plain;
        while (!sheet.empty()) {
            const std::size_t open = std::min(sheet.find("/*"), sheet.size());
            plain += sheet.substr(0, open);
            sheet.remove_prefix(std::min(sheet.find("*/", open), sheet.size() - 2) + 2);
        }
        for (const std::string& rule : split(plain, '}')) {
            const std::size_t open = rule.find('{');
            if (open == std::string::npos) continue;
            for (const std::string& selector : split(rule.substr(0, open), ',')) {
                if (selector.find_first_of(" >:[@") != std::string::npos)
                    drawing_.notes.insert("Style rules are followed only for a single tag, class or id");
                rules_[selector].push_back(declarations_.size());
            }
            add_declarations(declarations_.emplace_back(), rule.substr(open + 1));
        }
    }

    Style own_style(pugi::xml_node node) const {
        Style style;
        for (const auto attribute : node.attributes())
            if (std::string_view(attribute.name()) != "d") style[attribute.name()] = trimmed(attribute.value());
        const auto follow = [&](const std::string& prefix, const std::vector<std::string>& names) {
            std::set<std::size_t> in_order;
            for (const std::string& name : names)
                if (const auto found = rules_.find(prefix + name); found != rules_.end())
                    in_order.insert(found->second.begin(), found->second.end());
            for (const std::size_t rule : in_order)
                for (const auto& [name, value] : declarations_[rule]) style[name] = value;
        };
        const std::string tag(tag_of(node));
        const auto classes = split(node.attribute("class").value(), ' ');
        follow("", {"*", tag});
        follow(".", classes);
        follow(tag + ".", classes);
        follow("#", {node.attribute("id").value()});
        add_declarations(style, node.attribute("style").value());
        std::erase_if(style, [](const auto& item) { return item.second.empty() || item.second == "inherit"; });
        return style;
    }

    pugi::xml_node named_by(std::string_view link) const {
        link.remove_prefix(std::min(link.size(), link.find('#') + 1));
        const auto found = by_id_.find(std::string(link.substr(0, link.find_first_of(")\"'"))));
        return found == by_id_.end() ? pugi::xml_node() : found->second;
    }
    pugi::xml_node linked_from(pugi::xml_node node) const {
        const std::string_view link = node.attribute("href").as_string(node.attribute("xlink:href").value());
        return link.starts_with('#') ? named_by(link) : pugi::xml_node();
    }

    Colour mean_of_gradient(pugi::xml_node gradient) {
        drawing_.notes.insert("Gradients and patterns became flat colours");
        for (int links = 0; links < 8 && gradient.first_child().empty(); ++links) gradient = linked_from(gradient);
        std::array<double, 4> sum{};
        double stops = 0;
        for (const auto stop : gradient.children()) {
            if (tag_of(stop) != "stop" || stops >= 256) continue;
            const Style style = own_style(stop);
            const Colour colour = faded(paint_of(style, property(style, "stop-color", "black"), false),
                                        opacity_of(style, "stop-opacity"));
            for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += colour >> (8 * i) & 255;
            ++stops;
        }
        const auto mean = [&](std::size_t i) { return static_cast<unsigned>(std::lround(sum[i] / stops)); };
        return stops == 0 ? rgb(0x808080) : rgba(mean(0), mean(1), mean(2), mean(3));
    }

    Colour paint_of(const Style& style, std::string_view paint, bool may_link = true) {
        if (may_link && paint.starts_with("url(")) return mean_of_gradient(named_by(paint));
        const std::string word = lower_case(paint);
        return read_paint_colour(
            word == "currentcolor" || word.starts_with("context-") ? property(style, "color", "black") : paint);
    }

    static double length_of(const Style& style, std::string_view name, double whole, std::string_view fallback = "0") {
        const std::string_view text = property(style, name, fallback);
        return read_length(text == "auto" ? fallback : text, whole);
    }
    static Vec2 pair_of(const Style& style, std::string_view x, std::string_view y, const Context& context) {
        return {length_of(style, x, context.viewport.x), length_of(style, y, context.viewport.y)};
    }

    static void enter_viewport(const Style& style, Context& context, bool outermost) {
        const auto box = read_numbers(property(style, "viewBox"));
        const bool boxed = box.size() == 4 && box[2] > 0 && box[3] > 0;
        const Vec2 whole = outermost && boxed ? Vec2{box[2], box[3]} : context.viewport;
        const Vec2 size{length_of(style, "width", whole.x, "100%"), length_of(style, "height", whole.y, "100%")};
        if (!outermost) context.transform = context.transform * Affine::of(pair_of(style, "x", "y", context));
        context.viewport = boxed ? Vec2{box[2], box[3]} : size;
        if (!boxed) return;
        const std::string_view fitting = property(style, "preserveAspectRatio", "xMidYMid");
        const auto says = [&](std::string_view word) { return fitting.find(word) != std::string_view::npos; };
        Vec2 scale = size / context.viewport;
        if (!says("none")) scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
        const Vec2 share{says("xMax") ? 1 : 0.5 * !says("xMin"), says("YMax") ? 1 : 0.5 * !says("YMin")};
        context.transform = context.transform * Affine::of((size - context.viewport * scale) * share, 0, scale) *
                            Affine::of({-box[0], -box[1]});
    }

    // As path data, so that one reader makes every curve. Empty if it paints nothing.
    static std::string geometry_of(pugi::xml_node node, const Style& style, const Context& context, Element& element) {
        const std::string_view tag = tag_of(node);
        if (tag == "path") return node.attribute("d").value();
        if (tag == "line") {
            const Vec2 from = pair_of(style, "x1", "y1", context);
            const Vec2 to = pair_of(style, "x2", "y2", context);
            return fmt::format("M{} {} {} {}", from.x, from.y, to.x, to.y);
        }
        if (tag == "polygon" || tag == "polyline")
            return style.contains("points") ? fmt::format("M{}{}", style.at("points"), tag == "polygon" ? "z" : "")
                                            : "";

        Vec2 radii = tag == "circle" ? pair_of(style, "r", "r", context) : pair_of(style, "rx", "ry", context);
        if (!style.contains("rx") && tag != "circle") radii.x = radii.y;
        if (!style.contains("ry")) radii.y = radii.x;
        const Vec2 half = tag == "rect" ? pair_of(style, "width", "height", context) / 2 : radii;
        const Vec2 centre =
            tag == "rect" ? pair_of(style, "x", "y", context) + half : pair_of(style, "cx", "cy", context);
        if (half.x <= 0 || half.y <= 0) return "";
        radii = {std::clamp(radii.x, 0.0, half.x), std::clamp(radii.y, 0.0, half.y)};
        const Affine placed = context.transform * Affine::of(centre, 0, half);
        if (tag != "rect") element.circle = placed;
        else if (radii.x * radii.y == 0) element.rectangle = placed;
        const Vec2 straight = (half - radii) * 2;
        return fmt::format("M{0} {1}h{2}a{4} {5} 0 0 1 {4} {5}v{3}a{4} {5} 0 0 1 -{4} {5}h-{2}a{4} {5} 0 0 1 -{4} -{5}"
                           "v-{3}a{4} {5} 0 0 1 {4} -{5}z",
                           centre.x - straight.x / 2, centre.y - half.y, straight.x, straight.y, radii.x, radii.y);
    }

    void read_painted(pugi::xml_node node, const Style& own, const Context& context, Element& element) {
        const Style& style = context.style;
        if (property(style, "visibility", "visible") != "visible") return;
        element.fill = faded(paint_of(style, property(style, "fill", "black")),
                             context.opacity * opacity_of(style, "fill-opacity"));
        element.stroke = faded(paint_of(style, property(style, "stroke", "none")),
                               context.opacity * opacity_of(style, "stroke-opacity"));
        element.stroke_width = length_of(style, "stroke-width", length(context.viewport) / std::numbers::sqrt2, "1") *
                               context.transform.mean_scale();
        if (element.fill >> 24 == 0) element.fill = 0;
        if (element.stroke >> 24 == 0 || !(element.stroke_width > 0)) element.stroke = 0;
        if (element.fill == 0 && element.stroke == 0) return;
        if (property(style, "fill-rule") == "evenodd") element.rule = FillRule::even_odd;
        element.paths = read_path(geometry_of(node, own, context, element));
        for (Subpath& path : element.paths) {
            path.controls = context.transform(std::move(path.controls));
            control_points_ += path.controls.size();
            if (!std::ranges::all_of(path.controls, [](Vec2 point) { return length(point) < 1e15; }))
                fail("its transforms take it too far away");
        }
        if (control_points_ > control_point_limit) fail("the drawing has more than {} points", control_point_limit);
    }

    void visit(pugi::xml_node node, Context context, Element& parent, std::size_t depth) {
        const std::string_view tag = tag_of(node);
        const auto is = [&](std::initializer_list<std::string_view> tags) {
            return std::ranges::count(tags, tag) != 0;
        };
        current_ = node;
        if (++elements_ > element_limit) fail("the drawing has more than {} elements", element_limit);
        if (depth > element_depth_limit)
            fail("elements nest, or use each other, more than {} deep", element_depth_limit);
        if (is({"text", "flowRoot"})) drawing_.notes.insert("Text was left out: convert it to paths first");
        if (is({"image"})) drawing_.notes.insert("Embedded images were left out");
        const bool painted = is({"path", "rect", "circle", "ellipse", "line", "polygon", "polyline"});
        if (!painted && !is({"svg", "g", "a", "switch", "use"}) && !(tag == "symbol" && context.referenced)) return;

        const Style own = own_style(node);
        if (property(own, "display") == "none") return;
        for (const std::string_view name : inherited_properties)
            if (own.contains(name)) context.style[std::string(name)] = property(own, name);
        for (const std::string_view name : {"clip-path", "mask", "filter", "stroke-dasharray", "marker-end"})
            if (property(own, name, "none") != "none")
                drawing_.notes.insert(fmt::format("\"{}\" was not applied", name));
        context.opacity *= opacity_of(own, "opacity");
        context.transform = context.transform * read_transform(property(own, "transform"));
        if (is({"svg", "symbol"})) enter_viewport(own, context, depth == 0);
        context.referenced = tag == "use";

        Element element{.name = std::string(property(own, "inkscape:label", property(own, "id")))};
        if (painted) {
            read_painted(node, own, context, element);
        } else if (tag == "use") {
            context.transform = context.transform * Affine::of(pair_of(own, "x", "y", context));
            if (own.contains("width") && own.contains("height"))
                context.viewport = pair_of(own, "width", "height", context);
            if (linked_from(node).empty()) drawing_.notes.insert("A <use> of something outside the file was left out");
            visit(linked_from(node), context, element, depth + 1);
        } else {
            for (const auto child : node.children())
                if (tag != "switch" || element.members.empty()) visit(child, context, element, depth + 1);
        }
        if (!element.paths.empty() || !element.members.empty()) parent.members.push_back(std::move(element));
    }

    std::string_view bytes_;
    pugi::xml_document xml_;
    pugi::xml_node current_;
    std::unordered_map<std::string, pugi::xml_node> by_id_;
    std::unordered_map<std::string, std::vector<std::size_t>> rules_;
    std::vector<Style> declarations_;
    std::size_t elements_ = 0;
    std::size_t control_points_ = 0;
    Drawing drawing_;
};

} // namespace

Drawing read_drawing(std::string_view bytes) { return DrawingReader(bytes).read(); }

} // namespace diorama::props::svg
