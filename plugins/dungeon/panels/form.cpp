#include "panels/form.hpp"

#include <diorama/kit/controls.hpp>
#include <diorama/kit/selecting.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

constexpr std::size_t most_without_search = 15;
constexpr Vec2 choices_size{300, 260};
constexpr double widest_choices = 420; // more would hide the room that shows each choice
constexpr double choices_margin = 40;

// The one dropdown that can be open.
struct OpenDropdown {
    std::string label;
    std::string query;
};

struct Option {
    int id;
    std::string label;
    std::string detail;
};

// True in the frame in which the dropdown opens.
bool just_opened(Workspace& workspace, std::string_view label, bool open) {
    auto& state = workspace.editor().state<OpenDropdown>();
    if (!open && state.label == label) state = {};
    if (!open || state.label == label) return false;
    state = {std::string(label)};
    return true;
}

void offer_option(const Option& option, int value, std::optional<Entered>& entered) {
    const auto row = ui::row({.label = option.label, .detail = option.detail, .selected = option.id == value});
    if (row.hovered() || row.clicked()) entered = Entered{option.id, row.clicked()};
    if (row.clicked()) ui::close_popup();
}

std::optional<Entered> offer_options(Workspace& workspace, std::vector<Option> options, int value, bool opened,
                                     const std::function<void(int)>& after_row = {}) {
    std::optional<Entered> entered;
    const auto draw_option = [&](std::size_t index) {
        offer_option(options[index], value, entered);
        if (after_row) after_row(options[index].id);
    };
    if (options.size() <= most_without_search) {
        for (std::size_t index = 0; index < options.size(); ++index) draw_option(index);
        return entered;
    }
    // Measured before the search, so that the list keeps its width as the user types.
    const Option& longest = *std::ranges::max_element(options, {}, [](const Option& one) { return one.label.size(); });
    const Vec2 size{std::clamp(canvas::measure(longest.label).x + choices_margin, choices_size.x, widest_choices),
                    choices_size.y};
    std::string& query = workspace.editor().state<OpenDropdown>().query;
    const bool takes_first = ui::search_entered(query, "Name or number", opened);
    std::erase_if(options,
                  [&](const Option& option) { return !matches_name(option.label + " " + option.detail, query); });
    std::ranges::stable_sort(options, {}, [&](const Option& option) { return search_rank(option.label, query); });
    if (const auto region = ui::child("Choices", size)) {
        if (options.empty()) ui::placeholder("search", "Nothing matches", "Try another word, or a number.");
        if (opened) ui::scroll_to_row(std::ranges::find(options, value, &Option::id) - options.begin());
        ui::list(options.size(), draw_option);
    }
    // A row that the arrow keys reached has taken the Enter itself.
    if (takes_first && !options.empty() && !(entered && entered->committed)) entered = Entered{options[0].id, true};
    if (entered && entered->committed) ui::close_popup();
    return entered;
}

// A new dungeon needs a number that no other has, since keys and the map are kept by it.
std::string dungeon_use(Workspace& workspace, int dungeon) {
    const RoomIndex& index = workspace.index();
    std::size_t rooms = 0;
    for (int room = 0; room < room_count; ++room) rooms += index[room].group == dungeon ? 1 : 0;
    return rooms == 0 ? "unused" : counted(rooms, "room");
}

} // namespace

std::optional<std::size_t> row_by_arrows(std::size_t from, std::size_t count,
                                         const std::function<bool(std::size_t)>& is_stop) {
    if (!ui::frame().focused) return std::nullopt;
    const auto arrows = ListArrows::pressed();
    return arrows.row_after(from == count && arrows.step > 0 ? -1 : from, count, is_stop);
}

std::optional<Entered> choose_listed(std::string_view label, const std::vector<std::string>& options, int value,
                                     std::uint32_t flags) {
    const bool is_listed = value >= 0 && value < std::ssize(options);
    std::optional<Entered> entered;
    if (const auto open = ui::dropdown(label, is_listed ? options[value] : std::to_string(value), flags))
        for (int index = 0; index < std::ssize(options); ++index) offer_option({index, options[index]}, value, entered);
    return entered;
}

std::optional<Entered> choose_by_use(Workspace& workspace, std::string_view label, const Field<Header>& field,
                                     int value) {
    const RoomIndex& index = workspace.index();
    const auto option_for = [&](int candidate) {
        std::map<int, int> by_dungeon;
        std::size_t rooms = 0;
        for (int room = 0; room < room_count; ++room) {
            const int group = index[room].group;
            if (workspace.dungeon().room(room).header.*field.member != candidate || group == RoomSummary::unused)
                continue;
            ++by_dungeon[group];
            ++rooms;
        }
        if (rooms == 0) return Option{candidate, fmt::format("{:02X}  Unused", candidate)};
        const auto most = std::ranges::max_element(by_dungeon, {}, [](const auto& count) { return count.second; });
        return Option{candidate, fmt::format("{:02X}  In {}", candidate, counted(rooms, "room")),
                      std::string(group_title(workspace.project(), most->first))};
    };
    const auto open = ui::dropdown(label, option_for(value).label);
    const bool opened = just_opened(workspace, label, static_cast<bool>(open));
    if (!open) {
        ui::tooltip(fmt::format("{}. The room shows each choice as you point at it", field.help));
        return std::nullopt;
    }
    std::vector<Option> options;
    for (int candidate = field.min; candidate <= field.max; ++candidate) options.push_back(option_for(candidate));
    return offer_options(workspace, std::move(options), value, opened);
}

