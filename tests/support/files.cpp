#include "files.hpp"

#include <diorama/kit/error.hpp>

#include <cstdlib>
#include <fstream>

namespace diorama::test {

namespace fs = std::filesystem;

Path build_folder() { return fs::canonical("/proc/self/exe").parent_path().parent_path().parent_path(); }
Path source_folder() { return fs::canonical(build_folder() / SOURCE_FROM_BUILD); }
Path host_program() { return path_from_environment("DIORAMA_TEST_HOST").value_or(build_folder() / "bin/diorama"); }
Path examples_of(std::string_view plugin) { return build_folder() / "lib/diorama" / plugin / "examples"; }

std::optional<Path> path_from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    if (!value || *value == '\0') return std::nullopt;
    return fs::absolute(value);
}

void write_bytes(const Path& path, std::string_view bytes) {
    fs::create_directories(path.parent_path());
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) fail("Cannot write {}", path.string());
}

TempFolder::TempFolder() {
    std::string pattern = (fs::temp_directory_path() / "diorama-test-XXXXXX").string();
    if (!mkdtemp(pattern.data())) fail("Cannot make {}", pattern);
    path_ = fs::canonical(pattern);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string TempFolder::write(const Path& name, std::string_view bytes) const {
    write_bytes(path_ / name, bytes);
    return *this / name;
}

std::string TempFolder::copy(const Path& file_or_folder) const {
    const Path name = file_or_folder.filename();
    if (!fs::is_directory(file_or_folder)) return write(name, read_file(file_or_folder));
    for (const auto& entry : fs::recursive_directory_iterator(file_or_folder))
        if (entry.is_regular_file()) write(name / entry.path().lexically_relative(file_or_folder), read_file(entry));
    return *this / name;
}

} // namespace diorama::test
