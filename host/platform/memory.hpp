#pragma once

namespace diorama::platform {

// The allocator keeps large freed blocks, such as a file's earlier content, until it is told to give them back.
void release_unused_memory();

} // namespace diorama::platform
