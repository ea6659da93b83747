// Everything in the window around the plugins' panels.
#pragma once

#include "core/log.hpp"
#include "window/shell/dialogs.hpp"
#include "window/shell/dock.hpp"

namespace diorama::host {

// What the checks found in the active document. They run once the user has paused.
struct ProblemList {
    JsonArray problems;
    std::size_t errors = 0;
    bool checked = false;   // some check applies
    bool cancelled = false; // until the next edit

    void update(bool at_once);
    // False until the checks have run on this document, and while they have found nothing but work on.
    bool known() const;

private:
    using State = std::tuple<diorama_document, std::uint64_t, std::uint64_t>;
    State shown_;
    State seen_;
    double seen_at_ = 0;
    bool ran_ = false;
    std::pair<diorama_handle, diorama_handle> jobs_started_;
};

struct Toast {
    Message message;
    double until = 0;
};

struct Shell {
    Dock dock;
    Dialogs dialogs;
    ProblemList problems;
    std::vector<Toast> toasts;
    std::vector<std::string> other_runs; // that were going at the start
    std::size_t first_tab = 0;
    float scale = 1;
    float display_scale = 1;
    bool quitting = false;
    bool only_looked = false; // a script's latest command changed nothing

    void draw();
};

void draw_top_bar(Shell& shell, const ImRect& bounds);
void draw_document_tabs(Shell& shell, ImRect room);
void draw_status_bar(Shell& shell, const ImRect& bounds);
void draw_toasts(Shell& shell, ImVec2 foot);

void open_palette(Dialogs& dialogs);
void open_shortcut_editor(Dialogs& dialogs);
// Asks for a name, and makes a file of this kind.
void start_new_file(Dialogs& dialogs, const KindEntry& kind, const Path& folder = {});
// An item for each kind of file that can be made.
void draw_new_items(Dialogs& dialogs, const Path& folder = {});
// With no shell they are only listed.
void add_view_commands(Shell* shell);

} // namespace diorama::host
