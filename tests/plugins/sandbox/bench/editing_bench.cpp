// Editing a large stage with everything selected, and one ten times its size.
#include "stages.hpp"

#include <benchmark/benchmark.h>

namespace diorama::sandbox {
namespace {

// A rope and a rule for every five objects.
std::string jointed_stage(std::int64_t count) {
    JsonArray objects, joints, rules;
    for (std::int64_t index = 0; index < count; ++index) {
        const std::string id = fmt::format("thing-{}", index);
        objects.push_back(JsonObject{{"id", id},
                                     {"prop", index % 2 == 0 ? "crate" : "ball"},
                                     {"position", JsonArray{index % 100 * 2, 1 + index / 100 * 2}}});
        if (index % 5 != 4) continue;
        const std::string earlier = fmt::format("thing-{}", index - 1);
        joints.push_back(
            JsonObject{{"type", "rope"}, {"a", JsonObject{{"object", id}}}, {"b", JsonObject{{"object", earlier}}}});
        rules.push_back(JsonObject{{"when", JsonObject{{"type", "collide"}, {"a", id}}},
                                   {"then", JsonObject{{"type", "freeze"}, {"target", earlier}}}});
    }
    return to_pretty_json(JsonObject{{"version", 1}, {"objects", objects}, {"joints", joints}, {"rules", rules}});
}

void sandbox_edit_everything(benchmark::State& state) {
    OpenStage<test::Window> stage;
    stage.open(jointed_stage(state.range()));
    test::Window& window = stage.program;
    const auto worst_of_drag = [&](const char* widget) {
        return number_of(
            window.run("ui.drag", {{"widget", widget}, {"by", JsonArray{30, 0}}, {"frames", 8}}).at("worst"));
    };
    window.press("Ctrl+A");
    window.press("W");
    for ([[maybe_unused]] auto iteration : state) {
        state.counters["drag_frame_ms"] = worst_of_drag("Stage/Move");
        state.counters["inspector_frame_ms"] = worst_of_drag("Inspector/Rotation");
        window.press("F4");
        state.counters["direct_frame_ms"] = number_of(window.frames(8).at("worst"));
    }
    state.SetLabel("target: no frame over 100 ms");
}
BENCHMARK(sandbox_edit_everything)->Arg(2000)->Arg(20000)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace diorama::sandbox
