// The sandbox's panels, and the parts of the stage view.
#pragma once

#include "commands/commands.hpp"

#include <diorama/kit/thumbnail_grid.hpp>

namespace diorama::sandbox {

constexpr std::uint32_t flag_if(bool condition, std::uint32_t flag) { return condition ? flag : 0; }

void add_panels(ThumbnailCache& portraits);
void add_stickman_panels();
void draw_stage_view(StageEditor& editor);
void draw_toolbox(StageEditor& editor, ThumbnailCache& portraits);
void draw_inspector(StageEditor& editor);
void draw_filming_dialog(StageEditor& editor);

// stage_view.cpp
void draw_world(const StageEditor& editor, const Scene& scene, const Frame& frame);
// Says what the mouse does while it is on the stage, and so leaves the status line to buttons and rows.
void stage_status(const StageEditor& editor, std::string_view words);

// play_view.cpp
void draw_play(StageEditor& editor, Player& player);
// Returns the figure that was taken hold of in this frame, if any.
const Figure* grab_with_mouse(const Viewport& viewport, Player& player);
void draw_grab(const View& view, const Player& player);
// `clock` is the window's time when this was last called, or negative.
void keep_time(Player& player, double& clock);

// run_panels.cpp: the Inspector and the Toolbox in Play.
void inspect_run(const StageEditor& editor, const Player& player);
void draw_happenings(StageEditor& editor, const Player& player);

// outline.cpp
// Why a thing cannot work; empty if it can.
std::string fault_at(const Scene& scene, Place place);
// Up and Down in a list that was clicked last choose a row and do not nudge. `follows` asks once to scroll to the
// selection.
void follow_selection(StageEditor& editor, std::span<const Place> rows, bool& follows);
void draw_outline(StageEditor& editor);
// The row for `rows[index]`, which selects it, has its menu, and turns red if it cannot work.
// True if it changed the selection.
bool draw_thing_row(StageEditor& editor, std::span<const Place> rows, std::size_t index, ui::Row row,
                    std::string_view help = {});

// markings.cpp: what is drawn over the stage.
void draw_zones(const StageEditor& editor, const Scene& scene, const Frame& frame);
// The ghost of what a rule spawns, and how it is thrown.
void draw_spawner(const StageEditor& editor, const Scene& scene, std::size_t rule, double opacity);
// `authored` is null in Play.
void draw_trails(const StageEditor& editor, const Still* authored);
void draw_zone_names(const View& view, const Stage& stage);
void draw_authoring_marks(const StageEditor& editor, const Still& still);
void draw_selection(const StageEditor& editor, const Still& still);
void draw_figure_outline(const View& view, const Figure& figure, Colour colour);
void draw_highlight(const Still& still, const View& view, Place place, Colour colour);
// Marks what a tool would act on. The id may be empty.
void light_up(StageEditor& editor, const std::string& id);
void draw_plain_arrow(Vec2 from, Vec2 to, Colour colour, float thickness);
// With a dark edge, so that it shows on a pale sky.
void draw_arrow(Vec2 from, Vec2 to, Colour colour);
void draw_tag_within(const View& view, Vec2 centre, std::string_view words, Colour colour);
// At the top of the view.
void draw_caption(const View& view, std::string_view words, Colour colour);
std::vector<Vec2> on_screen(const View& view, std::span<const Vec2> world);
const char* icon_of(const Stage& stage, Place place);
inline constexpr Colour tag_ground = rgba(18, 21, 30, 215);
inline constexpr std::array cause_icons{"flag", "clock-o", "compress", "sign-in", "sign-out", "keyboard-o", "question"};

// rule_links.cpp: rules as they are drawn on the stage.
struct RuleLink {
    std::optional<Vec2> from, to; // in the window
    Vec2 badge;
};
struct RuleLinks {
    std::vector<RuleLink> links;
    bool crowded = false; // so that badges are only dots

