#pragma once

#include "core/recovery.hpp"
#include "window/shell/dialogs.hpp"

namespace diorama::host {

// Tells of a crash and offers lost edits back, if there are any. `then` runs once the user has answered.
void offer_recovery(Dialogs& dialogs, const std::vector<LostRun>& runs, const std::function<void()>& then);
// A run that is killed, or that dumps core, can outlast the start of the next. Call it in each frame, with the runs
// that were going at the start.
void offer_late_recovery(Dialogs& dialogs, std::vector<std::string>& running);

} // namespace diorama::host
