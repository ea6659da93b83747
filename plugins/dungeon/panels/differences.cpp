#include "panels/differences.hpp"

#include "model/camera.hpp"
#include "model/labels.hpp"
#include "panels/workspace.hpp"
#include "sharing/diff.hpp"
#include "sharing/json.hpp"

#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

// The keys of an exported room, in the order of thing_groups.
constexpr std::array<std::string_view, thing_groups.size()> part_keys{"list0",   "list1",    "list2",  "doors",
                                                                      "sprites", "potItems", "blocks", "torches"};

std::string plain_text(const Json* value) {
    if (!value) return "none";
    return value->is_string() ? std::string(text_of(*value)) : to_json(*value);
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

    Difference describe(const JsonObject& row) {
        Difference difference{.change = std::string(text_of(row.at("change")))};
        std::string part(text_of(row.at("part")));
        locate(difference, text_of(row.at("place")), part);
        const Json *from = row.if_contains("from"), *to = row.if_contains("to");
        if (difference.place && !difference.thing && describe_thing(difference, part, from, to)) return difference;
        if (part.starts_with("header.")) part.erase(0, part.find('.') + 1);
        difference.text = from || to ? fmt::format("{}: {} to {}", part, plain_text(from), plain_text(to))
                                     : fmt::format("{} {}", part, difference.change);
        return difference;
    }

private:
    // Takes from `part` the number that starts it, where that names the place.
    void locate(Difference& difference, std::string_view place, std::string& part) const {
        if (place.starts_with("Room ")) {
            difference.place = {Place::room, static_cast<int>(parse_integer(place.substr(5)).value_or(0))};
            return;
        }
        const std::size_t dot = part.find('.');
        const auto number = static_cast<int>(parse_integer(part.substr(0, dot)).value_or(-1));
        const bool is_spawn = place == "spawnPoints";
        const Kind kind = is_spawn ? Kind::spawn : Kind::entrance;
        const auto& arrivals = arrivals_of(changed_.globals(), kind);
        if ((is_spawn || place == "entrances") && number >= 0 && number < std::ssize(arrivals)) {
            difference.thing = {kind, number};
            difference.place = {Place::room, std::min(arrivals[number].room, room_count - 1)};
            difference.heading = thing_title(project_, {}, *difference.thing);
            part.erase(0, dot + 1);
        } else if ((place == "layouts" || place == "overlays") && number >= 0) {
            difference.place = {place == "layouts" ? Place::layout : Place::overlay, number};
            part = part_keys[0];
        } else {
            difference.heading = place == "palettes"      ? "Palettes"
                                 : place == "paletteSets" ? "Palette sets"
                                 : place == "sheets"      ? "Graphics sheets"
                                                          : "Entrances";
        }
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
        return old || now;
    }

    const Dungeon &base_, &changed_;
    const Project& project_;
    Place place_;
    std::unique_ptr<ThingFinder> before_, after_; // of place_
};

} // namespace

std::vector<Difference> describe_differences(const Dungeon& base, const Dungeon& changed, const Project& project) {
    const JsonArray rows = differences(base, changed);
    Describer describer(base, changed, project);
    std::vector<Difference> described;
    for (const Json& row : rows) {
        checkpoint(described.size(), rows.size());
        described.push_back(describer.describe(row.as_object()));
    }
    return described;
}

} // namespace diorama::dungeon
