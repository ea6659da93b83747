#include "catalogue.hpp"

#include "painting.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/parallel.hpp>
#include <diorama/kit/text.hpp>

#include <xxhash.h>

#include <set>

namespace diorama::props {
namespace {

constexpr std::string_view owner_file = "project.txt";
constexpr std::string_view built_in_folder = "built-in";

std::uint64_t hash_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::vector<Path> files_in(const Path& folder) {
    std::error_code missing;
    return {std::filesystem::directory_iterator(folder, missing), {}};
}

} // namespace

std::string display_name(const Prop& prop, const Path& file) {
    return trimmed(prop.name).empty() ? title_from(file.stem().string()) : prop.name;
}

SharedEntry load_entry(const std::string& id) {
    const BuiltIn* built_in = find_built_in(id);
    const std::string bytes = built_in ? std::string(built_in->text) : read_file(id, prop_byte_limit);
    auto entry = std::make_shared<Entry>(Entry{.id = id, .custom = !built_in, .content_hash = hash_of(bytes)});
    try {
        entry->prop = read_prop(JsonText(bytes));
    } catch (const Error& error) {
        fail("{}: {}", id, error.what());
    }
    entry->name = display_name(entry->prop, id);
    std::error_code gone;
    if (entry->custom) entry->modified = std::filesystem::last_write_time(id, gone).time_since_epoch().count();
    return entry;
}

Catalogue load_catalogue(const Path& folder, const std::vector<std::string>& files) {
    std::vector<SharedEntry> loaded(files.size());
    std::vector<std::string> failures(files.size());
    parallel_for(files.size(), [&](std::size_t index, std::size_t) {
        try {
            loaded[index] = load_entry(files[index]);
            const Figures figures = figures_of(loaded[index]->prop);
            const auto collides = [](const Figure& figure) { return figure.solid && figure.has_area(); };
            if (!figures.empty() && std::ranges::none_of(figures, collides))
                failures[index] = files[index] + ": no solid shape has any area, so it cannot collide";
        } catch (const Error& error) {
            failures[index] = error.what();
        }
    });

    Catalogue catalogue{folder};
    std::vector<std::pair<std::string, std::size_t>> order;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (loaded[index]) order.emplace_back(lower_case(loaded[index]->name), index);
        if (!failures[index].empty()) catalogue.warnings.push_back({files[index], failures[index], !loaded[index]});
    }
    std::ranges::sort(order);
    for (const BuiltIn& built_in : built_ins) catalogue.entries.push_back(load_entry(std::string(built_in.key)));
    for (const auto& [name, index] : order) catalogue.entries.push_back(loaded[index]);
    return catalogue;
}

ThumbnailStore::ThumbnailStore(const Path& cache, const Path& project)
    : root_(cache / "thumbnails"), project_(project),
      folder_(root_ / fmt::format("{:016x}", hash_of(project.string()))) {}

std::string ThumbnailStore::key_of(const Entry& entry) {
    if (!entry.custom) return fmt::format("{}-v{}", entry.id, thumbnail_version);
    return fmt::format("{:016x}-{:x}-{:016x}-v{}", hash_of(entry.id), static_cast<std::uint64_t>(entry.modified),
                       entry.content_hash, thumbnail_version);
}

Path ThumbnailStore::file_of(const Entry& entry) const {
    return (entry.custom ? folder_ : root_ / built_in_folder) / (key_of(entry) + ".png");
}

Bitmap ThumbnailStore::load(const Entry& entry) const {
    try {
        return decode_png(read_file(file_of(entry)));
    } catch (const Error&) {
        return paint_thumbnail(entry.prop, thumbnail_side);
    }
}

ThumbnailStore::Tally ThumbnailStore::update(const std::vector<SharedEntry>& entries, const Write& write) const {
    std::set<std::string> unwanted;
    for (const Path& folder : {folder_, root_ / built_in_folder})
        for (const Path& file : files_in(folder)) unwanted.insert(file.string());
    if (unwanted.erase((folder_ / owner_file).string()) == 0) write(folder_ / owner_file, project_.string());
    std::vector<SharedEntry> missing;
    for (const SharedEntry& entry : entries)
        if (unwanted.erase(file_of(*entry).string()) == 0) missing.push_back(entry);

    Tally tally{missing.size(), unwanted.size()};
    std::error_code ignored; // another window may be purging too
    for (const std::string& file : unwanted) std::filesystem::remove(file, ignored);
    for (const Path& folder : files_in(root_)) {
        if (folder == folder_ || !std::filesystem::exists(folder / owner_file, ignored)) continue;
        if (!std::filesystem::exists(read_file(folder / owner_file), ignored))
            std::filesystem::remove_all(folder, ignored);
    }
    parallel_for(missing.size(), [&](std::size_t index, std::size_t) {
        Bitmap bitmap(thumbnail_side, thumbnail_side);
        try {
            bitmap = paint_thumbnail(missing[index]->prop, thumbnail_side);
        } catch (const Error&) {
            // One prop past a limit must not cost the others their pictures. Opening it says what is wrong.
        }
        write(file_of(*missing[index]), encode_png(bitmap));
    });
    return tally;
}

} // namespace diorama::props
