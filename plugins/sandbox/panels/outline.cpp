// The list of everything on the stage, by kind.
#include "panels.hpp"

#include <diorama/kit/controls.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

// The index of the row that heads a kind.
constexpr std::size_t heading = SIZE_MAX;
constexpr const char* row_drag = "stage-thing";

std::string detail_at(const Stage& stage, Place place) {
    if (place.kind == Kind::object) return stage.objects[place.index].fixed ? "fixed" : "";
    return place.kind == Kind::rule ? action_words(stage.rules[place.index]) : "";
}

bool is_found(const Stage& stage, Place place, const std::string& search) {
    return search.empty() || matches_search(stage.id_at(place), search) ||
           (place.kind == Kind::object && matches_search(stage.objects[place.index].source, search)) ||
           (place.kind == Kind::rule && matches_search(sentence_of(stage.rules[place.index]), search));
}

// In the order drawn, so the front-most is last.
std::vector<Place> outline_rows(const StageEditor& editor) {
    const Stage& stage = editor.stage();
    std::vector<Place> rows;
    for (const Kind kind : all_kinds) {
        const bool folded = editor.outline_folded[static_cast<std::size_t>(kind)] && editor.outline_search.empty();
        for (std::size_t index = 0; index < stage.count(kind); ++index) {
            if (!is_found(stage, {kind, index}, editor.outline_search)) continue;
            if (rows.empty() || rows.back().kind != kind) rows.push_back({kind, heading});
            if (folded) break;
            rows.push_back({kind, index});
        }
    }
    return rows;
}

void draw_heading(StageEditor& editor, std::span<const Place> rows, Kind kind) {
    constexpr std::array<std::string_view, all_kinds.size()> titles{"Terrain", "Objects", "Joints", "Zones", "Rules"};
    bool& folded = editor.outline_folded[static_cast<std::size_t>(kind)];
    std::string count = std::to_string(editor.stage().count(kind));
    if (!editor.outline_search.empty())
        count = fmt::format("{} of {}", std::ranges::count(rows, kind, &Place::kind) - 1, count);
    const auto events =
        ui::row({.label = name_of(titles, kind),
                 .detail = count,
                 .key = static_cast<std::size_t>(kind) + 1,
                 .flags = folded && editor.outline_search.empty() ? DIORAMA_ROW_COLLAPSED : DIORAMA_ROW_EXPANDED,
                 .style = DIORAMA_TEXT_DIM});
    if (events.pressed() || events.toggled()) {
        folded = !folded;
        redraw();
    }
}

// In Play, the arrows belong to the rules.
bool list_has_keys(const StageEditor& editor) { return ui::frame().focused && !editor.player(); }

void fold_kinds(StageEditor& editor) {
    if (editor.selected().empty()) return;
    bool& folded = editor.outline_folded[static_cast<std::size_t>(editor.selected_places().back().kind)];
    const bool was_folded = folded;
    if (editor.outline_follows && editor.selected().size() == 1) folded = false;
    if (const int fold = list_has_keys(editor) ? ListArrows::pressed().fold : 0) folded = fold < 0;
    if (folded != was_folded) redraw();
}

void select_rows(StageEditor& editor, std::span<const Place> rows) {
    Ids ids;
    for (const Place place : rows)
        if (place.index != heading) ids.push_back(editor.stage().id_at(place));
    editor.select(ids);
}

void drag_to_reorder(const StageEditor& editor, Place place) {
    const std::string& id = editor.stage().id_at(place);
    const auto dragged = [&](const std::string& from) {
        return editor.selected().contains(from) ? editor.selected().keys() : Ids{from};
    };
    if (editor.player()) return;
    const bool several = editor.selected().contains(id) && editor.selected().size() > 1;
    ui::drag_source(row_drag, id, several ? counted(editor.selected().size(), "thing") : id);
    const auto drop = ui::drop_target(row_drag);
    if (!drop || !editor.stage().index_of(drop->payload, place.kind)) return;
    const char* side = mark_row_drop(false) == RowDrop::above ? "before" : "after";
    if (drop->released)
        post_command("sandbox.reorder", editor.document(), {{"ids", json_of(dragged(drop->payload))}, {side, id}});
}

