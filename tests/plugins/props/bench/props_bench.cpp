#include "samples.hpp"

#include "model/editing.hpp"
#include "support/app.hpp"

#include <benchmark/benchmark.h>

namespace diorama::props::samples {
namespace {

// The examples, each many times under another name.
void write_props(const test::TempFolder& project, std::size_t count = 1000) {
    std::vector<std::string> texts;
    for (const auto& file : std::filesystem::recursive_directory_iterator(test::examples_of("props")))
        if (file.path().extension() == ".prop") texts.push_back(read_file(file));
    for (std::size_t i = 0; i < count; ++i) {
        const JsonText text(texts.at(i % texts.size()));
        JsonEdit edit(text);
        edit.set(text.root(), "name", Json("Prop " + std::to_string(i)));
        project.write(Path(std::to_string(i % 10)) / (std::to_string(i) + ".prop"), edit.result());
    }
}

void flatten_outline(benchmark::State& state, bool smooth) {
    std::mt19937 random(1);
    const int points = static_cast<int>(state.range(0));
    const double size = points / 100.0 > 50 ? 50 : points / 100.0;
    const Prop prop = prop_of({smooth ? blob(random, points, size) : burst(random, points, size / 2, size)});
    for ([[maybe_unused]] const auto round : state)
        state.counters["pieces"] = static_cast<double>(flatten(prop).piece_count());
    if (points == 200) state.SetLabel("target: 5 ms");
}
BENCHMARK_CAPTURE(flatten_outline, smooth, true)->Arg(200)->Arg(2000)->Arg(20'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(flatten_outline, jagged, false)->Arg(200)->Arg(2000)->Arg(20'000)->Unit(benchmark::kMillisecond);

void flatten_crossing_spikes(benchmark::State& state) {
    std::mt19937 random(1);
    const Prop prop = prop_of({burst(random, static_cast<int>(state.range(0)), 25, 50, 3)});
    for ([[maybe_unused]] const auto round : state)
        state.counters["pieces"] = static_cast<double>(flatten(prop).piece_count());
}
BENCHMARK(flatten_crossing_spikes)->Arg(2000)->Arg(20'000)->Unit(benchmark::kMillisecond);

void subtract_into_many_islands(benchmark::State& state) {
    std::mt19937 random(1);
    const JsonArray shapes{polygon(burst(random, static_cast<int>(state.range(0)), 25, 50)),
                           JsonObject{{"type", "circle"}, {"radius", 40}}};
    const PropText text(JsonText::owning(prop_text(shapes)));
    for ([[maybe_unused]] const auto round : state)
        state.counters["islands"] = static_cast<double>(PropEdit(text).combine({{0}, {1}}, Operation::subtract).size());
}
BENCHMARK(subtract_into_many_islands)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

void list_1000_props(benchmark::State& state) {
    const test::TempFolder project;
    write_props(project);
    for ([[maybe_unused]] const auto round : state)
        if (test::run_diorama({"props", "list", project.path().string()}).status != 0) state.SkipWithError("it failed");
    state.SetLabel("the whole process; target: 50 ms");
}
BENCHMARK(list_1000_props)->Iterations(10)->UseRealTime()->Unit(benchmark::kMillisecond);

void list_10000_props(benchmark::State& state) {
    const test::TempFolder project;
    write_props(project, 10'000);
    for ([[maybe_unused]] const auto round : state)
        if (test::run_diorama({"props", "list", project.path().string()}).status != 0) state.SkipWithError("it failed");
    state.SetLabel("the whole process; target: ten times that of 1,000");
}
BENCHMARK(list_10000_props)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

void thumbnails_of_1000_props_from_cold(benchmark::State& state) {
    const test::TempFolder project;
    write_props(project);
    const std::array<test::TempFolder, 3> homes;
    std::size_t next = 0;
    for ([[maybe_unused]] const auto round : state) {
        const auto run = test::run_diorama({"props", "thumbnails", project.path().string()}, {}, &homes.at(next++));
        state.counters["drawn"] = number_of(run.json().at("drawn"));
    }
    state.SetLabel("the whole process; target: 1000 ms");
}
BENCHMARK(thumbnails_of_1000_props_from_cold)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

void frames_while_scrolling_1000_cold_props(benchmark::State& state) {
    const test::TempFolder project;
    write_props(project);
    test::Window window({"--plugins", "props", project.path().string()});
    window.hover("Props/Crate");
    double worst = 0;
    for ([[maybe_unused]] const auto round : state) {
        worst = std::max(worst, number_of(window.run("ui.frames", {{"count", 120}, {"wheel", -2}}).at("worst")));
    }
    state.counters["worst_ms"] = worst;
    state.SetLabel("target: no frame of ours over 8 ms");
}
BENCHMARK(frames_while_scrolling_1000_cold_props)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

void frames_while_turning_2000_shapes(benchmark::State& state) {
    JsonArray shapes;
    for (int row = 0; row < 40; ++row)
        for (int column = 0; column < 50; ++column)
            shapes.push_back(JsonObject{
                {"type", "circle"}, {"radius", 0.4}, {"position", JsonArray{column, row}}, {"outline", "#000"}});
    const test::TempFolder project;
    test::Window window({"--plugins", "props", project.write("many.prop", prop_text(shapes))});
    window.press("Ctrl+A");
    window.press("E");
    window.drag("Prop/Rotate", {-30, -50}, {{"hold", true}});
    for ([[maybe_unused]] const auto round : state)
        state.counters["worst_ms"] = number_of(window.frames(60).at("worst"));
    state.SetLabel("target: no frame of ours over 8 ms");
}
BENCHMARK(frames_while_turning_2000_shapes)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

void frames_while_turning_20000_points(benchmark::State& state) {
    std::mt19937 random(1);
    const test::TempFolder project;
    test::Window window(
        {"--plugins", "props", project.write("jagged.prop", text_of_shape(polygon(burst(random, 20'000, 25, 50))))});
    window.press("Ctrl+A");
    window.press("E");
    for ([[maybe_unused]] const auto round : state)
        state.counters["worst_ms"] =
            number_of(window.run("ui.drag", {{"widget", "Prop/Rotate"}, {"by", JsonArray{-30, -50}}, {"frames", 10}})
                          .at("worst"));
    state.SetLabel("target: no frame of ours over 8 ms");
}
BENCHMARK(frames_while_turning_20000_points)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace diorama::props::samples
