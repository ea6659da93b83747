#include "selector.hpp"

#include "panels.hpp"

#include "commands/prop_editor.hpp"

#include <diorama/cpp/commands.hpp>
#include <diorama/cpp/panels.hpp>
#include <diorama/cpp/services.hpp>
#include <diorama/kit/text.hpp>
#include <diorama/props.h>

#include <fmt/format.h>

namespace diorama::props {
namespace {

constexpr std::size_t warnings_listed = 12;

void edit_a_copy(const Listing& listing) {
    choose_path(DIORAMA_CHOOSE_NEW_FILE, "Copy of " + listing.name, ".prop", [id = listing.id](const Path& file) {
        post_command("props.new", {}, {{"from", id}, {"out", file.string()}, {"yes", true}});
    });
}

// Built-ins have no file to edit.
void open_for_editing(const Listing& listing) {
    if (listing.custom) post_command("file.open", {}, {{"path", listing.id}});
    else edit_a_copy(listing);
}

void draw_library(Selector& selector, Document document) {
    auto* editor = document.find_editor<PropEditor>();
    const bool places = editor && editor->has_chosen(DrawingTool::place);
    const auto outcome = selector.draw(editor ? document.path().string() : "", places ? editor->placed_prop : "");
    if (outcome.hovered)
        ui::status(fmt::format("{}Double-click: edit {}",
                               editor ? "Click or drag: add its shapes to this prop    " : "",
                               outcome.hovered->custom ? "it" : "a copy"));
    if (outcome.double_clicked && outcome.hovered) {
        if (places) editor->gizmo.tool = GizmoTool::select;
        open_for_editing(*outcome.hovered);
    } else if (outcome.picked && editor && !outcome.double_clicked) {
        editor->placed_prop = *outcome.picked;
        editor->choose(DrawingTool::place);
        redraw();
    }
}

} // namespace

// True if the filter changed.
bool Selector::draw_controls() {
    constexpr float filter_width = 112;
    constexpr float buttons_width = 66;
    const bool one_row = ui::space().size().x >= 400;
    ui::next_width(
        one_row ? std::min(260.0F, static_cast<float>(ui::space().size().x) - filter_width - 1.5F * buttons_width - 12)
                : -buttons_width);
    bool changed = ui::search(search_, "Name, tag or folder");
    const auto draw_filter = [&] {
        std::vector<std::string_view> options{"All materials"};
        for (const Material& material : materials) options.push_back(material.label);
        if (ui::choice("Material", material_, options, DIORAMA_FIELD_BARE)) changed = true;
    };
    if (one_row) {
        ui::same_line();
        ui::next_width(filter_width + 12);
        draw_filter();
    }
    ui::same_line();
    if (ui::icon_button("Browse…", "folder-open-o")) {
        choose_path(DIORAMA_CHOOSE_FILE, "Browse for a Prop", ".prop", [this](const Path& file) {
            library_.add_file(file);
            browsed_ = to_reveal_ = file.string();
            search_.clear();
            material_ = 0;
        });
    }
    ui::tooltip("Lists a prop from outside the project.");
    ui::same_line();
    if (ui::icon_button("Refresh", "refresh")) post_command("props.refresh");
    ui::tooltip("Reads every prop again.");
    if (!one_row) {
        ui::next_width(-buttons_width / 2);
        draw_filter();
    }
    ui::same_line();
    if (ui::icon_button("New Prop…", "plus")) {
        choose_path(DIORAMA_CHOOSE_UNUSED_NAME, "New Prop", ".prop", [](const Path& file) {
            post_command("file.new", {}, {{"path", file.string()}});
        });
    }
    ui::tooltip("Makes an empty prop and opens it.");
    return changed;
}

void Selector::draw_warnings() const {
    const auto& warnings = catalogue_->warned;
    if (warnings.empty()) return;
    const auto skipped = std::ranges::count(warnings, nullptr, &Listing::material);
    ui::text(skipped > 0 ? counted(skipped, "file") + " skipped" : counted(warnings.size(), "prop") + " cannot collide",
             DIORAMA_TEXT_WARNING | DIORAMA_TEXT_SMALL);
    if (const auto open = ui::rich_tooltip()) {
        for (std::size_t i = 0; i < std::min(warnings.size(), warnings_listed); ++i) ui::text(warnings[i]->warning);
        if (warnings.size() > warnings_listed) ui::text("\"diorama props list\" names the rest.", DIORAMA_TEXT_DIM);
    }
}

void Selector::filter() {
    matches_.clear();
    for (const SharedListing& listing : catalogue_->listings)
        if ((material_ == 0 || listing->material == &materials.at(material_ - 1)) &&
            (search_.empty() || matches_search(listing->words, search_)))
            matches_.push_back(&listing);
}

ThumbnailCell Selector::cell_of(const SharedListing& listing, std::string_view selected) {
    const auto prepare = [&] {
        return [listing, store = Library::store_for(*catalogue_)] { return Library::load_thumbnail(store, *listing); };
    };
    return {.label = listing->name,
            .tooltip = fmt::format("{}{}{}\n{}", listing->material->label, listing->tags.empty() ? "" : " · ",
                                   fmt::join(listing->tags, ", "), place_of(*listing, catalogue_->folder)),
            .picture = listing->has_shapes ? thumbnails_.get(ThumbnailStore::key_of(*listing), prepare) : Picture(),
            .icon = "cube",
            .selected = listing->id == selected,
            .drag_type = DIORAMA_PROP_DRAG,
            .drag_payload = listing->id};
}

Selector::Outcome Selector::draw(std::string_view selected, std::string_view held) {
    const bool rescanned = std::exchange(catalogue_, library_.shown()) != catalogue_;
    const bool searched = draw_controls();
    const bool refiltered = searched || rescanned;
    if (refiltered) filter();
    draw_warnings();

    Outcome outcome{.picked = std::exchange(browsed_, {})};
    if (matches_.empty()) {
        if (catalogue_->listings.empty())
            ui::placeholder("hourglass-half", "Finding props…", "They show once the project has been read.");
        else ui::placeholder("search", "No prop matches", "Clear the search, or choose all materials.");
        return outcome;
    }
    ThumbnailGrid grid{
        .count = matches_.size(),
        .cell = [&](std::size_t index) { return cell_of(*matches_[index], held.empty() ? selected : held); },
        .context_menu =
            [&](std::size_t index) {
                const Listing& entry = **matches_[index];
                if (entry.custom && ui::menu_item("Edit", "pencil")) open_for_editing(entry);
                if (ui::menu_item("Edit a Copy…", "clone")) edit_a_copy(entry);
            }};
    if (searched) grid.scroll_to = 0;
    const bool is_new = std::exchange(selected_, selected) != selected;
    if (is_new && !selected.empty()) to_reveal_ = selected;
    if (!to_reveal_.empty() && (is_new || refiltered)) {
        const auto found =
            std::ranges::find_if(matches_, [&](const SharedListing* listing) { return (*listing)->id == to_reveal_; });
        if (found != matches_.end()) grid.scroll_to = found - matches_.begin();
        if (found != matches_.end()) to_reveal_.clear();
    }
    const ThumbnailEvents events = draw_thumbnail_grid(grid);
    library_.purge_thumbnails_if_due();
    if (events.hovered) outcome.hovered = matches_[*events.hovered]->get();
    // A double click is told at its second press, and the release must not pick again.
    if (events.pressed) pressed_twice_ = events.double_clicked.has_value();
    if (const auto index = pressed_twice_ ? events.double_clicked : events.clicked)
        outcome.picked = (*matches_[*index])->id;
    outcome.double_clicked = events.double_clicked.has_value();
    return outcome;
}

void add_library_panel(Selector& selector) {
    const auto draw = [&selector](Document document) { draw_library(selector, document); };
    add_panel({.id = "props.library",
               .title = "Props",
               .icon = "cubes",
               .kinds = "project,prop",
               .place = DIORAMA_PLACE_LOWER_LEFT,
               .draw = draw});
}

} // namespace diorama::props
