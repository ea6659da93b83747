// Writing documents to disk without ever losing a version.
#pragma once

#include "core/document.hpp"

namespace diorama::host {

// Each returns {"path", "bytes", "written"} with the plugin's report, or throws and leaves files and edits as they
// were.

// Also saves the documents that share unsaved steps with it.
JsonObject save(OpenDocument& document, bool dry_run = false);
JsonObject save_copy(const OpenDocument& document, const Path& out, bool dry_run = false);
JsonObject save_as(OpenDocument& document, const Path& path);

// Gives a file a name that is free, in the same folder. If it is open, it has no unsaved edits, and keeps its history.
void rename_file(const Path& from, const Path& to);

// Settles a file that was changed both here and by another program. Returns where the other version is kept.
Path resolve_conflict(OpenDocument& document, bool keep_mine);

} // namespace diorama::host
