// The two dialogs that list commands: the palette, and the editor of shortcuts.
#include "core/host.hpp"
#include "window/shell/shell.hpp"
#include "window/widgets/shortcuts.hpp"

#include <diorama/cpp/ui.hpp>
#include <diorama/kit/text.hpp>

#include <GLFW/glfw3.h>
#include <fmt/format.h>

namespace diorama::host {
namespace {

using CommandList = std::vector<std::shared_ptr<CommandEntry>>;

// Titles that start with the search come first, then those that hold it, then what matched elsewhere.
int rank_of(const std::string& title, const std::string& query) {
    return lower_case(title).starts_with(lower_case(trimmed(query))) ? 0 : matches_search(title, query) ? 1 : 2;
}

CommandList commands_matching(const std::string& query) {
    CommandList found = the().commands.all().snapshot();
    std::erase_if(found, [&](const auto& command) {
        std::string words =
            fmt::format("{} {} {} {}", command->title, command->id, shortcuts_of(*command), command->help);
        for (const MenuPlace& place : command->menus) words += ' ' + place.menu;
        return !matches_search(words, query);
    });
    const auto order = [&](const auto& command) { return std::pair(rank_of(command->title, query), command->title); };
    std::ranges::sort(found, {}, order);
    return found;
}

struct PaletteRow {
    std::string title;
    std::string icon;
    std::string shortcut;
    std::string help;
    std::function<void()> choose;
};

std::vector<PaletteRow> palette_rows(Dialogs& dialogs, const std::string& query) {
    std::vector<PaletteRow> rows;
    for (const auto& command : commands_matching(query)) {
        const bool enabled = widgets::has(command->state_for(the().documents.active()), DIORAMA_STATE_ENABLED);
        if (enabled && !command->has(DIORAMA_COMMAND_HIDDEN))
            rows.push_back({command->title, command->icon, first_shortcut_of(*command), command->help,
                            [id = command->id] { the().post({.id = id, .by_user = true}); }});
    }
    for (const auto& kind : the().documents.kinds().items()) {
        const std::string title = "New " + kind->title + "…";
        if (!kind->table.blank || !matches_search(title, query)) continue;
        rows.push_back({title, kind->icon, "", "Makes an empty file, and opens it.", [&dialogs, id = kind->id] {
                            if (const auto still_there = the().documents.kinds().find(id))
                                start_new_file(dialogs, *still_there);
                        }});
    }
    for (const auto& panel : the().hooks.panels.items()) {
        const std::string title = panel->title + " Panel";
        if (!panel->applies_to(the().documents.active()) || !matches_search(title, query)) continue;
        rows.push_back({title, panel->icon, "", "Opens it, and brings it to the front.", [id = panel->id] {
                            the().post({"view.panel", 0, {{"id", id}}});
                        }});
    }
    std::ranges::stable_sort(rows, {}, [&](const PaletteRow& row) { return rank_of(row.title, query); });
    return rows;
}

class Palette {
public:
    explicit Palette(Dialogs& dialogs) : dialogs_(&dialogs) {}

