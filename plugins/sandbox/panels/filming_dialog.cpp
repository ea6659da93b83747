// The dialog that exports a GIF or a picture of what the window shows.
#include "commands/run.hpp"
#include "panels.hpp"

#include <diorama/kit/dialog_buttons.hpp>

namespace diorama::sandbox {
namespace {

Box filmed_box(StageEditor& editor) {
    return editor.filming.whole_stage ? overview_of(editor.scene(), editor.still().frame) : editor.viewport.visible();
}

// True if the user agrees.
bool draw_filming_choices(Filming& filming, int height, const Take& take) {
    ui::text(filming.animated ? "Runs the stage from its start, at 30 frames a second."
                              : "Draws the stage as it is at this time of a run.",
             DIORAMA_TEXT_DIM);
    ui::gap();
    ui::number(filming.animated ? "Length" : "Time", filming.seconds, {0, longest_recording, 0.05, 2, "s"});
    int framing = filming.whole_stage ? 1 : 0;
    if (ui::choice("Shows", framing, std::array{"This view", "Every object"})) filming.whole_stage = framing == 1;
    ui::integer("Width", filming.width, 16, picture_side_limit);
    ui::fact("Size", fmt::format("{} × {} pixels", filming.width, height));
    if (!take.presses.empty() || !take.drags.empty()) {
        ui::checkbox("As played", filming.repeats_take);
        ui::tooltip("Repeats the keys and drags of the latest Play.");
    }
    const int button = ui::dialog_buttons({"Export…", "Cancel"});
    if (button >= 0) ui::close_popup();
    return button == 0;
}

} // namespace

void draw_filming_dialog(StageEditor& editor) {
    Filming& filming = editor.filming;
    const char* title = filming.animated ? "Export a GIF" : "Export a Picture";
    if (std::exchange(filming.opening, false)) ui::open_popup(title);
    const auto open = ui::dialog(title);
    filming.showing = static_cast<bool>(open);
    if (!open) return;
    const Box box = filmed_box(editor);
    const auto height = static_cast<int>(
        std::clamp<double>(std::round(filming.width * box.size().y / box.size().x), 16, picture_side_limit));
    if (!draw_filming_choices(filming, height, editor.take())) return;
    JsonObject arguments = input_arguments(filming.repeats_take ? editor.take() : Take());
    arguments.insert({{"steps", std::lround(filming.seconds / step_seconds)},
                      {"width", filming.width},
                      {"height", height},
                      {"view", JsonArray{box.min.x, box.min.y, box.max.x, box.max.y}}});
    // The host asks for the file, which is all that is missing.
    post_command(filming.animated ? "sandbox.record" : "sandbox.picture", editor.document(), arguments);
}

} // namespace diorama::sandbox
