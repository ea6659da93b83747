#include <diorama/kit/colour_text.hpp>

#include <diorama/kit/text.hpp>

#include <fmt/core.h>

#include <charconv>

namespace diorama {

std::optional<Colour> parse_colour(std::string_view text) {
    text = trimmed(text);
    if (!text.starts_with('#')) return lower_case(text) == "none" ? std::optional<Colour>(0) : std::nullopt;
    std::string digits;
    for (const char digit : text.substr(1)) digits.append(text.size() <= 5 ? 2 : 1, digit);
    if (digits.size() == 6) digits += "ff";
    std::uint32_t value = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 8 || std::from_chars(digits.data(), end, value, 16).ptr != end) return std::nullopt;
    return rgba(value >> 24, value >> 16 & 255, value >> 8 & 255, value & 255);
}

std::string colour_text(Colour colour) {
    if (colour >> 24 == 0) return "none";
    const std::string opaque = fmt::format("#{:02x}{:02x}{:02x}", colour & 255, colour >> 8 & 255, colour >> 16 & 255);
    return colour >> 24 == 255 ? opaque : fmt::format("{}{:02x}", opaque, colour >> 24);
}

} // namespace diorama
