// Runs commands for a person: asks for what is missing, and shows what came of it.
#pragma once

#include "core/commands.hpp"
#include "window/shell/dialogs.hpp"

namespace diorama::host {

void present_command(Dialogs& dialogs, const Request& request);
// Offers to save what is modified, then calls `quit` unless the user cancels.
void confirm_quit(Dialogs& dialogs, const std::function<void()>& quit);

} // namespace diorama::host
