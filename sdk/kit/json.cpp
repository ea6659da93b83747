#include <diorama/kit/json.hpp>

#include "decimal.hpp"
#include "json_fault.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>
#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace diorama {
namespace {

constexpr std::size_t values_between_checkpoints = 16384;

// Boost's own builder, but reading decimals exactly.
struct ExactBuilder {
    using Text = boost::json::string_view;
    using Failure = boost::json::error_code;
    static constexpr std::size_t max_object_size = JsonObject::max_size();
    static constexpr std::size_t max_array_size = JsonArray::max_size();
    static constexpr std::size_t max_key_size = boost::json::string::max_size();
    static constexpr std::size_t max_string_size = max_key_size;

    explicit ExactBuilder(std::size_t bytes) : likely_values(bytes / 8) {}
    bool counted() {
        if (++values % values_between_checkpoints == 0) checkpoint(values, likely_values);
        return true;
    }

    boost::json::value_stack stack;
    std::size_t values = 0;
    std::size_t likely_values;

    bool on_document_begin(Failure&) { return stack.reset(), true; }
    static bool on_document_end(Failure&) { return true; }
    static bool on_object_begin(Failure&) { return true; }
    bool on_object_end(std::size_t count, Failure&) { return stack.push_object(count), counted(); }
    static bool on_array_begin(Failure&) { return true; }
    bool on_array_end(std::size_t count, Failure&) { return stack.push_array(count), counted(); }
    bool on_key_part(Text text, std::size_t, Failure&) { return stack.push_chars(text), true; }
    bool on_key(Text text, std::size_t, Failure&) { return stack.push_key(text), true; }
    bool on_string_part(Text text, std::size_t, Failure&) { return stack.push_chars(text), true; }
    bool on_string(Text text, std::size_t, Failure&) { return stack.push_string(text), counted(); }
    static bool on_number_part(Text, Failure&) { return true; }
    bool on_int64(std::int64_t number, Text, Failure&) { return stack.push_int64(number), counted(); }
    bool on_uint64(std::uint64_t number, Text, Failure&) { return stack.push_uint64(number), counted(); }
    bool on_double(double number, Text text, Failure& failure) {
        if (double exact = 0; read_decimal(text, exact)) number = exact;
        if (!std::isfinite(number)) {
            failure = boost::json::error::exponent_overflow;
            return false;
        }
        stack.push_double(number);
        return counted();
    }
    bool on_bool(bool value, Failure&) { return stack.push_bool(value), counted(); }
    bool on_null(Failure&) { return stack.push_null(), counted(); }
    static bool on_comment_part(Text, Failure&) { return true; }
    static bool on_comment(Text, Failure&) { return true; }
};

constexpr int one_line = -1;

void append_break(std::string& out, int depth) {
    if (depth != one_line) {
        out += '\n';
        out.append(static_cast<std::size_t>(depth) * 2, ' ');
    }
}

void append_value(std::string& out, const Json& value, int depth);

void append_array(std::string& out, const JsonArray& array, int depth) {
    const bool flat = depth == one_line || std::all_of(array.begin(), array.end(), std::mem_fn(&Json::is_number));
    const int inner = flat ? one_line : depth + 1;
    const std::string_view comma = flat && depth != one_line ? ", " : ",";
    out += '[';
    for (const Json& element : array) {
        const std::size_t done = &element - array.begin();
        if (done != 0) out += comma;
        if ((done + 1) % values_between_checkpoints == 0) checkpoint(done, array.size());
        append_break(out, inner);
        append_value(out, element, inner);
    }
    if (!flat) append_break(out, depth);
    out += ']';
}

void append_object(std::string& out, const JsonObject& object, int depth) {
    const int inner = depth == one_line ? one_line : depth + 1;
    out += '{';
    for (const auto& member : object) {
        if (&member != object.begin()) out += ',';
        append_break(out, inner);
        append_json_string(out, member.key());
        out += depth == one_line ? ":" : ": ";
        append_value(out, member.value(), inner);
    }
    if (!object.empty()) append_break(out, depth);
    out += '}';
}

template <class Number>
void append_digits(std::string& out, Number number) {
    std::array<char, 32> digits{};
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void append_value(std::string& out, const Json& value, int depth) {
    using Kind = boost::json::kind;
    switch (value.kind()) {
    case Kind::null: out += "null"; break;
    case Kind::bool_: out += value.get_bool() ? "true" : "false"; break;
    case Kind::int64: append_digits(out, value.get_int64()); break;
    case Kind::uint64: append_digits(out, value.get_uint64()); break;
    case Kind::double_: append_json_number(out, value.get_double()); break;
    case Kind::string: append_json_string(out, value.get_string()); break;
    case Kind::array: append_array(out, value.get_array(), depth); break;
    case Kind::object: append_object(out, value.get_object(), depth); break;
    }
}

[[noreturn]] void fail_type(const char* expected, const Json& found) {
    const std::string text = to_json(found);
    fail("expected {}, not {}", expected,
         text.size() <= 40 ? text : fmt::format("this {}", to_string(found.kind()).data()));
}

} // namespace

Json parse_json(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (text.size() > 2 * json_value_allowance) count_json_values(text);
    boost::json::parse_options options;
    options.max_depth = json_depth_limit;
    boost::json::basic_parser<ExactBuilder> parser(options, text.size());
    boost::json::error_code failure;
    // The final space ends a bare number, so that its text arrives in one piece.
    const std::string padded = !text.empty() && text.back() >= '0' && text.back() <= '9' ? std::string(text) + ' ' : "";
    if (!padded.empty()) text = padded;
    const std::size_t used = parser.write_some(false, text.data(), text.size(), failure);
    if (!failure && used < text.size()) failure = boost::json::error::extra_data;
    if (failure) fail_json(text, used, failure);
    return parser.handler().stack.release();
}

void append_json_string(std::string& out, std::string_view text) {
    out += '"';
    const auto needs_escape = [](unsigned char letter) { return letter < ' ' || letter == '"' || letter == '\\'; };
    const std::size_t size = text.size();
    for (std::size_t runs = 1;; ++runs) {
        if (runs % values_between_checkpoints == 0) checkpoint(size - text.size(), size);
        const std::size_t plain = std::find_if(text.begin(), text.end(), needs_escape) - text.begin();
        out += text.substr(0, plain);
        if (plain == text.size()) break;
        switch (text[plain]) {
        case '"': out += "\\\""; break;
        case '\\': out += "\\\\"; break;
        case '\n': out += "\\n"; break;
        case '\r': out += "\\r"; break;
        case '\t': out += "\\t"; break;
        default: out += fmt::format("\\u{:04x}", static_cast<int>(text[plain]));
        }
        text.remove_prefix(plain + 1);
    }
    out += '"';
}

void append_json_number(std::string& out, double number) {
    if (!std::isfinite(number)) {
        out += "null";
        return;
    }
    std::array<char, 32> digits{};
    const std::string_view written(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
    out += written;
    if (std::none_of(written.begin(), written.end(), [](char letter) { return letter == '.' || letter == 'e'; }))
        out += ".0";
}

void append_json(std::string& out, const Json& value) { append_value(out, value, one_line); }

std::string to_json(const Json& value) {
    std::string out;
    append_json(out, value);
    return out;
}

std::string to_pretty_json(const Json& value) {
    std::string out;
    append_value(out, value, 0);
    return std::move(out) + '\n';
}

double number_of(const Json& value) {
    if (!value.is_number()) fail_type("a number", value);
    return value.to_number<double>();
}

std::int64_t integer_of(const Json& value) {
    boost::json::error_code failure;
    const auto number = value.to_number<std::int64_t>(failure);
    if (failure) fail_type("a whole number", value);
    return number;
}

std::string_view text_of(const Json& value) {
    if (!value.is_string()) fail_type("text", value);
    return value.get_string();
}

std::string_view text_at(const Json& object, std::string_view key) {
    const Json* member = object.is_object() ? object.get_object().if_contains(key) : nullptr;
    return member && member->is_string() ? text_of(*member) : std::string_view();
}

} // namespace diorama
