// Background work. The contracts are in diorama/jobs.h.
#pragma once

#include <diorama/cpp/core.hpp>

namespace diorama {

class Progress {
public:
    explicit Progress(diorama_handle job) : job_(job) {}

    // Throws once the job is cancelled, which ends it.
    void report(double fraction) const {
        if (!abi::tables.jobs->progress(job_, static_cast<float>(fraction))) throw Cancelled();
    }

private:
    diorama_handle job_;
};

struct Job {
    std::string title;
    std::uint32_t flags = 0;
    std::function<Json(Progress)> work; // on a worker thread; may return null
    std::function<void()> done;         // on the main thread, if it succeeded; the user is told of a failure
};

// Keep the handle in an Owned if the job refers to something that may go first.
inline diorama_handle start_job(const Job& job) {
    diorama_job table{job.title.c_str(), job.flags, abi::context(job)};
    table.work = [](void* data, diorama_handle handle, diorama_sink output) {
        return abi::attempt(output, [&] {
            const Json result = static_cast<Job*>(data)->work(Progress(handle));
            if (!result.is_null()) abi::write(output, to_json(result));
        });
    };
    if (job.done) {
        table.done = [](void* data, diorama_status status, diorama_str output) {
            if (status == DIORAMA_DONE) abi::attempt_and_notify(static_cast<Job*>(data)->done);
            else if (status != DIORAMA_CANCELLED) abi::tables.log->notify(abi::tables.host, DIORAMA_LOG_ERROR, output);
        };
    }
    return abi::tables.jobs->start(abi::tables.host, &table);
}

inline void cancel_job(diorama_handle job) { abi::tables.jobs->cancel(job); }

// From any thread: calls `action` on the main thread, between frames.
inline void later(std::function<void()> action) {
    abi::tables.jobs->on_main(abi::tables.host, abi::context(std::move(action)),
                              [](void* data) { abi::attempt_and_notify(*static_cast<std::function<void()>*>(data)); });
}

} // namespace diorama
