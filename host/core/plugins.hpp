// Finding, loading and unloading plugins.
#pragma once

#include "core/registry.hpp"
#include "platform/file.hpp"
#include "platform/library.hpp"

#include <list>
#include <set>

namespace diorama::host {

struct PluginFile {
    std::string id;
    Path path;
    bool duplicate = false; // of one found earlier
    bool wanted = false;    // chosen, or needed by one that was
    std::string error;

    // Known once it has been opened.
    std::string name;
    std::string version;
    std::string description;
    std::vector<std::string> needs;

    Owner* owner = nullptr; // while loaded
    const diorama_plugin* entry = nullptr;
    std::unique_ptr<platform::Library> library;
    Path private_copy;
    platform::FileStamp stamp{};
    bool stayed_in_memory = false;

    bool loaded() const { return owner != nullptr; }
    Json describe() const;
};

struct PluginOptions {
    std::optional<std::vector<std::string>> chosen; // else all that are not disabled
    std::vector<Path> folders;
    std::vector<std::string> held_back; // for this run, because they crashed the last one
    bool in_place = false;
};

Path user_plugin_folder();

class Plugins {
public:
    void load_all(PluginOptions options);
    void unload_all();

    // These take along the plugins that need it, and throw with the reason.
    void load(const std::string& id);
    void unload(const std::string& id);
    void reload(const std::string& id);
    // Loads one file, whatever else has its id.
    PluginFile& load_file(const Path& path);
    void set_enabled(const std::string& id, bool enabled);
    bool is_enabled(const std::string& id) const;

    void rescan();
    // Reloads those whose files have changed, of those named or in a folder named. No names stand for all.
    void follow_disk(const std::set<Path>& written);
    std::vector<Path> folders() const;

    // With --plugins, only those chosen or needed.
    std::vector<const PluginFile*> listed() const;
    PluginFile* find(std::string_view id);
    PluginFile& get(const std::string& id);

private:
    bool try_load(const std::string& id, std::vector<std::string>& chain);
    void load_or_throw(PluginFile& plugin, std::vector<std::string>& chain);
    void open_library(PluginFile& plugin);
    static void close_library(PluginFile& plugin);
    std::vector<std::string> unload_with_dependents(PluginFile& plugin);
    void load_wanted();

    PluginOptions options_;
    std::list<PluginFile> files_;
    std::vector<PluginFile*> load_order_;
    unsigned copies_made_ = 0;
};

} // namespace diorama::host
