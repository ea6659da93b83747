/* The desktop's clipboard. With no window, one that lasts as long as the process. */
#ifndef DIORAMA_CLIPBOARD_H
#define DIORAMA_CLIPBOARD_H

#include <diorama/base.h>

#define DIORAMA_CLIPBOARD "diorama.clipboard/1"

typedef struct diorama_clipboard {
    /* [main] Writes nothing if it holds no text. */
    void (*get)(diorama_sink text);
    /* [main] */
    void (*set)(diorama_str text);
} diorama_clipboard;

#endif
