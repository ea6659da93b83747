#include "export.hpp"

#include "simulation.hpp"

#include <diorama/kit/progress.hpp>

namespace diorama::sandbox {
namespace {

JsonObject exported_body(const BodySpec& body, std::string_view id) {
    JsonArray pieces;
    for (const Piece& piece : body.solid->pieces) {
        if (piece.points.empty())
            pieces.push_back(JsonObject{{"center", json_of(piece.centre)}, {"radius", piece.radius}});
        else pieces.push_back(JsonObject{{"points", json_of(piece.points)}});
    }
    return {{"id", id},
            {"position", json_of(body.pose.position)},
            {"angle", to_radians(body.pose.rotation)},
            {"origin", json_of(Vec2{} - body.solid->centre)},
            {"fixed", body.fixed},
            {"velocity", json_of(body.velocity)},
            {"angularVelocity", to_radians(body.spin)},
            {"density", body.material.density},
            {"friction", body.material.friction},
            {"restitution", body.material.bounce},
            {"linearDamping", body.material.linear_damping},
            {"angularDamping", body.material.angular_damping},
            {"group", body.group},
            {"pieces", std::move(pieces)}};
}

JsonObject exported_link(const LinkSpec& link, std::string_view id) {
    constexpr std::array<std::string_view, 4> names{"hinge", "weld", "spring", "rope"};
    JsonObject joint{{"id", id},        {"type", name_of(names, link.type)}, {"bodyA", link.a},
                     {"bodyB", link.b}, {"anchorA", json_of(link.anchor_a)}, {"anchorB", json_of(link.anchor_b)}};
    if (link.type == LinkType::spring || link.type == LinkType::rope) {
        joint.insert({{"length", link.length}, {"stiffness", link.stiffness}, {"damping", link.damping}});
        return joint;
    }
    joint["referenceAngle"] = to_radians(link.reference);
    if (link.type == LinkType::weld) return joint;
    joint.insert({{"motorSpeed", to_radians(link.speed)}, {"motorTorque", link.torque}});
    if (link.limits) joint["limits"] = JsonArray{to_radians(link.limits->x), to_radians(link.limits->y)};
    return joint;
}

} // namespace

JsonObject export_stage(const std::shared_ptr<const Scene>& scene) {
    const Simulation simulation(scene);
    const Physics& physics = simulation.physics();
    const Stage& stage = scene->stage;

    JsonArray terrain;
    for (const Loop& loop : scene->ground->loops)
        terrain.push_back(JsonObject{{"points", json_of(loop)}, {"friction", ground_friction}});

    JsonArray bodies;
    int limb = 0;
    for (BodyId id = 0; id < physics.body_count(); ++id) {
        checkpoint(id, physics.body_count());
        BodySpec body = physics.body_spec(id);
        // With no muscles to hold it up, a stickman is a ragdoll.
        if (body.group != 0) body.material.friction = limp_friction;
        JsonObject exported = exported_body(body, simulation.id_of(body.owner));
        if (body.group != 0) exported["limb"] = limb_names[limb++ % limb_count];
        bodies.push_back(std::move(exported));
    }

    std::vector<std::string_view> ids(physics.link_count());
    for (std::size_t joint = 0; joint < stage.joints.size(); ++joint)
        if (simulation.link_of(joint) >= 0) ids[simulation.link_of(joint)] = stage.joints[joint].id;
    JsonArray joints;
    for (LinkId id = 0; id < physics.link_count(); ++id)
        if (physics.link_spec(id).type != LinkType::upright)
            joints.push_back(exported_link(physics.link_spec(id), ids[id]));

    JsonArray zones;
    for (const Zone& zone : stage.zones)
        zones.push_back(JsonObject{{"id", zone.id}, {"points", json_of(zone.corners())}});

    return {{"version", 1},
            {"gravity", json_of(stage.gravity)},
            {"terrain", std::move(terrain)},
            {"bodies", std::move(bodies)},
            {"joints", std::move(joints)},
            {"zones", std::move(zones)}};
}

} // namespace diorama::sandbox
