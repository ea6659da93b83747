#include "model/project.hpp"

#include "sharing/json.hpp"

#include <diorama/kit/text.hpp>

#include <algorithm>

namespace diorama::dungeon {

namespace {

// An offset in the file, or a console address such as "$2A:8000".
int project_offset(const Json& json) {
    if (!json.is_string() || !json.get_string().starts_with('$')) return integer_from(json, 0, rom_size_limit - 1);
    std::string digits(json.get_string().subview(1));
    std::erase(digits, ':');
    const auto offset = offset_of(integer_from(Json("0x" + digits), 0, 0xFFFFFF));
    if (!offset) fail("{} is not an address in the ROM", to_json(json));
    return *offset;
}

std::vector<Range> project_ranges(const Json& json) {
    if (!json.is_array()) fail("expected a list of ranges");
    std::vector<Range> ranges;
    for (const Json& entry : json.get_array()) {
        const JsonObject* range = entry.if_object();
        if (!range || !range->contains("from") || !range->contains("to")) fail("each range needs \"from\" and \"to\"");
        ranges.push_back({project_offset(range->at("from")), project_offset(range->at("to")) + 1});
        if (ranges.back().size() <= 0) fail("{} ends before it starts", to_json(entry));
    }
    return ranges;
}

std::set<std::string> project_editors(const Json& json) {
    if (!json.is_array()) fail("expected a list of editors");
    std::set<std::string> editors;
    for (const Json& entry : json.get_array()) {
        const std::string editor = lower_case(text_of(entry));
        if (editor != "zscream" && editor != "yaze" && editor != "hyrule-magic")
            fail("\"{}\" is not zscream, yaze or hyrule-magic", editor);
        editors.insert(editor);
    }
    return editors;
}

void read_project_names(const Json& json, Project& project) {
    if (!json.is_object()) fail("expected an object");
    for (const auto& group : json.get_object()) {
        if (!group.value().is_object()) fail("\"{}\" must be an object", std::string_view(group.key()));
        for (const auto& entry : group.value().get_object())
            project.names[group.key()][integer_from(Json(entry.key()), 0, 0xFFFF)] = text_of(entry.value());
    }
}

} // namespace

std::string_view Project::name(std::string_view group, int id) const {
    const auto named = names.find(group);
    if (named == names.end()) return {};
    const auto entry = named->second.find(id);
    return entry == named->second.end() ? std::string_view() : entry->second;
}

Path project_path(const Path& rom) { return Path(rom).replace_extension(".diorama.json"); }

Project read_project(const Path& rom) {
    const Path path = project_path(rom);
    Project project;
    if (!std::filesystem::exists(path)) return project;
    const std::string text = read_file(path, 4 << 20);
    std::string key;
    try {
        const Json file = parse_json(text);
        for (const auto& member : versioned_object(file)) {
            key = member.key();
            if (key == "reserved") project.reserved = project_ranges(member.value());
            else if (key == "free") project.free = project_ranges(member.value());
            else if (key == "compatibleWith") project.compatible_with = project_editors(member.value());
            else if (key == "names") read_project_names(member.value(), project);
            // A misspelt "reserved" must not pass in silence.
            else if (key != "version" && key != "notes")
                fail("the keys are version, reserved, free, compatibleWith, names and notes");
        }
    } catch (const Error& error) {
        fail("{}: {}{}{}", path.string(), key, key.empty() ? "" : ": ", error.what());
    }
    return project;
}

} // namespace diorama::dungeon
