#include "panels.hpp"

#include "commands/prop_editor.hpp"
#include "library/library.hpp"

#include <diorama/kit/selecting.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::props {
namespace {

constexpr std::string_view shape_drag = "props.shapes";
constexpr std::size_t most_shapes_unfolded = 30;
constexpr std::array<std::string_view, 4> shape_icons{"star", "square", "circle", "folder"};

struct ShapeRow {
    ShapePath path;
    const Shape* shape;
};

bool is_match(const PropEditor& editor, const ShapeRow& row) {
    return matches_search(label_of(*row.shape, row.path.back()), editor.list.search);
}

// In painting order, so the front-most comes last.
void collect_rows(const PropEditor& editor, const Shapes& shapes, ShapePath& path, std::vector<ShapeRow>& rows) {
    for (path.push_back(0); path.back() < shapes.size(); ++path.back()) {
        const Shape& shape = shapes[path.back()];
        const std::string& search = editor.list.search;
        const std::size_t own = rows.size();
        rows.push_back({path, &shape});
        if (!shape.shapes.empty() && (!search.empty() || !editor.list.collapsed.contains(path)))
            collect_rows(editor, shape.shapes, path, rows);
        if (!search.empty() && rows.size() == own + 1 && !is_match(editor, rows.back())) rows.pop_back();
    }
    path.pop_back();
}

void accept_dragged_shapes(const PropEditor& editor, const ShapeRow& row, bool is_open) {
    const auto drop = ui::drop_target(shape_drag);
    const auto holds_row = [&](const ShapePath& dragged) { return is_within(row.path, dragged); };
    if (!drop || std::ranges::any_of(editor.targets(), holds_row)) return;
    const RowDrop place = mark_row_drop(row.shape->type == ShapeType::group);
    // The line under an open group's row lies above its first member.
    const bool leads = place == RowDrop::below && is_open;
    const bool into = leads || place == RowDrop::into;
    if (!drop->released) return;
    std::size_t index = row.path.back() + (place == RowDrop::below ? 1 : 0);
    if (into) index = leads ? 0 : row.shape->shapes.size();
    JsonObject arguments{{"shapes", json_of_paths(editor.targets())}, {"index", index}};
    if (const ShapePath group = into ? row.path : parent_of(row.path); !group.empty())
        arguments["group"] = to_text(group);
    post_command("props.move-into", editor.document(), arguments);
}

// A dark fill would vanish on the panel, so it is lightened and keeps its hue.
Colour legible(Colour fill) {
    constexpr unsigned least = 150;
    const std::array<unsigned, 3> parts{(fill & 255) + 1, (fill >> 8 & 255) + 1, (fill >> 16 & 255) + 1};
    const unsigned most = std::ranges::max(parts);
    if (most >= least) return fill | 0xFF000000;
    return rgba(parts[0] * least / most, parts[1] * least / most, parts[2] * least / most);
}

void draw_shape_row(PropEditor& editor, const std::vector<ShapeRow>& rows, std::size_t index) {
    const ShapeRow& row = rows[index];
    const Shape& shape = *row.shape;
    const bool is_group = shape.type == ShapeType::group;
    const std::string label = label_of(shape, row.path.back());
    // A search opens the groups that hold a match.
    const bool is_open = index + 1 < rows.size() && rows[index + 1].path.size() > row.path.size();
    const std::uint32_t arrow = is_open ? DIORAMA_ROW_EXPANDED : DIORAMA_ROW_COLLAPSED;
    const Colour fill = shape.fill.value_or(editor.prop().material->colour);
    const ui::RowEvents events =
        ui::row({.label = label,
                 .icon = shape_icons.at(static_cast<std::size_t>(shape.type)),
                 .detail = shape.solid && !is_in_decoration(editor.prop(), row.path) ? "" : "decor",
                 .key = index + 1,
                 .depth = static_cast<std::uint32_t>(row.path.size() - 1),
                 .flags = DIORAMA_ROW_IN_TREE | (is_group ? arrow : 0),
                 .icon_colour = is_group ? 0 : legible(fill),
                 .selected = editor.selected().contains(row.path)});
    if (events.toggled() && editor.list.search.empty()) {
        if (editor.list.collapsed.erase(row.path) == 0) editor.list.collapsed.insert(row.path);
        redraw();
    }
    const auto path_at = [&](std::size_t at) { return std::optional(rows[at].path); };
    if (const auto chosen = row_selection(events, editor.selected().keys(), index, rows.size(), path_at)) {
        editor.select(*chosen);
        editor.list.revealed = editor.selection_revision();
    }
    if (events.hovered())
        ui::status("Click: select    Drag: reorder (the last is in front), or move into a group    Double-click: frame "
                   "   F2: rename");
    if (events.pressed()) editor.select_vertices({});
    if (events.double_clicked()) post_command("props.frame", editor.document());
    ui::drag_source(shape_drag, to_text(row.path), label);
    accept_dragged_shapes(editor, row, is_open);
    if (const auto open = ui::context_menu()) ui::menu_commands();
}

// A step back the way it came lets go of the latest row.
ShapePaths extended_to(ShapePaths paths, const ShapePath& next) {
    if (paths.size() > 1 && paths[paths.size() - 2] == next) paths.pop_back();
    std::erase(paths, next);
    paths.push_back(next);
    return paths;
}

// While the list was clicked last, the arrows move through it and do not nudge.
void follow_arrows(PropEditor& editor, const std::vector<ShapeRow>& rows) {
    if (!ui::frame().focused) return;
    const auto further = ListArrows::extending();
    const auto arrows = further ? further : ListArrows::pressed();
    if (!arrows) return;
    const auto row = editor.selected().empty()
                         ? rows.end()
                         : std::ranges::find(rows, editor.selected().keys().back(), &ShapeRow::path);
    if (row == rows.end()) {
        const auto matches = [&](const ShapeRow& other) { return is_match(editor, other); };
        if (const auto first = std::ranges::find_if(rows, matches); first != rows.end()) editor.select({first->path});
        return;
    }
    if (const auto next = arrows.row_after(row - rows.begin(), rows.size()))
        editor.select(further ? extended_to(editor.selected().keys(), rows[*next].path) : ShapePaths{rows[*next].path});
    if (arrows.fold > 0) editor.list.collapsed.erase(row->path);
    if (arrows.fold < 0) {
        const bool folds = !row->shape->shapes.empty() && editor.list.collapsed.insert(row->path).second;
        if (!folds && row->path.size() > 1) editor.select({parent_of(row->path)});
    }
    redraw();
}

void select_matches(PropEditor& editor, const std::vector<ShapeRow>& rows) {
    ShapePaths matches;
    for (const ShapeRow& row : rows)
        if (is_match(editor, row)) matches.push_back(row.path);
    editor.select(matches);
}

// A long list opens as an overview.
void fold_groups_if_many(PropEditor& editor) {
    if (editor.figures().size() <= most_shapes_unfolded) return;
    const Shapes& shapes = editor.prop().shapes;
    for (std::size_t index = 0; index < shapes.size(); ++index)
        if (shapes[index].type == ShapeType::group) editor.list.collapsed.insert({index});
}

void draw_shapes(Document document) {
    auto& editor = document.editor<PropEditor>();
    if (!std::exchange(editor.list.drawn, true)) fold_groups_if_many(editor);
    if (editor.prop().shapes.empty())
        return ui::placeholder("pencil", "No shapes yet",
                               "Press P for a polygon, U for a rectangle or O for a circle.");
    ui::next_width(-2 * 32 - 2);
    const bool searched = ui::search(editor.list.search);
    for (const char* id : {"props.group", "props.ungroup"}) {
        ui::same_line();
        ui::command_button(id);
    }
    // What was selected elsewhere, or in a search that has ended, is brought into view.
    const bool is_new = std::exchange(editor.list.revealed, editor.selection_revision()) != editor.selection_revision();
    const bool reveals = (is_new || (searched && editor.list.search.empty())) && !editor.selected().empty();
    if (reveals)
        for (ShapePath group = parent_of(editor.selected().keys().back()); !group.empty(); group.pop_back())
            editor.list.collapsed.erase(group);
    std::vector<ShapeRow> rows;
    ShapePath path;
    collect_rows(editor, editor.prop().shapes, path, rows);
    if (rows.empty()) return ui::placeholder("search", "No shape matches", "Clear the search to see them all.");
    if (const auto list = ui::child("List")) {
        const auto row =
            reveals ? std::ranges::find(rows, editor.selected().keys().back(), &ShapeRow::path) : rows.end();
        if (row != rows.end()) ui::scroll_to_row(row - rows.begin());
        else if (searched) ui::scroll_to_row(0);
        ui::list(rows.size(), [&](std::size_t index) { draw_shape_row(editor, rows, index); });
    }
    follow_arrows(editor, rows);
    if (selects_all_matches(editor.list.search)) select_matches(editor, rows);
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
