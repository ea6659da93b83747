/* Messages: the Log panel in the window, standard error on the command line. */
#ifndef DIORAMA_LOG_H
#define DIORAMA_LOG_H

#include <diorama/base.h>

#define DIORAMA_LOG "diorama.log/1"

enum { DIORAMA_LOG_DEBUG = 0, DIORAMA_LOG_INFO = 1, DIORAMA_LOG_WARNING = 2, DIORAMA_LOG_ERROR = 3 };

typedef struct diorama_log {
    /* [any] */
    void (*write)(const diorama_host* host, uint32_t level, diorama_str text);
    /* [any] The same, and shown over the window for a few seconds. */
    void (*notify)(const diorama_host* host, uint32_t level, diorama_str text);
} diorama_log;

#endif
