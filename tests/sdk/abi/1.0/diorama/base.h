/* The types that every table shares, and the rules that hold unless a function says otherwise. */
#ifndef DIORAMA_BASE_H
#define DIORAMA_BASE_H

/*
 * Threads:   [main] the thread that called `load`. [draw] that thread, inside a panel's or overlay's `draw`.
 *            [any] any thread. The host calls a plugin on the main thread, except for a job's `work`.
 * Ownership: arguments are borrowed for the call, and the host copies what it keeps. Output goes to a sink.
 * Failure:   a function returns false, zero or NULL, and writes one sentence to its `error` sink if it has one.
 *            Misuse (a stale handle, the wrong thread) fails in the same way. No exception may cross.
 * Text:      UTF-8, paths included. An optional `const char*` may be NULL.
 */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Text or bytes, with no terminator. `data` may be NULL when `size` is zero. */
typedef struct diorama_str {
    const char* data;
    size_t size;
} diorama_str;

/* Receives output in any number of pieces. Valid only during the call that it was passed to. Never NULL. */
typedef struct diorama_sink {
    void* context;
    void (*write)(void* context, diorama_str piece);
} diorama_sink;

/* Names a registration, a job or an image. Zero is none, and no value is used twice. */
typedef uint64_t diorama_handle;

/* Names an open document. Zero is none, and no value is used twice. */
typedef uint64_t diorama_document;

/*
 * The plugin's state for a registration. The host passes `data` to its callbacks and calls `destroy` (optional) once
 * on the main thread: when the registration is refused, or has ended and none of its callbacks is running.
 */
typedef struct diorama_context {
    void* data;
    void (*destroy)(void* data);
} diorama_context;

/* How a command or a job ended, and so what it wrote to its `output` sink. */
typedef uint32_t diorama_status;
enum {
    DIORAMA_DONE = 0,     /* a JSON object, or nothing */
    DIORAMA_PROBLEMS = 1, /* a JSON object that reports errors found; the command line exits 1 */
    DIORAMA_FAILED = 2,   /* a sentence that says why; the command's edits are taken back */
    DIORAMA_MISUSED = 3,  /* the same, for wrong arguments; the command line exits 2 */
    DIORAMA_ASKS = 4,     /* a question; if the user agrees, the command runs again with "yes": true */
    DIORAMA_CANCELLED = 5 /* nothing */
};

typedef struct diorama_point {
    float x, y;
} diorama_point;

typedef struct diorama_rect {
    diorama_point min, max;
} diorama_rect;

/* Red in the lowest byte, then green, blue and alpha. Not premultiplied. */
typedef uint32_t diorama_colour;

typedef struct diorama_host diorama_host;

/* Each plugin has its own, which marks it as the owner of what it registers. Valid until `unload` returns. */
struct diorama_host {
    uint32_t abi;
    /* [main] The table with this id, the host's or a published one, or NULL. The host's last as long as it does. */
    const void* (*table)(const diorama_host* host, const char* id);
    /* [main] Offers `table`, which must outlive the registration, to plugins that need this one. Zero if taken. */
    diorama_handle (*publish)(const diorama_host* host, const char* id, const void* table);
    /* [main] Ends what a handle names; a job is cancelled and waited for. Unloading ends all that a plugin owns. */
    void (*release)(const diorama_host* host, diorama_handle handle);
};

#endif
