// While the main thread cannot draw, a thread of its own covers the status bar with progress and a Cancel button.
#pragma once

#include "core/foreground.hpp"

#include <thread>

namespace diorama::host {

class BusyBar {
public:
    BusyBar(Foreground& foreground, std::uint32_t native_window, int escape_key);
    BusyBar(const BusyBar&) = delete;
    BusyBar& operator=(const BusyBar&) = delete;
    ~BusyBar();

    std::atomic<float> scale = 1;

private:
    void accompany_long_work();

    Foreground& foreground_;
    std::uint32_t native_window_;
    int escape_key_;
    std::thread thread_;
};

} // namespace diorama::host
