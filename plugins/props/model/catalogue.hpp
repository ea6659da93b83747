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
    Prop prop;
};
using SharedEntry = std::shared_ptr<const Entry>;

std::string text_of_prop(const std::string& id);
// Throws an Error that names the file, the place in it and the cause.
SharedEntry load_entry(const std::string& id);
std::string display_name(const Prop& prop, const Path& file);

// What the library keeps of a prop. Its shapes stay on disk, since there may be a hundred thousand.
struct Listing {
    std::string id;
    std::string name;
    std::vector<std::string> tags;
    const Material* material = nullptr; // null if the file could not be read
    bool custom = true;
    bool has_shapes = false;
    std::uint64_t content_hash = 0;
    std::int64_t modified = 0;
    std::uint64_t size = 0;
    std::string warning;
    std::string words; // in lower case, to sort and search by: its name, tags and place in the project
};
using SharedListing = std::shared_ptr<const Listing>;

struct Catalogue {
    Path folder;
    std::vector<SharedListing> listings; // the built-ins, then the files by name
    std::vector<SharedListing> warned;   // those that cannot collide, and those skipped
};

struct FoundFile {
    std::string path;
    std::uint64_t size = 0;
    std::int64_t modified = 0; // only for comparing
};

// Whether a listing from an earlier catalogue of the folder can be kept, if its size and time are the same.
using IsTrusted = std::function<bool(const Listing&)>;

Catalogue load_catalogue(const Path& folder, const std::vector<FoundFile>& files, const Catalogue& earlier = {},
                         const IsTrusted& is_trusted = {});
// Its path from the folder, if it lies there.
std::string_view place_of(const Listing& listing, const Path& folder);

inline constexpr int thumbnail_version = 1;
inline constexpr int thumbnail_side = 128;

// Each project has a folder of its own in the cache, so whatever its catalogue does not name can be purged.
class ThumbnailStore {
public:
    ThumbnailStore(const Path& cache, const Path& project);

    // Built-ins by version; files by path, modification time and content.
    static std::string key_of(const Listing& listing);
    Path file_of(const Listing& listing) const;

    // It makes folders.
    using Write = std::function<void(const Path& file, std::string_view bytes)>;
    // Reads the stored picture, or else draws and stores it.
    Bitmap load(const Listing& listing, const Write& write) const;

    struct Survey {
        std::vector<SharedListing> missing;
        std::size_t purged = 0;
    };
    // Removes the pictures of all other props, and of projects that are gone.
    Survey purge(const std::vector<SharedListing>& listings, const Write& write) const;
    // On every core.
    void draw(const std::vector<SharedListing>& listings, const Write& write) const;

private:
    Bitmap draw(const Listing& listing, const Write& write) const;

    Path root_;
    Path project_;
    Path folder_;
};

} // namespace diorama::props
