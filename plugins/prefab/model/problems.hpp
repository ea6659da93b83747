// What is wrong with a scene or prefab.
#pragma once

#include "flaws.hpp"
#include "unplayable.hpp"

#include <set>

namespace diorama::prefab {

struct Problem {
    bool is_error = false;
    std::string code; // "missing-parent"
    std::string message;
    Entity entity = no_entity;
};

// For one scene. After the first time it looks only at the entities that have changed, and of a long one only at the
// changed parts.
class ProblemFinder {
public:
    // Lines cost a pass over the file.
    std::vector<Problem> find(const Scene& scene, std::size_t limit = SIZE_MAX, bool with_lines = true);
    // How many the last call found past its limit.
    std::size_t left_out() const { return left_out_; }

private:
    struct Found {
        std::vector<Problem> problems; // other than these
        std::size_t flaw_count = 0;
        std::map<Part, std::size_t> flaws_by_part; // all of them, or none
        // An instance is reported once, at its root, so these count its parts.
        std::array<std::uint32_t, Unplayables().size()> unplayable{};

        std::size_t size() const;
    };
    struct Share {
        Entity head = no_entity;
        Unplayables reasons;
    };

    void catch_up(const Scene& scene);
    void recheck(const Scene& scene, Entity entity, const std::optional<Parts>& parts);
    void recheck_playable(const Scene& scene, Entity entity);
    void check_path(const Scene& scene, Entity entity, std::vector<Problem>& problems);
    void update(Entity entity, const std::function<void(Found&)>& change);
    static void recount_part(const Scene& scene, Entity entity, const Part& part, Found& found);
    static std::vector<Flaw> first_flaws(const Scene& scene, Entity entity, const Found& found, std::size_t most);

    std::map<Entity, Found> by_entity_;
    std::vector<Share> shares_; // by entity, in a game's project
    std::map<std::string, bool> paths_found_;
    std::size_t count_ = 0; // in by_entity_
    std::set<Entity> with_broken_prefab_;
    std::size_t left_out_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t catalogue_revision_ = 0;
};

inline std::vector<Problem> find_problems(const Scene& scene) { return ProblemFinder().find(scene); }

} // namespace diorama::prefab
