// The small tables: events, assets, files, settings, log and clipboard.
#pragma once

#include <diorama/cpp/core.hpp>

namespace diorama {

inline diorama_handle subscribe(std::string_view topic,
                                std::function<void(std::string_view topic, const Json& payload)> hear) {
    using Listener = decltype(hear);
    const auto deliver = [](void* data, diorama_str heard, diorama_str payload) {
        abi::attempt_and_notify([&] {
            (*static_cast<Listener*>(data))(abi::view(heard),
                                            payload.size != 0 ? parse_json(abi::view(payload)) : Json());
        });
    };
    return abi::tables.events->subscribe(abi::tables.host, abi::str(topic), abi::context(std::move(hear)), deliver);
}
inline void emit_event(std::string_view topic, const Json& payload) {
    abi::tables.events->emit(abi::str(topic), abi::str(to_json(payload)));
}
inline void post_event(std::string_view topic, const Json& payload) {
    abi::tables.events->post(abi::str(topic), abi::str(to_json(payload)));
}
inline bool is_heard(std::string_view topic) { return abi::tables.events->is_heard(abi::str(topic)); }

struct Asset {
    Path path;
    std::string kind;
    std::uint64_t size = 0;
    std::int64_t modified = 0;
};

inline diorama_handle add_asset_kind(const diorama_asset_kind& kind) {
    return abi::checked(abi::tables.assets->add_kind, abi::tables.host, &kind);
}
inline Path project_folder() {
    std::string path;
    abi::tables.assets->project(abi::sink(path));
    return path;
}
inline std::vector<Asset> scan_assets(const Path& folder, std::string_view kind = {}) {
    std::vector<Asset> assets;
    abi::tables.assets->scan(
        abi::str(folder.string()), abi::str(kind), &assets, [](void* data, const diorama_asset* found) {
            static_cast<std::vector<Asset>*>(data)->push_back(
                {abi::view(found->path), std::string(abi::view(found->kind)), found->size, found->modified});
        });
    return assets;
}
[[nodiscard]] inline Owned watch_folder(const Path& folder) {
    return Owned(abi::tables.assets->watch(abi::tables.host, abi::str(folder.string())));
}

inline void write_file(const Path& path, std::string_view bytes, std::uint32_t flags = 0) {
    abi::checked(abi::tables.files->write, abi::str(path.string()), abi::str(bytes), flags);
}
// `which` is a DIORAMA_FOLDER_ value.
inline Path plugin_folder(std::uint32_t which) {
    std::string path;
    abi::tables.files->folder(abi::tables.host, which, abi::sink(path));
    return path;
}
// `mode` is a DIORAMA_CHOOSE_ value.
inline void choose_path(std::uint32_t mode, std::string_view title, std::string_view extensions,
                        std::function<void(const Path&)> chosen) {
    using Chosen = decltype(chosen);
    abi::tables.files->choose(abi::tables.host, mode, abi::str(title), abi::str(extensions),
                              abi::context(std::move(chosen)), [](void* data, diorama_str path) {
                                  abi::attempt_and_notify([&] { (*static_cast<Chosen*>(data))(abi::view(path)); });
                              });
}

inline Json setting(std::string_view key, const Json& fallback = {}) {
    std::string json;
    return abi::tables.settings->get(abi::tables.host, abi::str(key), abi::sink(json)) ? parse_json(json) : fallback;
}
inline void set_setting(std::string_view key, const Json& value) {
    abi::tables.settings->set(abi::tables.host, abi::str(key), abi::str(to_json(value)));
}

enum class Level : std::uint32_t {
    debug = DIORAMA_LOG_DEBUG,
    info = DIORAMA_LOG_INFO,
    warning = DIORAMA_LOG_WARNING,
    error = DIORAMA_LOG_ERROR,
};

inline void log_message(Level level, std::string_view text) {
    abi::tables.log->write(abi::tables.host, static_cast<std::uint32_t>(level), abi::str(text));
}
inline void notify(Level level, std::string_view text) {
    abi::tables.log->notify(abi::tables.host, static_cast<std::uint32_t>(level), abi::str(text));
}

inline std::string clipboard() {
    std::string text;
    abi::tables.clipboard->get(abi::sink(text));
    return text;
}
inline void set_clipboard(std::string_view text) { abi::tables.clipboard->set(abi::str(text)); }

} // namespace diorama
