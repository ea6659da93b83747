/* Panels: the cards that users dock. With no window they are accepted and never drawn. */
#ifndef DIORAMA_PANELS_H
#define DIORAMA_PANELS_H

#include <diorama/base.h>

#define DIORAMA_PANELS "diorama.panels/1"

/* Where a panel goes until the user moves it. Panels in one place are tabs, in the order added. */
enum {
    DIORAMA_PLACE_CENTRE = 0,
    DIORAMA_PLACE_LEFT = 1,
    DIORAMA_PLACE_LOWER_LEFT = 2,
    DIORAMA_PLACE_RIGHT = 3,
    DIORAMA_PLACE_LOWER_RIGHT = 4,
    DIORAMA_PLACE_BOTTOM = 5
};

enum {
    DIORAMA_PANEL_BARE = 1,   /* no padding and no scrolling: for a toolbar over a viewport */
    DIORAMA_PANEL_CLOSED = 2, /* not in the default layout; the View menu and `show` open it */
    /* Its `draw` may be slow once, and reports progress. After a cancel it is not called until the user asks. */
    DIORAMA_PANEL_CANCELLABLE = 4
};

typedef struct diorama_panel {
    const char* id;
    const char* title;
    const char* icon;
    const char* kinds;         /* the document kinds that show it, separated by commas; NULL for all */
    diorama_document document; /* non-zero: a card of this document alone, released when either is closed */
    uint32_t place;
    uint32_t flags;
    diorama_context context;
    /* Draws with the widgets and canvas tables. After false, the panel shows `error` instead. */
    bool (*draw)(void* data, diorama_document document, diorama_sink error);
} diorama_panel;

typedef struct diorama_panels {
    /* [main] Zero if the id is taken. */
    diorama_handle (*add)(const diorama_host* host, const diorama_panel* panel, diorama_sink error);
    /* [main] Opens a panel and brings its tab to the front. False if there is no such panel. */
    bool (*show)(diorama_str id);
    /* [any] The window draws only when something changes. Asks for a frame within `seconds`. */
    void (*redraw)(double seconds);
} diorama_panels;

#endif
