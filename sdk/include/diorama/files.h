/* Files that are not documents: exports, caches, and a plugin's own data. */
#ifndef DIORAMA_FILES_H
#define DIORAMA_FILES_H

#include <diorama/base.h>

#define DIORAMA_FILES "diorama.files/1"

enum {
    DIORAMA_FOLDER_DATA = 0,  /* what the plugin ships, read-only: the folder named after it, beside it */
    DIORAMA_FOLDER_CACHE = 1, /* what it can make again; may not exist yet */
    DIORAMA_FOLDER_USER = 2   /* what it keeps for this user; may not exist yet */
};

enum {
    DIORAMA_WRITE_QUICK = 1, /* do not wait for the disk: for caches and bulk exports */
    DIORAMA_WRITE_NEW = 2    /* fail if the file exists */
};

enum {
    DIORAMA_CHOOSE_FILE = 0,
    DIORAMA_CHOOSE_NEW_FILE = 1, /* asks before it gives a file that exists */
    DIORAMA_CHOOSE_FOLDER = 2,
    DIORAMA_CHOOSE_UNUSED_NAME = 3 /* a new file that may replace none */
};

typedef struct diorama_files {
    /* [any] Replaces a file in one step, keeping its permissions and links, and makes missing folders. */
    bool (*write)(diorama_str path, diorama_str bytes, uint32_t flags, diorama_sink error);
    /* [any] One of the DIORAMA_FOLDER_ paths. */
    void (*folder)(const diorama_host* host, uint32_t which, diorama_sink path);
    /* [main] Shows the file browser. `chosen` is called later, unless the user cancels or there is no window. */
    void (*choose)(const diorama_host* host, uint32_t mode, diorama_str title, diorama_str extensions,
                   diorama_context context, void (*chosen)(void* data, diorama_str path));
} diorama_files;

#endif
