#include "stills.hpp"

#include <diorama/kit/progress.hpp>

namespace diorama::sandbox {

Box Still::bounds(Place place) const {
    if (place.kind == Kind::rule && scene->stage.rules[place.index].action == Action::spawn)
        return figure_of(scene->stage.rules[place.index].spawned, scene->spawned[place.index]).bounds();
    if (place.kind != Kind::object) return bounds_of(*scene, frame, place);
    object_bounds_.resize(frame.figures.size());
    Box& known = object_bounds_[place.index];
    if (known.empty()) known = frame.figures[place.index].bounds();
    return known;
}

Box Still::bounds(const std::string& id) const {
    const auto place = scene->stage.find(id);
    return place ? bounds(*place) : Box();
}

const std::shared_ptr<const Still>& Stills::whole() {
    if (!whole_) whole_ = std::make_shared<Still>(library_.scene(stage_, folder_));
    return whole_;
}

std::shared_ptr<const Still> Stills::with(const Ids& ids) {
    if (whole_ || ids.size() >= stage_.places.size() / 2) return whole();
    return std::make_shared<Still>(library_.scene(part_of(stage_, ids), folder_, Library::Detail::measured));
}

const ObjectBoxes& Stills::object_boxes() {
    if (!boxes_) {
        boxes_ = std::make_unique<ObjectBoxes>();
        for (const Object& object : stage_.objects) stale_.insert(object.id);
    }
    const auto shown = with({stale_.begin(), stale_.end()});
    for (const std::size_t count = stale_.size(); !stale_.empty(); stale_.erase(stale_.begin())) {
        checkpoint(count - stale_.size(), count);
        const auto index = shown->scene->stage.index_of(*stale_.begin(), Kind::object);
        if (index) boxes_->put(shown->frame.figures[*index]);
        else boxes_->remove(*stale_.begin());
    }
    return *boxes_;
}

std::shared_ptr<const Still> Stills::around(std::initializer_list<Box> boxes, Ids ids) {
    if (whole_) return whole_;
    const ObjectBoxes& objects = object_boxes();
    for (const Box& box : boxes) std::ranges::move(objects.within(box), std::back_inserter(ids));
    std::ranges::sort(ids, {}, [&](const std::string& id) { return stage_.find(id); });
    return with(ids);
}

std::optional<double> Stills::drop(const Ids& ids) {
    if (!ground_) ground_ = ledges_of(*whole()->scene->ground);
    Box shadow;
    const auto falling = with(ids);
    for (const std::string& id : ids)
        if (stage_.index_of(id, Kind::object)) shadow.add(falling->bounds(id));
    if (shadow.empty()) return std::nullopt;
    // Ever further down, until what is found there stops them.
    constexpr double deepest = 1e7;
    for (double depth = 0.25;; depth *= 4) {
        const auto near = around({{shadow.min - Vec2{0, depth}, shadow.max}}, ids);
        const std::optional<double> gap = drop_of(*ground_, *near->scene, near->frame, ids);
        if (near == whole_ || depth > deepest || (gap && *gap <= depth)) return gap;
    }
}

void Stills::forget(const std::optional<StageText::Touched>& touched) {
    whole_.reset();
    if (!touched) {
        ground_.reset();
        boxes_.reset();
        stale_.clear();
        return;
    }
    for (const auto& [kind, id] : *touched) {
        if (kind == Kind::terrain) ground_.reset();
        if (kind == Kind::object && boxes_) stale_.insert(id);
    }
}

} // namespace diorama::sandbox
