// Where tests find the product, and folders for them to work in.
#pragma once

#include <diorama/kit/read_file.hpp>

#include <optional>
#include <string_view>

namespace diorama::test {

Path source_folder();
Path build_folder();
Path host_program();
// A plugin's examples as built. Copy them before editing.
Path examples_of(std::string_view plugin);
// The path that a variable such as DIORAMA_TEST_CORPUS names, if it is set.
std::optional<Path> path_from_environment(const char* variable);

void write_bytes(const Path& path, std::string_view bytes);

// Removed with all that it holds.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const Path& path() const { return path_; }
    std::string operator/(const Path& name) const { return (path_ / name).string(); }
    // These return the new path. Copies are writable.
    std::string write(const Path& name, std::string_view bytes) const;
    std::string copy(const Path& file_or_folder) const;

private:
    Path path_;
};

} // namespace diorama::test
