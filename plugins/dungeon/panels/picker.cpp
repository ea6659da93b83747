// What can be put in a room, pictured in that room's own graphics.
#include "panels/form.hpp"
#include "panels/parts.hpp"

#include <diorama/kit/controls.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

using names::Table;

constexpr std::string_view used_nearby = "Used in this dungeon";

enum class PickerPage { objects, sprites, doors, items };
constexpr std::array page_titles{"Objects", "Sprites", "Doors", "Items"};

struct Offer {
    Brush brush;
    std::string label;
    std::string_view category;

    bool matches(std::string_view query) const { return matches_name(fmt::format("0x{} {}", label, category), query); }
};

struct PickerFilter {
    std::string query;
    std::string_view category;
    int room;
    int layer;
    std::uint64_t revision;
    bool operator==(const PickerFilter&) const = default;
};

struct PickerState {
    PickerPage page = PickerPage::objects;
    std::string query;
    std::string_view category; // empty for all
    std::vector<Offer> offers;
    decltype(Project::names) names; // those that the offers were made with
    std::vector<const Offer*> shown;
    std::optional<PickerFilter> filter; // what `shown` was chosen by
};

std::vector<Offer> offers_on(PickerPage page, const Project& project) {
    std::vector<Offer> offers;
    const auto add = [&](Table table, const std::vector<int>& ids, std::string_view otherwise,
                         const std::function<Brush(int)>& brush) {
        for (const int id : ids) {
            const names::Entry* entry = names::find(table, id);
            offers.push_back({brush(id), id_and_name(project, table, id),
                              entry && !entry->category.empty() ? entry->category : otherwise});
        }
    };
    const auto add_named = [&](Table table, std::string_view otherwise, Kind kind, bool variant = false) {
        add(table, named_ids(project, table), otherwise, [&](int id) { return Brush{kind, id, variant}; });
    };
    switch (page) {
    case PickerPage::objects: {
        // Hacks give the ids that the game leaves unused to objects of their own.
        std::vector<int> ids;
        for (int id = 0; id <= 0xFFF; ++id)
            if (is_object_id(id)) ids.push_back(id);
        add(Table::object, ids, "Unused or custom", [](int id) { return Brush{Kind::object, id}; });
        constexpr std::string_view category = "Blocks and torches";
        offers.insert(offers.end(), {{{Kind::block}, "Pushable block", category},
                                     {{Kind::block, 0, true}, "Trigger block", category},
                                     {{Kind::torch}, "Torch", category},
                                     {{Kind::torch, 0, true}, "Lit torch", category}});
        break;
    }
    case PickerPage::sprites:
        add_named(Table::sprite, "Custom", Kind::sprite);
        add_named(Table::overlord, "Overlords", Kind::sprite, true);
        break;
    case PickerPage::doors: add_named(Table::door, "Custom", Kind::door); break;
    case PickerPage::items:
        add_named(Table::pot_item, "Under a pot", Kind::item);
        add(Table::chest_item, named_ids(project, Table::chest_item), "In a chest", [](int id) {
            return Brush{Kind::object, small_chest_id, false, id};
        });
        break;
    }
    return offers;
}

void choose_category(PickerState& state) {
    std::string_view shown = state.category.empty() ? "All" : state.category;
    if (shown == used_nearby) shown = "In use";
    const auto open = ui::dropdown("Category", shown, DIORAMA_FIELD_BARE);
    if (!open) return ui::tooltip("Shows one category, or what this dungeon already uses");
    std::set<std::string_view> sorted;
    for (const Offer& offer : state.offers) sorted.insert(offer.category);
    std::vector<std::string_view> categories{std::string_view(), used_nearby};
    categories.insert(categories.end(), sorted.begin(), sorted.end());
    for (const std::string_view category : categories) {
        if (!ui::row({.label = category.empty() ? "All" : category, .selected = category == state.category}).clicked())
            continue;
        state.category = category;
        ui::close_popup();
    }
}

