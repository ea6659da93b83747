/* The whole C SDK. */
#ifndef DIORAMA_DIORAMA_H
#define DIORAMA_DIORAMA_H

#include <diorama/assets.h>
#include <diorama/canvas.h>
#include <diorama/clipboard.h>
#include <diorama/commands.h>
#include <diorama/documents.h>
#include <diorama/events.h>
#include <diorama/extensions.h>
#include <diorama/files.h>
#include <diorama/jobs.h>
#include <diorama/log.h>
#include <diorama/panels.h>
#include <diorama/plugin.h>
#include <diorama/progress.h>
#include <diorama/settings.h>
#include <diorama/widgets.h>

#endif
