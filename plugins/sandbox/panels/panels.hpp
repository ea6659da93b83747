// The sandbox's panels, and the parts of the stage view.
#pragma once

#include "commands/editor.hpp"

#include <diorama/kit/thumbnail_grid.hpp>

namespace diorama::sandbox {

// An arrow shows how far a velocity carries in this time.
inline constexpr double arrow_seconds = 0.25;

constexpr std::uint32_t flag_if(bool condition, std::uint32_t flag) { return condition ? flag : 0; }

void add_panels(ThumbnailCache& portraits);
void draw_stage_view(StageEditor& editor);
void draw_outline(StageEditor& editor);
void draw_toolbox(StageEditor& editor, ThumbnailCache& portraits);
void draw_inspector(StageEditor& editor);

// markings.cpp: what is drawn over the stage.
struct RuleLink {
    std::optional<Vec2> from, to; // in the window
    Vec2 badge;
};
std::vector<RuleLink> rule_links(const Still& still, const View& view);
void draw_zones(const StageEditor& editor, const Scene& scene, const Frame& frame);
void draw_rules(const StageEditor& editor, const Still& still);
void draw_authoring_marks(const StageEditor& editor, const Still& still);
void draw_highlight(const Still& still, const View& view, Place place, Colour colour);
void draw_arrow(Vec2 from, Vec2 to, Colour colour, float thickness = 2);
void draw_tag(Vec2 centre, std::string_view words, Colour colour);
std::vector<Vec2> on_screen(const View& view, std::span<const Vec2> world);
const char* icon_of(const Stage& stage, Place place);

// selecting.cpp
// The id of the topmost thing of these kinds under the mouse; empty if there is none.
std::string thing_under_mouse(StageEditor& editor, std::initializer_list<Kind> kinds);
std::optional<GizmoTarget> gizmo_target(StageEditor& editor);
void select_with_mouse(StageEditor& editor);

// handles.cpp: the points by which the selected thing is reshaped.
void drag_handles(StageEditor& editor, const Still& shown);
void post_change(const StageEditor& editor, const FieldChange& change);
// The velocity that an arrow of this length stands for.
Vec2 velocity_of_arrow(Vec2 arrow);

// tools.cpp
void use_tool(StageEditor& editor);
void draw_ghost(StageEditor& editor, const std::string& source, bool stickman, bool drop);

// rule_tool.cpp
void use_rule_tool(StageEditor& editor);
void draw_action_menu(StageEditor& editor);
JsonObject default_action(Action action, const std::string& target, Vec2 place);
inline constexpr std::array<std::string_view, 9> action_titles{
    "Push", "Spawn", "Remove", "Freeze", "Release", "Run the motor", "Break the joint", "Walk", "Go limp"};

} // namespace diorama::sandbox
