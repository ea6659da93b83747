#include "core/host.hpp"
#include "window/widgets/shortcuts.hpp"
#include "window/widgets/widgets.hpp"

namespace diorama::host::widgets {
namespace {

struct MenuEntry {
    int group;
    std::shared_ptr<CommandEntry> command; // null for a submenu
    std::string submenu;
};

std::vector<MenuEntry> entries_of(Text menu) {
    std::vector<MenuEntry> entries;
    const OpenDocument* active = the().documents.active();
    for (const auto& command : the().commands.all().snapshot()) {
        // The host's own items stay, greyed, so that its menus keep their shape.
        if (!command->owner.is_host && !command->applies_to(active)) continue;
        for (const MenuPlace& place : command->menus) {
            // A context menu offers only what can be done here.
            if (!place.menu.starts_with(menu) ||
                (menu.starts_with("Context") && !has(command->state_for(active), DIORAMA_STATE_ENABLED)))
                continue;
            if (place.menu == menu) entries.push_back({place.group, command});
            if (!place.menu.starts_with(std::string(menu) + '/')) continue;
            const std::string below = place.menu.substr(0, place.menu.find('/', menu.size() + 1));
            if (below == "File/New") continue; // the menu bar draws it, with the kinds of document
            if (std::none_of(entries.begin(), entries.end(),
                             [&](const MenuEntry& entry) { return entry.submenu == below; }))
                entries.push_back({menu == "File" ? 0 : place.group, nullptr, below});
        }
    }
    std::stable_sort(entries.begin(), entries.end(),
                     [](const MenuEntry& a, const MenuEntry& b) { return a.group < b.group; });
    return entries;
}

template <class Draw>
void offer(const CommandEntry& command, Draw&& draw) {
    const std::uint32_t state = command.state_for(the().documents.active());
    begin_disabled(!has(state, DIORAMA_STATE_ENABLED));
    if (draw(has(state, DIORAMA_STATE_CHECKED))) the().post({.id = command.id, .by_user = true});
    drawing().close_scope();
    if (!command.help.empty() && drawing().last_is_under_mouse()) drawing().status = command.help;
}

} // namespace

void command_button(Text id, std::uint32_t flags) {
    const auto command = the().commands.all().find(id);
    if (!command) return;
    offer(*command, [&](bool checked) {
        return button(command->title, command->icon, flags | (checked ? DIORAMA_BUTTON_SELECTED : 0),
                      first_shortcut_of(*command));
    });
}

void menu_commands(Text menu) {
    const std::vector<MenuEntry> entries = entries_of(menu);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const MenuEntry& entry = entries[index];
        if (index > 0 && entry.group != entries[index - 1].group) separator();
        if (entry.command) {
            offer(*entry.command, [&](bool checked) {
                return menu_item(entry.command->title, entry.command->icon, first_shortcut_of(*entry.command), checked);
            });
        } else if (begin_menu(Text(entry.submenu).substr(menu.size() + 1), {}, false)) {
            menu_commands(entry.submenu);
            drawing().close_scope();
        }
    }
}

} // namespace diorama::host::widgets
