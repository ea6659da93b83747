#include "platform/crash.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstring>
#include <tuple>

namespace diorama::platform {
namespace {

constexpr std::array fatal_signals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};

// A signal handler can reach only globals, and may not allocate.
std::array<char, PATH_MAX> note_path{};
std::array<struct sigaction, NSIG> earlier_actions{};
std::array<char, 1 << 16> overflow_stack{};
thread_local std::atomic<const char*> blamed_here = nullptr;
std::atomic<const char*>* blamed_on_main = nullptr;

void on_fatal_signal(int number) {
    const char* name = blamed_here ? blamed_here.load() : blamed_on_main->load();
    if (name) {
        const int note = open(note_path.data(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
        std::ignore = write(note, name, std::strlen(name));
        for (const char* piece : {"diorama: crashed in the plugin ", name, "\n"})
            std::ignore = write(STDERR_FILENO, piece, std::strlen(piece));
    }
    sigaction(number, &earlier_actions[number], nullptr);
    raise(number);
}

} // namespace

void write_crashes_to(const Path& note) {
    note.string().copy(note_path.data(), note_path.size() - 1);
    if (blamed_on_main) return;
    blamed_on_main = &blamed_here;
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
        stack = {overflow_stack.data(), 0, overflow_stack.size()};
        sigaltstack(&stack, nullptr);
    }
    struct sigaction action {};
    action.sa_handler = on_fatal_signal;
    action.sa_flags = SA_ONSTACK;
    for (const int number : fatal_signals) sigaction(number, &action, &earlier_actions.at(number));
}

Blame::Blame(const char* name) : earlier_(blamed_here.exchange(name, std::memory_order_relaxed)) {}
Blame::~Blame() { blamed_here.store(earlier_, std::memory_order_relaxed); }

} // namespace diorama::platform
