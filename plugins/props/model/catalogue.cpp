#include "catalogue.hpp"

#include "painting.hpp"

#include <diorama/kit/files.hpp>
#include <diorama/kit/parallel.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

#include <fmt/format.h>
#include <xxhash.h>

#include <unordered_map>
#include <unordered_set>

namespace diorama::props {
namespace {

constexpr std::string_view owner_file = "project.txt";
constexpr std::string_view built_in_folder = "built-in";

std::uint64_t hash_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::vector<Path> files_in(const Path& folder) {
    std::error_code missing;
    return {std::filesystem::directory_iterator(folder, missing), {}};
}

SharedListing load_listing(const FoundFile& file, const Path& folder) {
    Listing listing{.id = file.path, .modified = file.modified, .size = file.size};
    try {
        const SharedEntry entry = load_entry(file.path);
        listing.name = entry->name;
        listing.tags = entry->prop.tags;
        listing.material = entry->prop.material;
        listing.custom = entry->custom;
        listing.has_shapes = !entry->prop.shapes.empty();
        listing.content_hash = entry->content_hash;
        listing.words = lower_case(
            fmt::format("{}\n{}\n{}", listing.name, place_of(listing, folder), fmt::join(listing.tags, "\n")));
        const Figures figures = figures_of(entry->prop);
        const auto collides = [](const Figure& figure) { return figure.solid && figure.has_area(); };
        if (!figures.empty() && std::ranges::none_of(figures, collides))
            listing.warning = file.path + ": no solid shape has any area, so it cannot collide";
    } catch (const Error& error) {
        listing.warning = error.what();
    }
    return std::make_shared<Listing>(std::move(listing));
}

} // namespace

std::string_view place_of(const Listing& listing, const Path& folder) {
    if (!listing.custom) return "Built in";
    const std::string prefix = (folder / "").string();
    return std::string_view(listing.id).substr(listing.id.starts_with(prefix) ? prefix.size() : 0);
}

std::string display_name(const Prop& prop, const Path& file) {
    return trimmed(prop.name).empty() ? title_from(file.stem().string()) : prop.name;
}

std::string text_of_prop(const std::string& id) {
    const BuiltIn* built_in = find_built_in(id);
    return built_in ? std::string(built_in->text) : read_file(id, prop_byte_limit);
}

SharedEntry load_entry(const std::string& id) {
    const std::string bytes = text_of_prop(id);
    auto entry = std::make_shared<Entry>(Entry{.id = id, .custom = !find_built_in(id), .content_hash = hash_of(bytes)});
    entry->prop = naming_errors(id, [&] { return read_prop(JsonText(bytes)); });
    entry->name = display_name(entry->prop, id);
    return entry;
}

Catalogue load_catalogue(const Path& folder, const std::vector<FoundFile>& files, const Catalogue& earlier,
                         const IsTrusted& is_trusted) {
    std::unordered_map<std::string_view, const SharedListing*> known;
    for (const SharedListing& listing : earlier.listings)
        if (is_trusted(*listing)) known.emplace(listing->id, &listing);
    std::vector<SharedListing> loaded(files.size());
    parallel_for(files.size(), [&](std::size_t index, std::size_t) {
        checkpoint(index, files.size());
        const FoundFile& file = files[index];
        const auto old = known.find(file.path);
        const bool same =
            old != known.end() && (*old->second)->size == file.size && (*old->second)->modified == file.modified;
        loaded[index] = same ? *old->second : load_listing(file, folder);
    });

    Catalogue catalogue{folder};
    for (const BuiltIn& built_in : built_ins)
        catalogue.listings.push_back(load_listing({std::string(built_in.key)}, folder));
    for (SharedListing& listing : loaded) {
        if (!listing->warning.empty()) catalogue.warned.push_back(listing);
        if (listing->material) catalogue.listings.push_back(std::move(listing));
    }
    std::ranges::sort(std::span(catalogue.listings).subspan(built_ins.size()), {}, &Listing::words);
    return catalogue;
}

ThumbnailStore::ThumbnailStore(const Path& cache, const Path& project)
    : root_(cache / "thumbnails"), project_(project),
      folder_(root_ / fmt::format("{:016x}", hash_of(project.string()))) {}

std::string ThumbnailStore::key_of(const Listing& listing) {
    if (!listing.custom) return fmt::format("{}-v{}", listing.id, thumbnail_version);
    return fmt::format("{:016x}-{:x}-{:016x}-v{}", hash_of(listing.id), static_cast<std::uint64_t>(listing.modified),
                       listing.content_hash, thumbnail_version);
}

Path ThumbnailStore::file_of(const Listing& listing) const {
    return (listing.custom ? folder_ : root_ / built_in_folder) / (key_of(listing) + ".png");
}

Bitmap ThumbnailStore::load(const Listing& listing, const Write& write) const {
    try {
        return decode_png(read_file(file_of(listing)));
    } catch (const Error&) {
        return draw(listing, write);
    }
}

Bitmap ThumbnailStore::draw(const Listing& listing, const Write& write) const {
    Bitmap bitmap(thumbnail_side, thumbnail_side);
    SharedEntry entry;
    try {
        entry = load_entry(listing.id);
        bitmap = paint_thumbnail(entry->prop, thumbnail_side);
    } catch (const Error&) {
        // One prop past a limit must not cost the others their pictures. Opening it says what is wrong.
    }
    // A file that has changed since it was listed will have another key.
    if (entry && entry->content_hash == listing.content_hash) write(file_of(listing), encode_png(bitmap));
    return bitmap;
}

void ThumbnailStore::draw(const std::vector<SharedListing>& listings, const Write& write) const {
    parallel_for(listings.size(), [&](std::size_t index, std::size_t) {
        checkpoint(index, listings.size());
        draw(*listings[index], write);
    });
}

ThumbnailStore::Survey ThumbnailStore::purge(const std::vector<SharedListing>& listings, const Write& write) const {
    std::unordered_set<std::string> unwanted;
    for (const Path& folder : {folder_, root_ / built_in_folder})
        for (const Path& file : files_in(folder))
            if (file.extension() == ".png") unwanted.insert(file.string());
    std::error_code ignored; // another window may be purging too
    if (!std::filesystem::exists(folder_ / owner_file, ignored)) write(folder_ / owner_file, project_.string());
    Survey survey;
    for (const SharedListing& listing : listings) {
        checkpoint(0, 1);
        if (unwanted.erase(file_of(*listing).string()) == 0) survey.missing.push_back(listing);
    }
    survey.purged = unwanted.size();
    for (const std::string& file : unwanted) std::filesystem::remove(file, ignored);
    for (const Path& folder : files_in(root_)) {
        if (folder == folder_ || !std::filesystem::exists(folder / owner_file, ignored)) continue;
        if (!std::filesystem::exists(read_file(folder / owner_file), ignored))
            std::filesystem::remove_all(folder, ignored);
    }
    return survey;
}

} // namespace diorama::props
