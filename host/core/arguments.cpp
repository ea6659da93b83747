#include "core/arguments.hpp"

#include "core/assets.hpp"
#include "core/utf8.hpp"

#include <diorama/kit/text.hpp>

#include <fmt/format.h>

namespace diorama::host {
namespace {

constexpr std::array type_names{"text", "integer", "number", "boolean", "json", "path", "output path", "list"};

JsonArray list_from_text(std::string_view text) {
    if (trimmed(text).starts_with('[')) return parse_json(text).as_array();
    const std::vector<std::string> parts = split(text, ',');
    return JsonArray(parts.begin(), parts.end());
}

bool is_hexadecimal(const ParameterEntry& parameter) {
    return (parameter.type == DIORAMA_TYPE_INTEGER || parameter.type == DIORAMA_TYPE_LIST) &&
           parameter.choices.size() == 1 && parameter.choices[0] == "hex";
}

// People type what an editor shows them, and a shell's loop counts in decimal.
void refuse_unmarked_digits(std::string_view text) {
    for (const std::string& part : split(text, ',')) {
        const bool is_digits = part.find_first_not_of("0123456789") == std::string::npos;
        if (const auto number = parse_integer(part); is_digits && number > 9)
            fail("{0} may be hexadecimal or not: write 0x{0}, or 0x{1:X} for decimal {1}", part, *number);
    }
}

Json convert_text(const ParameterEntry& parameter, std::string_view text) {
    if (!parameter.is_path() && !is_utf8(text)) fail("it is not UTF-8 text");
    if (is_hexadecimal(parameter)) refuse_unmarked_digits(text);
    switch (parameter.type) {
    case DIORAMA_TYPE_INTEGER: return typed_integer(text);
    case DIORAMA_TYPE_NUMBER:
        if (const auto number = parse_number(text)) return *number;
        fail("expected a number, such as 1.5, not \"{}\"", text);
    case DIORAMA_TYPE_BOOLEAN:
        if (const std::string word = lower_case(text); word == "true" || word == "false" || word == "1" || word == "0")
            return word == "true" || word == "1";
        fail("expected true or false, not \"{}\"", text);
    case DIORAMA_TYPE_PATH:
    case DIORAMA_TYPE_OUTPUT_PATH:
        if (text.empty() || text.find('\0') != std::string_view::npos) fail("expected a path");
        require_utf8_name(std::filesystem::absolute(text));
        return Json(std::filesystem::absolute(text).string());
    case DIORAMA_TYPE_LIST: return list_from_text(text);
    default:
        if (parameter.choices.empty()) return Json(text);
        for (const std::string& choice : parameter.choices)
            if (lower_case(choice) == lower_case(text)) return Json(choice);
        fail("expected one of {}, not \"{}\"", fmt::join(parameter.choices, ", "), text);
    }
}

Json convert_value(const ParameterEntry& parameter, Json value) {
    if (parameter.type == DIORAMA_TYPE_JSON) return value;
    if (value.is_string()) return convert_text(parameter, value.get_string());
    if (parameter.type == DIORAMA_TYPE_INTEGER) return integer_of(value);
    if (parameter.type == DIORAMA_TYPE_NUMBER) return number_of(value);
    if (parameter.type == DIORAMA_TYPE_LIST) return value.is_array() ? std::move(value) : Json(JsonArray(1, value));
    return convert_text(parameter, value.is_structured() ? std::string(text_of(value)) : to_json(value));
}

} // namespace

ParameterEntry ParameterEntry::from(const diorama_parameter& parameter) {
    ParameterEntry entry{optional_text(parameter.name),
                         parameter.type,
                         parameter.flags,
                         optional_text(parameter.help),
                         {},
                         split(optional_text(parameter.choices), ',')};
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    if (entry.name.empty() || entry.name.starts_with('-') || entry.name.find_first_not_of(letters) != std::string::npos)
        fail("\"{}\" cannot name a parameter", entry.name);
    if (entry.type >= type_names.size()) fail("--{} has an unknown type", entry.name);
    if (const std::string fallback = optional_text(parameter.fallback); !fallback.empty()) {
        try {
            entry.fallback = parse_json(fallback);
        } catch (const Error&) {
            fail("the fallback of --{} is not JSON", entry.name);
        }
    }
    return entry;
}

const char* ParameterEntry::type_name() const { return type_names.at(type); }

std::vector<std::string> ParameterEntry::extensions() const {
    return parse_extensions(fmt::format("{}", fmt::join(choices, ",")));
}

Json ParameterEntry::describe() const {
    JsonObject described{{"name", name}, {"type", type_name()}, {"required", required()}, {"help", help}};
    if (positional()) described["positional"] = true;
    if (fallback) described["default"] = *fallback;
    if (!choices.empty()) described["choices"] = JsonArray(choices.begin(), choices.end());
    return described;
}

Json ParameterEntry::from_typed_text(std::string_view text) const {
    if (type != DIORAMA_TYPE_JSON) return converted(Json(text));
    try {
        return parse_json(text);
    } catch (const Error& failure) {
        fail_usage("--{} is not JSON ({}). Text needs quotes of its own, as in '\"hello\"'", name, failure.what());
    }
}

Json ParameterEntry::converted(Json value) const {
    try {
        return convert_value(*this, std::move(value));
    } catch (const Error& failure) {
        fail_usage("--{}: {}", name, failure.what());
    }
}

JsonObject check_arguments(const std::vector<ParameterEntry>& parameters, JsonObject given) {
    JsonObject checked;
    for (const ParameterEntry& parameter : parameters) {
        Json* value = given.if_contains(parameter.name);
        if (value && (!value->is_null() || parameter.type == DIORAMA_TYPE_JSON))
            checked[parameter.name] = parameter.converted(std::move(*value));
        else if (parameter.fallback) checked[parameter.name] = parameter.converted(*parameter.fallback);
        else if (parameter.required()) fail_usage("--{} is required", parameter.name);
        given.erase(parameter.name);
    }
    if (const Json* yes = given.if_contains("yes")) checked["yes"] = *yes == true;
    given.erase("yes");
    if (given.empty()) return checked;
    std::string known;
    for (const ParameterEntry& parameter : parameters) known += (known.empty() ? "; it takes " : ", ") + parameter.name;
    fail_usage("There is no parameter \"{}\"{}", std::string_view(given.begin()->key()), known);
}

} // namespace diorama::host
