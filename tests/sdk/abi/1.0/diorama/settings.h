/* Settings, kept for each user and plugin. */
#ifndef DIORAMA_SETTINGS_H
#define DIORAMA_SETTINGS_H

#include <diorama/base.h>

#define DIORAMA_SETTINGS "diorama.settings/1"

typedef struct diorama_settings {
    /* [main] The value as JSON; false if it was never set. */
    bool (*get)(const diorama_host* host, diorama_str key, diorama_sink json);
    /* [main] False if `json` is malformed. */
    bool (*set)(const diorama_host* host, diorama_str key, diorama_str json);
} diorama_settings;

#endif
