// Lets a long loop show progress and be cancelled, even in a model that knows no host. See diorama/progress.h.
#pragma once

#include <cstddef>
#include <exception>

namespace diorama {

// Not an Error, so that code which collects faults lets it pass.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return ""; }
};

// Set when the plugin loads.
inline bool (*progress_listener)(float fraction) = nullptr;
// In its place, on a thread that the host does not know.
inline thread_local bool (*listener_of_this_thread)(float fraction) = nullptr;

// Throws Cancelled once the user has cancelled the command, opening, saving or job that this thread is running.
inline void checkpoint(std::size_t done, std::size_t total) {
    const auto listener = listener_of_this_thread ? listener_of_this_thread : progress_listener;
    if (listener && !listener(static_cast<float>(done) / static_cast<float>(total))) throw Cancelled();
}

} // namespace diorama
