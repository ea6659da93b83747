// Joints.
#include "physics_world.hpp"

namespace diorama::sandbox {
namespace {

constexpr float absurd_speed = 1e5F;
constexpr float longest_lever = 50; // in radii of gyration

} // namespace

// The solver starts from the last step's impulses. In a jammed joint they can grow without end, so they are
// dropped.
bool Physics::World::joints_diverge() {
    for (b2Joint* joint = world.GetJointList(); joint; joint = joint->GetNext()) {
        const float impulse = joint->GetReactionForce(1).Length() + std::abs(joint->GetReactionTorque(1));
        const float mass = std::max(joint->GetBodyA()->GetMass(), joint->GetBodyB()->GetMass());
        if (mass > 0 && impulse > absurd_speed * mass) return true;
    }
    return false;
}

// A link far from a small body overflows the solver, so such a body is made harder to spin about its own centre.
// That is at most a few ten-thousandths of its inertia about the link.
void Physics::World::steady(BodyId id) const {
    b2MassData mass;
    body(id)->GetMassData(&mass);
    const float radius = levers[id] / longest_lever;
    if (mass.I >= mass.mass * radius * radius) return;
    mass.I = mass.mass * radius * radius;
    body(id)->SetMassData(&mass);
}

b2Joint* Physics::World::create(const LinkSpec& link) {
    const auto finish = [&](b2JointDef& def, bool collide) {
        def.bodyA = body(link.a);
        def.bodyB = body(link.b);
        def.collideConnected = collide;
        def.userData.pointer = joints.size();
        return world.CreateJoint(&def);
    };
    const auto anchored = [&](auto& def, bool collide) {
        def.localAnchorA = to_b2(link.anchor_a);
        def.localAnchorB = to_b2(link.anchor_b);
        return finish(def, collide);
    };
    switch (link.type) {
    case LinkType::hinge: {
        b2RevoluteJointDef def;
        def.referenceAngle = b2_angle(link.reference);
        def.enableLimit = link.limits.has_value();
        def.lowerAngle = b2_angle(link.limits.value_or(Vec2{}).x);
        def.upperAngle = b2_angle(link.limits.value_or(Vec2{}).y);
        def.enableMotor = link.torque > 0;
        def.motorSpeed = b2_angle(link.speed);
        def.maxMotorTorque = static_cast<float>(link.torque);
        return anchored(def, false);
    }
    case LinkType::weld: {
        b2WeldJointDef def;
        def.referenceAngle = b2_angle(link.reference);
        return anchored(def, false);
    }
    case LinkType::upright: {
        b2MotorJointDef def;
        def.maxForce = def.maxTorque = 0;
        def.correctionFactor = 0.15F;
        return finish(def, true);
    }
    case LinkType::grab: {
        b2MouseJointDef def;
        def.target = body(link.b)->GetWorldPoint(to_b2(link.anchor_b));
        def.maxForce = static_cast<float>(link.force);
        def.stiffness = static_cast<float>(link.stiffness);
        def.damping = static_cast<float>(link.damping);
        return finish(def, true);
    }
    default: {
        b2DistanceJointDef def;
        def.length = static_cast<float>(link.length);
        if (link.type == LinkType::rope) def.maxLength = def.length;
        def.stiffness = static_cast<float>(link.stiffness);
        def.damping = static_cast<float>(link.damping);
        return anchored(def, true);
    }
    }
}

LinkId Physics::add(const LinkSpec& link) {
    const bool possible = link.a != link.b && world_->body(link.a) && world_->body(link.b);
    world_->joints.push_back(possible ? world_->create(link) : nullptr);
    world_->links.push_back(link);
    for (const auto& [id, anchor] : {std::pair(link.a, link.anchor_a), std::pair(link.b, link.anchor_b)}) {
        if (!possible || id == world_body) continue;
        world_->levers[id] = std::max(world_->levers[id], to_b2(anchor).Length());
        world_->steady(id);
    }
    return link_count() - 1;
}

void Physics::remove_link(LinkId link) {
    if (holds(link)) world_->world.DestroyJoint(std::exchange(world_->joints[link], nullptr));
}

bool Physics::holds(LinkId link) const { return link >= 0 && world_->joints[link] != nullptr; }

double Physics::hinge_angle(LinkId link) const {
    return holds(link) ? to_degrees(world_->joint<b2RevoluteJoint>(link)->GetJointAngle()) : 0;
}

void Physics::set_limits(LinkId link, Vec2 limits) {
    if (holds(link)) world_->joint<b2RevoluteJoint>(link)->SetLimits(b2_angle(limits.x), b2_angle(limits.y));
}

void Physics::set_motor(LinkId link, double speed, double torque) {
    if (!holds(link)) return;
    auto* hinge = world_->joint<b2RevoluteJoint>(link);
    hinge->EnableMotor(torque > 0);
    hinge->SetMotorSpeed(b2_angle(speed));
    hinge->SetMaxMotorTorque(static_cast<float>(torque));
}

void Physics::set_upright(LinkId link, double angle, double torque) {
    if (!holds(link)) return;
    world_->joint<b2MotorJoint>(link)->SetAngularOffset(b2_angle(angle));
    world_->joint<b2MotorJoint>(link)->SetMaxTorque(static_cast<float>(torque));
}

void Physics::set_grab_point(LinkId link, Vec2 point) {
    if (holds(link)) world_->joint<b2MouseJoint>(link)->SetTarget(to_b2(point));
}

} // namespace diorama::sandbox
