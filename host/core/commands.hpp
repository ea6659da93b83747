// The commands that are registered, and how one is run.
#pragma once

#include "core/arguments.hpp"
#include "core/document.hpp"
#include "core/jobs.hpp"

namespace diorama::host {

struct MenuPlace {
    std::string menu;
    int group = 0;
};

struct CommandEntry : Entry {
    using Entry::Entry;

    std::string id;
    std::string title;
    std::string help;
    std::string icon;
    std::string shortcut;
    Kinds kinds;
    std::uint32_t flags = 0;
    std::vector<ParameterEntry> parameters;
    std::vector<MenuPlace> menus;
    decltype(diorama_command::run) run = nullptr;
    decltype(diorama_command::state) state = nullptr;
    bool path_names_document = false;

    bool has(std::uint32_t flag) const { return (flags & flag) != 0; }
    std::string plain_title() const { return title.substr(0, title.rfind("…")); }
    const ParameterEntry* parameter(std::string_view name) const;
    bool applies_to(const OpenDocument* document) const;
    // DIORAMA_STATE_ bits.
    std::uint32_t state_for(const OpenDocument* document) const;
    Json describe() const;
};

struct Request {
    std::string id;
    diorama_document document = 0;
    JsonObject arguments;
    bool by_user = false; // picked from a menu or the palette, so its result is shown if nothing else comes of it
};

class Commands {
public:
    using Present = std::function<void(const Outcome&)>;

    diorama_handle add(Owner& owner, const diorama_command& command);
    const Shelf<CommandEntry>& all() const { return commands_; }

    // Never throws. With `present`, a job that ends the command runs in the background; its outcome, or else the
    // command's, goes there.
    Outcome run(Request request, const Present& present = {});
    // Starts a job; one that ends the running command is kept until that returns.
    diorama_handle start_job(Owner& owner, const diorama_job& job);

private:
    Outcome run_checked(const CommandEntry& command, Request request);
    OpenDocument* choose_document(const CommandEntry& command, const Request& request) const;

    Shelf<CommandEntry> commands_;
    std::vector<std::shared_ptr<JobEntry>> ending_jobs_; // one for each command running, null if it started none
};

} // namespace diorama::host
