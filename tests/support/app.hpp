// The real program, run as users run it, with settings, caches and journals in a temporary home.
#pragma once

#include "files.hpp"

#include <diorama/kit/geometry.hpp>
#include <diorama/kit/json.hpp>

#include <functional>
#include <memory>
#include <vector>

namespace diorama::test {

using Arguments = std::vector<std::string>;

struct Finished {
    int status = 0;
    std::string out;
    std::string errors;
    long peak_memory_kib = 0;

    Json json() const { return parse_json(out); }
};

// Runs any program to its end. `environment` holds NAME=value entries to add.
Finished run_program(const Arguments& command, std::string_view input = {}, const Arguments& environment = {});
// Runs `diorama ARGUMENTS` with no display. Give a `home` to share settings and caches between runs.
Finished run_diorama(const Arguments& arguments, std::string_view input = {}, const TempFolder* home = nullptr);

class Process;

// `diorama script -`, one command at a time. A command that fails throws an Error with its message.
class Script {
public:
    explicit Script(const Arguments& arguments = {}, const TempFolder* home = nullptr);
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script();

    Json run(std::string_view command, const JsonObject& arguments = {});
    // The message of a command that must fail.
    std::string refusal(std::string_view command, const JsonObject& arguments = {});
    // Sends a command without waiting for its result.
    void send(std::string_view command, const JsonObject& arguments = {});
    // The result of the oldest command sent.
    Json receive();
    // As `kill -9` does.
    void kill();
    int process_id() const;

protected:
    Script(const Arguments& arguments, const TempFolder* home, bool window);

private:
    TempFolder own_home_;
    std::unique_ptr<Process> process_;
};

// The same in the real window, 1280 by 720, on a private X server. Each call returns once the window has settled.
// A widget's address is "Panel/Section/Label"; any part but the last may be left out. Menus are "Menu/File" and then
// "File/Save", panel tabs "Tabs/Inspector", and a dialog's title stands for the panel. A widget is scrolled into view.
class Window : public Script {
public:
    explicit Window(const Arguments& arguments = {}, const TempFolder* home = nullptr);

    // `options` are those of ui.click: "button" (left, right, middle), "keys" ("Ctrl+Shift"), "count",
    // "at" ([x, y] from 0 to 1 across the widget) and "offset" ([x, y] points from there).
    void click(std::string_view widget, JsonObject options = {});
    void double_click(std::string_view widget) { click(widget, {{"count", 2}}); }
    void right_click(std::string_view widget) { click(widget, {{"button", "right"}}); }
    void hover(std::string_view widget, JsonObject options = {});
    // Also "to-at", and "hold" to keep the button down until `release`.
    void drag(std::string_view widget, Vec2 by, JsonObject options = {});
    void drag_to(std::string_view widget, std::string_view target, JsonObject options = {});
    void release() { run("ui.release"); }
    void wheel(std::string_view widget, double steps, JsonObject options = {});
    // "Ctrl+Z". With `frames`, the key is held for that many.
    void press(std::string_view chord, int frames = 1) { run("ui.key", {{"key", chord}, {"frames", frames}}); }
    void type(std::string_view text) { run("ui.type", {{"text", text}}); }
    // Clicks a field, replaces its text and presses Enter.
    void enter(std::string_view widget, std::string_view text) {
        run("ui.enter", {{"widget", widget}, {"text", text}});
    }
    // Lets the window run until it holds, for ten seconds at most.
    bool eventually(const std::function<bool()>& holds);
    // Clicks through the menu bar: "File/Save".
    void menu(std::string_view path) { run("ui.menu", {{"item", path}}); }
    // Draws frames, each 1/60 s later by the window's clock. Returns {"median", "worst"}: our CPU milliseconds a frame.
    Json frames(int count) { return run("ui.frames", {{"count", count}}); }

    // {"address", "bounds", "value", "selected", "enabled", "bold"} of those whose address matches.
    JsonArray widgets(std::string_view address = {});
    Json widget(std::string_view address);
    bool has(std::string_view address) { return !widgets(address).empty(); }
    // Whether any label, value or text in the window contains these words.
    bool shows(std::string_view words);
    void screenshot(const Path& png) { run("ui.screenshot", {{"out", png.string()}}); }
};

// The DISPLAY of the private X server, which starts at first use.
const std::string& private_display();

} // namespace diorama::test
