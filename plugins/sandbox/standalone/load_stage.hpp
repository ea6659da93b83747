// Loads what `diorama sandbox export` writes, with Box2D 2.4 and Boost.JSON alone. Copy it into your game.
#pragma once

#include <boost/json/parser.hpp>
#include <box2d/box2d.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace exported_stage {

using boost::json::value;

// Box2D aborts on what it cannot take, so that is refused first.
inline void require(bool holds, const char* otherwise) {
    if (!holds) throw std::invalid_argument(otherwise);
}

// Throws a std::exception that gives the line if the text is not JSON.
inline value parse(std::string_view text) {
    if (text.substr(0, 3) == "\xEF\xBB\xBF") text.remove_prefix(3);
    boost::json::parser parser;
    boost::json::error_code failure;
    const std::string_view read = text.substr(0, parser.write(text.data(), text.size(), failure));
    if (!failure) return parser.release();
    const auto line = 1 + std::count(read.begin(), read.end(), '\n');
    throw std::invalid_argument("line " + std::to_string(line) + ": " + failure.message());
}

inline const value& member(const value& source, const std::string& key) {
    const value* found = source.is_object() ? source.get_object().if_contains(key) : nullptr;
    if (!found) throw std::invalid_argument('"' + key + "\" is missing");
    return *found;
}

inline const boost::json::array& items(const value& list) {
    require(list.is_array(), "a list was expected");
    return list.get_array();
}

// A failure names the item.
template <class Read>
void read_each(const value& stage, const std::string& key, Read read) {
    const boost::json::array& list = items(member(stage, key));
    for (std::size_t index = 0; index < list.size(); ++index) {
        try {
            read(list[index]);
        } catch (const std::exception& failure) {
            throw std::invalid_argument(key + '[' + std::to_string(index) + "]: " + failure.what());
        }
    }
}

inline float number(const value& source, double least = -1e18, double most = 1e18) {
    require(source.is_number(), "a number was expected");
    const auto read = source.to_number<double>();
    require(read >= least && read <= most, "a number is out of range");
    return static_cast<float>(read);
}
inline float amount(const value& source) { return number(source, 0); }

inline b2Vec2 point(const value& pair) {
    require(items(pair).size() == 2, "two numbers were expected");
    return {number(pair.at(0), -1e6, 1e6), number(pair.at(1), -1e6, 1e6)};
}

inline std::vector<b2Vec2> points(const value& list) {
    std::vector<b2Vec2> all;
    for (const value& pair : items(list)) all.push_back(point(pair));
    require(all.size() >= 3, "a shape has fewer than 3 points");
    for (std::size_t at = 0; at < all.size(); ++at)
        require(b2Distance(all[at], all[(at + 1) % all.size()]) > b2_linearSlop, "two points of a shape coincide");
    return all;
}

inline std::vector<b2Vec2> convex_points(const value& list) {
    std::vector<b2Vec2> all = points(list);
    require(all.size() <= b2_maxPolygonVertices, "a piece has more than 8 points");
    for (const b2Vec2& one : all)
        for (const b2Vec2& other : all)
            require(&one == &other || b2Distance(one, other) > b2_linearSlop / 2, "two points of a piece coincide");
    float area = 0;
    for (std::size_t at = 1; at + 1 < all.size(); ++at) area += b2Cross(all[at] - all[0], all[at + 1] - all[0]) / 2;
    require(area > 2 * b2_epsilon, "a piece has no area");
    return all;
}

// Once, with every piece in place: rounding leaves no inertia to a small piece that is alone and far from the origin.
inline void weigh(b2Body& body, float density) {
    b2MassData sum{0, {0, 0}, 0};
    for (b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        fixture->SetDensity(density);
        b2MassData piece{};
        fixture->GetMassData(&piece);
        sum = {sum.mass + piece.mass, sum.center + piece.mass * piece.center, sum.I + piece.I};
    }
    const b2Vec2 centre = 1 / sum.mass * sum.center;
    require(body.GetType() == b2_staticBody || sum.I == 0 || sum.mass * centre.LengthSquared() < sum.I * 0.999F,
            "a body lies too far from its position");
    body.ResetMassData();
}

