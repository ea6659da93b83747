// What each mode works with: the palette in Edit, and the rules in Direct.
#include "commands/stickman_editor.hpp"
#include "model/raster.hpp"
#include "panels.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

constexpr int portrait_side = 128;

bool is_placing(const StageEditor& editor, bool stickman) {
    return editor.tool() == Tool::place && editor.placing.is_stickman == stickman;
}

void browse_for_stickman(Document document) {
    choose_path(DIORAMA_CHOOSE_FILE, "Choose a Stickman", ".stickman", [document](const Path& path) {
        auto& editor = document.editor<StageEditor>();
        const Model model = editor.library().model(path.string(), true);
        if (model.missing()) throw Error(model.problem);
        editor.library().list_stickman(path);
        if (editor.mode() == Mode::edit) editor.start_placing(path.string(), true);
    });
}

void edit_stickman(Library& library, const Library::Listed& entry, bool as_copy) {
    const auto open = [](const Path& path) { post_command("file.open", {}, {{"path", path.string()}}); };
    if (!as_copy) return open(entry.source);
    choose_path(DIORAMA_CHOOSE_NEW_FILE, "Copy of " + entry.stickman->name, ".stickman",
                [&library, stickman = entry.stickman, open](const Path& path) {
                    save_stickman(library, *stickman, path);
                    open(path);
                });
}

void draw_stickmen(StageEditor& editor, ThumbnailCache& portraits) {
    ui::next_width(-3 * (ui::frame().field_height + 8));
    ui::search(editor.stickman_search, "Search stickmen");
    ui::same_line();
    if (ui::icon_button("Browse…", "folder-open-o")) browse_for_stickman(editor.document());
    ui::tooltip("Lists a stickman from outside the project.");
    ui::same_line();
    if (ui::icon_button("Refresh", "refresh")) {
        editor.library().forget_stickmen();
        refresh_all_stages();
    }
    ui::tooltip("Reads every stickman again.");
    ui::same_line();
    if (ui::icon_button("New Stickman…", "plus"))
        choose_path(DIORAMA_CHOOSE_UNUSED_NAME, "New Stickman", ".stickman", [](const Path& path) {
            post_command("file.new", {}, {{"path", path.string()}});
        });
    std::vector<Library::Listed> shown = editor.library().stickmen();
    std::erase_if(shown, [&](const Library::Listed& entry) {
        return !matches_search(entry.stickman->name, editor.stickman_search);
    });
    if (shown.empty()) return ui::placeholder("search", "No stickman matches", "Clear the search.");
    const auto cell = [&](std::size_t index) {
        const auto& entry = shown[index];
        const auto prepare = [&] {
            return [stickman = entry.stickman] { return stickman_portrait(*stickman, portrait_side); };
        };
        const std::string place =
            is_built_in(entry.source, true) ? "Built in" : relative_source(entry.source, true, editor.folder());
        return ThumbnailCell{
            .label = entry.stickman->name,
            .tooltip = fmt::format("{:g} m, {:g} kg\n{}", entry.stickman->height, entry.stickman->mass, place),
            .picture = portraits.get(to_json(json_of(*entry.stickman)), prepare),
            .selected = is_placing(editor, true) && editor.placing.source == entry.source,
            .drag_type = "stickman",
            .drag_payload = entry.source};
    };
    const auto menu = [&](std::size_t index) {
        if (!is_built_in(shown[index].source, true) && ui::menu_item("Edit", "pencil"))
            edit_stickman(editor.library(), shown[index], false);
        if (ui::menu_item("Edit a Copy…", "clone")) edit_stickman(editor.library(), shown[index], true);
    };
    const ThumbnailEvents events = draw_thumbnail_grid({.count = shown.size(), .cell = cell, .context_menu = menu});
    if (events.hovered) ui::status("Click, then click the stage: place    Drag: place    Right-click: edit");
    if (events.clicked) editor.start_placing(shown[*events.clicked].source, true);
    if (events.double_clicked && !is_built_in(shown[*events.double_clicked].source, true))
        edit_stickman(editor.library(), shown[*events.double_clicked], false);
}

void draw_palette(StageEditor& editor, ThumbnailCache& portraits) {
    if (const auto tabs = ui::flow()) {
        const auto style = [](bool chosen) { return chosen ? DIORAMA_BUTTON_SELECTED : DIORAMA_BUTTON_FLAT; };
        if (ui::button("Props", "cube", style(!editor.lists_stickmen))) editor.lists_stickmen = false;
        if (ui::button("Stickmen", "male", style(editor.lists_stickmen))) editor.lists_stickmen = true;
    }
    if (editor.lists_stickmen) return draw_stickmen(editor, portraits);
    std::string picked;
    const std::string current = is_placing(editor, false) ? editor.placing.source : "";
    if (editor.library().props().selector(abi::str(current), abi::sink(picked))) editor.start_placing(picked, false);
}

void draw_rule_list(StageEditor& editor) {
    if (const auto tools = ui::flow()) {
        ui::command_button("sandbox.tool-zone", 0);
        ui::command_button("sandbox.tool-rule", 0);
    }
    const Stage& stage = editor.stage();
    if (stage.rules.empty())
        return ui::placeholder("bolt", "No rules yet",
                               "Choose the Rule Tool, then drag from a zone or an object to what it should affect. "
                               "Click the sky for a spawner.");
    const auto scrolling = ui::child("Rules");
    std::vector<Place> rows;
    for (std::size_t index = 0; index < stage.rules.size(); ++index) rows.push_back({Kind::rule, index});
    follow_selection(editor, rows, editor.rule_list_follows);
    ui::list(rows.size(), [&](std::size_t index) {
        const Rule& rule = stage.rules[index];
        if (draw_thing_row(editor, rows, index, {.label = action_words(rule), .detail = cause_in_brief(rule)},
                           sentence_of(rule)))
            editor.rule_list_follows = false;
    });
}

} // namespace

void draw_toolbox(StageEditor& editor, ThumbnailCache& portraits) {
    if (const Player* player = editor.player()) draw_happenings(editor, *player);
    else if (editor.mode() == Mode::direct) draw_rule_list(editor);
    else draw_palette(editor, portraits);
}

} // namespace diorama::sandbox
