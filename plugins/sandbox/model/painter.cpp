#include "painter.hpp"

namespace diorama::sandbox {
namespace {

constexpr Colour ink = rgb(0x1C2029);
constexpr Colour steel = rgb(0xD5DBE3);
constexpr Colour hemp = rgb(0xE2C48F);
constexpr Colour alarm = rgb(0xFF5A6A);

Colour mixed(Colour from, Colour to, double share) {
    const auto channel = [&](int shift) {
        return static_cast<unsigned>(std::lerp(from >> shift & 255, to >> shift & 255, share));
    };
    return rgba(channel(0), channel(8), channel(16), from >> 24);
}

void paint_terrain(Painter& painter, const Scene& scene) {
    const Stage& stage = scene.stage;
    std::vector<Vertex> vertices;
    for (std::size_t index = 0; index < stage.terrain.size(); ++index) {
        const Region& region = *scene.terrain[index];
        if (!region.bounds.overlaps(painter.visible)) continue;
        const Terrain& terrain = stage.terrain[index];
        vertices.clear();
        for (const Vec2 point : region.triangles) {
            const double depth = (region.bounds.max.y - point.y) / std::max(region.bounds.size().y, 4.0);
            vertices.push_back({point, mixed(terrain.fill, ink, 0.55 * depth)});
        }
        painter.triangles(vertices);

        const double turf = std::min(0.14, std::min(region.bounds.size().x, region.bounds.size().y) / 3);
        for (Loop loop : region.loops) {
            loop.push_back(loop.front());
            painter.stroke(loop, 1.5 * painter.pixel, mixed(terrain.fill, ink, 0.5));
            for (std::size_t point = 1; point < loop.size(); ++point) {
                const Vec2 from = loop[point - 1];
                const Vec2 to = loop[point];
                if (from.x - to.x < 0.45 * length(to - from) ||
                    !Box::between(from, to).grown(turf).overlaps(painter.visible))
                    continue;
                const Colour shade = mixed(terrain.top, terrain.fill, 0.3);
                painter.quad({{{from, terrain.top},
                               {to, terrain.top},
                               {to - Vec2{0, turf}, shade},
                               {from - Vec2{0, turf}, shade}}});
                painter.line(from, to, 1.5 * painter.pixel, terrain.top);
            }
        }
    }
}

void paint_face(Painter& painter, const Figure& figure, double radius, double opacity) {
    const auto at = [&](double x, double y) {
        return figure.limbs[head].to_world(Vec2{x * figure.facing, y} * radius);
    };
    const Colour dark = faded(ink, opacity);
    for (const double x : {0.05, 0.58}) {
        if (!figure.limp) painter.disc(at(x, 0.1), radius * 0.13, dark);
        for (const double slant : {-0.16, 0.16})
            if (figure.limp) painter.line(at(x - 0.16, 0.1 - slant), at(x + 0.16, 0.1 + slant), radius * 0.11, dark);
    }
    if (const auto& hat = figure.model->stickman->hat) {
        const Colour felt = faded(*hat, opacity);
        painter.quad({{{at(-0.92, 0.5), felt}, {at(0.92, 0.5), felt}, {at(0.6, 1.15), felt}, {at(-0.6, 1.15), felt}}});
        painter.line(at(-1, 0.52), at(1.5, 0.52), radius * 0.24, felt);
    }
}

// A crowd from afar has thousands, whose edges, joints and faces would blur into this anyway.
void paint_far_stickman(Painter& painter, const Figure& figure, const Skeleton& skeleton, double opacity) {
    const Colour colour = faded(figure.model->stickman->colour, opacity);
    for (int limb = 0; limb < limb_count; ++limb) {
        const Pose& pose = figure.limbs[limb];
        const double radius = skeleton.radius(limb) + 0.1 * painter.pixel;
        if (limb == head) painter.disc(pose.position, radius, colour);
        else painter.line(pose.to_world(skeleton.root(limb)), pose.to_world(skeleton.tip(limb)), 2 * radius, colour);
    }
}

void paint_stickman(Painter& painter, const Figure& figure, double opacity) {
    const Stickman& man = *figure.model->stickman;
    const Skeleton skeleton = skeleton_of(*figure.object, man);
    const double height = man.height * skeleton.scale();
    if (!painter.visible.grown(height).contains(figure.centre())) return;
    if (height < 16 * painter.pixel) return paint_far_stickman(painter, figure, skeleton, opacity);
    const auto paint_limb = [&](int limb, double margin, Colour colour) {
        const double radius = skeleton.radius(limb) + margin;
        if (limb == head) return painter.disc(figure.limbs[limb].position, radius, colour);
        const Vec2 root = figure.limbs[limb].to_world(skeleton.root(limb));
        const Vec2 tip = figure.limbs[limb].to_world(skeleton.tip(limb));
        painter.line(root, tip, 2 * radius, colour);
        painter.disc(tip, radius, colour);
        if (limb == torso) painter.disc(root, radius, colour);
    };
    const double edge = std::max(0.3 * skeleton.radius(torso), 0.8 * painter.pixel);
    for (int limb = 0; limb < limb_count && opacity == 1; ++limb) paint_limb(limb, edge, ink);
    for (const Limb limb : {back_arm, back_forearm, back_thigh, back_shin})
        paint_limb(limb, 0, faded(mixed(man.colour, ink, 0.22), opacity));
    for (const Limb limb : {torso, front_thigh, front_shin, head, front_arm, front_forearm})
        paint_limb(limb, 0, faded(man.colour, opacity));
    paint_face(painter, figure, skeleton.radius(head), opacity);
}

void paint_placeholder(Painter& painter, const Figure& figure) {
    const Loop box = figure.outline().front();
    const Colour wash = faded(alarm, 0.25);
    painter.quad({{{box[0], wash}, {box[1], wash}, {box[2], wash}, {box[3], wash}}});
    for (std::size_t from = 0; from < box.size(); ++from)
        for (std::size_t to = 0; to < from; ++to) painter.line(box[from], box[to], 1.5 * painter.pixel, alarm);
}

Loop rope_path(const Tie& tie) {
    const double span = length(tie.b - tie.a);
    const double sag = std::sqrt(std::max(0.0, tie.length * tie.length - span * span)) * 0.43;
    Loop path;
    for (int point = 0; point <= 16; ++point) {
        const double share = point / 16.0;
        path.push_back(tie.a + (tie.b - tie.a) * share - Vec2{0, 4 * sag * share * (1 - share)});
    }
    return path;
}

Loop spring_path(const Tie& tie, double pixel) {
    constexpr double radius = 0.1;
    if (radius < pixel) return {tie.a, tie.b};
    const Vec2 along = tie.b - tie.a;
    const Vec2 side = Vec2{-along.y, along.x} * (radius / std::max(length(along), 0.01));
    const int turns = std::clamp(static_cast<int>(tie.length * 8), 6, 60);
    Loop path{tie.a, tie.a + along * 0.1};
    for (int turn = 0; turn < turns; ++turn)
        path.push_back(tie.a + along * (0.1 + 0.8 * (turn + 0.5) / turns) + side * (turn % 2 == 0 ? 1 : -1));
    path.insert(path.end(), {tie.a + along * 0.9, tie.b});
    return path;
}

void paint_tie(Painter& painter, const Joint& joint, const Tie& tie) {
    if (!Box::between(tie.a, tie.b).grown(tie.length + 1).overlaps(painter.visible)) return;
    const double size = std::clamp(0.08, 2.5 * painter.pixel, 8 * painter.pixel);
    const auto stud = [&](Vec2 at, double radius, Colour colour) {
        painter.disc(at, radius + size * 0.3, ink);
        painter.disc(at, radius, colour);
    };
    if (joint.is_pin()) {
        const Colour colour = joint.type == JointType::motor ? rgb(0xFFB02E) : steel;
        stud(tie.a, size * (joint.type == JointType::motor ? 1.4 : 1), colour);
        if (joint.type != JointType::weld) return painter.disc(tie.a, size * 0.4, ink);
        for (const Vec2 arm : {Vec2{0.6, 0.6}, Vec2{0.6, -0.6}})
            painter.line(tie.a - arm * size, tie.a + arm * size, size * 0.35, ink);
        return;
    }
    const bool rope = joint.type == JointType::rope;
    const Loop path = rope ? rope_path(tie) : spring_path(tie, painter.pixel);
    const double width = std::max(0.035, 1.4 * painter.pixel);
    if (!rope) painter.stroke(path, 1.8 * width, ink); // steel alone is lost on a pale sky
    painter.stroke(path, width, rope ? hemp : steel);
    for (const Vec2 end : {tie.a, tie.b}) stud(end, size * 0.7, rope ? hemp : steel);
}

} // namespace

void Painter::prop(const Prop& prop, const Pose& pose, Vec2 scale, double opacity) {
    const Vec2 across = rotated({scale.x, 0}, pose.rotation);
    const Vec2 up = rotated({0, scale.y}, pose.rotation);
    std::vector<Vertex> placed = prop.triangles;
    for (Vertex& vertex : placed)
        vertex = {pose.position + across * vertex.position.x + up * vertex.position.y, faded(vertex.colour, opacity)};
    triangles(placed);
}

void Painter::quad(const std::array<Vertex, 4>& corners) {
    triangles(std::array{corners[0], corners[1], corners[2], corners[0], corners[2], corners[3]});
}

void paint_sky(Painter& painter, const Stage& stage) {
    const Loop corners = corners_of(painter.visible);
    painter.quad(
        {{{corners[0], stage.horizon}, {corners[1], stage.horizon}, {corners[2], stage.sky}, {corners[3], stage.sky}}});
}

void paint_figure(Painter& painter, const Figure& figure, double opacity) {
    if (figure.model->stickman) return paint_stickman(painter, figure, opacity);
    if (figure.model->missing()) return paint_placeholder(painter, figure);
    const Prop& prop = *figure.model->prop;
    const Vec2 scale = figure.object->scale;
    const double reach = (std::abs(scale.x) + std::abs(scale.y)) *
                         std::max({-prop.bounds.min.x, -prop.bounds.min.y, prop.bounds.max.x, prop.bounds.max.y});
    if (painter.visible.grown(reach).contains(figure.pose.position))
        painter.prop(prop, figure.pose, scale, figure.model->problem.empty() ? opacity : 0.4);
}

void paint_frame(Painter& painter, const Scene& scene, const Frame& frame) {
    paint_terrain(painter, scene);
    for (const Figure& figure : frame.figures) paint_figure(painter, figure);
    for (const Tie& tie : frame.ties) paint_tie(painter, scene.stage.joints[tie.joint], tie);
}

} // namespace diorama::sandbox
