// The sandbox's commands, and what their definitions share.
#pragma once

#include "editor.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/usual_commands.hpp>

namespace diorama::sandbox {

inline constexpr int recorded_step_limit = 7200;
inline constexpr double longest_recording = recorded_step_limit * step_seconds;
inline constexpr int picture_side_limit = 2048;

void add_building_commands();
void add_changing_commands();
void add_clipboard_commands();
void add_source_commands();
void add_mode_commands();
void add_view_commands();
void add_output_commands();

// Adds a command for stages.
void add_stage_command(Command command, const std::function<Json(Call&, StageEditor&)>& run);
// One that edits, and so is not offered in Play.
void add_stage_edit(Command command, const std::function<Json(Call&, StageEditor&)>& run);
std::function<bool(Document)> when(const std::function<bool(const StageEditor&)>& test);
bool has_selection(Document document);

// Takes --ids, and is offered while something is selected.
Command on_selection(Command command);
// For the history: "crate", or "3 things".
std::string described(const Ids& ids);

Parameter output_parameter(const char* name, const char* extension);
Json report_written(const Path& out);

Parameter ids_parameter();
// The things named by --ids, or else the selection.
Ids ids_of(const Call& call, const StageEditor& editor, bool may_be_empty = false);
// A prop's or stickman's key or path as the stage should hold it. Throws if it cannot be loaded.
std::string checked_source(const StageEditor& editor, const std::string& given, bool stickman);
// A joint's end at a point of the world: on a figure or, with none, on the world itself.
JsonObject joint_end(const Figure* figure, Vec2 point);

} // namespace diorama::sandbox
