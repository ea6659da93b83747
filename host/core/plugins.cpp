#include "core/plugins.hpp"

#include "core/host.hpp"
#include "platform/folders.hpp"

#include <diorama/kit/text.hpp>

#include <fmt/format.h>

namespace diorama::host {
namespace {

constexpr std::string_view disabled_key = "diorama.disabledPlugins";

bool names(const std::vector<std::string>& ids, std::string_view id) {
    return std::find(ids.begin(), ids.end(), id) != ids.end();
}

void read_descriptor(PluginFile& plugin) {
    plugin.entry = static_cast<const diorama_plugin*>(plugin.library->data_symbol("diorama_entry"));
    if (!plugin.entry) fail("it is not a Diorama plugin: it does not export diorama_entry");
    const diorama_plugin& entry = *plugin.entry;
    if (entry.abi > DIORAMA_ABI)
        fail("it needs a newer Diorama (it was built for ABI {}, and this host has {})", entry.abi, DIORAMA_ABI);
    if (entry.abi == 0 || !entry.load) fail("its descriptor lacks an ABI or a load function");
    if (optional_text(entry.id) != plugin.id)
        fail("its id is \"{0}\", so its file must be named {0}{1}", optional_text(entry.id),
             platform::library_extension);
    plugin.name = optional_text(entry.name);
    plugin.version = optional_text(entry.version);
    plugin.description = optional_text(entry.description);
    plugin.needs = split(optional_text(entry.needs), ',');
}

// The order matters: nothing of the plugin's may run, or be destroyed, after the state that it refers to.
void dismiss(Owner& owner, void (*unload)()) {
    the().jobs.stop_jobs_of(owner);
    the().documents.suspend_kinds_of(owner);
    the().jobs.stop_jobs_of(owner);
    the().jobs.drop_queued_for(owner);
    the().registry.release_all(owner);
    if (unload) the().log_failure([&] { call_plugin(owner, unload); });
    the().registry.release_all(owner);
    the().jobs.drop_queued_for(owner);
}

} // namespace

Path user_plugin_folder() { return platform::user_folder(platform::UserFolder::data) / "plugins"; }

Json PluginFile::describe() const {
    const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    return JsonObject{{"id", id},
                      {"version", or_null(version)},
                      {"path", or_null(path.string())},
                      {"loaded", loaded()},
                      {"error", or_null(error)}};
}

std::vector<Path> Plugins::folders() const {
    std::vector<Path> wished = options_.folders;
    for (const Path& folder : platform::paths_from_environment("DIORAMA_PLUGIN_PATH")) wished.push_back(folder);
    wished.push_back(user_plugin_folder());
    wished.push_back(platform::install_prefix() / "lib/diorama");
    std::vector<Path> distinct;
    for (const Path& folder : wished)
        if (const Path real = real_path(folder); std::find(distinct.begin(), distinct.end(), real) == distinct.end())
            distinct.push_back(real);
    return distinct;
}

void Plugins::rescan() {
    files_.remove_if([](const PluginFile& plugin) {
        return !plugin.loaded() && (plugin.duplicate || !std::filesystem::exists(plugin.path));
    });
    for (const Path& folder : folders()) {
        std::set<Path> found;
        std::error_code failure;
        for (std::filesystem::directory_iterator entry(folder, failure); !failure && entry != end(entry);
             entry.increment(failure))
            if (entry->path().extension() == platform::library_extension) found.insert(entry->path());
        for (const Path& path : found) {
            const PluginFile* first = find(path.stem().string());
            if (first && first->path == path) continue;
            files_.push_back({.id = path.stem().string(), .path = path, .duplicate = first != nullptr});
            if (first) files_.back().error = fmt::format("it is a duplicate of {}", first->path.string());
        }
    }
}

void Plugins::load_all(PluginOptions options) {
    options_ = std::move(options);
    rescan();
    for (const std::string& id : options_.chosen.value_or(std::vector<std::string>()))
        if (!find(id)) files_.push_back({.id = id});
    for (PluginFile& plugin : files_)
        plugin.wanted = options_.chosen ? names(*options_.chosen, plugin.id) : is_enabled(plugin.id);
    load_wanted();
    for (const PluginFile& plugin : files_) {
        if (plugin.wanted && !plugin.error.empty())
            the().log.notify(DIORAMA_LOG_WARNING,
                             fmt::format("The plugin {} was not loaded: {}",
                                         plugin.path.empty() ? plugin.id : plugin.path.string(), plugin.error));
    }
}

void Plugins::load_wanted() {
    for (const PluginFile& plugin : files_) {
        std::vector<std::string> chain;
        if (plugin.wanted && !plugin.duplicate) try_load(plugin.id, chain);
    }
    the().documents.resume();
}

bool Plugins::try_load(const std::string& id, std::vector<std::string>& chain) {
    PluginFile& plugin = *find(id);
    plugin.wanted = true;
    if (plugin.loaded() || !plugin.error.empty()) return plugin.loaded();
    chain.push_back(id);
    try {
        load_or_throw(plugin, chain);
    } catch (const std::exception& failure) {
        plugin.error = failure.what();
        close_library(plugin);
    }
    chain.pop_back();
    return plugin.loaded();
}

void Plugins::load_or_throw(PluginFile& plugin, std::vector<std::string>& chain) {
    if (plugin.path.empty()) fail("there is no {}{} in any plugin folder", plugin.id, platform::library_extension);
    if (names(options_.held_back, plugin.id)) fail("it crashed the last time, and is held back");
    Owner& owner = the().owner_for(plugin.id);
    owner.data_folder = plugin.path.parent_path() / plugin.id;
    open_library(plugin);
    read_descriptor(plugin);
    for (const std::string& need : plugin.needs) {
        if (names(chain, need))
            fail("its needs form a cycle: {} > {}",
                 fmt::join(std::find(chain.begin(), chain.end(), need), chain.end(), " > "), need);
        if (!find(need)) fail("it needs the plugin {}, which is not installed", need);
        if (!options_.chosen && !is_enabled(need)) fail("it needs the plugin {}, which is disabled", need);
        if (!try_load(need, chain)) fail("it needs the plugin {}, which did not load: {}", need, find(need)->error);
    }
    try {
        std::string error;
        if (!call_plugin(owner, [&] { return plugin.entry->load(&owner, abi::sink(error)); }))
            fail("it failed to start: {}", error.empty() ? "it gave no reason" : error);
    } catch (const Error&) {
        dismiss(owner, nullptr);
        throw;
    }
    plugin.owner = &owner;
    load_order_.push_back(&plugin);
}

// A library that is overwritten while in use crashes, so a run that lasts loads a copy.
void Plugins::open_library(PluginFile& plugin) {
    plugin.stamp = platform::stamp_of(plugin.path);
    const auto open = [&](const Path& file) {
        const platform::Blame blame(plugin.id.c_str());
        plugin.library = std::make_unique<platform::Library>(file);
    };
    if (!options_.in_place && !the().journal.folder().empty()) {
        plugin.private_copy =
            the().journal.folder() / fmt::format("{}-{}{}", plugin.id, ++copies_made_, platform::library_extension);
        try {
            std::filesystem::copy_file(plugin.path, plugin.private_copy);
            return open(plugin.private_copy);
        } catch (const std::exception&) {
            // It may need libraries beside it, or the copy's disk may forbid running code.
        }
    }
    open(plugin.path);
}

void Plugins::close_library(PluginFile& plugin) {
    plugin.entry = nullptr;
    plugin.stayed_in_memory = plugin.library && !plugin.library->unload();
    plugin.library.reset();
    std::error_code ignored;
    std::filesystem::remove(std::exchange(plugin.private_copy, {}), ignored);
}

std::vector<std::string> Plugins::unload_with_dependents(PluginFile& plugin) {
    the().history.require_no_pending_edits();
    for (const PluginFile* other : load_order_)
        if (other->owner->calls_running != 0)
            fail("Plugins cannot be unloaded from inside one; post the command instead");
    std::vector<std::string> leaving{plugin.id};
    for (const PluginFile* other : load_order_)
        if (std::any_of(other->needs.begin(), other->needs.end(),
                        [&](const std::string& need) { return names(leaving, need); }))
            leaving.push_back(other->id);
    std::for_each(leaving.rbegin(), leaving.rend(), [&](const std::string& id) {
        PluginFile& each = get(id);
        if (!each.loaded()) return;
        dismiss(*std::exchange(each.owner, nullptr), each.entry->unload);
        std::erase(load_order_, &each);
        close_library(each);
        if (each.stayed_in_memory)
            the().log.write(
                DIORAMA_LOG_WARNING, id,
                fmt::format("The plugin {} has stopped, but its code stays in memory; see plugin validate", id));
    });
    the().redraw();
    return leaving;
}

void Plugins::unload_all() {
    // The process is ending, so the libraries stay: that is quicker, and leaves leak reports their symbols.
    while (!load_order_.empty()) {
        PluginFile& plugin = *load_order_.back();
        load_order_.pop_back();
        dismiss(*std::exchange(plugin.owner, nullptr), plugin.entry->unload);
        plugin.library->keep_until_exit();
    }
}

void Plugins::load(const std::string& id) {
    rescan();
    PluginFile& plugin = get(id);
    std::erase(options_.held_back, id);
    plugin.wanted = true;
    // Those that failed for want of it may load now.
    for (PluginFile& other : files_)
        if (!other.duplicate && (&other == &plugin || !other.needs.empty())) other.error.clear();
    load_wanted();
    the().redraw();
    if (!plugin.loaded()) fail("The plugin {} was not loaded: {}", id, plugin.error);
}

void Plugins::unload(const std::string& id) {
    for (const std::string& left : unload_with_dependents(get(id)))
        if (left != id) get(left).error = fmt::format("it needs the plugin {}, which is not loaded", id);
    get(id).wanted = false;
    get(id).error.clear();
}

void Plugins::reload(const std::string& id) {
    unload_with_dependents(get(id));
    load(id);
}

PluginFile& Plugins::load_file(const Path& path) {
    const std::string id = path.stem().string();
    if (path.extension() != platform::library_extension)
        fail("A plugin's file is named after its id and ends in {}", platform::library_extension);
    if (PluginFile* other = find(id)) unload_with_dependents(*other);
    files_.remove_if([&](const PluginFile& other) { return other.id == id; });
    files_.push_front({.id = id, .path = path});
    load(id);
    return get(id);
}

bool Plugins::is_enabled(const std::string& id) const { return !names(the().settings.get_texts(disabled_key), id); }

void Plugins::set_enabled(const std::string& id, bool enabled) {
    std::vector<std::string> disabled = the().settings.get_texts(disabled_key);
    std::erase(disabled, id);
    if (!enabled) disabled.push_back(id);
    the().settings.set_texts(disabled_key, disabled);
}

void Plugins::follow_disk(const std::set<Path>& written) {
    std::vector<std::string> changed;
    for (const PluginFile& plugin : files_) {
        // Another may be half written, and would crash in loading.
        if (!written.empty() && !written.contains(plugin.path) && !written.contains(real_path(plugin.path)) &&
            !written.contains(plugin.path.parent_path()))
            continue;
        const platform::FileStamp stamp = platform::stamp_of(plugin.path);
        const bool was_opened = plugin.stamp != platform::FileStamp{};
        if (plugin.wanted && !plugin.duplicate && was_opened && stamp[0] != 0 && stamp != plugin.stamp)
            changed.push_back(plugin.id);
    }
    for (const std::string& id : changed) {
        the().log_failure([&] {
            reload(id);
            the().log.notify(DIORAMA_LOG_INFO, fmt::format("Reloaded the plugin {}", id));
        });
    }
}

std::vector<const PluginFile*> Plugins::listed() const {
    std::vector<const PluginFile*> shown;
    for (const PluginFile& plugin : files_)
        if (!options_.chosen || plugin.wanted || names(*options_.chosen, plugin.id)) shown.push_back(&plugin);
    std::stable_sort(shown.begin(), shown.end(), [](const auto* a, const auto* b) { return a->id < b->id; });
    return shown;
}

PluginFile* Plugins::find(std::string_view id) {
    const auto found = std::find_if(files_.begin(), files_.end(),
                                    [&](const PluginFile& plugin) { return plugin.id == id && !plugin.duplicate; });
    return found == files_.end() ? nullptr : &*found;
}

PluginFile& Plugins::get(const std::string& id) {
    if (PluginFile* plugin = find(id)) return *plugin;
    fail("There is no plugin \"{}\"", id);
}

} // namespace diorama::host
