// Drawing on one core. It runs the real game's code if DIORAMA_TEST_ROM names it, and otherwise the demo's.
#include "checks/checker.hpp"
#include "engine/painter.hpp"
#include "storage/save.hpp"
#include "support/app.hpp"

#include <benchmark/benchmark.h>

#include <random>

namespace diorama::dungeon {
namespace {

ObjectList scattered_objects(int count, unsigned seed) {
    constexpr std::array ids{0x001, 0x002, 0x022, 0x033, 0x038, 0x03D, 0x05E, 0x061, 0x062, 0x069,
                             0x071, 0x087, 0x0A4, 0x0C0, 0x0C5, 0x0C8, 0x0DD, 0x0DE, 0x100, 0x120};
    std::mt19937 random(seed);
    const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
    ObjectList objects(count);
    for (Object& object : objects) {
        object = {ids[below(ids.size())], 4 + below(40), 4 + below(40)};
        if (has_size(object.id)) object.size = 1 + below(5);
    }
    return objects;
}

// A ROM file in which every room has 60 objects.
std::string crowded_rom(benchmark::State& state, std::string_view target) {
    const std::optional<Path> real = test::path_from_environment("DIORAMA_TEST_ROM");
    state.SetLabel(fmt::format("{}; {} code", target, real ? "the game's" : "the demo's"));
    Dungeon dungeon(read_file(real.value_or(test::examples_of("dungeon") / "demo.sfc")));
    Change change;
    for (int id = 0; id < room_count; ++id) {
        Room& room = change.rooms.emplace_back(dungeon.room(id));
        room.lists = {scattered_objects(45, id), scattered_objects(10, room_count + id),
                      scattered_objects(5, 2 * room_count + id)};
    }
    dungeon.apply(change);
    return save_file(dungeon).bytes;
}

void load_and_draw_a_room(benchmark::State& state) {
    const std::string file = crowded_rom(state, "target 1.2 ms");
    const Dungeon dungeon(file);
    Renderer renderer;
    for (int id = 0; id < room_count; ++id) renderer.draw(dungeon, dungeon.room(id));
    // A dungeon reads each room only once, so reading is timed on copies of the file.
    std::optional<Dungeon> unread;
    int id = 0;
    for ([[maybe_unused]] auto run : state) {
        if (id == 0) {
            state.PauseTiming();
            unread.emplace(file);
            state.ResumeTiming();
        }
        benchmark::DoNotOptimize(paint(renderer.draw(dungeon, unread->room(id))));
        id = (id + 1) % room_count;
    }
}

void redraw_after_a_move(benchmark::State& state) {
    const int count = static_cast<int>(state.range(0));
    const Dungeon dungeon(crowded_rom(state, count == 60 ? "target 0.6 ms" : "part of a drag's 2 ms"));
    Room room = dungeon.room(0x31);
    room.lists = {scattered_objects(count, 1)};
    Renderer renderer;
    Painter painter;
    for ([[maybe_unused]] auto run : state) {
        room.lists[0].back().x ^= 1;
        benchmark::DoNotOptimize(painter.paint(renderer.draw(dungeon, room)));
    }
}

void all_rooms_from_cold(benchmark::State& state, bool as_png) {
    const test::TempFolder folder;
    const Path file = folder.write("hack.sfc", crowded_rom(state, as_png ? "target 1 s" : "target 0.45 s"));
    for ([[maybe_unused]] auto run : state) {
        const Dungeon dungeon(read_file(file));
        Renderer renderer;
        for (int id = 0; id < room_count; ++id) {
            Bitmap bitmap = paint(renderer.draw(dungeon, dungeon.room(id)));
            if (as_png) folder.write(fmt::format("{}.png", id), encode_png(bitmap));
            benchmark::DoNotOptimize(bitmap);
        }
    }
}

void memory_with_every_room_visited(benchmark::State& state) {
    const test::TempFolder folder;
    const std::string file = folder.write("hack.sfc", crowded_rom(state, "target 100 MiB"));
    for ([[maybe_unused]] auto run : state) {
        const test::Finished finished =
            test::run_diorama({"dungeon", "render", file, "--sprites", "--out", folder / "rooms"});
        if (finished.status != 0) state.SkipWithError(finished.errors.c_str());
        state.counters["MiB"] = static_cast<double>(finished.peak_memory_kib) / 1024;
    }
}

void check_after_an_edit(benchmark::State& state) {
    Dungeon dungeon(crowded_rom(state, "in the background"));
    Checker checker;
    checker.check(dungeon);
    Room room = dungeon.room(0x31);
    for ([[maybe_unused]] auto run : state) {
        room.lists[0].back().x ^= 1;
        dungeon.apply({.rooms = {room}});
        benchmark::DoNotOptimize(checker.check(dungeon));
    }
}

BENCHMARK(load_and_draw_a_room)->Unit(benchmark::kMillisecond);
BENCHMARK(redraw_after_a_move)->Arg(60)->Arg(250)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(all_rooms_from_cold, in_memory, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(all_rooms_from_cold, as_png_files, true)->Unit(benchmark::kMillisecond);
BENCHMARK(memory_with_every_room_visited)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(check_after_an_edit)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace diorama::dungeon
