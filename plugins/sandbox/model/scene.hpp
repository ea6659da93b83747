// A stage with its props and stickmen looked up, and one moment of it.
#pragma once

#include "stage.hpp"

#include <memory>

struct diorama_prop;

namespace diorama::sandbox {

struct Vertex {
    Vec2 position;
    Colour colour = 0;
};

struct Prop {
    std::string name;
    std::string material_label;
    Material material;
    Box bounds;
    std::vector<Vertex> triangles;
    std::vector<Loop> silhouette;
    std::shared_ptr<const diorama_prop> source;
};

// What an object's source turned out to be. With neither a prop nor a stickman, it is a placeholder.
struct Model {
    std::shared_ptr<const Prop> prop;
    std::shared_ptr<const Solid> solid; // at the object's scale
    std::shared_ptr<const Stickman> stickman;
    std::string problem; // why it cannot take part in Play

    bool missing() const { return !prop && !stickman; }
};

// Never changes once made, so that workers can share it.
struct Scene {
    Stage stage;
    std::vector<Model> models;                          // for each object
    std::vector<Model> spawned;                         // for each rule
    std::vector<std::shared_ptr<const Region>> terrain; // for each terrain
    std::shared_ptr<const Region> ground;               // all of it as one, so that nothing snags on a seam
};

// An object as it stands now.
struct Figure {
    const Object* object = nullptr;
    const Model* model = nullptr;
    int actor = 0; // the object's index; spawned things follow
    Pose pose;
    Vec2 velocity;
    double facing = 1;
    bool limp = false;
    std::vector<Pose> limbs; // of a stickman

    Vec2 to_world(Vec2 local, int limb = torso) const;
    Vec2 to_local(Vec2 world, int limb = torso) const;
    // The prop's outline, or a placeholder's box.
    std::vector<Loop> outline() const;
    Box bounds() const;
    Vec2 centre() const;
    // The limb within `tolerance` of a point; the torso stands for the whole of a prop.
    std::optional<int> limb_at(Vec2 world, double tolerance) const;
};

struct Tie {
    std::size_t joint = 0;
    Vec2 a, b;
    double length = 0; // at rest
};

// Valid while its scene lives.
struct Frame {
    int step = 0;
    std::vector<Figure> figures;
    std::vector<Tie> ties; // the joints that hold
    std::vector<Vec2> contacts;
    std::vector<bool> occupied; // for each zone, in Play
};

Skeleton skeleton_of(const Object& object, const Stickman& stickman);
Figure figure_of(const Object& object, const Model& model, int actor = 0);
// Its figures are in the order of the stage's objects.
Frame authored_frame(const Scene& scene);

struct Hit {
    const Figure* figure;
    int limb;
};
// Topmost first.
std::vector<Hit> figures_at(const Frame& frame, Vec2 world, double tolerance);
// Empty for a rule, and for a joint that cannot work.
Box bounds_of(const Scene& scene, const Frame& authored, Place place);
// What to show first: the objects and zones with the terrain near them.
Box overview_of(const Scene& scene, const Frame& authored);

// For the Problems panel and `sandbox check`.
JsonArray problems_of(const Scene& scene);

} // namespace diorama::sandbox
