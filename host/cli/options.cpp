#include "cli/options.hpp"

#include "core/host.hpp"

#include <diorama/kit/text.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

namespace diorama::host {
namespace {

struct GeneralOption {
    const char* name;
    const char* value; // null for a flag
    const char* help;
};

constexpr std::array<GeneralOption, 12> general_options{{
    {"--plugins", "A,B", "Load only these plugins, and those that they need"},
    {"--plugin-path", "DIR", "Also look for plugins here"},
    {"--json", nullptr, "Print JSON, even on a terminal"},
    {"--screenshot", "OUT.png", "Save the window once it has settled, and exit"},
    {"--size", "WxH", "The window's size in points"},
    {"--scale", "N", "Device pixels for each point"},
    {"--window", nullptr, "Run a script in the window, with the ui commands"},
    {"--keep-going", nullptr, "Print a script's failures as {\"error\"} lines and go on"},
    {"--load-in-place", nullptr, "Load plugins' own files, not copies: for debuggers and profilers"},
    {"--verbose", nullptr, "Print debugging messages too"},
    {"--version", nullptr, "Print the version"},
    {"--help", nullptr, "Print this, or the help of a group or a command"},
}};

void parse_with(CLI::App& parser, std::vector<std::string> words) {
    std::reverse(words.begin(), words.end());
    try {
        parser.parse(words);
    } catch (const CLI::ParseError& failure) {
        fail_usage("{}", failure.what());
    }
}

// What the command line adds to the command's own parameters.
std::vector<ParameterEntry> command_line_parameters(const CommandEntry& command) {
    std::vector<ParameterEntry> all = command.parameters;
    const auto add = [&](const ParameterEntry& parameter) {
        if (!command.parameter(parameter.name)) all.push_back(parameter);
    };
    if (command.has(DIORAMA_COMMAND_EDITS)) {
        add({"out", DIORAMA_TYPE_OUTPUT_PATH, 0, "Save here, and leave the file as it is"});
        add({"dry-run", DIORAMA_TYPE_BOOLEAN, 0, "Say what would be written, and write nothing"});
    }
    add({"yes", DIORAMA_TYPE_BOOLEAN, 0, "Agree to any question"});
    return all;
}

std::string placeholder_for(const ParameterEntry& parameter) {
    if (parameter.type == DIORAMA_TYPE_BOOLEAN) return "";
    if (parameter.type == DIORAMA_TYPE_TEXT && !parameter.choices.empty())
        return fmt::format("{}", fmt::join(parameter.choices, "|"));
    static constexpr std::array names{"TEXT", "INTEGER", "NUMBER", "", "JSON", "PATH", "PATH", "A,B"};
    return names.at(parameter.type);
}

std::string help_row(const std::string& term, std::string_view text) {
    return fmt::format("  {:<26} {}\n", term, text);
}

// A flag takes a value only if that is plainly true or false, so that a file may follow it.
void attach_flag_values(std::vector<std::string>& words, const std::string& flag) {
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (words[index] != flag) continue;
        const std::string next = index + 1 < words.size() ? lower_case(words[index + 1]) : "";
        const bool has_value = next == "true" || next == "false" || next == "1" || next == "0";
        words[index] += "=" + (has_value ? next : "true");
        if (has_value) words.erase(words.begin() + static_cast<std::ptrdiff_t>(index) + 1);
    }
}

} // namespace

