// The sandbox's commands, and what their definitions share.
#pragma once

#include "editor.hpp"

#include <diorama/cpp/commands.hpp>

namespace diorama::sandbox {

void add_building_commands();
void add_changing_commands();
void add_mode_commands();
void add_view_commands();
void add_output_commands();

// Adds a command for stages.
void add_stage_command(Command command, const std::function<Json(Call&, StageEditor&)>& run);
// One that edits, and so is not offered in Play.
void add_stage_edit(Command command, const std::function<Json(Call&, StageEditor&)>& run);
std::function<bool(Document)> when(const std::function<bool(const StageEditor&)>& test);
bool has_selection(Document document);

Parameter ids_parameter();
// The things named by --ids, or else the selection.
Ids ids_of(const Call& call, const StageEditor& editor, bool may_be_empty = false);
// An argument written x,y or [x, y].
Vec2 pair_of(const Call& call, std::string_view name, Vec2 fallback = {});
std::vector<double> numbers_of(const Call& call, std::string_view name, std::size_t count);
// A prop's or stickman's key or path as the stage should hold it. Throws if it cannot be loaded.
std::string checked_source(const StageEditor& editor, const std::string& given, bool stickman);

} // namespace diorama::sandbox
