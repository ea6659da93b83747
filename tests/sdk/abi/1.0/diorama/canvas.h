/* Batched drawing in a panel. Coordinates are window points, y down; the host applies the display's scale. */
#ifndef DIORAMA_CANVAS_H
#define DIORAMA_CANVAS_H

#include <diorama/base.h>

#define DIORAMA_CANVAS "diorama.canvas/1"

enum { DIORAMA_IMAGE_SHARP = 1 /* magnified without smoothing */ };

/* The theme's colours. */
enum {
    DIORAMA_COLOUR_TEXT = 0,
    DIORAMA_COLOUR_DIM = 1,
    DIORAMA_COLOUR_ACCENT = 2,
    DIORAMA_COLOUR_SELECTION = 3, /* outlines of selected things in a viewport */
    DIORAMA_COLOUR_GOOD = 4,
    DIORAMA_COLOUR_WARNING = 5,
    DIORAMA_COLOUR_ERROR = 6,
    DIORAMA_COLOUR_BACKDROP = 7, /* behind a viewport */
    DIORAMA_COLOUR_PANEL = 8,
    DIORAMA_COLOUR_RAISED = 9, /* cells and fields */
    DIORAMA_COLOUR_HOVER = 10,
    DIORAMA_COLOUR_BORDER = 11
};

/* Text styles, here and in the widgets table. */
enum {
    DIORAMA_TEXT_DIM = 1,
    DIORAMA_TEXT_BOLD = 2,
    DIORAMA_TEXT_MONO = 4,
    DIORAMA_TEXT_SMALL = 8,
    DIORAMA_TEXT_TITLE = 16,
    DIORAMA_TEXT_ACCENT = 32,
    DIORAMA_TEXT_WARNING = 64,
    DIORAMA_TEXT_ERROR = 128
};

typedef struct diorama_vertex {
    diorama_point position;
    diorama_point uv; /* 0 to 1 from the image's top left; unused with no image */
    diorama_colour colour;
} diorama_vertex;

typedef struct diorama_quad {
    diorama_rect bounds;
    diorama_rect uv;
    diorama_colour colour;
} diorama_quad;

/* Outside [draw], drawing does nothing. An `image` of zero draws plain colour; a released one draws nothing. */
typedef struct diorama_canvas {
    /* [main] Copies rows of RGBA pixels, top first. Zero if a side is not from 1 to 16,384. */
    diorama_handle (*create_image)(const diorama_host* host, uint32_t width, uint32_t height,
                                   const diorama_colour* pixels, uint32_t flags);
    /* [main] Replaces all its pixels. False if the image is gone. */
    bool (*update_image)(diorama_handle image, const diorama_colour* pixels);
    /* [any] */
    diorama_colour (*theme_colour)(uint32_t which);
    /* [draw] Clips until the widgets table's `end`, which is due if this returns true. */
    bool (*begin_clip)(diorama_rect bounds);
    /* [draw] Any number of upright rectangles. */
    void (*quads)(diorama_handle image, const diorama_quad* quads, size_t count);
    /* [draw] Any number of triangles, three vertices each, not anti-aliased. */
    void (*triangles)(diorama_handle image, const diorama_vertex* vertices, size_t count);
    /* [draw] An anti-aliased line through the points. */
    void (*line)(const diorama_point* points, size_t count, diorama_colour colour, float thickness, bool closed);
    /* [draw] An anti-aliased convex polygon, wound either way. */
    void (*polygon)(const diorama_point* points, size_t count, diorama_colour colour);
    /* [draw] Filled if `thickness` is zero. */
    void (*rectangle)(diorama_rect bounds, diorama_colour colour, float thickness, float rounding);
    /* [draw] Filled if `thickness` is zero. */
    void (*circle)(diorama_point centre, float radius, diorama_colour colour, float thickness);
    /* [draw] From its top left. A `size` of zero is the style's own; past a non-zero `width` it ends in dots. */
    void (*text)(diorama_point at, diorama_str text, diorama_colour colour, uint32_t style, float size, float width);
    /* [draw] */
    diorama_point (*measure)(diorama_str text, uint32_t style, float size);
    /* [draw] A Fork Awesome icon by name. */
    void (*icon)(diorama_point centre, diorama_str name, diorama_colour colour, float size);
} diorama_canvas;

#endif
