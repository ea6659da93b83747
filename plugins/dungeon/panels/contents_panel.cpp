// Everything in the room in drawing order, including what is covered or draws nothing.
#include "model/camera.hpp"
#include "panels/form.hpp"
#include "panels/parts.hpp"
#include "panels/room_card.hpp"

#include <diorama/kit/selecting.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

constexpr std::string_view thing_drag_type = "dungeon-things";

struct ContentsState {
    std::string query;
    std::set<std::string> folded;
    std::optional<Thing> revealed;
};

struct ContentsLine {
    std::string heading;
    std::optional<Thing> thing; // nothing for the heading itself
    int count = 0;
};

std::string heading_of(Thing thing) {
    constexpr std::array headings{"",       "Doors",   "Sprites",   "Pot items",
                                  "Blocks", "Torches", "Entrances", "Spawn points"};
    if (thing.kind != Kind::object) return headings.at(static_cast<std::size_t>(thing.kind));
    return fmt::format("List {}: {}", thing.list, lower_case(names::name(names::Table::object_list, thing.list)));
}

std::vector<ContentsLine> contents_lines(const Workspace& workspace, const Room& room, const ContentsState& state) {
    const Project& project = workspace.project();
    Things things = all_things(room);
    if (workspace.editor().place().type == Place::room)
        for (const auto& arrival : arrivals_in(workspace.dungeon().globals(), room.id)) things.push_back(arrival.first);
    std::vector<ContentsLine> lines;
    std::size_t heading = 0;
    std::optional<Thing> last;
    for (const Thing thing : things) {
        if (!state.query.empty() && !matches_name(thing_title(project, room, thing), state.query)) continue;
        if (!last || last->kind != thing.kind || last->list != thing.list) {
            heading = lines.size();
            lines.push_back({heading_of(thing)});
        }
        last = thing;
        ++lines[heading].count;
        if (!state.folded.contains(lines[heading].heading)) lines.push_back({{}, thing});
    }
    return lines;
}

void select_listed(Workspace& workspace, const Things& things) {
    workspace.editor().select(things);
    workspace.tool = Tool::select;
    workspace.front_card().reveal_selection();
}

Things things_of(const std::vector<ContentsLine>& lines) {
    Things things;
    for (const ContentsLine& line : lines)
        if (line.thing) things.push_back(*line.thing);
    return things;
}

// For the row just drawn. The selection is what is dragged.
void reorder_by_drag(Workspace& workspace, Thing thing) {
    const Things& selected = workspace.editor().selected().keys();
    ui::drag_source(thing_drag_type, {}, counted(selected.size(), "thing"));
    const auto drop = ui::drop_target(thing_drag_type);
    if (!drop || std::ranges::count(selected, thing.kind, &Thing::kind) == 0) return;
    if (mark_row_drop(false) == RowDrop::below) ++thing.index;
    if (drop->released) workspace.post("dungeon.reorder", {{"before", thing_text(thing)}});
}

} // namespace

void draw_contents(Workspace& workspace) {
    DungeonEditor& editor = workspace.editor();
    auto& state = editor.state<ContentsState>();
    const Room room = workspace.dungeon().room_at(editor.place());
    ui::search(state.query, "Name or number");
    const auto lines = contents_lines(workspace, room, state);
    if (lines.empty() && !state.query.empty())
        return ui::placeholder("search", "Nothing matches", "Try another word, or a number.");
    if (lines.empty())
        return ui::placeholder("cube", "Nothing here yet", "Choose something under Add, then click in the room.");

    const auto region = ui::child("List");
    if (!region) return;
    if (selects_all_matches(state.query)) select_listed(workspace, things_of(lines));
    const auto latest = editor.selected().empty() ? std::nullopt : std::optional(editor.selected().keys().back());
    const std::size_t at =
        latest ? std::ranges::find(lines, latest, &ContentsLine::thing) - lines.begin() : lines.size();
    if (std::exchange(state.revealed, latest) != latest && at < lines.size()) ui::scroll_to_row(at);
    if (const auto next =
            row_by_arrows(at, lines.size(), [&](std::size_t row) { return lines[row].thing.has_value(); })) {
        select_listed(workspace, {*lines[*next].thing});
        ui::scroll_to_row(*next);
    }
    ui::list(lines.size(), [&](std::size_t index) {
        const ContentsLine& line = lines[index];
        if (!line.thing) {
            const auto row =
                ui::row({.label = line.heading,
                         .detail = std::to_string(line.count),
                         .flags = state.folded.contains(line.heading) ? DIORAMA_ROW_COLLAPSED : DIORAMA_ROW_EXPANDED,
                         .style = DIORAMA_TEXT_BOLD});
            if ((row.clicked() || row.toggled()) && state.folded.erase(line.heading) == 0)
                state.folded.insert(line.heading);
            return;
        }
        const Thing thing = *line.thing;
        const bool selected = editor.selected().contains(thing);
        const auto row = ui::row(
            {.label = thing_title(workspace.project(), room, thing),
             .detail = place_in_room(room, thing),
             .key = index + 1,
             .depth = 1,
             .style = workspace.visibility(editor.place()).shows(room, thing) ? 0 : std::uint32_t{DIORAMA_TEXT_DIM},
             .selected = selected});
        if (const auto things = row_selection(row, editor.selected().keys(), index, lines.size(),
                                              [&](std::size_t other) { return lines[other].thing; }))
            select_listed(workspace, *things);
        if (row.hovered())
            ui::status(fmt::format("{}    Click: select    Shift: add    Ctrl: toggle{}", thing_text(thing),
                                   is_arrival(thing) ? "" : "    Drag: reorder; later rows are in front"));
        if (!is_arrival(thing)) reorder_by_drag(workspace, thing);
        if (const auto open = ui::context_menu()) ui::menu_commands();
    });
}

} // namespace diorama::dungeon
