#include "platform/memory.hpp"

#include <malloc.h>

namespace diorama::platform {

void release_unused_memory() { malloc_trim(0); }

} // namespace diorama::platform
