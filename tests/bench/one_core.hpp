#pragma once

#include <sched.h>

namespace diorama::test {

// With the programs that it starts. Waking another core for each answer takes longer than the edit, and varies widely.
inline bool keep_to_one_core() {
    cpu_set_t cores{};
    CPU_SET(sched_getcpu(), &cores);
    return sched_setaffinity(0, sizeof cores, &cores) == 0;
}

} // namespace diorama::test