    // The topmost rule whose badge is at a point of the window.
    std::optional<std::size_t> at(Vec2 point) const;
};
RuleLinks rule_links(const Still& still, const View& view);
void draw_rules(const StageEditor& editor, const Still& still);
// "gate", "2 s" or "Space".
std::string cause_in_brief(const Rule& rule);
// "When ball enters gate, release weight".
inline std::string sentence_of(const Rule& rule) { return cause_words(rule) + ", " + action_words(rule); }

// selecting.cpp
// The id of the topmost thing of these kinds under the mouse; empty if there is none.
std::string thing_under_mouse(StageEditor& editor, const std::vector<Kind>& kinds);
std::optional<GizmoTarget> gizmo_target(StageEditor& editor);
void select_with_mouse(StageEditor& editor);

// handles.cpp: the points by which the selected thing is reshaped.
void drag_handles(StageEditor& editor, const Stage& shown);
struct LimbDrag {
    std::string field;
    double angle;
    bool committed;
};
std::optional<LimbDrag> drag_limbs(Gizmo& gizmo, const Viewport& viewport, const Figure& figure);
void post_change(const StageEditor& editor, const FieldChange& change);
// The velocity that an arrow of this length stands for.
Vec2 velocity_of_arrow(Vec2 arrow);
// Beside the mouse.
void draw_speed(const Viewport& viewport, Vec2 velocity);

// tools.cpp
void use_tool(StageEditor& editor);
void draw_ghost(StageEditor& editor, const std::string& source, bool stickman, bool drop);

// references.cpp: fields of the selected joint or rule that name another thing, or a prop or stickman.
// Chosen from a list or by pointing. With a `blank`, it may be left open.
void choose_thing(StageEditor& editor, std::string_view label, const std::string& field, const std::string& id,
                  std::string_view blank = {});
void use_pick_tool(StageEditor& editor);
// `change_for` gives the change that puts a source in the place of `object`'s. An empty one shows as mixed.
void choose_source(StageEditor& editor, std::string_view label, const Object& object, bool either_kind,
                   const std::function<FieldChange(const Source&)>& change_for);

// offers.cpp: the rows of an open popup, with a search if they are many. A choice closes it.
// Tell the list when the popup of that `name` is closed, so that it starts afresh. `hovered` gets the label under the
// mouse.
std::optional<std::size_t> choose_offer(OpenList& list, const std::string& name, std::span<const ui::Row> offers,
                                        std::string* hovered = nullptr);
// Only those of `current`'s kind, unless `either_kind`.
std::optional<Source> choose_offered_source(StageEditor& editor, const std::string& name, const Object* current,
                                            bool either_kind);

// rule_tool.cpp
void use_rule_tool(StageEditor& editor);
void draw_action_menu(StageEditor& editor);
JsonObject default_action(const Stage& stage, Action action, const std::string& target, Vec2 place);
JsonObject spawn_action(const Source& source, Vec2 place);
inline constexpr std::array<std::string_view, 6> cause_titles{
    "At the start", "After a time", "Things collide", "Something enters", "Something leaves", "A key is pressed"};
inline constexpr std::array<std::string_view, 9> action_titles{
    "Push", "Spawn", "Remove", "Freeze", "Release", "Run the motor", "Break the joint", "Walk", "Go limp"};
inline constexpr std::array<std::string_view, 9> action_meanings{"Adds to its velocity, whatever its mass.",
                                                                 "Makes a new prop or stickman appear.",
                                                                 "Takes it off the stage.",
                                                                 "Holds it where it is.",
                                                                 "Lets go of a thing that is fixed or frozen.",
                                                                 "Sets the speed of a motor, or drives a hinge.",
                                                                 "Lets what it holds come apart.",
                                                                 "Sends a stickman left or right, or stops it.",
                                                                 "Makes a stickman fall as a ragdoll."};

} // namespace diorama::sandbox
