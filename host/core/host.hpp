// The parts of the host, which the C tables reach through one instance.
#pragma once

#include "core/assets.hpp"
#include "core/commands.hpp"
#include "core/documents.hpp"
#include "core/events.hpp"
#include "core/foreground.hpp"
#include "core/history.hpp"
#include "core/hooks.hpp"
#include "core/journal.hpp"
#include "core/log.hpp"
#include "core/plugins.hpp"
#include "core/settings.hpp"

namespace diorama::host {

struct PathChoice : Entry {
    using Entry::Entry;
    std::uint32_t mode = DIORAMA_CHOOSE_FILE;
    std::string title;
    std::vector<std::string> extensions;
    void (*chosen)(void* data, diorama_str path) = nullptr;
};

// What the window does for the core.
class Front {
public:
    virtual ~Front() = default;
    // From any thread.
    virtual void redraw(double seconds) = 0;
    // Runs a command as a menu would.
    virtual void present(Request request) = 0;
    virtual void choose(const std::shared_ptr<PathChoice>& choice) = 0;
    virtual bool show_panel(std::string_view id) = 0;
    // In the middle of long work, so that the desktop does not take the window for hung.
    virtual void answer_desktop() = 0;
    // Valid until the clipboard is next used.
    virtual std::string_view clipboard() = 0;
    virtual void set_clipboard(const std::string& text) = 0;
};

class Host {
public:
    Host();
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    // Closes documents and unloads plugins. Unsaved edits are dropped, except those that could not be offered to save.
    void shut_down();

    // The host registers its own commands and panels as a plugin would.
    Owner& self() { return owners_.front(); }
    Owner& owner_for(const std::string& id);
    bool on_main_thread() const { return std::this_thread::get_id() == main_thread_; }
    void redraw(double seconds = 0);
    // Runs a command soon, with nobody waiting for its result.
    void post(Request request);

    // For work with no caller to fail: the user is told.
    template <class Action>
    void log_failure(Action&& action) noexcept {
        std::string error;
        const diorama_status status = abi::attempt(abi::sink(error), action);
        if (status != DIORAMA_DONE && status != DIORAMA_CANCELLED) log.notify(DIORAMA_LOG_ERROR, error);
    }

private:
    std::list<Owner> owners_;
    std::thread::id main_thread_ = std::this_thread::get_id();

public:
    std::atomic<Front*> front = nullptr;
    std::string clipboard; // with no window
    Log log;
    Foreground foreground;
    Registry registry;
    Settings settings;
    Jobs jobs;
    Events events;
    Assets assets;
    Hooks hooks;
    Journal journal;
    History history;
    Documents documents;
    Commands commands;
    Plugins plugins;
};

Host& the();

// Absolute, with links followed, whether or not it exists.
Path real_path(const Path& path);
// The path itself, or with a number after it if that is taken, even by a link that leads nowhere.
Path unused_path(const Path& wished);

} // namespace diorama::host
