/* The hooks by which one plugin extends another's editor. Menu items are commands with `kinds` and `menus`. */
#ifndef DIORAMA_EXTENSIONS_H
#define DIORAMA_EXTENSIONS_H

#include <diorama/base.h>

#define DIORAMA_EXTENSIONS "diorama.extensions/1"

/* A viewport being drawn. The world point (x, y) is at (origin_x + x * scale_x, origin_y + y * scale_y). */
typedef struct diorama_view {
    diorama_rect bounds;
    double origin_x, origin_y;
    double scale_x, scale_y;
    diorama_str subject; /* a JSON object that says what is shown; each editor documents its own */
} diorama_view;

typedef struct diorama_overlay {
    const char* title; /* users switch it in the View menu */
    const char* kinds;
    diorama_context context;
    /* Draws with the canvas table, clipped to the view. After false, the overlay is switched off. */
    bool (*draw)(void* data, diorama_document document, const diorama_view* view, diorama_sink error);
} diorama_overlay;

typedef struct diorama_check {
    const char* title;
    const char* kinds;
    diorama_context context;
    /*
     * Writes a JSON array of {"severity": "error" | "warning", "message"}, each with an optional "where" (a few
     * words), "go" ({"command", "args"}, run when its row is clicked) and "inherited" (true if the file was opened
     * with it). Unless `thorough`, a slow check may write what it has so far and call `recheck` when it has more.
     */
    bool (*run)(void* data, diorama_document document, bool thorough, diorama_sink problems, diorama_sink error);
} diorama_check;

typedef struct diorama_extensions {
    /* [main] */
    diorama_handle (*add_overlay)(const diorama_host* host, const diorama_overlay* overlay, diorama_sink error);
    /* [main] The Problems panel shows what the checks of the active document find. */
    diorama_handle (*add_check)(const diorama_host* host, const diorama_check* check, diorama_sink error);
    /* [draw] For an editor: lets every overlay draw on its viewport. */
    void (*draw_overlays)(diorama_document document, const diorama_view* view);
    /* [main] Runs every check thoroughly and writes one JSON array. A check that fails is one of its errors. */
    void (*run_checks)(diorama_document document, diorama_sink problems);
    /* [main] Tells the Problems panel that a check's answer changed without an edit. */
    void (*recheck)(diorama_document document);
} diorama_extensions;

#endif
