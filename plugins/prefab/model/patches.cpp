#include "patches.hpp"

#include "pace.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/splice_view.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace diorama::prefab {
namespace {

// A shift inserts one of these, which no JSON text holds. Journals keep them, so they never change.
enum ShiftMark : char { two_ahead = 1, four_ahead, four_back, two_back };

char opposite(char mark) { return static_cast<char>(two_ahead + two_back - mark); }
bool looks_back(char mark) { return mark >= four_back; }

// A table would take one character at a time, and be six times as slow.
using Sixteen [[gnu::vector_size(16)]] = std::uint8_t;

Sixteen sixteen_at(const char* place) {
    Sixteen loaded;
    std::memcpy(&loaded, place, sizeof loaded);
    return loaded;
}

// All ones where it is from `first` to `last`.
Sixteen among(Sixteen values, std::uint8_t first, std::uint8_t last) {
    return reinterpret_cast<Sixteen>(values - first <= static_cast<std::uint8_t>(last - first));
}

Sixteen values_of_letters(Sixteen letters, Sixteen& are_valid) {
    const Sixteen upper = among(letters, 'A', 'Z'), lower = among(letters, 'a', 'z'), digit = among(letters, '0', '9');
    const Sixteen plus = among(letters, '+', '+'), slash = among(letters, '/', '/');
    are_valid &= upper | lower | digit | plus | slash;
    return letters - (upper & 'A') - (lower & ('a' - 26)) + (digit & (52 - '0')) + (plus & (62 - '+')) +
           (slash & (63 - '/'));
}

Sixteen letters_of_values(Sixteen values) {
    return values + 'A' + (among(values, 26, 63) & ('a' - 26 - 'A')) - (among(values, 52, 63) & ('a' + 26 - '0')) -
           (among(values, 62, 63) & ('0' + 10 - '+')) + (among(values, 63, 63) & ('/' - '+' - 1));
}

template <int Bits>
void shift_by(std::string_view base64, const TakePiece& out) {
    constexpr std::size_t block = 4096, step = sizeof(Sixteen);
    std::array<char, block + step> room{};
    for (std::size_t done = 0; done + 1 < base64.size(); done += block) {
        const std::string_view letters = base64.substr(done, block + 1);
        std::fill(std::ranges::copy(letters, room.begin()).out, room.end(), 'A');
        Sixteen are_valid = ~Sixteen();
        for (std::size_t at = 0; at < letters.size(); at += step) {
            const Sixteen values = values_of_letters(sixteen_at(&room[at]), are_valid);
            std::memcpy(&room[at], &values, step);
        }
        for (std::size_t lane = 0; lane < step; ++lane) {
            if (are_valid[lane] == 0) fail("The tile layer is damaged: it is not all base64");
        }
        for (std::size_t at = 0; at + 1 < letters.size(); at += step) {
            const Sixteen shifted =
                letters_of_values((sixteen_at(&room[at]) << Bits & 63) | sixteen_at(&room[at + 1]) >> (6 - Bits));
            std::memcpy(&room[at], &shifted, step);
        }
        out({room.data(), letters.size() - 1});
    }
}

} // namespace

void shift_base64(std::string_view base64, int bits, const TakePiece& out) {
    if (bits == 2) shift_by<2>(base64, out);
    else shift_by<4>(base64, out);
}

Splice shift_splice(std::size_t offset, std::size_t count, int bits) {
    return {offset, count, std::string(1, bits == 2 ? two_ahead : four_ahead)};
}

bool is_shift(std::string_view inserted) {
    return inserted.size() == 1 && inserted[0] >= two_ahead && inserted[0] <= two_back;
}

TextChange encode_patch(std::string_view text, const std::vector<Splice>& splices) {
    if (std::ranges::none_of(splices, is_shift, &Splice::inserted)) return encode_splices(text, splices);
    TextChange change;
    std::size_t growth = 0; // wraps round when the text shrinks
    for (const auto& [offset, removed, inserted] : splices) {
        append_splice(change.forward, offset, removed, inserted);
        if (is_shift(inserted)) {
            append_splice(change.inverse, offset + growth, removed, std::string(1, opposite(inserted[0])));
        } else {
            append_splice(change.inverse, offset + growth, inserted.size(), text.substr(offset, removed));
            growth += inserted.size() - removed;
        }
    }
    return change;
}

std::string patched(std::string_view text, const std::vector<Splice>& splices) {
    return ChangedText(text, encode_patch(text, splices).forward).text();
}

ChangedText::ChangedText(std::string_view text, std::string_view change)
    : text_(text), change_(change), size_(text.size()) {
    for (std::size_t done = 0; !change.empty();) {
        const auto [offset, removed, inserted] = take_splice(change);
        const bool fits = offset >= done && offset <= text.size() && removed <= text.size() - offset;
        done = offset + removed;
        if (!fits || (is_shift(inserted) && (looks_back(inserted[0]) ? offset == 0 : done == text.size())))
            fail("The change does not fit the document");
        if (!is_shift(inserted)) size_ += inserted.size() - removed;
    }
}

template <class Out>
void ChangedText::write(const Out& out) const {
    std::size_t done = 0;
    for (std::string_view change = change_; !change.empty();) {
        const auto [offset, removed, inserted] = take_splice(change);
        out(text_.substr(done, offset - done));
        done = offset + removed;
        if (is_shift(inserted)) {
            // Going back by four bits is going ahead by two from the character before.
            const char mark = inserted[0];
            shift_base64(text_.substr(offset - (looks_back(mark) ? 1 : 0), removed + 1),
                         mark == two_ahead || mark == four_back ? 2 : 4, out);
        } else {
            out(inserted);
        }
    }
    out(text_.substr(done));
}

bool ChangedText::equals(std::string_view other) const {
    bool same = other.size() == size_;
    if (!same) return false;
    write([&](std::string_view piece) {
        same = same && other.starts_with(piece);
        other.remove_prefix(piece.size());
    });
    return same;
}

void ChangedText::append_to(std::string& out) const {
    out.reserve(out.size() + size_);
    write([&](std::string_view piece) { append_paced(out, piece); });
}

std::string ChangedText::text() const {
    std::string made;
    append_to(made);
    return made;
}

} // namespace diorama::prefab
