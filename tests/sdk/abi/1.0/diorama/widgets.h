/* Immediate-mode widgets. Every function is [draw]; elsewhere it does nothing and returns zero. */
#ifndef DIORAMA_WIDGETS_H
#define DIORAMA_WIDGETS_H

/*
 * Sizes are in points; the host applies the display's scale. A label shows as typed and need not be unique. It is
 * also the widget's address for scripts: "Panel/Section/Label". Icons are Fork Awesome names, and may be empty.
 * Each `begin_` that returns true needs one `end`. The host closes what a panel leaves open, and reports it.
 */

#include <diorama/base.h>

#define DIORAMA_WIDGETS "diorama.widgets/1"

enum {
    DIORAMA_BUTTON_PRIMARY = 1,
    DIORAMA_BUTTON_ICON_ONLY = 2, /* the label becomes its tooltip */
    DIORAMA_BUTTON_SELECTED = 4,
    DIORAMA_BUTTON_FLAT = 8,
    DIORAMA_BUTTON_WIDE = 16
};

/* A field is a row: its label on the left and its editor on the right. */
enum {
    DIORAMA_FIELD_BOLD = 1,
    DIORAMA_FIELD_MIXED = 2,      /* the selected things disagree */
    DIORAMA_FIELD_BARE = 4,       /* the label is not shown */
    DIORAMA_FIELD_RESETTABLE = 8, /* has a button, addressed "Label/Reset" */
    DIORAMA_FIELD_FOCUS = 16,     /* takes the keyboard in this frame */
    DIORAMA_FIELD_HEX = 32,
    DIORAMA_FIELD_SLIDER = 64,
    DIORAMA_FIELD_MULTILINE = 128,
    DIORAMA_FIELD_SEARCH = 256, /* bare, with an icon and a button that clears it */
    DIORAMA_FIELD_OPAQUE = 512  /* a colour with no alpha */
};

/*
 * What a field returns. Pass the model's value every frame: while the user drags or types, the host keeps the
 * value in progress and hands it back with EDITING, then once with COMMITTED if it differs. Escape abandons it.
 */
enum { DIORAMA_EDITING = 1, DIORAMA_COMMITTED = 2, DIORAMA_RESET = 4, DIORAMA_LEFT = 8 /* lost the keyboard */ };

typedef struct diorama_number_format {
    double min, max;  /* no limits if equal */
    double step;      /* for each point dragged */
    int32_t decimals; /* zero for whole numbers; with DIORAMA_FIELD_HEX, the least count of digits */
    diorama_str unit;
} diorama_number_format;

enum { DIORAMA_ROW_SELECTED = 1, DIORAMA_ROW_COLLAPSED = 2, DIORAMA_ROW_EXPANDED = 4, DIORAMA_ROW_IN_TREE = 8 };

/* What a row returns. PRESSED comes with the button going down, CLICKED with its release if nothing was dragged. */
enum {
    DIORAMA_PRESSED = 1,
    DIORAMA_CLICKED = 2,
    DIORAMA_DOUBLE_CLICKED = 4,
    DIORAMA_RIGHT_CLICKED = 8,
    DIORAMA_TOGGLED = 16, /* its arrow, addressed "Label/Toggle" */
    DIORAMA_HOVERED = 32
};

/* One line of a list, or of a tree that the plugin has flattened. */
typedef struct diorama_row {
    diorama_str label;
    diorama_str icon;
    diorama_str detail; /* dim, at the right */
    uint64_t key;       /* tells rows with one label apart while a list scrolls; may be zero */
    uint32_t depth;
    uint32_t flags;
    uint32_t style;             /* DIORAMA_TEXT_ bits */
    diorama_colour icon_colour; /* zero for the usual */
} diorama_row;

typedef struct diorama_column {
    diorama_str title; /* no heading row if all are empty */
    float width;       /* zero shares what is left */
} diorama_column;

enum { DIORAMA_MOUSE_LEFT = 1, DIORAMA_MOUSE_RIGHT = 2, DIORAMA_MOUSE_MIDDLE = 4 };
enum { DIORAMA_CTRL = 1, DIORAMA_SHIFT = 2, DIORAMA_ALT = 4 };

/* The mouse over an area. A button pressed there stays with it until released, wherever the mouse goes. */
typedef struct diorama_pointer {
    diorama_rect bounds;
    diorama_point position;
    diorama_point motion;     /* since the last frame */
    diorama_point pressed_at; /* where the latest press was */
    diorama_point wheel;
    uint32_t down, pressed, released, double_clicked; /* DIORAMA_MOUSE_ bits */
    uint32_t dragged; /* buttons that moved a few points since their press; still set as they are released */
    uint32_t modifiers;
    bool hovered;
} diorama_pointer;

enum {
    DIORAMA_CURSOR_ARROW = 0,
    DIORAMA_CURSOR_HAND = 1,
    DIORAMA_CURSOR_MOVE = 2,
    DIORAMA_CURSOR_RESIZE_X = 3,
    DIORAMA_CURSOR_RESIZE_Y = 4,
    DIORAMA_CURSOR_CROSS = 5
};

enum { DIORAMA_DROP_NONE = 0, DIORAMA_DROP_HOVERING = 1, DIORAMA_DROP_RELEASED = 2 };

typedef struct diorama_frame {
    double time;        /* seconds since the window opened */
    float scale;        /* device pixels for each point */
    float row_height;   /* of a list's row */
    float field_height; /* of a field or a button */
    uint32_t modifiers;
    diorama_point mouse;
    diorama_rect space;   /* from where the next widget goes to the panel's or child's bottom right */
    diorama_rect visible; /* the part of the panel or child that shows */
    diorama_rect last;    /* the latest widget */
    bool focused;         /* this panel was clicked last */
} diorama_frame;

