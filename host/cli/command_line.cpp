#include "cli/command_line.hpp"

#include "cli/options.hpp"
#include "cli/readable.hpp"
#include "cli/script.hpp"
#include "commands/built_in.hpp"
#include "core/host.hpp"
#include "core/recovery.hpp"
#include "core/saving.hpp"
#include "platform/folders.hpp"
#include "window/window.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::host {
namespace {

std::vector<OpenDocument*> modified_documents() {
    std::vector<OpenDocument*> modified;
    for (const diorama_document handle : the().documents.handles())
        if (OpenDocument& document = the().documents.get(handle); document.modified()) modified.push_back(&document);
    return modified;
}

// Saves what one command edited, and adds the saves' results to its own.
std::string with_edits_saved(const std::string& output, const Json& out, bool dry_run) {
    JsonObject result = parse_json(output).as_object();
    const auto add = [&](const JsonObject& saved) {
        for (const auto& [key, value] : saved) {
            Json* own = result.if_contains(key);
            if (!own) result[key] = value;
            else if (key == "notes" && own->is_array() && value.is_array())
                own->get_array().insert(own->get_array().end(), value.get_array().begin(), value.get_array().end());
        }
    };
    std::vector<OpenDocument*> modified = modified_documents();
    OpenDocument* named =
        modified.size() == 1 && !the().documents.active() ? modified.front() : the().documents.active();
    if (!out.is_null() && named && real_path(text_of(out)) != named->path) {
        for (const OpenDocument* document : modified)
            if (document != named)
                fail("This edit also changes {}, so it cannot be saved to --out. Nothing was written", document->path);
        add(save_copy(*named, text_of(out), dry_run));
    } else {
        std::stable_partition(modified.begin(), modified.end(),
                              [&](const auto* document) { return document == named; });
        std::set<const OpenDocument*> covered; // a dry run leaves them modified
        for (OpenDocument* document : modified) {
            if (covered.contains(document)) continue;
            for (const OpenDocument* partner : the().documents.with_partners(*document)) covered.insert(partner);
            add(save(*document, dry_run));
        }
    }
    return to_json(result);
}

void print_result(const std::string& id, const std::string& output, const Options& options) {
    if (options.json || !platform::output_is_terminal()) return print_line(output);
    Json result = parse_json(output);
    if (id == "command.list")
        for (Json& command : result.at("commands").as_array())
            command = JsonObject{{"id", command.at("id")}, {"title", command.at("title")}};
    if (const std::string text = readable(result); !text.empty()) print_line(text);
}

int run_one_command(const CommandEntry& command, const std::vector<std::string>& words, const Options& options) {
    if (options.help) return print_line(help_for(command)), 0;
    JsonObject arguments = parse_command_arguments(command, words);
    const auto take = [&](std::string_view name) {
        Json value = arguments.contains(name) ? arguments.at(name) : Json();
        if (command.parameter(name)) return name == "out" ? Json() : value;
        arguments.erase(name);
        return value;
    };
    const Json out = take("out");
    const bool dry_run = take("dry-run") == true;
    Outcome outcome = the().commands.run({command.id, 0, std::move(arguments)});
    if (!outcome.succeeded()) throw abi::Interruption(outcome.status, failure_text(outcome));
    the().jobs.finish_all(false);
    if (command.has(DIORAMA_COMMAND_EDITS)) outcome.output = with_edits_saved(outcome.output, out, dry_run);
    print_result(command.id, outcome.output, options);
    return exit_status_for(outcome.status);
}

void mention_lost_edits() {
    for (const LostRun& run : find_lost_runs()) {
        if (!run.crashed_plugin.empty())
            the().log.notify(
                DIORAMA_LOG_WARNING,
                fmt::format(
                    "An earlier run crashed in the plugin {0}; \"diorama plugin disable {0}\" starts without it",
                    run.crashed_plugin));
        for (const LostDocument& document : run.documents)
            the().log.notify(DIORAMA_LOG_WARNING,
                             fmt::format("An earlier run left {} of {}; recovery.restore brings them back",
                                         counted(document.edits, "unsaved edit"), document.path));
        if (run.documents.empty()) forget_crash(run.id);
    }
}

int run_headless_script(const Options& options) {
    the().journal.start();
    the().plugins.load_all(options.plugins);
    the().log_failure(mention_lost_edits);
    for (std::size_t index = 2; index < options.words.size(); ++index) open_path(options.words[index]);
    const int status = run_script(options.words[1], options.keep_going, [] { the().jobs.finish_all(false); });
    for (const OpenDocument* document : modified_documents())
        if (!options.keep_going)
            the().log.notify(DIORAMA_LOG_WARNING, fmt::format("The script did not save {}", document->path));
    return status;
}

int run_in_window(Options options, std::size_t first_path) {
    for (std::size_t index = first_path; index < options.words.size(); ++index) {
        if (options.words[index].starts_with("--"))
            fail_usage("There is no option {}. See diorama --help", options.words[index]);
        options.window.paths.push_back(std::filesystem::absolute(options.words[index]));
    }
    if (options.script_in_window)
        options.window.script = [&](const std::function<void()>& settle) {
            return run_script(options.words[1], options.keep_going, settle);
        };
    return run_window(options.window, options.plugins);
}

int run_words(const Options& options) {
    std::vector<std::string> words = options.words;
    if (words.size() == 1 && (words[0] == "plugins" || words[0] == "commands"))
        words = {words[0].substr(0, words[0].size() - 1), "list"};
    PluginOptions plugins = options.plugins;
    // The plugin on trial is loaded by the command, with only what it needs.
    if (words.size() > 1 && words[0] == "plugin" && words[1] == "validate" && !plugins.chosen) plugins.chosen.emplace();
    the().plugins.load_all(plugins);
    if (words.empty()) return print_line(general_help()), 0;
    if (words[0] == "command" || words[0] == "ui" || words[0] == "view") add_window_commands();

    if (const auto command = words.size() > 1 ? the().commands.all().find(words[0] + '.' + words[1]) : nullptr)
        return run_one_command(*command, {words.begin() + 2, words.end()}, options);
    const std::string group = help_for_group(words[0]);
    if (group.empty() && the().plugins.find(words[0]))
        fail_usage("The plugin {} is not loaded. See diorama plugins", words[0]);
    if (group.empty()) fail_usage("There is no file, folder or group of commands \"{}\". See diorama --help", words[0]);
    if (options.help) return print_line(group), 0;
    fail_usage("{}\n{}",
               words.size() > 1 ? fmt::format("There is no command \"{} {}\".", words[0], words[1])
                                : "A verb is missing.",
               group);
}

// A first word that is not a path names commands; so does one followed by a word that is not a path either.
bool names_a_command(const std::vector<std::string>& words) {
    const auto is_word = [](const std::string& text) { return text.find_first_of("./") == std::string::npos; };
    const auto exists = [](const std::string& text) {
        std::error_code ignored;
        return std::filesystem::exists(text, ignored);
    };
    if (words.empty() || !is_word(words[0])) return false;
    if (words.size() == 1 && (words[0] == "plugins" || words[0] == "commands")) return true;
    return !exists(words[0]) || (words.size() > 1 && is_word(words[1]) && (!exists(words[1]) || words.size() > 2));
}

int dispatch(const Options& options) {
    if (options.verbose) the().log.show_on_stderr_from(DIORAMA_LOG_DEBUG);
    if (options.version) return print_line("diorama " DIORAMA_VERSION), 0;
    add_file_commands();
    add_history_commands();
    add_plugin_commands();
    add_recovery_commands();

    const bool is_script = !options.words.empty() && options.words[0] == "script";
    if (options.help && (is_script || !names_a_command(options.words))) return run_words({.plugins = options.plugins});
    if (is_script && options.words.size() < 2) fail_usage("Usage: diorama script FILE [PATH...]; - is standard input");
    if (is_script) return options.script_in_window ? run_in_window(options, 2) : run_headless_script(options);
    if (options.script_in_window) fail_usage("--window goes with a script");
    return names_a_command(options.words) ? run_words(options) : run_in_window(options, 0);
}

} // namespace

int run_command_line(const std::vector<std::string>& arguments) {
    Host host;
    int exit_status = 0;
    std::string error;
    const diorama_status status =
        abi::attempt(abi::sink(error), [&] { exit_status = dispatch(parse_options(arguments)); });
    if (status != DIORAMA_DONE) {
        host.log.write(DIORAMA_LOG_ERROR, "diorama", error);
        exit_status = exit_status_for(status);
    }
    host.shut_down();
    return exit_status;
}

} // namespace diorama::host
