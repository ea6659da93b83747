/* Documents and undo. The host owns files, history and the journal; a plugin owns the model. */
#ifndef DIORAMA_DOCUMENTS_H
#define DIORAMA_DOCUMENTS_H

#include <diorama/base.h>

#define DIORAMA_DOCUMENTS "diorama.documents/1"

enum {
    DIORAMA_KIND_KEEPS_ORIGINAL = 1,   /* the first save over a file keeps it as FILE.original */
    DIORAMA_KIND_APPLY_CANCELLABLE = 2 /* `apply` learns of a cancel from diorama_progress, and then may fail */
};

typedef struct diorama_document_kind {
    const char* id;
    const char* title;
    const char* icon;
    const char* extensions; /* separated by commas, any case: ".scene,.scene.json" */
    uint32_t flags;
    diorama_context context;
    /*
     * Returns the model, or NULL. `bytes` stay valid until `close`. A document gets a new model when its file or its
     * plugin is reloaded, so keep the document's handle, not the model's address.
     */
    void* (*open)(void* data, diorama_document document, diorama_str path, diorama_str bytes, diorama_sink error);
    void (*close)(void* data, void* model);
    /*
     * Applies a change whole or not at all. A change must also apply to a model opened from a save of this state,
     * in another process: undo after a save, plugin reload and crash recovery rely on it.
     */
    bool (*apply)(void* data, void* model, diorama_str change, diorama_sink error);
    /*
     * Writes the file's bytes as they should be at `path`, without changing the model. `report` may get a JSON
     * object that becomes part of the save's result; the window shows the sentences in its "notes" array.
     */
    bool (*write)(void* data, void* model, diorama_str path, diorama_sink bytes, diorama_sink report,
                  diorama_sink error);
    /* Optional. The bytes of a new file called `name`; puts the kind in File > New. */
    void (*blank)(void* data, diorama_str name, diorama_sink bytes);
    /* Optional. The selection as JSON. Emit "selection.changed" with {"document"} when it changes. */
    void (*selection)(void* data, void* model, diorama_sink json);
} diorama_document_kind;

typedef struct diorama_document_info {
    diorama_str path; /* absolute; this and `kind` last until the next command */
    diorama_str kind;
    uint64_t revision; /* grows with every change, undo and reload */
    bool modified;
} diorama_document_info;

/*
 * Events, each with {"document", "path", "kind"}: document.opened, document.changed (after a step, an undo or a
 * reload), document.saving, document.saved, document.activated, document.closed.
 * `open` and `edit` fail with an empty error when the user has cancelled.
 */
typedef struct diorama_documents {
    /* [main] Also adds an asset kind with the same id. Zero if the id is taken. */
    diorama_handle (*add_kind)(const diorama_host* host, const diorama_document_kind* kind, diorama_sink error);
    /* [main] Opens a file, or finds it open. It gets a tab once it is edited; the command file.open shows it. */
    diorama_document (*open)(diorama_str path, diorama_sink error);
    /* [main] The open document at this path, or zero. */
    diorama_document (*find)(diorama_str path);
    /* [main] The document whose tab is in front, or zero. */
    diorama_document (*active)(void);
    /* [main] Fills up to `capacity` handles and returns how many documents are open. */
    size_t (*list)(diorama_document* documents, size_t capacity);
    /* [main] False if the document is closed. */
    bool (*info)(diorama_document document, diorama_document_info* info);
    /* [main] The model, if the document is open and its kind is this plugin's. */
    void* (*model)(const diorama_host* host, diorama_document document);
    /* [main] Only inside a command. Applies `forward` now and records both changes in the command's step. */
    bool (*edit)(diorama_document document, diorama_str forward, diorama_str inverse, diorama_sink error);
    /*
     * [main] Only inside a command. Names its step in the history, in place of the command's title. A step joins
     * the one before it if they have the same non-empty `merge_key` and are less than a second apart.
     */
    void (*name_step)(diorama_str label, diorama_str merge_key);
    /* [main] The selection as JSON; false if the kind has none. */
    bool (*selection)(diorama_document document, diorama_sink json);
} diorama_documents;

#define DIORAMA_LIMITS "diorama.limits/1"

typedef struct diorama_limits {
    /* [main] Lowers the limit of 512 MiB for one of this plugin's kinds. A larger file is neither read nor saved. */
    void (*file_size)(const diorama_host* host, const char* kind, uint32_t mebibytes);
} diorama_limits;

#define DIORAMA_JOINING "diorama.joining/1"

/* Writes one change that does what these do in turn. `data` is the kind's. After false, each is applied by itself. */
typedef bool (*diorama_join)(void* data, const diorama_str* changes, size_t count, diorama_sink joined);

typedef struct diorama_joining {
    /*
     * [main] For one of this plugin's kinds whose `apply` may cost as much as the document is long. Undoing, redoing
     * or recovering many steps then takes one `apply`.
     */
    void (*offer)(const diorama_host* host, const char* kind, diorama_join join);
} diorama_joining;

#endif