Options parse_options(std::vector<std::string> arguments) {
    // After GROUP VERB a name such as --size is the command's, so those two are general only before any word.
    const auto takes_value = [](const std::string& word) {
        return std::any_of(general_options.begin(), general_options.end(),
                           [&](const GeneralOption& option) { return option.value && word == option.name; });
    };
    auto first_word = arguments.begin();
    while (first_word != arguments.end() && first_word->starts_with('-'))
        first_word += takes_value(*first_word) && first_word + 1 != arguments.end() ? 2 : 1;
    const bool is_command = first_word != arguments.end() && *first_word != "script" &&
                            first_word + 1 != arguments.end() && !first_word[1].starts_with('-') &&
                            first_word->find_first_of("./") == std::string::npos &&
                            first_word[1].find_first_of("./") == std::string::npos;

    CLI::App parser;
    parser.allow_extras()->set_help_flag();
    const std::set<std::string_view> for_windows{"--screenshot", "--size",       "--scale",
                                                 "--window",     "--keep-going", "--version"};
    for (const GeneralOption& option : general_options) {
        if (is_command && for_windows.contains(option.name)) continue;
        if (option.value)
            parser.add_option(option.name)->expected(1)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        else parser.add_flag(option.name == std::string_view("--help") ? "-h,--help" : option.name);
    }
    parse_with(parser, std::move(arguments));
    const auto values = [&](const char* name) {
        const CLI::Option* option = parser.get_option_no_throw(name);
        return option ? option->results() : CLI::results_t();
    };
    const auto is_set = [&](const char* name) { return !values(name).empty(); };

    Options options{.json = is_set("--json"),
                    .verbose = is_set("--verbose"),
                    .version = is_set("--version"),
                    .help = is_set("--help"),
                    .script_in_window = is_set("--window"),
                    .keep_going = is_set("--keep-going"),
                    .words = parser.remaining()};
    if (is_set("--plugins"))
        options.plugins.chosen = split(fmt::format("{}", fmt::join(values("--plugins"), ",")), ',');
    for (const std::string& folder : values("--plugin-path")) {
        if (!std::filesystem::is_directory(folder)) fail_usage("--plugin-path: {} is not a folder", folder);
        options.plugins.folders.emplace_back(folder);
    }
    options.plugins.in_place = is_set("--load-in-place");
    for (const std::string& out : values("--screenshot")) options.window.screenshot = std::filesystem::absolute(out);
    for (const std::string& text : values("--scale")) {
        options.window.scale = static_cast<float>(parse_number(text).value_or(0));
        if (options.window.scale < 0.5F || options.window.scale > 4)
            fail_usage("--scale must be from 0.5 to 4, not \"{}\"", text);
    }
    for (const std::string& text : values("--size")) {
        std::vector<std::string> sides = split(lower_case(text), 'x');
        sides.resize(2);
        const auto side = [&](const std::string& digits) {
            const std::int64_t points = parse_integer(digits).value_or(0);
            if (points < 320 || points > 8192)
                fail_usage("--size must be like 1280x720, each side from 320 to 8192, not \"{}\"", text);
            return static_cast<int>(points);
        };
        options.window.width = side(sides[0]);
        options.window.height = side(sides[1]);
    }
    return options;
}

JsonObject parse_command_arguments(const CommandEntry& command, std::vector<std::string> words) {
    const std::vector<ParameterEntry> parameters = command_line_parameters(command);
    CLI::App parser;
    parser.set_help_flag();
    std::vector<const CLI::Option*> options;
    for (const ParameterEntry& parameter : parameters) {
        if (parameter.type == DIORAMA_TYPE_BOOLEAN) attach_flag_values(words, "--" + parameter.name);
        options.push_back(
            parser
                .add_option(fmt::format(fmt::runtime(parameter.positional() ? "{0},--{0}" : "--{0}"), parameter.name))
                ->expected(1));
    }
    parse_with(parser, std::move(words));
    JsonObject arguments;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const auto& given = options[index]->results();
        if (given.size() > 1) fail_usage("--{} is given more than once", parameters[index].name);
        if (!given.empty()) arguments[parameters[index].name] = parameters[index].from_typed_text(given.front());
    }
    return arguments;
}

std::string general_help() {
    std::string help =
        "Diorama: editors for game content.\n\nUsage:\n" +
        help_row("diorama [PATH...]", "Open the window on files or a project folder") +
        help_row("diorama GROUP VERB [FILE]", "Run one command with no display; add --help for its options") +
        help_row("diorama script FILE", "Run JSON Lines of {\"command\", \"args\"}; - is standard input") +
        help_row("diorama plugins", "List the plugins") + help_row("diorama commands", "List the commands") +
        "\nOptions:\n";
    for (const GeneralOption& option : general_options)
        help += help_row(fmt::format("{} {}", option.name, option.value ? option.value : ""), option.help);
    std::set<std::string> groups;
    for (const auto& command : the().commands.all().items())
        groups.insert(command->id.substr(0, command->id.find('.')));
    return help + fmt::format("\nGroups: {}\n", fmt::join(groups, ", "));
}

std::string help_for(const CommandEntry& command) {
    std::string usage = "diorama " + command.id;
    usage[usage.find('.')] = ' ';
    std::string rows;
    for (const ParameterEntry& parameter : command_line_parameters(command)) {
        const std::string term =
            parameter.positional()
                ? fmt::format("<{}>", parameter.name)
                : std::string(trimmed(fmt::format("--{} {}", parameter.name, placeholder_for(parameter))));
        if (parameter.positional() || parameter.required()) usage += " " + term;
        rows +=
            help_row(term, parameter.help +
                               (parameter.fallback ? fmt::format(" (default {})", to_json(*parameter.fallback)) : ""));
    }
    return fmt::format("{}\n\nUsage: {} [options]\n\n{}", command.help.empty() ? command.title : command.help, usage,
                       rows);
}

std::string help_for_group(std::string_view group) {
    std::map<std::string, std::string> verbs;
    for (const auto& command : the().commands.all().items())
        if (command->id.starts_with(std::string(group) + '.'))
            verbs[command->id.substr(group.size() + 1)] = command->help.empty() ? command->title : command->help;
    std::string rows;
    for (const auto& [verb, help] : verbs) rows += help_row(verb, help);
    return rows.empty() ? rows : fmt::format("Usage: diorama {} VERB [FILE] [options]\n\n{}", group, rows);
}

} // namespace diorama::host
