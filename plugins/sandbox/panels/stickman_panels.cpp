// The panels of a stickman file: the stickman beside a crate, and its fields.
#include "canvas_painter.hpp"
#include "commands/stickman_editor.hpp"
#include "form.hpp"
#include "panels.hpp"

#include <diorama/kit/controls.hpp>
#include <diorama/kit/ruler.hpp>

namespace diorama::sandbox {
namespace {

Form form_for(StickmanEditor& editor) {
    return {[&editor](std::string_view field, const Json& value) { editor.suggest(field, value); },
            [&editor](std::string_view field, const Json& value) {
                JsonObject arguments{{"field", field}};
                if (!value.is_null()) arguments["value"] = value;
                post_command("sandbox.set-stickman", editor.document(), arguments);
            }};
}

void paint_portrait(StickmanEditor& editor, const Figure& figure) {
    CanvasPainter painter(editor.library(), editor.viewport);
    paint_sky(painter, Stage());
    const View& view = editor.viewport.view();
    const double level = view.to_screen(Vec2{}).y;
    canvas::fill({{view.bounds.min.x, level}, view.bounds.max}, Terrain().fill);
    canvas::line({view.bounds.min.x, level}, {view.bounds.max.x, level}, Terrain().top, 4);
    if (editor.player) return paint_figure(painter, figure);
    const Object crate{.pose = {{-0.7 - 0.3 * editor.stickman().height, 0.5}}};
    paint_figure(painter, figure_of(crate, editor.library().model("crate", false)));
    paint_figure(painter, figure);
}

void draw_walk(StickmanEditor& editor, Player& player) {
    grab_with_mouse(editor.viewport, player);
    keep_time(player, editor.clock);
    const Figure& figure = player.frame().figures.front();
    paint_portrait(editor, figure);
    editor.viewport.mark("Walker", figure.bounds());
    draw_grab(editor.viewport.view(), player);
    if (editor.viewport.pointer().hovered())
        ui::status("Drag: pull or throw it    Any edit starts it again    F5: stop");
}

void draw_posing(StickmanEditor& editor) {
    editor.gizmo.update(editor.viewport, std::nullopt);
    const Object standing;
    const Model model{.stickman = std::make_shared<Stickman>(editor.take_shown())};
    const Figure figure = figure_of(standing, model);
    paint_portrait(editor, figure);
    if (editor.viewport.pointer().hovered())
        ui::status("Drag a dot: pose    Ctrl+S: update the stages that use it    The crate is 1 m high");
    const Form form = form_for(editor);
    const Model saved{.stickman = std::make_shared<Stickman>(editor.stickman())};
    if (const auto drag = drag_limbs(editor.gizmo, editor.viewport, figure_of(standing, saved))) {
        form.preview(drag->field, drag->angle);
        if (drag->committed) form.set(drag->field, drag->angle);
    }
}

void draw_stickman_view(StickmanEditor& editor) {
    if (const auto bar = ui::toolbar()) {
        ui::command_button("sandbox.frame-stickman");
        ui::play_button(editor.document(), "sandbox.play-stickman", editor.player != nullptr);
    }
    const double height = editor.stickman().height;
    const double side = editor.walk_reach() + 0.5 * height;
    if (std::exchange(editor.framed_height, height) != height)
        editor.viewport.fit({{editor.player ? -side : -0.75 * height - 0.5, -0.1 * height},
                             {editor.player ? side : 0.55 * height, 1.2 * height}});
    const auto clipped = editor.viewport.begin();
    if (editor.player) draw_walk(editor, *editor.player);
    else draw_posing(editor);
    draw_ruler(editor.viewport.view());
    draw_overlays(editor.document(), editor.viewport.view(), JsonObject());
}

void draw_stickman_inspector(StickmanEditor& editor) {
    const Form form = form_for(editor);
    const Stickman& man = editor.stickman();
    const auto number = [&](std::string_view label, std::string_view field, double value, ui::NumberFormat format) {
        format.flags = flag_if(is_given(editor.written()[field]), DIORAMA_FIELD_RESETTABLE);
        form.number(label, field, value, format);
    };
    std::string name = man.name;
    if (ui::text_field("Name", name)) form.set("name", name.empty() ? Json() : Json(name));
    form.colour("Colour", "colour", man.colour);
    bool wears_hat = man.hat.has_value();
    if (ui::checkbox("Hat", wears_hat)) form.set("hat", wears_hat ? Json("#e5534b") : Json());
    if (man.hat) form.colour("Hat colour", "hat", *man.hat);
    if (const auto open = ui::section("Build", "arrows-v")) {
        number("Height", "height", man.height, {0.3, 30, 0.01, 2, "m"});
        number("Thickness", "thickness", man.thickness, {0.01, man.height / 5, 0.002, 3, "m"});
        number("Head size", "headSize", man.head_size, {0.03, man.height / 2, 0.004, 3, "m"});
        number("Mass", "mass", man.mass, {0.01, 10000, 0.02, 2, "kg"});
        number("Walk speed", "walkSpeed", man.walk_speed, {0.1, 10, 0.02, 2, "m/s"});
        number("Toughness", "toughness", man.toughness, {0.1, 1000, 0.05, 1, "m/s"});
    }
    form.pose(man.posture, read_posture(editor.written()["pose"]));
}

} // namespace

void add_stickman_panels() {
    add_panel({.id = "sandbox.stickman",
               .title = "Stickman",
               .icon = "male",
               .kinds = stickman_kind,
               .place = DIORAMA_PLACE_CENTRE,
               .flags = DIORAMA_PANEL_BARE,
               .draw = [](Document document) { draw_stickman_view(document.editor<StickmanEditor>()); }});
    add_panel({.id = "sandbox.stickman-inspector",
               .title = "Inspector",
               .icon = "sliders",
               .kinds = stickman_kind,
               .draw = [](Document document) { draw_stickman_inspector(document.editor<StickmanEditor>()); }});
}

} // namespace diorama::sandbox
