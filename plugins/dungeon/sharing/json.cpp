#include "sharing/json.hpp"

#include "model/fields.hpp"

#include <diorama/kit/text.hpp>

#include <algorithm>

namespace diorama::dungeon {

namespace {

constexpr int cells_per_layer = room_tiles * room_tiles;

// Calls `read` with each key and value. It returns whether it knows the key.
template <class Read>
void read_members(JsonNode json, Read&& read) {
    for (const JsonNode member : json.object())
        if (!read(member.key(), member)) member.fail(fmt::format("unknown key \"{}\"", member.key()));
}

// `text` is the node's own, its key, or a word of it.
int integer_in(JsonNode node, std::string_view text, int min, int max) {
    const std::optional<std::int64_t> number = parse_integer(text);
    if (!number || *number < min || *number > max)
        node.fail(fmt::format("expected a whole number from {} to {}, not \"{:.40}\"", min, max, text));
    return static_cast<int>(*number);
}

int integer_in(JsonNode node, int min, int max) {
    if (node.is_text()) return integer_in(node, node.text(), min, max);
    const std::int64_t number = node.integer();
    if (number < min || number > max)
        node.fail(fmt::format("expected a whole number from {} to {}, not {}", min, max, number));
    return static_cast<int>(number);
}

void require_known_version(JsonNode file) {
    const JsonNode version = file.object()["version"];
    if (const int number = version ? integer_in(version, 1, 1'000'000) : 1; number > format_version)
        version.fail(
            fmt::format("this is version {} of the format, and only version {} is known here", number, format_version));
}

Json number_json(int value, int digits) {
    return digits == 0 || value < 0 ? Json(value) : Json(number_text(value, digits));
}

// "0A 1F 00", for numbers too many to list one by one.
template <class Numbers>
std::string hex_row(const Numbers& numbers, int digits) {
    std::string text;
    for (const int number : numbers) text += fmt::format("{}{:0{}X}", text.empty() ? "" : " ", number, digits);
    return text;
}

std::vector<int> hex_row_from(JsonNode json, int max) {
    std::vector<int> numbers;
    for (const std::string& word : split(json.text(), ' ')) numbers.push_back(integer_in(json, "0x" + word, 0, max));
    return numbers;
}

template <class Numbers>
JsonArray hex_rows(const Numbers& numbers, std::size_t width, int digits) {
    JsonArray rows;
    for (std::size_t at = 0; at < numbers.size(); at += width)
        rows.emplace_back(hex_row(std::span(numbers).subspan(at, std::min(width, numbers.size() - at)), digits));
    return rows;
}

std::vector<int> hex_rows_from(JsonNode json, int max) {
    std::vector<int> numbers;
    for (const JsonNode row : json.array()) std::ranges::copy(hex_row_from(row, max), std::back_inserter(numbers));
    return numbers;
}

template <std::size_t count>
void copy_exactly(JsonNode json, const std::vector<int>& numbers, std::array<int, count>& out) {
    if (numbers.size() != count) json.fail(fmt::format("expected {} numbers, not {}", count, numbers.size()));
    std::ranges::copy(numbers, out.begin());
}

// A thing must say what and where it is. Its other fields are left out when 0.
template <class Value>
bool is_essential(std::string_view name) {
    if constexpr (std::is_same_v<Value, Header> || std::is_same_v<Value, PaletteSet>) return true;
    if constexpr (std::is_same_v<Value, Entrance>) return name != "doorway" && name != "entrance";
    constexpr std::array<std::string_view, 7> names = {"id", "x", "y", "item", "type", "direction", "position"};
    return std::ranges::count(names, name) != 0;
}

template <class Value>
Json value_json(const std::vector<Value>& values);

template <class Value>
Json value_json(const Value& value) {
    JsonObject json;
    for (const Field<Value>& field : fields_of<Value>())
        if (value.*field.member != 0 || is_essential<Value>(field.name))
            json[field.name] = number_json(value.*field.member, field.digits);
    if constexpr (requires { value.unused; }) {
        if (value.unused != 0) json["unused"] = number_json(value.unused, 2);
    }
    if constexpr (requires { value.chest; }) {
        if (value.chest) json["chest"] = value_json(*value.chest);
    }
    if constexpr (requires { value.bounds; }) json["bounds"] = hex_row(value.bounds, 2);
    return json;
}

template <class Value>
Json value_json(const std::vector<Value>& values) {
    JsonArray json;
    for (const Value& value : values) json.push_back(value_json(value));
    return json;
}

Json value_json(const Palette& palette) { return hex_rows(palette, palette_columns, 4); }
Json value_json(const Bytes& sheet) { return hex_rows(sheet, 24, 2); }

// Runs of neighbouring tiles.
Json value_json(const Collision& collision) {
    JsonArray runs;
    for (auto cell = collision.begin(); cell != collision.end();) {
        const int first = cell->first;
        std::vector<int> types;
        do types.push_back((cell++)->second);
        while (cell != collision.end() && cell->first == first + std::ssize(types) && cell->first % room_tiles != 0);
        JsonObject run{
            {"x", first % room_tiles}, {"y", first % cells_per_layer / room_tiles}, {"types", hex_row(types, 2)}};
        if (first >= cells_per_layer) run["layer"] = 1;
        runs.emplace_back(std::move(run));
    }
    return runs;
}

template <class Value>
void read_value(JsonNode json, std::vector<Value>& values);

template <class Value>
void read_value(JsonNode json, Value& value) {
    const auto fields = fields_of<Value>();
    value = {};
    read_members(json, [&](std::string_view key, JsonNode member) {
        if (const auto field = std::ranges::find(fields, key, &Field<Value>::name); field != fields.end()) {
            // Wider than the field's own range: a hack may hold values that the plain game does not take.
            value.*field->member = integer_in(member, field->min, field->max > 0xFF ? 0xFFFF : 0xFF);
            return true;
        }
        if constexpr (requires { value.unused; }) {
            if (key == "unused") value.unused = integer_in(member, 0, 0xFFFF);
            return key == "unused";
        } else if constexpr (requires { value.chest; }) {
            if (key == "chest") read_value(member, value.chest.emplace());
            return key == "chest";
        } else if constexpr (requires { value.bounds; }) {
            if (key == "bounds") copy_exactly(member, hex_row_from(member, 0xFF), value.bounds);
            return key == "bounds";
        } else return false;
    });
    for (const Field<Value>& field : fields)
        if (is_essential<Value>(field.name)) json.at(field.name);
}

template <class Value>
void read_value(JsonNode json, std::vector<Value>& values) {
    values.clear();
    for (const JsonNode entry : json.array()) read_value(entry, values.emplace_back());
}

void read_value(JsonNode json, Palette& palette) { copy_exactly(json, hex_rows_from(json, 0xFFFF), palette); }

void read_value(JsonNode json, Bytes& sheet) {
    const std::vector<int> numbers = hex_rows_from(json, 0xFF);
    sheet.assign(numbers.begin(), numbers.end());
}

void read_value(JsonNode json, Collision& collision) {
    collision.clear();
    for (const JsonNode run : json.array()) {
        int x = 0, y = 0, layer = 0;
        std::vector<int> types;
        read_members(run, [&](std::string_view key, JsonNode member) {
            if (key == "types") types = hex_row_from(member, 0xFF);
            else if (key == "layer") layer = integer_in(member, 0, 1);
            else if (key == "x" || key == "y") (key == "x" ? x : y) = integer_in(member, 0, room_tiles - 1);
            else return false;
            return true;
        });
        if (x + std::ssize(types) > room_tiles) run.fail("the run leaves the room");
        for (const int type : types) collision[layer * cells_per_layer + y * room_tiles + x++] = type;
    }
}

template <class Value>
void read_value(JsonNode json, std::map<int, Value>& numbered) {
    read_members(json, [&](std::string_view key, JsonNode member) {
        const int id = integer_in(member, key, 0, 0xFFFF);
        if (numbered.contains(id)) member.fail("this number appears twice");
        read_value(member, numbered[id]);
        return true;
    });
}

template <class RoomType, class Visit>
void visit_room_parts(RoomType& room, Visit&& visit) {
    visit("header", room.header);
    visit("list0", room.lists[0]);
    visit("list1", room.lists[1]);
    visit("list2", room.lists[2]);
    visit("doors", room.doors);
    visit("sprites", room.sprites);
    visit("potItems", room.items);
    visit("blocks", room.blocks);
    visit("torches", room.torches);
    visit("spareChests", room.spare_chests);
    visit("collision", room.collision);
}

template <class ChangeType, class Visit>
void visit_change_parts(ChangeType& change, Visit&& visit) {
    visit("entrances", change.entrances);
    visit("spawnPoints", change.spawns);
    visit("palettes", change.palettes);
    visit("paletteSets", change.palette_sets);
    visit("layouts", change.layouts);
    visit("overlays", change.overlays);
    visit("sheets", change.sheets);
}

void append_readable(std::string& out, const Json& json, int depth, bool one_line) {
    if (!json.is_structured()) return append_json(out, json);
    const std::string indent = one_line ? "" : "\n" + std::string(2 * depth, ' ');
    std::size_t written = 0;
    const auto next = [&] { out += (written++ == 0 ? "" : one_line ? ", " : ",") + indent + (one_line ? "" : "  "); };
    out += json.is_array() ? '[' : '{';
    if (json.is_array())
        for (const Json& entry : json.get_array()) {
            next();
            append_readable(out, entry, depth + 1, true);
        }
    else
        for (const auto& member : json.get_object()) {
            next();
            append_json_string(out, member.key());
            out += ": ";
            append_readable(out, member.value(), depth + 1, one_line);
        }
    if (written != 0) out += indent;
    out += json.is_array() ? ']' : '}';
}

} // namespace

int integer_from(const Json& value, int min, int max) {
    const std::int64_t number = value.is_string() ? typed_integer(value.get_string()) : integer_of(value);
    if (number < min || number > max) fail("{} is not from {} to {}", to_json(value), min, max);
    return static_cast<int>(number);
}

JsonObject room_json(const Room& room, std::string_view name) {
    JsonObject json{{"version", format_version}, {"room", number_text(room.id, 3)}};
    if (!name.empty()) json["name"] = name;
    visit_room_parts(room, [&](std::string_view key, const auto& part) { json[key] = value_json(part); });
    return json;
}

JsonObject change_json(const Change& change) {
    JsonObject json{{"version", format_version}};
    if (!change.rooms.empty()) {
        JsonArray& rooms = json["rooms"].emplace_array();
        for (const Room& room : change.rooms) rooms.emplace_back(room_json(room));
    }
    visit_change_parts(change, [&](std::string_view key, const auto& part) {
        if (part.empty()) return;
        JsonObject& numbered = json[key].emplace_object();
        for (const auto& [id, value] : part) numbered[number_text(id, 2)] = value_json(value);
    });
    return json;
}

Room room_from(JsonNode json) {
    require_known_version(json);
    Room room{.id = integer_in(json.at("room"), 0, room_count - 1)};
    json.at("header");
    read_members(json, [&](std::string_view key, JsonNode member) {
        bool known = key == "version" || key == "room" || key == "name";
        visit_room_parts(room, [&](std::string_view name, auto& part) {
            if (name != key) return;
            read_value(member, part);
            known = true;
        });
        return known;
    });
    return room;
}

Change change_from(JsonNode json) {
    Change change;
    require_known_version(json);
    for (const JsonNode room : json["rooms"].array()) change.rooms.push_back(room_from(room));
    read_members(json, [&](std::string_view key, JsonNode member) {
        bool known = key == "version" || key == "rooms";
        visit_change_parts(change, [&](std::string_view name, auto& part) {
            if (name != key) return;
            read_value(member, part);
            known = true;
        });
        return known;
    });
    return change;
}

std::string readable_json(const Json& json) {
    std::string text;
    append_readable(text, json, 0, false);
    return text + '\n';
}

} // namespace diorama::dungeon