std::optional<Entered> choose_named(Workspace& workspace, std::string_view label, names::Table table, int value,
                                    std::uint32_t flags, std::string_view none, std::string_view help) {
    const Project& project = workspace.project();
    const std::string shown = value < 0 ? std::string(none) : id_and_name(project, table, value);
    const auto open = ui::dropdown(label, shown, flags);
    const bool opened = just_opened(workspace, label, static_cast<bool>(open));
    if (!open) {
        if (!help.empty()) ui::tooltip(help);
        return std::nullopt;
    }
    std::vector<Option> options;
    if (!none.empty()) options.push_back({-1, std::string(none)});
    for (const int id : named_ids(project, table))
        options.push_back(
            {id, id_and_name(project, table, id), table == names::Table::dungeon ? dungeon_use(workspace, id) : ""});
    const bool has_gaps = options.size() > most_without_search;
    auto entered = offer_options(workspace, std::move(options), value, opened);
    if (int number = std::max(value, 0);
        has_gaps && ui::integer("Number", number, 0, table == names::Table::object ? 0xFFF : 0xFF, DIORAMA_FIELD_HEX)) {
        entered = Entered{number, true};
        ui::close_popup();
    }
    return entered;
}

std::optional<Entered> choose_room(Workspace& workspace, std::string_view label, int value, int first, int end,
                                   bool pictured) {
    const auto open = ui::dropdown(label, workspace.title_of({Place::room, value}));
    const bool opened = just_opened(workspace, label, static_cast<bool>(open));
    const auto picture = [&](int room) {
        if (const auto tip = ui::rich_tooltip()) describe_room(workspace, room);
    };
    if (!open) {
        if (pictured && value < room_count) picture(value);
        return std::nullopt;
    }
    std::vector<Option> options;
    for (int room = first; room < std::min(end, room_count); ++room)
        options.push_back({room, workspace.title_of({Place::room, room})});
    const auto entered = offer_options(workspace, std::move(options), value, opened, picture);
    return entered && entered->committed ? entered : std::nullopt;
}

std::string_view dungeon_of(Workspace& workspace, int room) {
    const int group = workspace.index()[room].group;
    return group == RoomSummary::unused ? "Not in use" : group_title(workspace.project(), group);
}

void describe_room(Workspace& workspace, int room) {
    constexpr double side = 256;
    ui::text(workspace.title_of({Place::room, room}), DIORAMA_TEXT_BOLD);
    ui::text(dungeon_of(workspace, room), DIORAMA_TEXT_DIM);
    draw_picture(workspace.room_picture(room, side), ui::area("Picture", {side, side}).bounds());
}

void room_link(Workspace& workspace, int room, std::string_view detail, std::string_view icon) {
    if (ui::row({.label = workspace.title_of({Place::room, room}), .icon = icon, .detail = detail}).clicked())
        workspace.go(room);
    if (const auto open = ui::rich_tooltip()) describe_room(workspace, room);
}

void list_sharers(Workspace& workspace, std::string_view what, const std::function<bool(const Header&)>& shares) {
    const DungeonEditor& editor = workspace.editor();
    const bool in_room = editor.place().type == Place::room;
    std::vector<int> rooms;
    for (int room = 0; room < room_count; ++room)
        if (!(in_room && room == editor.room()) && workspace.index()[room].group != RoomSummary::unused &&
            shares(workspace.dungeon().room(room).header))
            rooms.push_back(room);
    const std::string_view noun = in_room ? "other room" : "room";
    if (rooms.empty()) {
        ui::text(fmt::format("No {} uses this {}.", noun, what), DIORAMA_TEXT_DIM);
        return;
    }
    const std::string name = fmt::format("Rooms with this {}", what);
    if (ui::button(fmt::format("Shared by {}", counted(rooms.size(), noun)), "link", DIORAMA_BUTTON_WIDE))
        ui::open_popup(name);
    ui::tooltip(fmt::format("A change to this {} shows in all of them", what));
    if (const auto open = ui::popup(name, 280))
        if (const auto region =
                ui::child("Rooms", {0, ui::frame().row_height * std::min(12.0, static_cast<double>(rooms.size()))}))
            ui::list(rooms.size(), [&](std::size_t index) { room_link(workspace, rooms[index]); });
}

void edit_name(Workspace& workspace, std::string_view label, std::string_view group, int id, std::string_view hint,
               bool focus) {
    std::string name(workspace.project().name(group, id));
    const ui::Outcome outcome = ui::text_field(label, name, hint, focus ? DIORAMA_FIELD_FOCUS : 0);
    // Or else Down, meant for the next row, would nudge the entrance.
    if (outcome.left() && workspace.list_in_use && (ui::key_down("Enter") || ui::key_down("Escape")))
        show_panel(workspace.list_in_use);
    if (outcome)
        post_command("dungeon.set-name", workspace.editor().document(), {{"group", group}, {"id", id}, {"name", name}});
    ui::tooltip("Your own name for it, kept in the project file beside the ROM");
}

ui::Scope unless_read_only(const Dungeon& dungeon, Data data) {
    const std::string& reason = dungeon.read_only(data);
    if (!reason.empty()) ui::text(reason, DIORAMA_TEXT_WARNING);
    return ui::disabled(!reason.empty());
}

} // namespace diorama::dungeon
