// The window's frames: when to draw one, and what happens between them.
#pragma once

#include "core/host.hpp"
#include "window/shell/shell.hpp"
#include "window/system/surface.hpp"
#include "window/window_options.hpp"

namespace diorama::host {

class MainWindow final : public Front {
public:
    explicit MainWindow(const WindowOptions& options);
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;
    ~MainWindow() override;

    // Serves a person until they quit, or for that many seconds.
    void run(double seconds = std::numeric_limits<double>::infinity());
    // For scripts: one frame, a sixtieth of a second later by the window's clock, not shown.
    void step();
    // Steps until input, jobs and posted commands are done. An animation gets `most_spare_frames`.
    void settle(int most_spare_frames);
    void save_screenshot(const Path& png);
    void show();
    // In place of the first frame, so that a long wait for that is not spent on a black window.
    void show_notice(std::string_view words);
    void drop(const std::vector<Path>& paths);

    Shell& shell() { return shell_; }

    void redraw(double seconds) override;
    void present(Request request) override;
    void choose(const std::shared_ptr<PathChoice>& choice) override;
    bool show_panel(std::string_view id) override;
    void answer_desktop() override { Surface::wait(0); }
    std::string_view clipboard() override { return surface_->clipboard(); }
    void set_clipboard(const std::string& text) override { surface_->set_clipboard(text); }

private:
    void draw_frame(double elapsed);
    double clock() const;

    Drawing drawing_{true};
    std::optional<Surface> surface_;
    Shell shell_;
    bool remembers_size_;
    std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
    std::atomic<double> due_ = 0; // when the next frame is wanted
    std::atomic<bool> wanted_at_once_ = false;
};

} // namespace diorama::host
