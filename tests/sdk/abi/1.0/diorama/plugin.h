/* The one symbol that a plugin exports. */
#ifndef DIORAMA_PLUGIN_H
#define DIORAMA_PLUGIN_H

#include <diorama/base.h>

/* A host loads plugins built for its own ABI or an earlier one. */
#define DIORAMA_ABI 1

typedef struct diorama_plugin {
    uint32_t abi;   /* DIORAMA_ABI */
    const char* id; /* the file's name without its extension */
    const char* name;
    const char* version;
    const char* description;
    const char* needs; /* ids of the plugins to load first, separated by commas; optional */
    /* [main] Registers what the plugin offers. After false, its registrations end and `unload` is not called. */
    bool (*load)(const diorama_host* host, diorama_sink error);
    /* [main] Optional. Its documents are closed and its jobs have ended. Stop every thread of your own here. */
    void (*unload)(void);
} diorama_plugin;

#ifdef _WIN32
#define DIORAMA_VISIBLE __declspec(dllexport)
#else
#define DIORAMA_VISIBLE __attribute__((visibility("default")))
#endif

/* Begins the definition: DIORAMA_ENTRY = {DIORAMA_ABI, "id", ...}; */
#ifdef __cplusplus
#define DIORAMA_ENTRY extern "C" DIORAMA_VISIBLE const diorama_plugin diorama_entry
#else
#define DIORAMA_ENTRY DIORAMA_VISIBLE const diorama_plugin diorama_entry
#endif

#endif
