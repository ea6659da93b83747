#include "panels.hpp"

#include <diorama/kit/dialog_buttons.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr std::string_view variant_title = "New Variant";

struct VariantState {
    bool opening = false;
    Path base;
    std::string base_name;
    std::string name;
    bool wants_keyboard = true;
    Remembered<std::string, Path> namesake;
};

} // namespace

void open_new_variant(SceneView& view, const Path& base) {
    const FoundPrefab found = view.scene().project().prefab(base);
    if (!found.prefab) return notify(Level::error, found.fault);
    view.state<VariantState>() = {true, base, found.prefab->display_name, found.prefab->display_name + " Variant"};
    show_panel("prefab.scene");
    redraw();
}

void draw_new_variant(SceneView& view) {
    auto& state = view.state<VariantState>();
    if (std::exchange(state.opening, false)) ui::open_popup(variant_title);
    const auto dialog = ui::dialog(variant_title);
    if (!dialog) return;
    ui::text(fmt::format("It follows {}, except where you change it.", state.base_name), DIORAMA_TEXT_DIM);
    ui::gap();
    ui::text_field("Name", state.name, {}, std::exchange(state.wants_keyboard, false) ? DIORAMA_FIELD_FOCUS : 0);
    Project& project = view.scene().project();
    const Path& namesake =
        state.namesake.get(state.name, [&] { return project.locate(prefab_id_from(trimmed(state.name))); });
    if (!namesake.empty()) ui::text(project.relative(namesake) + " has this name already.", DIORAMA_TEXT_WARNING);
    const int chosen = ui::dialog_buttons({"Create", "Cancel"}, !trimmed(state.name).empty() && namesake.empty());
    if (chosen == 0) view.post("prefab.new-variant", {{"prefab", state.base.string()}, {"name", trimmed(state.name)}});
    if (chosen >= 0) ui::close_popup();
}

} // namespace diorama::prefab
