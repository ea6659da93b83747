// A scene as it is seen. It follows the scene's changes at a cost in step with their size.
#pragma once

#include "easel.hpp"
#include "extents.hpp"
#include "followed_tiles.hpp"
#include "model/scene.hpp"
#include "ui_visuals.hpp"

namespace diorama::prefab {

struct Art {
    SpriteLibrary sprites;
    Lettering lettering;

    explicit Art(const Project& project) : sprites(ArtFolders::of(project)), lettering(project.assets_folder()) {}
};

struct Camera {
    Vec2 centre;
    double half_height = 1;

    static Camera of(const Scene& scene, const RenderSettings& settings);
    double units_per_pixel() const { return 2 * half_height / screen_size.y; }
    Box frame() const { return Box::around(centre, screen_size * units_per_pixel() / 2); }
    Patch from_screen(const Patch& patch) const {
        return patch.mapped(Patch::upright(frame()).corner, Vec2{1, -1} * units_per_pixel());
    }
};

// The local poses that entities are shown in during a drag, before any command has changed them.
using Tweaks = std::unordered_map<Entity, Pose>;

// A value that a field is shown with while it is dragged.
struct FieldTweak {
    std::string component;
    std::string field;
    Json value;
    std::optional<std::size_t> axis; // if only this member of a vector changes

    friend bool operator==(const FieldTweak&, const FieldTweak&) = default;
};

struct TileLayer {
    // What it was read from: a long text has a mark, and the others a copy.
    TextMark mark;
    Json source;
    ChunkDirectory directory{ChunkDirectory::Of::layer};
    Tilemap map;
    std::vector<const Sprite*> sprites; // of its palette
    Box bounds;
    std::size_t chunk_count = 0; // without those of a sketch
    std::string problem;
};

struct TileStroke {
    Cell cell;
    std::string sprite; // empty erases
};

class Display {
public:
    static constexpr std::size_t chunk_limit = 4 * TileGrid::chunk_limit; // of all its layers

    explicit Display(std::shared_ptr<Art> art) : art_(std::move(art)) {}

    // Call before the rest, whenever the scene may have changed.
    void update(const Scene& scene, Tweaks tweaks = {}) {
        follow(scene, std::move(tweaks));
        draw_ui(scene);
    }
    // Its two halves. The first is enough for poses and outlines. The second lists all the UI if any has changed.
    void follow(const Scene& scene, Tweaks tweaks = {});
    void draw_ui(const Scene& scene);
    // Shows a field of these entities changed, until `end_preview` or until the scene changes. It begins with what lies
    // in `seen`, and returns false if the deadline came before the last: call it again in the next frame.
    bool preview(const Scene& scene, std::span<const Entity> entities, const FieldTweak& tweak, const Box& seen,
                 Deadline deadline);
    // Takes effect in the next `update`.
    void end_preview();
    bool is_previewing() const { return preview_.has_value(); }
    // Shows strokes on a layer until `forget_sketch`, or until the scene changes.
    void sketch(Entity layer, std::span<const TileStroke> strokes);
    void forget_sketch();
    // Round all that has changed in the world since the last call.
    Box take_changed_area() { return std::exchange(changed_area_, {}); }

    Art& art() const { return *art_; }
    const Camera& camera() const { return camera_; }
    const std::map<Entity, TileLayer>& layers() const { return layers_; }
    const TileLayer* layer(Entity entity) const;
    bool is_shown(Entity entity) const { return placed_[entity].shown; }
    bool is_ui(Entity entity) const { return placed_[entity].kind == Kind::ui; }
    bool has_ui() const { return !ui_quads_.empty(); }
    const Sprite* sprite(Entity entity) const { return placed_[entity].sprite; }
    // Nothing unless it has a SpriteRenderer that draws.
    std::optional<int> sprite_z(Entity entity) const {
        return placed_[entity].kind == Kind::sprite ? std::optional(placed_[entity].z) : std::nullopt;
    }
    // Its place in the world. That of UI is its pivot, seen through the camera.
    Pose pose(Entity entity) const;
    // Nothing if it has no sprite, tiles or UI box.
    std::optional<Patch> outline(Entity entity) const;
    // Of these entities and all below them, or of the whole world without its UI.
    Box bounds(const Scene& scene, std::span<const Entity> entities) const;
    Box bounds() const;

    // The sprites and tiles that touch `area`, back to front. Nothing if there are more than `limit`.
    std::optional<DrawList> world_quads(const Box& area, std::size_t limit = SIZE_MAX) const;
    // Laid over the camera's frame.
    DrawList ui_quads() const;
    // The world, ready to be painted over `ground`. `only` has a flag for each entity.
    Easel easel(const Box& area, Bitmap ground, const std::vector<bool>* only = nullptr) const;
    Bitmap render(const Box& area, int width, int height, Colour background, bool with_ui) const;

