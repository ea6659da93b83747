// Looks up what stages refer to: props through the props plugin's table, and stickmen from their files.
#pragma once

#include "model/edits.hpp"

#include <diorama/cpp/services.hpp>
#include <diorama/props.h>

#include <map>

namespace diorama::sandbox {

inline constexpr std::size_t stickman_file_limit = 1 << 20;

class Library {
public:
    // What is only drawn needs no collision pieces, which cost more; what is only measured needs no terrain either.
    enum class Detail { measured, drawn, solid };
    struct Listed {
        std::string source;
        std::shared_ptr<const Stickman> stickman;
    };

    Library();

    const diorama_props& props() const { return *props_; }
    std::shared_ptr<const Scene> scene(Stage stage, const Path& folder, Detail detail = Detail::solid);
    // `source` is a built-in key or an absolute path.
    Model model(const std::string& source, bool stickman);

    // The built-in stickmen, the project's, and those added by `list_stickman`. Corrupt files are logged and skipped.
    const std::vector<Listed>& stickmen();
    void list_stickman(const Path& file);

    // Call the editors' `refresh` after these.
    void forget_prop(const std::string& id);
    void forget_stickmen();

private:
    struct Flattened {
        std::shared_ptr<const Solid> solid;
        std::string problem;
    };
    struct Entry {
        Model model;
        std::map<std::pair<double, double>, Flattened> by_scale;
    };
    struct Shaped {
        Loop points;
        std::shared_ptr<const Region> region;
    };

    Entry& entry(const std::string& source, bool stickman);
    Model load_prop(const std::string& id) const;
    const Flattened& flattened(Entry& entry, Vec2 scale) const;
    std::shared_ptr<const Region> united(std::span<const Loop> loops) const;
    void shape_terrain(Scene& scene, Detail detail);

    const diorama_props* props_;
    std::map<std::string, Entry> prop_entries_, stickman_entries_;
    std::vector<Shaped> terrain_; // of the latest scene, since most edits leave it alone
    std::shared_ptr<const Region> ground_;
    std::vector<Listed> listed_;
    Path listed_project_;
    std::set<std::string> browsed_;
};

} // namespace diorama::sandbox
