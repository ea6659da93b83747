// The stage in Play: the clock, the mouse, the keys and the overlays.
#include "panels.hpp"

namespace diorama::sandbox {
namespace {

constexpr double slow_speed = 0.2;
constexpr double grab_tolerance = 8;

// A key that a rule takes is no shortcut meanwhile.
void press_keys(const StageEditor& editor, Player& player) {
    std::set<std::string_view> keys;
    for (const Rule& rule : player.scene().stage.rules)
        if (rule.cause == Cause::key) keys.insert(rule.key);
    std::string hint = player.paused ? "Paused    F6: go on    F7: step    F5: stop"
                                     : "Drag: pull a thing    F5: stop    F6: pause    F7: step";
    if (!keys.empty()) hint += "    Keys:";
    for (const std::string_view written : keys) {
        const std::string key = key_called(written);
        hint += ' ' + key;
        if (!key.empty() && ui::key_pressed(key)) player.press(key);
    }
    stage_status(editor, hint);
}

void advance_run(StageEditor& editor, Player& player) {
    player.speed = editor.slow_motion ? slow_speed : 1;
    player.wants_contacts = editor.shows_contacts;
    player.logs_collisions = editor.lists_collisions;
    player.wants_json = StageEditor::events_are_heard();
    keep_time(player, editor.clock);
    editor.trails.extend(player.frame());
    editor.publish_events();
}

} // namespace

const Figure* grab_with_mouse(const Viewport& viewport, Player& player) {
    const Figure* taken = nullptr;
    if (viewport.pointer().pressed()) {
        const std::vector<Hit> hits = figures_at(player.frame(), viewport.mouse(), grab_tolerance / viewport.zoom());
        if (!hits.empty()) {
            taken = hits[0].figure;
            player.grab = Grab{taken->actor, hits[0].limb, taken->to_local(viewport.mouse(), hits[0].limb)};
        }
    }
    if (!viewport.pointer().down()) player.grab.reset();
    if (player.grab) {
        player.grab->point = viewport.mouse();
        ui::set_cursor(DIORAMA_CURSOR_HAND);
    }
    return taken;
}

void draw_grab(const View& view, const Player& player) {
    if (!player.grab) return;
    const auto& figures = player.frame().figures;
    const auto figure = std::ranges::find(figures, player.grab->actor, &Figure::actor);
    if (figure == figures.end()) return;
    const Vec2 held = view.to_screen(figure->to_world(player.grab->local, player.grab->limb));
    canvas::line(held, view.to_screen(player.grab->point), canvas::white, 1.5F);
    canvas::disc(held, 3.5, canvas::white);
}

void keep_time(Player& player, double& clock) {
    const double now = ui::frame().time;
    const double before = std::exchange(clock, now);
    const int step_before = player.frame().step;
    player.advance(before < 0 ? 0 : now - before);
    // The toolbar and the list of events may have been drawn before this step.
    if (!player.idle() || player.frame().step != step_before) redraw();
}

void draw_play(StageEditor& editor, Player& player) {
    if (const Figure* taken = grab_with_mouse(editor.viewport, player)) editor.watch(taken->actor);
    else if (editor.viewport.pointer().pressed()) editor.select({});
    if (!editor.filming.showing) press_keys(editor, player);
    advance_run(editor, player);

    const Frame& frame = player.frame();
    const View& view = editor.viewport.view();
    draw_world(editor, player.scene(), frame);
    draw_trails(editor, nullptr);
    std::vector<diorama_quad> dots;
    dots.reserve(frame.contacts.size());
    for (const Vec2 contact : frame.contacts)
        dots.push_back({abi::rect(Box::around(view.to_screen(contact), {2, 2})), {}, rgb(0xFF4D6D)});
    canvas::quads(dots);
    if (editor.shows_velocities)
        for (const Figure& figure : frame.figures)
            draw_plain_arrow(view.to_screen(figure.centre()),
                             view.to_screen(figure.centre() + figure.velocity * arrow_seconds), rgb(0x9BFF8A), 1.5F);
    if (const Figure* watched = editor.watched())
        draw_figure_outline(view, *watched, canvas::theme(DIORAMA_COLOUR_SELECTION));
    draw_grab(view, player);
    if (!player.paused && player.pace() < 0.9)
        draw_caption(view, fmt::format("Too much for real time: playing at {:.0f}%", 100 * player.pace()),
                     canvas::theme(DIORAMA_COLOUR_WARNING));
}

} // namespace diorama::sandbox
