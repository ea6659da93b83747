// Leaves a note of which plugin was running when the process crashed.
#pragma once

#include <diorama/kit/read_file.hpp>

namespace diorama::platform {

// From now on a crash writes the blamed name to this file, then ends the process as it would have.
void write_crashes_to(const Path& note);

// Blames `name` for a crash on this thread meanwhile; the main thread's also answers for threads that blame nobody.
class Blame {
public:
    explicit Blame(const char* name);
    Blame(const Blame&) = delete;
    Blame& operator=(const Blame&) = delete;
    ~Blame();

private:
    const char* earlier_;
};

} // namespace diorama::platform
