// JSON values for arguments, results and events. Documents keep their text instead: see json_text.hpp.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include <string>
#include <string_view>

namespace diorama {

// Write `Json x = y;`, never `Json x{y};`, which makes an array.
using Json = boost::json::value;
using JsonObject = boost::json::object;
using JsonArray = boost::json::array;

inline constexpr std::size_t json_depth_limit = 200;

// Use these, not Boost's parse and serialize, which change one double in ten and print 0.5 as 5E-1.
// Skips a byte-order mark. Throws an Error that gives the line and column.
Json parse_json(std::string_view text);
std::string to_json(const Json& value);
std::string to_pretty_json(const Json& value);
void append_json(std::string& out, const Json& value);
void append_json_string(std::string& out, std::string_view text);
void append_json_number(std::string& out, double number);

// Throw an Error if the value is of another type. A whole number may be written 3.0.
double number_of(const Json& value);
std::int64_t integer_of(const Json& value);
std::string_view text_of(const Json& value);

// Empty if the member is absent or is not text.
std::string_view text_at(const Json& object, std::string_view key);

} // namespace diorama
