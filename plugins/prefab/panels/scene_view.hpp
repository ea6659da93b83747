// What the panels of one document share and remember. None of it is saved.
#pragma once

#include "commands/scenery.hpp"
#include "model/runtime.hpp"
#include "painter.hpp"

#include <diorama/kit/gizmo.hpp>

#include <typeindex>

namespace diorama::prefab {

inline constexpr std::string_view sprite_drag = "sprite";
inline constexpr std::string_view entity_drag = "entities";
inline constexpr Colour instance_colour = rgb(0x6FB4FF);
inline constexpr Colour shadow_colour = rgba(10, 12, 18, 170);

inline constexpr double viewport_margin = 16; // what a Viewport leaves round a box that it fits

// A value that is worked out again only when its key changes.
template <class Key, class Value>
class Remembered {
public:
    template <class Make>
    const Value& get(const Key& key, Make&& make) {
        if (key_ != key) {
            value_ = make();
            key_ = key;
        }
        return value_;
    }

private:
    std::optional<Key> key_;
    Value value_{};
};

enum class Brush { paint, rectangle, fill, erase };

struct Painting {
    Brush brush = Brush::paint;
    bool on_collision = false;
    std::string layer; // an id
    std::string sheet;
    Cell first, last; // the corners of the stamp, in the sheet's columns and rows
    std::int32_t collision_type = 1;
    int level = 0;
};

// The Sprites panel and the Tiles panel each keep a sheet of their own.
enum class SheetUse { sprites, tiles };

// A prefab or else a sprite, which a drop or a click adds to the scene.
struct Placeable {
    Path prefab;
    std::string sprite;

    friend bool operator==(const Placeable&, const Placeable&) = default;
    std::string name(Project& project) const;
};

// Where an entity was when a drag began.
struct DragStart {
    Entity entity;
    Pose local;
    Pose seen;
};

class SceneView {
public:
    explicit SceneView(Document document);

    // Catches up with the scene, the selection and the project's images.
    void sync();
    // The workspace hears only of scenes and prefabs.
    void notice_file_change() { ++file_changes_; }
    std::uint64_t disk_revision() const { return disk_revision_; }
    const Scene& scene() const { return editor.scene(); }
    Display& display() { return *display_; }
    SpriteLibrary& sprites() { return display_->art().sprites; }
    const std::shared_ptr<Art>& art() const { return art_; }

    const std::vector<Entity>& selection() const { return selection_; }
    // Those not below another.
    const std::vector<Entity>& selected_roots() const { return selected_roots_; }
    bool is_selected(Entity entity) const { return is_selected_[entity]; }
    // Changes when the selection does.
    std::uint64_t selection_revision() const { return selection_revision_; }
    // Changes when the selection or the scene does.
    using Stamp = std::pair<std::uint64_t, std::uint64_t>;
    Stamp stamp() const { return {scene().revision(), selection_revision_}; }
    void select(std::span<const Entity> entities);
    void select(Entity entity) { select({&entity, 1}); }
    JsonArray ids(std::span<const Entity> entities) const;

    void post(std::string_view command, const JsonObject& arguments = {}) const;
    // With "entity" naming these.
    void post_for(std::span<const Entity> entities, std::string_view command, JsonObject arguments = {}) const;
    // Opens a file in its own tab, and selects an entity there.
    static void open(const Path& file, std::string_view entity = {});

    // The PNG files among the project's assets.
    const std::vector<std::string>& images();
    // It is chosen now if there is none. Empty if the project has no images.
    const std::string& sheet(SheetUse use);
    void take_sheet(SheetUse use, std::string_view path);
    // Of the scene now. It is slow to make, so ask only while `playing`, or just before.
    const RuntimeScene& runtime();
    // Empty if it is damaged.
    const FollowedCollision& collision();
    bool is_painting() const { return gizmo.tool == GizmoTool::other && !placing; }
    void take_brush(Brush brush);
    // Or puts it down, if it is in hand already.
    void take_in_hand(const Placeable& thing);
    // Goes back from a brush, or from placing, to the tool that was in hand before.
    void put_tool_down();
    // Where things go that are added with no place: the origin, or the middle of a view that does not show it.
    Vec2 middle() const;
    // The layer that brushes paint on, or no_entity.
    Entity painted_layer();

    // A panel's own state, made when it is first asked for.
    template <class State>
    State& state() {
        std::shared_ptr<void>& kept = states_[typeid(State)];
        if (!kept) kept = std::make_shared<State>();
        return *static_cast<State*>(kept.get());
    }

    Document document;
    SceneEditor& editor;
    Viewport viewport{{.whole_pixels = true, .min_zoom = 1.0 / 64, .max_zoom = 2048}};
    Gizmo gizmo;
    WorldPainter painter;
    Painting painting;
    std::optional<Placeable> placing; // each click in the viewport adds one
    std::optional<Vec2> pointed_at;   // in the world, while the mouse or its menu is over the viewport
    std::optional<Box> to_frame;
    // What a drag in one panel would change, for the other to show.
    std::optional<Pose> handled_pose; // the local one of the first selected entity
    std::optional<Camera> handled_camera;
    std::optional<Camera> inspected_camera;
    bool renaming = false;    // the inspector's name field takes the keyboard
    bool renames_row = false; // and gives it back to the tree
    bool shows_grid = false;
    bool shows_ui = true;
    bool shows_collision = false;
    bool playing = false;
    bool tree_has_keys = false;

private:
    void sync_selection();
    void hold_selection(std::vector<Entity> entities, bool is_new);

    GizmoTool latest_tool_ = GizmoTool::select;
    std::string sprites_sheet_;
    std::shared_ptr<Art> art_;
    std::optional<Display> display_;
    std::uint64_t file_changes_ = 0;
    std::uint64_t disk_revision_ = 0;
    std::uint64_t synced_revision_ = 0;
    std::uint64_t selected_in_structure_ = 0;
    std::uint64_t selection_revision_ = 0;
    std::uint64_t held_revision_ = 0; // of the editor's selection
    std::vector<Entity> selection_;
    std::vector<Entity> selected_roots_;
    std::vector<bool> is_selected_;
    Remembered<std::uint64_t, std::vector<std::string>> images_;
    Remembered<std::uint64_t, RuntimeScene> runtime_;
    FollowedCollision collision_;
    std::unordered_map<std::type_index, std::shared_ptr<void>> states_;
};

// As it is, which is enough for its switches.
SceneView& view_of(Document document);
SceneView& synced_view(Document document);

} // namespace diorama::prefab
