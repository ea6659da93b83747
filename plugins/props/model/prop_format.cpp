#include "prop.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/json_fields.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::props {
namespace {

constexpr double largest_number = 1e9;

// Reads shapes, and counts them against the limits of one prop.
class ShapeReader {
public:
    explicit ShapeReader(Tally& tally) : tally_(tally) {}

    Shapes read_all(JsonNode list, const Affine& parent, std::size_t depth) {
        if (depth > nesting_limit) list.fail(fmt::format("groups nest more than {} deep", nesting_limit));
        if (!list.is_array()) list.fail("expected a list of shapes");
        Shapes shapes;
        shapes.reserve(std::min(list.size(), shape_limit));
        for (const JsonNode node : list) shapes.push_back(read(node, parent, depth));
        return shapes;
    }

    Shape read(JsonNode node, const Affine& parent, std::size_t depth) {
        if (++tally_.shapes > shape_limit) node.fail(fmt::format("a prop holds at most {} shapes", shape_limit));
        Shape shape;
        const JsonNode type = node.object()["type"];
        const auto* known = std::ranges::find(shape_type_ids, lower_case(type.text_or("polygon")));
        if (known == shape_type_ids.end())
            type.fail(fmt::format("expected polygon, rectangle, circle or group, not {}", type.source()));
        shape.type = static_cast<ShapeType>(known - shape_type_ids.begin());
        read_common(node, shape);

        const Affine transform = parent * shape.transform();
        if (shape.type == ShapeType::group) {
            shape.shapes = read_all(node.at("shapes"), transform, depth + 1);
        } else if (shape.type == ShapeType::circle) {
            shape.radius = read_number(node.at("radius"), 0, largest_number);
            const Vec2 half =
                Vec2{length({transform.x.x, transform.y.x}), length({transform.x.y, transform.y.y})} * shape.radius;
            check_reach(node, corners_of(Box::around(transform.origin, half)), {});
        } else if (shape.type == ShapeType::rectangle) {
            shape.size = read_pair(node.at("size"), 0, largest_number);
            check_reach(node, corners_of(Box::around({}, shape.size / 2)), transform);
        } else {
            shape.loops.push_back(read_loop(node.at("points"), transform));
            if (const JsonNode holes = node["holes"]; is_given(holes))
                for (const JsonNode hole : holes.array()) shape.loops.push_back(read_loop(hole, transform));
        }
        return shape;
    }

    template <class Points>
    Loop read_points(JsonNode list, const Points& points, const Affine& transform) {
        tally_.points += points.size();
        if (tally_.points > point_limit) list.fail(fmt::format("a prop holds at most {} points", point_limit));
        Loop loop;
        loop.reserve(points.size());
        for (const JsonNode point : points) loop.push_back(read_pair(point, -largest_number, largest_number));
        check_reach(list, loop, transform);
        return loop;
    }

private:
    static void read_common(JsonNode node, Shape& shape) {
        bool has_outline = false;
        bool has_width = false;
        for (const JsonNode member : node) {
            const std::string_view key = member.key();
            if (member.is_null()) continue;
            if (key == "name") shape.name = member.text();
            else if (key == "position") shape.position = read_pair(member, -largest_number, largest_number);
            else if (key == "rotation") shape.rotation = read_number(member, -largest_number, largest_number);
            else if (key == "scale") shape.scale = read_pair(member, -largest_number, largest_number);
            else if (key == "solid") shape.solid = member.boolean();
            else if (key == "fill") shape.fill = read_colour(member);
            else if (key == "outline") shape.outline = read_colour(member);
            else if (key == "outlineWidth") shape.outline_width = read_number(member, 0, largest_number);
            has_outline |= key == "outline";
            has_width |= key == "outlineWidth";
        }
        if (has_width && !has_outline) shape.outline = default_outline;
    }

    static void check_reach(JsonNode node, const Loop& loop, const Affine& transform) {
        for (const Vec2 local : loop) {
            const Vec2 point = transform(local);
            if (!(std::abs(point.x) <= reach_limit && std::abs(point.y) <= reach_limit))
                node.fail(fmt::format("it reaches ({:g}, {:g}), and a prop reaches at most {} m from its origin",
                                      point.x, point.y, reach_limit));
        }
    }

    Loop read_loop(JsonNode list, const Affine& transform) {
        if (!list.is_array()) list.fail("expected a list of points");
        return read_points(list, list, transform);
    }

    Tally& tally_;
};

void limit_size(std::string_view bytes) {
    if (bytes.size() > prop_byte_limit) fail("a prop is at most {} MiB", prop_byte_limit >> 20);
}

} // namespace

JsonText prop_json(std::string_view bytes) {
    limit_size(bytes);
    return JsonText(bytes);
}

Prop read_prop(const JsonText& text) {
    limit_size(text.bytes());
    return read_prop(text.root());
}

Prop read_prop(JsonNode root) {
    check_version(root.at("version"), 1);

    Prop prop;
    prop.name = root["name"].text_or();
    // Whatever else a file keeps under that key is left alone.
    if (root["tags"].is_array())
        for (const JsonNode tag : root["tags"])
            if (tag.is_text()) prop.tags.emplace_back(tag.text());
    const JsonNode material = root["material"];
    prop.material = std::ranges::find(materials, lower_case(trimmed(material.text_or("wood"))), &Material::id);
    if (prop.material == materials.end())
        material.fail(fmt::format("expected wood, metal, rubber or cardboard, not {}", material.source()));
    if (is_given(root["mass"])) prop.mass = read_number(root["mass"], 0.001, 1e6);
    if (is_given(root["friction"])) prop.friction = read_number(root["friction"], 0, 10);
    if (is_given(root["bounce"])) prop.bounce = read_number(root["bounce"], 0, 1);
    Tally tally;
    prop.shapes = ShapeReader(tally).read_all(root.at("shapes"), {}, 0);
    return prop;
}

Shape read_shape(JsonNode node, const Affine& parent, std::size_t depth, Tally& tally) {
    return ShapeReader(tally).read(node, parent, depth);
}

Loop read_points(const std::vector<JsonNode>& points, const Affine& transform, Tally& tally) {
    return points.empty() ? Loop() : ShapeReader(tally).read_points(points.front(), points, transform);
}

Shape read_shape(JsonNode node) {
    Tally tally;
    return read_shape(node, {}, 0, tally);
}

Json json_of(double number, double parts) {
    if (!std::isfinite(number)) fail("The result is not a finite number");
    const double value = rounded(number, parts);
    if (value == std::trunc(value) && std::abs(value) <= largest_number) return static_cast<std::int64_t>(value);
    return value;
}

Json json_of(Vec2 point, double parts) { return JsonArray{json_of(point.x, parts), json_of(point.y, parts)}; }

Json json_of(const Loop& loop) {
    JsonArray points;
    for (const Vec2 point : loop) points.push_back(json_of(point));
    return points;
}

std::string prop_text(const JsonArray& shapes) {
    const JsonObject prop{{"version", 1}, {"material", "wood"}, {"shapes", shapes}};
    return JsonStyle{.point_in_whole_numbers = false}.write(prop) + "\n";
}

} // namespace diorama::props
