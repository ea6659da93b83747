#include "editing.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

namespace diorama::props {
namespace {

JsonStyle style_for_props(const JsonParts& text) {
    JsonStyle style = text.style();
    style.point_in_whole_numbers = false;
    return style;
}

void write_loops(JsonObject& json, const Loops& loops) {
    json["type"] = "polygon";
    json["points"] = json_of(loops.front());
    JsonArray holes;
    for (std::size_t i = 1; i < loops.size(); ++i) holes.push_back(json_of(loops[i]));
    if (!holes.empty() || json.contains("holes")) json["holes"] = std::move(holes);
}

// Boost's erase moves the last member into the gap.
void erase_keys(JsonObject& json, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) json.stable_erase(key);
}

void scale_outline(JsonObject& json, const Shape& shape, double factor) {
    if (shape.outline != 0 && std::abs(factor - 1) > 1e-6) json["outlineWidth"] = json_of(shape.outline_width * factor);
}

// Gives a shape a new transform. Files cannot hold a skew, so one is worked into the points.
void place_shape(JsonObject& json, const Shape& shape, const Affine& transform) {
    double rotation = 0;
    Vec2 scale{1, 1};
    if (transform.skews()) {
        const Affine linear{transform.x, transform.y, {}};
        for (std::size_t i = 0; i < shape.shapes.size(); ++i)
            place_shape(json["shapes"].as_array()[i].as_object(), shape.shapes[i],
                        linear * shape.shapes[i].transform());
        if (shape.type != ShapeType::group) {
            Loops loops = own_loops(shape);
            for (Loop& loop : loops) loop = linear(loop);
            erase_keys(json, {"size", "radius"});
            write_loops(json, loops);
            scale_outline(json, shape, linear.mean_scale());
        }
    } else {
        // Of the two ways to write it, half a turn apart, take the one nearer the old rotation.
        const bool mirrored = transform.determinant() < 0;
        const bool was_mirrored = shape.scale.x * shape.scale.y < 0;
        const Vec2 old_axis = rotated({1, 0}, shape.rotation);
        const bool flip_x = mirrored == was_mirrored ? shape.scale.x < 0 : mirrored && dot(transform.x, old_axis) < 0;
        const Vec2 axis = flip_x ? -transform.x : transform.x;
        rotation = shape.rotation + to_degrees(std::atan2(cross(old_axis, axis), dot(old_axis, axis)));
        if (std::abs(rotation - shape.rotation) > 1e-9) rotation = std::remainder(rotation, 360);
        scale = {length(transform.x) * (flip_x ? -1 : 1), length(transform.y) * (flip_x != mirrored ? -1 : 1)};
    }
    const auto put = [&](std::string_view key, const Json& value, const Json& old, const Json& usual) {
        if (value == old) return;
        if (value == usual) json.stable_erase(key);
        else json[key] = value;
    };
    put("position", json_of(transform.origin), json_of(shape.position), json_of(Vec2{}));
    put("rotation", json_of(rotation, 1e4), json_of(shape.rotation, 1e4), 0);
    put("scale", json_of(scale, 1e7), json_of(shape.scale, 1e7), json_of(Vec2{1, 1}));
}

// Where a path is once these shapes are removed.
ShapePath after_removing(const ShapePaths& removed, const ShapePath& path) {
    ShapePath moved = path;
    for (const ShapePath& gone : removed) {
        const std::size_t depth = gone.size() - 1;
        if (depth < path.size() && is_within(path, parent_of(gone)) && gone[depth] < path[depth]) --moved[depth];
    }
    return moved;
}

// Follows the paths after shapes are inserted, when that is done in painting order.
class Insertions {
public:
    ShapePath moved(const ShapePath& path) const {
        ShapePath now = path;
        for (ShapePath parent; parent.size() < path.size(); parent.push_back(path[parent.size()]))
            if (const auto found = added_.find(parent); found != added_.end()) now[parent.size()] += found->second;
        return now;
    }
    void note(const ShapePath& beside, std::ptrdiff_t count) { added_[parent_of(beside)] += count; }

private:
    std::map<ShapePath, std::ptrdiff_t> added_;
};

} // namespace

ShapePaths outermost(ShapePaths paths) {
    std::ranges::sort(paths);
    ShapePaths kept;
    for (ShapePath& path : paths)
        if (kept.empty() || !is_within(path, kept.back())) kept.push_back(std::move(path));
    return kept;
}

