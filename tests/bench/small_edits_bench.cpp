// One small edit of a thing that holds many, and of one that holds ten times as many.
#include "one_core.hpp"
#include "support/app.hpp"

#include <diorama/kit/bitmap.hpp>
#include <diorama/kit/error.hpp>
#include <diorama/kit/read_file.hpp>

#include <benchmark/benchmark.h>

#include <cmath>
#include <random>

namespace diorama::test {
namespace {

struct Subject {
    int size = 0;
    TempFolder folder;
    Script script;
    std::mt19937 random{1};
    int step = 0;

    int any(int count) { return static_cast<int>(random() % count); }
    int side() const { return static_cast<int>(std::sqrt(size)); }
    JsonArray any_cell() { return {any(side()), any(side())}; }
    std::string any_id(std::string_view prefix) { return fmt::format("{}{}", prefix, any(size)); }
    void open(const char* name, const Json& file) {
        script.run("file.open", {{"path", folder.write(name, to_pretty_json(file))}});
    }
};

JsonArray one_component(const char* type, JsonObject properties = {}) {
    return JsonArray(1, JsonObject{{"type", type}, {"properties", std::move(properties)}});
}

void make_layer(Subject& subject) {
    subject.folder.write("a.png", encode_png(Bitmap(16, 16)));
    subject.folder.write("b.png", encode_png(Bitmap(16, 16)));
    subject.open("a.scene", JsonObject{{"gameObjects", JsonArray()}});
    subject.script.run("prefab.add-layer");
    const JsonArray corner{subject.side() - 1, subject.side() - 1};
    subject.script.run("prefab.paint-tiles", {{"at", "0,0"}, {"to", corner}, {"sprite", "a.png"}});
    subject.script.run("prefab.paint-tiles", {{"at", "-1,0"}, {"sprite", "b.png"}});
    subject.script.run("prefab.paint-collision", {{"at", "0,0"}, {"to", corner}});
}

void make_ui(Subject& subject) {
    JsonArray records(1, JsonObject{{"id", "canvas"}, {"components", one_component("UITransform")}});
    for (int number = 0; number < subject.size; ++number)
        records.push_back(JsonObject{
            {"id", fmt::format("u{}", number)}, {"parentId", "canvas"}, {"components", one_component("UITransform")}});
    subject.open("a.scene", JsonObject{{"gameObjects", records}});
}

void make_instance(Subject& subject) {
    JsonArray nodes(1, JsonObject{{"id", "root"}});
    JsonObject overrides;
    for (int number = 0; number < subject.size; ++number) {
        const std::string id = fmt::format("n{}", number);
        nodes.push_back(
            JsonObject{{"id", id}, {"parentId", "root"}, {"components", one_component("Health", {{"hp", 1}})}});
        overrides[id] = JsonObject{{"name", "Brick"}};
    }
    subject.folder.write("wall.prefab.json", to_json(JsonObject{{"id", "wall"}, {"gameObjects", nodes}}));
    const JsonObject wall{{"id", "w"}, {"prefabId", "wall"}, {"childOverrides", overrides}};
    subject.open("a.scene", JsonObject{{"version", 4}, {"gameObjects", JsonArray(1, wall)}});
}

// Each node is stored twice, and as many entities again lack their parents.
void make_faults(Subject& subject) {
    make_instance(subject);
    JsonArray records(1, JsonObject{{"id", "w"}, {"prefabId", "wall"}});
    for (int number = 0; number < subject.size; ++number) {
        for (const char* copy : {"first", "second"}) {
            records.push_back(JsonObject{{"id", fmt::format("{}{}", copy, number)},
                                         {"parentId", "w"},
                                         {"prefabId", "wall"},
                                         {"prefabNodeId", fmt::format("n{}", number)}});
        }
        records.push_back(JsonObject{{"id", fmt::format("lost{}", number)}, {"parentId", "gone"}});
    }
    subject.open("faulty.scene", JsonObject{{"version", 4}, {"gameObjects", records}});
}

JsonObject numbered_fields(const Subject& subject, int value) {
    JsonObject fields;
    for (int number = 0; number < subject.size; ++number) fields[fmt::format("f{}", number)] = value;
    return fields;
}

JsonObject file_of_one(const JsonArray& components) {
    return {{"id", "one"}, {"gameObjects", JsonArray(1, JsonObject{{"id", "e"}, {"components", components}})}};
}

void make_fields(Subject& subject) {
    subject.open("a.scene", file_of_one(one_component("Mine", numbered_fields(subject, 1))));
}

void make_overrides(Subject& subject) {
    subject.folder.write("one.prefab.json", to_json(file_of_one(one_component("Mine", numbered_fields(subject, 1)))));
    const JsonObject overrides{{"Mine", numbered_fields(subject, 2)}};
    const JsonObject instance{{"id", "e"}, {"prefabId", "one"}, {"componentOverrides", overrides}};
    subject.open("a.scene", JsonObject{{"version", 4}, {"gameObjects", JsonArray(1, instance)}});
}

void make_path(Subject& subject) {
    const JsonArray points(subject.size, JsonObject{{"x", 1}, {"y", 2}});
    subject.open("a.scene", file_of_one(one_component("Mine", {{"points", points}, {"speed", 1}})));
}

void make_components(Subject& subject) {
    JsonArray components = one_component("Transform");
    for (int number = 0; number < subject.size; ++number)
        components.push_back(
            JsonObject{{"type", fmt::format("C{}", number)}, {"properties", JsonObject{{"speed", 1}}}});
    subject.open("a.scene", file_of_one(components));
}

void make_polygon(Subject& subject) {
    JsonArray points;
    for (int number = 0; number < subject.size; ++number) points.push_back(JsonArray{number / 1000.0, number % 2});
    subject.open("a.prop", JsonObject{{"version", 1}, {"shapes", JsonArray(1, JsonObject{{"points", points}})}});
}

void make_stage(Subject& subject) {
    subject.open("a.stage",
                 JsonObject{{"version", 1}, {"objects", JsonArray(subject.size, JsonObject{{"prop", "crate"}})}});
}

template <int rooms>
void make_rooms(Subject& subject) {
    subject.script.run("file.open",
                       {{"path", subject.folder.write("a.sfc", read_file(examples_of("dungeon") / "demo.sfc"))}});
    for (int number = 0; number < subject.size; ++number)
        subject.script.run("dungeon.add-object",
                           {{"room", number % rooms}, {"id", 0x21}, {"x", number % 50}, {"y", number / 50 % 50}});
}

struct SmallEdit {
    const char* name;
    int smaller;
    void (*make)(Subject&);
    const char* command;
    JsonObject (*arguments)(Subject&);
    bool is_of_wall = false; // the prefab; a command on the scene follows, so that its instance catches up
};

JsonObject tile_stroke(Subject& subject) { return {{"at", subject.any_cell()}, {"sprite", "b.png"}}; }
JsonObject new_object(Subject& subject) { return {{"room", 0}, {"id", 0x21}, {"x", subject.any(50)}, {"y", 3}}; }

JsonObject setting(const Subject& subject, const std::string& component, const std::string& field) {
    return {{"entity", "e"}, {"component", component}, {"field", field}, {"value", -subject.step}};
}
JsonObject any_field(Subject& subject) { return setting(subject, "Mine", subject.any_id("f")); }

const SmallEdit small_edits[] = {
    {"paint_a_tile", 100'000, make_layer, "prefab.paint-tiles", tile_stroke},
    {"erase_a_tile", 100'000, make_layer, "prefab.erase-tiles",
     [](Subject& s) {
         return JsonObject{{"at", s.any_cell()}};
     }},
    {"rename_the_layer", 100'000, make_layer, "prefab.rename",
     [](Subject& s) {
         return JsonObject{{"name", std::to_string(s.step)}};
     }},
    {"set_the_camera", 100'000, make_layer, "prefab.set-camera",
     [](Subject& s) {
         return JsonObject{{"size", s.step}};
     }},
    {"nudge_ui", 500, make_ui, "prefab.nudge-up",
     [](Subject& s) {
         return JsonObject{{"entity", s.any_id("u")}};
     }},
    {"override_a_child", 1000, make_instance, "prefab.set",
     [](Subject& s) {
         return JsonObject{{"entity", s.any_id("w/n")}, {"component", "Health"}, {"field", "hp"}, {"value", -s.step}};
     }},
    {"set_in_a_prefab", 1000, make_instance, "prefab.set",
     [](Subject& s) {
         return JsonObject{{"entity", s.any_id("n")}, {"component", "Health"}, {"field", "hp"}, {"value", -s.step}};
     },
     true},
    {"add_to_a_prefab", 1000, make_instance, "prefab.add-entity",
     [](Subject& s) {
         return JsonObject{{"parent", s.any_id("n")}};
     },
     true},
    {"delete_from_a_prefab", 1000, make_instance, "prefab.delete",
     [](Subject& s) {
         return JsonObject{{"entity", fmt::format("n{}", s.step * 3)}};
     },
     true},
    {"delete_a_repeated_part", 1000, make_faults, "prefab.delete",
     [](Subject& s) {
         return JsonObject{{"entity", fmt::format("second{}", s.step * 3)}};
     }},
    {"mend_a_fault", 1000, make_faults, "prefab.reparent",
     [](Subject& s) {
         return JsonObject{{"entity", fmt::format("lost{}", s.step * 3)}, {"parent", "w"}};
     }},
    {"remove_a_field", 500, make_fields, "prefab.set",
     [](Subject& s) {
         JsonObject removal = setting(s, "Mine", fmt::format("f{}", s.step * 7919 % s.size));
         removal["value"] = nullptr;
         return removal;
     }},
    {"set_a_field", 500, make_fields, "prefab.set", any_field},
    {"override_a_field", 500, make_overrides, "prefab.set", any_field},
    {"apply_an_override", 500, make_overrides, "prefab.apply",
     [](Subject& s) {
         return JsonObject{{"entity", "e"}, {"component", "Mine"}, {"field", fmt::format("f{}", s.step)}};
     }},
    {"set_beside_a_list", 500, make_path, "prefab.set", [](Subject& s) { return setting(s, "Mine", "speed"); }},
    {"set_among_components", 500, make_components, "prefab.set",
     [](Subject& s) { return setting(s, s.any_id("C"), "speed"); }},
    {"move_among_components", 500, make_components, "prefab.transform",
     [](Subject&) {
         return JsonObject{{"entity", "e"}, {"move", "1,0"}};
     }},
    {"move_a_vertex", 1900, make_polygon, "props.move-vertex",
     [](Subject& s) {
         return JsonObject{{"shapes", "0"}, {"index", s.any(s.size)}, {"to", JsonArray{s.step / 100.0, 2}}};
     }},
    {"set_the_gravity", 1800, make_stage, "sandbox.set",
     [](Subject& s) {
         return JsonObject{{"field", "gravity"}, {"value", JsonArray{0, s.step}}};
     }},
    {"add_to_a_room", 300, make_rooms<1>, "dungeon.add-object", new_object},
    {"add_among_edited_rooms", 300, make_rooms<296>, "dungeon.add-object", new_object},
};

void time_small_edit(benchmark::State& state, const SmallEdit& edit) {
    if (!keep_to_one_core()) state.SkipWithError("cannot keep to one core");
    Subject subject;
    subject.size = static_cast<int>(state.range());
    edit.make(subject);
    const auto run = [&] {
        ++subject.step;
        JsonObject arguments = edit.arguments(subject);
        if (edit.is_of_wall) arguments["path"] = subject.folder / "wall.prefab.json";
        subject.script.run(edit.command, arguments);
        if (edit.is_of_wall)
            subject.script.run("prefab.select", {{"path", subject.folder / "a.scene"}, {"entity", "w"}});
    };
    // The first edits of a file copy its text and start the journal.
    while (subject.step < 5) run();
    for (auto _ : state) run();
}

[[maybe_unused]] const bool are_small_edits_registered = [] {
    for (const SmallEdit& edit : small_edits)
        benchmark::RegisterBenchmark(edit.name, time_small_edit, edit)
            ->Arg(edit.smaller)
            ->Arg(10 * edit.smaller)
            ->Iterations(300)
            ->UseRealTime()
            ->Unit(benchmark::kMicrosecond);
    return true;
}();

} // namespace
} // namespace diorama::test
