#include "model/project.hpp"

#include "sharing/json.hpp"

#include <diorama/kit/files.hpp>
#include <diorama/kit/json_fields.hpp>
#include <diorama/kit/text.hpp>

#include <algorithm>

namespace diorama::dungeon {

namespace {

constexpr std::uintmax_t project_file_limit = 4 << 20;

int project_number(JsonNode node, std::string_view text, int max) {
    const auto number = parse_integer(text);
    if (!number || *number < 0 || *number > max)
        node.fail(fmt::format("\"{}\" is not a whole number from 0 to {:#x}", text, max));
    return static_cast<int>(*number);
}

std::string text_or_digits(JsonNode node) {
    return node.is_text() ? std::string(node.text()) : std::to_string(node.integer());
}

// An offset in the file, or a console address such as "$2A:8000".
int project_offset(JsonNode node) {
    std::string text = text_or_digits(node);
    if (!text.starts_with('$')) return project_number(node, text, rom_size_limit - 1);
    std::erase(text, ':');
    const auto offset = offset_of(project_number(node, "0x" + text.substr(1), 0xFFFFFF));
    if (!offset) node.fail(fmt::format("{} is not an address in the ROM", node.source()));
    return *offset;
}

std::vector<Range> project_ranges(JsonNode list) {
    std::vector<Range> ranges;
    for (const JsonNode range : list.array()) {
        ranges.push_back({project_offset(range.at("from")), project_offset(range.at("to")) + 1});
        if (ranges.back().size() <= 0) range.fail("the range ends before it starts");
    }
    return ranges;
}

std::set<std::string> project_editors(JsonNode list) {
    std::set<std::string> editors;
    for (const JsonNode entry : list.array()) {
        const std::string editor = lower_case(entry.text());
        if (editor != "zscream" && editor != "yaze" && editor != "hyrule-magic")
            entry.fail(fmt::format("\"{}\" is not zscream, yaze or hyrule-magic", editor));
        editors.insert(editor);
    }
    return editors;
}

Project parse_project(const std::string& bytes) {
    const JsonText text(bytes);
    const JsonNode root = text.root().object();
    // Like every number here, the version may be text.
    if (const JsonNode version = root["version"]; version && parse_integer(text_or_digits(version)) != format_version)
        check_version(version, format_version);
    // A misspelt "reserved" must not pass in silence.
    constexpr std::array<std::string_view, 6> keys{"version", "reserved", "free", "compatibleWith", "names", "notes"};
    for (const JsonNode member : root)
        if (std::ranges::count(keys, member.key()) == 0)
            member.fail("the keys are version, reserved, free, compatibleWith, names and notes");
    Project project{project_ranges(root["reserved"]), project_ranges(root["free"]),
                    project_editors(root["compatibleWith"])};
    for (const JsonNode group : root["names"].object())
        for (const JsonNode entry : group.object())
            project.names[std::string(group.key())][project_number(entry, entry.key(), 0xFFFF)] = entry.text();
    return project;
}

} // namespace

std::string_view Project::name(std::string_view group, int id) const {
    const auto named = names.find(group);
    if (named == names.end()) return {};
    const auto entry = named->second.find(id);
    return entry == named->second.end() ? std::string_view() : entry->second;
}

void Project::set_name(const std::string& group, int id, const std::string& name) {
    if (name.empty()) names[group].erase(id);
    else names[group][id] = name;
}

Path project_path(const Path& rom) {
    for (const char* extension : {".diorama.json", ".diorama.JSON", ".DIORAMA.JSON"})
        if (Path path = Path(rom).replace_extension(extension); std::filesystem::exists(path)) return path;
    return Path(rom).replace_extension(".diorama.json");
}

Project read_project(const Path& rom) {
    const Path path = project_path(rom);
    return std::filesystem::exists(path) ? parse_file(path, parse_project, project_file_limit) : Project();
}

std::optional<std::string> project_bytes(const Path& rom) {
    const Path path = project_path(rom);
    return std::filesystem::exists(path) ? std::optional(read_file(path, project_file_limit)) : std::nullopt;
}

} // namespace diorama::dungeon
