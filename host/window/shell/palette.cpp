// The two dialogs that list commands: the palette, and the editor of shortcuts.
#include "core/host.hpp"
#include "window/shell/shell.hpp"
#include "window/widgets/shortcuts.hpp"

#include <diorama/cpp/ui.hpp>
#include <diorama/kit/text.hpp>

#include <GLFW/glfw3.h>

namespace diorama::host {
namespace {

using CommandList = std::vector<std::shared_ptr<CommandEntry>>;

CommandList commands_matching(const std::string& query) {
    CommandList found = the().commands.all().snapshot();
    std::erase_if(found, [&](const auto& command) {
        return !matches_search(command->title + ' ' + command->id + ' ' + shortcuts_of(*command), query);
    });
    const auto rank = [start = lower_case(trimmed(query))](const CommandEntry& command) {
        return std::pair(!lower_case(command.title).starts_with(start), command.title);
    };
    std::sort(found.begin(), found.end(), [&](const auto& a, const auto& b) { return rank(*a) < rank(*b); });
    return found;
}

class Palette {
public:
    bool draw() {
        if (ui::search(query_, "Type a command", std::exchange(first_, false) ? DIORAMA_FIELD_FOCUS : 0)) cursor_ = 0;
        CommandList found = commands_matching(query_);
        std::erase_if(found, [](const auto& command) {
            return command->has(DIORAMA_COMMAND_HIDDEN) ||
                   !widgets::has(command->state_for(the().documents.active()), DIORAMA_STATE_ENABLED);
        });
        const Input& input = drawing().input;
        const int step = static_cast<int>(input.pressed(GLFW_KEY_DOWN)) - static_cast<int>(input.pressed(GLFW_KEY_UP));
        const auto count = static_cast<int>(found.size());
        cursor_ = count == 0 ? 0 : (cursor_ + step + count) % count;
        bool chosen = count != 0 && input.pressed(GLFW_KEY_ENTER);
        if (const auto rows = ui::child("Commands", {0, 322})) {
            if (found.empty()) ui::placeholder("search", "No such command", "Only those that can run now are listed.");
            if (step != 0) ui::scroll_to_row(cursor_);
            ui::list(found.size(), [&](std::size_t index) {
                const CommandEntry& command = *found[index];
                const auto events = ui::row({.label = command.title,
                                             .icon = command.icon.empty() ? "none" : std::string_view(command.icon),
                                             .detail = first_shortcut_of(command),
                                             .key = command.handle,
                                             .selected = static_cast<int>(index) == cursor_});
                if (events.clicked() || (events.hovered() && input.mouse_acted)) cursor_ = static_cast<int>(index);
                chosen |= events.clicked();
            });
        }
        ui::separator();
        paint::label(widgets::reserve({widgets::width_left(0), 18}), found.empty() ? "" : found[cursor_]->help,
                     theme::dim, DIORAMA_TEXT_SMALL);
        if (chosen) the().post({.id = found[cursor_]->id, .by_user = true});
        return chosen;
    }

private:
    std::string query_;
    int cursor_ = 0;
    bool first_ = true;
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
            ui::list(found.size(), [&](std::size_t index) {
                const CommandEntry& command = *found[index];
                const bool waiting = command.id == listening_;
                const std::string keys = waiting ? "Press the keys…" : shortcuts_of(command);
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
    dialogs.open({"Command Palette", 560, [palette = Palette()]() mutable { return palette.draw(); }});
}

void open_shortcut_editor(Dialogs& dialogs) {
    dialogs.open({"Keyboard Shortcuts", 600, [editor = ShortcutEditor()]() mutable { return editor.draw(); }});
}

} // namespace diorama::host
