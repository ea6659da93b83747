#include "window/shell/presenter.hpp"

#include "cli/readable.hpp"
#include "core/host.hpp"
#include "core/saving.hpp"
#include "window/shell/file_browser.hpp"

#include <diorama/cpp/ui.hpp>
#include <diorama/kit/text.hpp>

#include <fmt/format.h>

namespace diorama::host {
namespace {

// "dark-world" as "Dark world".
std::string label_for(const ParameterEntry& parameter) {
    std::string label = parameter.name == "out" ? "Save to" : parameter.name;
    std::replace(label.begin(), label.end(), '-', ' ');
    if (label[0] >= 'a' && label[0] <= 'z') label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

std::vector<std::string> extensions_of(const ParameterEntry& parameter) {
    return parse_extensions(fmt::format("{}", fmt::join(parameter.choices, ",")));
}

// The active document's name, with the extension of what is made from it.
std::string suggested_name(const ParameterEntry& parameter) {
    const OpenDocument* active = the().documents.active();
    if (!active || parameter.type != DIORAMA_TYPE_OUTPUT_PATH || !parameter.required() || parameter.choices.empty())
        return "";
    const std::string name = Path(active->path).stem().string() + extensions_of(parameter).front();
    return name == active->name() ? "" : name;
}

// A dialog can outlive its command.
struct CommandWords {
    explicit CommandWords(const CommandEntry& command) : id(command.id), title(command.title), help(command.help) {}
    std::string id;
    std::string title;
    std::string help;
};

void browse_for(Dialogs& dialogs, const CommandWords& command, const ParameterEntry& parameter,
                std::function<void(const Path&)> chosen) {
    const bool writes = parameter.type == DIORAMA_TYPE_OUTPUT_PATH;
    FileRequest request{command.title, writes ? DIORAMA_CHOOSE_NEW_FILE : DIORAMA_CHOOSE_FILE};
    request.extensions = extensions_of(parameter);
    request.name = suggested_name(parameter);
    // A path that names no kind of file may well be a folder.
    request.folders_too = request.extensions.empty();
    const OpenDocument* active = the().documents.active();
    if (command.id == "file.save-as" && active && active->kind)
        request = {command.title, DIORAMA_CHOOSE_NEW_FILE, active->kind->extensions, active->name()};
    if (command.id == "file.open")
        for (const auto& kind : the().documents.kinds().items())
            request.extensions.insert(request.extensions.end(), kind->extensions.begin(), kind->extensions.end());
    request.chosen = std::move(chosen);
    browse(dialogs, std::move(request));
}

// A dialog with a field for each parameter.
class CommandForm : public std::enable_shared_from_this<CommandForm> {
public:
    CommandForm(Dialogs& dialogs, const CommandEntry& command, Request request, std::vector<ParameterEntry> asked)
        : dialogs_(dialogs), command_(command), request_(std::move(request)), asked_(std::move(asked)),
          typed_(dialogs.typed[{command.id, the().documents.active() ? the().documents.active()->handle : 0}]) {
        for (const ParameterEntry& parameter : asked_) {
            if (typed_.contains(parameter.name)) continue;
            typed_[parameter.name] = suggested_name(parameter);
            if (parameter.fallback)
                typed_[parameter.name] = parameter.fallback->is_string() && parameter.type != DIORAMA_TYPE_JSON
                                             ? std::string(text_of(*parameter.fallback))
                                             : to_json(*parameter.fallback);
        }
    }

    bool draw() {
        if (!command_.help.empty()) ui::text(command_.help, DIORAMA_TEXT_DIM);
        ui::gap();
        bool complete = true;
        for (const ParameterEntry& parameter : asked_) {
            draw_field(parameter, typed_[parameter.name]);
            complete &= !parameter.required() || !typed_[parameter.name].empty();
        }
        if (!error_.empty()) ui::text(error_, DIORAMA_TEXT_ERROR);
        const int button = ui::dialog_buttons({"OK", "Cancel"}, complete);
        return button == 1 || (button == 0 && accept());
    }

private:
    void draw_field(const ParameterEntry& parameter, std::string& text) {
        const std::string label = label_for(parameter);
        if (parameter.type == DIORAMA_TYPE_BOOLEAN) {
            bool on = text == "true";
            if (ui::checkbox(label, on)) text = on ? "true" : "false";
        } else if (parameter.type == DIORAMA_TYPE_TEXT && !parameter.choices.empty()) {
            auto index = static_cast<int>(std::find(parameter.choices.begin(), parameter.choices.end(), text) -
                                          parameter.choices.begin());
            if (ui::choice(label, index, parameter.choices)) text = parameter.choices[index];
        } else {
            if (parameter.is_path()) ui::next_width(-32);
            ui::text_field(label, text, parameter.help, std::exchange(focus_, false) ? DIORAMA_FIELD_FOCUS : 0);
        }
        if (!parameter.help.empty()) ui::tooltip(parameter.help);
        if (!parameter.is_path()) return;
        ui::same_line();
        if (ui::button("Browse", "folder-open", DIORAMA_BUTTON_ICON_ONLY))
            browse_for(dialogs_, command_, parameter,
                       [form = shared_from_this(), name = parameter.name](const Path& path) {
                           form->typed_[name] = path.string();
                           form->may_replace_.insert(path);
                       });
    }

    // Throws once for a file that would be replaced.
    std::string typed_path(const ParameterEntry& parameter, const std::string& text) {
        // The window's working folder is no place that a person would expect.
        Path path = the().assets.project() / text;
        if (parameter.type != DIORAMA_TYPE_OUTPUT_PATH) return path.string();
        if (!path.has_extension() && !parameter.choices.empty()) path += extensions_of(parameter).front();
        if (std::filesystem::is_regular_file(path) && may_replace_.insert(path).second)
            fail("{} already exists. Choose OK again to replace it.", path.filename().string());
        return path.string();
    }

    bool accept() {
        Request filled = request_;
        try {
            for (const ParameterEntry& parameter : asked_) {
                const std::string& text = typed_[parameter.name];
                if (!text.empty())
                    filled.arguments[parameter.name] =
                        parameter.from_typed_text(parameter.is_path() ? typed_path(parameter, text) : text);
            }
        } catch (const Error& failure) {
            return error_ = failure.what(), false;
        }
        the().post(std::move(filled));
        return true;
    }

    Dialogs& dialogs_;
    CommandWords command_;
    Request request_;
    std::vector<ParameterEntry> asked_;
    std::map<std::string, std::string>& typed_;
    std::set<Path> may_replace_;
    std::string error_;
    bool focus_ = true;
};

// True if the user must be asked first.
bool ask_for_missing(Dialogs& dialogs, const CommandEntry& command, const Request& request) {
    std::vector<ParameterEntry> asked;
    for (const ParameterEntry& parameter : command.parameters)
        if (!request.arguments.contains(parameter.name) && !(command.path_names_document && parameter.name == "path"))
            asked.push_back(parameter);
    if (std::none_of(asked.begin(), asked.end(),
                     [](const ParameterEntry& parameter) { return parameter.required() && !parameter.fallback; }))
        return false;
    if (asked.size() == 1 && asked[0].is_path()) {
        browse_for(dialogs, CommandWords(command), asked[0], [request, name = asked[0].name](const Path& path) {
            Request filled = request;
            filled.arguments[name] = path.string();
            the().post(std::move(filled));
        });
    } else {
        dialogs.open({command.plain_title(), 520,
                      [form = std::make_shared<CommandForm>(dialogs, command, request, std::move(asked))] {
                          return form->draw();
                      },
                      &command.owner});
    }
    return true;
}

void show_notes(const Json& result) {
    const Json* notes = result.as_object().if_contains("notes");
    if (!notes || !notes->is_array()) return;
    std::vector<std::string_view> sentences;
    for (const Json& note : notes->get_array())
        if (note.is_string()) sentences.push_back(text_of(note));
    if (!sentences.empty()) the().log.notify(DIORAMA_LOG_WARNING, fmt::format("{}", fmt::join(sentences, "\n")));
}

void show_report(Dialogs& dialogs, const std::string& title, const std::string& report) {
    const auto lines = std::make_shared<std::vector<std::string_view>>();
    const auto text = std::make_shared<std::string>(report);
    for (std::string_view rest = *text; !rest.empty(); rest.remove_prefix(lines->back().size() + 1))
        lines->push_back(rest.substr(0, rest.find('\n')));
    dialogs.open(
        {title, 720, [text, lines] {
             if (const auto body = ui::child(
                     "Result", {0, std::min(static_cast<double>(lines->size()) * ui::frame().row_height + 4, 400.0)}))
                 ui::list(lines->size(),
                          [&](std::size_t index) { ui::row({.label = (*lines)[index], .style = DIORAMA_TEXT_MONO}); });
             const int button = ui::dialog_buttons({"Close", "Copy"});
             if (button == 1) abi::tables.clipboard->set(abi::str(*text));
             return button == 0;
         }});
}

void show_outcome(Dialogs& dialogs, const Request& request, const Outcome& outcome) {
    const auto command = the().commands.all().find(request.id);
    const std::string title = command ? command->plain_title() : request.id;
    if (outcome.status == DIORAMA_ASKS) {
        Request agreed = request;
        agreed.arguments["yes"] = true;
        return dialogs.ask(title, outcome.output, {{"Continue", [agreed] { the().post(agreed); }}, {"Cancel"}});
    }
    if (!outcome.succeeded())
        return the().log.notify(outcome.status == DIORAMA_CANCELLED ? DIORAMA_LOG_INFO : DIORAMA_LOG_ERROR,
                                outcome.output);

    const Json result = parse_json(outcome.output);
    show_notes(result);
    const bool only_answers = command && !command->owner.is_host &&
                              !command->has(DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_WINDOW) &&
                              command->shortcut.empty();
    if (const std::string_view message = text_at(result, "message"); !message.empty())
        the().log.notify(DIORAMA_LOG_INFO, message);
    else if (request.arguments.contains("out") && request.arguments.at("out").is_string())
        the().log.notify(DIORAMA_LOG_INFO, "Wrote " + shortened_path(text_of(request.arguments.at("out"))));
    else if (request.by_user && only_answers && !result.as_object().empty() && !result.as_object().contains("path"))
        show_report(dialogs, title, readable(result));
}

void confirm_close(Dialogs& dialogs, OpenDocument& document) {
    const auto close = [handle = document.handle](bool saving) {
        if (saving) show_notes(save(the().documents.get(handle)));
        the().documents.close(the().documents.get(handle));
    };
    dialogs.ask("Unsaved Edits", fmt::format("Save the edits to {} before closing?", name_with_dependants(document)),
                {{"Save", [close] { close(true); }}, {"Cancel"}, {"Don't Save", [close] { close(false); }}});
}

std::optional<Request> import_of(const Path& file) {
    std::optional<Request> found;
    for (const auto& command : the().commands.all().items()) {
        const bool imports = std::any_of(command->menus.begin(), command->menus.end(),
                                         [](const MenuPlace& place) { return place.menu == "File/Import"; });
        // One that works on the document in front is the better guess.
        if (!imports || !command->applies_to(the().documents.active()) || (found && command->kinds.empty())) continue;
        for (const ParameterEntry& parameter : command->parameters)
            if (parameter.type == DIORAMA_TYPE_PATH && kind_of_file({{.extensions = extensions_of(parameter)}}, file))
                found = {command->id, 0, {{parameter.name, file.string()}}};
    }
    return found;
}

} // namespace

void present_command(Dialogs& dialogs, const Request& request) {
    if (const Json* path = request.arguments.if_contains("path");
        request.id == "file.open" && path && path->is_string())
        if (const auto import = the().documents.kind_for(text_of(*path)) ? std::nullopt : import_of(text_of(*path)))
            return the().post(*import);
    const auto command = the().commands.all().find(request.id);
    if (command && ask_for_missing(dialogs, *command, request)) return;
    OpenDocument* document = request.document != 0 ? the().documents.find(request.document) : the().documents.active();
    if (request.id == "file.close" && request.arguments.empty() && document && document->modified())
        return confirm_close(dialogs, *document);
    Request pinned = request;
    pinned.document = document ? document->handle : request.document;
    the().commands.run(pinned, [&dialogs, pinned](const Outcome& outcome) { show_outcome(dialogs, pinned, outcome); });
}

void confirm_quit(Dialogs& dialogs, const std::function<void()>& quit) {
    constexpr std::size_t most_named = 12;
    std::string names;
    std::size_t unsaved = 0;
    for (const diorama_document handle : the().documents.handles())
        if (const OpenDocument& document = the().documents.get(handle); document.modified() && ++unsaved <= most_named)
            names += "\n  •  " + document.name();
    if (unsaved > most_named) names += "\n  •  " + counted(unsaved - most_named, "other file");
    if (names.empty()) return quit();
    const auto leave = [quit](bool saving) {
        for (const diorama_document handle : the().documents.handles()) {
            OpenDocument* document = the().documents.find(handle);
            if (!document || !document->modified()) continue;
            if (saving) save(*document);
            else the().documents.close(*document);
        }
        quit();
    };
    dialogs.ask("Unsaved Edits", "Save these before quitting?\n" + names,
                {{"Save All", [leave] { leave(true); }}, {"Cancel"}, {"Don't Save", [leave] { leave(false); }}});
}

} // namespace diorama::host
