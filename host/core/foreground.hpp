// What holds the main thread, for another thread to show and to cancel.
#pragma once

#include "core/registry.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace diorama::host {

class Foreground {
public:
    // Open while the main thread works. The outermost one with a title is what the user can cancel.
    class Task {
    public:
        explicit Task(std::string_view title = {});
        Task(const Task&) = delete;
        Task& operator=(const Task&) = delete;
        ~Task();

    private:
        Foreground& foreground_;
        bool names_it_;
    };

    struct Status {
        std::string title; // empty for work that cannot be cancelled, such as a frame
        float fraction;    // negative if unknown
        bool cancelled;
    };

    // On the main thread. False if the work should stop.
    bool report(float fraction);
    bool should_stop() const;
    void stop_if_cancelled() const;

    // For the watching thread. Returns once one stretch of work has lasted `patience`; false after `stop_watching`.
    bool wait_for_long_work(std::chrono::milliseconds patience);
    // Waits that long, and gives nothing as soon as that stretch is over.
    std::optional<Status> follow(std::chrono::milliseconds pause);
    void cancel();
    void stop_watching();

private:
    std::mutex lock_;
    std::condition_variable changed_;
    // The watcher is woken only when it must be, since every frame is a task.
    enum class Watcher { timing, asleep, following, stopped } watcher_ = Watcher::timing;
    int depth_ = 0;
    std::chrono::steady_clock::time_point since_;
    std::string title_;
    std::atomic<float> fraction_ = -1;
    std::atomic<bool> cancelled_ = false;
    std::atomic<bool> desktop_waits_ = false;
};

} // namespace diorama::host
