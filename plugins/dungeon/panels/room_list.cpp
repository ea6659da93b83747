#include "panels/form.hpp"
#include "panels/parts.hpp"

#include <diorama/kit/controls.hpp>
#include <diorama/kit/text.hpp>

#include <climits>

namespace diorama::dungeon {
namespace {

// After the groups of rooms.
constexpr int layouts_group = 0x200;
constexpr int overlays_group = 0x201;

struct RoomListState {
    std::string query;
    std::set<int> folded{RoomSummary::unused, layouts_group, overlays_group};
    std::optional<std::pair<Place, int>> revealed; // and its group, which an edit may change
};

struct RoomListLine {
    int group;
    std::optional<Place> place; // nothing for the group's heading
    std::size_t count = 0;
};

int group_of(Workspace& workspace, Place place) {
    if (place.type == Place::room) return workspace.index()[place.number].group;
    return place.type == Place::layout ? layouts_group : overlays_group;
}

std::vector<RoomListLine> room_list_lines(Workspace& workspace, const RoomListState& state) {
    const RoomIndex& index = workspace.index();
    std::map<int, std::vector<Place>> groups;
    for (int room = 0; room < room_count; ++room)
        if (state.query.empty() || matches_name(index[room].keywords, state.query))
            groups[index[room].group].push_back({Place::room, room});
    for (const auto& [type, count] : {std::pair{Place::layout, layout_count}, std::pair{Place::overlay, overlay_count}})
        for (Place place{type, 0}; place.number < count; ++place.number)
            if (state.query.empty() || matches_search(workspace.title_of(place), state.query))
                groups[group_of(workspace, place)].push_back(place);

    std::vector<RoomListLine> lines;
    for (const auto& [group, places] : groups) {
        lines.push_back({group, std::nullopt, places.size()});
        if (state.query.empty() && state.folded.contains(group)) continue;
        for (const Place place : places) lines.push_back({group, place});
    }
    return lines;
}

void draw_group_line(Workspace& workspace, RoomListState& state, const RoomListLine& line) {
    std::string_view title = line.group == layouts_group ? "Layouts" : "Overlays";
    if (line.group < layouts_group) title = group_title(workspace.project(), line.group);
    const bool folded = state.query.empty() && state.folded.contains(line.group);
    const auto row = ui::row({.label = title,
                              .detail = std::to_string(line.count),
                              .key = static_cast<std::uint64_t>(line.group) + 1,
                              .flags = folded ? DIORAMA_ROW_COLLAPSED : DIORAMA_ROW_EXPANDED,
                              .style = DIORAMA_TEXT_BOLD});
    if ((row.clicked() || row.toggled()) && state.folded.erase(line.group) == 0) state.folded.insert(line.group);
}

// Raising a card gives it the keyboard, which the list takes back for Up and Down.
void browse_to(Workspace& workspace, Place place) {
    workspace.show(place);
    show_panel(rooms_panel);
}

void draw_place_line(Workspace& workspace, Place place) {
    const bool is_room = place.type == Place::room;
    const auto row = ui::row({.label = workspace.title_of(place),
                              .detail = is_room && workspace.dungeon().is_edited(place.number) ? "edited" : "",
                              .depth = 1,
                              .selected = place == workspace.editor().place()});
    const auto open_card = [&] { workspace.post("dungeon.show", {{"card", true}}, place); };
    if (row.double_clicked()) open_card();
    else if (row.clicked()) browse_to(workspace, place);
    if (row.hovered()) ui::status("Click: show it    Double-click: keep it open in a card of its own");
    if (is_room)
        if (const auto open = ui::rich_tooltip()) describe_room(workspace, place.number);
    if (const auto open = ui::context_menu()) {
        if (ui::menu_item("Open in a Card", "thumb-tack")) open_card();
        if (!is_room) return;
        if (ui::menu_item("Rename", "i-cursor")) {
            workspace.show(place);
            workspace.editor().select({});
            workspace.renaming = show_panel(inspector_panel);
        }
        ui::separator();
        if (ui::menu_item("Export as JSON…", "upload")) workspace.post("dungeon.export-room", {}, place);
        if (ui::menu_item("Replace from JSON…", "download")) workspace.post("dungeon.import-room", {}, place);
        if (const int front = workspace.editor().room();
            front != place.number && ui::menu_item("Replace with a Copy of " + room_number(front), "clone"))
            workspace.post("dungeon.copy-room", {{"from", front}}, place);
        if (ui::menu_item("Clear Room", "eraser")) workspace.post("dungeon.clear-room", {}, place);
        if (workspace.dungeon().is_edited(place.number) && ui::menu_item("Revert Room", "history"))
            workspace.post("dungeon.revert-room", {}, place);
    }
}

// Up and Down go to the place before or after the one in front.
void step_through_places(Workspace& workspace, const std::vector<RoomListLine>& lines) {
    const auto front = std::ranges::find(lines, std::optional(workspace.editor().place()), &RoomListLine::place);
    if (const auto next = row_by_arrows(front - lines.begin(), lines.size(),
                                        [&](std::size_t at) { return lines[at].place.has_value(); }))
        browse_to(workspace, *lines[*next].place);
}

} // namespace

void draw_room_list(Workspace& workspace) {
    auto& state = workspace.editor().state<RoomListState>();
    const std::string query_before = state.query;
    const bool takes_first =
        ui::search_entered(state.query, "Number, name, enemy or item", std::exchange(workspace.finding, false));

    const Place front = workspace.editor().place();
    const std::pair wanted(front, group_of(workspace, front));
    const bool searched = state.query != query_before;
    const auto before = std::exchange(state.revealed, wanted);
    const bool moved = before != wanted || (searched && state.query.empty());
    // A room that an edit has moved up the list brings the line above it along, which is often its new heading.
    const bool went_up = before && before->first == front && before->second > wanted.second;
    if (moved) state.folded.erase(wanted.second);
    const auto lines = room_list_lines(workspace, state);
    if (lines.empty())
        return ui::placeholder("search", "No room matches",
                               "Try a number, a dungeon, an enemy, an item, a lock or a tag.");

    if (takes_first) {
        const auto rank = [&](const RoomListLine& line) {
            return line.place ? search_rank(workspace.title_of(*line.place), state.query) : INT_MAX;
        };
        if (const auto best = std::ranges::min(lines, {}, rank).place) workspace.go(*best);
    }
    step_through_places(workspace, lines);
    const auto region = ui::child("List");
    if (!region) return;
    if (const auto line = std::ranges::find(lines, std::optional(front), &RoomListLine::place);
        moved && line != lines.end())
        ui::scroll_to_row(line - lines.begin() - (went_up ? 1 : 0));
    else if (searched) ui::scroll_to_row(0);
    ui::list(lines.size(), [&](std::size_t index) {
        if (const auto& place = lines[index].place) draw_place_line(workspace, *place);
        else draw_group_line(workspace, state, lines[index]);
    });
}

} // namespace diorama::dungeon
