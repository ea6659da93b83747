#include "panels.hpp"

#include "commands/prop_editor.hpp"
#include "library/library.hpp"

#include <diorama/cpp/panels.hpp>

namespace diorama::props {
namespace {

constexpr std::string_view shape_drag = "props.shapes";
constexpr std::array<std::string_view, 4> shape_icons{"star", "square", "circle", "folder"};

struct ShapeRow {
    ShapePath path;
    const Shape* shape;
};

// The top of the list is painted last.
void collect_rows(const PropEditor& editor, const std::vector<Shape>& shapes, ShapePath& path,
                  std::vector<ShapeRow>& rows) {
    for (path.push_back(shapes.size()); path.back()-- > 0;) {
        const Shape& shape = shapes[path.back()];
        rows.push_back({path, &shape});
        if (!shape.shapes.empty() && !editor.collapsed.contains(path)) collect_rows(editor, shape.shapes, path, rows);
    }
    path.pop_back();
}

void accept_dragged_shapes(const PropEditor& editor, const ShapeRow& row) {
    const auto drop = ui::drop_target(shape_drag);
    if (!drop) return;
    const Box bounds = ui::last_bounds();
    const double down = (ui::frame().mouse.y - bounds.min.y) / bounds.size().y;
    const bool into = row.shape->type == ShapeType::group && down > 0.25 && down < 0.75;
    const double line = down < 0.5 ? bounds.min.y : bounds.max.y;
    if (into) canvas::outline(bounds, canvas::theme(DIORAMA_COLOUR_ACCENT), 2, 4);
    else canvas::line({bounds.min.x, line}, {bounds.max.x, line}, canvas::theme(DIORAMA_COLOUR_ACCENT), 2);
    if (!drop->released) return;
    JsonObject arguments{{"shapes", json_of_paths(editor.targets())},
                         {"index", into ? row.shape->shapes.size() : row.path.back() + (down < 0.5 ? 1 : 0)}};
    if (const ShapePath group = into ? row.path : parent_of(row.path); !group.empty())
        arguments["group"] = to_text(group);
    post_command("props.move-into", editor.document(), arguments);
}

void select_rows_up_to(PropEditor& editor, const std::vector<ShapeRow>& rows, std::size_t index) {
    const auto anchor = static_cast<std::size_t>(
        std::ranges::find(rows, editor.selected().keys().front(), &ShapeRow::path) - rows.begin());
    ShapePaths range;
    for (std::size_t next = anchor < rows.size() ? anchor : index;; next += next < index ? 1 : -1) {
        range.push_back(rows[next].path);
        if (next == index) break;
    }
    editor.select(range);
}

void draw_shape_row(PropEditor& editor, const std::vector<ShapeRow>& rows, std::size_t index) {
    const ShapeRow& row = rows[index];
    const Shape& shape = *row.shape;
    const bool is_group = shape.type == ShapeType::group;
    const std::string label = label_of(shape, row.path.back());
    const std::uint32_t arrow = editor.collapsed.contains(row.path) ? DIORAMA_ROW_COLLAPSED : DIORAMA_ROW_EXPANDED;
    const Colour fill = shape.fill.value_or(editor.prop().material->colour);
    const bool too_dark = (fill & 0xC0C0C0) == 0;
    const ui::RowEvents events = ui::row({.label = label,
                                          .icon = shape_icons.at(static_cast<std::size_t>(shape.type)),
                                          .detail = shape.solid ? "" : "decor",
                                          .key = index + 1,
                                          .depth = static_cast<std::uint32_t>(row.path.size() - 1),
                                          .flags = DIORAMA_ROW_IN_TREE | (is_group ? arrow : 0),
                                          .icon_colour = is_group || too_dark ? 0 : fill | 0xFF000000,
                                          .selected = editor.selected().contains(row.path)});
    if (events.toggled()) {
        if (editor.collapsed.erase(row.path) == 0) editor.collapsed.insert(row.path);
        redraw();
    } else if (events.pressed() && ui::shift() && !editor.selected().empty()) {
        select_rows_up_to(editor, rows, index);
    } else if (events.pressed() || events.right_clicked()) {
        editor.press(row.path, events.pressed() && ui::ctrl());
    } else if (events.clicked() && !ui::ctrl() && !ui::shift()) {
        editor.select({row.path});
    }
    if (events.pressed()) editor.vertex.reset();
    if (events.double_clicked()) post_command("props.rename", editor.document());
    ui::drag_source(shape_drag, to_text(row.path), label);
    accept_dragged_shapes(editor, row);
    if (const auto open = ui::context_menu()) ui::menu_commands();
}

void draw_shapes(Document document) {
    auto& editor = document.editor<PropEditor>();
    if (editor.prop().shapes.empty())
        return ui::placeholder("pencil", "No shapes yet",
                               "Press P for a polygon, B for a rectangle or C for a circle.");
    {
        const auto buttons = ui::flow();
        for (const char* id :
             {"props.group", "props.ungroup", "props.raise", "props.lower", "props.duplicate", "props.delete"})
            ui::command_button(id);
    }
    std::vector<ShapeRow> rows;
    ShapePath path;
    collect_rows(editor, editor.prop().shapes, path, rows);
    if (const auto list = ui::child("List"))
        ui::list(rows.size(), [&](std::size_t index) { draw_shape_row(editor, rows, index); });
}

} // namespace

void add_shapes_panel() {
    add_panel({.id = "props.shapes",
               .title = "Shapes",
               .icon = "list",
               .kinds = prop_kind,
               .place = DIORAMA_PLACE_LEFT,
               .draw = draw_shapes});
}

} // namespace diorama::props
