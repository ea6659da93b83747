// A child process with pipes. It dies with this one.
#pragma once

#include "app.hpp"

#include <cstdio>

namespace diorama::test {

class Process {
public:
    // Without `capture_errors`, its standard error is ours.
    Process(const Arguments& command, const Arguments& environment, bool capture_errors);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    int id() const { return id_; }
    void write(std::string_view text) const;
    // Nothing once its output has ended.
    std::optional<std::string> read_line();
    // Feeds it `input`, closes that, and waits for its end. A signal gives a status of 128 plus its number.
    Finished finish(std::string_view input = {});
    void signal(int number) const;

private:
    int id_ = -1;
    int input_ = -1;
    int output_ = -1;
    std::FILE* errors_ = nullptr;
    std::string unread_;
};

} // namespace diorama::test