inline b2Body* add_body(b2World& world, const value& source) {
    b2BodyDef def;
    require(member(source, "fixed").is_bool(), "true or false was expected");
    def.type = member(source, "fixed").as_bool() ? b2_staticBody : b2_dynamicBody;
    def.position = point(member(source, "position"));
    def.angle = number(member(source, "angle"));
    def.linearDamping = amount(member(source, "linearDamping"));
    def.angularDamping = amount(member(source, "angularDamping"));
    b2Body* body = world.CreateBody(&def);
    for (const value& piece : items(member(source, "pieces"))) {
        b2FixtureDef fixture;
        b2PolygonShape polygon;
        b2CircleShape circle;
        if (const value* corners = piece.is_object() ? piece.get_object().if_contains("points") : nullptr) {
            const std::vector<b2Vec2> vertices = convex_points(*corners);
            polygon.Set(vertices.data(), static_cast<int>(vertices.size()));
            fixture.shape = &polygon;
        } else {
            circle.m_p = point(member(piece, "center"));
            circle.m_radius = amount(member(piece, "radius"));
            fixture.shape = &circle;
        }
        fixture.friction = amount(member(source, "friction"));
        fixture.restitution = amount(member(source, "restitution"));
        fixture.filter.groupIndex = static_cast<int16>(number(member(source, "group"), -32768, 32767));
        body->CreateFixture(&fixture);
    }
    weigh(*body, amount(member(source, "density")));
    body->SetLinearVelocity(point(member(source, "velocity")));
    body->SetAngularVelocity(number(member(source, "angularVelocity")));
    return body;
}

inline void add_joint(b2World& world, const value& source, b2Body* a, b2Body* b) {
    require(a != b, "a joint needs two bodies");
    const auto create = [&](auto& def) {
        def.bodyA = a;
        def.bodyB = b;
        def.localAnchorA = point(member(source, "anchorA"));
        def.localAnchorB = point(member(source, "anchorB"));
        world.CreateJoint(&def);
    };
    if (member(source, "type") == "hinge") {
        b2RevoluteJointDef def;
        def.referenceAngle = number(member(source, "referenceAngle"));
        def.motorSpeed = number(member(source, "motorSpeed"));
        def.maxMotorTorque = amount(member(source, "motorTorque"));
        def.enableMotor = def.maxMotorTorque > 0;
        if (const value* limits = source.as_object().if_contains("limits")) {
            def.enableLimit = true;
            def.lowerAngle = point(*limits).x;
            def.upperAngle = point(*limits).y;
            require(def.lowerAngle <= def.upperAngle, "a hinge's limits are the wrong way round");
        }
        create(def);
    } else if (member(source, "type") == "weld") {
        b2WeldJointDef def;
        def.referenceAngle = number(member(source, "referenceAngle"));
        create(def);
    } else {
        b2DistanceJointDef def;
        def.collideConnected = true;
        def.length = amount(member(source, "length"));
        def.stiffness = amount(member(source, "stiffness"));
        def.damping = amount(member(source, "damping"));
        if (member(source, "type") == "rope") def.maxLength = def.length;
        create(def);
    }
}

// Returns the bodies in the file's order. Throws a std::exception if the file is damaged.
inline std::vector<b2Body*> load(b2World& world, const value& stage) {
    require(number(member(stage, "version")) == 1, "it is not version 1 of the format");
    world.SetGravity(point(member(stage, "gravity")));
    const b2BodyDef still;
    b2Body* anchor = world.CreateBody(&still);
    b2Body* ground = world.CreateBody(&still);
    read_each(stage, "terrain", [&](const value& loop) {
        const std::vector<b2Vec2> vertices = points(member(loop, "points"));
        b2ChainShape chain;
        chain.CreateLoop(vertices.data(), static_cast<int>(vertices.size()));
        ground->CreateFixture(&chain, 0)->SetFriction(amount(member(loop, "friction")));
    });
    std::vector<b2Body*> bodies;
    read_each(stage, "bodies", [&](const value& body) { bodies.push_back(add_body(world, body)); });
    const auto body_at = [&](const value& source) {
        const auto index = static_cast<int>(number(source, -1, static_cast<double>(bodies.size()) - 1));
        return index == -1 ? anchor : bodies.at(index);
    };
    read_each(stage, "joints", [&](const value& joint) {
        add_joint(world, joint, body_at(member(joint, "bodyA")), body_at(member(joint, "bodyB")));
    });
    return bodies;
}

} // namespace exported_stage
