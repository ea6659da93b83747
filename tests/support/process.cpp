#include "process.hpp"

#include <diorama/kit/error.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>
#include <utility>

namespace diorama::test {
namespace {

constexpr int patience_milliseconds = 300'000;

std::vector<char*> as_pointers(const Arguments& texts) {
    std::vector<char*> pointers;
    for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

bool read_more(int from, std::string& into) {
    pollfd source{from, POLLIN, 0};
    if (poll(&source, 1, patience_milliseconds) == 0) fail("The program has stopped answering");
    std::array<char, 65536> buffer;
    const ssize_t size = read(from, buffer.data(), buffer.size());
    if (size > 0) into.append(buffer.data(), size);
    return size > 0;
}

} // namespace

Process::Process(const Arguments& command, const Arguments& environment, bool capture_errors)
    : errors_(capture_errors ? std::tmpfile() : nullptr) {
    std::signal(SIGPIPE, SIG_IGN);
    std::array<int, 2> to_child{};
    std::array<int, 2> from_child{};
    if (pipe2(to_child.data(), O_CLOEXEC) != 0 || pipe2(from_child.data(), O_CLOEXEC) != 0) fail("Cannot make a pipe");
    Arguments variables = environment;
    for (char** inherited = environ; *inherited; ++inherited) {
        const std::string_view variable = *inherited;
        const auto replaces = [&](const std::string& given) {
            return given.starts_with(variable.substr(0, variable.find('=') + 1));
        };
        if (std::none_of(environment.begin(), environment.end(), replaces)) variables.emplace_back(variable);
    }
    const std::vector<char*> words = as_pointers(command);
    const std::vector<char*> settings = as_pointers(variables);
    id_ = fork();
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        std::signal(SIGPIPE, SIG_DFL);
        dup2(to_child[0], STDIN_FILENO);
        dup2(from_child[1], STDOUT_FILENO);
        if (errors_) dup2(fileno(errors_), STDERR_FILENO);
        execvpe(words[0], words.data(), settings.data());
        _exit(127);
    }
    close(to_child[0]);
    close(from_child[1]);
    input_ = to_child[1];
    output_ = from_child[0];
    if (id_ < 0) fail("Cannot start {}", command[0]);
}

Process::~Process() {
    signal(SIGTERM);
    if (id_ > 0) waitpid(id_, nullptr, 0);
    if (input_ >= 0) close(input_);
    close(output_);
    if (errors_) std::fclose(errors_);
}

void Process::write(std::string_view text) const {
    while (!text.empty()) {
        const ssize_t written = ::write(input_, text.data(), text.size());
        if (written <= 0) return;
        text.remove_prefix(written);
    }
}

std::optional<std::string> Process::read_line() {
    for (std::size_t searched = 0; unread_.find('\n', searched) == std::string::npos;) {
        searched = unread_.size();
        if (!read_more(output_, unread_)) return std::nullopt;
    }
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return line;
}

Finished Process::finish(std::string_view input) {
    {
        const std::jthread feeder([&] {
            write(input);
            close(std::exchange(input_, -1));
        });
        while (read_more(output_, unread_)) {
        }
    }
    int status = 0;
    rusage usage{};
    wait4(std::exchange(id_, -1), &status, 0, &usage);
    Finished finished{
        WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), std::move(unread_), {}, usage.ru_maxrss};
    if (errors_ && lseek(fileno(errors_), 0, SEEK_SET) == 0)
        while (read_more(fileno(errors_), finished.errors)) {
        }
    return finished;
}

void Process::signal(int number) const {
    if (id_ > 0) kill(id_, number);
}

} // namespace diorama::test
