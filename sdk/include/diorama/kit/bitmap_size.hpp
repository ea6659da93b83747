#pragma once

namespace diorama {

// Throws an Error past the limits of a picture that is read or drawn: 16,384 pixels a side, and 256 MiB.
void check_bitmap_size(double width, double height);

} // namespace diorama
