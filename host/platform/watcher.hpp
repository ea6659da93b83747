// Notices changes in folders, on a thread of its own.
#pragma once

#include <diorama/kit/read_file.hpp>

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <thread>

namespace diorama::platform {

class Watcher {
public:
    // Each folder, and whether those below it count too.
    using Folders = std::map<Path, bool>;

    // `changed` runs on the watcher's thread once a burst of changes has paused, and with no paths once it watches
    // other folders.
    explicit Watcher(std::function<void(std::set<Path>)> changed);
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher();

    // Watching begins later, so what has changed in a new tree since that file_time_now() is reported too.
    void watch_only(Folders folders, std::int64_t since);

private:
    void run();
    void follow_wishes(std::set<Path>& missed);
    void add(const Path& folder, bool below, std::map<int, std::pair<Path, bool>>& into) const;
    void read_events(std::set<Path>& paths);
    void signal() const;

    std::function<void(std::set<Path>)> changed_;
    int notices_;
    int signal_;
    std::mutex lock_;
    Folders wished_;
    std::int64_t wished_since_ = INT64_MAX;
    bool stopping_ = false;
    std::map<int, std::pair<Path, bool>> watched_;
    std::thread thread_;
};

} // namespace diorama::platform