    void expect_small_areas() { extents_.expect_small_areas(); }
    // The shown entities that touch `area`, but for tile layers. The search of the world ends just past `limit`.
    std::vector<Entity> entities_in(const Box& area, bool with_ui, std::size_t limit = SIZE_MAX) const;
    // Those of them that have nothing to draw and no children. None if there are more than `limit`.
    std::vector<Entity> markers_in(const Scene& scene, const Box& area, std::size_t limit) const;
    // What is drawn there, front to back.
    std::vector<Entity> entities_at(Vec2 point, bool with_ui) const;

    struct Problem {
        Entity entity;
        std::string message;
        bool is_error = false;
    };
    // Damaged layers, and each sprite that cannot be drawn once.
    std::vector<Problem> problems() const;

private:
    enum class Kind : std::uint8_t { unused, marker, sprite, layer, ui };
    struct Placed {
        Pose local, world;
        std::uint64_t node_version = 0;
        const Sprite* sprite = nullptr;
        Colour tint = untinted;
        int z = 0;
        Kind kind = Kind::unused;
        bool active = false;
        bool shown = false; // it and all above it are active
    };
    struct UiQuad {
        Quad quad;
        Entity entity;
    };
    struct UiPart {
        SharedComponents components; // null until they are read again
        Json transform;
        double sort_order = 0;
        Entity parent = no_entity;
        std::optional<Box> slot; // that its parent's layout group gives it
        bool is_group = false;
        UiBox box;
        bool is_drawn = false;
        DrawList quads;
        std::vector<std::shared_ptr<const Paragraph>> paragraphs;
    };
    // What a sketch changed in its layer.
    struct Sketch {
        Entity layer = no_entity;
        Box bounds;
        std::size_t palette_size = 0;
        std::vector<std::pair<Cell, std::int32_t>> covered;
    };

    struct Preview {
        // Entities that are placed again in turn, parents first.
        struct Round {
            std::vector<Entity> entities;
            std::size_t next = 0;
            bool is_outdated = false; // the value changed after it began
        };
        enum class Part : std::uint8_t { none, position, rotation, scale, tint, z };

        FieldTweak tweak;
        Part part = Part::none;
        bool of_ui = false;
        Vector channels{};
        std::vector<bool> is_tweaked;
        std::vector<Entity> roots;
        std::array<Round, 2> rounds; // in view, and out of it

        void change(Look& look) const;
        SharedComponents changed(const Components& components) const;
    };

    void resize(std::size_t slots);
    void place_singly(const Scene& scene, std::vector<Entity>& entities);
    void place_trees(const Scene& scene, const std::vector<Entity>& roots, bool only_changed_nodes);
    void read(const Scene& scene, Entity entity);
    // After `read`, and after its parent. True if its children must be placed again.
    bool place(const Scene& scene, Entity entity);
    Preview begin_preview(const Scene& scene, std::span<const Entity> entities, const FieldTweak& tweak,
                          const Box& seen) const;
    bool is_previewed(Entity entity) const { return preview_ && preview_->is_tweaked[entity]; }
    void place_layer(const Scene& scene, Entity entity);
    void vacate(Entity entity);
    void unsettle_group(Entity entity);
    void lay_out_ui(const Scene& scene);
    UiPart& read_ui(const Scene& scene, Entity entity);
    void give_slots(const Scene& scene, Entity parent);
    void draw_part(Entity entity, UiPart& part);
    SharedComponents ui_components(const Scene& scene, Entity entity) const;
    Quad sprite_quad(Entity entity) const;
    DrawList sorted_quads(std::span<const Entity> entities, const Box& area, Easel* easel) const;

    std::shared_ptr<Art> art_;
    std::uint64_t revision_ = 0;
    Camera camera_;
    Tweaks tweaks_;
    std::optional<Preview> preview_;
    std::vector<Entity> to_restore_; // the roots of a preview that has ended
    std::vector<Placed> placed_;
    Extents extents_;
    std::map<Entity, TileLayer> layers_;
    std::size_t chunk_count_ = 0;
    Sketch sketch_;
    Box changed_area_;

    std::unordered_map<Entity, UiPart> ui_parts_;
    std::vector<Entity> ui_roots_;
    std::vector<Entity> unsettled_ui_; // each is laid out again, with all below it
    bool ui_changed_ = false;
    bool ui_order_changed_ = false;
    std::vector<UiQuad> ui_quads_;
};

} // namespace diorama::prefab
