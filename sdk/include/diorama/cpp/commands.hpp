// Commands. The contracts are in diorama/commands.h.
#pragma once

#include <diorama/cpp/documents.hpp>
#include <diorama/cpp/jobs.hpp>

namespace diorama {

enum class Type : std::uint32_t {
    text = DIORAMA_TYPE_TEXT,
    integer = DIORAMA_TYPE_INTEGER,
    number = DIORAMA_TYPE_NUMBER,
    boolean = DIORAMA_TYPE_BOOLEAN,
    json = DIORAMA_TYPE_JSON,
    path = DIORAMA_TYPE_PATH,
    output_path = DIORAMA_TYPE_OUTPUT_PATH,
    list = DIORAMA_TYPE_LIST,
};

inline constexpr std::uint32_t required = DIORAMA_PARAMETER_REQUIRED;
inline constexpr std::uint32_t positional = DIORAMA_PARAMETER_POSITIONAL;

struct Parameter {
    std::string name;
    Type type = Type::text;
    std::string help;
    std::uint32_t flags = 0;
    std::string fallback; // JSON text
    std::string choices;
};

// One run of a command: its checked arguments and its document.
class Call {
public:
    Call(Document document, JsonObject arguments) : document_(document), arguments_(std::move(arguments)) {}

    Document document() const { return document_; }
    template <class EditorType>
    EditorType& editor() const {
        return document_.editor<EditorType>();
    }

    const JsonObject& arguments() const { return arguments_; }
    bool has(std::string_view name) const { return arguments_.contains(name); }
    const Json& json(std::string_view name) const {
        if (const Json* value = arguments_.if_contains(name)) return *value;
        fail_usage("--{} is required", name);
    }
    std::string text(std::string_view name) const { return std::string(text_of(json(name))); }
    Path path(std::string_view name) const { return text(name); }
    double number(std::string_view name) const { return number_of(json(name)); }
    bool flag(std::string_view name) const { return has(name) && json(name) == true; }
    const JsonArray& list(std::string_view name) const { return json(name).as_array(); }
    int integer(std::string_view name, int min = std::numeric_limits<int>::min(),
                int max = std::numeric_limits<int>::max()) const {
        const std::int64_t value = integer_of(json(name));
        if (value < min || value > max) fail_usage("--{} must be from {} to {}, not {}", name, min, max, value);
        return static_cast<int>(value);
    }

    // Returns if the user has agreed, or passed --yes. Otherwise ends the command, which runs again if they agree.
    void confirm(const std::string& question) const {
        if (!flag("yes")) throw abi::Interruption(DIORAMA_ASKS, question);
    }
    // The result stands, but the command line exits 1.
    void found_errors() { status_ = DIORAMA_PROBLEMS; }
    // A result already written as a JSON object, for ones too large to build as values. Return null from the command.
    void set_result_text(std::string json) { result_text_ = std::move(json); }

    diorama_status status() const { return status_; }
    const std::string& result_text() const { return result_text_; }

private:
    Document document_;
    JsonObject arguments_;
    diorama_status status_ = DIORAMA_DONE;
    std::string result_text_;
};

struct Command {
    std::string id;
    std::string title;
    std::string help;
    std::string kinds;
    std::uint32_t flags = 0;
    std::vector<Parameter> parameters;
    std::string menus;
    std::string shortcut;
    std::string icon;
    std::function<bool(Document)> enabled;
    std::function<bool(Document)> checked;
    // Returns an object or null. An exception fails the command and takes back its edits.
    std::function<Json(Call&)> run;
};

inline diorama_handle add_command(const Command& command) {
    struct Callbacks {
        std::function<bool(Document)> enabled, checked;
        std::function<Json(Call&)> run;
    };
    std::vector<diorama_parameter> parameters;
    parameters.reserve(command.parameters.size());
    for (const Parameter& p : command.parameters)
        parameters.push_back({p.name.c_str(), static_cast<std::uint32_t>(p.type), p.flags, p.help.c_str(),
                              p.fallback.c_str(), p.choices.c_str()});
    diorama_command table{command.id.c_str(),
                          command.title.c_str(),
                          command.help.c_str(),
                          command.kinds.c_str(),
                          command.flags,
                          parameters.data(),
                          parameters.size(),
                          command.menus.c_str(),
                          command.shortcut.c_str(),
                          command.icon.c_str(),
                          abi::context(Callbacks{command.enabled, command.checked, command.run})};
    table.run = [](void* data, diorama_document document, diorama_str arguments, diorama_sink output) {
        diorama_status finished = DIORAMA_DONE;
        const diorama_status status = abi::attempt(output, [&] {
            Json parsed = parse_json(abi::view(arguments));
            Call call(Document(document), std::move(parsed.as_object()));
            const Json result = static_cast<Callbacks*>(data)->run(call);
            if (result.is_null()) abi::write(output, call.result_text());
            else abi::write(output, to_json(result));
            finished = call.status();
        });
        return status == DIORAMA_DONE ? finished : status;
    };
    table.state = [](void* data, diorama_document handle) {
        const auto& callbacks = *static_cast<Callbacks*>(data);
        std::uint32_t state = 0;
        std::string ignored; // a state that cannot be told is disabled
        abi::attempt(abi::sink(ignored), [&] {
            if (!callbacks.enabled || callbacks.enabled(Document(handle))) state |= DIORAMA_STATE_ENABLED;
            if (callbacks.checked && callbacks.checked(Document(handle))) state |= DIORAMA_STATE_CHECKED;
        });
        return state;
    };
    return abi::checked(abi::tables.commands->add, abi::tables.host, &table);
}

// Runs a command now and returns its result, or throws. A panel uses post_command, since this may change its model.
inline Json run_command(std::string_view id, Document document = {}, const JsonObject& arguments = {}) {
    std::string output;
    const diorama_status status =
        abi::tables.commands->run(abi::str(id), document.handle(), abi::str(to_json(arguments)), abi::sink(output));
    if (status > DIORAMA_PROBLEMS) throw abi::Interruption(status, output);
    return parse_json(output);
}

inline void post_command(std::string_view id, Document document = {}, const JsonObject& arguments = {}) {
    abi::tables.commands->post(abi::str(id), document.handle(), abi::str(to_json(arguments)));
}

// Inside a command: names its undo step. Steps in quick succession with one `merge_key` become one.
inline void name_step(std::string_view label, std::string_view merge_key = {}) {
    abi::tables.documents->name_step(abi::str(label), abi::str(merge_key));
}

// `return finish_in_background(...)` from a slow command: `work` gives its result, with progress and cancel.
inline Json finish_in_background(std::string title, std::function<Json(Progress)> work) {
    start_job({.title = std::move(title), .flags = DIORAMA_JOB_ENDS_COMMAND, .work = std::move(work)});
    return {};
}

} // namespace diorama
