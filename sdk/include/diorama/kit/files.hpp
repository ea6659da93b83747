// Paths, and errors that name their file.
#pragma once

#include <diorama/kit/error.hpp>
#include <diorama/kit/read_file.hpp>

namespace diorama {

// Whether the name ends so, in any case. `extension` is in lower case, such as ".prefab.json".
bool has_extension(const Path& path, std::string_view extension);
// Whether the path is the folder or below it, once ".." and links are followed. Neither need exist.
bool is_in_folder(const Path& path, const Path& folder);

// Returns `work()`, putting "PLACE: " before the text of its Error.
template <class Work>
auto naming_errors(std::string_view place, Work&& work) {
    try {
        return work();
    } catch (const Error& error) {
        fail("{}: {}", place, error.what());
    }
}

// Returns `parse(bytes)`, naming the file in its Error. `parse` may keep the std::string that it is given.
template <class Parse>
auto parse_file(const Path& path, Parse&& parse, std::uintmax_t limit = file_size_limit) {
    std::string bytes = read_file(path, limit);
    return naming_errors(path.string(), [&] { return parse(std::move(bytes)); });
}

} // namespace diorama
