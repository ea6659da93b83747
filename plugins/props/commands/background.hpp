// One value at a time from a worker, for what is too slow to make in a frame.
#pragma once

#include <diorama/cpp/jobs.hpp>
#include <diorama/cpp/panels.hpp>

#include <optional>
#include <utility>

namespace diorama::props {

template <class Value>
class Background {
public:
    Background() = default;
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background() { cancel(); }

    // From `start` until `take` has given the value.
    bool busy() const { return arrived_ != nullptr; }

    // `work` owns all that it reads, and reports its faults in the value. The window is redrawn once that is made.
    void start(const std::string& title, std::function<Value()> work, std::function<void()> then = {}) {
        cancel();
        arrived_ = std::make_shared<std::optional<Value>>();
        const auto made = std::make_shared<Value>();
        job_ = start_job({.title = title,
                          .flags = DIORAMA_JOB_QUIET,
                          .work =
                              [made, work = std::move(work)](Progress) {
                                  *made = work();
                                  return Json();
                              },
                          .done =
                              [made, wanted = std::weak_ptr(arrived_), then = std::move(then)] {
                                  const auto slot = wanted.lock();
                                  if (!slot) return;
                                  *slot = std::move(*made);
                                  if (then) then();
                                  redraw();
                              }});
    }

    std::optional<Value> take() {
        if (!arrived_ || !*arrived_) return std::nullopt;
        return std::move(*std::exchange(arrived_, nullptr));
    }

    void cancel() {
        if (std::exchange(arrived_, nullptr)) cancel_job(job_);
    }

private:
    std::shared_ptr<std::optional<Value>> arrived_;
    diorama_handle job_ = 0;
};

} // namespace diorama::props
