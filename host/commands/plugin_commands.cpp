#include "commands/built_in.hpp"
#include "commands/validation.hpp"
#include "core/host.hpp"
#include "platform/folders.hpp"
#include "platform/staged_file.hpp"

#include <diorama/cpp/commands.hpp>

namespace diorama::host {
namespace {

Json list_plugins(Call&) {
    JsonArray all;
    for (const PluginFile* plugin : the().plugins.listed()) all.push_back(plugin->describe());
    return JsonObject{{"plugins", std::move(all)}};
}

Json list_commands(Call&) {
    auto commands = the().commands.all().snapshot();
    std::sort(commands.begin(), commands.end(), [](const auto& a, const auto& b) { return a->id < b->id; });
    JsonArray all;
    for (const auto& command : commands) all.push_back(command->describe());
    return JsonObject{{"commands", std::move(all)}};
}

Json install_plugin(Call& call) {
    namespace fs = std::filesystem;
    const Path source = call.path("path");
    const std::string id = source.stem().string();
    const std::string bytes = read_file(source);
    // One that does not load is refused before it can replace one that does.
    the().plugins.load_file(source);
    the().plugins.unload(id);

    const Path installed = user_plugin_folder() / source.filename();
    platform::replace_file(installed, bytes);
    const Path data = source.parent_path() / id;
    if (fs::is_directory(data) && real_path(data) != real_path(user_plugin_folder() / id)) {
        fs::remove_all(user_plugin_folder() / id);
        fs::copy(data, user_plugin_folder() / id, fs::copy_options::recursive);
    }
    the().plugins.set_enabled(id, true);
    JsonObject result = the().plugins.load_file(real_path(installed)).describe().as_object();
    result["message"] = fmt::format("Installed the plugin {}", id);
    return result;
}

Json remove_plugin(Call& call) {
    const std::string id = call.text("id");
    const Path installed = real_path(user_plugin_folder()) / (id + std::string(platform::library_extension));
    const PluginFile& plugin = the().plugins.get(id);
    if (!std::filesystem::exists(installed))
        fail("The plugin {} is not in your own folder, but at {}. It can be disabled", id, plugin.path.string());
    if (plugin.path == installed) the().plugins.unload(id);
    std::filesystem::remove(installed);
    std::filesystem::remove_all(user_plugin_folder() / id);
    the().plugins.set_enabled(id, true);
    the().plugins.rescan();
    return JsonObject{{"removed", installed.string()}, {"message", fmt::format("Removed the plugin {}", id)}};
}

Json switch_plugin(Call& call, bool enabled) {
    const std::string id = call.text("id");
    the().plugins.rescan();
    the().plugins.set_enabled(the().plugins.get(id).id, enabled);
    if (enabled) the().plugins.load(id);
    else the().plugins.unload(id);
    return the().plugins.get(id).describe();
}

Json reload_plugin(Call& call) {
    the().plugins.reload(call.text("id"));
    const PluginFile& plugin = the().plugins.get(call.text("id"));
    JsonObject result = plugin.describe().as_object();
    result["unloaded"] = !plugin.stayed_in_memory;
    result["registrations"] = the().registry.size();
    result["message"] = fmt::format("Reloaded the plugin {}", plugin.id);
    return result;
}

Json validate_plugin_file(Call& call) {
    const JsonObject report = validate_plugin(call.path("path"));
    for (const Json& problem : report.at("problems").as_array())
        if (text_at(problem, "severity") == "error") call.found_errors();
    return report;
}

} // namespace

void add_plugin_commands() {
    const Parameter id{"id", Type::text, "The plugin", required | positional};
    const Parameter file{
        "path", Type::path, "The plugin's file", required | positional, "", std::string(platform::library_extension)};
    constexpr std::uint32_t hidden = DIORAMA_COMMAND_HIDDEN;
    add_command({.id = "plugin.list",
                 .title = "List Plugins",
                 .help = "Lists the plugins found, and why any did not load.",
                 .flags = hidden,
                 .run = list_plugins});
    add_command({.id = "command.list",
                 .title = "List Commands",
                 .help = "Lists every command with its parameters.",
                 .flags = hidden,
                 .run = list_commands});
    add_command({.id = "plugin.install",
                 .title = "Install Plugin…",
                 .help = "Copies a plugin, and its data folder, to your own plugin folder.",
                 .parameters = {file},
                 .icon = "plug",
                 .run = install_plugin});
    add_command({.id = "plugin.remove",
                 .title = "Remove Plugin",
                 .help = "Deletes a plugin from your own plugin folder.",
                 .flags = hidden,
                 .parameters = {id},
                 .run = remove_plugin});
    add_command({.id = "plugin.enable",
                 .title = "Enable Plugin",
                 .help = "Loads a plugin, now and at every start.",
                 .flags = hidden,
                 .parameters = {id},
                 .run = [](Call& call) { return switch_plugin(call, true); }});
    add_command({.id = "plugin.disable",
                 .title = "Disable Plugin",
                 .help = "Unloads a plugin until it is enabled. Its documents keep their edits.",
                 .flags = hidden,
                 .parameters = {id},
                 .run = [](Call& call) { return switch_plugin(call, false); }});
    add_command({.id = "plugin.reload",
                 .title = "Reload Plugin",
                 .help = "Loads a plugin's file again, keeping documents and unsaved edits.",
                 .flags = hidden,
                 .parameters = {id},
                 .run = reload_plugin});
    add_command({.id = "plugin.validate",
                 .title = "Validate Plugin",
                 .help = "Tries a plugin's life cycle, exports, commands, documents and panels with no display.",
                 .flags = hidden,
                 .parameters = {file},
                 .run = validate_plugin_file});
}

} // namespace diorama::host
