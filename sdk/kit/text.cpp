#include <diorama/kit/text.hpp>

#include "decimal.hpp"

#include <diorama/kit/error.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>

namespace diorama {
namespace {

char lower_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 'a' - 'A') : letter;
}

bool alike(char a, char b) { return lower_letter(a) == lower_letter(b); }

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

// In every script, by the same rules whatever the user's locale.
std::wstring folded(std::string_view text) {
    static const std::locale unicode("C.UTF-8");
    std::wstring wide(text.size(), 0);
    std::mbstate_t state{};
    const char* read = nullptr;
    wchar_t* written = nullptr;
    std::use_facet<std::codecvt<wchar_t, char, std::mbstate_t>>(unicode).in(
        state, text.data(), text.data() + text.size(), read, wide.data(), wide.data() + wide.size(), written);
    wide.resize(written - wide.data());
    std::use_facet<std::ctype<wchar_t>>(unicode).toupper(wide.data(), wide.data() + wide.size());
    return wide;
}

bool holds_word(std::string_view text, std::string_view word) {
    if (std::search(text.begin(), text.end(), word.begin(), word.end(), alike) != text.end()) return true;
    if (std::all_of(word.begin(), word.end(), is_ascii) || std::all_of(text.begin(), text.end(), is_ascii))
        return false;
    return folded(text).find(folded(word)) != std::wstring::npos;
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::transform(lower.begin(), lower.end(), lower.begin(), lower_letter);
    return lower;
}

bool same_but_for_case(std::string_view a, std::string_view b) {
    return std::equal(a.rbegin(), a.rend(), b.rbegin(), b.rend(), alike); // names in a series differ at their ends
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        if (const auto part = trimmed(text.substr(start, end - start)); !part.empty()) parts.emplace_back(part);
        start = end + 1;
    }
    return parts;
}

bool matches_search(std::string_view text, std::string_view search) {
    while (!(search = trimmed(search)).empty()) {
        const std::string_view word = search.substr(0, search.find(' '));
        if (!holds_word(text, word)) return false;
        search.remove_prefix(word.size());
    }
    return true;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    text = trimmed(text);
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if (hexadecimal) text.remove_prefix(2);
    std::int64_t number = 0;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, number, hexadecimal ? 16 : 10);
    if (parsed.ec != std::errc() || parsed.ptr != end || text.starts_with('-')) return std::nullopt;
    return negative ? -number : number;
}

std::int64_t typed_integer(std::string_view text) {
    text = trimmed(text);
    const auto integer = parse_integer(text);
    if (!integer) fail("expected a whole number, such as 42 or 0x2A, not \"{}\"", text);
    // Editors show hexadecimal numbers padded with zeros, and people type what they see.
    const auto hexadecimal = text.starts_with('0') ? parse_integer(fmt::format("0x{}", text)) : std::nullopt;
    if (hexadecimal && hexadecimal != integer)
        fail("{0} may be hexadecimal or not: write 0x{0} or {1}", text, *integer);
    return *integer;
}

std::optional<double> parse_number(std::string_view text) {
    if (const auto whole = parse_integer(text)) return static_cast<double>(*whole);
    text = trimmed(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    double number = 0;
    if (!read_decimal(text, number) || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
    if (count == 1) return fmt::format("1 {}", noun);
    return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

std::string place_in_text(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto starts_letter = [](char byte) { return (byte & 0xC0) != 0x80; };
    return fmt::format("line {}, column {}", std::count(before.begin(), before.end(), '\n') + 1,
                       std::count_if(line.begin(), line.end(), starts_letter) + 1);
}

} // namespace diorama
