#pragma once

#include "core/recovery.hpp"
#include "window/shell/dialogs.hpp"

namespace diorama::host {

// Tells of a crash and offers lost edits back, if there are any. `then` runs once the user has answered.
void offer_recovery(Dialogs& dialogs, const std::vector<LostRun>& runs, const std::function<void()>& then);

} // namespace diorama::host
