#include "window/main_window.hpp"

#include "platform/staged_file.hpp"
#include "window/shell/file_browser.hpp"
#include "window/shell/presenter.hpp"
#include "window/widgets/paint.hpp"
#include "window/widgets/theme.hpp"

namespace diorama::host {
namespace {

constexpr double frame_time = 1.0 / 60;
constexpr double never = std::numeric_limits<double>::infinity();
// ImGui learns sizes and what is hovered a frame or two late.
constexpr int frames_to_catch_up = 3;

// A new file takes the dialog's title: "Copy of Crate.prop".
std::string proposed_name(const PathChoice& choice) {
    if (!names_new_file(choice.mode) || choice.extensions.empty()) return "";
    std::string name = choice.title.substr(0, choice.title.find("…"));
    std::ranges::replace(name, '/', '-');
    return name + choice.extensions.front();
}

double stored_number(std::string_view key, double least, double most, double fallback) {
    const double stored = the().settings.read(key, number_of).value_or(fallback);
    return stored >= least && stored <= most ? stored : fallback;
}

} // namespace

MainWindow::MainWindow(const WindowOptions& options)
    : remembers_size_(options.width == 0 && options.screenshot.empty() && !options.script) {
    shell_.display_scale = Surface::connect();
    shell_.scale = options.scale > 0 ? options.scale
                                     : static_cast<float>(stored_number("diorama.scale", 0.5, 4, shell_.display_scale));
    // Most of a start goes to the graphics driver, so the fonts are drawn meanwhile.
    auto fonts = std::async(std::launch::async, [this] { drawing_.fonts.build(shell_.scale); });
    const auto side = [&](int given, std::string_view key, double usual) {
        return given != 0 ? given : static_cast<int>(stored_number(key, 320, 8192, usual));
    };
    surface_.emplace(drawing_.input, side(options.width, "diorama.width", 1440),
                     side(options.height, "diorama.height", 900), shell_.scale, options.width == 0);
    fonts.get();
    surface_->start_renderer();
    drawing_.surface = &*surface_;
    drawing_.driven = static_cast<bool>(options.script);
    the().front = this;
}

MainWindow::~MainWindow() {
    shell_.dialogs.close_all();
    if (remembers_size_) {
        the().settings.set("diorama.width", std::lround(surface_->size().x));
        the().settings.set("diorama.height", std::lround(surface_->size().y));
    }
    // Workers and plugins may ask for a frame until they have stopped.
    the().shut_down();
    the().front = nullptr;
}

double MainWindow::clock() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - opened_).count();
}

void MainWindow::redraw(double seconds) {
    if (!(seconds > 0)) seconds = 0;
    if (seconds < frame_time * 1.5) wanted_at_once_ = true;
    const double wished = clock() + seconds;
    double due = due_;
    while (wished < due && !due_.compare_exchange_weak(due, wished)) {
    }
    if (wished < due && !the().on_main_thread()) Surface::wake();
}

void MainWindow::present(Request request) { present_command(shell_.dialogs, request); }

void MainWindow::choose(const std::shared_ptr<PathChoice>& choice) {
    browse(shell_.dialogs, {.title = choice->title,
                            .mode = choice->mode,
                            .extensions = choice->extensions,
                            .name = proposed_name(*choice),
                            .remembered_as = choice->mode == DIORAMA_CHOOSE_FILE ? choice->title : "",
                            .owner = &choice->owner,
                            .chosen = [choice](const Path& path) {
                                call_plugin(choice->owner,
                                            [&] { choice->chosen(choice->context.data, abi::str(path.string())); });
                            }});
}

bool MainWindow::show_panel(std::string_view id) {
    const auto panel = the().hooks.panels.find(id);
    // Not at once: the layout may be in the middle of being drawn.
    if (panel)
        after_frame([this, id = panel->id] {
            if (const auto still_there = the().hooks.panels.find(id)) shell_.dock.show(*still_there);
        });
    return panel != nullptr;
}

