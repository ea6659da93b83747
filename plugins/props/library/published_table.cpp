#include "published_table.hpp"

#include "model/flatten.hpp"
#include "model/geometry/partition.hpp"
#include "model/geometry/pieces.hpp"
#include "model/geometry/regions.hpp"
#include "model/painting.hpp"

#include <diorama/kit/thumbnail_grid.hpp>
#include <diorama/props.h>

#include <mutex>

namespace diorama::props {
namespace {

constexpr double largest_picture = 2048;

// Chains abort on edges of 5 mm or less.
Loop with_long_edges(const Loop& loop) {
    const auto apart = [](Vec2 a, Vec2 b) {
        return length(abi::vec(abi::point(a)) - abi::vec(abi::point(b))) >= least_spacing;
    };
    Loop kept;
    for (const Vec2 point : loop)
        if (kept.empty() || apart(kept.back(), point)) kept.push_back(point);
    while (kept.size() > 1 && !apart(kept.back(), kept.front())) kept.pop_back();
    return kept;
}

} // namespace

struct OwnedRegion : diorama_region {
    std::vector<std::vector<diorama_point>> loops;
    std::vector<diorama_outline> views;
    std::vector<diorama_point> corners;

    explicit OwnedRegion(const Loops& region) : diorama_region{}, corners(canvas::to_points(triangulated(region))) {
        for (const Loop& loop : region)
            if (const Loop kept = with_long_edges(loop); kept.size() >= 3) loops.push_back(canvas::to_points(kept));
        for (const auto& loop : loops) views.push_back({loop.data(), loop.size()});
        static_cast<diorama_region&>(*this) = {views.data(), views.size(), corners.data(), corners.size()};
    }
};

struct OwnedBody : diorama_body {
    std::vector<diorama_piece> all;
    std::string omitted;

    explicit OwnedBody(const Body& body) : diorama_body{} {
        for (const Omission& omission : body.omissions) omitted += (omitted.empty() ? "" : "; ") + omission.message;
        if (body.piece_count() == 0) throw Error(omitted.empty() ? "It has no solid shape" : omitted);
        for (const Loop& polygon : body.polygons) {
            diorama_piece& piece = all.emplace_back();
            for (const Vec2 point : polygon) piece.points[piece.count++] = abi::point(point - body.centre);
        }
        for (const Disc& disc : body.discs)
            all.push_back({.centre = abi::point(disc.centre - body.centre), .radius = static_cast<float>(disc.radius)});
        static_cast<diorama_body&>(*this) = {all.data(),
                                             all.size(),
                                             abi::point(body.centre),
                                             static_cast<float>(body.area),
                                             static_cast<float>(body.thickness),
                                             static_cast<float>(body.reach),
                                             abi::str(omitted)};
    }
};

struct OwnedProp : diorama_prop {
    SharedEntry entry;
    SharedFigures figures;
    Box painted;
    // Made at first use, on any thread.
    mutable std::mutex mutex;
    mutable std::unique_ptr<OwnedRegion> silhouette;
    mutable std::optional<std::vector<diorama_vertex>> vertices;

    explicit OwnedProp(SharedEntry source)
        : diorama_prop{}, entry(std::move(source)), figures(std::make_shared<Figures>(figures_of(entry->prop))),
          painted(painted_bounds(*figures)) {
        const Material made_of = material_of(entry->prop);
        const auto damping = static_cast<float>(made_of.damping);
        static_cast<diorama_prop&>(*this) = {abi::str(entry->id),
                                             abi::str(entry->name),
                                             entry->content_hash,
                                             {abi::str(made_of.id), abi::str(made_of.label),
                                              static_cast<float>(made_of.density), static_cast<float>(made_of.friction),
                                              static_cast<float>(made_of.bounce), damping, damping},
                                             painted.empty() ? diorama_rect{} : abi::rect(painted)};
    }
};

namespace {

Loops loops_from(const diorama_outline* outlines, std::size_t count) {
    Loops loops(count);
    for (std::size_t i = 0; i < count; ++i)
        for (const diorama_point point : std::span(outlines[i].points, outlines[i].count))
            loops[i].push_back(abi::vec(point));
    return loops;
}

const OwnedProp& owned(const diorama_prop* prop) {
    if (!prop) fail("No prop was given");
    return *static_cast<const OwnedProp*>(prop);
}

// Zero, with the reason in `error`, if `make` throws.
template <class Make>
auto or_zero(diorama_sink error, Make&& make) {
    decltype(make()) result{};
    if (abi::attempt(error, [&] { result = make(); }) == DIORAMA_CANCELLED) abi::write(error, "It was cancelled");
    return result;
}

template <class Make>
auto or_zero(Make&& make) {
    std::string ignored;
    return or_zero(abi::sink(ignored), make);
}

// For what must be drawn somehow: a prop past a limit shows as nothing. Cancelled passes, so that this is not kept.
template <class Make>
auto or_nothing(Make&& make) -> decltype(make()) {
    try {
        return make();
    } catch (const Error&) {
        return {};
    }
}

} // namespace

struct PublishedTable::State {
    Library& library;
    DrawSelector draw_selector;
    ThumbnailCache pictures;
    std::map<std::string, std::shared_ptr<OwnedProp>> latest;
    std::mutex mutex;
    std::unordered_multimap<const void*, std::shared_ptr<const void>> lent;