JsonArray polygons_of(const Loops& region, const JsonObject& style) {
    JsonArray polygons;
    JsonObject pattern{{"type", "polygon"}};
    // The old points only keep their place among the keys: there may be thousands, and as many islands.
    for (const auto& member : style)
        pattern[member.key()] = member.key() == "points" || member.key() == "holes" ? Json() : member.value();
    std::vector<Loops> islands = islands_of(region);
    for (Loops& island : islands) {
        checkpoint(polygons.size(), islands.size());
        if (area_of(island) < 1e-9) continue;
        JsonObject polygon = pattern;
        const Vec2 centre = rounded(bounds_of(island.front()).centre(), 1000);
        for (Loop& loop : island) loop = Affine::of(-centre)(std::move(loop));
        if (centre != Vec2{}) polygon["position"] = json_of(centre);
        write_loops(polygon, island);
        polygons.push_back(std::move(polygon));
    }
    return polygons;
}

PropEdit::PropEdit(const PropText& text)
    : text_(text.text()), prop_(text.prop()), edit_(text.text(), style_for_props(text.text())) {}

const Shape& PropEdit::shape(const ShapePath& path) const {
    const Shape* found = find_shape(prop_, path);
    if (!found) fail("There is no shape {}", to_text(path));
    return *found;
}

Affine PropEdit::into(const ShapePath& path) const {
    const Affine transform = transform_of(prop_, path);
    if (transform.determinant() == 0) fail("Shape {} has a scale of zero. Set its scale first", to_text(path));
    return transform.inverse();
}

JsonObject PropEdit::carried(const ShapePath& path, const ShapePath& parent, const Affine& map) const {
    JsonObject json = open(path).node.value().as_object();
    place_shape(json, shape(path), into(parent) * map * transform_of(prop_, path));
    for (ShapePath group = parent_of(path); !is_within(parent, group); group.pop_back())
        if (!shape(group).solid) json["solid"] = false;
    return json;
}

void PropEdit::set(const ShapePath& path, const JsonObject& values) {
    const auto [edit, node] = edit_.open_own(part_path(path));
    // The prop's own keys read best above its shapes.
    const auto members = node.children();
    const auto position = std::ranges::find(members, "shapes", &JsonNode::key) - members.begin();
    for (const auto& member : values) {
        if (member.value().is_null()) edit.remove(node[member.key()]);
        else edit.set(node, member.key(), member.value(), position);
    }
}

ShapePaths PropEdit::insert(const ShapePath& parent, std::size_t position, const JsonArray& shapes) {
    ShapePaths paths;
    for (const Json& added : shapes) {
        edit_.insert(part_path(child_of(parent, position)), added);
        paths.push_back(child_of(parent, position + paths.size()));
    }
    return paths;
}

ShapePaths PropEdit::replace(const ShapePaths& paths, const ShapePath& parent, std::size_t position,
                             const JsonArray& shapes) {
    remove(paths);
    ShapePaths inserted = insert(parent, position, shapes);
    const ShapePath first = after_removing(paths, child_of(parent, position));
    for (std::size_t i = 0; i < inserted.size(); ++i) inserted[i] = child_of(parent_of(first), first.back() + i);
    return inserted;
}

ShapePaths PropEdit::add(const JsonArray& shapes) { return insert({}, prop_.shapes.size(), shapes); }

void PropEdit::remove(const ShapePaths& paths) {
    for (const ShapePath& path : paths) edit_.remove(part_path(path));
}

void PropEdit::transform(const ShapePaths& paths, const Affine& map) {
    for (const ShapePath& path : paths) {
        const auto [edit, node] = open(path);
        edit.set(node, carried(path, parent_of(path), map));
    }
}

ShapePaths PropEdit::duplicate(const ShapePaths& paths, const Affine& map) {
    struct Run {
        std::size_t start = 0;
        JsonArray copies;
    };
    std::map<ShapePath, Run> runs; // by group
    for (const ShapePath& path : paths) {
        Run& run = runs[parent_of(path)];
        run.start = path.back() + 1;
        run.copies.push_back(carried(path, parent_of(path), map));
    }
    ShapePaths copies;
    for (const auto& [group, run] : runs) {
        insert(group, run.start, run.copies);
        ShapePath moved = group;
        for (ShapePath outer; outer.size() < group.size(); outer.push_back(group[outer.size()]))
            if (const auto found = runs.find(outer); found != runs.end() && found->second.start <= group[outer.size()])
                moved[outer.size()] += found->second.copies.size();
        for (std::size_t i = 0; i < run.copies.size(); ++i) copies.push_back(child_of(moved, run.start + i));
    }
    return copies;
}

ShapePaths PropEdit::reorder(const ShapePaths& paths, Order order) {
    const ShapePath parent = parent_of(paths.front());
    if (std::ranges::any_of(paths, [&](const ShapePath& path) { return parent_of(path) != parent; }))
        fail("Shapes are reordered within one group at a time");
    const std::size_t count = count_in(parent);
    if (order == Order::front) return move_into(paths, parent, count);
    if (order == Order::forward) return move_into(paths, parent, std::min(count, paths.back().back() + 2));
    return move_into(paths, parent, order == Order::back ? 0 : std::max<std::size_t>(paths.front().back(), 1) - 1);
}

