// What differs from the ROM as it was opened, or from another. It follows each edit in the background.
#include "commands/arguments.hpp"
#include "panels/differences.hpp"
#include "panels/parts.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

struct Comparison {
    std::uint64_t revision = 0;
    std::vector<Difference> differences;
};

struct ChangesState {
    Path path; // empty for the ROM as it was opened
    std::shared_ptr<const Dungeon> base;
    std::shared_ptr<const Comparison> shown;
    std::optional<std::uint64_t> started_for;
    Owned job; // last, so that it ends before what it uses
};

Json compare_with(Call& call, const Path& path) {
    auto& editor = call.editor<DungeonEditor>();
    auto base = std::make_shared<Dungeon>(base_rom(editor.dungeon(), path));
    editor.state<ChangesState>() = {path, std::move(base)};
    show_panel(changes_panel);
    return {};
}

void follow_revision(DungeonEditor& editor, ChangesState& state) {
    const std::uint64_t revision = editor.dungeon().revisions().any;
    if (std::exchange(state.started_for, revision) == revision) return;
    if (!state.base) state.base = std::make_shared<Dungeon>(base_rom(editor.dungeon(), {}));
    const auto fresh = std::make_shared<Comparison>(Comparison{revision});
    const auto work = [fresh, base = state.base, dungeon = editor.dungeon(), project = editor.project()](Progress) {
        fresh->differences = describe_differences(*base, dungeon, project);
        return Json();
    };
    state.job = Owned(start_job({"Comparing ROMs", DIORAMA_JOB_QUIET, work, [fresh, &state] {
                                     state.shown = fresh;
                                     redraw();
                                 }}));
}

void choose_base(Document document, const Path& path) {
    ui::next_width(240);
    const std::string chosen = path.empty() ? "Since it was opened" : "From " + path.filename().string();
    const auto open = ui::dropdown("Since", chosen, DIORAMA_FIELD_BARE);
    if (!open) return ui::tooltip("What this ROM is compared with");
    const auto offer = [&](std::string_view label, const char* command, const JsonObject& arguments = {}) {
        if (!ui::row({.label = label, .selected = label == chosen}).clicked()) return;
        post_command(command, document, arguments);
        ui::close_popup();
    };
    offer("Since it was opened", "dungeon.changes");
    if (const Path original = original_of(document); std::filesystem::exists(original))
        offer("From " + original.filename().string(), "dungeon.compare", {{"base", original.string()}});
    offer("From another ROM…", "dungeon.compare");
}

void draw_difference(Workspace& workspace, const Difference& difference, std::size_t index, bool is_current) {
    const bool added = difference.change == "added", removed = difference.change == "removed";
    const std::string where =
        difference.heading.empty() && difference.place ? workspace.title_of(*difference.place) : difference.heading;
    const auto row = ui::row({.label = difference.text,
                              .icon = added ? "plus" : (removed ? "minus" : "pencil"),
                              .detail = where,
                              .key = index + 1,
                              .icon_colour = canvas::theme(added     ? DIORAMA_COLOUR_GOOD
                                                           : removed ? DIORAMA_COLOUR_ERROR
                                                                     : DIORAMA_COLOUR_ACCENT)});
    if (!difference.place) return;
    if (row.hovered()) ui::status("Click: go there");
    if (row.clicked()) workspace.go(*difference.place, is_current ? difference.thing : std::nullopt);
}

void draw_changes(Document document) {
    Workspace& workspace = Workspace::of(document);
    auto& state = workspace.editor().state<ChangesState>();
    follow_revision(workspace.editor(), state);
    if (const auto bar = ui::flow()) {
        choose_base(document, state.path);
        ui::text(state.shown ? counted(state.shown->differences.size(), "change") : "Comparing…", DIORAMA_TEXT_DIM);
    }
    if (!state.shown) return;
    const auto& differences = state.shown->differences;
    if (differences.empty())
        return ui::placeholder("check", "The dungeons are the same", "Edits are listed here as you make them.");
    const bool is_current = state.shown->revision == state.started_for;
    if (const auto region = ui::child("List"))
        ui::list(differences.size(),
                 [&](std::size_t index) { draw_difference(workspace, differences[index], index, is_current); });
}

} // namespace

void add_changes_panel() {
    add_panel({.id = changes_panel,
               .title = "Changes",
               .icon = "exchange",
               .kinds = document_kind,
               .place = DIORAMA_PLACE_BOTTOM,
               .flags = DIORAMA_PANEL_CLOSED,
               .draw = draw_changes});
    add_command({.id = "dungeon.changes",
                 .title = "Show Changes",
                 .help = "Lists what has changed since the ROM was opened.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_WINDOW,
                 .menus = "Dungeon:3",
                 .icon = "exchange",
                 .run = [](Call& call) { return compare_with(call, {}); }});
    add_command({.id = "dungeon.compare",
                 .title = "Compare with Another ROM…",
                 .help = "Lists how this ROM's dungeons differ from another's.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_WINDOW,
                 .parameters = {{"base", Type::path, "The other ROM", required, "", ".sfc,.smc,.original"}},
                 .menus = "Dungeon:3",
                 .icon = "files-o",
                 .run = [](Call& call) { return compare_with(call, call.path("base")); }});
}

} // namespace diorama::dungeon
