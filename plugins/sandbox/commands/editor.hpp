// An open stage: its text, what is selected, the mode and tool, and the run in Play.
#pragma once

#include "field_change.hpp"
#include "model/player.hpp"
#include "stills.hpp"
#include "trails.hpp"

#include <diorama/kit/gizmo.hpp>
#include <diorama/kit/outline_tool.hpp>
#include <diorama/kit/selecting.hpp>

namespace diorama::sandbox {

inline constexpr const char* stage_kind = "stage";
// An arrow shows how far a velocity carries in this time.
inline constexpr double arrow_seconds = 0.25;

enum class Mode { edit, direct, play };
inline constexpr std::array<std::string_view, 3> mode_names{"edit", "direct", "play"};

// The joint tools come first, in the order of JointType.
enum class Tool { hinge, motor, weld, spring, rope, terrain, fling, zone, rule, place, pick, none };
inline constexpr std::array joint_icons{"dot-circle-o", "cog", "times-circle", "arrows-v", "link", "question"};

// What the mouse is in the middle of.
struct Gesture {
    bool active = false;
    Vec2 from, to;
    std::string first, second;  // the things at each end
    OutlineTool outline;        // of terrain being drawn
    Cause cause = Cause::start; // of the rule being drawn
};

// The copies that Duplicate made last, and the middle of what they were made from.
struct Duplicated {
    Ids copies;
    Vec2 original;
};

// A prop or a stickman.
struct Source {
    bool stickman;
    std::string name;          // as a stage holds it
    std::string title, folder; // for lists

    const char* key() const { return stickman ? "stickman" : "prop"; }
};

// The list that has dropped down, if any.
struct OpenList {
    std::string name;
    std::string search;
    std::vector<Source> sources; // found as it opened

    void closed(std::string_view which) {
        if (name == which) name.clear();
    }
};

// The choices in the dialog that exports a GIF or a picture.
struct Filming {
    bool opening = false;
    bool showing = false;
    bool animated = true;
    double seconds = 0;
    int width = 640;
    bool whole_stage = false;
    bool repeats_take = true;
};

class StageEditor : public Editor {
public:
    StageEditor(Library& library, Document document, const Path& path, std::string_view bytes);

    void apply(std::string_view change) override;
    std::string write(const Path& path, JsonObject& report) override;
    Json selection() const override;

    Library& library() const { return library_; }
    Document document() const { return document_; }
    // What the text's paths start from.
    const Path& folder() const { return folder_; }
    const Stage& stage() const { return text_.stage(); }
    const Doubts& doubts() const { return text_.doubts(); }
    Stills& stills() { return stills_; }
    const Still& still() { return *stills_.whole(); }
    const Scene& scene() { return *still().scene; }
    // After a prop or stickman has changed.
    void refresh();

    JsonObject copy(const Ids& ids) const { return StageEdit(text_).copy(ids, folder_); }
    // Inside a command.
    StageEdit begin_edit() const;
    void commit(StageEdit& edit) const;

    const Selection<std::string>& selected() const { return selected_; }
    const std::vector<Place>& selected_places() const { return selected_places_; }
    void select(const Ids& ids);
    Box bounds_of(const Ids& ids);

    Mode mode() const { return player_ ? Mode::play : mode_; }
    void set_mode(Mode mode);
    void stop() { set_mode(mode_); }
    Player* player() const { return player_.get(); }
    // In Play. This selects an object of the stage; a spawned thing has no id, and is only watched.
    void watch(int actor);
    // Null outside Play, and once it is removed.
    const Figure* watched() const;
    // The run in progress, or else the latest.
    const Take& take() const { return player_ ? player_->take() : latest_take_; }
    // Puts the run's new events on the bus, and returns them. By default, as many as a frame has time for.
    std::vector<Player::Happening> publish_events(std::size_t most = 10000);
    static bool events_are_heard();

    Tool tool() const { return gizmo.tool == GizmoTool::other ? tool_ : Tool::none; }
    void set_tool(Tool tool);
    // `source` is a built-in key or an absolute path.
    void start_placing(const std::string& source, bool stickman);

    // Shows a change in the viewport's next frame without making it. Call in each frame of a drag.
    void suggest(FieldChange change);
    // The viewport calls this once a frame.
    const Still* take_suggestion();

    Viewport viewport{{.min_zoom = 0.2, .max_zoom = 2000}};
    Gizmo gizmo;
    MouseSelector<std::string> selector;
    Gesture gesture;
    std::optional<std::size_t> corner; // of the one selected terrain: the one clicked last
    Object placing;
    FieldChange picking;          // the field that the pick tool fills in
    std::optional<Vec2> paste_at; // where the mouse is on the stage, or was when it opened the menu
    Duplicated duplicated;
    Filming filming;
    bool framed = false;
    bool shows_grid = false;
    bool shows_trails = true;
    bool shows_contacts = false;
    bool shows_velocities = false;
    bool slow_motion = false;
    bool lists_stickmen = false;
    bool lists_collisions = true;
    bool renaming = false;
    bool outline_has_keys = false;
    bool renames_from_outline = false; // which then gets the keys back
    bool outline_follows = false;
    bool rule_list_follows = false;
    std::array<bool, all_kinds.size()> outline_folded{};
    double clock = -1; // the window's, when Play last drew
    std::string outline_search, stickman_search;
    std::string pointed_out; // the thing whose row the mouse is on, until the stage has lit it up
    OpenList open_list;
    Trails trails;

private:
    void forget_suggestion();
    void place_selection();

    Library& library_;
    Document document_;
    Path folder_;
    StageText text_;
    Stills stills_{library_, text_.stage(), folder_};
    std::optional<Still> suggested_;
    std::optional<FieldChange> suggestion_;
    std::optional<Excerpt> excerpt_; // of the suggestion's things
    bool suggestion_renewed_ = false;
    Selection<std::string> selected_;
    std::vector<Place> selected_places_;
    std::optional<int> watched_spawn_; // its actor
    Take latest_take_;
    Mode mode_ = Mode::edit;
    Tool tool_ = Tool::none;
    std::unique_ptr<Player> player_;
    std::vector<std::unique_ptr<Player>> stopping_; // each still in a long step
};

// Also keeps open stages up to date as their props and stickmen change.
void add_stage_kind(Library& library);
void refresh_all_stages();
inline Json json_of(const Ids& ids) { return JsonArray(ids.begin(), ids.end()); }

} // namespace diorama::sandbox