// Gives the row that the arrows went to.
std::optional<std::size_t> step_through_rows(StageEditor& editor, std::span<const Place> rows) {
    if (!list_has_keys(editor)) return std::nullopt;
    const auto extends = ListArrows::extending();
    const auto arrows = extends ? extends : ListArrows::pressed();
    if (arrows.step == 0) return std::nullopt;
    const std::vector<Place>& selected = editor.selected_places();
    // A thing that has no row is found at its heading.
    std::size_t row = rows.size();
    for (std::size_t at = 0; at < rows.size() && !selected.empty(); ++at)
        if (rows[at].kind == selected.back().kind &&
            (rows[at].index == selected.back().index || rows[at].index == heading))
            row = at;
    const auto is_thing = [&](std::size_t at) { return rows[at].index != heading; };
    const auto next = row == rows.size() ? std::optional<std::size_t>(is_thing(0) ? 0 : 1)
                                         : arrows.row_after(row, rows.size(), is_thing);
    if (!next || *next >= rows.size() || !is_thing(*next)) return std::nullopt;
    const std::string& id = editor.stage().id_at(rows[*next]);
    Ids ids = extends ? editor.selected().keys() : Ids();
    if (ids.size() > 1 && ids.end()[-2] == id) ids.pop_back(); // a step back gives up the latest row
    std::erase(ids, id);
    ids.push_back(id);
    editor.select(ids);
    return next;
}

} // namespace

std::string fault_at(const Scene& scene, Place place) {
    const Stage& stage = scene.stage;
    if (place.kind == Kind::object) return scene.models[place.index].problem;
    if (place.kind == Kind::joint) return fault_of(stage, stage.joints[place.index]);
    if (place.kind != Kind::rule) return {};
    const std::string fault = fault_of(stage, stage.rules[place.index]);
    return fault.empty() ? scene.spawned[place.index].problem : fault;
}

void follow_selection(StageEditor& editor, std::span<const Place> rows, bool& follows) {
    const auto stepped = step_through_rows(editor, rows);
    const bool changed = std::exchange(follows, false);
    if (stepped) return ui::scroll_to_row(*stepped);
    if (!changed) return;
    const auto first = std::ranges::find_if(rows, [&](Place place) {
        return place.index != heading && editor.selected().contains(editor.stage().id_at(place));
    });
    if (first != rows.end()) ui::scroll_to_row(first - rows.begin());
}

bool draw_thing_row(StageEditor& editor, std::span<const Place> rows, std::size_t index, ui::Row row,
                    std::string_view help) {
    const Stage& stage = editor.stage();
    const std::string& id = stage.id_at(rows[index]);
    const std::string fault = fault_at(editor.scene(), rows[index]);
    row.icon = fault.empty() ? icon_of(stage, rows[index]) : "exclamation-triangle";
    row.key = std::hash<std::string>()(id);
    row.style = flag_if(!fault.empty(), DIORAMA_TEXT_ERROR);
    row.selected = editor.selected().contains(id);
    const auto events = ui::row(row);
    if (!fault.empty() || !help.empty()) ui::tooltip(fault.empty() ? help : fault);
    if (events.hovered()) {
        editor.pointed_out = id;
        ui::status(editor.player() ? "Click: watch    Double-click: frame"
                                   : "Click: select    Double-click: frame    Drag: reorder    F2: rename");
    }
    drag_to_reorder(editor, rows[index]);
    if (const auto menu = ui::context_menu()) ui::menu_commands();
    const auto id_at = [&](std::size_t other) {
        return rows[other].index == heading ? std::nullopt : std::optional(stage.id_at(rows[other]));
    };
    const auto chosen = row_selection(events, editor.selected().keys(), index, rows.size(), id_at);
    if (chosen) editor.select(*chosen);
    if (events.clicked() && editor.player()) show_panel("sandbox.stage");
    if (events.double_clicked())
        post_command("sandbox.select", editor.document(), {{"ids", JsonArray{id}}, {"reveal", true}});
    return chosen.has_value();
}

void draw_outline(StageEditor& editor) {
    const Stage& stage = editor.stage();
    editor.outline_has_keys = list_has_keys(editor);
    if (stage.places.empty())
        return ui::placeholder("cubes", "An empty stage", "Pick a prop in the Toolbox, then click on the stage.");
    const std::string search_before = editor.outline_search;
    const bool takes_first = ui::search_entered(editor.outline_search);
    fold_kinds(editor);
    const std::vector<Place> rows = outline_rows(editor);
    if (rows.empty())
        return ui::placeholder("search", "Nothing matches", "Search by name, by prop, or by the words of a rule.");

    const auto scrolling = ui::child("Things");
    if (editor.outline_search != search_before) ui::scroll_to_row(0);
    if (takes_first) editor.select({stage.id_at(rows[1])}); // under its heading
    if (editor.outline_has_keys && selects_all_matches(editor.outline_search)) select_rows(editor, rows);
    follow_selection(editor, rows, editor.outline_follows);
    ui::list(rows.size(), [&](std::size_t row) {
        const Place place = rows[row];
        if (place.index == heading) return draw_heading(editor, rows, place.kind);
        if (draw_thing_row(editor, rows, row,
                           {.label = stage.id_at(place), .detail = detail_at(stage, place), .depth = 1}))
            editor.outline_follows = false;
    });
}

} // namespace diorama::sandbox
