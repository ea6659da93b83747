#include "core/examples.hpp"

#include "core/host.hpp"
#include "platform/folders.hpp"

namespace diorama::host {

std::vector<Example> examples_of_loaded_plugins() {
    std::vector<Example> examples;
    for (const PluginFile* plugin : the().plugins.listed()) {
        if (!plugin->loaded()) continue;
        const Path folder = plugin->owner->data_folder / "examples";
        if (std::error_code ignored; !std::filesystem::exists(folder / "examples.json", ignored)) continue;
        try {
            const Json listed = parse_json(read_file(folder / "examples.json"));
            for (const Json& example : listed.as_array())
                examples.push_back({plugin->id, std::string(text_at(example, "title")),
                                    std::string(text_at(example, "description")), folder, text_at(example, "path"),
                                    text_at(example, "picture")});
        } catch (const std::exception& failure) {
            the().log.write(DIORAMA_LOG_WARNING, plugin->id,
                            fmt::format("{}: {}", (folder / "examples.json").string(), failure.what()));
        }
    }
    return examples;
}

Path private_copy_of(const Example& example) {
    Path copy = platform::user_folder(platform::UserFolder::data) / "examples" / example.plugin;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(example.folder)) {
        const Path target = copy / entry.path().lexically_relative(example.folder);
        if (entry.is_regular_file() && !std::filesystem::exists(target))
            platform::replace_file(target, read_file(entry), false);
    }
    return copy;
}

} // namespace diorama::host
