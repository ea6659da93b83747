#include "window/system/busy_bar.hpp"

#include "platform/overlay_window.hpp"
#include "window/system/lettering.hpp"
#include "window/widgets/theme.hpp"

#include <cmath>

namespace diorama::host {
namespace {

// Leaves time to appear within a tenth of a second.
constexpr std::chrono::milliseconds patience{85};
constexpr std::chrono::milliseconds between_pictures{30};

// All in pixels.
struct BusyLayout {
    Vec2 size;
    double scale;

    Box centred(double left, double right, double height) const {
        return {{size.x - left * scale, (size.y - height * scale) / 2},
                {size.x - right * scale, (size.y + height * scale) / 2}};
    }
    Box button() const { return centred(112, 8, 20); }
    Box track() const { return centred(284, 124, 6); }
};

void fill_box(Bitmap& picture, const Box& box, Colour colour) {
    for (int y = std::max(0, static_cast<int>(box.min.y)); y < std::min<double>(box.max.y, picture.height); ++y)
        for (int x = std::max(0, static_cast<int>(box.min.x)); x < std::min<double>(box.max.x, picture.width); ++x)
            picture.at(x, y) = colour;
}

Bitmap picture_of(const Foreground::Status& status, const BusyLayout& layout, const Lettering& lettering, int tick) {
    Bitmap picture(static_cast<int>(layout.size.x), static_cast<int>(layout.size.y), theme::floating);
    const std::string words =
        status.title.empty() ? "Working…" : (status.cancelled ? "Stopping: " : "Working: ") + status.title;
    lettering.write(picture, 12 * layout.scale, words, theme::text);

    Box track = layout.track();
    fill_box(picture, track, theme::hover);
    const double length = track.max.x - track.min.x;
    const bool known = status.fraction >= 0;
    if (!known) track.min.x += length * 0.375 * (1 - std::cos(tick / 8.0));
    track.max.x = track.min.x + length * (known ? std::max(0.03F, status.fraction) : 0.25);
    fill_box(picture, track, theme::accent);

    if (status.title.empty() || status.cancelled) return picture;
    fill_box(picture, layout.button(), theme::hover);
    lettering.write(picture, layout.button().min.x + 17 * layout.scale, "Cancel (Esc)", theme::text);
    return picture;
}

} // namespace

BusyBar::BusyBar(Foreground& foreground, std::uint32_t native_window, int escape_key)
    : foreground_(foreground), native_window_(native_window), escape_key_(escape_key), thread_([this] {
          while (foreground_.wait_for_long_work(patience)) accompany_long_work();
      }) {}

BusyBar::~BusyBar() {
    foreground_.stop_watching();
    thread_.join();
}

void BusyBar::accompany_long_work() {
    const double pixels_a_point = scale;
    platform::OverlayWindow overlay(native_window_, escape_key_);
    const BusyLayout layout{
        {static_cast<double>(overlay.parent_width()), std::ceil(theme::status_bar_height * pixels_a_point)},
        pixels_a_point};
    const Lettering lettering(12 * pixels_a_point);
    int tick = 0;
    for (auto status = foreground_.follow({}); status; status = foreground_.follow(between_pictures)) {
        const auto input = overlay.take_input();
        if (input.key || (input.click && layout.button().contains(*input.click))) foreground_.cancel();
        overlay.show(picture_of(*status, layout, lettering, tick++));
    }
}

} // namespace diorama::host
