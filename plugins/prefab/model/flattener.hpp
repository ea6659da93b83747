// Makes a prefab of its scene.
#pragma once

#include "node_names.hpp"
#include "prefab.hpp"

namespace diorama::prefab {

// An orphan stays in the file that stores it. What hangs on it passes to its parent.
bool is_left_out(const Scene& scene, Entity entity);
// From its entity. The path is that of the node of the instance that it is part of, if it is.
void name_node(PrefabNode& node, std::uint32_t number, NodeNames& names, NodeAliases& aliases, const Scene& scene,
               Entity root, std::string_view instance_path);
void resolve_values(PrefabNode& node, const Scene& scene, Entity entity);

struct NodeNumbers {
    std::vector<std::uint32_t> by_entity;
    std::vector<std::uint32_t> by_record; // by position in the file, until its tree changes in place
};

std::size_t nesting_of(const Scene& scene);
std::set<std::string> faults_of(const Scene& scene, const Prefab& prefab, const NodeNumbers& numbers);

// Resolves one prefab's scene again and again, keeping the nodes that an edit left alone.
class Flattener {
public:
    Flattener(Path file, std::string path_in_project)
        : file_(std::move(file)), path_in_project_(std::move(path_in_project)) {}

    const Path& file() const { return file_; }
    const std::string& path_in_project() const { return path_in_project_; }
    const FoundPrefab& flatten(const Scene& scene);

private:
    struct Regrowth;

    bool change_in_place(const Scene& scene);
    bool regrow(const Scene& scene);
    void grow_branch(const Scene& scene, Entity top, Regrowth& regrowth) const;
    bool leaves_the_rest_alone(const Scene& scene, const Regrowth& regrowth) const;
    void take_in(const Scene& scene, Regrowth regrowth);
    std::shared_ptr<Prefab> next_version(const Scene& scene, NodeNumbers& numbers) const;

    Path file_;
    std::string path_in_project_;
    FoundPrefab found_;
    Prefab* latest_ = nullptr; // the same
    const Scene* scene_ = nullptr;
    std::uint64_t revision_ = 0;
    NodeNumbers numbers_;
};

} // namespace diorama::prefab
