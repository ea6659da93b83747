// The box of each entity, and which of them touch an area.
#pragma once

#include "model/scene_file.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace diorama::prefab {

// Small, since every frame reads all of them.
struct Extent {
    float left = INFINITY, bottom = INFINITY, right = -INFINITY, top = -INFINITY;

    Extent() = default;
    explicit Extent(const Box& box);
    Box box() const { return {{left, bottom}, {right, top}}; }
    // Counted, so that there is one branch, which nearly always goes the same way.
    bool touches(const Extent& other) const {
        return static_cast<int>(left <= other.right) + static_cast<int>(right >= other.left) +
                   static_cast<int>(bottom <= other.top) + static_cast<int>(top >= other.bottom) ==
               4;
    }
    friend bool operator==(const Extent&, const Extent&) = default;
};

class Extents {
public:
    std::size_t size() const { return all_.size(); }
    const Extent& operator[](Entity entity) const { return all_[entity]; }
    void reserve(std::size_t count) { all_.reserve(count); }
    void resize(std::size_t count) { all_.resize(count); }
    // Returns the one before.
    Extent set(Entity entity, const Extent& extent) {
        if (grid_ && extent != all_[entity]) note_move(entity, extent);
        return std::exchange(all_[entity], extent);
    }

    // Visits them in order, until `visit` returns false.
    template <class Visit>
    void each_touching(const Box& area, Visit&& visit) const {
        const Extent wanted(area);
        if (const auto near = grid_ ? near_to(wanted) : std::nullopt) {
            for (const Entity entity : *near)
                if (!visit(entity)) return;
            return;
        }
        for (Entity entity = 0; entity < all_.size(); ++entity)
            if (all_[entity].touches(wanted) && !visit(entity)) return;
    }

    // For a command that looks at one small place. After many, as a script gives them, a grid spares each the others.
    void expect_small_areas();

private:
    // Each entity lies in the cell of its lower left corner, among the cells that are just larger than it is.
    // It stays listed in those that it has left.
    struct Grid {
        struct Listed {
            Entity entity;
            std::uint32_t next;
        };
        std::vector<Listed> listed{1}; // zero ends a list
        boost::unordered_flat_map<std::size_t, std::uint32_t> first_in_cell;
        std::vector<int> levels; // the sizes in use, as powers of two

        void add(Entity entity, const Extent& extent);
    };

    void note_move(Entity entity, const Extent& extent);
    // Nothing if the area is too large for the grid to help.
    std::optional<std::vector<Entity>> near_to(const Extent& wanted) const;

    std::vector<Extent> all_;
    std::optional<Grid> grid_;
    int looks_without_grid_ = 0;
    std::size_t moves_since_look_ = 0;
};

} // namespace diorama::prefab
