// Splices of a record's text. Besides the kit's there are shifts, which keep a change small when bytes are put into the
// middle of a long base64 text, although every character after them changes.
#pragma once

#include <diorama/kit/json_text.hpp>

#include <functional>

namespace diorama::prefab {

using TakePiece = std::function<void(std::string_view piece)>;

// Gives one character fewer than `base64` has: those that start 2 or 4 bits later. Throws an Error if it is not base64.
void shift_base64(std::string_view base64, int bits, const TakePiece& out);
// Does that to `count` characters. It reads the one after them, and its inverse the one before.
Splice shift_splice(std::size_t offset, std::size_t count, int bits);
bool is_shift(std::string_view inserted);

// As encode_splices.
TextChange encode_patch(std::string_view text, const std::vector<Splice>& splices);
std::string patched(std::string_view text, const std::vector<Splice>& splices);

// A text after either half of a change, which need not be made to be measured or compared.
class ChangedText {
public:
    // Throws an Error if the change does not fit.
    ChangedText(std::string_view text, std::string_view change);

    std::size_t size() const { return size_; }
    bool equals(std::string_view other) const;
    void append_to(std::string& out) const;
    std::string text() const;

private:
    template <class Out>
    void write(const Out& out) const;

    std::string_view text_, change_;
    std::size_t size_;
};

} // namespace diorama::prefab
