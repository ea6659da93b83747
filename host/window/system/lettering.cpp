#include "window/system/lettering.hpp"

#include "platform/folders.hpp"
#include "window/system/fonts.hpp"

#include <freetype/freetype.h>

#include <cmath>

namespace diorama::host {
namespace {

constexpr double capital_height = 0.73; // of an em

Colour covered(Colour under, Colour over, unsigned coverage) {
    const auto channel = [&](int shift) {
        return ((under >> shift & 255) * (255 - coverage) + (over >> shift & 255) * coverage) / 255;
    };
    return rgba(channel(0), channel(8), channel(16));
}

} // namespace

Lettering::Lettering(double pixels_an_em) : size_(pixels_an_em) {
    FT_Init_FreeType(&library_);
    FT_New_Face(library_, platform::find_font(regular_font).c_str(), 0, &face_);
    FT_Set_Char_Size(face_, 0, std::lround(size_ * 64), 0, 0);
}

Lettering::~Lettering() { FT_Done_FreeType(library_); }

void Lettering::write(Bitmap& picture, double left, std::string_view text, Colour colour) const {
    const auto baseline = static_cast<int>(std::lround((picture.height + size_ * capital_height) / 2));
    auto pen = static_cast<int>(left);
    while (!text.empty()) {
        unsigned letter = 0;
        text.remove_prefix(std::max(1, ImTextCharFromUtf8(&letter, text.data(), text.data() + text.size())));
        if (FT_Load_Char(face_, letter, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) != 0) continue;
        const FT_GlyphSlotRec& glyph = *face_->glyph;
        for (int row = 0; row < static_cast<int>(glyph.bitmap.rows); ++row) {
            for (int column = 0; column < static_cast<int>(glyph.bitmap.width); ++column) {
                const int x = pen + glyph.bitmap_left + column;
                const int y = baseline - glyph.bitmap_top + row;
                if (x < 0 || y < 0 || x >= picture.width || y >= picture.height) continue;
                picture.at(x, y) =
                    covered(picture.at(x, y), colour, glyph.bitmap.buffer[row * glyph.bitmap.pitch + column]);
            }
        }
        pen += static_cast<int>(glyph.advance.x / 64);
    }
}

} // namespace diorama::host
