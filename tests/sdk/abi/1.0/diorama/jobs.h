/* Background work with progress and cancel. */
#ifndef DIORAMA_JOBS_H
#define DIORAMA_JOBS_H

#include <diorama/base.h>

#define DIORAMA_JOBS "diorama.jobs/1"

enum {
    DIORAMA_JOB_QUIET = 1, /* not shown in the status bar */
    /* Started by a command, whose result becomes this job's. A caller that waits for the result runs it at once. */
    DIORAMA_JOB_ENDS_COMMAND = 2
};

typedef struct diorama_job {
    const char* title;
    uint32_t flags;
    diorama_context context;
    /* On a worker thread. It must not touch a model, which may change or close meanwhile. */
    diorama_status (*work)(void* data, diorama_handle job, diorama_sink output);
    /* [main] Optional. Not called once the job is released. Without it, the user is shown a failure. */
    void (*done)(void* data, diorama_status status, diorama_str output);
} diorama_job;

typedef struct diorama_jobs {
    /* [main] Jobs start in the order given, on as many threads as there are cores. */
    diorama_handle (*start)(const diorama_host* host, const diorama_job* job);
    /* [any] Reports a fraction from 0 to 1. False once the job is cancelled: return DIORAMA_CANCELLED soon. */
    bool (*progress)(diorama_handle job, float fraction);
    /* [any] Asks a job to stop, without waiting. */
    void (*cancel)(diorama_handle job);
    /* [any] Calls `call` soon on the main thread, between frames, unless the plugin unloads first. */
    void (*on_main)(const diorama_host* host, diorama_context context, void (*call)(void* data));
} diorama_jobs;

#endif
