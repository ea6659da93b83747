#include "stickman_editor.hpp"
#include "doubts.hpp"
#include "editor.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/usual_commands.hpp>
#include <diorama/kit/wording.hpp>

namespace diorama::sandbox {
namespace {

constexpr std::array<std::string_view, 10> stickman_fields{"name",      "height",    "thickness", "headSize", "mass",
                                                           "walkSpeed", "toughness", "colour",    "hat",      "pose"};

// A shorter stickman has no room for the limbs and head that it had.
void keep_in_proportion(JsonEdit& edit, JsonNode root, double height) {
    for (const auto& [field, most] : {std::pair{"thickness", height / 5}, {"headSize", height / 2}})
        if (root[field].number_or(0) > most) edit.set(root, field, std::floor(most * 1000 - 0.5) / 1000);
}

Json set_stickman_field(Call& call) {
    const std::string field = call.text("field");
    const TextChange change =
        call.editor<StickmanEditor>().change_of(field, call.has("value") ? call.json("value") : Json());
    if (change) call.document().edit(change.forward, change.inverse);
    name_step(field.starts_with("pose") ? "Pose" : "Set " + field);
    return {};
}

// Without what is the default anyway, so that its build goes on following its height.
Json briefest_json_of(const Stickman& stickman) {
    Json file = json_of(stickman);
    const auto meaning = [&] { return json_of(read_stickman(to_json(file), stickman.name)); };
    const Json wanted = meaning();
    for (const char* field : {"thickness", "headSize", "mass", "walkSpeed", "toughness", "colour"}) {
        const Json before = file;
        file.as_object().erase(field);
        if (meaning() != wanted) file = before;
    }
    for (int limb = 0; limb < limb_count; ++limb)
        if (stickman.posture[limb] == rule_of(limb).rest) file.at("pose").as_object().erase(limb_names[limb]);
    return file;
}

Json play_or_stop(Call& call) {
    auto& editor = call.editor<StickmanEditor>();
    if (editor.player) editor.player.reset();
    else editor.play();
    editor.framed_height = 0;
    return JsonObject{{"playing", editor.player != nullptr}};
}

} // namespace

StickmanEditor::StickmanEditor(Library& library, Document document, const Path& path, std::string_view bytes)
    : library_(library), document_(document), file_title_(title_from(path.stem().string())), text_(bytes),
      stickman_(read_stickman(bytes, file_title_)) {
    warn_of(path, stickman_.doubts);
}

void StickmanEditor::apply(std::string_view change) {
    JsonText text = text_.changed(change);
    stickman_ = read_stickman(text.bytes(), file_title_);
    text_ = std::move(text);
    suggested_.reset();
    if (player) play();
}

void StickmanEditor::play() {
    Stage stage = read_stage(JsonText(R"({"version": 1,
        "terrain": [{"points": [[-200, 0], [200, 0], [200, -50], [-200, -50]]}],
        "objects": [{"stickman": "stickman", "walking": true}],
        "zones": [{"id": "west", "size": [100, 100]}, {"id": "east", "size": [100, 100]}],
        "rules": [{"when": {"type": "enter", "zone": "west"}, "then": {"type": "walk", "direction": "right"}},
                  {"when": {"type": "enter", "zone": "east"}, "then": {"type": "walk", "direction": "left"}}]})"));
    stage.zones[1].pose.position.x = stage.zones[1].size.x / 2 + walk_reach();
    stage.zones[0].pose.position.x = -stage.zones[1].pose.position.x;
    auto scene = std::make_shared<Scene>(*library_.scene(std::move(stage), {}));
    scene->models[0].stickman = std::make_shared<Stickman>(stickman_);
    player = std::make_unique<Player>(std::move(scene));
    clock = -1;
}

TextChange StickmanEditor::change_of(std::string_view field, const Json& value) const {
    const std::string_view limb = field.starts_with("pose.") ? field.substr(5) : "";
    if (std::ranges::count(stickman_fields, field) == 0 && std::ranges::count(limb_names, limb) == 0)
        fail_usage("A stickman has no field \"{}\"", field);
    const JsonNode root = text_.root();
    const JsonNode holder = limb.empty() ? root : root["pose"];
    const std::string_view key = limb.empty() ? field : limb;
    JsonEdit edit(text_);
    if (value.is_null()) edit.remove(holder[key]);
    else if (is_given(holder)) edit.set(holder, key, value);
    else edit.set(root, "pose", JsonObject{{limb, value}});
    if (field == "height") keep_in_proportion(edit, root, value.is_number() ? number_of(value) : Stickman().height);
    return edit.change();
}

void StickmanEditor::suggest(std::string_view field, const Json& value) {
    redraw();
    try {
        if (const TextChange change = change_of(field, value))
            suggested_ = read_stickman(text_.changed(change.forward).bytes(), file_title_);
    } catch (const Error&) {
        // A value out of range is explained if it is committed.
        suggested_.reset();
    }
}

void save_stickman(Library& library, Stickman stickman, const Path& out) {
    stickman.name = title_from(out.stem().string());
    write_file(out, to_pretty_json(briefest_json_of(stickman)));
    library.forget_stickmen();
    library.list_stickman(out);
    refresh_all_stages();
}

void add_stickman_kind(Library& library) {
    add_document_kind({.id = stickman_kind,
                       .title = "Stickman",
                       .icon = "male",
                       .extensions = ".stickman",
                       .size_limit = stickman_file_limit,
                       .open =
                           [&library](Document document, const Path& path, std::string_view bytes) {
                               return std::make_unique<StickmanEditor>(library, document, path, bytes);
                           },
                       .blank = [](std::string_view) { return "{\n  \"version\": 1\n}\n"; }});
    add_check({"Stickman", stickman_kind, [](Document document, bool) {
                   return problems_of(document, document.editor<StickmanEditor>().stickman().doubts);
               }});
    add_command({.id = "sandbox.set-stickman",
                 .title = "Set Field",
                 .help = "Sets a field of a stickman file.",
                 .kinds = stickman_kind,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"field", Type::text, "As in the file: height, hat, pose.head.", required},
                                {"value", Type::json, "Leave it out to return to the default."}},
                 .run = set_stickman_field});
    add_command({.id = "sandbox.play-stickman",
                 .title = "Play",
                 .help = "Lets it walk to and fro, to try its speed and toughness, or stops it.",
                 .kinds = stickman_kind,
                 .flags = DIORAMA_COMMAND_WINDOW,
                 .menus = "Stickman",
                 .shortcut = "F5",
                 .icon = "play",
                 .checked = [](Document document) { return document.editor<StickmanEditor>().player != nullptr; },
                 .run = play_or_stop});
    add_command(usual(Usual::frame, {.id = "sandbox.frame-stickman",
                                     .help = "Fits the stickman in the view.",
                                     .kinds = stickman_kind,
                                     .flags = DIORAMA_COMMAND_WINDOW,
                                     .run = [](Call& call) {
                                         call.editor<StickmanEditor>().framed_height = 0;
                                         return Json();
                                     }}));
}

} // namespace diorama::sandbox
