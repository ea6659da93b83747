#include "app.hpp"

#include "process.hpp"

#include <diorama/kit/error.hpp>

#include <csignal>

namespace diorama::test {
namespace {

Arguments environment_for(const TempFolder& home, const std::string& display) {
    return {"DIORAMA_HOME=" + home.path().string(), "DIORAMA_PLUGIN_PATH=", "DISPLAY=" + display,
            "WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR=" + home.path().string()};
}

Arguments host_command(Arguments form, const Arguments& arguments) {
    form.insert(form.begin(), host_program().string());
    form.insert(form.end(), arguments.begin(), arguments.end());
    return form;
}

JsonObject with(JsonObject options, const JsonObject& more) {
    for (const auto& [key, value] : more) options[key] = value;
    return options;
}

} // namespace

Finished run_program(const Arguments& command, std::string_view input, const Arguments& environment) {
    return Process(command, environment, true).finish(input);
}

Finished run_diorama(const Arguments& arguments, std::string_view input, const TempFolder* home) {
    const TempFolder own_home;
    return run_program(host_command({}, arguments), input, environment_for(home ? *home : own_home, ""));
}

const std::string& private_display() {
    static Process server({"Xvfb", "-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp", "-noreset"},
                          {}, true);
    static const std::string display = ":" + server.read_line().value_or("Xvfb did not start");
    return display;
}

Script::Script(const Arguments& arguments, const TempFolder* home) : Script(arguments, home, false) {}

Script::Script(const Arguments& arguments, const TempFolder* home, bool window) {
    Arguments form{"script", "-", "--keep-going"};
    if (window) form.insert(form.end(), {"--window", "--size", "1280x720"});
    process_ =
        std::make_unique<Process>(host_command(form, arguments),
                                  environment_for(home ? *home : own_home_, window ? private_display() : ""), false);
    // Once this is answered, the files are open.
    run("file.list");
}

Script::~Script() {
    if (!process_) return;
    // Sanitizers report at exit, and a crash there is a fault too. Failed commands give 1 or 2.
    const int status = process_->finish().status;
    if (status <= 2 || std::uncaught_exceptions() != 0) return;
    fmt::print(stderr, "diorama ended with status {}\n", status);
    std::abort();
}

void Script::send(std::string_view command, const JsonObject& arguments) {
    process_->write(to_json(JsonObject{{"command", command}, {"args", arguments}}) + '\n');
}

Json Script::run(std::string_view command, const JsonObject& arguments) {
    if (!process_) fail("The program has ended");
    send(command, arguments);
    return receive();
}

Json Script::receive() {
    const std::optional<std::string> line = process_->read_line();
    if (!line) fail("The program ended with status {}", std::exchange(process_, nullptr)->finish().status);
    Json result = parse_json(*line);
    if (line->starts_with(R"({"error":)") && result.as_object().contains("line"))
        throw Error(std::string(text_at(result, "error")));
    return result;
}

std::string Script::refusal(std::string_view command, const JsonObject& arguments) {
    Json result;
    try {
        result = run(command, arguments);
    } catch (const Error& failure) {
        if (!process_) throw;
        return failure.what();
    }
    fail("{} was not refused, but gave {}", command, to_json(result));
}

void Script::kill() {
    if (process_) process_->signal(SIGKILL);
    process_.reset();
}

int Script::process_id() const { return process_->id(); }

Window::Window(const Arguments& arguments, const TempFolder* home) : Script(arguments, home, true) {}

bool Window::eventually(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 200 && !holds(); ++tries) run("ui.wait", {{"seconds", 0.05}});
    return holds();
}

void Window::click(std::string_view widget, JsonObject options) {
    run("ui.click", with(std::move(options), {{"widget", widget}}));
}
void Window::hover(std::string_view widget, JsonObject options) {
    run("ui.hover", with(std::move(options), {{"widget", widget}}));
}
void Window::drag(std::string_view widget, Vec2 by, JsonObject options) {
    run("ui.drag", with(std::move(options), {{"widget", widget}, {"by", JsonArray{by.x, by.y}}}));
}
void Window::drag_to(std::string_view widget, std::string_view target, JsonObject options) {
    run("ui.drag", with(std::move(options), {{"widget", widget}, {"to", target}}));
}
void Window::wheel(std::string_view widget, double steps, JsonObject options) {
    run("ui.wheel", with(std::move(options), {{"widget", widget}, {"steps", steps}}));
}

JsonArray Window::widgets(std::string_view address) {
    return run("ui.widgets", {{"widget", address}}).at("widgets").as_array();
}
Json Window::widget(std::string_view address) { return run("ui.widget", {{"widget", address}}); }

bool Window::shows(std::string_view words) {
    const JsonArray all = widgets();
    return std::any_of(all.begin(), all.end(), [&](const Json& widget) {
        return text_at(widget, "address").find(words) != std::string_view::npos ||
               text_at(widget, "value").find(words) != std::string_view::npos;
    });
}

} // namespace diorama::test
