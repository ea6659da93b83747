// The user's settings: one JSON object, read at first use.
#pragma once

#include <diorama/kit/error.hpp>
#include <diorama/kit/json.hpp>

#include <optional>
#include <set>

namespace diorama::host {

class Settings {
public:
    // Null if it was never set.
    const Json& get(std::string_view key);
    // What `reader` makes of the value. If it throws, the user is told once and the setting counts as unset.
    template <class Reader>
    auto read(std::string_view key, Reader&& reader) -> std::optional<decltype(reader(get(key)))> {
        try {
            if (!get(key).is_null()) return reader(get(key));
        } catch (const Error& failure) {
            report(key, failure.what());
        }
        return std::nullopt;
    }
    // The texts of an array.
    std::vector<std::string> get_texts(std::string_view key);
    void set(std::string_view key, const Json& value);
    void set_texts(std::string_view key, const std::vector<std::string>& texts);
    // Writes what changed here over what the file holds now, so that two hosts keep each other's changes.
    void save();

private:
    JsonObject& values();
    void report(std::string_view key, std::string_view cause);

    std::optional<JsonObject> values_;
    JsonObject changed_;
    std::set<std::string> reported_;
};

} // namespace diorama::host
