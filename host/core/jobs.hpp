// Worker threads, and the queue by which any thread reaches the main one.
#pragma once

#include "core/registry.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace diorama::host {

struct Outcome {
    diorama_status status = DIORAMA_DONE;
    std::string output;

    bool succeeded() const { return status <= DIORAMA_PROBLEMS; }
};

struct JobEntry : Entry {
    JobEntry(Owner& owner, const diorama_job& job);

    std::string title;
    std::uint32_t flags;
    decltype(diorama_job::work) work;
    decltype(diorama_job::done) done;
    std::function<void(const Outcome&)> present; // for a job that ends a command
    std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
    std::atomic<bool> cancelled = false;
    std::atomic<float> fraction = 0;
    bool running = false; // under the lock
    Outcome outcome;
};

class Jobs {
public:
    ~Jobs();

    diorama_handle add(const std::shared_ptr<JobEntry>& job);
    // After `add`, one of these two.
    void enqueue(const std::shared_ptr<JobEntry>& job);
    Outcome run_now(const std::shared_ptr<JobEntry>& job);

    // These three from any thread.
    bool progress(diorama_handle handle, float fraction);
    void cancel(diorama_handle handle);
    void on_main(Owner& owner, std::function<void()> action);

    // For the job that this worker is running; true on any other thread.
    static bool report_for_this_thread(float fraction);

    // Runs what was queued for the main thread. False if there was nothing.
    bool drain();
    // Drains until no job is left; quiet ones count only if asked.
    void finish_all(bool quiet_too);
    void stop_jobs_of(const Owner& owner);
    void drop_queued_for(const Owner& owner);

    bool idle() const;
    // Whether one is still going that was started between these two handles.
    bool any_between(diorama_handle first, diorama_handle last) const;
    std::vector<std::shared_ptr<JobEntry>> shown() const;

private:
    struct Queued {
        Owner* owner;
        std::function<void()> action;
    };

    void serve();
    static void perform(JobEntry& job);
    void finish(diorama_handle handle);
    void stop(diorama_handle handle);

    mutable std::mutex lock_;
    std::condition_variable changed_;
    // Only the main thread holds shares of jobs, so that their contexts are destroyed there.
    std::map<diorama_handle, std::shared_ptr<JobEntry>> jobs_;
    std::deque<JobEntry*> waiting_;
    std::deque<Queued> for_main_;
    std::vector<std::thread> workers_;
    bool stopping_ = false;
};

} // namespace diorama::host
