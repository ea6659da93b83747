#include <diorama/kit/bitmap.hpp>

#include <diorama/kit/bitmap_size.hpp>
#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

#include <spng.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>
#include <span>

namespace diorama {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

void check_png(int failure) {
    if (failure == SPNG_IO_EOF) fail("the PNG image is cut short");
    if (failure != 0) fail("not a usable PNG image ({})", spng_strerror(failure));
}

void check_written(int status) {
    if (status != 0 && status != SPNG_EOI) fail("The picture could not be written as PNG ({})", spng_strerror(status));
}

// A small picture is one step of its caller's work, whose bar it must not move.
void pass_row(const Bitmap& bitmap, std::size_t row) {
    if (bitmap.pixels.size() > 1'000'000) checkpoint(row, bitmap.height);
}

// A byte a pixel leaves a quarter as much to compress.
struct IndexedPixels {
    spng_plte colours{};
    spng_trns opacities{};
    std::vector<std::uint8_t> indices;

    int add(Colour colour) {
        const auto channel = [&](int shift) { return static_cast<std::uint8_t>(colour >> shift); };
        const std::uint32_t index = colours.n_entries++;
        colours.entries[index] = {channel(0), channel(8), channel(16)};
        opacities.type3_alpha[index] = channel(24);
        if (channel(24) != 255) opacities.n_type3_entries = index + 1;
        return static_cast<int>(index);
    }
};

// Nothing if there are over 256 colours.
std::optional<IndexedPixels> indexed_pixels_of(const Bitmap& bitmap) {
    struct Slot {
        Colour colour = 0;
        int index = -1;
    };
    std::vector<Slot> table(4096);
    Slot* const slots = table.data();
    const std::size_t width = bitmap.width;
    IndexedPixels indexed;
    indexed.indices.reserve(bitmap.pixels.size());
    for (std::size_t start = 0; start < bitmap.pixels.size(); start += width) {
        pass_row(bitmap, 0);
        indexed.indices.resize(start + width);
        std::uint8_t* out = &indexed.indices[start];
        for (const Colour colour : std::span(bitmap.pixels).subspan(start, width)) {
            std::uint32_t at = colour * 0x9E3779B1U >> 20;
            while (slots[at].colour != colour || slots[at].index < 0) {
                if (slots[at].index >= 0) at = (at + 1) % table.size();
                else if (indexed.colours.n_entries == 256) return std::nullopt;
                else slots[at] = {colour, indexed.add(colour)};
            }
            *out++ = static_cast<std::uint8_t>(slots[at].index);
        }
    }
    return indexed;
}

} // namespace

Bitmap::Bitmap(int width, int height, Colour fill) : width(width), height(height) {
    constexpr std::size_t between_checkpoints = 16 << 20;
    const std::size_t count = static_cast<std::size_t>(width) * height;
    pixels.reserve(count);
    while (pixels.size() < count) {
        if (!pixels.empty()) checkpoint(0, 1);
        pixels.resize(std::min(count, pixels.size() + between_checkpoints), fill);
    }
}

void check_bitmap_size(double width, double height) {
    constexpr int square_side_limit = 8192;
    if (width <= bitmap_side_limit && height <= bitmap_side_limit &&
        width * height <= square_side_limit * square_side_limit)
        return;
    fail("a picture of {0:.0f} by {1:.0f} pixels passes the limit: {2} a side, and as many as {3} by {3} in all", width,
         height, bitmap_side_limit, square_side_limit);
}

Bitmap decode_png(std::string_view bytes) {
    if (!bytes.starts_with(png_signature))
        fail("{}", bytes.empty() ? "the file is empty" : "not a usable PNG image (another kind of file)");
    const PngContext png(spng_ctx_new(0), spng_ctx_free);
    check_png(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
    spng_ihdr header{};
    check_png(spng_get_ihdr(png.get(), &header));
    check_bitmap_size(header.width, header.height);
    Bitmap bitmap(static_cast<int>(header.width), static_cast<int>(header.height));
    check_png(spng_decode_image(png.get(), nullptr, 0, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
    for (int status = 0; status != SPNG_EOI;) {
        spng_row_info row{};
        check_png(spng_get_row_info(png.get(), &row));
        pass_row(bitmap, row.row_num);
        status =
            spng_decode_row(png.get(), &bitmap.at(0, static_cast<int>(row.row_num)), header.width * sizeof(Colour));
        if (status != SPNG_EOI) check_png(status);
    }
    return bitmap;
}

std::string encode_png(const Bitmap& bitmap) {
    if (bitmap.pixels.empty()) fail("An empty picture cannot be written as PNG");
    std::optional<IndexedPixels> indexed = indexed_pixels_of(bitmap);
    const PngContext png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    check_written(spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1));
    // Flat colours gain little from filters. Level 4 takes twice as long as 3; it halves a file of full colour, but
    // spares only a tenth of one with a palette.
    check_written(spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING));
    check_written(spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, indexed ? 3 : 4));
    spng_ihdr header{static_cast<std::uint32_t>(bitmap.width), static_cast<std::uint32_t>(bitmap.height), 8};
    header.color_type = indexed ? SPNG_COLOR_TYPE_INDEXED : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    check_written(spng_set_ihdr(png.get(), &header));
    if (indexed) check_written(spng_set_plte(png.get(), &indexed->colours));
    if (indexed && indexed->opacities.n_type3_entries > 0) check_written(spng_set_trns(png.get(), &indexed->opacities));

    check_written(
        spng_encode_image(png.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
    const auto bytes = indexed ? std::as_bytes(std::span(indexed->indices)) : std::as_bytes(std::span(bitmap.pixels));
    const std::size_t row_size = bytes.size() / header.height;
    for (std::size_t row = 0; row < header.height; ++row) {
        pass_row(bitmap, row);
        check_written(spng_encode_row(png.get(), &bytes[row * row_size], row_size));
    }
    std::size_t size = 0;
    int status = 0;
    const std::unique_ptr<void, decltype(&std::free)> file(spng_get_png_buffer(png.get(), &size, &status), std::free);
    check_written(status);
    return {static_cast<const char*>(file.get()), size};
}

} // namespace diorama
