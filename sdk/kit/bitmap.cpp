#include <diorama/kit/bitmap.hpp>

#include <diorama/kit/error.hpp>

#include <spng.h>

#include <memory>

namespace diorama {
namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

void check_png(int failure) {
    if (failure != 0) fail("not a usable PNG image ({})", spng_strerror(failure));
}

} // namespace

Bitmap decode_png(std::string_view bytes) {
    const PngContext png(spng_ctx_new(0), spng_ctx_free);
    check_png(spng_set_image_limits(png.get(), bitmap_side_limit, bitmap_side_limit));
    check_png(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
    spng_ihdr header{};
    check_png(spng_get_ihdr(png.get(), &header));
    Bitmap bitmap(static_cast<int>(header.width), static_cast<int>(header.height));
    check_png(spng_decode_image(png.get(), bitmap.pixels.data(), bitmap.pixels.size() * sizeof(Colour), SPNG_FMT_RGBA8,
                                SPNG_DECODE_TRNS));
    return bitmap;
}

std::string encode_png(const Bitmap& bitmap) {
    const PngContext png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    std::string bytes;
    const auto append = [](spng_ctx*, void* out, void* piece, std::size_t size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(piece), size);
        return 0;
    };
    check_png(spng_set_png_stream(png.get(), append, &bytes));
    check_png(spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 2));
    check_png(spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING));
    spng_ihdr header{.width = static_cast<std::uint32_t>(bitmap.width),
                     .height = static_cast<std::uint32_t>(bitmap.height),
                     .bit_depth = 8,
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    check_png(spng_set_ihdr(png.get(), &header));
    check_png(spng_encode_image(png.get(), bitmap.pixels.data(), bitmap.pixels.size() * sizeof(Colour), SPNG_FMT_PNG,
                                SPNG_ENCODE_FINALIZE));
    return bytes;
}

} // namespace diorama
