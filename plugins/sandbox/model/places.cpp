#include "places.hpp"

namespace diorama::sandbox {

Place Places::place_of(Entry entry) const {
    const auto& block = indexes_[static_cast<std::size_t>(entry.kind)].blocks[entry.slot / Indexes::block_size];
    return {entry.kind, static_cast<std::size_t>(block[entry.slot % Indexes::block_size])};
}

std::optional<Place> Places::find(const std::string& id) const {
    const auto found = entries_.find(id);
    return found == entries_.end() ? std::nullopt : std::optional(place_of(found->second));
}

bool Places::add(const std::string& id, Place place) {
    auto& [blocks, free_slots] = indexes_[static_cast<std::size_t>(place.kind)];
    if (free_slots.empty()) {
        for (std::uint32_t slot = 0; slot < Indexes::block_size; ++slot)
            free_slots.push_back(static_cast<std::uint32_t>(blocks.size()) * Indexes::block_size + slot);
        blocks.emplace_back();
    }
    const std::uint32_t slot = free_slots.back();
    if (!entries_.emplace(id, Entry{place.kind, slot}).second) return false;
    free_slots.pop_back();
    blocks[slot / Indexes::block_size][slot % Indexes::block_size] = static_cast<std::int32_t>(place.index);
    return true;
}

void Places::remove(const std::string& id) {
    const Entry entry = entries_.at(id);
    entries_.erase(id);
    auto& [blocks, free_slots] = indexes_[static_cast<std::size_t>(entry.kind)];
    blocks[entry.slot / Indexes::block_size][entry.slot % Indexes::block_size] = -1;
    free_slots.push_back(entry.slot);
}

void Places::shift(Place first, std::ptrdiff_t distance) {
    const auto from = static_cast<std::int32_t>(first.index), step = static_cast<std::int32_t>(distance);
    for (auto& block : indexes_[static_cast<std::size_t>(first.kind)].blocks)
        for (std::int32_t& index : block) index += index >= from ? step : 0;
}

} // namespace diorama::sandbox
