// Where things went in the latest Play, so that the next piece can be put in their way.
#pragma once

#include "model/scene.hpp"

namespace diorama::sandbox {

class Trails {
public:
    Trails() = default;
    explicit Trails(const Scene& scene);

    // With a frame of that same scene.
    void extend(const Frame& frame);
    // The path of an object's middle, or of the first thing that a rule spawned. Empty if none is known.
    std::span<const Vec2> of(const std::string& id) const;
    // The ids of those that went furthest, leaving out what barely moved.
    std::vector<std::string> longest(std::size_t most) const;

private:
    struct Trail {
        std::optional<int> actor;
        Loop points;
        double travelled = 0;
    };

    std::unordered_map<std::string, const Object*> objects_; // only compared, so they may outlive the stage
    std::unordered_map<const Object*, Trail> trails_;
};

} // namespace diorama::sandbox
