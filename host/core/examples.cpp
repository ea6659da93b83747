#include "core/examples.hpp"

#include "core/host.hpp"
#include "platform/folders.hpp"
#include "platform/staged_file.hpp"

#include <diorama/kit/files.hpp>
#include <diorama/kit/json_text.hpp>

namespace diorama::host {
namespace {

// The user edits the copy, so a path that leaves the folder would have them save somewhere else.
Path path_within(JsonNode node) {
    Path path = Path(node.text_or()).lexically_normal();
    if (path.is_absolute() || (!path.empty() && *path.begin() == ".."))
        node.fail("it leads out of the examples folder");
    return path;
}

} // namespace

std::vector<Example> read_examples(const std::string& plugin, const Path& folder) {
    const auto parse = [&](const std::string& bytes) {
        const JsonText text(bytes);
        std::vector<Example> examples;
        for (const JsonNode entry : text.root().array())
            examples.push_back({plugin, std::string(entry.object()["title"].text_or()),
                                std::string(entry["description"].text_or()), folder, path_within(entry["path"]),
                                path_within(entry["picture"])});
        return examples;
    };
    return parse_file(folder / "examples.json", parse, 1 << 20);
}

std::vector<Example> examples_of_loaded_plugins() {
    std::vector<Example> examples;
    for (const PluginFile* plugin : the().plugins.listed()) {
        if (!plugin->loaded()) continue;
        const Path folder = plugin->owner->data_folder / "examples";
        if (std::error_code ignored; !std::filesystem::exists(folder / "examples.json", ignored)) continue;
        try {
            for (Example& example : read_examples(plugin->id, folder)) examples.push_back(std::move(example));
        } catch (const Error& failure) {
            the().log.write(DIORAMA_LOG_WARNING, plugin->id, failure.what());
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
