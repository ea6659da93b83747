// Props for tests and benchmarks.
#pragma once

#include "model/flatten.hpp"

#include <diorama/kit/progress.hpp>

#include <random>

namespace diorama::props::samples {

inline JsonObject polygon(const Loop& points, JsonObject more = {}) {
    more["type"] = "polygon";
    JsonArray list;
    for (const Vec2 point : points) list.push_back(JsonArray{point.x, point.y});
    more["points"] = std::move(list);
    return more;
}

inline std::string text_of_shape(const JsonObject& shape) { return prop_text(JsonArray(1, shape)); }

inline Prop prop_of(std::string_view shapes) {
    return read_prop(JsonText::owning(R"({"version": 1, "shapes": [)" + std::string(shapes) + "]}"));
}

inline Prop prop_of(const Loops& outline_and_holes) {
    Prop prop;
    prop.shapes.push_back({.loops = outline_and_holes});
    return prop;
}

inline Loop box(double width, double height) { return corners_of({{}, {width, height}}); }

inline Loop star(int tips, double outer, double inner) {
    Loop loop;
    for (int i = 0; i < 2 * tips; ++i) loop.push_back(rotated({0, i % 2 == 0 ? outer : inner}, 180.0 * i / tips));
    return loop;
}

inline double between(std::mt19937& random, double low, double high) {
    return low + (high - low) * static_cast<double>(random()) / std::mt19937::max();
}

// Around the origin, with each point from `least` to `most` away. With a `stray` above 1, it crosses itself.
inline Loop burst(std::mt19937& random, int points, double least, double most, double stray = 0.8) {
    Loop loop;
    for (int i = 0; i < points; ++i)
        loop.push_back(rotated({between(random, least, most), 0}, 360 * (i + between(random, 0, stray)) / points));
    return loop;
}

// Smooth, with bays.
inline Loop blob(std::mt19937& random, int points, double radius) {
    const double first = between(random, 0, 6);
    const double second = between(random, 0, 6);
    Loop loop;
    for (int i = 0; i < points; ++i) {
        const double angle = 2 * std::numbers::pi * i / points;
        const double swell = 1 + 0.3 * std::sin(3 * angle + first) + 0.2 * std::sin(7 * angle + second);
        loop.push_back(rotated({radius * swell, 0}, to_degrees(angle)));
    }
    return loop;
}

// Crosses itself. With a `step`, points lie on a grid, so that edges touch and overlap.
inline Loop scribble(std::mt19937& random, int points, double reach, double step = 0) {
    Loop loop;
    for (int i = 0; i < points; ++i) {
        const Vec2 point{between(random, -reach, reach), between(random, -reach, reach)};
        loop.push_back(step > 0 ? rounded(point, 1 / step) : point);
    }
    return loop;
}

// A band that winds outwards to 50 m, as wide as the gaps between its turns.
inline Loop spiral(int points, double turns) {
    Loop loop(points);
    for (int i = 0; i < points / 2; ++i) {
        const double turn = turns * 2 * i / points;
        loop[i] = rotated({50 * (turn + 1) / (turns + 1), 0}, 360 * turn);
        loop[points - 1 - i] = rotated({50 * (turn + 0.5) / (turns + 1), 0}, 360 * turn);
    }
    return loop;
}

// Whether `work` stops for a user who cancels once its bar is half full.
template <class Work>
bool can_be_cancelled_half_way(Work&& work) {
    progress_listener = [](float fraction) { return fraction < 0.5F; };
    bool stopped = false;
    try {
        work();
    } catch (const Cancelled&) {
        stopped = true;
    }
    progress_listener = nullptr;
    return stopped;
}

} // namespace diorama::props::samples
