// A picture laid over part of a window. It has its own connection to the display, so any one thread may use it.
#pragma once

#include <diorama/kit/bitmap.hpp>
#include <diorama/kit/geometry.hpp>

#include <cstdint>
#include <optional>

struct xcb_connection_t;

namespace diorama::platform {

class OverlayWindow {
public:
    struct Input {
        std::optional<Vec2> click; // in the picture's pixels
        bool key = false;
    };

    // Until it is destroyed, that key (a scan code) comes here and not to the parent.
    OverlayWindow(std::uint32_t parent, int key);
    OverlayWindow(const OverlayWindow&) = delete;
    OverlayWindow& operator=(const OverlayWindow&) = delete;
    ~OverlayWindow();

    int parent_width() const { return parent_width_; }
    // Along the parent's foot.
    void show(Bitmap picture);
    Input take_input();

private:
    xcb_connection_t* display_;
    std::uint32_t window_ = 0;
    std::uint32_t pen_ = 0;
    int parent_width_ = 0;
    int parent_height_ = 0;
};

} // namespace diorama::platform
