#include "sheet_step.hpp"

#include "editor.hpp"

#include <diorama/kit/files.hpp>

namespace diorama::prefab {

std::string read_metadata(const Path& file) {
    return std::filesystem::exists(file) ? read_file(file, side_file_limit) : "";
}

std::string sheet_step(const Project& project, const Path& file, std::string_view from, std::string_view to) {
    std::string change = "S";
    const std::string name = project.relative(file);
    for (const std::string_view part : {std::string_view(name), from, to}) append_splice(change, 0, 0, part);
    return change;
}

void apply_sheet_step(Project& project, std::string_view change) {
    const std::vector<Splice> parts = decode_splices(change.substr(1));
    if (parts.size() != 3 || !has_extension(parts[0].inserted, ".meta")) fail("The change is damaged");
    const Path file = inside_project(project, project.root() / parts[0].inserted);
    const std::string &from = parts[1].inserted, &to = parts[2].inserted;
    if (const std::string now = read_metadata(file); now != from) {
        if (now != to)
            log_message(Level::info, fmt::format("{} has changed since, and is left as it is", parts[0].inserted));
        return;
    }
    if (to.empty()) std::filesystem::remove(file);
    else write_file(file, to);
    project.workspace().disk_changed();
}

} // namespace diorama::prefab
