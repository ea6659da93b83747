// The list of everything on the stage.
#include "panels.hpp"

#include <diorama/cpp/commands.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

std::string fault_at(const Scene& scene, Place place) {
    const Stage& stage = scene.stage;
    if (place.kind == Kind::object) return scene.models[place.index].problem;
    if (place.kind == Kind::joint) return fault_of(stage, stage.joints[place.index]);
    return place.kind == Kind::rule ? fault_of(stage, stage.rules[place.index]) : "";
}

std::string detail_at(const Stage& stage, Place place) {
    if (place.kind == Kind::object) return stage.objects[place.index].fixed ? "fixed" : "";
    if (place.kind == Kind::rule) return std::string(name_of(action_names, stage.rules[place.index].action));
    return {};
}

void click_row(StageEditor& editor, std::span<const Place> rows, std::size_t row) {
    const Stage& stage = editor.stage();
    Selection<std::string> selection = ui::ctrl() || ui::shift() ? editor.selected() : Selection<std::string>();
    if (ui::shift() && !selection.empty()) {
        const auto anchor =
            std::ranges::find_if(rows, [&](Place place) { return stage.id_at(place) == selection.keys().back(); });
        const auto from = anchor == rows.end() ? row : static_cast<std::size_t>(anchor - rows.begin());
        for (std::size_t index = std::min(from, row); index <= std::max(from, row); ++index)
            selection.add(stage.id_at(rows[index]));
    } else {
        selection.press(stage.id_at(rows[row]), true);
    }
    editor.select(selection.keys());
    editor.outline_follows = false;
}

} // namespace

void draw_outline(StageEditor& editor) {
    const Stage& stage = editor.stage();
    if (stage.places.empty())
        return ui::placeholder("cubes", "An empty stage", "Pick a prop in the Toolbox, then click on the stage.");
    ui::search(editor.outline_search);
    constexpr std::array editing_order{Kind::object, Kind::joint, Kind::terrain, Kind::zone, Kind::rule};
    constexpr std::array directing_order{Kind::rule, Kind::zone, Kind::object, Kind::joint, Kind::terrain};
    std::vector<Place> rows;
    for (const Kind kind : editor.mode() == Mode::direct ? directing_order : editing_order)
        for (std::size_t index = 0; index < stage.count(kind); ++index)
            if (editor.outline_search.empty() || matches_search(stage.id_at({kind, index}), editor.outline_search))
                rows.push_back({kind, index});

    const auto scrolling = ui::child("Things");
    if (std::exchange(editor.outline_follows, false)) {
        const auto first =
            std::ranges::find_if(rows, [&](Place place) { return editor.selected().contains(stage.id_at(place)); });
        if (first != rows.end()) ui::scroll_to_row(first - rows.begin());
    }
    ui::list(rows.size(), [&](std::size_t row) {
        const Place place = rows[row];
        const std::string& id = stage.id_at(place);
        const std::string fault = fault_at(editor.scene(), place);
        const bool selected = editor.selected().contains(id);
        const auto events = ui::row({.label = id,
                                     .icon = fault.empty() ? icon_of(stage, place) : "exclamation-triangle",
                                     .detail = detail_at(stage, place),
                                     .style = flag_if(!fault.empty(), DIORAMA_TEXT_ERROR),
                                     .selected = selected});
        if (!fault.empty()) ui::tooltip(fault);
        if (const auto menu = ui::context_menu()) ui::menu_commands();
        if (events.pressed() || (events.right_clicked() && !selected)) click_row(editor, rows, row);
        if (events.double_clicked())
            post_command("sandbox.select", editor.document(), {{"ids", JsonArray{id}}, {"reveal", true}});
    });
}

} // namespace diorama::sandbox