    bool draw() {
        if (ui::search(query_, "Type a command", std::exchange(focus_, false) ? DIORAMA_FIELD_FOCUS : 0)) cursor_ = 0;
        const std::vector<PaletteRow> found = palette_rows(*dialogs_, query_);
        const Input& input = drawing().input;
        const int step = input.step();
        const auto count = static_cast<int>(found.size());
        cursor_ = count == 0 ? 0 : (cursor_ + step + count) % count;
        bool chosen = count != 0 && input.pressed(GLFW_KEY_ENTER);
        focus_ = input.pressed(GLFW_KEY_ENTER); // with no match, the typing goes on
        if (const auto rows = ui::child("Commands", {0, 322})) {
            if (found.empty()) ui::placeholder("search", "No such command", "Only those that can run now are listed.");
            if (step != 0) ui::scroll_to_row(cursor_);
            ui::list(found.size(), [&](std::size_t index) {
                const PaletteRow& row = found[index];
                const auto events = ui::row({.label = row.title,
                                             .icon = row.icon.empty() ? "none" : std::string_view(row.icon),
                                             .detail = row.shortcut,
                                             .selected = static_cast<int>(index) == cursor_});
                if (events.clicked() || (events.hovered() && input.mouse_acted)) cursor_ = static_cast<int>(index);
                chosen |= events.clicked();
            });
        }
        ui::separator();
        // As high for every command, so that the dialog keeps still.
        if (const auto help = ui::child("Help", {0, 34}); help && !found.empty())
            ui::text(found[cursor_].help, DIORAMA_TEXT_DIM | DIORAMA_TEXT_SMALL);
        if (chosen) after_frame(found[cursor_].choose);
        return chosen;
    }

private:
    Dialogs* dialogs_;
    std::string query_;
    int cursor_ = 0;
    bool focus_ = true;
};

class ShortcutEditor {
public:
    bool draw() {
        listen();
        ui::search(query_, "Search by name or by key", std::exchange(first_, false) ? DIORAMA_FIELD_FOCUS : 0);
        CommandList found = commands_matching(query_);
        std::erase_if(found, [](const auto& command) {
            return command->has(DIORAMA_COMMAND_HIDDEN) && command->shortcut.empty();
        });
        // It is also the list of what the keys do here.
        std::stable_partition(found.begin(), found.end(), [](const auto& command) {
            return !command->shortcut.empty() && command->applies_to(the().documents.active());
        });
        if (const auto rows = ui::child("Commands", {0, 345})) {
            if (found.empty())
                ui::placeholder("search", "No such command", "Search by a word, or by keys such as Ctrl+S.");
            ui::list(found.size(), [&](std::size_t index) {
                const CommandEntry& command = *found[index];
                const bool waiting = command.id == listening_;
                const std::string keys = waiting
                                             ? "Press the keys…"
                                             : fmt::format("{}", fmt::join(split(shortcuts_of(command), ' '), " or "));
                const std::string detail =
                    command.owner.is_host ? keys : fmt::format("{}    {}", keys, command.owner.id);
                if (ui::row({.label = command.title,
                             .detail = detail,
                             .key = command.handle,
                             .style = is_rebound(command) ? std::uint32_t{DIORAMA_TEXT_BOLD} : 0U,
                             .selected = waiting})
                        .clicked())
                    listening_ = command.id;
                if (const auto menu = ui::context_menu()) {
                    if (ui::menu_item("Restore the Default", "undo")) rebind(command, std::nullopt);
                    if (ui::menu_item("Remove", "times")) rebind(command, "");
                }
            });
        }
        ui::separator();
        ui::text("Click a command, then press its keys. Right-click to remove or restore them.", DIORAMA_TEXT_DIM);
        const int button = ui::dialog_buttons({"Done", "Restore All"});
        for (const auto& command : the().commands.all().items())
            if (button == 1) rebind(*command, std::nullopt);
        return button == 0;
    }

private:
    void listen() {
        Drawing& now = drawing();
        const auto command = the().commands.all().find(listening_);
        if (!command || !now.input.chord || now.chord_was_typed) return;
        now.chord_taken = true;
        now.default_button_frame = -1;
        listening_.clear();
        const std::string name = chord_name(*now.input.chord);
        if (now.input.pressed(GLFW_KEY_ESCAPE) || parse_chord(name) != now.input.chord) return;
        for (const std::string& robbed : rebind(*command, name))
            the().log.notify(DIORAMA_LOG_WARNING, fmt::format("{} no longer runs \"{}\"", name, robbed));
    }

    std::string query_;
    std::string listening_;
    bool first_ = true;
};

} // namespace

void open_palette(Dialogs& dialogs) {
    dialogs.open({"Command Palette", 560, [palette = Palette(dialogs)]() mutable { return palette.draw(); }});
}

void open_shortcut_editor(Dialogs& dialogs) {
    dialogs.open({"Keyboard Shortcuts", 600, [editor = ShortcutEditor()]() mutable { return editor.draw(); }});
}

} // namespace diorama::host
