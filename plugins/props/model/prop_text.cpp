#include "prop_text.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::props {
namespace {

void add_to(Tally& tally, const Shape& shape) {
    ++tally.shapes;
    for (const Loop& loop : shape.loops) tally.points += loop.size();
    for (const Shape& member : shape.shapes) add_to(tally, member);
}

// The shape that a part is or lies in. Only lists that mean something there may lead to it.
ShapePath shape_path(const Prop& prop, std::span<const ListPlace> places) {
    ShapePath path;
    for (const ListPlace place : places) {
        if (place.list != shapes_list) fail("This is no shape");
        path.push_back(place.position);
    }
    if (!path.empty() && !find_shape(prop, path)) fail("This is no shape");
    return path;
}

template <class Value>
void replace_run(std::vector<Value>& list, std::size_t first, std::size_t removed, std::vector<Value>& added) {
    const auto place = list.begin() + static_cast<std::ptrdiff_t>(first);
    if (removed == added.size()) std::ranges::move(added, place);
    else
        list.insert(list.erase(place, place + static_cast<std::ptrdiff_t>(removed)), std::move_iterator(added.begin()),
                    std::move_iterator(added.end()));
}

} // namespace

PartPath part_path(const ShapePath& path) {
    PartPath places;
    for (const std::size_t position : path) places.push_back({shapes_list, position});
    return places;
}

PartPath hole_path(const ShapePath& polygon, std::size_t loop) {
    PartPath places = part_path(polygon);
    places.push_back({holes_list, loop - 1});
    return places;
}

PartPath vertex_path(const ShapePath& polygon, Vertex vertex) {
    PartPath places = vertex.loop == 0 ? part_path(polygon) : hole_path(polygon, vertex.loop);
    places.push_back({vertex.loop == 0 ? points_list : hole_points_list, vertex.index});
    return places;
}

// Reads the shapes, holes and points that a change adds, and then puts them in place of those that it removes.
class PropText::Follower {
public:
    Follower(PropText& owner, ListChanges changes)
        : owner_(owner), prop_(owner.prop_), changes_(std::move(changes)), tally_(owner.tally_) {}

    // False if the rest of the prop would have to be read too.
    bool read() try {
        for (const ListChange& change : changes_) runs_.push_back(run_of(change));
        for (std::size_t i = 0; i < runs_.size(); ++i) read(changes_[i], runs_[i]);
        return !changes_.empty();
    } catch (const Error&) {
        return false;
    }

    void apply() {
        // From the last, so that the earlier ones are still where they were.
        for (std::size_t i = changes_.size(); i-- > 0;) {
            const ListChange& change = changes_[i];
            Run& run = runs_[i];
            if (change.list == shapes_list) {
                Shapes& list = run.owner.empty() ? prop_.shapes : shape_at(prop_, run.owner).shapes;
                list.replace(change.first, change.removed, run.shapes.begin(), run.shapes.size());
                continue;
            }
            Loops& loops = shape_at(prop_, run.owner).loops;
            if (change.list == holes_list) replace_run(loops, change.first + 1, change.removed, run.loops);
            else replace_run(loops[run.loop], change.first, change.removed, run.loops.front());
        }
        owner_.text_.apply(std::move(changes_));
        owner_.tally_ = tally_;
    }

private:
    struct Run {
        ShapePath owner;
        std::size_t loop = 0;
        std::vector<Shape> shapes;
        Loops loops;
    };

    // Also takes what leaves off the tally.
    Run run_of(const ListChange& change) {
        const bool in_hole = change.list == hole_points_list;
        if (in_hole && (change.owner.empty() || change.owner.back().list != holes_list)) fail("This is no hole");
        Run run{shape_path(prop_, std::span(change.owner).first(change.owner.size() - (in_hole ? 1 : 0))),
                in_hole ? change.owner.back().position + 1 : 0};
        const Shape* owner = find_shape(prop_, run.owner);
        // Any other shape may have that key too, and it means nothing there.
        if ((owner ? owner->type : ShapeType::group) !=
            (change.list == shapes_list ? ShapeType::group : ShapeType::polygon))
            fail("This shape has no such list");
        Tally leaving;
        for (std::size_t index = change.first; index < change.first + change.removed; ++index) {
            if (change.list == shapes_list) add_to(leaving, (owner ? owner->shapes : prop_.shapes)[index]);
            else leaving.points += change.list == holes_list ? owner->loops[index + 1].size() : 1;
        }
        tally_ = {tally_.shapes - leaving.shapes, tally_.points - leaving.points};
        return run;
    }

    void read(const ListChange& change, Run& run) {
        const Affine transform = transform_of(prop_, run.owner);
        if (change.list == shapes_list)
            for (const JsonNode node : change.added)
                run.shapes.push_back(read_shape(node, transform, run.owner.size(), tally_));
        else if (change.list == holes_list)
            for (const JsonNode hole : change.added)
                run.loops.push_back(read_points(hole.array().children(), transform, tally_));
        else run.loops.push_back(read_points(change.added, transform, tally_));
    }

    PropText& owner_;
    Prop& prop_;
    ListChanges changes_;
    Tally tally_;
    std::vector<Run> runs_;
};

PropText::PropText(const JsonText& text)
    : prop_(read_prop(text)), text_(text, {"shapes", "points", "holes", "holes[]"}) {
    for (const Shape& shape : prop_.shapes) add_to(tally_, shape);
}

bool PropText::follow(std::optional<OwnChange> change) try {
    if (!change) return false;
    const ShapePath path = shape_path(prop_, change->path);
    if (path.empty()) {
        Prop bare = read_prop(change->value);
        bare.shapes = std::move(prop_.shapes);
        prop_ = std::move(bare);
    } else {
        Shape& shape = shape_at(prop_, path);
        Tally unused;
        Shape bare = read_shape(change->value, transform_of(prop_, parent_of(path)), path.size() - 1, unused);
        // If it has moved, all that is in it must be checked for its reach.
        if (std::tie(bare.type, bare.position, bare.rotation, bare.scale) !=
            std::tie(shape.type, shape.position, shape.rotation, shape.scale))
            return false;
        bare.loops = std::move(shape.loops);
        bare.shapes = std::move(shape.shapes);
        shape = std::move(bare);
    }
    text_.apply(std::move(*change));
    return true;
} catch (const Error&) {
    return false;
}

bool PropText::apply(std::string_view change) {
    if (text_.size() + change.size() <= prop_byte_limit) {
        if (follow(text_.own_change(change))) return true;
        if (Follower follower(*this, text_.list_changes(change)); follower.read()) {
            follower.apply();
            return true;
        }
    }
    *this = PropText(text_.changed(change));
    return false;
}

} // namespace diorama::props
