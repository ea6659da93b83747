// A stage open in the real window.
#pragma once

#include "stages.hpp"

#include <diorama/kit/bitmap.hpp>

#include <gmock/gmock.h>

namespace diorama::sandbox {

class StageWindow : public testing::Test, public OpenStage<test::Window> {
protected:
    test::Window& window = program;

    static JsonObject at(double x, double y) { return {{"at", JsonArray{x, y}}}; }
    Box bounds(std::string_view address) {
        const Json edges = window.widget(address).at("bounds");
        return {{number_of(edges.at(0)), number_of(edges.at(1))}, {number_of(edges.at(2)), number_of(edges.at(3))}};
    }
    int pixels_of(Colour colour, std::string_view address) {
        window.screenshot(folder / "shot.png");
        const Bitmap shot = decode_png(read_file(folder / "shot.png"));
        const Box box = bounds(address);
        int count = 0;
        for (auto y = static_cast<int>(box.min.y); y < std::min<double>(box.max.y, shot.height); ++y)
            for (auto x = static_cast<int>(box.min.x); x < box.max.x; ++x)
                count += static_cast<int>(shot.at(x, y) == colour);
        return count;
    }
    Json step(int steps) { return run("sandbox.step", {{"steps", steps}}); }
    void choose_joint_tool(std::string_view tool) {
        window.click("Stage/Joints");
        window.click(tool);
    }
};

} // namespace diorama::sandbox
