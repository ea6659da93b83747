#include "support/app.hpp"
#include "support/process.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <X11/Xlib.h>
#include <benchmark/benchmark.h>

#include <chrono>
#include <future>
#include <thread>

namespace diorama::test {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

Arguments on_private_display(const TempFolder& home) {
    return {"DISPLAY=" + private_display(), "DIORAMA_HOME=" + home.path().string(), "HOME=" + home.path().string(),
            "XDG_RUNTIME_DIR=" + home.path().string()};
}

// From starting a program until the X server maps its first window.
void first_window(benchmark::State& state, const std::string& program) {
    if (run_program({"sh", "-c", "command -v \"$0\"", program}).status != 0)
        return state.SkipWithError("not installed");
    const TempFolder home;
    Display* display = XOpenDisplay(private_display().c_str());
    XSelectInput(display, DefaultRootWindow(display), SubstructureNotifyMask);
    const auto start_once = [&] {
        XSync(display, True);
        const auto start = Clock::now();
        const Process process({program}, on_private_display(home), true);
        for (XEvent event{}; event.type != MapNotify;) XNextEvent(display, &event);
        const double seconds = seconds_since(start);
        std::this_thread::sleep_for(std::chrono::milliseconds(400));
        return seconds;
    };
    start_once();
    for (auto _ : state) state.SetIterationTime(start_once());
    XCloseDisplay(display);
    if (program != "tiled") state.SetLabel("target: half of Tiled's");
}
BENCHMARK_CAPTURE(first_window, diorama, host_program().string())
    ->UseManualTime()
    ->Iterations(9)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(first_window, tiled, "tiled")->UseManualTime()->Iterations(9)->Unit(benchmark::kMillisecond);

// A whole run that draws the start page with its pictures, writes it as a PNG and exits.
void start_draw_and_exit(benchmark::State& state) {
    const TempFolder home;
    for (auto _ : state)
        run_program({host_program().string(), "--screenshot", home / "start.png"}, {}, on_private_display(home));
}
BENCHMARK(start_draw_and_exit)->UseRealTime()->Iterations(9)->Unit(benchmark::kMillisecond);

void command_with_no_work(benchmark::State& state) {
    const TempFolder home;
    for (auto _ : state) run_diorama({"file", "list"}, {}, &home);
    state.SetLabel("target: 15 ms, all plugins loaded");
}
BENCHMARK(command_with_no_work)->UseRealTime()->Iterations(100)->Unit(benchmark::kMillisecond);

// From sending a command that never ends by itself until the X server maps the progress bar.
void progress_appears(benchmark::State& state) {
    const TempFolder folder;
    Display* display = XOpenDisplay(private_display().c_str());
    const auto next_mapped = [&] {
        XEvent event{};
        while (event.type != MapNotify) XNextEvent(display, &event);
        return event.xmap.window;
    };
    XSelectInput(display, DefaultRootWindow(display), SubstructureNotifyMask);
    XSync(display, True);
    test::Window window(
        {"--plugin-path", (build_folder() / "tests/fixtures/good").string(), folder.write("a.notes", "")});
    window.frames(1);
    XSelectInput(display, next_mapped(), SubstructureNotifyMask);
    for (auto _ : state) {
        XSync(display, True);
        const auto start = Clock::now();
        auto refused = std::async(std::launch::async, [&] { window.refusal("notes.grind"); });
        next_mapped();
        state.SetIterationTime(seconds_since(start));
        run_program({"xdotool", "mousemove", "600", "10", "key", "Escape"}, {}, on_private_display(folder));
    }
    XCloseDisplay(display);
    state.SetLabel("target: 100 ms");
}
BENCHMARK(progress_appears)->UseManualTime()->Iterations(9)->Unit(benchmark::kMillisecond);

double cpu_seconds_of(int process) {
    double nanoseconds = 0;
    for (const auto& thread : std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process)))
        nanoseconds += parse_number(split(run_program({"cat", (thread.path() / "schedstat").string()}).out, ' ').at(0))
                           .value_or(0);
    return nanoseconds / 1e9;
}

void idle_window(benchmark::State& state) {
    const TempFolder home;
    const Process process({host_program().string()}, on_private_display(home), true);
    std::this_thread::sleep_for(std::chrono::seconds(2));
    const double before = cpu_seconds_of(process.id());
    const auto start = Clock::now();
    for (auto _ : state) std::this_thread::sleep_for(std::chrono::seconds(3));
    state.counters["percent_of_a_core"] = (cpu_seconds_of(process.id()) - before) / seconds_since(start) * 100;
    state.SetLabel("target: under 1%");
}
BENCHMARK(idle_window)->UseRealTime()->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace diorama::test
