#include "library.hpp"
#include "doubts.hpp"
#include "model/edge_tree.hpp"

#include <diorama/cpp/extensions.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/wording.hpp>

namespace diorama::sandbox {
namespace {

constexpr std::size_t scales_kept = 4096;

Loop loop_from(const diorama_point* points, std::size_t count) {
    Loop loop(count);
    std::transform(points, points + count, loop.begin(), abi::vec);
    return loop;
}

std::vector<Loop> loops_from(const diorama_region& region) {
    std::vector<Loop> loops;
    for (const diorama_outline& outline : std::span(region.outlines, region.outline_count))
        loops.push_back(loop_from(outline.points, outline.count));
    return loops;
}

Model load_stickman(const std::string& source) {
    if (const auto built_in = built_in_stickman(source)) return {.stickman = std::make_shared<Stickman>(*built_in)};
    try {
        const auto read = [&](const std::string& bytes) {
            return read_stickman(bytes, title_from(Path(source).stem().string()));
        };
        Stickman stickman = parse_file(source, read, stickman_file_limit);
        stickman.doubts = in_file(source, stickman.doubts);
        return {.stickman = std::make_shared<Stickman>(std::move(stickman))};
    } catch (const Error& failure) {
        return {.problem = failure.what()};
    }
}

// The props table gives nothing once the user has cancelled, and that must not be kept as its answer.
void checkpoint_if(bool got_nothing) {
    if (got_nothing) checkpoint(0, 1);
}

} // namespace

Library::Library() : props_(find_table<diorama_props>(DIORAMA_PROPS)) {
    if (!props_) fail("The props plugin does not offer {}", DIORAMA_PROPS);
}

Model Library::load_prop(const std::string& id) const {
    Model model;
    const diorama_prop* found = props_->resolve(abi::str(id), abi::sink(model.problem));
    checkpoint_if(!found);
    if (!found) return model;
    const diorama_material& material = found->material;
    Prop prop{.name = std::string(abi::view(found->name)),
              .material_label = std::string(abi::view(material.label)),
              .material = {material.density, material.friction, material.bounce, material.linear_damping,
                           material.angular_damping},
              .bounds = abi::box(found->bounds),
              .source = {found, props_->release}};
    if (const diorama_region* silhouette = props_->silhouette(found)) prop.silhouette = loops_from(*silhouette);
    std::size_t count = 0;
    const diorama_vertex* vertices = props_->triangles(found, &count);
    checkpoint_if(prop.silhouette.empty() || count == 0);
    for (const diorama_vertex& vertex : std::span(vertices, count))
        prop.triangles.push_back({abi::vec(vertex.position), vertex.colour});
    model.prop = std::make_shared<Prop>(std::move(prop));
    return model;
}

Library::Entry& Library::entry(const std::string& source, bool stickman) {
    auto& entries = stickman ? stickman_entries_ : prop_entries_;
    const auto known = entries.find(source);
    if (known != entries.end()) return known->second;
    return entries[source] = {stickman ? load_stickman(source) : load_prop(source)};
}

Model Library::model(const std::string& source, bool stickman) { return entry(source, stickman).model; }

const Library::Flattened& Library::flattened(Entry& entry, Vec2 scale) const {
    if (const auto known = entry.by_scale.find({scale.x, scale.y}); known != entry.by_scale.end()) return known->second;
    std::string problem;
    const diorama_body* found = props_->body(entry.model.prop->source.get(), scale.x, scale.y, abi::sink(problem));
    checkpoint_if(!found);
    Flattened& result = entry.by_scale[{scale.x, scale.y}];
    result.problem = std::move(problem);
    if (!found) return result;
    const std::shared_ptr<const diorama_body> body(found, props_->release);
    std::vector<Piece> pieces;
    for (const diorama_piece& piece : std::span(body->pieces, body->piece_count))
        pieces.push_back(
            {loop_from(piece.points, piece.count), abi::vec(piece.centre), piece.count == 0 ? piece.radius : 0});
    auto solid = std::make_shared<Solid>(Solid::of(std::move(pieces), abi::vec(body->centre)));
    solid->warning = abi::view(body->warning);
    result.solid = std::move(solid);
    return result;
}

std::shared_ptr<const Region> Library::united(std::span<const Loop> loops) const {
    std::vector<std::vector<diorama_point>> points;
    std::vector<diorama_outline> outlines;
    for (const Loop& loop : loops) {
        auto& converted = points.emplace_back(loop.size());
        std::ranges::transform(loop, converted.begin(), abi::point);
        outlines.push_back({converted.data(), converted.size()});
    }
    std::string problem;
    const diorama_region* found =
        props_->combine(DIORAMA_UNITE, outlines.data(), outlines.size(), nullptr, 0, abi::sink(problem));
    checkpoint_if(!found);
    if (!found) fail("The terrain cannot be shaped: {}", problem);
    const std::shared_ptr<const diorama_region> owned(found, props_->release);
    auto region =
        std::make_shared<Region>(Region{loops_from(*owned), loop_from(owned->triangles, owned->triangle_point_count)});
    region->bounds = bounds_of(region->triangles);
    return region;
}

void Library::shape_terrain(Scene& scene, Detail detail) {
    const SlotList<Terrain>& all = scene.stage.terrain;
    if (terrain_.size() != all.size()) ground_.reset();
    terrain_.resize(all.size());
    for (std::size_t index = 0; index < all.size(); ++index) {
        checkpoint(index, all.size());
        Shaped& shaped = terrain_[index];
        if (!shaped.region || shaped.points != all[index].points) {
            shaped = {all[index].points, united({&all[index].points, 1})};
            ground_.reset();
        }
        scene.terrain.push_back(shaped.region);
    }
    if (detail == Detail::drawn) return;
    if (!ground_ && all.size() == 1) ground_ = scene.terrain[0];
    if (!ground_) {
        std::vector<Loop> loops;
        for (const auto& region : scene.terrain) loops.insert(loops.end(), region->loops.begin(), region->loops.end());
        // Uniting joins edges that are in line, but each edge must belong to one terrain for collisions to name it.
        Loop corners;
        for (const Loop& loop : loops) corners.insert(corners.end(), loop.begin(), loop.end());
        Region whole = *united(loops);
        split_edges(whole.loops, corners);
        ground_ = std::make_shared<Region>(std::move(whole));
    }
    scene.ground = ground_;
}

std::shared_ptr<const Scene> Library::scene(Stage stage, const Path& folder, Detail detail) {
    auto scene = std::make_shared<Scene>(Scene{std::move(stage)});
    std::map<std::pair<std::string_view, bool>, Entry*> seen;
    const auto model_of = [&](const Object& object) {
        Entry*& found = seen[{object.source, object.is_stickman}];
        if (!found) found = &entry(absolute_source(object.source, object.is_stickman, folder), object.is_stickman);
        Model model = found->model;
        if (!model.prop || detail != Detail::solid) return model;
        const Flattened& pieces = flattened(*found, object.scale);
        model.solid = pieces.solid;
        model.problem = pieces.problem;
        return model;
    };
    scene->models.reserve(scene->stage.objects.size());
    for (const Object& object : scene->stage.objects) {
        checkpoint(scene->models.size(), scene->stage.objects.size());
        scene->models.push_back(model_of(object));
    }
    for (const Rule& rule : scene->stage.rules) {
        checkpoint(scene->spawned.size(), scene->stage.rules.size());
        scene->spawned.push_back(rule.action == Action::spawn ? model_of(rule.spawned) : Model());
    }
    if (detail == Detail::measured) return scene;
    shape_terrain(*scene, detail);
    for (const auto& used : seen) {
        auto& by_scale = used.second->by_scale;
        if (by_scale.size() > scales_kept)
            std::erase_if(by_scale, [](const auto& kept) { return kept.second.solid.use_count() <= 1; });
    }
    return scene;
}

const std::vector<Library::Listed>& Library::stickmen() {
    const Path project = project_folder();
    if (!listed_.empty() && project == listed_project_) return listed_;
    listed_.clear();
    listed_project_ = project;
    std::set<std::string> files = browsed_;
    if (!project.empty())
        for (const Asset& asset : scan_assets(project, "stickman")) files.insert(asset.path.string());
    std::vector<std::string> sources(built_in_stickmen.begin(), built_in_stickmen.end());
    sources.insert(sources.end(), files.begin(), files.end());
    for (const std::string& source : sources) {
        const Model found = model(source, true);
        if (found.stickman) listed_.push_back({source, found.stickman});
        else log_message(Level::warning, "Skipped " + found.problem);
    }
    return listed_;
}

void Library::list_stickman(const Path& file) {
    browsed_.insert(file.string());
    listed_.clear();
}

void Library::forget_prop(const std::string& id) { prop_entries_.erase(id); }

void Library::forget_stickmen() {
    stickman_entries_.clear();
    listed_.clear();
}

} // namespace diorama::sandbox
