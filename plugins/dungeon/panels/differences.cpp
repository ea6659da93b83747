#include "panels/differences.hpp"

#include "model/camera.hpp"
#include "model/labels.hpp"
#include "panels/workspace.hpp"
#include "sharing/diff.hpp"
#include "sharing/json.hpp"

#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

#include <fmt/format.h>

#include <numeric>

namespace diorama::dungeon {
namespace {

// The keys of an exported room, in the order of thing_groups.
constexpr std::array<std::string_view, thing_groups.size()> part_keys{"list0",   "list1",    "list2",  "doors",
                                                                      "sprites", "potItems", "blocks", "torches"};

std::optional<names::Table> table_of_field(std::string_view field) {
    using names::Table;
    using Pair = std::pair<std::string_view, Table>;
    constexpr std::array<Pair, 9> tables{{{"layout", Table::layout},
                                          {"layer-mode", Table::layer_mode},
                                          {"collision-mode", Table::collision_mode},
                                          {"effect", Table::effect},
                                          {"tag1", Table::tag},
                                          {"tag2", Table::tag},
                                          {"dungeon", Table::dungeon},
                                          {"music", Table::music},
                                          {"doorway", Table::doorway}}};
    if (field.ends_with("-layer")) return Table::arrival_layer;
    const auto* found = std::ranges::find(tables, field, &Pair::first);
    return found == tables.end() ? std::nullopt : std::optional(found->second);
}

// A field's exported value as the Inspector shows it.
std::string value_text(const Project& project, std::string_view field, const Json* value) {
    if (!value) return "none";
    if (value->is_structured()) return "present";
    const std::string text = value->is_string() ? std::string(text_of(*value)) : to_json(*value);
    const auto number = static_cast<int>(parse_integer(text).value_or(0));
    if (const auto table = table_of_field(field))
        return fmt::format("{} ({})", name_in(project, *table, number), names::id_text(*table, number));
    if (field == "dark" || field == "sprite-sort" || field == "damaging-pits") return number != 0 ? "on" : "off";
    return text.substr(text.starts_with("0x") ? 2 : 0);
}

// "size, layer", of two exported things. A field that is 0 is left out of them.
std::string differing_fields(const JsonObject& old, const JsonObject& now) {
    std::set<std::string> titles;
    for (const auto& [one, other] : {std::pair{&old, &now}, std::pair{&now, &old}})
        for (const auto& field : *one)
            if (const Json* value = other->if_contains(field.key()); !value || *value != field.value())
                titles.insert(lower_case(field_title(field.key())));
    return fmt::format("{}", fmt::join(titles, ", "));
}

std::string arrival_text(const Entrance& entrance) {
    const Pixel at = room_place(entrance);
    return fmt::format("{} at {}, {} px", room_number(entrance.room), at.x, at.y);
}

std::size_t differing_cells(const Collision& old, const Collision& now) {
    const auto gone = std::ranges::count_if(old, [&](const auto& cell) { return !now.contains(cell.first); });
    return gone + std::ranges::count_if(now, [&](const auto& cell) {
               const auto was = old.find(cell.first);
               return was == old.end() || was->second != cell.second;
           });
}

// A room's things by their exported text, which is how a difference names them.
class ThingFinder {
public:
    explicit ThingFinder(Room room) : room_(std::move(room)) {
        const JsonObject json = room_json(room_);
        for (std::size_t group = 0; group < part_keys.size(); ++group) {
            const Json* entries = json.if_contains(part_keys[group]);
            if (!entries) continue;
            Thing thing = thing_groups[group];
            for (const Json& entry : entries->as_array()) {
                things_[std::string(part_keys[group]) + to_json(entry)] = thing;
                ++thing.index;
            }
        }
    }

    std::optional<Thing> find(std::string_view part, const Json* entry) const {
        const auto found = entry ? things_.find(std::string(part) + to_json(*entry)) : things_.end();
        return found == things_.end() ? std::nullopt : std::optional(found->second);
    }

    std::string text(const Project& project, Thing thing) const {
        return thing_name(project, room_, thing) + (thing.kind == Kind::door ? ", " : " at ") +
               place_in_room(room_, thing);
    }

private:
    Room room_;
    std::map<std::string, Thing> things_;
};

class Describer {
public:
    Describer(const Dungeon& base, const Dungeon& changed, const Project& project)
        : base_(base), changed_(changed), project_(project) {}

