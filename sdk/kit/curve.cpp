#include <diorama/kit/curve.hpp>

namespace diorama {

Loop Curve::points(double tolerance) const {
    Loop line{controls.front()};
    for (std::size_t i = 3; i < controls.size(); i += 3) {
        const Vec2* c = &controls[i - 3];
        const double bend = std::max(length(c[0] - c[1] * 2 + c[2]), length(c[1] - c[2] * 2 + c[3]));
        const int steps = static_cast<int>(std::clamp(std::ceil(std::sqrt(0.75 * bend / tolerance)), 1.0, 64.0));
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const double u = 1 - t;
            const Vec2 point =
                c[0] * (u * u * u) + c[1] * (3 * u * u * t) + c[2] * (3 * u * t * t) + c[3] * (t * t * t);
            if (point != line.back()) line.push_back(point);
        }
    }
    if (closed && line.size() > 1 && length(line.back() - line.front()) < tolerance) line.pop_back();
    return line;
}

} // namespace diorama
