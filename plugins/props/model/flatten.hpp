// From figures to what a physics engine collides.
#pragma once

#include "figures.hpp"
#include "geometry/partition.hpp"

namespace diorama::props {

struct Disc {
    Vec2 centre;
    double radius = 0;
};

// Something that is drawn as solid and does not collide.
struct Omission {
    ShapePath path;
    Vec2 place;
    std::string message;
};

// In the figures' coordinates. Polygons keep the rules of geometry/pieces.hpp, and no two pieces overlap.
struct Body {
    Loops polygons;
    std::vector<Disc> discs;
    double area = 0;
    Vec2 centre; // of mass
    double thickness = 0;
    double reach = 0; // from the centre
    std::vector<Omission> omissions;

    std::size_t piece_count() const { return polygons.size() + discs.size(); }
};

// Throws an Error if the figures reach too far or cross too often.
Body flatten(const Figures& figures);
Body flatten(const Prop& prop, Vec2 scale = {1, 1});

// All that is solid, united.
Loops silhouette_of(const Figures& figures);

// The prop's material with its own mass, friction and bounce. A mass is that of the prop at its own size.
Material material_of(const Prop& prop);
// The same, given its body at its own size.
Material material_of(const Prop& prop, const Body& body);

// {"area", "mass", "center", "material", "pieces", "warnings"}
JsonObject payload_of(const Body& body, const Material& material);

} // namespace diorama::props
