// Parameters that many dungeon commands share.
#pragma once

#include "commands/editor.hpp"
#include "model/fields.hpp"

namespace diorama::dungeon {

// A number that the panels show in hexadecimal, so that the host warns of one typed in decimal.
Parameter id_parameter(std::string_view name, std::string_view help, std::uint32_t flags = 0);
Parameter room_parameter();
// --room, or else the room in front.
int room_argument(const Call& call);
// For the "things" argument of a command.
JsonArray things_json(const Things& things);

// --room, --layout and --overlay after `parameters`; and the place that they name, or else the one in front.
std::vector<Parameter> with_place(std::vector<Parameter> parameters);
Place place_argument(const Call& call);

// --things, or else the selection.
Parameter things_parameter();
Things things_argument(const Call& call);

// Adds an option for each field that `parameters` lacks.
template <class Value>
void add_field_parameters(std::vector<Parameter>& parameters, std::initializer_list<std::string_view> needed = {}) {
    for (const Field<Value>& field : fields_of<Value>())
        if (std::ranges::count(parameters, field.name, &Parameter::name) == 0) {
            parameters.push_back(
                id_parameter(field.name, field.help, std::ranges::count(needed, field.name) != 0 ? required : 0));
            if (field.digits == 0) parameters.back().choices.clear();
        }
}

// Sets the fields that the call gives, and returns their names. Committing checks their ranges.
template <class Value>
std::set<std::string> read_fields(const Call& call, Value& value) {
    std::set<std::string> given;
    for (const Field<Value>& field : fields_of<Value>())
        if (call.has(field.name)) value.*field.member = call.integer(*given.emplace(field.name).first, -0xFFFF, 0xFFFF);
    return given;
}

// One of many files of an export. Refuses a link that would lead the write out of the folder.
void write_into(const Path& folder, const Path& name, std::string_view bytes);

// Where the first save keeps the ROM as it was.
Path original_of(Document document);
// Another ROM to compare with. With no path, this one as it was opened.
Dungeon base_rom(const Dungeon& dungeon, const Path& path);

// Asks before the first custom collision of a ROM that has no hook for it.
void confirm_collision_hook(const Call& call);

// Registers a command that edits a ROM.
void add_edit(Command command);

} // namespace diorama::dungeon
