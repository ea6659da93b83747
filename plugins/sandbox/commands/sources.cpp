// Commands about the files that objects come from: opening, relinking and making them.
#include "commands.hpp"
#include "stickman_editor.hpp"

#include <diorama/kit/files.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

// The one selected object, if its prop or stickman was found.
const Object* selected_object(Document document, bool stickman) {
    auto& editor = document.editor<StageEditor>();
    const std::vector<Place>& places = editor.selected_places();
    if (places.size() != 1 || places[0].kind != Kind::object) return nullptr;
    const Object& object = editor.stage().objects[places[0].index];
    return object.is_stickman == stickman && !editor.scene().models[places[0].index].missing() ? &object : nullptr;
}

bool has_one_stickman(Document document) { return selected_object(document, true) != nullptr; }

bool has_one_prop_file(Document document) {
    const Object* object = selected_object(document, false);
    return object && !is_built_in(object->source, false);
}

void ask_to_own(StageEditor& editor, const Object& object) {
    const Stickman& stickman = *editor.scene().models[editor.selected_places()[0].index].stickman;
    choose_path(DIORAMA_CHOOSE_NEW_FILE, "Copy of " + stickman.name, ".stickman",
                [document = editor.document(), id = object.id](const Path& path) {
                    post_command("sandbox.own-stickman", document, {{"ids", JsonArray{id}}, {"file", path.string()}});
                });
}

Json open_source(StageEditor& editor, bool stickman) {
    const Object* object = selected_object(editor.document(), stickman);
    if (stickman && !object) fail("Select one stickman");
    if (!stickman && !has_one_prop_file(editor.document())) fail("Select one object whose prop is a file");
    if (is_built_in(object->source, stickman)) ask_to_own(editor, *object);
    else post_command("file.open", {}, {{"path", absolute_source(object->source, stickman, editor.folder())}});
    return {};
}

// Returns the id of the stickman.
std::string write_posed_stickman(const Call& call, StageEditor& editor, const Path& out) {
    const Ids ids = ids_of(call, editor);
    const auto index = editor.stage().index_of(ids[0], Kind::object);
    if (ids.size() != 1 || !index || !editor.scene().models[*index].stickman) fail("Choose one stickman to save");
    Stickman stickman = *editor.scene().models[*index].stickman;
    stickman.posture = with_changes(stickman.posture, editor.stage().objects[*index].posture);
    save_stickman(editor.library(), std::move(stickman), out);
    return ids[0];
}

Json own_stickman(Call& call, StageEditor& editor) {
    const Path file = call.path("file");
    if (!has_extension(file, ".stickman")) fail_usage("--file must end in .stickman");
    if (call.flag("dry-run")) fail_usage("This writes --file, and so has no dry run");
    StageEdit edit = editor.begin_edit();
    const std::string id = write_posed_stickman(call, editor, file);
    edit.set(id, "stickman", Json(relative_source(file.string(), true, editor.folder())));
    edit.set(id, "pose", {});
    editor.commit(edit);
    name_step(fmt::format("Link {} to {}", id, file.filename().string()));
    post_command("file.open", {}, {{"path", file.string()}});
    return {};
}

Json relink(Call& call, StageEditor& editor) {
    const std::string from = call.text("from");
    std::array<std::string, 2> checked; // as a prop, and as a stickman
    StageEdit edit = editor.begin_edit();
    const int count = edit.change_sources([&](std::string_view source, bool stickman) {
        if (source != from) return std::string(source);
        std::string& to = checked[stickman ? 1 : 0];
        if (to.empty()) to = checked_source(editor, call.text("to"), stickman);
        return to;
    });
    if (count == 0) fail("Nothing on the stage uses \"{}\", or it is linked there already", from);
    editor.commit(edit);
    name_step("Relink " + from);
    return JsonObject{{"relinked", count}, {"message", "Relinked " + counted(count, "object")}};
}

} // namespace

void add_source_commands() {
    add_stage_command({.id = "sandbox.edit-prop",
                       .title = "Edit Prop",
                       .help = "Opens the selected object's prop. Saving it updates the stage.",
                       .flags = DIORAMA_COMMAND_WINDOW,
                       .menus = "Edit:7,Context:7",
                       .icon = "pencil",
                       .enabled = has_one_prop_file},
                      [](Call&, StageEditor& editor) { return open_source(editor, false); });
    add_stage_command({.id = "sandbox.edit-stickman",
                       .title = "Edit Stickman",
                       .help = "Opens its build and colours. A built-in one is first saved as a file of your own.",
                       .flags = DIORAMA_COMMAND_WINDOW,
                       .menus = "Edit:7,Context:7",
                       .icon = "pencil",
                       .enabled = has_one_stickman},
                      [](Call&, StageEditor& editor) { return open_source(editor, true); });
    add_stage_edit({.id = "sandbox.own-stickman",
                    .title = "Save as Your Own Stickman",
                    .help = "Writes a stickman as a file, links the object to it, and opens it.",
                    .flags = DIORAMA_COMMAND_HIDDEN,
                    .parameters = {output_parameter("file", ".stickman"), ids_parameter()}},
                   own_stickman);
    add_stage_command({.id = "sandbox.save-stickman",
                       .title = "Posed Stickman",
                       .help = "Writes a stickman, in its pose, as a file for the library.",
                       .flags = DIORAMA_COMMAND_HIDDEN,
                       .parameters = {output_parameter("out", ".stickman"), ids_parameter()}},
                      [](Call& call, StageEditor& editor) {
                          const Path out = out_argument(call);
                          write_posed_stickman(call, editor, out);
                          return report_written(out);
                      });
    add_stage_command(
        {.id = "sandbox.start-saving-stickman",
         .title = "Posed Stickman…",
         .help = "Adds the selected stickman, in its pose, to the library.",
         .flags = DIORAMA_COMMAND_WINDOW,
         .menus = "File/Export",
         .icon = "male",
         .enabled = has_one_stickman},
        [](Call& call, StageEditor& editor) {
            post_command("sandbox.save-stickman", editor.document(), {{"ids", json_of(ids_of(call, editor))}});
            return Json();
        });
    add_stage_edit({.id = "sandbox.relink",
                    .title = "Relink",
                    .help = "Points everything that uses one prop or stickman at another.",
                    .flags = DIORAMA_COMMAND_HIDDEN,
                    .parameters = {{"from", Type::text, "The source as the stage has it.", required},
                                   {"to", Type::text, "A built-in key, or a path from the stage.", required}}},
                   relink);
}

} // namespace diorama::sandbox
