#include "window/shell/presenter.hpp"

#include "cli/readable.hpp"
#include "core/host.hpp"
#include "core/saving.hpp"
#include "window/shell/command_form.hpp"
#include "window/shell/file_browser.hpp"

#include <diorama/cpp/ui.hpp>
#include <diorama/kit/json_text.hpp>
#include <diorama/kit/text.hpp>

#include <fmt/format.h>

namespace diorama::host {
namespace {

void show_notes(const Json& notes) {
    if (!notes.is_array()) return;
    std::vector<std::string_view> sentences;
    for (const Json& note : notes.get_array())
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
                                command ? with_label(command->parameters, outcome.output) : outcome.output);

    // A result may list a million things, of which only a report needs more than a look.
    const Foreground::Task task("Show the Result");
    const JsonText text(outcome.output);
    const JsonNode result = text.root();
    show_notes(result["notes"].value());
    const bool only_answers = command && !command->owner.is_host &&
                              !command->has(DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_WINDOW) &&
                              command->shortcut.empty();
    if (const JsonNode message = result["message"]; message.is_text() && !message.text().empty())
        the().log.notify(DIORAMA_LOG_INFO, message.text());
    else if (request.arguments.contains("out") && request.arguments.at("out").is_string())
        the().log.notify(DIORAMA_LOG_INFO, "Wrote " + shortened_path(text_of(request.arguments.at("out"))));
    else if (request.by_user && only_answers && !result.empty() && !result["path"])
        show_report(dialogs, title, readable(parse_json(outcome.output)));
}

void confirm_close(Dialogs& dialogs, OpenDocument& document) {
    const auto close = [handle = document.handle](bool saving) {
        if (saving) show_notes(save(the().documents.get(handle))["notes"]);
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
            if (parameter.type == DIORAMA_TYPE_PATH && kind_of_file({{.extensions = parameter.extensions()}}, file))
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
    the().commands.run(pinned, [&dialogs, pinned](const Outcome& outcome) {
        the().log_failure([&] { show_outcome(dialogs, pinned, outcome); });
    });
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
