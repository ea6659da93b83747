// The user's settings: one JSON object, read at first use.
#pragma once

#include <diorama/kit/json.hpp>

#include <optional>

namespace diorama::host {

class Settings {
public:
    // Null if it was never set.
    const Json& get(std::string_view key);
    // The texts of an array.
    std::vector<std::string> get_texts(std::string_view key);
    void set(std::string_view key, const Json& value);
    void set_texts(std::string_view key, const std::vector<std::string>& texts);
    // Writes what changed here over what the file holds now, so that two hosts keep each other's changes.
    void save();

private:
    JsonObject& values();

    std::optional<JsonObject> values_;
    JsonObject changed_;
};

} // namespace diorama::host
