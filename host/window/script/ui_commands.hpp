// The ui commands, by which a script uses the window as a person would.
#pragma once

namespace diorama::host {

class MainWindow;

// With no window they are only listed.
void add_ui_commands(MainWindow* window);
// Draws frames only if the command could have changed what is shown.
void settle_after_command(MainWindow& window);

} // namespace diorama::host
