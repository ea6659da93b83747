// The lists that drop down from a field or follow a gesture, and the props and stickmen that they offer.
#include "panels.hpp"

#include <diorama/kit/controls.hpp>
#include <diorama/kit/text.hpp>

#include <numeric>

namespace diorama::sandbox {
namespace {

constexpr std::size_t longest_list_without_search = 12;

// The built-ins, what the stage uses, and the project's files.
std::vector<Source> sources_at_hand(const StageEditor& editor) {
    std::set<std::pair<bool, std::string>> known;
    for (const std::string_view key : built_in_props) known.emplace(false, key);
    for (const Object& object : editor.stage().objects) known.emplace(object.is_stickman, object.source);
    for (const Rule& rule : editor.stage().rules)
        if (rule.action == Action::spawn) known.emplace(rule.spawned.is_stickman, rule.spawned.source);
    for (const Library::Listed& listed : editor.library().stickmen())
        known.emplace(true, relative_source(listed.source, true, editor.folder()));
    if (const Path project = project_folder(); !project.empty())
        for (const Asset& asset : scan_assets(project, "prop"))
            known.emplace(false, relative_source(asset.path.string(), false, editor.folder()));
    std::vector<Source> sources;
    sources.reserve(known.size());
    for (const auto& [stickman, name] : known)
        sources.push_back({stickman, name, Path(name).stem().string(),
                           is_built_in(name, stickman) ? "built in" : Path(name).parent_path().filename().string()});
    std::ranges::stable_sort(sources, {}, [](const Source& source) { return std::tie(source.stickman, source.title); });
    return sources;
}

} // namespace

std::optional<std::size_t> choose_offer(OpenList& list, const std::string& name, std::span<const ui::Row> offers,
                                        std::string* hovered) {
    const bool opening = std::exchange(list.name, name) != name;
    if (opening) list.search.clear();
    std::vector<std::size_t> shown(offers.size());
    std::iota(shown.begin(), shown.end(), 0);
    const bool takes_first =
        offers.size() > longest_list_without_search && ui::search_entered(list.search, "Search", opening);
    if (!list.search.empty()) {
        std::erase_if(shown, [&](std::size_t index) { return !matches_search(offers[index].label, list.search); });
        // Shortest first, so that Enter takes domino-2 and not domino-21.
        std::ranges::stable_sort(shown, {}, [&](std::size_t index) { return offers[index].label.size(); });
    }
    if (shown.empty())
        ui::text(offers.empty() ? "The stage has nothing that fits yet." : "Nothing matches.", DIORAMA_TEXT_DIM);
    std::optional<std::size_t> chosen;
    if (takes_first && !shown.empty()) chosen = shown[0];
    ui::list(shown.size(), [&](std::size_t index) {
        ui::Row row = offers[shown[index]];
        row.key = shown[index] + 1;
        const auto events = ui::row(row);
        if (events.hovered() && hovered) *hovered = row.label;
        if (events.clicked()) chosen = shown[index];
    });
    if (chosen) ui::close_popup();
    return chosen;
}

std::optional<Source> choose_offered_source(StageEditor& editor, const std::string& name, const Object* current,
                                            bool either_kind) {
    std::vector<Source>& sources = editor.open_list.sources;
    if (editor.open_list.name != name) {
        sources = sources_at_hand(editor);
        if (!either_kind)
            std::erase_if(sources, [&](const Source& source) { return source.stickman != current->is_stickman; });
    }
    std::vector<ui::Row> offers;
    offers.reserve(sources.size());
    for (const Source& source : sources)
        offers.push_back({.label = source.title,
                          .icon = source.stickman ? "male" : "cube",
                          .detail = source.folder,
                          .selected = current && source.name == current->source});
    const auto chosen = choose_offer(editor.open_list, name, offers);
    return chosen ? std::optional(sources[*chosen]) : std::nullopt;
}

} // namespace diorama::sandbox
