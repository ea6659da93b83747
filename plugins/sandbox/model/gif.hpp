// An animated GIF that loops, made a frame at a time.
#pragma once

#include <diorama/kit/bitmap.hpp>

struct GifFileType;

namespace diorama::sandbox {

class GifWriter {
public:
    GifWriter(int width, int height);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    // Stores only the pixels that differ from the frame before, with colours of their own.
    void add(Bitmap frame, int hundredths_of_a_second);
    std::string finish();

private:
    void check(int status) const;

    std::string bytes_;
    GifFileType* file_ = nullptr;
    Bitmap shown_;
};

} // namespace diorama::sandbox
