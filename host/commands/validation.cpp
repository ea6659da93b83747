#include "commands/validation.hpp"

#include "core/examples.hpp"
#include "core/host.hpp"
#include "window/drawing_tables.hpp"

#include <fmt/format.h>

namespace diorama::host {
namespace {

class Validation {
public:
    explicit Validation(const Path& file) : file_(file), id_(file.stem().string()) {}

    JsonObject run() {
        if (attempt("Loading", [&] { owner_ = the().plugins.load_file(file_).owner; })) {
            check_descriptor();
            check_commands();
            try_with(nullptr);
            for (const auto& kind : the().documents.kinds().snapshot()) try_blank(*kind);
            for (const Example& example : examples_of_loaded_plugins()) try_example(example);
            check_life_cycle();
        }
        return {{"id", id_},
                {"commands", commands_},
                {"panels", panels_.size()},
                {"documents", documents_},
                {"problems", problems_}};
    }

private:
    void report(const char* severity, const std::string& message) {
        const Json problem = JsonObject{{"severity", severity}, {"message", message}};
        if (std::find(problems_.begin(), problems_.end(), problem) == problems_.end()) problems_.push_back(problem);
    }

    template <class Action>
    bool attempt(const std::string& what, Action&& action) {
        std::string error;
        const bool worked = abi::attempt(abi::sink(error), action) == DIORAMA_DONE;
        if (!worked) report("error", fmt::format("{}: {}", what, error));
        return worked;
    }

    void check_descriptor() {
        const PluginFile& plugin = the().plugins.get(id_);
        if (plugin.name.empty() || plugin.version.empty())
            report("warning", "Its descriptor lacks a name or a version");
        std::vector<std::string> extra = platform::exported_symbols(file_);
        std::erase(extra, "diorama_entry");
        if (!extra.empty())
            report(
                "error",
                fmt::format("It exports {} symbols besides diorama_entry, such as {}. Link with the SDK's exports.map",
                            extra.size(), extra.front()));
    }

    // Commands are not run, since they may write files.
    void check_commands() {
        for (const auto& command : the().commands.all().snapshot()) {
            if (&command->owner != owner_) continue;
            ++commands_;
            if (command->title == command->id)
                report("warning", fmt::format("The command {} has no title", command->id));
            if (!command->shortcut.empty() && !is_valid_shortcut(command->shortcut))
                report("error",
                       fmt::format("The shortcut \"{}\" of {} names an unknown key", command->shortcut, command->id));
            if (!command->icon.empty() && !is_known_icon(command->icon))
                report("warning", fmt::format("The icon \"{}\" of {} is unknown", command->icon, command->id));
            for (const std::string& kind : command->kinds.ids())
                if (kind != "*" && kind != "none" && kind != "project" && !the().documents.kinds().find(kind))
                    report("warning",
                           fmt::format("It has commands for the kind \"{}\", which no loaded plugin opens", kind));
            for (const ParameterEntry& parameter : command->parameters)
                if (parameter.fallback)
                    attempt("The fallback in " + command->id, [&] { parameter.converted(*parameter.fallback); });
        }
    }

    void try_blank(const KindEntry& kind) {
        if (&kind.owner != owner_ || !kind.table.blank) return;
        attempt(fmt::format("A new {} file", kind.id), [&] {
            std::string bytes;
            call_plugin(kind.owner,
                        [&] { kind.table.blank(kind.context.data, abi::str("Untitled"), abi::sink(bytes)); });
            try_document(the().documents.open(the().journal.folder() / ("Untitled" + kind.extensions.front()),
                                              std::make_shared<Content>(bytes)));
        });
    }

    void try_example(const Example& example) {
        const std::vector<std::string>& needs = the().plugins.get(id_).needs;
        if (example.plugin != id_ && std::find(needs.begin(), needs.end(), example.plugin) == needs.end()) return;
        const Path path = example.folder / example.path;
        if (!std::filesystem::is_directory(path))
            attempt("The example " + example.title, [&] { try_document(the().documents.open(path)); });
    }

    void try_document(OpenDocument& document) {
        ++documents_;
        the().documents.activate(&document);
        JsonObject ignored;
        if (document.write(document.path, ignored) != document.saved->bytes)
            report("error", fmt::format("Saving {} with no edit changes its bytes", document.name()));
        for (const Json& problem : the().hooks.run_checks(document, true))
            if (text_at(problem, "message").starts_with("The check \""))
                report("error", std::string(text_at(problem, "message")));
        try_with(&document);
        the().documents.close(document);
    }

    void try_with(OpenDocument* document) {
        for (const auto& command : the().commands.all().snapshot()) command->state_for(document);
        for (const auto& panel : the().hooks.panels.snapshot()) {
            if (panel->released || !panel->applies_to(document)) continue;
            // Others' panels are drawn too, since they draw this plugin's overlays.
            const std::string error = draw_without_display(*panel, document);
            if (&panel->owner != owner_) continue;
            panels_.insert(panel->id);
            if (!error.empty()) report("error", fmt::format("The panel {}: {}", panel->id, error));
        }
        for (const auto& overlay : the().hooks.overlays.items())
            if (&overlay->owner == owner_ && !overlay->enabled)
                report("error", fmt::format("The overlay \"{}\" failed", overlay->title));
        the().jobs.finish_all(true);
    }

    void check_life_cycle() {
        attempt("Loading it a second time", [&] { the().plugins.reload(id_); });
        if (the().plugins.get(id_).stayed_in_memory)
            report("error", "It stays in memory after unloading. The usual causes are extra exports and a thread_local "
                            "with a destructor");
    }

    Path file_;
    std::string id_;
    const Owner* owner_ = nullptr;
    int commands_ = 0;
    int documents_ = 0;
    std::set<std::string> panels_;
    JsonArray problems_;
};

} // namespace

JsonObject validate_plugin(const Path& file) {
    if (the().front || !the().documents.handles().empty())
        fail("Validate a plugin from the command line, with nothing open");
    the().journal.start();
    return Validation(file).run();
}

} // namespace diorama::host
