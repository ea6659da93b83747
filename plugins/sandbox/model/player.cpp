#include "player.hpp"

namespace diorama::sandbox {
namespace {

constexpr std::chrono::milliseconds longest_wait{6};
constexpr double most_steps_owed = 3;
constexpr std::size_t log_length = 200;
constexpr std::size_t log_lines_a_batch = 30;
constexpr double slight_bump = 1;

} // namespace

bool Player::busy() const {
    return batch_.valid() && batch_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void Player::advance(double seconds) {
    if (!paused && seconds > 0) {
        // Time that cannot be made up is dropped.
        const double due = seconds * speed / step_seconds;
        const double granted = std::min(due, most_steps_owed - owed_);
        owed_ += granted;
        pace_ += (granted / due - pace_) * 0.05;
    }
    if (busy()) return;
    collect();
    const auto due = paused ? 0 : static_cast<int>(owed_ + 1e-3);
    owed_ -= due;
    const double blend = paused || speed >= 1 ? 1 : std::max(owed_, 0.0);
    if (due + requested_ == 0) {
        frame_ = simulation_.frame(blend, wants_contacts);
        return;
    }
    start(due + std::exchange(requested_, 0), blend);
    if (batch_.wait_for(longest_wait) == std::future_status::ready) collect();
}

const Simulation& Player::finish() {
    collect();
    if (requested_ > 0) start(std::exchange(requested_, 0), 1);
    collect();
    return simulation_;
}

void Player::start(int steps, double blend) {
    simulation_.hold(grab);
    for (std::string& key : std::exchange(keys_, {})) simulation_.press(std::move(key));
    batch_ = std::async(std::launch::async, [this, steps, blend, contacts = wants_contacts, json = wants_json] {
        Batch batch;
        for (int step = 0; step < steps && !abandoned_; ++step) {
            for (const Event& event : simulation_.step()) {
                if (json) simulation_.write(batch.events.emplace_back(Happening{event.type, event.step}).text, event);
                const bool dull = event.type == EventType::collision &&
                                  (event.speed < slight_bump || batch.log.size() >= log_lines_a_batch);
                if (!dull) batch.log.push_back({event.type, event.step, simulation_.words_for(event)});
            }
        }
        batch.frame = simulation_.frame(blend, contacts);
        return batch;
    });
}

void Player::collect() {
    if (!batch_.valid()) return;
    Batch batch = batch_.get();
    frame_ = std::move(batch.frame);
    std::ranges::move(batch.events, std::back_inserter(events_));
    std::ranges::move(batch.log, std::back_inserter(log_));
    while (log_.size() > log_length) log_.pop_front();
}

} // namespace diorama::sandbox
