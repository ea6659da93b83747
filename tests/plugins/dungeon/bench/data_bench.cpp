// Opening, editing, saving and sharing, with every room edited and holding 60 objects.
#include "model/edits.hpp"
#include "sharing/folder.hpp"
#include "sharing/patches.hpp"
#include "storage/save.hpp"
#include "support/files.hpp"

#include <benchmark/benchmark.h>

namespace diorama::dungeon {

namespace {

std::string demo_file() { return read_file(test::examples_of("dungeon") / "demo.sfc"); }

Dungeon edited_throughout() {
    Dungeon dungeon(demo_file());
    Change change;
    for (int id = 0; id < room_count; ++id) {
        Room& room = change.rooms.emplace_back(dungeon.room(id));
        room.header.tag2 = 1;
        for (int i = 0; room.lists[0].size() < 60; ++i) add_thing(room, 0, {i, i, id % 60, 1});
    }
    dungeon.apply(change);
    return dungeon;
}

template <class Work>
void time_with_edits(benchmark::State& state, const char* label, Work&& work) {
    const Dungeon dungeon = edited_throughout();
    for ([[maybe_unused]] auto step : state) benchmark::DoNotOptimize(work(dungeon));
    state.SetLabel(label);
}

void open_and_read_every_room(benchmark::State& state) {
    const std::string file = save_file(edited_throughout()).bytes;
    for ([[maybe_unused]] auto step : state) {
        const Dungeon dungeon(file);
        for (int id = 0; id < room_count; ++id) benchmark::DoNotOptimize(dungeon.room(id));
    }
}

void check_an_edit(benchmark::State& state) {
    time_with_edits(state, "target: within a 16 ms frame", [](const Dungeon& dungeon) {
        Room room = dungeon.room(0x31);
        add_thing(room, 0, {1, 5, 5});
        return check_change(dungeon, {.rooms = {room}});
    });
}

void build_playable_image(benchmark::State& state) {
    time_with_edits(state, "part of the 300 ms from edit to play",
                    [](const Dungeon& dungeon) { return build_image(dungeon); });
}

void save_and_read_back(benchmark::State& state) {
    time_with_edits(state, "target: 100 ms", [](const Dungeon& dungeon) { return save_file(dungeon); });
}

void export_as_json(benchmark::State& state) {
    time_with_edits(state, "", [](const Dungeon& dungeon) { return export_files(dungeon, {}); });
}

void save_and_make_patch(benchmark::State& state) {
    time_with_edits(state, "",
                    [](const Dungeon& dungeon) { return make_bps(dungeon.rom(), bytes_of(save_file(dungeon).bytes)); });
}

BENCHMARK(open_and_read_every_room)->Unit(benchmark::kMillisecond);
BENCHMARK(check_an_edit)->Unit(benchmark::kMillisecond);
BENCHMARK(build_playable_image)->Unit(benchmark::kMillisecond);
BENCHMARK(save_and_read_back)->Unit(benchmark::kMillisecond);
BENCHMARK(export_as_json)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();
BENCHMARK(save_and_make_patch)->Unit(benchmark::kMillisecond);

} // namespace

} // namespace diorama::dungeon
