/* The asset registry: kinds of file by extension, scanning and watching. */
#ifndef DIORAMA_ASSETS_H
#define DIORAMA_ASSETS_H

#include <diorama/base.h>

#define DIORAMA_ASSETS "diorama.assets/1"

typedef struct diorama_asset_kind {
    const char* id;
    const char* title;
    const char* icon;
    const char* extensions; /* separated by commas, any case */
} diorama_asset_kind;

typedef struct diorama_asset {
    diorama_str path; /* absolute */
    diorama_str kind;
    uint64_t size;
    int64_t modified; /* nanoseconds; only for comparing */
} diorama_asset;

/*
 * Events: assets.changed {"paths"} names files that were written, added or removed in a watched folder, or a folder
 * whose whole content may differ. project.opened {"path"}.
 */
typedef struct diorama_assets {
    /* [main] Zero if the id is taken. */
    diorama_handle (*add_kind)(const diorama_host* host, const diorama_asset_kind* kind, diorama_sink error);
    /* [main] The project folder: the one opened, or else that of the active document. Empty if there is neither. */
    void (*project)(diorama_sink path);
    /*
     * [any] Calls `found` in path order for each file of `kind` (empty: of any) below `folder`, skipping hidden
     * folders. False if it stopped at the limit of 200,000 entries or could not read the folder.
     */
    bool (*scan)(diorama_str folder, diorama_str kind, void* data, void (*found)(void* data, const diorama_asset*));
    /* [main] Watches a folder and those below it until released. Does nothing with no window. */
    diorama_handle (*watch)(const diorama_host* host, diorama_str folder);
} diorama_assets;

#endif
