// Who owns what. Every registration has an owner, so that one plugin can leave alone.
#pragma once

#include "platform/crash.hpp"

#include <diorama/cpp/core.hpp>

#include <algorithm>
#include <atomic>
#include <map>

namespace diorama::host {

// A plugin, or the host itself. It lasts as long as the host, so a pointer to it never dangles.
struct Owner : diorama_host {
    std::string id;
    Path data_folder;
    bool is_host = false;
    int calls_running = 0; // on the main thread
};

inline Owner& owner_of(const diorama_host* host) { return *const_cast<Owner*>(static_cast<const Owner*>(host)); }
inline std::string optional_text(const char* text) { return text ? text : ""; }

// Calls a plugin's code on any thread: a crash is blamed on it, and an exception that it lets out becomes an Error.
template <class Callback>
auto call_anywhere(const Owner& owner, Callback&& callback) {
    const platform::Blame blame(owner.is_host ? nullptr : owner.id.c_str());
    try {
        return callback();
    } catch (const std::exception& thrown) {
        fail("The plugin {} let out an exception: {}", owner.id, thrown.what());
    } catch (...) {
        fail("The plugin {} let out an exception", owner.id);
    }
}

// On the main thread, around work that must not learn of a cancel, since stopping halfway would do harm.
class Uninterrupted {
public:
    Uninterrupted() { ++depth_; }
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted() { --depth_; }
    static bool now() { return depth_ != 0; }

private:
    static inline int depth_ = 0;
};

// On the main thread, where it also keeps the plugin from being unloaded meanwhile. The user may cancel the call.
template <class Callback>
auto call_cancellably(Owner& owner, Callback&& callback) {
    struct Running {
        int& count;
        ~Running() { --count; }
    } const running{++owner.calls_running};
    return call_anywhere(owner, callback);
}

template <class Callback>
auto call_plugin(Owner& owner, Callback&& callback) {
    const Uninterrupted whole;
    return call_cancellably(owner, callback);
}

// Whoever is calling an entry's callback holds a share of it, so its context outlives the call.
struct Entry {
    Entry(Owner& owner, diorama_context context) : owner(owner), context(context) {}
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() {
        if (context.destroy) context.destroy(context.data);
    }

    Owner& owner;
    diorama_context context;
    diorama_handle handle = 0;
    bool released = false;
};

class Registry {
public:
    diorama_handle add(const Owner& owner, std::function<void()> release);
    // Does nothing unless `owner` holds the handle.
    void release(const Owner& owner, diorama_handle handle);
    // Newest first.
    void release_all(const Owner& owner);
    // For something that ended by itself.
    void forget(diorama_handle handle) { held_.erase(handle); }
    diorama_handle unused_handle() { return ++last_handle_; }
    std::size_t size() const { return held_.size(); }

private:
    struct Held {
        const Owner* owner;
        std::function<void()> release;
    };
    std::map<diorama_handle, Held> held_;
    diorama_handle last_handle_ = 0;
};

// The live entries of one sort, in the order added.
template <class Item>
class Shelf {
public:
    using Items = std::vector<std::shared_ptr<Item>>;

    diorama_handle add(Registry& registry, const std::shared_ptr<Item>& item,
                       std::function<void()> before_release = {}) {
        items_.push_back(item);
        return item->handle = registry.add(item->owner, [this, item, before_release = std::move(before_release)] {
            if (before_release) before_release();
            item->released = true;
            std::erase(items_, item);
        });
    }

    const Items& items() const { return items_; }
    // For loops that call plugins, which may add and release entries. Skip those that are released.
    Items snapshot() const { return items_; }
    std::shared_ptr<Item> find(std::string_view id) const {
        const auto found = std::find_if(items_.begin(), items_.end(), [&](const auto& item) { return item->id == id; });
        return found == items_.end() ? nullptr : *found;
    }

private:
    Items items_;
};

// The document kinds that a command, panel or hook applies to. "*" is any document, and "none" no document.
class Kinds {
public:
    Kinds() = default;
    explicit Kinds(const char* list);

    bool empty() const { return ids_.empty(); }
    const std::vector<std::string>& ids() const { return ids_; }
    // `kind` is empty for no document. An empty list admits everything.
    bool admits(std::string_view kind) const;

private:
    std::vector<std::string> ids_;
};

} // namespace diorama::host
