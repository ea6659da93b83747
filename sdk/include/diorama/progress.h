/* Progress and cancel for whatever a thread is doing: a command, opening, saving, or a job. */
#ifndef DIORAMA_PROGRESS_H
#define DIORAMA_PROGRESS_H

#include <diorama/base.h>

#define DIORAMA_PROGRESS "diorama.progress/1"

/*
 * When anything holds the main thread for long, the window shows its title and a Cancel button, with no help from the
 * plugin. A cancelled command's edits are taken back when it returns. Reporting fills the bar and ends the wait sooner.
 */
typedef struct diorama_progress {
    /*
     * [any] Reports a fraction from 0 to 1; cheap enough for an inner loop. False once the user has cancelled: fail, or
     * return DIORAMA_CANCELLED, soon. Always true in `apply`, in event handlers, in a `draw` that is not
     * DIORAMA_PANEL_CANCELLABLE, and on a plugin's own threads.
     */
    bool (*report)(float fraction);
} diorama_progress;

#endif
