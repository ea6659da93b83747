#include "flatten.hpp"

#include "geometry/box_index.hpp"
#include "geometry/pace.hpp"
#include "geometry/pieces.hpp"
#include "geometry/region_index.hpp"
#include "geometry/regions.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::props {
namespace {

constexpr double touching = 1e-6;
constexpr std::size_t doubts_checked = 400;

struct Solid {
    const Figure* figure;
    Box bounds;
    Loops region;             // not yet made for a disc
    std::optional<Disc> disc; // while it can stay a true circle
    bool swallowed = false;
    std::optional<RegionIndex> index; // once a disc comes near
};

// With the ellipse's area, and no more sides than pieces can hold.
Loops coarse_ellipse(const Affine& ellipse) {
    const double radius = std::max(ellipse.mean_scale(), least_spacing);
    const int most = static_cast<int>(2 * std::numbers::pi / std::acos(1 - 1.3 * least_bulge / radius));
    const int sides = std::clamp(most / 4 * 4, 8, 32);
    const double step = 2 * std::numbers::pi / sides;
    // The four points on its axes stay on the ellipse, so that a capsule stays convex. The others make up the area.
    const double swell = 1 + (std::sqrt(step / std::sin(step)) - 1) * sides / (sides - 4);
    Loop loop = ellipse_loop(ellipse, sides, swell);
    for (int quarter = 0; quarter < 4; ++quarter) loop[quarter * sides / 4] = ellipse(rotated({1, 0}, 90 * quarter));
    return resolved({loop});
}

bool swallows(const Disc& disc, const Solid& other) {
    const auto holds = [&](Vec2 point, double margin) {
        return length(point - disc.centre) + margin <= disc.radius + touching;
    };
    if (other.disc) return holds(other.disc->centre, other.disc->radius);
    return std::ranges::all_of(other.region, [&](const Loop& loop) {
        return std::ranges::all_of(loop, [&](Vec2 point) { return holds(point, 0); });
    });
}

bool overlaps(const Disc& disc, Solid& other) {
    if (other.disc) return length(disc.centre - other.disc->centre) < disc.radius + other.disc->radius - touching;
    if (!other.index) other.index.emplace(other.region);
    return other.index->has_edge_within(disc.centre, disc.radius - touching) || other.index->holds(disc.centre);
}

// Circles that overlap nothing but what they contain stay round, and so roll. The rest is united.
Loops unite_solids(std::vector<Solid>& solids, std::vector<Disc>& discs) {
    std::vector<Box> bounds(solids.size());
    std::ranges::transform(solids, bounds.begin(), &Solid::bounds);
    const BoxIndex neighbours(bounds);
    const auto any_near = [&](const Solid& solid, const auto& test) {
        pace(&solid - solids.data(), solids.size());
        return neighbours.any_overlapping(solid.bounds, [&](std::size_t i) {
            return &solids[i] != &solid && !solids[i].swallowed && test(solids[i]);
        });
    };
    for (const Solid& solid : solids) {
        if (!solid.disc || solid.swallowed) continue;
        any_near(solid, [&](Solid& other) {
            other.swallowed = swallows(*solid.disc, other);
            return false;
        });
    }
    std::vector<Loops> parts;
    for (const Solid& solid : solids) {
        if (solid.swallowed) continue;
        if (solid.disc && !any_near(solid, [&](Solid& other) { return overlaps(*solid.disc, other); })) {
            discs.push_back({rounded(solid.disc->centre), rounded(solid.disc->radius)});
            continue;
        }
        parts.push_back(solid.disc ? coarse_ellipse(*solid.figure->ellipse) : solid.region);
    }
    return parts.size() == 1 ? parts.front() : welded(gathered(std::move(parts)));
}

void omit(Body& body, const Figure& figure, Vec2 place, std::string_view why) {
    body.omissions.push_back(
        {figure.path, place, fmt::format("{} (shape {}) {}", figure.label, to_text(figure.path), why)});
}

double distance_to_polygons(const Loops& polygons, const std::vector<Box>& bounds, Vec2 point) {
    double nearest = 1;
    for (std::size_t i = 0; i < polygons.size() && nearest > 0; ++i) {
        if (bounds[i].grown(nearest).contains(point))
            nearest = encloses(polygons[i], point) ? 0 : std::min(nearest, distance_to_edge(polygons[i], point));
    }
    return nearest;
}

// Names the shapes that the pieces fall well short of.
void blame_thin_shapes(Body& body, const std::vector<Solid>& solids, const Loops& region, const Pieces& pieces) {
    const auto blame = [&](Vec2 point) {
        const Figure* nearest = nullptr;
        double least = std::numeric_limits<double>::infinity();
        for (const Solid& solid : solids) {
            if (solid.swallowed || !solid.bounds.grown(least).contains(point)) continue;
            for (const Loop& loop : solid.figure->edges()) {
                if (const double distance = distance_to_edge(loop, point); distance < least) {
                    least = distance;
                    nearest = solid.figure;
                }
            }
        }
        const Vec2 place = rounded(point, 1000);
        if (nearest && std::ranges::count(body.omissions, nearest->path, &Omission::path) == 0)
            omit(body, *nearest, point, fmt::format("is too thin to collide near ({}, {})", place.x, place.y));
    };
    const bool short_of_area = std::abs(pieces.area_missed) > 0.005 * area_of(region);
    Loop doubtful = pieces.doubtful;
    if (short_of_area && doubtful.empty()) doubtful = region.front();
    doubtful.resize(std::min(doubtful.size(), doubts_checked));
    if (doubtful.empty()) return;

    std::vector<Box> bounds;
    for (const Loop& polygon : body.polygons) bounds.push_back(bounds_of(polygon));
    const std::size_t known = body.omissions.size();
    std::pair<double, Vec2> farthest{-1, {}};
    for (const Vec2 point : doubtful) {
        const double distance = distance_to_polygons(body.polygons, bounds, point);
        if (distance > tolerated_shortfall) blame(point);
        if (distance > farthest.first) farthest = {distance, point};
    }
    if (short_of_area && body.omissions.size() == known) blame(farthest.second);
}

void weigh(Body& body) {
    Vec2 moment;
    body.thickness = std::numeric_limits<double>::infinity();
    const auto add = [&](double area, Vec2 centre, double width) {
        body.area += area;
        moment += centre * area;
        body.thickness = std::min(body.thickness, width);
    };
    for (const Loop& polygon : body.polygons) add(area_of(polygon), centroid_of(polygon), least_width(polygon));
    for (const Disc& disc : body.discs) add(std::numbers::pi * disc.radius * disc.radius, disc.centre, 2 * disc.radius);
    if (body.piece_count() == 0) body.thickness = 0;
    else body.centre = rounded(moment / body.area, 1e7);

    const auto reach = [&](Vec2 point, double margin) {
        const Vec2 offset = point - body.centre;
        if (std::max(std::abs(offset.x), std::abs(offset.y)) + margin > reach_limit + least_bulge)
            fail("It reaches more than {} m from its centre of mass", reach_limit);
        body.reach = std::max(body.reach, length(offset) + margin);
    };
    for (const Loop& polygon : body.polygons)
        for (const Vec2 point : polygon) reach(point, 0);
    for (const Disc& disc : body.discs) reach(disc.centre, disc.radius);
}

} // namespace

