#include <diorama/kit/usual_commands.hpp>

#include <diorama/kit/text.hpp>

namespace diorama {

Command usual(Usual which, Command command) {
    const auto with = [&](const char* title, const char* menus, const char* shortcut, const char* icon) {
        command.title = title;
        command.menus = menus;
        command.shortcut = shortcut;
        command.icon = icon;
    };
    const char* const clipboard = "Edit:2,Context:2";
    const char* const order = "Edit:6,Context:6";
    switch (which) {
    case Usual::cut: with("Cut", clipboard, "Ctrl+X", "scissors"); break;
    case Usual::copy: with("Copy", clipboard, "Ctrl+C", "files-o"); break;
    case Usual::paste: with("Paste", clipboard, "Ctrl+V", "clipboard"); break;
    case Usual::duplicate: with("Duplicate", clipboard, "Ctrl+D", "clone"); break;
    case Usual::remove: with("Delete", clipboard, "Delete Backspace", "trash-o"); break;
    case Usual::select_all: with("Select All", "Edit:3", "Ctrl+A", ""); break;
    case Usual::deselect: with("Deselect", "Edit:3", "Escape", ""); break;
    case Usual::rename: with("Rename", "Edit:4,Context:4", "F2", "i-cursor"); break;
    case Usual::mirror: with("Mirror", "Edit:5,Context:5", "M", "arrows-h"); break;
    case Usual::to_front: with("Bring to Front", order, "Shift+] Home", "angle-double-up"); break;
    case Usual::forward: with("Bring Forward", order, "] PageUp", "angle-up"); break;
    case Usual::backward: with("Send Backward", order, "[ PageDown", "angle-down"); break;
    case Usual::to_back: with("Send to Back", order, "Shift+[ End", "angle-double-down"); break;
    case Usual::frame: with("Frame Selection", "View:5", "F", "crosshairs"); break;
    case Usual::grid: with("Grid", "View:5", "G", "th"); break;
    case Usual::collision: with("Collision", "View:5", "C", "shield"); break;
    }
    return command;
}

std::vector<Nudge> usual_nudges(std::string_view group, const std::string& help) {
    const std::pair<std::string, Vec2> arrows[]{
        {"Left", {-1, 0}}, {"Right", {1, 0}}, {"Up", {0, 1}}, {"Down", {0, -1}}};
    std::vector<Nudge> nudges;
    for (const auto& [key, direction] : arrows) {
        for (const bool far : {false, true}) {
            nudges.push_back({{.id = fmt::format("{}.nudge-{}{}", group, lower_case(key), far ? "-far" : ""),
                               .title = fmt::format("Nudge {}{}", key, far ? " Far" : ""),
                               .help = help,
                               .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN | DIORAMA_COMMAND_REPEATS,
                               .shortcut = far ? "Shift+" + key : key},
                              direction,
                              far});
        }
    }
    return nudges;
}

} // namespace diorama
