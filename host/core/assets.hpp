// The asset registry: kinds by extension, the project folder, scanning and watching.
#pragma once

#include "core/registry.hpp"

#include <mutex>
#include <set>

namespace diorama::platform {
class Watcher;
}

namespace diorama::host {

struct AssetKind {
    std::string id;
    std::string title;
    std::string icon;
    std::vector<std::string> extensions; // lower case, with their dots
};

// The kind whose extension is the longest match, or null.
const AssetKind* kind_of_file(const std::vector<AssetKind>& kinds, const Path& file);
// As the file's name spells it; empty if the kind has none that fits.
std::string extension_of(const AssetKind& kind, const Path& file);
std::vector<std::string> parse_extensions(std::string_view list);

class Assets {
public:
    Assets();
    ~Assets();

    diorama_handle add_kind(Owner& owner, const diorama_asset_kind& kind);
    // These two from any thread.
    std::vector<AssetKind> kinds() const;
    bool scan(const Path& folder, std::string_view kind, const std::function<void(const diorama_asset&)>& found) const;

    Path project() const;
    const Path& opened_project() const { return project_; }
    void open_project(const Path& folder);

    diorama_handle watch(const Owner& owner, const Path& folder, bool below);
    // Until then watches are only noted, which keeps the command line quick.
    void start_watching();
    void stop_watching();

private:
    void update_watcher();
    static void announce(const std::set<Path>& paths);

    mutable std::mutex lock_;
    std::vector<AssetKind> kinds_;
    Path project_;
    std::multiset<std::pair<Path, bool>> watches_;
    std::unique_ptr<platform::Watcher> watcher_;
    bool update_due_ = false;
};

} // namespace diorama::host