Body flatten(const Figures& figures) {
    Body body;
    std::vector<Solid> solids;
    FigurePace progress(figures);
    for (const Figure& figure : figures) {
        progress.reach(figure);
        if (!figure.solid) continue;
        Solid solid{&figure, figure.bounds()};
        if (!figure.ellipse) solid.region = figure.region();
        else if (figure.ellipse->keeps_circles() && figure.ellipse->mean_scale() >= least_spacing / 2)
            solid.disc = Disc{figure.ellipse->origin, figure.ellipse->mean_scale()};
        else solid.region = coarse_ellipse(*figure.ellipse);

        if (solid.disc || !solid.region.empty()) solids.push_back(std::move(solid));
        else
            omit(body, figure, solid.bounds.empty() ? Vec2{} : solid.bounds.centre(),
                 "has no area, so it is too thin to collide");
    }
    const Loops region = unite_solids(solids, body.discs);
    const Pieces pieces = pieces_of(region);
    body.polygons = pieces.polygons;
    blame_thin_shapes(body, solids, region, pieces);
    weigh(body);
    return body;
}

Body flatten(const Prop& prop, Vec2 scale) {
    const Figures figures = figures_of(prop, Affine::scaling(scale));
    const Box allowed = Box::around({}, {reach_limit, reach_limit});
    for (const Figure& figure : figures) {
        const Box box = figure.bounds();
        if (figure.solid && !box.empty() && !(allowed.contains(box.min) && allowed.contains(box.max)))
            fail("At this scale, {} reaches more than {} m from the prop's origin", figure.label, reach_limit);
    }
    return flatten(figures);
}

Loops silhouette_of(const Figures& figures) {
    std::vector<Loops> regions;
    FigurePace progress(figures);
    for (const Figure& figure : figures) {
        progress.reach(figure);
        if (figure.solid) regions.push_back(figure.region());
    }
    return resolved(gathered(std::move(regions)));
}

Material material_of(const Prop& prop) { return material_of(prop, prop.mass ? flatten(prop, {1, 1}) : Body()); }

Material material_of(const Prop& prop, const Body& body) {
    Material material = *prop.material;
    material.friction = prop.friction.value_or(material.friction);
    material.bounce = prop.bounce.value_or(material.bounce);
    if (prop.mass && body.area > 0) material.density = *prop.mass / body.area;
    return material;
}

JsonObject payload_of(const Body& body, const Material& material) {
    JsonArray pieces;
    for (const Loop& polygon : body.polygons) pieces.push_back(JsonObject{{"points", json_of(polygon)}});
    for (const Disc& disc : body.discs)
        pieces.push_back(JsonObject{{"center", json_of(disc.centre)}, {"radius", json_of(disc.radius)}});
    JsonArray warnings;
    for (const Omission& omission : body.omissions) warnings.emplace_back(omission.message);
    return {{"area", json_of(body.area, 1e9)},
            {"mass", json_of(body.area * material.density, 1e9)},
            {"center", json_of(body.centre)},
            {"material", JsonObject{{"id", material.id},
                                    {"density", json_of(material.density, 1e9)},
                                    {"friction", json_of(material.friction)},
                                    {"bounce", json_of(material.bounce)},
                                    {"damping", json_of(material.damping)}}},
            {"pieces", std::move(pieces)},
            {"warnings", std::move(warnings)}};
}

} // namespace diorama::props