void choose_page(PickerState& state) {
    const auto row = ui::flow();
    for (std::size_t index = 0; index < page_titles.size(); ++index) {
        const auto page = static_cast<PickerPage>(index);
        if (ui::button(page_titles[index], {},
                       DIORAMA_BUTTON_FLAT | (page == state.page ? DIORAMA_BUTTON_SELECTED : 0)) &&
            page != state.page)
            state = {page};
    }
}

SpriteFit fit_of(Workspace& workspace, const Brush& brush) {
    if (brush.kind != Kind::sprite || brush.variant) return SpriteFit::unknown;
    const Dungeon& dungeon = workspace.dungeon();
    return workspace.renderer.sprite_fit(dungeon, dungeon.room(workspace.editor().room()), {.id = brush.id});
}

// A blockset has graphics for only some objects, so what its rooms already use is the surest choice.
std::set<Brush> used_in_dungeon(Workspace& workspace) {
    const RoomIndex& index = workspace.index();
    std::set<Brush> used;
    for (int id = 0; id < room_count; ++id) {
        if (index[id].group != index[workspace.editor().room()].group) continue;
        const Room& room = workspace.dungeon().room(id);
        for (const ObjectList& list : room.lists) {
            for (const Object& object : list) {
                used.insert({Kind::object, object.id});
                if (object.chest) used.insert({Kind::object, small_chest_id, false, object.chest->item});
            }
        }
        for (const Door& door : room.doors) used.insert({Kind::door, door.type});
        for (const Sprite& sprite : room.sprites) used.insert({Kind::sprite, sprite.id, sprite.overlord != 0});
        for (const PotItem& item : room.items) used.insert({Kind::item, item.item});
        for (const Block& block : room.blocks) used.insert({Kind::block, 0, block.trigger != 0});
        for (const Torch& torch : room.torches) used.insert({Kind::torch, 0, torch.lit != 0});
    }
    return used;
}

// True if the user asked for other offers, rather than the room changing under the same ones.
bool filter_offers(Workspace& workspace, PickerState& state) {
    const PickerFilter filter{state.query, state.category, workspace.editor().room(), workspace.layer(),
                              workspace.dungeon().revisions().any};
    const auto before = std::exchange(state.filter, filter);
    if (before == filter) return false;
    const auto used = state.category == used_nearby ? used_in_dungeon(workspace) : std::set<Brush>();
    state.shown.clear();
    for (const Offer& offer : state.offers)
        if ((state.category.empty() || offer.category == state.category || used.contains(offer.brush)) &&
            offer.matches(state.query))
            state.shown.push_back(&offer);
    // Among equal matches, the sprites that this room can show come first, and so does what suits the chosen
    // layer. Then a name's last word says what the thing is: "pit" means "Square pit" sooner than "North pit wall".
    const std::string ending = " " + lower_case(trimmed(state.query));
    std::map<const Offer*, std::tuple<int, bool, bool, bool, bool>> ranks;
    for (const Offer* offer : state.shown) {
        const SpriteFit fit = fit_of(workspace, offer->brush);
        const bool is_off_level = !state.query.empty() && offer->label.ends_with("lower level") != (filter.layer == 1);
        ranks[offer] = {search_rank(offer->label, state.query), fit != SpriteFit::fits,
                        fit == SpriteFit::lacks_graphics, is_off_level, !lower_case(offer->label).ends_with(ending)};
    }
    std::ranges::stable_sort(state.shown, {}, [&](const Offer* offer) { return ranks.at(offer); });
    return !before || before->query != filter.query || before->category != filter.category;
}

void offer_other_pages(PickerState& state, const Project& project) {
    bool found = false;
    for (std::size_t index = 0; index < page_titles.size(); ++index) {
        const auto page = static_cast<PickerPage>(index);
        const auto count = std::ranges::count_if(offers_on(page, project),
                                                 [&](const Offer& offer) { return offer.matches(state.query); });
        if (count == 0) continue;
        if (!std::exchange(found, true)) ui::text("Nothing matches here.", DIORAMA_TEXT_DIM);
        if (!ui::button(fmt::format("{} under {}", count, page_titles[index]), "search", DIORAMA_BUTTON_WIDE)) continue;
        state = {page, state.query};
        redraw();
    }
    if (!found) ui::placeholder("search", "Nothing matches", "Try another word, or a number.");
}

