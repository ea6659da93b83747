// Small text helpers. Case is folded for ASCII alone, so that no result depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

std::string lower_case(std::string_view text);
bool same_but_for_case(std::string_view a, std::string_view b);
std::string_view trimmed(std::string_view text);
// Trims the parts and drops empty ones.
std::vector<std::string> split(std::string_view text, char separator);
// Whether every word of a search occurs in the text, in any case.
bool matches_search(std::string_view text, std::string_view search);
// Decimal or 0x hexadecimal.
std::optional<std::int64_t> parse_integer(std::string_view text);
// The same for what a person typed. Throws an Error, also for one such as 031, which may be either.
std::int64_t typed_integer(std::string_view text);
// Finite numbers only.
std::optional<double> parse_number(std::string_view text);
// "1 room", "3 rooms".
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});
// "line 3, column 14".
std::string place_in_text(std::string_view text, std::size_t offset);

} // namespace diorama
