// The entries of the library, and their thumbnails on disk.
#pragma once

#include "prop.hpp"

#include <diorama/kit/read_file.hpp>

#include <functional>

namespace diorama::props {

// One saved state of a prop. It never changes, so workers may share it.
struct Entry {
    std::string id; // a built-in key, or the path of its file
    std::string name;
    bool custom = false;
    std::uint64_t content_hash = 0;
    std::int64_t modified = 0;
    Prop prop;
};
using SharedEntry = std::shared_ptr<const Entry>;

// Throws an Error that names the file, the place in it and the cause.
SharedEntry load_entry(const std::string& id);
std::string display_name(const Prop& prop, const Path& file);

struct FileWarning {
    std::string path;
    std::string message;
    bool skipped = true;
};

struct Catalogue {
    Path folder;
    std::vector<SharedEntry> entries; // the built-ins, then the files by name
    std::vector<FileWarning> warnings;
};

Catalogue load_catalogue(const Path& folder, const std::vector<std::string>& files);

inline constexpr int thumbnail_version = 1;
inline constexpr int thumbnail_side = 128;

// Each project has a folder of its own in the cache, so whatever its catalogue does not name can be purged.
class ThumbnailStore {
public:
    ThumbnailStore(const Path& cache, const Path& project);

    // Built-ins by version; files by path, modification time and content.
    static std::string key_of(const Entry& entry);
    Path file_of(const Entry& entry) const;
    // Reads the stored picture, or else draws it.
    Bitmap load(const Entry& entry) const;

    struct Tally {
        std::size_t drawn = 0;
        std::size_t purged = 0;
    };
    using Write = std::function<void(const Path& file, std::string_view bytes)>;
    // Stores the pictures that are missing, on every core, and removes all others. `write` makes folders.
    Tally update(const std::vector<SharedEntry>& entries, const Write& write) const;

private:
    Path root_;
    Path project_;
    Path folder_;
};

} // namespace diorama::props
