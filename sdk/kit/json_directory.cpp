#include "json_directory.hpp"

#include "json_index.hpp"

#include <diorama/kit/text.hpp>

#include <mutex>

namespace diorama {
namespace {

// The same whatever the case.
std::uint32_t hash_of_name(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string>()(lower_case(name)));
}

std::string_view no_name(JsonNode) { return {}; }

void erase_at(std::vector<JsonChildren::Item>& items, std::vector<std::size_t> positions) {
    std::sort(positions.begin(), positions.end());
    positions.push_back(items.size());
    JsonChildren::Item* kept = items.data() + positions.front();
    for (std::size_t next = 1; next < positions.size(); ++next)
        kept = std::copy(items.data() + positions[next - 1] + 1, items.data() + positions[next], kept);
    items.resize(items.size() + 1 - positions.size());
}

} // namespace

std::string_view by_key(JsonNode member) { return member.key(); }

const JsonDirectory* JsonDirectory::of(JsonNode holder, JsonNamer namer) {
    constexpr std::size_t most_passes = 8;
    if (!holder.is_wide()) return nullptr;
    static std::recursive_mutex mutex; // a namer may search too
    const std::lock_guard lock(mutex);
    All& all = holder.index_->directories;
    auto [found, end] = all.equal_range(holder.place_);
    while (found != end && found->second.namer_ != namer) ++found;
    JsonDirectory& directory = (found == end ? all.emplace(holder.place_, JsonDirectory(namer)) : found)->second;
    if (directory.items_.empty() && ++directory.searches_ > most_passes) directory.fill(holder);
    return directory.items_.empty() ? nullptr : &directory;
}

void JsonDirectory::fill(JsonNode holder) {
    std::vector<std::tuple<std::uint32_t, std::string_view, std::uint32_t>> sorted;
    for (const JsonNode child : holder) {
        const std::string_view name = namer_(child);
        sorted.emplace_back(hash_of_name(name), name, child.place_ - holder.place_);
    }
    if (!std::is_sorted(sorted.begin(), sorted.end())) std::sort(sorted.begin(), sorted.end());
    items_.reserve(sorted.size());
    for (const auto& [hash, name, distance] : sorted) items_.push_back({hash, distance});
}

std::size_t JsonDirectory::position(JsonNode holder, std::string_view name, std::uint32_t distance) const {
    const std::span<const Item> near = named_in_any_case(name);
    const auto is_before = [&](Item item) {
        return std::pair(namer_({holder.index_, holder.place_ + item.distance}), item.distance) <
               std::pair(name, distance);
    };
    return static_cast<std::size_t>(std::partition_point(near.data(), near.data() + near.size(), is_before) -
                                    items_.data());
}

std::span<const JsonDirectory::Item> JsonDirectory::named(JsonNode holder, std::string_view name) const {
    return {items_.data() + position(holder, name, 0), items_.data() + position(holder, name, UINT32_MAX)};
}

std::span<const JsonDirectory::Item> JsonDirectory::named_in_any_case(std::string_view name) const {
    const auto [first, end] =
        std::equal_range(items_.data(), items_.data() + items_.size(), Item{hash_of_name(name), 0},
                         [](Item a, Item b) { return a.hash < b.hash; });
    return {first, end};
}

JsonDirectory::Carrier::Carrier(JsonIndex& index, std::span<const JsonRun> runs) noexcept : index_(index) {
    try {
        take_out(runs);
    } catch (const std::bad_alloc&) {
        opened_.clear();
        carried_.clear();
    }
    index_.directories.clear();
}

std::vector<JsonDirectory::Carrier::Child> JsonDirectory::Carrier::children_outside(const Opened& opened,
                                                                                    bool is_after) const {
    const std::uint32_t holder = is_after ? opened.runs.front().holder_to : opened.runs.front().holder_from;
    std::vector<Child> children;
    auto run = opened.runs.begin();
    for (std::uint32_t place = holder + 1; place < index_.next(holder);) {
        if (run != opened.runs.end() && place == (is_after ? run->to : run->from)) {
            place += static_cast<std::uint32_t>(run++->size);
            continue;
        }
        children.push_back({place - holder, std::string(opened.directory->namer_({&index_, place}))});
        place = index_.next(place);
    }
    return children;
}

