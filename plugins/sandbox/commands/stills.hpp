// What a stage looks like. A script asks only for the part that each edit needs, which spares it the whole.
#pragma once

#include "library.hpp"
#include "model/dropping.hpp"
#include "model/object_boxes.hpp"
#include "model/stage_text.hpp"

namespace diorama::sandbox {

// A scene and its authored frame.
class Still {
public:
    explicit Still(std::shared_ptr<const Scene> shown) : scene(std::move(shown)), frame(authored_frame(*scene)) {}

    // These are empty for a rule that spawns nothing, a joint that cannot work, and an id that is gone.
    Box bounds(Place place) const;
    Box bounds(const std::string& id) const;

    std::shared_ptr<const Scene> scene;
    Frame frame;

private:
    mutable std::vector<Box> object_bounds_; // each found when first asked for
};

class Stills {
public:
    Stills(Library& library, const Stage& stage, const Path& folder)
        : library_(library), stage_(stage), folder_(folder) {}

    const std::shared_ptr<const Still>& whole();
    // Of these things at least.
    std::shared_ptr<const Still> with(const Ids& ids);
    // The same, and of every object in these places, in their order.
    std::shared_ptr<const Still> around(std::initializer_list<Box> boxes, Ids ids);
    // As `drop_of` gives it for the whole.
    std::optional<double> drop(const Ids& ids);

    // After a change to these things, or to any.
    void forget(const std::optional<StageText::Touched>& touched = {});

private:
    const ObjectBoxes& object_boxes();

    Library& library_;
    const Stage& stage_;
    const Path& folder_;
    std::shared_ptr<const Still> whole_;
    std::optional<Ledges> ground_;
    std::unique_ptr<ObjectBoxes> boxes_;
    std::set<std::string> stale_; // objects whose boxes are out of date
};

} // namespace diorama::sandbox
