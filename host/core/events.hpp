// The event bus.
#pragma once

#include "core/registry.hpp"

namespace diorama::host {

class Events {
public:
    using Hear = void (*)(void* data, diorama_str topic, diorama_str payload);

    diorama_handle subscribe(Owner& owner, std::string_view topic, diorama_context context, Hear hear);
    void emit(std::string_view topic, std::string_view payload);
    // From any thread.
    void post(std::string topic, std::string payload);
    bool is_heard(std::string_view topic) const;

private:
    struct Listener : Entry {
        using Entry::Entry;
        std::string topic;
        Hear hear = nullptr;
        bool hears(std::string_view event) const;
    };

    Shelf<Listener> listeners_;
    int depth_ = 0;
};

} // namespace diorama::host
