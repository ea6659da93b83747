// The centre panel: the toolbar, and the stage while it is authored.
#include "canvas_painter.hpp"
#include "panels.hpp"

#include <diorama/kit/controls.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/ruler.hpp>

namespace diorama::sandbox {
namespace {

constexpr std::size_t crowd_size = 200;
constexpr double width_for_every_joint = 800;

void command_buttons(std::initializer_list<const char*> names) {
    for (const char* name : names) ui::command_button(fmt::format("sandbox.{}", name));
}

void joint_buttons(const StageEditor& editor, bool wide) {
    if (wide) return command_buttons({"tool-hinge", "tool-motor", "tool-weld", "tool-spring", "tool-rope"});
    const bool joining = editor.tool() <= Tool::rope;
    if (ui::icon_button("Joints", joining ? joint_icons[static_cast<std::size_t>(editor.tool())] : "wrench", joining))
        ui::open_popup("Joints");
    if (ui::last_bounds().contains(abi::vec(ui::frame().mouse)))
        ui::status("Hinge (H), motor (O), weld (J), spring (S) or rope (L).");
}

void run_buttons(const Player& player) {
    command_buttons({"pause", "step", "slow-motion"});
    ui::separator();
    command_buttons({"trails", "contacts", "velocities", "frame", "start-recording"});
    ui::separator();
    ui::text(fmt::format("{:6.2f} s", player.frame().step * step_seconds), DIORAMA_TEXT_MONO | DIORAMA_TEXT_DIM);
}

void tool_buttons(StageEditor& editor, bool wide) {
    gizmo_tool_buttons("sandbox");
    ui::separator();
    if (editor.mode() == Mode::direct) {
        command_buttons({"tool-zone", "tool-rule"});
    } else {
        command_buttons({"tool-terrain", "tool-throw"});
        joint_buttons(editor, wide);
    }
    ui::separator();
    command_buttons({"frame", "grid"});
    gizmo_snap_buttons("sandbox", editor.gizmo, "m");
}

void draw_toolbar(StageEditor& editor) {
    const bool wide = ui::space().size().x >= width_for_every_joint;
    const auto bar = ui::toolbar();
    ui::command_button("sandbox.edit", DIORAMA_BUTTON_FLAT);
    ui::command_button("sandbox.direct", DIORAMA_BUTTON_FLAT);
    ui::separator();
    if (const Player* player = editor.player()) run_buttons(*player);
    else tool_buttons(editor, wide);
    ui::play_button(editor.document(), "sandbox.play", editor.player() != nullptr);
}

void draw_authoring(StageEditor& editor, const std::string& pointed_out) {
    Gizmo& gizmo = editor.gizmo;
    gizmo.update(editor.viewport, gizmo_target(editor));
    const Ids& ids = editor.selected().keys();
    const Motion& motion = gizmo.delta();
    const Still* preview = editor.take_suggestion();
    std::optional<Still> dragged;
    if (gizmo.dragging())
        preview = &dragged.emplace(
            editor.library().scene(moved(editor.scene(), ids, motion), editor.folder(), Library::Detail::drawn));
    const Still& shown = preview ? *preview : editor.still();
    // A handle that suggests a change replaces the preview, so this frame holds on to its scene.
    const std::shared_ptr<const Scene> scene = shown.scene;

    // The originals stay, and outlines show where the copies go.
    const bool copies = ui::alt() && motion.offset != Vec2{} && (gizmo.dragging() || gizmo.committed());
    const Still& world = copies ? editor.still() : shown;
    draw_world(editor, *world.scene, world.frame);
    draw_authoring_marks(editor, world);
    draw_selection(editor, shown);
    if (editor.mode() == Mode::direct) draw_rules(editor, world);
    if (!editor.selected().contains(pointed_out)) light_up(editor, pointed_out);
    if (!gizmo.dragging()) drag_handles(editor, scene->stage);
    if (editor.tool() != Tool::none) return use_tool(editor);

    select_with_mouse(editor);
    gizmo.draw(editor.viewport);
    if (!gizmo.committed()) return;
    if (copies)
        return post_command("sandbox.duplicate", editor.document(),
                            {{"ids", json_of(ids)}, {"offset", json_of(motion.offset)}});
    post_command("sandbox.transform", editor.document(),
                 {{"ids", json_of(ids)},
                  {"move", json_of(motion.offset)},
                  {"rotate", motion.angle},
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
    if (file && has_extension(file->payload, ".svg")) {
        ui::status("Let go to make a prop from the drawing");
        if (file->released) post_command("file.open", {}, {{"path", file->payload}});
    }
    const bool stickman = file && has_extension(file->payload, ".stickman");
    if (!file || (!stickman && !has_extension(file->payload, ".prop"))) return std::nullopt;
    return Dropped{file->payload, stickman, file->released};
}

void draw_context_menu(StageEditor& editor) {
    if (const auto menu = ui::context_menu()) return ui::menu_commands();
    editor.paste_at = editor.viewport.pointer().hovered() ? std::optional(editor.viewport.mouse()) : std::nullopt;
}

} // namespace

void stage_status(const StageEditor& editor, std::string_view words) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    if (pointer.hovered() || pointer.down()) ui::status(words);
}

void draw_world(const StageEditor& editor, const Scene& scene, const Frame& frame) {
    {
        CanvasPainter painter(editor.library(), editor.viewport, frame.figures.size() > crowd_size);
        paint_sky(painter, scene.stage);
        if (editor.shows_grid) editor.viewport.draw_grid(editor.gizmo.grid_step, 4);
        paint_frame(painter, scene, frame);
    }
    draw_zones(editor, scene, frame);
    if (!ui::wants_marks() || frame.figures.size() > crowd_size) return;
    for (const Figure& figure : frame.figures)
        if (!figure.object->id.empty()) editor.viewport.mark(figure.object->id, figure.bounds());
}

void draw_stage_view(StageEditor& editor) {
    if (ui::frame().focused) editor.outline_has_keys = false; // it cannot say so from behind another tab
    draw_toolbar(editor);
    if (!std::exchange(editor.framed, true)) editor.viewport.fit(overview_of(editor.scene(), editor.still().frame));
    const auto clipped = editor.viewport.begin();
    std::optional<Dropped> dropped;
    if (editor.mode() == Mode::edit) dropped = dropped_on_stage();
    if (!editor.player()) draw_context_menu(editor);

    const std::string pointed_out = std::exchange(editor.pointed_out, {});
    JsonObject subject{{"mode", name_of(mode_names, editor.mode())}};
    if (Player* player = editor.player()) {
        draw_play(editor, *player);
        subject["step"] = player->frame().step;
    } else {
        draw_authoring(editor, pointed_out);
    }
    if (dropped) draw_ghost(editor, dropped->source, dropped->stickman, dropped->released);
    draw_ruler(editor.viewport.view());
    draw_overlays(editor.document(), editor.viewport.view(), subject);
    draw_action_menu(editor);
    if (const auto open = ui::popup("Joints", 190)) ui::menu_commands("Stage/Joints");
    draw_filming_dialog(editor);
}

} // namespace diorama::sandbox
