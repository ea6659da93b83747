// Plays a stage against the clock. Steps run on a worker, so a stage too heavy for real time only slows down.
#pragma once

#include "simulation.hpp"

#include <diorama/kit/apart.hpp>

namespace diorama::sandbox {

// What the mouse held before a step. With no object, it let go.
struct Drag {
    int step = 0;
    std::string object;
    Grab grab;
};

// How far a run went, and what the user did in it: all that it takes to repeat it.
struct Take {
    int steps = 0;
    std::vector<std::pair<int, std::string>> presses; // each with the step before which it came
    std::vector<Drag> drags;
};

class Player {
public:
    struct Happening {
        EventType type;
        int step;
        std::string text;
        int actor = -1; // that it happened to, in the log
    };

    explicit Player(std::shared_ptr<const Scene> scene);
    // Does not wait for the step that is running.
    ~Player();

    bool paused = false;
    double speed = 1;
    bool wants_contacts = false;
    bool wants_json = false;
    bool logs_collisions = true;
    std::optional<Grab> grab;

    void press(std::string key) { keys_.push_back(std::move(key)); }
    // Steps to take even while paused.
    void request_steps(int count) { requested_ += count; }
    // Lets `seconds` pass, and waits a few milliseconds at most.
    void advance(double seconds);
    // Drops the steps that have not begun.
    void abandon() { worker_->abandoned = true; }
    // Waits for every step that was requested. If that is cancelled, it stops after the step that it is in.
    const Simulation& finish();

    bool busy() const;
    bool idle() const { return paused && !worker_->batch.valid() && requested_ == 0 && events_.empty(); }
    const Scene& scene() const { return worker_->simulation.scene(); }
    const Frame& frame() const { return frame_; }
    // How much of the wanted speed it has reached lately, from 0 to 1.
    double pace() const { return pace_; }
    // The latest events in words, newest last. Slight bumps are left out.
    const std::deque<Happening>& log() const { return log_; }
    const Take& take() const { return take_; }
    // The oldest events not yet taken, as JSON, if that was wanted. The clock's next steps wait until all are taken.
    std::vector<Happening> take_events(std::size_t most);

private:
    struct Batch {
        Frame frame;
        std::deque<Happening> events, log;
        double seconds_a_step = 0;
    };

    // All that a batch uses, which may outlive the player.
    struct Worker {
        Course course;
        std::atomic<bool> abandoned = false;
        Simulation simulation;    // the batch's alone while that runs
        std::future<Batch> batch; // last, so that it is waited for before the rest is destroyed

        explicit Worker(std::shared_ptr<const Scene> scene) : simulation(std::move(scene), &course.stopped) {}
    };

    void start(int steps, double blend);
    void wait(int steps);
    void collect();

    std::unique_ptr<Worker> worker_;
    Frame frame_;
    double owed_ = 0; // steps
    double pace_ = 1;
    double seconds_a_step_ = 1; // that the latest steps took
    int requested_ = 0;
    std::vector<std::string> keys_;
    Take take_;
    std::deque<Happening> events_, log_;
};

} // namespace diorama::sandbox
