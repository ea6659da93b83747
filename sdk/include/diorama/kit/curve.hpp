#pragma once

#include <diorama/kit/polygon.hpp>

namespace diorama {

// Points, of which every three after the first are a cubic curve.
struct Curve {
    Loop controls;
    bool closed = false;

    // Strays by up to `tolerance`.
    Loop points(double tolerance) const;
};

} // namespace diorama
