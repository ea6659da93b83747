// A run with no window, as a command's arguments describe it.
#pragma once

#include "commands.hpp"

#include <diorama/kit/apart.hpp>

namespace diorama::sandbox {

inline constexpr int step_limit = 1000000;

// --steps, --keys and --drags.
std::vector<Parameter> run_parameters(const char* default_steps);
Take take_of(const Call& call, int most_steps);
// The --keys and --drags that repeat a take.
JsonObject input_arguments(const Take& take);

class Run {
public:
    Run(std::shared_ptr<const Scene> scene, Take take, Course& course)
        : simulation_(std::move(scene), &course.stopped), take_(std::move(take)), course_(course) {}

    const Simulation& simulation() const { return simulation_; }
    const std::optional<Grab>& grab() const { return grab_; }
    const std::vector<Event>& advance();
    bool has_ended() const { return simulation_.steps() >= take_.steps; }

private:
    void follow(const Drag& drag);

    Simulation simulation_;
    Take take_;
    Course& course_;
    std::size_t next_press_ = 0, next_drag_ = 0;
    std::optional<Grab> grab_;
};

// Returns `work(run)`, with progress. Cancel leaves the work behind, so it must own what it uses and write nothing.
template <class Work>
auto with_run(std::shared_ptr<const Scene> scene, const Take& take, Work work) {
    return run_apart(take.steps, [scene = std::move(scene), take, work = std::move(work)](Course& course) {
        Run run(scene, take, course);
        return work(run);
    });
}

} // namespace diorama::sandbox
