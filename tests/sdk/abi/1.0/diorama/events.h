/* The event bus. Topics are dotted names and payloads are JSON. */
#ifndef DIORAMA_EVENTS_H
#define DIORAMA_EVENTS_H

#include <diorama/base.h>

#define DIORAMA_EVENTS "diorama.events/1"

typedef struct diorama_events {
    /*
     * [main] Hears `topic` and those below it ("document" hears "document.saved") until released. Safe during a
     * delivery: a new listener misses that event, and a released one is not called again.
     */
    diorama_handle (*subscribe)(const diorama_host* host, diorama_str topic, diorama_context context,
                                void (*hear)(void* data, diorama_str topic, diorama_str payload));
    /* [main] Delivers before it returns. */
    void (*emit)(diorama_str topic, diorama_str payload);
    /* [any] Delivers soon on the main thread, in the order posted. */
    void (*post)(diorama_str topic, diorama_str payload);
    /* [main] Whether anyone would hear `topic`, to spare building a payload. */
    bool (*is_heard)(diorama_str topic);
} diorama_events;

#endif