void draw_stand_in(Workspace& workspace, const Brush& brush, const Box& bounds) {
    if (const Picture picture = workspace.brush_picture(brush); !picture && !picture.pending)
        canvas::icon(bounds.centre(), brush.chest_item ? "archive" : kind_icon(brush.kind),
                     canvas::theme(DIORAMA_COLOUR_DIM), largest_icon);
}

ThumbnailCell picker_cell(Workspace& workspace, const Offer& offer) {
    const Brush& brush = offer.brush;
    ThumbnailCell cell{.label = offer.label,
                       .tooltip = std::string(offer.category),
                       .picture = workspace.brush_picture(brush),
                       .icon = {},
                       .selected = workspace.tool == Tool::place && workspace.brush == brush,
                       .drag_type = std::string(brush_drag_type)};
    if (const auto gap = offer.label.find("  "); gap != std::string::npos) {
        cell.badge = offer.label.substr(0, gap);
        cell.caption = offer.label.substr(gap + 2);
    }
    // Many items come in both forms, with one name and one picture. A longer badge would cover that.
    if (brush.chest_item || brush.kind == Kind::item) cell.caption.insert(0, brush.chest_item ? "Chest: " : "Pot: ");
    if (brush.kind == Kind::object && !brush.chest_item && !cell.picture && !cell.picture.pending)
        cell.tooltip += "\nThis ROM draws nothing for it by itself";
    if (brush.kind == Kind::sprite && !cell.picture && !cell.picture.pending)
        cell.tooltip += "\nIt has no picture here, so the room shows its number";
    if (fit_of(workspace, brush) == SpriteFit::lacks_graphics) {
        cell.dimmed = true;
        cell.mark = canvas::theme(DIORAMA_COLOUR_WARNING);
        cell.tooltip += "\nThis room's sprite set lacks its graphics";
    }
    return cell;
}

} // namespace

void draw_picker(Workspace& workspace) {
    auto& state = workspace.editor().state<PickerState>();
    choose_page(state);
    if (state.page != PickerPage::objects && workspace.editor().place().type != Place::room)
        return ui::placeholder("cube", "Layouts and overlays hold only objects", "Choose Objects, or go to a room.");
    if (state.offers.empty() || state.names != workspace.project().names) {
        state.offers = offers_on(state.page, workspace.project());
        state.names = workspace.project().names;
        state.filter.reset();
    }
    ui::next_width(-104);
    const bool takes_first = ui::search_entered(state.query);
    ui::same_line();
    choose_category(state);

    const bool asked = filter_offers(workspace, state);
    const auto& shown = state.shown;
    // Or the next click would place what an earlier search took.
    if (takes_first && shown.empty() && workspace.tool == Tool::place) workspace.tool = Tool::select;
    if (shown.empty()) return offer_other_pages(state, workspace.project());

    if (takes_first) workspace.take_brush(shown[0]->brush);
    const auto events = draw_thumbnail_grid(
        {.count = shown.size(),
         .picture_size = 50,
         .caption_lines = 3,
         .whole_pixels = true,
         .scroll_to = asked ? std::optional<std::size_t>(0) : std::nullopt,
         .cell = [&](std::size_t index) { return picker_cell(workspace, *shown[index]); },
         .decorate = [&](std::size_t index,
                         const Box& bounds) { draw_stand_in(workspace, shown[index]->brush, bounds); }});
    if (events.hovered) ui::status("Click: take it, then click in the room    Drag: put it in the room");
    if (events.pressed) workspace.take_brush(shown[*events.pressed]->brush);
}

} // namespace diorama::dungeon
