// Writes a command's result as text, for one that is too large to build as values.
#pragma once

#include <diorama/kit/json.hpp>

namespace diorama::prefab {

// The key is empty in a list, and needs no escapes.
class ResultText {
public:
    explicit ResultText(std::size_t expected_size = 0) {
        text_.reserve(expected_size);
        text_ += '{';
    }

    void open_list(std::string_view key = {}) { start(key) += '['; }
    void close_list() { text_ += ']'; }
    void open_object() { start({}) += '{'; }
    void close_object() { text_ += '}'; }
    void add_text(std::string_view key, std::string_view text) { append_json_string(start(key), text); }
    void add_text_or_null(std::string_view key, std::string_view text) {
        if (text.empty()) add(key, nullptr);
        else add_text(key, text);
    }
    void add(std::string_view key, const Json& value) { append_json(start(key), value); }
    // For a value that the caller appends.
    std::string& start(std::string_view key) {
        if (text_.back() != '{' && text_.back() != '[') text_ += ',';
        if (!key.empty()) text_.append(1, '"').append(key).append("\":");
        return text_;
    }
    std::string finish() { return std::move(text_ += '}'); }

private:
    std::string text_;
};

} // namespace diorama::prefab
