// The menus, and beside them the documents' tabs.
#include "commands/built_in.hpp"
#include "core/host.hpp"
#include "window/shell/file_browser.hpp"
#include "window/shell/shell.hpp"

#include <diorama/cpp/ui.hpp>

namespace diorama::host {
namespace {

ui::Scope bar_menu(std::string_view title) { return ui::Scope(widgets::begin_menu(title, {}, true)); }

void draw_file_menu(Shell& shell) {
    if (const auto kinds = ui::submenu("New", "file-o")) {
        draw_new_items(shell.dialogs);
        ui::menu_commands("File/New");
    }
    const std::vector<std::string> recent = recent_paths();
    if (const auto greyed = ui::disabled(recent.empty()); const auto menu = ui::submenu("Open Recent", "clock-o"))
        for (const std::string& path : recent)
            if (ui::menu_item(shortened_path(path))) the().post({"file.open", 0, {{"path", path}}});
    ui::menu_commands("File");
}

void draw_view_menu(Shell& shell) {
    const OpenDocument* active = the().documents.active();
    if (const auto menu = ui::submenu("Panels", "columns")) {
        for (const auto& panel : the().hooks.panels.snapshot()) {
            const bool open = shell.dock.is_open(*panel);
            if (panel->applies_to(active) && ui::menu_item(panel->title, panel->icon, open))
                open ? shell.dock.hide(*panel) : shell.dock.show(*panel);
        }
    }
    auto overlays = the().hooks.overlays.snapshot();
    std::erase_if(overlays, [&](const auto& overlay) { return !active || !overlay->kinds.admits(active->kind_id); });
    if (const auto menu = overlays.empty() ? ui::Scope(false) : ui::submenu("Overlays", "clone"))
        for (const auto& overlay : overlays)
            if (ui::menu_item(overlay->title, {}, overlay->enabled)) overlay->enabled = !overlay->enabled;
    if (const auto menu = ui::submenu("Interface Scale", "text-height"))
        for (const float scale : {1.0F, 1.25F, 1.5F, 1.75F, 2.0F, 3.0F})
            if (ui::menu_item(fmt::format("{}%", scale * 100), {}, scale == shell.scale))
                the().post({"view.scale", 0, {{"scale", scale}}});
    ui::menu_commands("View");
}

// An editor's menu shows with its own documents, even if it also holds commands that need none.
std::vector<std::string> plugins_menus() {
    std::vector<std::string> titles;
    std::set<std::string> listed{"File", "Edit", "View", "Help", "Context"};
    for (const bool needs_document : {true, false}) {
        std::set<std::string> elsewhere;
        for (const auto& command : the().commands.all().items()) {
            if (command->kinds.empty() == needs_document) continue;
            for (const MenuPlace& place : command->menus) {
                const std::string title = place.menu.substr(0, place.menu.find('/'));
                if (!command->applies_to(the().documents.active())) elsewhere.insert(title);
                else if (listed.insert(title).second) titles.push_back(title);
            }
        }
        listed.merge(elsewhere);
    }
    return titles;
}

void draw_menus(Shell& shell) {
    const auto named = ui::named("Menu");
    if (const auto menu = bar_menu("File")) draw_file_menu(shell);
    if (const auto menu = bar_menu("Edit")) ui::menu_commands("Edit");
    if (const auto menu = bar_menu("View")) draw_view_menu(shell);
    for (const std::string& title : plugins_menus())
        if (const auto menu = bar_menu(title)) ui::menu_commands(title);
    if (const auto menu = bar_menu("Help")) ui::menu_commands("Help");
}

// A new file goes beside its like, since its folder can decide its project. Empty if none is open.
Path folder_of_open(const KindEntry& kind) {
    Path folder;
    for (const diorama_document handle : the().documents.handles()) {
        const OpenDocument& document = the().documents.get(handle);
        if (!document.shown || document.kind_id != kind.id) continue;
        folder = Path(document.path).parent_path();
        if (&document == the().documents.active()) break;
    }
    return folder;
}

} // namespace

void draw_top_bar(Shell& shell, const ImRect& bounds) {
    ImGui::SetCursorPosX(12);
    draw_menus(shell);
    // Tabs keep their place as an editor's menus come and go.
    const float left = std::max(ImGui::GetCursorScreenPos().x + 8, 340.0F);
    const ImRect search(bounds.Max.x - 34, bounds.Min.y + 5, bounds.Max.x - 8, bounds.Max.y - 5);
    if (left + 40 < search.Min.x)
        draw_document_tabs(shell, {left, bounds.Min.y + 3, search.Min.x - 6, bounds.Max.y - 3});
    widgets::move_to(search.Min);
    ui::command_button("view.palette");
}

void draw_new_items(Dialogs& dialogs, const Path& folder) {
    for (const auto& kind : the().documents.kinds().items())
        if (kind->table.blank && ui::menu_item(kind->title + "…", kind->icon)) start_new_file(dialogs, *kind, folder);
}

void start_new_file(Dialogs& dialogs, const KindEntry& kind, const Path& folder) {
    browse(dialogs, {.title = "New " + kind.title,
                     .mode = DIORAMA_CHOOSE_UNUSED_NAME,
                     .extensions = kind.extensions,
                     .name = "Untitled" + kind.extensions.front(),
                     .folder = folder.empty() ? folder_of_open(kind) : folder,
                     .chosen = [](const Path& path) {
                         the().post({"file.new", 0, {{"path", path.string()}}});
                     }});
}

} // namespace diorama::host