typedef struct diorama_widgets {
    void (*frame)(diorama_frame* frame);
    void (*end)(void);

    /* Adds `name` to the addresses of the widgets inside, and keeps their state apart. */
    bool (*begin_named)(diorama_str name);
    bool (*begin_disabled)(bool disabled);
    /* A scrolling region. A side of zero fills the space, and a negative one leaves that much. */
    bool (*begin_child)(diorama_str name, diorama_point size, bool padded);
    /* A heading that folds. A context menu or tooltip given next belongs to the heading. */
    bool (*begin_section)(diorama_str label, diorama_str icon, bool open_at_first);
    /* Widgets go left to right and wrap. A toolbar has its own padding and background. */
    bool (*begin_flow)(bool toolbar);
    /* Reserves `count` rows of `height` (zero: a list row's). Draw only those from `*first` up to `*end`. */
    bool (*begin_list)(size_t count, float height, size_t* first, size_t* end);
    /* From 1 to 32 columns. Call `next_cell` before each cell. */
    bool (*begin_table)(diorama_str name, const diorama_column* columns, size_t count);
    void (*next_cell)(void);
    /* Drawn while it is open. `open_popup` opens it, from anywhere in the same panel. A dialog is modal and titled. */
    bool (*begin_popup)(diorama_str name, bool dialog, float width);
    void (*open_popup)(diorama_str name);
    void (*close_popup)(void);
    /* Opens on a right click on the latest widget. */
    bool (*begin_context_menu)(void);
    bool (*begin_submenu)(diorama_str label, diorama_str icon);
    /* A field that opens a popup. Fill it with rows and call `close_popup` on a choice. `outcome` may get RESET. */
    bool (*begin_dropdown)(diorama_str label, diorama_str shown, uint32_t flags, uint32_t* outcome);
    /* While the mouse rests on the latest widget. */
    bool (*begin_tooltip)(void);

    void (*same_line)(void);
    /* The width of the next field or button; negative leaves that much. */
    void (*next_width)(float width);
    /* Moves to where the next widget goes, in window points. */
    void (*move_to)(diorama_point at);
    void (*gap)(float size);
    void (*separator)(void);
    /* Scrolls so that the span from `top` to `bottom`, in window points, shows. */
    void (*scroll_to)(float top, float bottom);

    /* Wraps, except in a flow. */
    void (*text)(diorama_str text, uint32_t style);
    /* Fills an empty panel with what to do next. */
    void (*placeholder)(diorama_str icon, diorama_str title, diorama_str hint);
    /* A field that only shows a value. */
    void (*fact)(diorama_str label, diorama_str value, uint32_t style);
    /* A field with a bar, amber near 1 and red above it. */
    void (*meter)(diorama_str label, float fraction, diorama_str text);
    /* Shows in the status bar during this frame. */
    void (*status)(diorama_str text);

    bool (*button)(diorama_str label, diorama_str icon, uint32_t flags);
    /* Posts a command, with its title, icon, state and shortcut. */
    void (*command_button)(diorama_str id, uint32_t flags);
    bool (*menu_item)(diorama_str label, diorama_str icon, bool checked);
    /* The items of every plugin's commands in a menu such as "Context". */
    void (*menu_commands)(diorama_str menu);
    uint32_t (*row)(const diorama_row* row);

    uint32_t (*checkbox)(diorama_str label, bool* value, uint32_t flags);
    /* From 1 to 4 numbers, addressed "Label/X" to "Label/W" if several. Drag one, or click it and type. */
    uint32_t (*numbers)(diorama_str label, double* values, size_t count, const diorama_number_format* format,
                        uint32_t flags);
    /* Writes to `edited` when it returns EDITING or COMMITTED. */
    uint32_t (*text_field)(diorama_str label, diorama_str value, diorama_str hint, uint32_t flags, diorama_sink edited);
    /* Red, green, blue and alpha from 0 to 1. Its hexadecimal text is addressed "Label/Hex". */
    uint32_t (*colour)(diorama_str label, float* rgba, uint32_t flags);

    /* Reserves a rectangle to draw on; its size is as a child's. With `wheel`, the wheel does not scroll the panel. */
    void (*area)(diorama_str label, diorama_point size, bool wheel, diorama_pointer* pointer);
    /* Gives something drawn on the canvas an address for scripts. */
    void (*mark)(diorama_str label, diorama_rect bounds);
    /* Whether a script is driving the window; if not, marks can be spared. */
    bool (*wants_marks)(void);
    void (*set_cursor)(uint32_t cursor);
    /* Lets the latest widget be dragged. The asset browser drags the type "file", whose payload is a path. */
    bool (*drag_source)(diorama_str type, diorama_str payload, diorama_str caption);
    /* A DIORAMA_DROP_ value for the latest widget; writes the payload unless NONE. */
    uint32_t (*drop_target)(diorama_str type, diorama_sink payload);

    /*
     * Keys by name: "A", "5", "F5", "Left", "Space", "Enter", "Escape", "Delete", "Shift", "Ctrl+D", and a game pad's
     * "PadA", "PadStart", "PadLeft". Both are false while the user types in a field, and unless the panel is focused
     * or under the mouse. Prefer a command with a shortcut, which users can rebind.
     */
    bool (*key_pressed)(diorama_str chord);
    bool (*key_down)(diorama_str key);
    /* While called each frame, keys without Ctrl or Alt, other than F1 to F12, trigger no shortcut. */
    void (*capture_keys)(void);
} diorama_widgets;

#endif