void MainWindow::drop(const std::vector<Path>& paths) {
    for (const Path& path : paths) the().post({"file.open", 0, {{"path", path.string()}}});
}

void MainWindow::draw_frame(double elapsed) {
    const Foreground::Task task;
    due_ = never;
    wanted_at_once_ = false;
    Surface::delete_textures(the().hooks.unused_textures);
    if (shell_.scale != surface_->scale()) surface_->set_scale(shell_.scale);
    drawing_.begin_frame(surface_->size(), shell_.scale, elapsed);
    shell_.draw();
    drawing_.end_frame();
    surface_->set_cursor(drawing_.cursor);
    const OpenDocument* active = the().documents.active();
    surface_->set_title(active ? fmt::format("{}{} - Diorama", active->modified() ? "*" : "", active->name())
                               : "Diorama");
}

void MainWindow::show() { surface_->show(*ImGui::GetDrawData()); }

void MainWindow::show_notice(std::string_view words) {
    drawing_.begin_frame(surface_->size(), shell_.scale, frame_time);
    const ImVec2 corner = (to_imgui(surface_->size()) - paint::measure(words)) / 2;
    paint::text(*ImGui::GetForegroundDrawList(), corner, words, theme::dim);
    drawing_.end_frame();
    show();
}

void MainWindow::run(double seconds) {
    const double end = clock() + seconds;
    double last_frame = clock();
    double last_shown = -1;
    int catching_up = frames_to_catch_up;
    while (!shell_.quitting && clock() < end) {
        const bool busy = drawing_.input.waiting() || catching_up > 0;
        const double next = busy ? 0 : std::min(std::max(due_.load(), last_frame + frame_time), end);
        if (next - clock() > 0.2) the().settings.save();
        Surface::wait(next - clock());
        drop(std::exchange(surface_->dropped, {}));
        if (std::exchange(surface_->close_requested, false) && !shell_.dialogs.any()) the().post({"view.quit"});
        if (the().jobs.drain() || drawing_.input.waiting() || surface_->needs_repaint) catching_up = frames_to_catch_up;
        if (catching_up == 0 && clock() < std::max(due_.load(), last_frame + frame_time)) continue;

        const double now = clock();
        draw_frame(now - std::exchange(last_frame, now));
        // While something animates, its own frames do the catching up.
        catching_up = wanted_at_once_ && !drawing_.input.waiting() ? 0 : std::max(0, catching_up - 1);
        // Showing waits for the display, so queued input is worked off first.
        if (drawing_.input.waiting() && now - last_shown < 3 * frame_time) continue;
        show();
        last_shown = clock();
    }
}

void MainWindow::step() {
    Surface::wait(0);
    the().jobs.drain();
    draw_frame(frame_time);
}

void MainWindow::settle(int most_spare_frames) {
    constexpr int most_rounds = 600; // a plugin may start a job in every frame
    int spare = 0;
    for (int round = 0, quiet = 0; quiet < frames_to_catch_up && round < most_rounds; ++round) {
        const bool busy = drawing_.input.waiting() || !the().jobs.idle();
        if (drawing_.input.waiting()) round = 0;
        the().jobs.finish_all(true);
        step();
        const bool animating = wanted_at_once_ && spare++ < most_spare_frames;
        quiet = busy || animating || !the().jobs.idle() ? 0 : quiet + 1;
        // What only posts to the main thread in every frame is an animation too.
        if (busy && round > 30 && !drawing_.input.waiting() && ++spare > 4 * most_spare_frames + 60) break;
    }
}

void MainWindow::save_screenshot(const Path& png) {
    settle(60);
    shell_.problems.update(true);
    settle(10);
    platform::replace_file(png, encode_png(surface_->capture(*ImGui::GetDrawData())), false);
}

} // namespace diorama::host
