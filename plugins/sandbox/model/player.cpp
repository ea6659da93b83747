#include "player.hpp"

namespace diorama::sandbox {
namespace {

constexpr std::chrono::milliseconds longest_wait{6};
// Slow frames are made up for with more steps in each, while those steps are quick.
constexpr double fewest_steps_owed = 3;
constexpr double most_steps_owed = 15;
constexpr double batch_seconds = 0.02;
constexpr double pace_seconds = 0.5;
constexpr std::size_t log_length = 200;
constexpr std::size_t log_lines_a_batch = 30;
constexpr double slight_bump = 1;

int actor_in(const Event& event) {
    if (event.type == EventType::rule || event.type == EventType::sever) return -1;
    return event.type == EventType::enter || event.type == EventType::leave ? event.b : event.a;
}

} // namespace

Player::Player(std::shared_ptr<const Scene> scene)
    : worker_(std::make_unique<Worker>(std::move(scene))), frame_(worker_->simulation.frame()) {}

Player::~Player() {
    worker_->course.stopped = true;
    discard(std::move(worker_));
}

bool Player::busy() const {
    return worker_->batch.valid() && worker_->batch.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void Player::advance(double seconds) {
    if (!paused && seconds > 0) {
        // Time that cannot be made up is dropped.
        const double due = seconds * speed / step_seconds;
        const double room = std::clamp(batch_seconds / seconds_a_step_, fewest_steps_owed, most_steps_owed) - owed_;
        const double granted = std::min(due, std::max(room, 0.0));
        owed_ += granted;
        pace_ += (granted / due - pace_) * std::min(seconds / pace_seconds, 0.5);
    }
    if (busy()) return;
    const bool behind = !events_.empty();
    collect();
    if (behind) return;
    const auto due = paused ? 0 : static_cast<int>(owed_ + 1e-3);
    owed_ -= due;
    const double blend = paused || speed >= 1 ? 1 : std::max(owed_, 0.0);
    if (due + requested_ == 0) {
        frame_ = worker_->simulation.frame(blend, wants_contacts);
        return;
    }
    start(due + std::exchange(requested_, 0), blend);
    if (worker_->batch.wait_for(longest_wait) == std::future_status::ready) collect();
}

const Simulation& Player::finish() {
    const int steps = std::exchange(requested_, 0);
    wait(0);
    if (steps == 0) return worker_->simulation;
    start(steps, 1);
    wait(steps);
    return worker_->simulation;
}

// Cancel does not wait for the step that is running, which is collected later like any other.
void Player::wait(int steps) {
    try {
        if (worker_->batch.valid()) wait_for_steps(worker_->batch, worker_->course, steps);
    } catch (const Cancelled&) {
        abandon();
        throw;
    }
    collect();
}

std::vector<Player::Happening> Player::take_events(std::size_t most) {
    const auto end = events_.begin() + static_cast<std::ptrdiff_t>(std::min(most, events_.size()));
    std::vector<Happening> taken(std::make_move_iterator(events_.begin()), std::make_move_iterator(end));
    events_.erase(events_.begin(), end);
    return taken;
}

void Player::start(int steps, double blend) {
    Worker& worker = *worker_;
    Simulation& simulation = worker.simulation;
    simulation.hold(grab);
    if (grab) take_.drags.push_back({simulation.steps(), simulation.id_of(grab->actor), *grab});
    else if (!take_.drags.empty() && !take_.drags.back().object.empty()) take_.drags.push_back({simulation.steps()});
    for (const std::string& key : std::exchange(keys_, {})) {
        take_.presses.emplace_back(simulation.steps(), key);
        simulation.press(key);
    }
    worker.course.steps_taken = 0;
    worker.abandoned = false;
    worker.batch = std::async(std::launch::async, [&worker, &simulation, steps, blend, contacts = wants_contacts,
                                                   json = wants_json, collisions = logs_collisions] {
        const auto began = std::chrono::steady_clock::now();
        Batch batch;
        std::deque<Event> logged;
        for (; worker.course.steps_taken < steps && !worker.abandoned; ++worker.course.steps_taken) {
            for (const Event& event : simulation.step()) {
                if (json) simulation.write(batch.events.emplace_back(Happening{event.type, event.step}).text, event);
                const bool dull = event.type == EventType::collision &&
                                  (!collisions || event.speed < slight_bump || logged.size() >= log_lines_a_batch);
                if (!dull) logged.push_back(event);
                if (logged.size() > log_length) logged.pop_front();
            }
        }
        for (const Event& event : logged)
            batch.log.push_back({event.type, event.step, simulation.words_for(event), actor_in(event)});
        batch.seconds_a_step = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() / steps;
        batch.frame = simulation.frame(blend, contacts);
        return batch;
    });
}

void Player::collect() {
    if (!worker_->batch.valid()) return;
    Batch batch = worker_->batch.get();
    frame_ = std::move(batch.frame);
    take_.steps = frame_.step;
    seconds_a_step_ = std::max(batch.seconds_a_step, 1e-6);
    if (events_.empty()) events_.swap(batch.events);
    std::ranges::move(batch.events, std::back_inserter(events_));
    std::ranges::move(batch.log, std::back_inserter(log_));
    while (log_.size() > log_length) log_.pop_front();
}

} // namespace diorama::sandbox
