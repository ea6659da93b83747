// Makes a catalogue from the components that a project's files hold.
#include "file_edit.hpp"
#include "pace.hpp"
#include "scene.hpp"

#include <diorama/kit/files.hpp>

namespace diorama::prefab {
namespace {

struct SeenField {
    std::string name;
    std::map<std::string, std::size_t> counts; // by value, as JSON
};

struct SeenType {
    std::string type;
    std::vector<SeenField> fields;
    std::map<std::string, std::size_t, std::less<>> places; // of the fields
};

void note_component(std::map<std::string, SeenType, std::less<>>& seen, const Component& component) {
    if (component.type.empty() || !component.properties.is_object()) return;
    SeenType& type = seen[std::string(short_type(component.type))];
    if (type.type.empty()) type.type = component.type;
    for (const auto& member : component.properties.get_object()) {
        const std::string_view name = member.key();
        if (name == "enabled" || name == "componentKey") continue;
        const auto [place, is_new] = type.places.try_emplace(std::string(name), type.fields.size());
        if (is_new) type.fields.push_back({std::string(name), {}});
        // Among more values than this, none is a likely default or a choice.
        constexpr std::size_t value_limit = 10'000;
        auto& counts = type.fields[place->second].counts;
        const std::string value = to_json(member.value());
        if (counts.size() < value_limit || counts.contains(value)) ++counts[value];
    }
}

bool is_enumerator(std::string_view json) {
    return json.size() > 3 && json[0] == '"' && json[1] >= 'A' &&
           json.find_first_not_of("\"ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") == std::string_view::npos;
}

void add_seen(JsonObject& entry, const SeenType& type, const Catalogue& built_in) {
    for (const SeenField& field : type.fields) {
        const Json* known = built_in.default_of(type.type, field.name);
        const auto commonest =
            std::ranges::max_element(field.counts, {}, [](const auto& count) { return count.second; });
        if (!object_in(entry, "fields").emplace(field.name, known ? *known : parse_json(commonest->first)).second)
            continue;
        if (known) continue;
        entry["guessed"] = true;
        if (!std::ranges::all_of(field.counts, [](const auto& count) { return is_enumerator(count.first); })) continue;
        JsonArray& choices = object_in(entry, "choices")[field.name].emplace_array();
        for (const auto& count : field.counts) choices.push_back(parse_json(count.first));
    }
}

} // namespace

std::string seeded_catalogue(Project& project) {
    if (!project.catalogue_fault().empty()) throw Error(project.catalogue_fault());
    std::map<std::string, SeenType, std::less<>> seen;
    const auto note_scene = [&](const Scene& scene) {
        Pace pace(scene.file().records().size());
        for (const Record* record : scene.file().records()) {
            pace.step();
            for (const char* key : {"components", "addedComponents"}) {
                for (const JsonNode component : record->node[key]) note_component(seen, read_component(component));
            }
        }
    };
    std::size_t done = 0;
    for (const Path& file : project.files()) {
        checkpoint(done++, project.files().size());
        naming_errors(project.relative(file), [&] { project.visit(file, note_scene); });
    }

    const bool exists = std::filesystem::exists(project.catalogue_file());
    const JsonText text =
        JsonText::owning(exists ? read_file(project.catalogue_file(), side_file_limit) : blank_catalogue());
    JsonStyle style = text.style();
    style.point_in_whole_numbers = true; // the point tells a decimal field from a whole one
    JsonEdit edit(text, style);
    const Catalogue built_in;
    const JsonNode list = text.root()["components"];
    for (const JsonNode stored : list) {
        const auto found = seen.find(short_type(stored["type"].text()));
        if (found == seen.end()) continue;
        JsonObject entry = stored.value().as_object();
        add_seen(entry, found->second, built_in);
        edit.set(stored, entry);
        seen.erase(found);
    }
    Pace pace(seen.size());
    for (const auto& [name, type] : seen) {
        pace.step();
        JsonObject entry{{"type", type.type}};
        add_seen(entry, type, built_in);
        edit.append(list, entry);
    }
    return edit.result();
}

} // namespace diorama::prefab
