#include "platform/overlay_window.hpp"

#include <xcb/xcb.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace diorama::platform {
namespace {

constexpr std::uint8_t colour_depth = 24;

template <class Reply>
auto owned_reply(Reply* reply) {
    return std::unique_ptr<Reply, decltype(&std::free)>(reply, std::free);
}

} // namespace

// XCB turns every call on a broken connection into nothing, and sends errors as events.
OverlayWindow::OverlayWindow(std::uint32_t parent, int key) : display_(xcb_connect(nullptr, nullptr)) {
    const auto size = owned_reply(xcb_get_geometry_reply(display_, xcb_get_geometry(display_, parent), nullptr));
    if (!size) return;
    parent_width_ = size->width;
    parent_height_ = size->height;
    window_ = xcb_generate_id(display_);
    pen_ = xcb_generate_id(display_);
    // The parent may have a visual with alpha, so nothing is inherited from it.
    xcb_screen_iterator_t screen = xcb_setup_roots_iterator(xcb_get_setup(display_));
    while (screen.rem > 1 && screen.data->root != size->root) xcb_screen_next(&screen);
    const std::array<std::uint32_t, 3> values{0, XCB_EVENT_MASK_BUTTON_PRESS | XCB_EVENT_MASK_BUTTON_RELEASE,
                                              screen.data->default_colormap};
    xcb_create_window(display_, colour_depth, window_, parent, 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT,
                      screen.data->root_visual, XCB_CW_BORDER_PIXEL | XCB_CW_EVENT_MASK | XCB_CW_COLORMAP,
                      values.data());
    xcb_create_gc(display_, pen_, window_, 0, nullptr);
    xcb_grab_key(display_, 0, parent, XCB_MOD_MASK_ANY, static_cast<xcb_keycode_t>(key), XCB_GRAB_MODE_ASYNC,
                 XCB_GRAB_MODE_ASYNC);
}

// The server destroys the window, and so has the parent repainted.
OverlayWindow::~OverlayWindow() { xcb_disconnect(display_); }

void OverlayWindow::show(Bitmap picture) {
    for (Colour& pixel : picture.pixels) pixel = (pixel & 0xFF00) | ((pixel & 0xFF) << 16) | ((pixel >> 16) & 0xFF);
    const std::array<std::int32_t, 3> place{parent_height_ - picture.height, picture.width, picture.height};
    xcb_configure_window(display_, window_, XCB_CONFIG_WINDOW_Y | XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
                         place.data());
    xcb_map_window(display_, window_);
    xcb_put_image(display_, XCB_IMAGE_FORMAT_Z_PIXMAP, window_, pen_, static_cast<std::uint16_t>(picture.width),
                  static_cast<std::uint16_t>(picture.height), 0, 0, 0, colour_depth,
                  static_cast<std::uint32_t>(picture.pixels.size() * sizeof(Colour)),
                  reinterpret_cast<const std::uint8_t*>(picture.pixels.data()));
    xcb_flush(display_);
}

OverlayWindow::Input OverlayWindow::take_input() {
    Input input;
    while (const auto event = owned_reply(xcb_poll_for_event(display_))) {
        const auto* press = reinterpret_cast<const xcb_button_press_event_t*>(event.get());
        if (event->response_type == XCB_KEY_PRESS) input.key = true;
        if (event->response_type == XCB_BUTTON_PRESS && press->detail == XCB_BUTTON_INDEX_1)
            input.click = Vec2{static_cast<double>(press->event_x), static_cast<double>(press->event_y)};
    }
    return input;
}

} // namespace diorama::platform
