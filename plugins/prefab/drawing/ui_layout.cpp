#include "ui_layout.hpp"

#include "lettering.hpp"

namespace diorama::prefab {
namespace {

// The names of the fields that say the same thing for x and for y.
struct UiAxis {
    double Vec2::*of;
    std::string_view size, size_mode, size_percent, offset_mode, offset_percent;
    std::string_view padding_before, padding_after, expands, child_mode, child_size, cell_size, alignment;
};

constexpr UiAxis ui_x{&Vec2::x,         "width",       "widthMode",          "widthPercent",          "offsetXMode",
                      "offsetXPercent", "paddingLeft", "paddingRight",       "childForceExpandWidth", "childWidthMode",
                      "childWidth",     "cellWidth",   "horizontalAlignment"};
constexpr UiAxis ui_y{&Vec2::y,         "height",     "heightMode",       "heightPercent",          "offsetYMode",
                      "offsetYPercent", "paddingTop", "paddingBottom",    "childForceExpandHeight", "childHeightMode",
                      "childHeight",    "cellHeight", "verticalAlignment"};

bool is_percent(const Json& properties, std::string_view mode) { return text_at(properties, mode) == "PERCENT"; }

double own_length(const Json& transform, const UiAxis& axis, double whole) {
    if (is_percent(transform, axis.size_mode)) return whole * number_at(transform, axis.size_percent, 100) / 100;
    return number_at(transform, axis.size, 100);
}

bool fills_parent(const Json& transform, const UiAxis& axis) {
    return is_percent(transform, axis.size_mode) && number_at(transform, axis.size_percent, 100) == 100;
}

double inner_length(const Json& group, const UiAxis& axis, Vec2 size) {
    return size.*axis.of - number_at(group, axis.padding_before) - number_at(group, axis.padding_after);
}

// `sharers` is how many children divide the room between them.
double slot_length(const Json& group, const Json& child, const UiAxis& axis, double room, double sharers) {
    if (text_at(group, axis.child_mode) == "FIXED") return number_at(group, axis.child_size);
    if (is_percent(group, axis.child_mode)) return room * number_at(group, axis.child_size) / 100;
    return flag_at(group, axis.expands) ? room / sharers : own_length(child, axis, room);
}

std::vector<Box> arrange_line(const UiAxis& along, const UiAxis& athwart, const Json& group, Vec2 size,
                              std::span<const Json> children) {
    const auto count = static_cast<double>(children.size());
    const double spacing = number_at(group, "spacing");
    const double room = inner_length(group, along, size) - spacing * (count - 1);
    const double breadth = inner_length(group, athwart, size);
    std::vector<Box> slots;
    Vec2 corner;
    corner.*along.of = number_at(group, along.padding_before);
    for (const Json& child : children) {
        Vec2 extent;
        extent.*along.of = slot_length(group, child, along, room, count);
        extent.*athwart.of = slot_length(group, child, athwart, breadth, 1);
        corner.*athwart.of = number_at(group, athwart.padding_before) +
                             (breadth - extent.*athwart.of) * alignment_at(group, "childAlignment");
        slots.push_back({corner, corner + extent});
        corner.*along.of += extent.*along.of + spacing;
    }
    return slots;
}

std::vector<Box> arrange_grid(const Json& group, Vec2 size, std::size_t children) {
    const auto count = static_cast<double>(children);
    const double spacing = number_at(group, "spacing");
    const bool by_columns = text_at(group, "startAxis") == "VERTICAL";
    const std::string_view constraint = text_at(group, "constraint");
    const bool is_fixed = constraint.starts_with("FIXED_");
    const bool rows_lead = is_fixed ? constraint == "FIXED_ROW_COUNT" : by_columns;
    const UiAxis& lead = rows_lead ? ui_y : ui_x;
    const double fitting =
        (inner_length(group, lead, size) + spacing) / (number_at(group, lead.cell_size, 64) + spacing);
    const double lines =
        std::floor(std::fmax(1, is_fixed ? number_at(group, "constraintCount", 2) : std::fmin(fitting, count)));
    Vec2 cells{std::ceil(count / lines), std::ceil(count / lines)};
    cells.*lead.of = lines;

    Vec2 cell;
    Vec2 first;
    for (const UiAxis& axis : {ui_x, ui_y}) {
        const double room = inner_length(group, axis, size) - spacing * (cells.*axis.of - 1);
        cell.*axis.of = flag_at(group, axis.expands) ? room / cells.*axis.of : number_at(group, axis.cell_size, 64);
        first.*axis.of = number_at(group, axis.padding_before) +
                         (room - cell.*axis.of * cells.*axis.of) * alignment_at(group, axis.alignment);
    }
    const std::string_view start = text_at(group, "startCorner");
    const double run = by_columns ? cells.y : cells.x;
    std::vector<Box> slots;
    for (std::size_t child = 0; child < children; ++child) {
        const auto index = static_cast<double>(child);
        Vec2 place{std::fmod(index, run), std::floor(index / run)};
        if (by_columns) std::swap(place.x, place.y);
        if (start.ends_with("RIGHT")) place.x = cells.x - 1 - place.x;
        if (start.starts_with("LOWER")) place.y = cells.y - 1 - place.y;
        const Vec2 corner = first + place * (cell + Vec2{spacing, spacing});
        slots.push_back({corner, corner + cell});
    }
    return slots;
}

} // namespace

UiBox place_ui(const Json& transform, const UiBox& parent, const std::optional<Box>& slot) {
    UiBox box = parent;
    if (!flag_at(transform, "matchParentScale")) box.scale = box.scale * vector_at(transform, "localScale", {1, 1});
    if (!flag_at(transform, "matchParentRotation")) box.angle += channels_of(member_at(transform, "localRotation"))[2];
    box.pivot = slot ? Vec2{} : vector_at(transform, "pivot");

    Vec2 pivot_in_parent;
    if (slot) {
        box.size = slot->size();
        pivot_in_parent = slot->min;
    } else if (fills_parent(transform, ui_x) && fills_parent(transform, ui_y)) {
        pivot_in_parent = box.pivot * parent.size * parent.scale;
    } else {
        Vec2 offset = vector_at(transform, "localPosition");
        for (const UiAxis& axis : {ui_x, ui_y}) {
            box.size.*axis.of = own_length(transform, axis, parent.size.*axis.of);
            if (is_percent(transform, axis.offset_mode))
                offset.*axis.of = parent.size.*axis.of * number_at(transform, axis.offset_percent) / 100;
        }
        pivot_in_parent = vector_at(transform, "anchor") * parent.size * parent.scale + offset;
    }
    box.corner += rotated(pivot_in_parent, -parent.angle) - rotated(box.pivot * box.size * box.scale, -box.angle);
    return box;
}

std::vector<Box> arrange_ui(Arrangement arrangement, const Json& group, Vec2 size, std::span<const Json> children) {
    if (arrangement == Arrangement::grid) return arrange_grid(group, size, children.size());
    const bool is_row = arrangement == Arrangement::row;
    return arrange_line(is_row ? ui_x : ui_y, is_row ? ui_y : ui_x, group, size, children);
}

} // namespace diorama::prefab