void JsonDirectory::Carrier::take_out(std::span<const JsonRun> runs) {
    for (auto& [place, directory] : std::exchange(index_.directories, {})) {
        const auto around = std::partition_point(
            runs.begin(), runs.end(), [at = place](const JsonRun& run) { return run.from + run.size <= at; });
        if (around != runs.end() && around->from <= place) {
            carried_.emplace(place + around->to - around->from, std::move(directory));
            continue;
        }
        Opened opened{};
        std::copy_if(around, runs.end(), std::back_inserter(opened.runs),
                     [at = place](const JsonRun& run) { return run.holder_from == at; });
        if (opened.runs.empty()) continue;
        const JsonRun& first = opened.runs.front();
        const auto is_split_or_joined = [&](const JsonRun& run) {
            return (run.holder_from == first.holder_from) != (run.holder_to == first.holder_to);
        };
        if (std::any_of(runs.begin(), runs.end(), is_split_or_joined)) continue;
        opened.directory = &carried_.emplace(first.holder_to, std::move(directory))->second;
        if (opened.directory->items_.empty()) continue;
        opened.read = children_outside(opened, false);
        for (const Child& child : opened.read)
            opened.items.push_back(opened.directory->position({&index_, place}, child.name, child.distance));
        opened_.push_back(std::move(opened));
    }
}

void JsonDirectory::Carrier::follow(const Opened& opened) {
    constexpr std::size_t most_inserted = 256;
    const std::vector<Child> read = children_outside(opened, true);
    const auto stays = [](const JsonRun& run) { return run.to - run.holder_to == run.from - run.holder_from; };
    if (read == opened.read && std::all_of(opened.runs.begin(), opened.runs.end(), stays)) return;
    std::vector<Item>& items = opened.directory->items_;
    if (read.size() > most_inserted) return items.clear();
    erase_at(items, opened.items);
    // Each run shifts all from its start on by what it moves further than the last.
    std::uint32_t shifted = 0;
    for (const JsonRun& run : opened.runs) {
        const auto start = static_cast<std::uint32_t>(run.from - run.holder_from) + shifted;
        const auto further = static_cast<std::uint32_t>(run.to - run.holder_to) - start;
        for (Item& item : further == 0 ? std::span<Item>() : items)
            item.distance += further * static_cast<std::uint32_t>(item.distance >= start);
        shifted += further;
    }
    const JsonRun& first = opened.runs.front();
    for (const auto& [distance, name] : read) {
        const std::size_t at = opened.directory->position({&index_, first.holder_to}, name, distance);
        items.insert(items.begin() + static_cast<std::ptrdiff_t>(at), {hash_of_name(name), distance});
    }
}

void JsonDirectory::Carrier::put_back() noexcept {
    try {
        for (const Opened& opened : opened_) follow(opened);
    } catch (const std::bad_alloc&) {
        carried_.clear();
    }
    index_.directories.swap(carried_);
}

bool JsonNode::is_wide() const {
    constexpr std::size_t many_children = 64;
    if (!index_ || !index_->holds_many_values(place_)) return false;
    std::size_t count = 0;
    for (auto child = begin(), last = end(); child != last && count < many_children; ++child) ++count;
    return count == many_children;
}

JsonChildren JsonNode::named(std::string_view name, JsonNamer namer) const {
    JsonChildren children(*this);
    if (const JsonDirectory* directory = JsonDirectory::of(*this, namer)) {
        children.listed_ = directory->named(*this, name);
        return children;
    }
    for (const JsonNode child : *this)
        if (namer(child) == name) children.found_.push_back({0, child.place_ - place_});
    return children;
}

JsonChildren JsonNode::named_in_any_case(std::string_view key) const {
    JsonChildren children(*this);
    const auto consider = [&](JsonNode child) {
        if (same_but_for_case(child.key(), key)) children.found_.push_back({0, child.place_ - place_});
    };
    const JsonDirectory* directory = JsonDirectory::of(*this, by_key);
    for (const JsonNode child : directory ? JsonNode() : *this) consider(child);
    if (!directory) return children;
    for (const JsonChildren::Item item : directory->named_in_any_case(key)) consider({index_, place_ + item.distance});
    std::sort(children.found_.begin(), children.found_.end(), [](auto a, auto b) { return a.distance < b.distance; });
    return children;
}

JsonChildren JsonNode::numbered() const { return named({}, no_name); }

JsonNode JsonChildren::operator[](std::size_t position) const {
    return position < size() ? JsonNode(holder_.index_, holder_.place_ + items()[position].distance) : JsonNode();
}

std::size_t JsonChildren::position_of(JsonNode child) const {
    const auto is_before = [&](Item item) { return holder_.place_ + item.distance < child.place_; };
    return static_cast<std::size_t>(std::partition_point(items().begin(), items().end(), is_before) - items().begin());
}

} // namespace diorama
