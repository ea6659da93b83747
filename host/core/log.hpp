// Messages for standard error and the Log panel. Any thread may write.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace spdlog {
class logger;
}

namespace diorama::host {

struct Message {
    std::uint32_t level = 0;
    std::string source;
    std::string text;
    std::string time;
};

class Log {
public:
    Log();
    ~Log();

    // A notice is also shown over the window.
    void write(std::uint32_t level, std::string_view source, std::string_view text, bool notice = false);
    void notify(std::uint32_t level, std::string_view text) { write(level, "diorama", text, true); }
    void show_on_stderr_from(std::uint32_t level);

    std::uint64_t revision() const;
    std::vector<Message> messages() const;
    std::vector<Message> take_notices();
    void clear();

private:
    std::unique_ptr<spdlog::logger> console_;
    mutable std::mutex lock_;
    std::deque<Message> messages_;
    std::deque<Message> notices_;
    std::uint64_t revision_ = 0;
};

} // namespace diorama::host
