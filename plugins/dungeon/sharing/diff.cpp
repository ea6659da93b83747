#include "sharing/diff.hpp"

#include "model/fields.hpp"
#include "sharing/folder.hpp"
#include "sharing/json.hpp"

#include <diorama/kit/progress.hpp>

#include <deque>

namespace diorama::dungeon {

namespace {

class Differ {
public:
    JsonArray rows;

    // A null value is one that is absent.
    void compare(const std::string& place, const std::string& part, const Json& from, const Json& to) {
        if (from == to) return;
        if (from.is_object() && to.is_object()) compare_members(place, part, from.get_object(), to.get_object());
        else if (from.is_array() && to.is_array()) compare_entries(place, part, from.get_array(), to.get_array());
        else add(place, part, from, to);
    }

private:
    void add(const std::string& place, const std::string& part, const Json& from, const Json& to) {
        JsonObject row{{"place", place},
                       {"part", part},
                       {"change", from.is_null() ? "added"
                                  : to.is_null() ? "removed"
                                                 : "changed"}};
        if (!from.is_null()) row["from"] = from;
        if (!to.is_null()) row["to"] = to;
        rows.emplace_back(std::move(row));
    }

    void compare_members(const std::string& place, const std::string& part, JsonObject from, JsonObject to) {
        for (const auto& member : to) from[member.key()];
        for (const auto& member : from)
            compare(place, part + (part.empty() ? "" : ".") + std::string(member.key()), member.value(),
                    to[member.key()]);
    }

    void compare_entries(const std::string& place, const std::string& part, const JsonArray& from,
                         const JsonArray& to) {
        const auto lacking_from = [](const JsonArray& other, const JsonArray& entries) {
            std::map<std::string, int> spare;
            for (const Json& entry : other) ++spare[to_json(entry)];
            std::vector<Json> lacking;
            for (const Json& entry : entries)
                if (--spare[to_json(entry)] < 0) lacking.push_back(entry);
            return lacking;
        };
        std::vector<Json> added = lacking_from(from, to);
        const std::vector<Json> removed = lacking_from(to, from);
        if (added.empty() && removed.empty())
            rows.push_back(JsonObject{{"place", place}, {"part", part}, {"change", "reordered"}});
        // One that went and one of the same id that came are most likely one that was moved or changed.
        std::map<std::string, std::deque<Json*>> added_by_id;
        for (Json& entry : added) added_by_id[std::string(text_at(entry, "id"))].push_back(&entry);
        for (const Json& old : removed) {
            std::deque<Json*>& twins = added_by_id[std::string(text_at(old, "id"))];
            add(place, part, old, twins.empty() ? Json() : std::exchange(*twins.front(), Json()));
            if (!twins.empty()) twins.pop_front();
        }
        for (const Json& entry : added)
            if (!entry.is_null()) add(place, part, {}, entry);
    }
};

std::optional<Bytes> readable_sheet(const Dungeon& dungeon, int id) {
    try {
        return dungeon.sheet(id);
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

JsonArray differences(const Dungeon& base, const Dungeon& changed) {
    Differ differ;
    for (int id = 0; id < room_count; ++id) {
        checkpoint(id, room_count);
        if (base.room(id) != changed.room(id))
            differ.compare(place_text({Place::room, id}), "", room_json(base.room(id)), room_json(changed.room(id)));
    }
    if (base.globals() != changed.globals()) {
        const JsonObject to = change_json(globals_as_change(changed.globals()));
        for (const auto& part : change_json(globals_as_change(base.globals())))
            differ.compare(part.key(), "", part.value(), to.at(part.key()));
    }
    for (int id = 0; id < sheet_count; ++id)
        if (readable_sheet(base, id) != readable_sheet(changed, id))
            differ.rows.push_back(JsonObject{{"place", "sheets"}, {"part", number_text(id, 2)}, {"change", "changed"}});
    return std::move(differ.rows);
}

} // namespace diorama::dungeon
