/* Commands: one definition serves menus, shortcuts, the palette, the command line, scripts and other plugins. */
#ifndef DIORAMA_COMMANDS_H
#define DIORAMA_COMMANDS_H

#include <diorama/base.h>

#define DIORAMA_COMMANDS "diorama.commands/1"

/* Parameter types. The host converts and checks arguments, so `run` sees only these JSON types. */
enum {
    DIORAMA_TYPE_TEXT = 0,
    DIORAMA_TYPE_INTEGER = 1, /* users may write 0x2A */
    DIORAMA_TYPE_NUMBER = 2,
    DIORAMA_TYPE_BOOLEAN = 3,
    DIORAMA_TYPE_JSON = 4,        /* any value */
    DIORAMA_TYPE_PATH = 5,        /* a file or folder to read; arrives absolute */
    DIORAMA_TYPE_OUTPUT_PATH = 6, /* one to write; arrives absolute */
    DIORAMA_TYPE_LIST = 7         /* an array; users may write a,b,c or one value */
};

enum {
    DIORAMA_PARAMETER_REQUIRED = 1,
    DIORAMA_PARAMETER_POSITIONAL = 2 /* the command line also takes it without its name */
};

typedef struct diorama_parameter {
    const char* name; /* lower case with hyphens; also the command line's option */
    uint32_t type;
    uint32_t flags;
    const char* help;
    const char* fallback; /* JSON for an absent argument; optional */
    const char* choices;  /* separated by commas: the texts allowed, a path's usual extensions, or "hex"; optional */
} diorama_parameter;

enum {
    DIORAMA_COMMAND_EDITS = 1,  /* the command line saves afterwards, and takes --out and --dry-run */
    DIORAMA_COMMAND_WINDOW = 2, /* changes only what the window shows */
    DIORAMA_COMMAND_HIDDEN = 4, /* left out of the palette */
    DIORAMA_COMMAND_REPEATS = 8 /* its shortcut repeats while held */
};

enum { DIORAMA_STATE_ENABLED = 1, DIORAMA_STATE_CHECKED = 2 };

typedef struct diorama_command {
    const char* id; /* GROUP.VERB */
    const char* title;
    const char* help;
    /*
     * The document kinds that it acts on, separated by commas; optional. The host adds a positional "path"
     * parameter, opens that file or else takes the active document, and offers the command only for those kinds.
     */
    const char* kinds;
    uint32_t flags;
    const diorama_parameter* parameters;
    size_t parameter_count;
    /* Optional: "Edit", "File/Export", "Edit:3,Context:1". A number groups items; "Context" is the right-click menu. */
    const char* menus;
    const char* shortcut; /* optional: "Ctrl+Shift+D", or several separated by spaces */
    const char* icon;     /* optional: a Fork Awesome name such as "folder-open" */
    diorama_context context;
    /* All the edits that it makes, through other commands too, are one undo step. */
    diorama_status (*run)(void* data, diorama_document document, diorama_str arguments, diorama_sink output);
    /* Optional. DIORAMA_STATE_ bits for menus, buttons and shortcuts; asked every frame. */
    uint32_t (*state)(void* data, diorama_document document);
} diorama_command;

typedef struct diorama_commands {
    /* [main] Zero if the id is taken or malformed. */
    diorama_handle (*add)(const diorama_host* host, const diorama_command* command, diorama_sink error);
    /* [main] Runs a command to its end. `arguments` is a JSON object or empty; `document` may be zero. */
    diorama_status (*run)(diorama_str id, diorama_document document, diorama_str arguments, diorama_sink output);
    /*
     * [main] Runs it after this frame as a menu would: the user is asked for missing arguments, and is shown a
     * failure, a question, or the result's "message".
     */
    void (*post)(diorama_str id, diorama_document document, diorama_str arguments);
} diorama_commands;

#endif
