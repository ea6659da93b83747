// The Inspector and the Toolbox in Play.
#include "form.hpp"
#include "panels.hpp"

namespace diorama::sandbox {
namespace {

constexpr std::size_t most_keys_listed = 12;

// Rounded first, so that what is all but still does not flicker between 0.00 and -0.00.
std::string in_hundredths(Vec2 value, std::string_view unit) {
    const Vec2 rounded = tidy(Vec2{std::round(value.x * 100), std::round(value.y * 100)} / 100);
    return fmt::format("{:.2f}, {:.2f} {}", rounded.x, rounded.y, unit);
}

// The keys of rules go to the panel that has the keyboard.
void give_keys_back() { show_panel("sandbox.stage"); }

// False if the stage has no rule that waits for a key.
bool list_keys(const Stage& stage) {
    std::vector<const Rule*> rules;
    for (const Rule& rule : stage.rules)
        if (rule.cause == Cause::key && rules.size() < most_keys_listed) rules.push_back(&rule);
    if (rules.empty()) return false;
    if (const auto open = ui::section("Keys", "keyboard-o"))
        for (const Rule* rule : rules) ui::fact(rule->key, action_words(*rule));
    return true;
}

} // namespace

void inspect_run(const StageEditor& editor, const Player& player) {
    const Figure* figure = editor.watched();
    const bool has_keys = list_keys(player.scene().stage);
    if (!figure) {
        const std::string_view hint = "Click an object to watch it. Stop (F5) to change the stage.";
        if (has_keys) return show_hint(hint);
        return ui::placeholder(player.paused ? "pause" : "play", player.paused ? "Paused" : "Playing", hint);
    }
    if (has_keys) ui::separator();
    const bool spawned = figure->object->id.empty();
    ui::fact("Name", spawned ? "A spawned " + Path(figure->object->source).stem().string() : figure->object->id);
    ui::fact("Position", in_hundredths(figure->pose.position, "m"));
    ui::fact("Rotation", fmt::format("{:.0f}°", tidy(std::round(std::remainder(figure->pose.rotation, 360)))));
    ui::fact("Velocity", in_hundredths(figure->velocity, "m/s"));
    if (!figure->limbs.empty()) ui::fact("Limp", figure->limp ? "Yes" : "No");
    if (!spawned) show_hint("Stop (F5) puts it back, and lets you change it.");
}

void draw_happenings(StageEditor& editor, const Player& player) {
    constexpr std::array icons{"compress", "sign-in", "sign-out", "bolt", "plus", "trash", "chain-broken", "bed"};
    if (const auto heading = ui::flow()) {
        ui::text("What happens", DIORAMA_TEXT_BOLD);
        if (ui::button("Collisions", "compress",
                       editor.lists_collisions ? DIORAMA_BUTTON_SELECTED : DIORAMA_BUTTON_FLAT)) {
            editor.lists_collisions = !editor.lists_collisions;
            give_keys_back();
        }
        ui::tooltip("Lists collisions as well as zones and rules.");
    }
    std::vector<const Player::Happening*> log;
    for (const Player::Happening& event : player.log())
        if (editor.lists_collisions || event.type != EventType::collision) log.push_back(&event);
    if (log.empty())
        return ui::placeholder("list", "Nothing yet", "Hits, zones and rules are listed here, newest first.");
    const auto scrolling = ui::child("Events");
    ui::list(log.size(), [&](std::size_t index) {
        const Player::Happening& event = *log[log.size() - 1 - index];
        const auto events = ui::row({.label = event.text,
                                     .icon = icons[static_cast<std::size_t>(event.type)],
                                     .detail = fmt::format("{:.2f} s", event.step * step_seconds),
                                     .key = index + 1,
                                     .style = flag_if(event.type == EventType::rule, DIORAMA_TEXT_ACCENT)});
        const SlotList<Object>& objects = player.scene().stage.objects;
        if (events.clicked()) give_keys_back();
        if (event.actor < 0) return;
        if (events.hovered())
            ui::status("Click: watch " + (event.actor < std::ssize(objects) ? objects[event.actor].id : "it"));
        if (events.clicked()) editor.watch(event.actor);
    });
}

} // namespace diorama::sandbox
