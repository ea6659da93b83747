#include "core/hooks.hpp"

#include "core/host.hpp"

namespace diorama::host {
namespace {

JsonArray problems_of(const CheckEntry& check, const OpenDocument& document, bool thorough) {
    std::string found;
    std::string error;
    const bool ran = call_cancellably(check.owner, [&] {
        return check.run(check.context.data, document.handle, thorough, abi::sink(found), abi::sink(error));
    });
    the().foreground.stop_if_cancelled();
    if (!ran) fail("{}", error);
    Json problems = found.empty() ? JsonArray() : parse_json(found);
    const auto is_problem = [](const Json& problem) { return !text_at(problem, "message").empty(); };
    if (!problems.is_array() || !std::all_of(problems.get_array().begin(), problems.get_array().end(), is_problem))
        fail("it must give an array of objects with a message");
    return std::move(problems.get_array());
}

} // namespace

bool PanelEntry::applies_to(const OpenDocument* active) const {
    if (document != 0) return active && active->handle == document && active->model;
    return kinds.admits(active ? active->kind_id : "") && (!active || active->model || kinds.empty() || owner.is_host);
}

diorama_handle Hooks::add_panel(Owner& owner, const diorama_panel& panel) {
    const auto entry = std::make_shared<PanelEntry>(owner, panel.context);
    entry->id = optional_text(panel.id);
    if (entry->id.empty() || panels.find(entry->id)) fail("The panel id \"{}\" is taken", entry->id);
    if (!panel.draw || panel.place > DIORAMA_PLACE_BOTTOM) fail("The panel {} lacks draw or a known place", entry->id);
    entry->title = panel.title && *panel.title != '\0' ? panel.title : entry->id;
    entry->icon = optional_text(panel.icon);
    entry->kinds = Kinds(panel.kinds);
    entry->document = panel.document;
    entry->place = panel.place;
    entry->flags = panel.flags;
    entry->draw = panel.draw;
    the().redraw();
    return panels.add(the().registry, entry);
}

diorama_handle Hooks::add_overlay(Owner& owner, const diorama_overlay& overlay) {
    const auto entry = std::make_shared<OverlayEntry>(owner, overlay.context);
    entry->title = optional_text(overlay.title);
    if (entry->title.empty() || !overlay.draw) fail("An overlay needs a title and draw");
    entry->kinds = Kinds(overlay.kinds);
    entry->draw = overlay.draw;
    return overlays.add(the().registry, entry);
}

diorama_handle Hooks::add_check(Owner& owner, const diorama_check& check) {
    const auto entry = std::make_shared<CheckEntry>(owner, check.context);
    entry->title = optional_text(check.title);
    if (entry->title.empty() || !check.run) fail("A check needs a title and run");
    entry->kinds = Kinds(check.kinds);
    entry->run = check.run;
    ++recheck_count;
    return checks.add(the().registry, entry, [this] { ++recheck_count; });
}

diorama_handle Hooks::add_image(const Owner& owner, Bitmap pixels, std::uint32_t flags) {
    const auto handle = std::make_shared<diorama_handle>();
    *handle = the().registry.add(owner, [this, handle] {
        if (const unsigned texture = images_.extract(*handle).mapped()->texture) unused_textures.push_back(texture);
    });
    images_[*handle] = std::make_unique<ImageEntry>(ImageEntry{std::move(pixels), flags});
    return *handle;
}

ImageEntry* Hooks::image(diorama_handle handle) {
    const auto found = images_.find(handle);
    return found == images_.end() ? nullptr : found->second.get();
}

diorama_handle Hooks::publish(const Owner& owner, const std::string& id, const void* table) {
    if (!table || !tables_.emplace(id, table).second) return 0;
    return the().registry.add(owner, [this, id] { tables_.erase(id); });
}

const void* Hooks::table(std::string_view id) const {
    const auto found = tables_.find(id);
    return found == tables_.end() ? nullptr : found->second;
}

JsonArray Hooks::run_checks(const OpenDocument& document, bool thorough) const {
    JsonArray all;
    for (const auto& check : checks.snapshot()) {
        if (check->released || !document.model || !check->kinds.admits(document.kind_id)) continue;
        try {
            for (Json& problem : problems_of(*check, document, thorough)) all.push_back(std::move(problem));
        } catch (const Error& failure) {
            all.push_back(JsonObject{{"severity", "error"},
                                     {"message", fmt::format("The check \"{}\" of the plugin {} failed: {}",
                                                             check->title, check->owner.id, failure.what())}});
        }
    }
    return all;
}

void Hooks::release_cards_of(diorama_document document) const {
    for (const auto& panel : panels.snapshot())
        if (panel->document == document) the().registry.release(panel->owner, panel->handle);
}

} // namespace diorama::host
