// Reading whole files. Writing goes through the host, which makes it atomic.
#pragma once

#include <filesystem>
#include <string>

namespace diorama {

using Path = std::filesystem::path;

inline constexpr std::uintmax_t file_size_limit = std::uintmax_t{512} << 20;

// Throws an Error that names the file and the cause.
std::string read_file(const Path& path, std::uintmax_t limit = file_size_limit);

} // namespace diorama