    // Nothing for a row that an earlier one's summary covers.
    std::optional<Difference> describe(const JsonObject& row) {
        Difference difference{.change = std::string(text_of(row.at("change")))};
        std::string part(text_of(row.at("part")));
        const std::string_view place = text_of(row.at("place"));
        const int number = locate(difference, place, part);
        const Json *from = row.if_contains("from"), *to = row.if_contains("to");
        if (difference.place && !difference.thing && describe_thing(difference, part, from, to)) return difference;
        difference.text = summary(difference, place, number, part);
        if (!difference.text.empty()) {
            difference.change = "changed";
            const bool is_new = summarised_.insert(fmt::format("{} {} {}", place, number, difference.text)).second;
            return is_new ? std::optional(difference) : std::nullopt;
        }
        if (part.starts_with("header.")) part.erase(0, part.find('.') + 1);
        difference.text = fmt::format("{}: {} to {}", field_title(part), value_text(project_, part, from),
                                      value_text(project_, part, to));
        return difference;
    }

private:
    // Takes from `part` the number that starts it, where that names the place, and returns it.
    int locate(Difference& difference, std::string_view place, std::string& part) const {
        if (place.starts_with("Room ")) {
            difference.place = {Place::room, static_cast<int>(parse_integer(place.substr(5)).value_or(0))};
            return difference.place->number;
        }
        const std::size_t dot = part.find('.');
        const auto number = static_cast<int>(parse_integer(part.substr(0, dot)).value_or(-1));
        part.erase(0, dot + 1);
        const bool is_spawn = place == "spawnPoints";
        const Kind kind = is_spawn ? Kind::spawn : Kind::entrance;
        const auto& arrivals = arrivals_of(changed_.globals(), kind);
        if ((is_spawn || place == "entrances") && number >= 0 && number < std::ssize(arrivals)) {
            difference.thing = {kind, number};
            difference.place = {Place::room, std::min(arrivals[number].room, room_count - 1)};
            difference.heading = thing_title(project_, {}, *difference.thing);
        } else if ((place == "layouts" || place == "overlays") && number >= 0) {
            difference.place = {place == "layouts" ? Place::layout : Place::overlay, number};
            part = part_keys[0];
        } else {
            difference.heading = fmt::format("{} {:02X}",
                                             place == "palettes"      ? "Palette"
                                             : place == "paletteSets" ? "Palette set"
                                             : place == "sheets"      ? "Graphics sheet"
                                                                      : "Entrance",
                                             number);
        }
        return number;
    }

    // One line for the rows that say little one by one. Empty for the others.
    std::string summary(const Difference& difference, std::string_view place, int number, std::string_view part) const {
        constexpr std::array<std::string_view, 7> camera_parts{"scroll-x", "scroll-y", "trigger-x", "trigger-y",
                                                               "extent",   "quadrant", "bounds"};
        if (difference.change == "reordered" && difference.place && part != "spareChests") return "Drawing order";
        if (place == "sheets") return "Pixels";
        if (place == "palettes") {
            const Palette &old = base_.globals().palettes.at(number), &now = changed_.globals().palettes.at(number);
            return counted(std::inner_product(old.begin(), old.end(), now.begin(), std::size_t{0}, std::plus(),
                                              std::not_equal_to()),
                           "colour");
        }
        if (part == "spareChests") return "Spare chest items";
        if (part == "collision")
            return "Painted collision: " +
                   counted(differing_cells(base_.room(number).collision, changed_.room(number).collision), "tile");
        if (!difference.thing) return {};
        if (std::ranges::count(camera_parts, part) != 0) return "Camera";
        if (part != "room" && part != "x" && part != "y") return {};
        return fmt::format("In {}, was in {}", arrival_text(arrival_of(changed_.globals(), *difference.thing)),
                           arrival_text(arrival_of(base_.globals(), *difference.thing)));
    }

    bool describe_thing(Difference& difference, std::string_view part, const Json* from, const Json* to) {
        if (!before_ || !after_ || difference.place != place_) {
            place_ = difference.place.value_or(place_);
            before_ = std::make_unique<ThingFinder>(base_.room_at(place_));
            after_ = std::make_unique<ThingFinder>(changed_.room_at(place_));
        }
        const std::optional<Thing> old = before_->find(part, from), now = after_->find(part, to);
        const std::string was = old ? before_->text(project_, *old) : "";
        difference.thing = now;
        difference.text = now ? after_->text(project_, *now) : was;
        if (old && difference.text != was) difference.text += ", was " + was;
        else if (old && now) difference.text += ": changed " + differing_fields(from->as_object(), to->as_object());
        return old || now;
    }

    const Dungeon &base_, &changed_;
    const Project& project_;
    Place place_;
    std::unique_ptr<ThingFinder> before_, after_; // of place_
    std::set<std::string> summarised_;
};

} // namespace

std::vector<Difference> describe_differences(const Dungeon& base, const Dungeon& changed, const Project& project) {
    const JsonArray rows = differences(base, changed);
    Describer describer(base, changed, project);
    std::vector<Difference> described;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        checkpoint(index, rows.size());
        if (auto difference = describer.describe(rows[index].as_object())) described.push_back(std::move(*difference));
    }
    return described;
}

} // namespace diorama::dungeon
