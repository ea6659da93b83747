#include "extents.hpp"

#include "model/pace.hpp"

namespace diorama::prefab {
namespace {

// Making the grid takes about as long as this many looks without it.
constexpr int looks_before_grid = 50;

// Those beyond this reach share the outermost cells.
std::int64_t cell_of(double coordinate, int level) {
    return static_cast<std::int64_t>(std::clamp(std::floor(std::ldexp(coordinate, -level)), -1e9, 1e9));
}

// Cells that share a key only give more to look at.
std::size_t key_of_cell(int level, std::int64_t x, std::int64_t y) {
    return boost::hash_value(std::tuple(level, x, y));
}

bool is_somewhere(const Extent& extent) { return extent.touches(extent); }

} // namespace

Extent::Extent(const Box& box) {
    const auto single = [](double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); };
    if (box.empty()) return;
    left = single(box.min.x);
    bottom = single(box.min.y);
    right = single(box.max.x);
    top = single(box.max.y);
}

void Extents::Grid::add(Entity entity, const Extent& extent) {
    if (!is_somewhere(extent)) return;
    const Vec2 size = extent.box().size();
    const int level = std::ilogb(std::max({size.x, size.y, 0.5})) + 1;
    if (std::ranges::count(levels, level) == 0) levels.push_back(level);
    std::uint32_t& first =
        first_in_cell[key_of_cell(level, cell_of(extent.left, level), cell_of(extent.bottom, level))];
    listed.push_back({entity, first});
    first = static_cast<std::uint32_t>(listed.size() - 1);
}

void Extents::expect_small_areas() {
    moves_since_look_ = 0;
    if (grid_ || ++looks_without_grid_ < looks_before_grid) return;
    Grid grid;
    Pace pace(all_.size());
    for (Entity entity = 0; entity < all_.size(); ++entity) {
        pace.step();
        grid.add(entity, all_[entity]);
    }
    grid_ = std::move(grid);
    looks_without_grid_ = 0;
}

// A drag or a large edit is not to pay for the grid.
void Extents::note_move(Entity entity, const Extent& extent) {
    if (++moves_since_look_ > 1000 + all_.size() / 64 || grid_->listed.size() > 1000 + 2 * all_.size()) grid_.reset();
    else grid_->add(entity, extent);
}

std::optional<std::vector<Entity>> Extents::near_to(const Extent& wanted) const {
    std::vector<Entity> near;
    if (!is_somewhere(wanted)) return near;
    auto allowance = static_cast<std::int64_t>(64 + all_.size() / 32);
    for (const int level : grid_->levels) {
        const std::int64_t left = cell_of(wanted.left, level) - 1, right = cell_of(wanted.right, level);
        const std::int64_t bottom = cell_of(wanted.bottom, level) - 1, top = cell_of(wanted.top, level);
        if ((allowance -= (right - left + 1) * (top - bottom + 1)) < 0) return std::nullopt;
        for (std::int64_t y = bottom; y <= top; ++y) {
            for (std::int64_t x = left; x <= right; ++x) {
                const auto cell = grid_->first_in_cell.find(key_of_cell(level, x, y));
                if (cell == grid_->first_in_cell.end()) continue;
                for (std::uint32_t place = cell->second; place != 0; place = grid_->listed[place].next) {
                    if (--allowance < 0) return std::nullopt;
                    const Entity entity = grid_->listed[place].entity;
                    if (entity < all_.size() && all_[entity].touches(wanted)) near.push_back(entity);
                }
            }
        }
    }
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    return near;
}

} // namespace diorama::prefab
