#include "core/settings.hpp"

#include "core/host.hpp"
#include "core/utf8.hpp"
#include "platform/folders.hpp"
#include "platform/staged_file.hpp"

namespace diorama::host {
namespace {

constexpr std::uintmax_t settings_size_limit = 16 << 20;

Path settings_file() { return platform::user_folder(platform::UserFolder::config) / "settings.json"; }

JsonObject read_settings() {
    std::error_code ignored;
    if (!std::filesystem::exists(settings_file(), ignored)) return {};
    try {
        const Json parsed = parse_json(read_file(settings_file(), settings_size_limit));
        if (!parsed.is_object()) fail("it is not a JSON object");
        return parsed.get_object();
    } catch (const Error& failure) {
        const Path aside = unused_path(settings_file().string() + ".broken");
        std::filesystem::rename(settings_file(), aside, ignored);
        the().log.notify(DIORAMA_LOG_WARNING, fmt::format("The settings could not be read ({}), and are kept as {}",
                                                          failure.what(), aside.string()));
        return {};
    }
}

} // namespace

JsonObject& Settings::values() {
    if (!values_) values_ = read_settings();
    return *values_;
}

const Json& Settings::get(std::string_view key) {
    static const Json unset;
    const Json* found = values().if_contains(key);
    return found ? *found : unset;
}

void Settings::report(std::string_view key, std::string_view cause) {
    if (reported_.emplace(key).second)
        the().log.notify(DIORAMA_LOG_WARNING,
                         fmt::format("{}: \"{}\" is ignored: {}", settings_file().string(), key, cause));
}

std::vector<std::string> Settings::get_texts(std::string_view key) {
    const auto texts_of = [](const Json& value) {
        if (!value.is_array()) fail("expected a list");
        std::vector<std::string> texts;
        for (const Json& element : value.get_array()) texts.emplace_back(text_of(element));
        return texts;
    };
    return read(key, texts_of).value_or(std::vector<std::string>());
}

void Settings::set(std::string_view key, const Json& value) {
    if (get(key) == value || !is_utf8(to_json(value))) return;
    changed_[key] = value;
    values()[key] = changed_[key];
}

void Settings::set_texts(std::string_view key, const std::vector<std::string>& texts) {
    set(key, JsonArray(texts.begin(), texts.end()));
}

void Settings::save() {
    if (changed_.empty()) return;
    JsonObject merged = read_settings();
    for (const auto& [key, value] : std::exchange(changed_, {})) merged[key] = value;
    the().log_failure([&] { platform::replace_file(settings_file(), to_pretty_json(merged), false); });
}

} // namespace diorama::host
