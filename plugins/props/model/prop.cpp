#include "prop.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::props {

std::string to_text(const ShapePath& path) {
    std::string text;
    for (const std::size_t position : path) text += (text.empty() ? "" : "/") + std::to_string(position);
    return text;
}

bool is_within(const ShapePath& path, const ShapePath& ancestor) {
    return std::ranges::mismatch(ancestor, path).in1 == ancestor.end();
}

const Shape* find_shape(const Prop& prop, const ShapePath& path) {
    const Shape* shape = nullptr;
    for (const std::size_t position : path) {
        const auto& shapes = shape ? shape->shapes : prop.shapes;
        if (position >= shapes.size()) return nullptr;
        shape = &shapes[position];
    }
    return shape;
}

Shape& shape_at(Prop& prop, const ShapePath& path) {
    const Shape* shape = find_shape(prop, path);
    if (!shape) fail("There is no shape {}", to_text(path));
    return *const_cast<Shape*>(shape);
}

Affine transform_of(const Prop& prop, const ShapePath& path, const Affine& map) {
    Affine transform = map;
    const Shapes* shapes = &prop.shapes;
    for (const std::size_t position : path) {
        transform = transform * shapes->at(position).transform();
        shapes = &shapes->at(position).shapes;
    }
    return transform;
}

bool is_in_decoration(const Prop& prop, const ShapePath& path) {
    for (ShapePath group = parent_of(path); !group.empty(); group.pop_back())
        if (!find_shape(prop, group)->solid) return true;
    return false;
}

std::string label_of(const Shape& shape, std::size_t position) {
    if (!shape.name.empty()) return shape.name;
    return fmt::format("{} {}", title_from(shape_type_ids.at(static_cast<std::size_t>(shape.type))), position + 1);
}

} // namespace diorama::props
