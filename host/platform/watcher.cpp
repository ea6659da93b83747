#include "platform/watcher.hpp"

#include "platform/file.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <deque>
#include <utility>

namespace diorama::platform {
namespace {

// The system shares its watches among all of a user's programs, and a project may be a whole home folder.
constexpr std::size_t most_watched_folders = 4000;
constexpr int pause_milliseconds = 40;
constexpr std::chrono::milliseconds longest_burst{500};

void add_changed(const Path& folder, std::int64_t since, std::set<Path>& paths) {
    if (changed_since(folder, since)) paths.insert(folder);
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder, failure); !failure && entry != end(entry);
         entry.increment(failure)) {
        if (changed_since(entry->path(), since)) paths.insert(entry->path());
    }
}

} // namespace

Watcher::Watcher(std::function<void(std::set<Path>)> changed)
    : changed_(std::move(changed)), notices_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)), signal_(eventfd(0, EFD_CLOEXEC)),
      thread_([this] { run(); }) {}

Watcher::~Watcher() {
    {
        const std::scoped_lock hold(lock_);
        stopping_ = true;
    }
    signal();
    thread_.join();
    close(notices_);
    close(signal_);
}

void Watcher::watch_only(Folders folders, std::int64_t since) {
    const std::scoped_lock hold(lock_);
    if (folders == wished_) return;
    wished_ = std::move(folders);
    wished_since_ = std::min(wished_since_, since);
    signal();
}

void Watcher::signal() const { eventfd_write(signal_, 1); }

void Watcher::run() {
    std::set<Path> paths;
    auto burst_start = std::chrono::steady_clock::now();
    for (;;) {
        std::array<pollfd, 2> sources{{{notices_, POLLIN, 0}, {signal_, POLLIN, 0}}};
        const int ready = poll(sources.data(), sources.size(), paths.empty() ? -1 : pause_milliseconds);
        if (paths.empty()) burst_start = std::chrono::steady_clock::now();
        if (sources[1].revents != 0) {
            eventfd_t ignored = 0;
            eventfd_read(signal_, &ignored);
            if (const std::scoped_lock hold(lock_); stopping_) return;
            follow_wishes(paths);
            changed_({}); // a file may have changed before its folder was watched
        }
        if (sources[0].revents != 0) read_events(paths);
        if (!paths.empty() && (ready == 0 || std::chrono::steady_clock::now() - burst_start > longest_burst))
            changed_(std::exchange(paths, {}));
    }
}

void Watcher::follow_wishes(std::set<Path>& missed) {
    const auto [wished, since] = (std::scoped_lock(lock_), std::pair(wished_, std::exchange(wished_since_, INT64_MAX)));
    std::map<int, std::pair<Path, bool>> watched;
    for (const bool below : {false, true})
        for (const auto& [folder, wished_below] : wished)
            if (wished_below == below) add(folder, below, watched);
    for (const auto& [watch, folder] : watched_)
        if (!watched.contains(watch)) inotify_rm_watch(notices_, watch);
    for (const auto& [watch, folder] : watched)
        if (folder.second && !watched_.contains(watch)) add_changed(folder.first, since, missed);
    watched_ = std::move(watched);
}

void Watcher::add(const Path& folder, bool below, std::map<int, std::pair<Path, bool>>& into) const {
    constexpr auto events = IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_ONLYDIR;
    for (std::deque<Path> queue{folder}; !queue.empty(); queue.pop_front()) {
        const int watch = inotify_add_watch(notices_, queue.front().c_str(), events);
        if (watch < 0) continue;
        into[watch] = {queue.front(), below};
        std::error_code failure;
        for (std::filesystem::directory_iterator entry(queue.front(), failure);
             below && !failure && entry != end(entry); entry.increment(failure)) {
            std::error_code ignored;
            const bool wanted =
                entry->is_directory(ignored) && !entry->is_symlink(ignored) && entry->path().filename() != ".git";
            if (wanted && into.size() + queue.size() < most_watched_folders) queue.push_back(entry->path());
        }
    }
}

void Watcher::read_events(std::set<Path>& paths) {
    alignas(inotify_event) std::array<char, 16384> buffer{};
    const ssize_t size = read(notices_, buffer.data(), buffer.size());
    for (ssize_t offset = 0; offset < size;) {
        const auto& event = *reinterpret_cast<const inotify_event*>(&buffer[offset]);
        offset += static_cast<ssize_t>(sizeof(inotify_event) + event.len);
        if ((event.mask & IN_Q_OVERFLOW) != 0)
            for (const auto& [watch, folder] : watched_) paths.insert(folder.first);
        const auto found = watched_.find(event.wd);
        if (found == watched_.end() || event.len == 0 || std::string_view(event.name).starts_with(".diorama-"))
            continue;
        const Path path = found->second.first / event.name;
        const bool is_folder = (event.mask & IN_ISDIR) != 0;
        if (is_folder && found->second.second && (event.mask & (IN_CREATE | IN_MOVED_TO)) != 0)
            add(path, true, watched_);
        // A new file is reported when it is closed, not while it is still being written.
        if (is_folder || (event.mask & IN_CREATE) == 0) paths.insert(path);
    }
}

} // namespace diorama::platform
