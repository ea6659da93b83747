// Stages for the sandbox's tests and benchmarks.
#pragma once

#include "model/shapes.hpp"
#include "support/app.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::sandbox {

inline const test::Arguments only_sandbox{"--plugins", "sandbox"};

inline Json terrain_box(const Box& box) { return JsonObject{{"points", json_of(corners_of(box))}}; }

// `members` are JSON text. The ground's top is at zero.
inline std::string stage_with(std::string_view objects, std::string_view members = {}) {
    return fmt::format(R"({{"version": 1,
 "terrain": [{{"id": "ground", "points": [[-12, 0], [12, 0], [12, -2], [-12, -2]]}}],
 "objects": [{}]{}{}}}
)",
                       objects, members.empty() ? "" : ",\n ", members);
}

inline std::string polygon_prop(const Loop& points, std::string_view members = {}) {
    return fmt::format(R"({{"version": 1, {} "shapes": [{{"type": "polygon", "points": {}}}]}})", members,
                       to_json(json_of(points)));
}

inline Vec2 pair_at(const Json& thing, std::string_view key) {
    return {number_of(thing.at(key).at(0)), number_of(thing.at(key).at(1))};
}

inline Json thing_in(const Json& list, std::string_view id) {
    for (const Json& thing : list.as_array())
        if (text_at(thing, "id") == id) return thing;
    return {};
}

inline Vec2 position_in(const Json& result, std::string_view id) {
    return pair_at(thing_in(result.at("objects"), id), "position");
}

inline JsonArray events_in(const Json& result, std::string_view type) {
    JsonArray found;
    for (const Json& event : result.at("events").as_array())
        if (text_at(event, "type") == type) found.push_back(event);
    return found;
}

// A stage in a folder of its own, open in the real program: a test::Script or a test::Window.
template <class Program>
class OpenStage {
public:
    test::TempFolder folder;
    Program program{only_sandbox};
    std::string path;

    void open(std::string_view text) {
        path = folder.write(fmt::format("test-{}.stage", ++opened_), text);
        program.run("file.open", {{"path", path}});
    }
    Json run(std::string_view command, JsonObject arguments = {}) {
        if (!command.starts_with("edit.")) arguments["path"] = path;
        return program.run(command, arguments);
    }
    Json simulate(int steps) { return run("sandbox.simulate", {{"steps", steps}}); }
    std::string saved_text() {
        run("file.save");
        return read_file(path);
    }
    Json saved(std::string_view list, std::string_view id) { return thing_in(parse_json(saved_text()).at(list), id); }

private:
    int opened_ = 0;
};

} // namespace diorama::sandbox
