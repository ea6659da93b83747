#include "cli/readable.hpp"

#include <diorama/kit/progress.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace diorama::host {
namespace {

bool is_flat(const Json& value) {
    if (const JsonArray* array = value.if_array())
        return std::all_of(array->begin(), array->end(), [](const Json& each) {
            return each.is_number() || (each.is_string() && each.get_string().size() < 24);
        });
    return !value.is_object() || value.get_object().empty();
}

// Control characters in a file's text must not reach the terminal.
std::string flat_text(const Json& value) {
    if (value.is_null()) return "-";
    if (value.is_bool()) return value.get_bool() ? "yes" : "no";
    if (value.is_structured() && (value.is_array() ? value.get_array().empty() : value.get_object().empty()))
        return "none";
    std::string text = value.is_string() ? std::string(text_of(value)) : to_json(value);
    std::replace_if(
        text.begin(), text.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
    return text;
}

bool append_table(std::string& out, const JsonArray& records, const std::string& indent) {
    std::vector<std::pair<std::string, std::size_t>> columns;
    for (const Json& record : records) {
        checkpoint(&record - records.data(), 2 * records.size());
        if (!record.is_object()) return false;
        for (const auto& [key, value] : record.get_object()) {
            if (!is_flat(value)) return false;
            const std::string name(key);
            auto column =
                std::find_if(columns.begin(), columns.end(), [&](const auto& each) { return each.first == name; });
            if (column == columns.end()) column = columns.insert(column, {name, name.size()});
            column->second = std::max(column->second, flat_text(value).size());
        }
    }
    const auto append_row = [&](const JsonObject* record) {
        out += indent;
        for (const auto& [name, width] : columns) {
            const Json* value = record ? record->if_contains(name) : nullptr;
            out += fmt::format("{:<{}}  ", record ? flat_text(value ? *value : Json()) : name, width);
        }
        out.erase(out.find_last_not_of(' ') + 1) += '\n';
    };
    append_row(nullptr);
    for (const Json& record : records) {
        checkpoint(records.size() + (&record - records.data()), 2 * records.size());
        append_row(&record.get_object());
    }
    return true;
}

void append_readable(std::string& out, const Json& value, const std::string& indent) {
    const auto append_entry = [&](const std::string& lead, const Json& entry) {
        out += indent + lead + (is_flat(entry) ? " " + flat_text(entry) : "") + '\n';
        if (!is_flat(entry)) append_readable(out, entry, indent + "  ");
    };
    if (value.is_object()) {
        for (const auto& [key, member] : value.get_object()) append_entry(flat_text(Json(key)) + ':', member);
    } else if (!append_table(out, value.as_array(), indent)) {
        const JsonArray& elements = value.get_array();
        for (const Json& element : elements) {
            checkpoint(&element - elements.data(), elements.size());
            append_entry("-", element);
        }
    }
}

} // namespace

std::string readable(const Json& result) {
    std::string out;
    append_readable(out, result, "");
    return out;
}

} // namespace diorama::host
