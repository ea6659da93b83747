// A prop as its file describes it.
#pragma once

#include "geometry/plane.hpp"

#include <diorama/kit/colour_text.hpp>
#include <diorama/kit/json_text.hpp>
#include <diorama/kit/slot_list.hpp>
#include <diorama/kit/wording.hpp>

#include <array>
#include <optional>

namespace diorama::props {

inline constexpr double reach_limit = 100;
inline constexpr std::size_t prop_byte_limit = std::size_t{16} << 20;
inline constexpr std::size_t shape_limit = 5'000;
inline constexpr std::size_t point_limit = 20'000;
inline constexpr std::size_t nesting_limit = 32;
inline constexpr double default_outline_width = 0.02;
inline constexpr Colour default_outline = rgb(0x202020);

struct Material {
    std::string_view id;
    std::string_view label;
    double density;
    double friction;
    double bounce;
    double damping;
    Colour colour; // of shapes that give no fill
};

inline constexpr std::array<Material, 4> materials{{{"wood", "Wood", 1, 0.5, 0, 0, rgb(0xC8A060)},
                                                    {"metal", "Metal", 8, 0.3, 0.05, 0, rgb(0x9AA7B4)},
                                                    {"rubber", "Rubber", 1.5, 0.9, 0.75, 0, rgb(0xE0565B)},
                                                    {"cardboard", "Cardboard", 0.25, 0.6, 0, 0.3, rgb(0xD2B48C)}}};

enum class ShapeType { polygon, rectangle, circle, group };
inline constexpr std::array<std::string_view, 4> shape_type_ids{"polygon", "rectangle", "circle", "group"};

struct Shape;
using Shapes = SlotList<Shape>;

struct Shape {
    ShapeType type = ShapeType::polygon;
    std::string name;
    Vec2 position;
    double rotation = 0;
    Vec2 scale{1, 1};
    Loops loops; // of a polygon: its points, then each hole
    Vec2 size;
    double radius = 0;
    Shapes shapes;
    std::optional<Colour> fill;
    Colour outline = 0;
    double outline_width = default_outline_width;
    bool solid = true; // otherwise it is drawn and does not collide

    Affine transform() const { return Affine::of(position, rotation, scale); }
};

struct Prop {
    std::string name; // may be empty
    std::vector<std::string> tags;
    const Material* material = materials.data();
    std::optional<double> mass, friction, bounce;
    Shapes shapes;
};

// Positions in each list of shapes from the top down, written "2/0".
using ShapePath = std::vector<std::size_t>;

std::string to_text(const ShapePath& path);
// Whether `path` is `ancestor` or lies in it.
bool is_within(const ShapePath& path, const ShapePath& ancestor);
const Shape* find_shape(const Prop& prop, const ShapePath& path);
Shape& shape_at(Prop& prop, const ShapePath& path);
// From the coordinates inside a shape to the prop's, and on through `map`. The empty path is the prop itself.
Affine transform_of(const Prop& prop, const ShapePath& path, const Affine& map = {});
inline ShapePath parent_of(const ShapePath& path) { return {path.begin(), path.end() - 1}; }
inline ShapePath child_of(ShapePath parent, std::size_t position) {
    parent.push_back(position);
    return parent;
}
// Whether a group that holds the shape is decoration, which makes it so too.
bool is_in_decoration(const Prop& prop, const ShapePath& path);
// Its name, or else "Circle 3".
std::string label_of(const Shape& shape, std::size_t position);

// Borrows the bytes, and refuses too many before it reads any.
JsonText prop_json(std::string_view bytes);
// Throw an Error that gives the line, column and cause.
Prop read_prop(const JsonText& text);
Prop read_prop(JsonNode root);
Shape read_shape(JsonNode node);
// What counts against the limits.
struct Tally {
    std::size_t shapes = 0, points = 0;
};
// One that lies in `depth` groups, which give it this transform. It is added to the tally.
Shape read_shape(JsonNode node, const Affine& parent, std::size_t depth, Tally& tally);
// Points of a polygon, which gives them this transform. They are added to the tally.
Loop read_points(const std::vector<JsonNode>& points, const Affine& transform, Tally& tally);

// Rounded to 0.01 mm, and whole numbers without a point.
Json json_of(double number, double parts = 1e5);
Json json_of(Vec2 point, double parts = 1e5);
Json json_of(const Loop& loop);

// The text of a new file. It has no name, so that it goes by that of its file, also after Save As.
std::string prop_text(const JsonArray& shapes = {});

struct BuiltIn {
    std::string_view key;
    std::string_view text;
};
extern const std::array<BuiltIn, 4> built_ins;
const BuiltIn* find_built_in(std::string_view key);

} // namespace diorama::props