    // The table's functions take no context.
    static inline State* serving = nullptr;

    template <class View, class Value>
    const View* lend(std::shared_ptr<Value> value) {
        const View* view = value.get();
        const std::scoped_lock lock(mutex);
        lent.emplace(view, std::move(value));
        return view;
    }

    static const diorama_prop* resolve(diorama_str id, diorama_sink error) {
        return or_zero(error, [&] {
            const SharedEntry entry = serving->library.resolve(std::string(abi::view(id)));
            auto& prop = serving->latest[entry->id];
            if (!prop || prop->entry != entry) prop = std::make_shared<OwnedProp>(entry);
            return serving->lend<diorama_prop>(prop);
        });
    }

    static void release(const void* result) {
        const std::scoped_lock lock(serving->mutex);
        if (const auto found = serving->lent.find(result); found != serving->lent.end()) serving->lent.erase(found);
    }

    static const diorama_body* body(const diorama_prop* prop, double scale_x, double scale_y, diorama_sink error) {
        return or_zero(error, [&] {
            if (!std::isfinite(scale_x * scale_y)) fail("A scale must be a finite number");
            return serving->lend<diorama_body>(
                std::make_shared<OwnedBody>(flatten(owned(prop).entry->prop, {scale_x, scale_y})));
        });
    }

    static const diorama_body* body_of_outlines(const diorama_outline* outlines, std::size_t count,
                                                diorama_sink error) {
        return or_zero(error, [&] {
            Figures figures;
            for (Loop& loop : loops_from(outlines, count))
                figures.push_back({.path = {figures.size()}, .label = "The outline", .loops = {std::move(loop)}});
            return serving->lend<diorama_body>(std::make_shared<OwnedBody>(flatten(figures)));
        });
    }

    static const diorama_region* combine(std::uint32_t operation, const diorama_outline* first, std::size_t first_count,
                                         const diorama_outline* second, std::size_t second_count, diorama_sink error) {
        return or_zero(error, [&] {
            if (operation > DIORAMA_INTERSECT) fail("{} is not a set operation", operation);
            return serving->lend<diorama_region>(std::make_shared<OwnedRegion>(combined(
                static_cast<Operation>(operation), loops_from(first, first_count), loops_from(second, second_count))));
        });
    }

    static const diorama_region* silhouette(const diorama_prop* view) {
        static constexpr diorama_region nothing{};
        const auto* const found = or_zero([&]() -> const diorama_region* {
            const OwnedProp& prop = owned(view);
            const std::scoped_lock lock(prop.mutex);
            if (!prop.silhouette)
                prop.silhouette =
                    std::make_unique<OwnedRegion>(or_nothing([&] { return silhouette_of(*prop.figures); }));
            return prop.silhouette.get();
        });
        return found ? found : &nothing;
    }

    static const diorama_vertex* triangles(const diorama_prop* view, std::size_t* count) {
        *count = 0;
        return or_zero([&]() -> const diorama_vertex* {
            const OwnedProp& prop = owned(view);
            const std::scoped_lock lock(prop.mutex);
            if (!prop.vertices) {
                const auto points = or_nothing([&] { return triangles_of(*prop.figures); });
                prop.vertices.emplace();
                for (const ColouredPoint& point : points)
                    prop.vertices->push_back({abi::point(point.position), {}, point.colour});
            }
            *count = prop.vertices->size();
            return prop.vertices->data();
        });
    }

    // Pictures come at powers of two. While one is drawn, its nearest neighbour stands in.
    static diorama_handle picture(const diorama_prop* view, float pixels_per_metre, diorama_rect* bounds) {
        return or_zero([&]() -> diorama_handle {
            const OwnedProp& prop = owned(view);
            if (!(pixels_per_metre > 0)) return 0;
            const int wanted = static_cast<int>(std::clamp(std::ceil(std::log2(pixels_per_metre)), -4.0F, 20.0F));
            for (const int level : {wanted, wanted + 1, wanted - 1, wanted + 2, wanted - 2}) {
                const PixelFrame frame(prop.painted, std::ldexp(1.0, level));
                if (level == wanted && !frame.fits(largest_picture)) break;
                const std::string key = fmt::format("{:x} {}", prop.revision, level);
                const auto prepare = [&] { return [frame, figures = prop.figures] { return frame.paint(*figures); }; };
                const Picture found =
                    level == wanted ? serving->pictures.get(key, prepare) : serving->pictures.find(key);
                *bounds = abi::rect(frame.area);
                if (found) return found.image;
            }
            return 0;
        });
    }

    static bool selector(diorama_str selected, diorama_sink picked) {
        std::optional<std::string> id;
        abi::attempt_and_notify([&] { id = serving->draw_selector(abi::view(selected)); });
        if (id) abi::write(picked, *id);
        return id.has_value();
    }

    static constexpr diorama_props table{resolve,    release,   body,    body_of_outlines, combine,
                                         silhouette, triangles, picture, selector};
};

PublishedTable::PublishedTable(Library& library, DrawSelector draw_selector)
    : state_(new State{library, std::move(draw_selector), ThumbnailCache()}) {
    State::serving = state_.get();
    publish_table(DIORAMA_PROPS, &State::table);
}

PublishedTable::~PublishedTable() { State::serving = nullptr; }

} // namespace diorama::props
