// The centre panel: the toolbar, and the stage in each mode.
#include "canvas_painter.hpp"
#include "panels.hpp"

#include <diorama/cpp/commands.hpp>
#include <diorama/cpp/panels.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

constexpr std::size_t crowd_size = 200;
constexpr double slow_speed = 0.2;
constexpr double grab_tolerance = 8;
constexpr double whole_toolbar_width = 760;

void command_buttons(std::initializer_list<const char*> names) {
    for (const char* name : names) ui::command_button(fmt::format("sandbox.{}", name));
}

void draw_toolbar(StageEditor& editor) {
    const bool wide = ui::space().size().x >= whole_toolbar_width;
    const auto bar = ui::toolbar();
    ui::command_button("sandbox.edit", DIORAMA_BUTTON_FLAT);
    ui::command_button("sandbox.direct", DIORAMA_BUTTON_FLAT);
    if (!editor.player()) ui::command_button("sandbox.play", DIORAMA_BUTTON_PRIMARY);
    else if (ui::button("Stop", "stop", DIORAMA_BUTTON_PRIMARY)) post_command("sandbox.play", editor.document());
    ui::separator();
    if (const Player* player = editor.player()) {
        command_buttons({"pause", "step", "slow-motion"});
        ui::separator();
        command_buttons({"contacts", "velocities", "frame"});
        ui::text(fmt::format("{:.2f} s", player->frame().step * step_seconds), DIORAMA_TEXT_MONO | DIORAMA_TEXT_DIM);
        if (player->pace() < 0.9)
            ui::text(fmt::format("Slowed to {:.0f}%", 100 * player->pace()), DIORAMA_TEXT_WARNING);
        return;
    }
    gizmo_tool_buttons("sandbox");
    ui::separator();
    if (editor.mode() == Mode::direct) command_buttons({"tool-zone", "tool-rule"});
    else
        command_buttons(
            {"tool-terrain", "tool-throw", "tool-hinge", "tool-motor", "tool-weld", "tool-spring", "tool-rope"});
    ui::separator();
    if (wide || editor.mode() == Mode::direct) command_buttons({"frame", "grid"});
    gizmo_snap_buttons("sandbox", editor.gizmo, "m");
}

void draw_world(const StageEditor& editor, const Scene& scene, const Frame& frame) {
    {
        CanvasPainter painter(editor, frame.figures.size() > crowd_size);
        paint_sky(painter, scene.stage);
        if (editor.shows_grid) editor.viewport.draw_grid(editor.gizmo.grid_step, 4);
        paint_frame(painter, scene, frame);
    }
    draw_zones(editor, scene, frame);
    if (!ui::wants_marks() || frame.figures.size() > crowd_size) return;
    for (const Figure& figure : frame.figures)
        if (!figure.object->id.empty()) editor.viewport.mark(figure.object->id, figure.bounds());
}

void steer(StageEditor& editor, Player& player) {
    const Viewport& viewport = editor.viewport;
    const ui::Pointer& pointer = viewport.pointer();
    if (pointer.pressed()) {
        const std::vector<Hit> hits = figures_at(player.frame(), viewport.mouse(), grab_tolerance / viewport.zoom());
        if (!hits.empty())
            player.grab =
                Grab{hits[0].figure->actor, hits[0].limb, hits[0].figure->to_local(viewport.mouse(), hits[0].limb)};
    }
    if (!pointer.down()) player.grab.reset();
    if (player.grab) {
        player.grab->point = viewport.mouse();
        ui::set_cursor(DIORAMA_CURSOR_HAND);
    }

    std::set<std::string> keys;
    for (const Rule& rule : player.scene().stage.rules)
        if (rule.cause == Cause::key) keys.insert(rule.key);
    std::string hint = "Drag things with the mouse    F5: stop    F6: pause    F7: step";
    if (!keys.empty()) {
        ui::capture_keys();
        if (ui::key_pressed("Escape")) post_command("sandbox.deselect", editor.document());
        hint += "    Keys:";
    }
    for (const std::string& written : keys) {
        const std::string key = key_called(written);
        hint += ' ' + key;
        if (!key.empty() && ui::key_pressed(key)) player.press(key);
    }
    ui::status(hint);
}

