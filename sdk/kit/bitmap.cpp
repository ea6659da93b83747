#include <diorama/kit/bitmap.hpp>

#include <diorama/kit/bitmap_size.hpp>
#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <spng.h>

#include <array>
#include <cstring>
#include <memory>
#include <span>

namespace diorama {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
constexpr std::size_t png_header_size = 33; // the signature and IHDR
constexpr std::size_t band_size = 1 << 18;

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

void check_png(int failure) {
    if (failure == SPNG_IO_EOF) fail("the PNG image is cut short");
    if (failure != 0) fail("not a usable PNG image ({})", spng_strerror(failure));
}

std::string big_endian(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

void append_chunk(std::string& png, std::string_view type, std::string_view data) {
    png.append(big_endian(data.size())).append(type).append(data);
    const std::size_t summed = type.size() + data.size();
    png += big_endian(crc32_gzip_refl(0, reinterpret_cast<unsigned char*>(png.data()) + png.size() - summed, summed));
}

// A small picture is one step of its caller's work, whose bar it must not move.
void pass_row(const Bitmap& bitmap, std::size_t row) {
    if (bitmap.pixels.size() > 4'000'000) checkpoint(row, bitmap.height);
}

// By ISA-L, which takes its input in pieces as libspng's zlib does, and is ten times as fast.
class ImageDataWriter {
public:
    ImageDataWriter() {
        isal_deflate_init(&stream_);
        stream_.gzip_flag = IGZIP_ZLIB;
        stream_.level = 2;
        stream_.level_buf = work_.data();
        stream_.level_buf_size = work_.size();
    }

    void append(std::string& png, std::span<std::uint8_t> bytes, bool is_last) {
        stream_.next_in = bytes.data();
        stream_.avail_in = bytes.size();
        stream_.end_of_stream = is_last ? 1 : 0;
        do {
            stream_.next_out = reinterpret_cast<std::uint8_t*>(packed_.data());
            stream_.avail_out = packed_.size();
            if (isal_deflate(&stream_) != COMP_OK) fail("The picture could not be compressed");
            if (const std::size_t size = packed_.size() - stream_.avail_out; size > 0)
                append_chunk(png, "IDAT", {packed_.data(), size});
        } while (is_last ? stream_.internal_state.state != ZSTATE_END : stream_.avail_in > 0);
    }

private:
    isal_zstream stream_;
    std::array<std::uint8_t, ISAL_DEF_LVL2_DEFAULT> work_;
    std::array<char, 1 << 16> packed_;
};

// `write_row` turns a row of pixels into bytes. Empty as soon as it declines one.
template <class WriteRow>
std::string png_of(const Bitmap& bitmap, char colour_type, std::size_t pixel_size, WriteRow&& write_row) {
    const std::size_t width = bitmap.width;
    const std::size_t height = bitmap.height;
    // Each row starts with the number of its filter, which is none.
    const std::size_t row_size = 1 + width * pixel_size;
    const std::size_t band_rows = std::min(height, band_size / row_size + 1);
    std::vector<std::uint8_t> band(band_rows * row_size);
    std::string png(png_signature);
    png.reserve(2048 + row_size * height / 64 * 65); // even noise then needs no copying
    append_chunk(png, "IHDR", big_endian(width) + big_endian(height) + std::string{8, colour_type, 0, 0, 0});
    const auto writer = std::make_unique<ImageDataWriter>();
    for (std::size_t top = 0; top < height; top += band_rows) {
        pass_row(bitmap, top);
        const std::size_t rows = std::min(band_rows, height - top);
        for (std::size_t row = 0; row < rows; ++row)
            if (!write_row(std::span(bitmap.pixels).subspan((top + row) * width, width), &band[row * row_size + 1]))
                return {};
        writer->append(png, std::span(band).first(rows * row_size), top + rows == height);
    }
    append_chunk(png, "IEND", "");
    return png;
}

// A byte a pixel leaves a quarter as much to compress. Empty if there are over 256 colours.
std::string indexed_png_of(const Bitmap& bitmap) {
    struct Slot {
        Colour colour = 0;
        int index = -1;
    };
    std::vector<Slot> table(4096);
    std::string colours, opacities;
    const auto write_row = [&, slots = table.data()](std::span<const Colour> row, std::uint8_t* out) {
        for (const Colour colour : row) {
            std::uint32_t at = colour * 0x9E3779B1U >> 20;
            while (slots[at].colour != colour || slots[at].index < 0) [[unlikely]] {
                    if (slots[at].index >= 0) {
                        at = (at + 1) % table.size();
                        continue;
                    }
                    if (opacities.size() == 256) return false;
                    slots[at] = {colour, static_cast<int>(opacities.size())};
                    for (const int shift : {0, 8, 16}) colours += static_cast<char>(colour >> shift);
                    opacities += static_cast<char>(colour >> 24);
                }
            *out++ = static_cast<std::uint8_t>(slots[at].index);
        }
        return true;
    };
    std::string png = png_of(bitmap, SPNG_COLOR_TYPE_INDEXED, 1, write_row);
    if (png.empty()) return png;
    std::string palette;
    append_chunk(palette, "PLTE", colours);
    if (opacities.find_first_not_of('\xFF') != std::string::npos) append_chunk(palette, "tRNS", opacities);
    png.insert(png_header_size, palette);
    return png;
}

} // namespace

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
    if (std::string png = indexed_png_of(bitmap); !png.empty()) return png;
    const auto copy_row = [](std::span<const Colour> row, std::uint8_t* out) {
        std::memcpy(out, row.data(), row.size_bytes());
        return true;
    };
    return png_of(bitmap, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, sizeof(Colour), copy_row);
}

} // namespace diorama
