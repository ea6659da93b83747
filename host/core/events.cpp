#include "core/events.hpp"

#include "core/host.hpp"

namespace diorama::host {

bool Events::Listener::hears(std::string_view event) const {
    return topic.empty() || (event.starts_with(topic) && (event.size() == topic.size() || event[topic.size()] == '.'));
}

diorama_handle Events::subscribe(Owner& owner, std::string_view topic, diorama_context context, Hear hear) {
    const auto listener = std::make_shared<Listener>(owner, context);
    listener->topic = topic;
    listener->hear = hear;
    return hear ? listeners_.add(the().registry, listener) : 0;
}

void Events::emit(std::string_view topic, std::string_view payload) {
    constexpr int deepest = 32;
    if (depth_ >= deepest)
        return the().log.notify(DIORAMA_LOG_ERROR,
                                fmt::format("The event {} keeps causing itself, and was dropped", topic));
    ++depth_;
    for (const auto& listener : listeners_.snapshot()) {
        if (listener->released || !listener->hears(topic)) continue;
        the().log_failure([&] {
            call_plugin(listener->owner,
                        [&] { listener->hear(listener->context.data, abi::str(topic), abi::str(payload)); });
        });
    }
    --depth_;
}

void Events::post(std::string topic, std::string payload) {
    the().jobs.on_main(the().self(),
                       [this, topic = std::move(topic), payload = std::move(payload)] { emit(topic, payload); });
}

bool Events::is_heard(std::string_view topic) const {
    return std::any_of(listeners_.items().begin(), listeners_.items().end(),
                       [&](const auto& listener) { return listener->hears(topic); });
}

} // namespace diorama::host
