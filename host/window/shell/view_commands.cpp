#include "core/host.hpp"
#include "window/shell/file_browser.hpp"
#include "window/shell/presenter.hpp"
#include "window/shell/shell.hpp"

#include <diorama/cpp/commands.hpp>
#include <diorama/cpp/ui.hpp>

namespace diorama::host {
namespace {

void step_through_documents(int step) {
    std::vector<OpenDocument*> tabs{nullptr};
    for (const diorama_document handle : the().documents.handles())
        if (OpenDocument& document = the().documents.get(handle); document.shown) tabs.push_back(&document);
    const auto count = static_cast<std::ptrdiff_t>(tabs.size());
    the().documents.activate(
        tabs[(std::find(tabs.begin(), tabs.end(), the().documents.active()) - tabs.begin() + step + count) % count]);
}

void show_panel_by_id(Shell& shell, const std::string& id) {
    const auto panel = the().hooks.panels.find(id);
    if (!panel) fail("There is no panel {}", id);
    shell.dock.show(*panel);
}

bool draw_about() {
    ui::text("Editors for game content, each a plugin. Free software under the MIT licence.");
    ui::gap();
    ui::fact("Version", DIORAMA_VERSION);
    ui::fact("Plugin ABI", std::to_string(DIORAMA_ABI));
    ui::fact("Dear ImGui", IMGUI_VERSION);
    return ui::dialog_buttons({"Close"}) == 0;
}

} // namespace

void add_view_commands(Shell* shell) {
    const auto add = [shell](Command command, std::function<void(Shell&, Call&)> action) {
        command.flags |= DIORAMA_COMMAND_WINDOW;
        command.run = [shell, action = std::move(action)](Call& call) -> Json {
            if (!shell) fail("That command needs the window");
            action(*shell, call);
            return {};
        };
        add_command(command);
    };
    add({.id = "view.open-folder",
         .title = "Open Folder…",
         .help = "Opens a folder as the project.",
         .menus = "File:-20",
         .shortcut = "Ctrl+Shift+O",
         .icon = "folder-o"},
        [](Shell& in, Call&) {
            browse(in.dialogs, {.title = "Open Folder", .mode = DIORAMA_CHOOSE_FOLDER, .chosen = [](const Path& path) {
                                    std::filesystem::create_directories(path);
                                    the().post({"file.open", 0, {{"path", path.string()}}});
                                }});
        });
    add({.id = "view.quit",
         .title = "Quit",
         .help = "Offers to save, and closes the window.",
         .menus = "File:90",
         .shortcut = "Ctrl+Q"},
        [](Shell& in, Call&) { confirm_quit(in.dialogs, [&in] { in.quitting = true; }); });
    add({.id = "view.palette",
         .title = "Command Palette",
         .help = "Finds and runs any command by name.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .menus = "View:80",
         .shortcut = "Ctrl+Shift+P",
         .icon = "search"},
        [](Shell& in, Call&) { open_palette(in.dialogs); });
    add({.id = "view.reset-layout",
         .title = "Reset Layout",
         .help = "Puts this kind of document's panels back where they began.",
         .menus = "View:-20"},
        [](Shell& in, Call&) { in.dock.reset(); });
    add({.id = "view.next-document",
         .title = "Next Document",
         .help = "Brings the next tab to the front.",
         .menus = "View:80",
         .shortcut = "Ctrl+Tab Ctrl+PageDown"},
        [](Shell&, Call&) { step_through_documents(1); });
    add({.id = "view.previous-document",
         .title = "Previous Document",
         .help = "Brings the tab before to the front.",
         .menus = "View:80",
         .shortcut = "Ctrl+Shift+Tab Ctrl+PageUp"},
        [](Shell&, Call&) { step_through_documents(-1); });
    add({.id = "view.panel",
         .title = "Show Panel",
         .help = "Opens a panel and brings it to the front.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"id", Type::text, "The panel", required}}},
        [](Shell& in, Call& call) { show_panel_by_id(in, call.text("id")); });
    add({.id = "view.plugins",
         .title = "Plugins",
         .help = "Shows which plugins are loaded, and why any is not.",
         .menus = "Edit:90",
         .icon = "plug"},
        [](Shell& in, Call&) { show_panel_by_id(in, "diorama.plugins"); });
    add({.id = "view.shortcuts",
         .title = "Keyboard Shortcuts…",
         .help = "Lists the keys, and lets you change them.",
         .menus = "Edit:90,Help",
         .shortcut = "F1",
         .icon = "keyboard-o"},
        [](Shell& in, Call&) { open_shortcut_editor(in.dialogs); });
    add({.id = "view.about",
         .title = "About Diorama",
         .help = "Shows the version.",
         .menus = "Help",
         .icon = "info-circle"},
        [](Shell& in, Call&) {
            in.dialogs.open({"Diorama", 420, draw_about});
        });
    add({.id = "view.scale",
         .title = "Set Interface Scale…",
         .help = "Makes everything in the window larger or smaller.",
         .parameters = {{"scale", Type::number, "From 0.5 to 4; 0 follows the display", required}}},
        [](Shell& in, Call& call) {
            const double scale = call.number("scale");
            if (scale != 0 && (scale < 0.5 || scale > 4)) fail_usage("The scale must be from 0.5 to 4");
            the().settings.set("diorama.scale", scale);
            in.scale = scale != 0 ? static_cast<float>(scale) : in.display_scale;
        });
}

} // namespace diorama::host
