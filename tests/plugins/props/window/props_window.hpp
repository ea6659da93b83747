// A window with one prop open.
#pragma once

#include "samples.hpp"

#include "support/app.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace diorama::props::samples {

class PropsWindow : public testing::Test {
protected:
    void open(const std::string& path) { window.emplace(test::Arguments{"--plugins", "props", path}, &home); }
    void open_prop(std::string_view shapes) {
        file = project.write("thing.prop", R"({"version": 1, "shapes": [)" + std::string(shapes) + "]}");
        open(file);
    }
    void click_canvas(double x, double y) { window->click("Prop/Canvas", {{"offset", JsonArray{x, y}}}); }
    double area() { return number_of(window->run("props.flatten").at("area")); }
    Prop saved() {
        window->press("Ctrl+S");
        return read_prop(JsonText::owning(read_file(file)));
    }

    // Of the window, at a fraction across and down a widget.
    Colour colour_in(std::string_view widget, Vec2 at = {0.5, 0.4}) {
        const Json bounds = window->widget(widget).at("bounds");
        window->screenshot(home / "window.png");
        const auto along = [&](std::size_t axis, double share) {
            return static_cast<int>(std::lerp(number_of(bounds.at(axis)), number_of(bounds.at(axis + 2)), share));
        };
        return decode_png(read_file(home / "window.png")).at(along(0, at.x), along(1, at.y));
    }
    template <class Condition>
    bool eventually(Condition&& holds) {
        for (int tries = 0; tries < 400; ++tries) {
            window->frames(1);
            if (holds()) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds(25));
        }
        return false;
    }

    test::TempFolder project, home;
    std::string file;
    std::optional<test::Window> window;
};

} // namespace diorama::props::samples