ShapePaths PropEdit::move_into(const ShapePaths& paths, const ShapePath& parent, std::size_t position) {
    if (!parent.empty() && shape(parent).type != ShapeType::group) fail("Shape {} is not a group", to_text(parent));
    position = std::min(position, count_in(parent));
    ShapePaths moved;
    for (ShapePath next = after_removing(paths, child_of(parent, position)); moved.size() < paths.size(); ++next.back())
        moved.push_back(next);
    if (std::ranges::any_of(paths, [&](const ShapePath& path) { return is_within(parent, path); }))
        fail("A group cannot go into itself");
    const auto stays_in_group = [&](const ShapePath& path) { return parent_of(path) == parent; };
    if (moved == paths && std::ranges::all_of(paths, stays_in_group)) return moved;
    const PartPath gap = part_path(child_of(parent, position));
    for (const ShapePath& path : paths) {
        if (stays_in_group(path)) {
            edit_.move(part_path(path), gap);
        } else {
            edit_.insert(gap, carried(path, parent));
            edit_.remove(part_path(path));
        }
    }
    return moved;
}

ShapePaths PropEdit::group(const ShapePaths& paths) {
    const ShapePath parent = parent_of(paths.back());
    const Box box = bounds_of(prop_, paths, into(parent));
    const Vec2 centre = box.empty() ? Vec2{} : rounded(box.centre(), 1000);
    const Affine to_centre = Affine::of(transform_of(prop_, parent).linear(-centre));
    JsonArray members;
    for (const ShapePath& path : paths) members.push_back(carried(path, parent, to_centre));
    JsonObject added{{"type", "group"}};
    if (centre != Vec2{}) added["position"] = json_of(centre);
    added["shapes"] = std::move(members);
    return replace(paths, parent, paths.back().back(), JsonArray(1, added));
}

ShapePaths PropEdit::ungroup(const ShapePaths& paths) {
    ShapePaths freed;
    Insertions insertions;
    for (const ShapePath& path : paths) {
        ShapePath next = insertions.moved(path);
        if (shape(path).type != ShapeType::group) {
            freed.push_back(next);
            continue;
        }
        JsonArray members;
        for (; members.size() < shape(path).shapes.size(); ++next.back()) {
            members.push_back(carried(child_of(path, members.size()), parent_of(path)));
            freed.push_back(next);
        }
        replace({path}, parent_of(path), path.back(), members);
        insertions.note(path, static_cast<std::ptrdiff_t>(members.size()) - 1);
    }
    return freed;
}

ShapePaths PropEdit::combine(const ShapePaths& paths, Operation operation) {
    if (paths.size() < 2) fail("Select at least two shapes to combine");
    const Affine to_group = into(parent_of(paths.front()));
    const auto region_of = [&](const ShapePath& path) {
        std::vector<Loops> regions;
        for (const Figure& figure : figures_in(prop_, path, to_group)) regions.push_back(figure.region());
        return gathered(std::move(regions));
    };
    Loops region = region_of(paths.front());
    std::vector<Loops> others;
    for (std::size_t i = 1; i < paths.size(); ++i) {
        checkpoint(i, paths.size());
        if (operation == Operation::intersect) region = combined(operation, region, region_of(paths[i]));
        else others.push_back(region_of(paths[i]));
    }
    if (operation != Operation::intersect) region = combined(operation, region, gathered(std::move(others)));

    const Figures figures = figures_in(prop_, paths.front(), to_group);
    const auto rearmost = figures.begin();
    JsonObject style;
    if (rearmost != figures.end()) {
        style = open(rearmost->path).node.value().as_object();
        erase_keys(style, {"position", "rotation", "scale", "size", "radius", "holes"});
        if (rearmost->has_outline())
            scale_outline(style, shape(rearmost->path), rearmost->outline_width / shape(rearmost->path).outline_width);
        // A group hands these on, as its member does the colours.
        if (const std::string& name = shape(paths.front()).name; !name.empty()) style["name"] = name;
        if (!rearmost->solid && !is_in_decoration(prop_, paths.front())) style["solid"] = false;
    }
    const JsonArray polygons = polygons_of(region, style);
    if (polygons.empty())
        fail("Nothing would be left: {}",
             operation == Operation::subtract
                 ? "the rearmost shape is wholly covered. Send the shape to keep to the back"
                 : "these shapes share no area");
    return replace(paths, parent_of(paths.front()), paths.front().back(), polygons);
}

} // namespace diorama::props
