#include "window/shell/command_form.hpp"

#include "core/host.hpp"
#include "platform/staged_file.hpp"
#include "window/shell/file_browser.hpp"

#include <diorama/cpp/ui.hpp>
#include <diorama/kit/files.hpp>

namespace diorama::host {
namespace {

// "dark-world" as "Dark world".
std::string label_for(const ParameterEntry& parameter) {
    std::string label = parameter.name == "out" ? "Save to" : parameter.name;
    std::replace(label.begin(), label.end(), '-', ' ');
    if (label.ends_with(" ui")) label.replace(label.size() - 2, 2, "UI");
    if (label[0] >= 'a' && label[0] <= 'z') label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

// The active document's name, with the extension of what is made from it. The command's last word marks a folder, and
// a file that would take the document's own name.
std::string suggested_name(const std::string& command, const ParameterEntry& parameter) {
    const OpenDocument* active = the().documents.active();
    if (!active || parameter.type != DIORAMA_TYPE_OUTPUT_PATH || !parameter.required()) return "";
    const std::string stem = Path(active->path).stem().string();
    const std::string marked = stem + '-' + command.substr(command.find_last_of(".-") + 1);
    if (parameter.choices.empty()) return parameter.name == "out" ? marked : "";
    const std::string extension = parameter.extensions().front();
    return (stem + extension == active->name() ? marked : stem) + extension;
}

// A form's paths start at the project, and what is made from a document goes beside it, as in the file browser.
std::string suggested_path(const std::string& command, const ParameterEntry& parameter) {
    std::string name = suggested_name(command, parameter);
    const Path project = the().assets.project();
    if (name.empty() || project.empty() || !is_in_folder(the().documents.active()->path, project)) return name;
    return Path(the().documents.active()->path).replace_filename(name).lexically_relative(project).string();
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
    request.extensions = parameter.extensions();
    request.name = suggested_name(command.id, parameter);
    // A path that names no kind of file may well be a folder.
    request.folders_too = request.extensions.empty();
    const OpenDocument* active = the().documents.active();
    if (command.id == "file.save-as" && active && active->kind)
        request = {command.title, DIORAMA_CHOOSE_NEW_FILE, active->kind->extensions, active->name()};
    if (command.id == "file.open")
        for (const auto& kind : the().documents.kinds().items())
            request.extensions.insert(request.extensions.end(), kind->extensions.begin(), kind->extensions.end());
    request.remembered_as = writes || command.id == "file.open" ? "" : command.id;
    request.chosen = std::move(chosen);
    browse(dialogs, std::move(request));
}

// A dialog with a field for each parameter.
class CommandForm : public std::enable_shared_from_this<CommandForm> {
public:
    CommandForm(Dialogs& dialogs, const CommandEntry& command, Request request, std::vector<ParameterEntry> asked)
        : dialogs_(dialogs), command_(command), request_(std::move(request)), asked_(std::move(asked)),
          typed_(dialogs.typed_for(command.id)) {
        for (const ParameterEntry& parameter : asked_) {
            if (typed_.contains(parameter.name)) continue;
            typed_[parameter.name] = suggested_path(command.id, parameter);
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
            const bool takes_focus = focus_ == "" || focus_ == parameter.name;
            if (takes_focus) focus_.reset();
            ui::text_field(label, text, parameter.help, takes_focus ? DIORAMA_FIELD_FOCUS : 0);
        }
        if (!parameter.help.empty()) ui::tooltip(parameter.help);
        if (!parameter.is_path()) return;
        ui::same_line();
        if (ui::button("Browse", "folder-open", DIORAMA_BUTTON_ICON_ONLY))
            browse_for(dialogs_, command_, parameter,
                       [form = shared_from_this(), name = parameter.name](const Path& path) {
                           const Path project = the().assets.project();
                           const bool inside = !project.empty() && is_in_folder(path, project);
                           form->typed_[name] = (inside ? path.lexically_relative(project) : path).string();
                           form->may_replace_.insert(path);
                       });
    }

    // Throws once for a file that would be replaced.
    std::string typed_path(const ParameterEntry& parameter, const std::string& text) {
        // The window's working folder is no place that a person would expect.
        Path path = (the().assets.project() / expanded_path(text)).lexically_normal();
        if (parameter.type != DIORAMA_TYPE_OUTPUT_PATH) return path.string();
        if (!path.has_extension() && !parameter.choices.empty()) path += parameter.extensions().front();
        if (std::filesystem::is_regular_file(path) && may_replace_.insert(path).second)
            fail("{} already exists. Choose OK again to replace it.", path.filename().string());
        return path.string();
    }

    bool accept() {
        Request filled = request_;
        for (const ParameterEntry& parameter : asked_) {
            const std::string& text = typed_[parameter.name];
            if (text.empty()) continue;
            try {
                filled.arguments[parameter.name] =
                    parameter.from_typed_text(parameter.is_path() ? typed_path(parameter, text) : text);
            } catch (const Error& failure) {
                error_ = with_label(asked_, failure.what());
                focus_ = parameter.name;
                return false;
            }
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
    std::optional<std::string> focus_ = ""; // the parameter whose field is to take the keyboard; empty for the first
};

} // namespace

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

std::string with_label(const std::vector<ParameterEntry>& parameters, const std::string& error) {
    const std::string option = error.substr(0, error.find_first_of(": "));
    for (const ParameterEntry& parameter : parameters)
        if (option == "--" + parameter.name) return label_for(parameter) + error.substr(option.size());
    return error;
}

} // namespace diorama::host
