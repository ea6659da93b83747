// The cartridge's graphics compression.
#pragma once

#include <cstdint>
#include <vector>

namespace diorama::dungeon::demo {

using Bytes = std::vector<std::uint8_t>;

Bytes compress(const Bytes& plain);

} // namespace diorama::dungeon::demo
