#include "platform/memory.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <memory>

namespace diorama::platform {

void return_large_blocks_when_freed() {
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
}

void release_unused_memory() { malloc_trim(0); }

std::string buffer_for(std::size_t size) {
    constexpr std::size_t large_page = 2 << 20;
    std::string buffer;
    buffer.reserve(size + size / 8);
    void* start = buffer.data();
    if (std::align(large_page, large_page, start, size)) madvise(start, size / large_page * large_page, MADV_HUGEPAGE);
    return buffer;
}

} // namespace diorama::platform
