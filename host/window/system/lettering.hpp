// A line of text in a bitmap, for a thread that cannot use Dear ImGui.
#pragma once

#include <diorama/kit/bitmap.hpp>

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace diorama::host {

class Lettering {
public:
    explicit Lettering(double pixels_an_em);
    Lettering(const Lettering&) = delete;
    Lettering& operator=(const Lettering&) = delete;
    ~Lettering();

    // Half way down the picture.
    void write(Bitmap& picture, double left, std::string_view text, Colour colour) const;

private:
    FT_LibraryRec_* library_ = nullptr;
    FT_FaceRec_* face_ = nullptr;
    double size_;
};

} // namespace diorama::host
