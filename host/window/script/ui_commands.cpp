#include "window/script/ui_commands.hpp"

#include "platform/folders.hpp"
#include "window/script/widget_finder.hpp"

#include <diorama/cpp/commands.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::host {
namespace {

using EventType = InputEvent::Type;

constexpr int spare_frames = 4;

Vec2 pair_argument(const Call& call, std::string_view name, Vec2 fallback = {}) {
    if (!call.has(name)) return fallback;
    const JsonArray* pair = call.json(name).if_array();
    if (!pair || pair->size() != 2) fail_usage("--{} must be [x, y]", name);
    return {number_of((*pair)[0]), number_of((*pair)[1])};
}

class Hands {
public:
    Hands(MainWindow& window, Call& call) : window_(window), call_(call), input_(drawing().input) {}

    Json click() {
        approach();
        for (int count = call_.integer("count", 1, 3); count > 0; --count) {
            press_button(true);
            press_button(false);
        }
        return let_go();
    }

    Json hover() {
        approach();
        let_go();
        drawing().mouse_acted_at = -1;
        return {};
    }

    Json drag() {
        const Vec2 from = approach();
        press_button(true);
        // The target may need scrolling to, or appear only once something is dragged.
        Vec2 to = from + pair_argument(call_, "by");
        if (call_.has("to")) {
            if (widgets_matching(call_.text("to")).empty()) move(from + Vec2{6, 0});
            to = point_on("to", "to-at") + pair_argument(call_, "by");
        }
        const int frames = call_.integer("frames", 1, 100'000);
        Json times = timed_frames(frames, [&](int frame) {
            input_.push({EventType::move, from + (to - from) * (frame + 1.0) / frames});
        });
        window_.step();
        if (call_.flag("hold")) return times;
        press_button(false);
        let_go();
        return times;
    }

    Json release() {
        for (int button = 0; button < 3; ++button) input_.push({EventType::button, {}, button, false});
        return let_go();
    }

    Json wheel() {
        approach();
        input_.push({EventType::wheel, {0, call_.number("steps")}});
        return let_go();
    }

    Json key() {
        tap(call_.text("key"), call_.integer("frames", 1, 100'000));
        return {};
    }

    Json type() {
        const std::string text = call_.text("text");
        for (const char* at = text.data(); *at != '\0';) {
            unsigned letter = 0;
            at += std::max(1, ImTextCharFromUtf8(&letter, at, text.data() + text.size()));
            input_.push({EventType::character, {}, static_cast<int>(letter)});
        }
        return {};
    }

    Json enter() {
        click_on(call_.text("widget"));
        if (!drawing().typing()) fail("\"{}\" is not a field that takes typing", call_.text("widget"));
        tap("Ctrl+A", 1);
        tap("Backspace", 1);
        type();
        tap("Enter", 1);
        return {};
    }

    Json menu() {
        std::string address = "Menu";
        for (const std::string& part : split(call_.text("item"), '/')) {
            address += '/' + part;
            if (const WidgetRecord item = reveal_widget(window_, address); !item.enabled) {
                tap("Escape", 1);
                fail("The menu item {} is disabled", call_.text("item"));
            }
            click_on(address);
        }
        return {};
    }

    Json frames() {
        const Vec2 motion = pair_argument(call_, "move");
        return timed_frames(call_.integer("count", 1, 100'000), [&](int) {
            if (motion != Vec2()) input_.push({EventType::move, input_.mouse + motion});
            if (call_.has("wheel")) input_.push({EventType::wheel, {0, call_.number("wheel")}});
        });
    }

private:
    template <class Before>
    Json timed_frames(int count, Before&& before) {
        std::vector<double> milliseconds;
        // A person's window keeps no records of its widgets.
        drawing().driven = count < 10;
        for (int frame = 0; frame < count; ++frame) {
            before(frame);
            const double start = platform::thread_cpu_seconds();
            window_.step();
            milliseconds.push_back((platform::thread_cpu_seconds() - start) * 1000);
        }
        drawing().driven = true;
        std::sort(milliseconds.begin(), milliseconds.end());
        return JsonObject{{"median", milliseconds[milliseconds.size() / 2]}, {"worst", milliseconds.back()}};
    }

    Vec2 point_on(std::string_view widget, std::string_view at) {
        const Box bounds = to_box(reveal_widget(window_, call_.text(widget)).bounds);
        return bounds.min + bounds.size() * pair_argument(call_, at, {0.5, 0.5});
    }

    void work_off_input() {
        while (input_.waiting()) window_.step();
    }

    void move(Vec2 to) {
        input_.push({EventType::move, to});
        work_off_input();
        window_.step();
        // Two clicks of a script are never a double click by accident.
        for (double& time : ImGui::GetIO().MouseClickedTime) time = -1e6;
    }

    Vec2 approach() {
        const Vec2 point = point_on("widget", "at") + pair_argument(call_, "offset");
        for (const std::string& name : split(call_.has("keys") ? call_.text("keys") : "", '+'))
            input_.push({EventType::key, {}, chord_named(name).key, true});
        move(point);
        return point;
    }

    void press_button(bool down) {
        const std::string button = call_.has("button") ? call_.text("button") : "left";
        input_.push({EventType::button, {}, button == "left" ? 0 : button == "right" ? 1 : 2, down});
        work_off_input();
    }

    void click_on(std::string_view address) {
        move(to_box(reveal_widget(window_, address).bounds).centre());
        press_button(true);
        press_button(false);
        window_.settle(0);
    }

    Json let_go() {
        work_off_input();
        for (int key = 0; key < key_code_limit; ++key)
            if (input_.keys[key]) input_.push({EventType::key, {}, key, false});
        work_off_input();
        return {};
    }

    static Chord chord_named(const std::string& name) {
        if (const auto chord = parse_chord(name)) return *chord;
        fail_usage("There is no key \"{}\"", name);
    }

    void tap(const std::string& name, int frames) {
        chord_named(name);
        std::vector<int> keys;
        for (const std::string& part : split(name, '+')) keys.push_back(chord_named(part).key);
        for (const int key : keys) input_.push({EventType::key, {}, key, true});
        work_off_input();
        for (int frame = 1; frame < frames; ++frame) window_.step();
        std::for_each(keys.rbegin(), keys.rend(), [&](int key) { input_.push({EventType::key, {}, key, false}); });
        work_off_input();
    }

    MainWindow& window_;
    Call& call_;
    Input& input_;
};

std::vector<Parameter> pointing(const std::vector<Parameter>& more) {
    std::vector<Parameter> all{{"widget", Type::text, "Its address, such as Inspector/Name", required},
                               {"at", Type::json, "[x, y] from 0 to 1 across it; its middle if left out"},
                               {"offset", Type::json, "[x, y] points from there"},
                               {"keys", Type::text, "Held meanwhile, such as Ctrl+Shift"}};
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

} // namespace

void settle_after_command(MainWindow& window) {
    if (!std::exchange(window.shell().only_looked, false)) window.settle(spare_frames);
}

void add_ui_commands(MainWindow* window) {
    const auto add = [window](const char* id, const char* help, std::vector<Parameter> parameters,
                              std::function<Json(MainWindow&, Call&)> action) {
        add_command({.id = id,
                     .title = help,
                     .help = help,
                     .flags = DIORAMA_COMMAND_WINDOW | DIORAMA_COMMAND_HIDDEN,
                     .parameters = std::move(parameters),
                     .run = [window, action = std::move(action)](Call& call) {
                         if (!window || drawing_now()) fail("That command works only in a script run with --window");
                         return action(*window, call);
                     }});
    };
    const auto by_hand = [](Json (Hands::*action)()) {
        return [action](MainWindow& in, Call& call) { return (Hands(in, call).*action)(); };
    };
    const Parameter button{"button", Type::text, "Which", 0, "", "left,right,middle"};
    const Parameter widget{"widget", Type::text, "Its address, such as Inspector/Name", required};
    const Parameter text{"text", Type::text, "What to type", required};
    add("ui.click", "Clicks a widget.", pointing({button, {"count", Type::integer, "2 for a double click", 0, "1"}}),
        by_hand(&Hands::click));
    add("ui.hover", "Rests the mouse on a widget.", pointing({}), by_hand(&Hands::hover));
    add("ui.drag", "Drags from a widget, and gives our CPU milliseconds a frame.",
        pointing({button,
                  {"by", Type::json, "[x, y] points"},
                  {"to", Type::text, "A widget to end on"},
                  {"to-at", Type::json, "[x, y] from 0 to 1 across that"},
                  {"hold", Type::boolean, "Keep the button down"},
                  {"frames", Type::integer, "How long it takes", 0, "4"}}),
        by_hand(&Hands::drag));
    add("ui.release", "Lets go of the buttons and keys.", {}, by_hand(&Hands::release));
    add("ui.wheel", "Turns the wheel over a widget.", pointing({{"steps", Type::number, "Up is positive", required}}),
        by_hand(&Hands::wheel));
    add("ui.key", "Presses a key.",
        {{"key", Type::text, "Such as Ctrl+Z", required}, {"frames", Type::integer, "How long it is held", 0, "1"}},
        by_hand(&Hands::key));
    add("ui.type", "Types into the field that has the keyboard.", {text}, by_hand(&Hands::type));
    add("ui.enter", "Replaces a field's text and presses Enter.", {widget, text}, by_hand(&Hands::enter));
    add("ui.menu", "Clicks through the menu bar.", {{"item", Type::text, "Such as File/Save", required}},
        by_hand(&Hands::menu));
    add("ui.frames", "Draws frames, and gives our CPU milliseconds a frame.",
        {{"count", Type::integer, "How many", required},
         {"move", Type::json, "[x, y] points that the mouse moves in each"},
         {"wheel", Type::number, "Steps that the wheel turns in each"}},
        by_hand(&Hands::frames));
    add("ui.drop", "Drops a file on the window.", {{"path", Type::path, "The file or folder", required}},
        [](MainWindow& in, Call& call) { return in.drop({call.path("path")}), Json(); });
    add("ui.wait", "Runs the window in real time, taking real input.",
        {{"seconds", Type::number, "How long", required}},
        [](MainWindow& in, Call& call) { return in.run(call.number("seconds")), Json(); });
    add("ui.screenshot", "Saves the window as a PNG.",
        {{"out", Type::output_path, "The picture", required, "", ".png"}},
        [](MainWindow& in, Call& call) { return in.save_screenshot(call.path("out")), Json(); });
    add("ui.widget", "Describes a widget, scrolling to it if need be.", {widget}, [](MainWindow& in, Call& call) {
        Json described = describe_widget(reveal_widget(in, call.text("widget")));
        in.shell().only_looked = true;
        return described;
    });
    add("ui.widgets", "Lists the widgets that show.",
        {{"widget", Type::text, "Only those with this address", 0, R"("")"}}, [](MainWindow& in, Call& call) -> Json {
            JsonArray all;
            for (const WidgetRecord& record : widgets_matching(call.text("widget")))
                all.push_back(describe_widget(record));
            in.shell().only_looked = true;
            return JsonObject{{"widgets", std::move(all)}, {"quitting", in.shell().quitting}};
        });
}

} // namespace diorama::host
