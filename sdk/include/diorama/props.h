/* Props, as the plugin "props" publishes them. Name it in your needs. All but [draw] functions work with no window. */
#ifndef DIORAMA_PROPS_H
#define DIORAMA_PROPS_H

/*
 * Units are metres and kilograms, with y up. A prop's id is a built-in key (crate, ball, plank, triangle) or the
 * absolute path of its file. What a function returns never changes, and lasts until you pass it to `release`: do so
 * once for each, before your plugin unloads.
 *
 * Work on a thousand points or more reports to diorama.progress/1 for its caller. Once that is cancelled it gives NULL,
 * or an empty silhouette or no triangles: ask `report` before you keep such an answer. A later call gives the real one.
 *
 * Event: props.changed {"id"} when an id that has been given to `resolve` would now give something else: its file was
 * saved, changed on disk, removed or brought back. The id is spelled as it was given.
 */

#include <diorama/canvas.h>

#define DIORAMA_PROPS "diorama.props/1"

/* The type of what the selector's cells drag. The payload is an id. */
#define DIORAMA_PROP_DRAG "prop"

/* A closed loop. Its first point is not repeated. */
typedef struct diorama_outline {
    const diorama_point* points;
    size_t count;
} diorama_outline;

/* With the prop's own mass, friction and bounce applied. Always within what Box2D accepts. */
typedef struct diorama_material {
    diorama_str id;    /* wood, metal, rubber or cardboard */
    diorama_str label; /* "Wood" */
    float density;     /* for each square metre, so mass follows an instance's scale */
    float friction;
    float bounce;
    float linear_damping, angular_damping;
} diorama_material;

/* One saved state of a prop, in its own coordinates. */
typedef struct diorama_prop {
    diorama_str id;
    diorama_str name;
    uint64_t revision; /* a hash of the content: equal revisions look and behave alike */
    diorama_material material;
    diorama_rect bounds; /* of all that is drawn */
} diorama_prop;

/*
 * A circle if `count` is zero. Otherwise 3 to 8 points, anticlockwise, within 100 m, any two at least 10 mm apart,
 * and each at least 1 mm outside the line that joins its neighbours.
 */
typedef struct diorama_piece {
    diorama_point points[8];
    uint32_t count;
    diorama_point centre; /* of a circle */
    float radius;         /* of a circle */
} diorama_piece;

/* What collides. Pieces do not overlap, and there is at least one. */
typedef struct diorama_body {
    const diorama_piece* pieces; /* relative to `centre`: put the rigid body's origin there */
    size_t piece_count;
    diorama_point centre; /* of mass, from the prop's origin, scaled */
    float area;
    float thickness;     /* the least width of any piece */
    float reach;         /* from `centre` to the farthest point */
    diorama_str warning; /* names what was too thin and is left out; usually empty */
} diorama_body;

/* An area with no crossings. Solid loops run anticlockwise and holes clockwise; edges are at least 10 mm long. */
typedef struct diorama_region {
    const diorama_outline* outlines;
    size_t outline_count;
    const diorama_point* triangles; /* three points each, which cover it */
    size_t triangle_point_count;
} diorama_region;

enum { DIORAMA_UNITE = 0, DIORAMA_SUBTRACT = 1, DIORAMA_INTERSECT = 2 };

typedef struct diorama_props {
    /* [main] The prop as last saved. NULL if it is missing or corrupt. Reads a file once, then answers from memory. */
    const diorama_prop* (*resolve)(diorama_str id, diorama_sink error);
    /* [any] Ends a prop, a body or a region. NULL is ignored. A body may outlive its prop. */
    void (*release)(const void* result);

    /*
     * [any] Flattens a prop at a scale, negative to mirror. NULL if nothing is thick enough, or it reaches too far.
     * The same arguments give the same bits. It takes from 0.05 to a few ms, so keep one for each revision and scale.
     */
    const diorama_body* (*body)(const diorama_prop* prop, double scale_x, double scale_y, diorama_sink error);
    /* [any] The same for bare outlines, each filled by the non-zero rule and then united. */
    const diorama_body* (*body_of_outlines)(const diorama_outline* outlines, size_t count, diorama_sink error);

    /*
     * [any] A set operation. Each side is filled by the non-zero rule over all its outlines, so a region's outlines
     * can be given back. Unite with no second side to clean up and triangulate. NULL for a point beyond 10 km.
     */
    const diorama_region* (*combine)(uint32_t operation, const diorama_outline* first, size_t first_count,
                                     const diorama_outline* second, size_t second_count, diorama_sink error);
    /* [any] The edge of all that is solid, for picking and for marking a selection. Lasts as long as the prop. */
    const diorama_region* (*silhouette)(const diorama_prop* prop);

    /* [any] Fills and outlines in painting order, three vertices a triangle. They last as long as the prop. */
    const diorama_vertex* (*triangles)(const diorama_prop* prop, size_t* count);
    /*
     * [draw] An anti-aliased image near this many device pixels for each metre, good for this frame: the cheapest way
     * to draw many bodies, at two triangles each. It covers `*bounds`, its top row at `max.y`. Zero while the first is
     * being drawn, or if it would be too large: use `triangles` then. Ask once a frame for each prop, not each body.
     */
    diorama_handle (*picture)(const diorama_prop* prop, float pixels_per_metre, diorama_rect* bounds);

    /*
     * [draw] Fills the rest of the panel with the library: search, material filter, Browse, Refresh and the grid, whose
     * cells are addressed by name. Marks `selected`. True when the user picks a prop, whose id goes to `picked`.
     */
    bool (*selector)(diorama_str selected, diorama_sink picked);
} diorama_props;

#endif
