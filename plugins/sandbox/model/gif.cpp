#include "gif.hpp"

#include <diorama/kit/error.hpp>

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <unordered_map>
#include <utility>

namespace diorama::sandbox {
namespace {

constexpr int unchanged = 255; // the transparent index

// Stages are mostly flat colour, so the commonest colours are kept exactly and the rest take the nearest of them.
class Palette {
public:
    explicit Palette(const std::unordered_map<Colour, int>& counts) {
        std::vector<std::pair<int, Colour>> ranked;
        ranked.reserve(counts.size());
        for (const auto& [colour, count] : counts) ranked.emplace_back(-count, colour);
        std::ranges::sort(ranked);
        for (const auto& entry : ranked) {
            const Colour colour = entry.second;
            const auto [index, distance] = nearest(colour);
            // As room runs out, a colour must differ more to earn a place.
            const bool earns_place = size_ < unchanged && distance > (size_ < 128 ? 0 : size_ < 200 ? 40 : 300);
            indices_[colour] = static_cast<GifByteType>(earns_place ? size_ : index);
            if (earns_place) entries[size_++] = {channel(colour, 0), channel(colour, 8), channel(colour, 16)};
        }
    }

    GifByteType index_of(Colour colour) const { return indices_.at(colour); }

    std::array<GifColorType, 256> entries{};

private:
    static GifByteType channel(Colour colour, int shift) { return static_cast<GifByteType>(colour >> shift); }

    std::pair<int, int> nearest(Colour colour) const {
        std::pair best{0, 1 << 20};
        for (int index = 0; index < size_; ++index) {
            const int red = entries[index].Red - channel(colour, 0);
            const int green = entries[index].Green - channel(colour, 8);
            const int blue = entries[index].Blue - channel(colour, 16);
            const int distance = red * red + green * green + blue * blue;
            if (distance < best.second) best = {index, distance};
        }
        return best;
    }

    int size_ = 0;
    std::unordered_map<Colour, GifByteType> indices_;
};

} // namespace

GifWriter::GifWriter(int width, int height) : shown_(width, height) {
    const auto append = [](GifFileType* file, const GifByteType* bytes, int count) {
        static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
        return count;
    };
    file_ = EGifOpen(&bytes_, append, nullptr);
    if (!file_) throw std::bad_alloc();
    EGifSetGifVersion(file_, true);
    check(EGifPutScreenDesc(file_, width, height, 8, 0, nullptr));
    constexpr std::array<GifByteType, 3> loop_forever{1, 0, 0};
    check(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file_, 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(file_, loop_forever.size(), loop_forever.data()));
    check(EGifPutExtensionTrailer(file_));
}

GifWriter::~GifWriter() {
    if (file_) EGifCloseFile(file_, nullptr);
}

void GifWriter::check(int status) const {
    if (status != GIF_OK) fail("The GIF could not be made: {}", GifErrorString(file_->Error));
}

void GifWriter::add(Bitmap frame, int hundredths_of_a_second) {
    std::unordered_map<Colour, int> counts;
    int left = frame.width - 1, top = frame.height - 1, right = 0, bottom = 0;
    for (int y = 0; y < frame.height; ++y) {
        for (int x = 0; x < frame.width; ++x) {
            if (frame.at(x, y) == shown_.at(x, y)) continue;
            ++counts[frame.at(x, y)];
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x);
            bottom = std::max(bottom, y);
        }
    }
    if (counts.empty()) left = top = 0;

    Palette palette(counts);
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_of_a_second, unchanged};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    check(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
    const ColorMapObject colours{256, 8, false, palette.entries.data()};
    check(EGifPutImageDesc(file_, left, top, right - left + 1, bottom - top + 1, false, &colours));
    std::vector<GifByteType> row(right - left + 1);
    for (int y = top; y <= bottom; ++y) {
        for (int x = left; x <= right; ++x)
            row[x - left] = frame.at(x, y) == shown_.at(x, y) ? unchanged : palette.index_of(frame.at(x, y));
        check(EGifPutLine(file_, row.data(), static_cast<int>(row.size())));
    }
    shown_ = std::move(frame);
}

std::string GifWriter::finish() {
    EGifCloseFile(std::exchange(file_, nullptr), nullptr);
    return std::move(bytes_);
}

} // namespace diorama::sandbox