void draw_play(StageEditor& editor, Player& player) {
    steer(editor, player);
    player.speed = editor.slow_motion ? slow_speed : 1;
    player.wants_contacts = editor.shows_contacts;
    player.wants_json = StageEditor::events_are_heard();
    const double now = ui::frame().time;
    const double elapsed = editor.clock < 0 ? 0 : now - editor.clock;
    editor.clock = now;
    const int step_before = player.frame().step;
    player.advance(elapsed);
    editor.publish_events();
    // The toolbar and the list of events may have been drawn before this step.
    if (!player.idle() || player.frame().step != step_before) redraw();

    const Frame& frame = player.frame();
    const View& view = editor.viewport.view();
    draw_world(editor, player.scene(), frame);
    std::vector<diorama_quad> dots;
    dots.reserve(frame.contacts.size());
    for (const Vec2 contact : frame.contacts)
        dots.push_back({abi::rect(Box::around(view.to_screen(contact), {2, 2})), {}, rgb(0xFF4D6D)});
    canvas::quads(dots);
    for (const Figure& figure : frame.figures) {
        if (editor.shows_velocities)
            draw_arrow(view.to_screen(figure.centre()),
                       view.to_screen(figure.centre() + figure.velocity * arrow_seconds), rgb(0x9BFF8A), 1.5F);
        if (!player.grab || player.grab->actor != figure.actor) continue;
        const Vec2 held = view.to_screen(figure.to_world(player.grab->local, player.grab->limb));
        canvas::line(held, view.to_screen(player.grab->point), canvas::white, 1.5F);
        canvas::disc(held, 3.5, canvas::white);
    }
}

Motion motion_of(const GizmoDelta& delta) { return {delta.offset, delta.angle, delta.scale, delta.pivot, delta.axes}; }

void draw_authoring(StageEditor& editor) {
    Gizmo& gizmo = editor.gizmo;
    gizmo.update(editor.viewport, gizmo_target(editor));
    const Ids ids = editor.selected().keys();
    const Motion motion = motion_of(gizmo.delta());
    std::optional<Still> preview;
    if (const Still* suggested = editor.take_suggestion()) preview = *suggested;
    if (gizmo.dragging())
        preview.emplace(
            editor.library().scene(moved(editor.scene(), ids, motion), editor.folder(), Library::Detail::drawn));
    const Still& shown = preview ? *preview : editor.still();

    draw_world(editor, *shown.scene, shown.frame);
    draw_authoring_marks(editor, shown);
    if (editor.mode() == Mode::direct) draw_rules(editor, shown);
    if (editor.tool() != Tool::none) return use_tool(editor);

    if (!gizmo.dragging()) drag_handles(editor, shown);
    select_with_mouse(editor);
    gizmo.draw(editor.viewport);
    if (!gizmo.committed()) return;
    post_command("sandbox.transform", editor.document(),
                 {{"ids", json_of(ids)},
                  {"offset", json_of(motion.offset)},
                  {"angle", motion.angle},
                  {"scale", json_of(motion.scale)},
                  {"pivot", json_of(motion.pivot)},
                  {"axes", motion.axes}});
}

struct Dropped {
    std::string source;
    bool stickman;
    bool released;
};

std::optional<Dropped> dropped_on_stage() {
    if (const auto drop = ui::drop_target(DIORAMA_PROP_DRAG)) return Dropped{drop->payload, false, drop->released};
    if (const auto drop = ui::drop_target("stickman")) return Dropped{drop->payload, true, drop->released};
    const auto file = ui::drop_target("file");
    const std::string extension = file ? lower_case(Path(file->payload).extension().string()) : "";
    if (!file || (extension != ".prop" && extension != ".stickman")) return std::nullopt;
    return Dropped{file->payload, extension == ".stickman", file->released};
}

} // namespace

void draw_stage_view(StageEditor& editor) {
    draw_toolbar(editor);
    if (!std::exchange(editor.framed, true)) editor.viewport.fit(overview_of(editor.scene(), editor.still().frame));
    const auto clipped = editor.viewport.begin();
    std::optional<Dropped> dropped;
    if (editor.mode() == Mode::edit) dropped = dropped_on_stage();
    if (!editor.player())
        if (const auto menu = ui::context_menu()) ui::menu_commands();

    JsonObject subject{{"mode", name_of(mode_names, editor.mode())}};
    if (Player* player = editor.player()) {
        draw_play(editor, *player);
        subject["step"] = player->frame().step;
    } else {
        draw_authoring(editor);
    }
    if (dropped) draw_ghost(editor, dropped->source, dropped->stickman, dropped->released);
    draw_overlays(editor.document(), editor.viewport.view(), subject);
    draw_action_menu(editor);
}

} // namespace diorama::sandbox
