#include "core/foreground.hpp"

#include "core/host.hpp"

namespace diorama::host {

Foreground::Task::Task(std::string_view title) : foreground_(the().foreground) {
    const std::scoped_lock hold(foreground_.lock_);
    names_it_ = !title.empty() && foreground_.title_.empty() && !Uninterrupted::now();
    if (names_it_) foreground_.title_ = title;
    if (foreground_.depth_++ != 0) return;
    foreground_.since_ = std::chrono::steady_clock::now();
    foreground_.fraction_ = -1;
    if (foreground_.watcher_ == Watcher::asleep) foreground_.changed_.notify_one();
}

Foreground::Task::~Task() {
    const std::scoped_lock hold(foreground_.lock_);
    if (names_it_) {
        foreground_.title_.clear();
        foreground_.fraction_ = -1;
        foreground_.cancelled_ = false;
    }
    if (--foreground_.depth_ != 0 || foreground_.watcher_ != Watcher::following) return;
    foreground_.watcher_ = Watcher::timing;
    foreground_.changed_.notify_one();
}

bool Foreground::report(float fraction) {
    fraction_.store(fraction >= 0 ? std::min(fraction, 1.0F) : 0, std::memory_order_relaxed);
    if (desktop_waits_.load(std::memory_order_relaxed)) {
        desktop_waits_ = false;
        if (Front* window = the().front) window->answer_desktop();
    }
    return !should_stop();
}

bool Foreground::should_stop() const { return cancelled_.load(std::memory_order_relaxed) && !Uninterrupted::now(); }

void Foreground::stop_if_cancelled() const {
    if (should_stop()) throw Cancelled();
}

bool Foreground::wait_for_long_work(std::chrono::milliseconds patience) {
    std::unique_lock hold(lock_);
    while (watcher_ != Watcher::stopped) {
        if (depth_ == 0) {
            watcher_ = Watcher::asleep;
            changed_.wait(hold);
        } else if (const auto due = since_ + patience; std::chrono::steady_clock::now() < due) {
            watcher_ = Watcher::timing;
            changed_.wait_until(hold, due);
        } else {
            watcher_ = Watcher::following;
            return true;
        }
    }
    return false;
}

std::optional<Foreground::Status> Foreground::follow(std::chrono::milliseconds pause) {
    std::unique_lock hold(lock_);
    if (changed_.wait_for(hold, pause, [&] { return watcher_ != Watcher::following; })) return std::nullopt;
    desktop_waits_ = true;
    return Status{title_, fraction_, cancelled_};
}

void Foreground::cancel() {
    const std::scoped_lock hold(lock_);
    if (watcher_ == Watcher::following && !title_.empty()) cancelled_ = true;
}

void Foreground::stop_watching() {
    const std::scoped_lock hold(lock_);
    watcher_ = Watcher::stopped;
    changed_.notify_one();
}

} // namespace diorama::host
