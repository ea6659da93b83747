// The names by which a prefab's nodes are found.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <array>
#include <memory>
#include <memory_resource>
#include <string_view>
#include <vector>

namespace diorama::prefab {

class NameTexts {
public:
    std::string_view keep(std::string_view outer, std::string_view inner = {}) {
        const std::size_t size = outer.size() + (inner.empty() ? 0 : 1 + inner.size());
        char* text = static_cast<char*>(room_.allocate(size + 1, 1));
        // Not ranges::copy, which goes byte by byte in libstdc++ 12.
        text[outer.copy(text, outer.size())] = '/';
        inner.copy(text + outer.size() + 1, inner.size());
        return {text, size};
    }

private:
    std::array<char, 128> first_{}; // most prefabs need no more
    std::pmr::monotonic_buffer_resource room_{first_.data(), first_.size()};
};

using NodeAliases = std::vector<std::pair<std::string_view, std::uint32_t>>; // in the order of their nodes

struct NodeNames {
    NameTexts texts;
    // The paths of expanded children, which deep nesting makes long. Versions with the same text share them.
    std::shared_ptr<NameTexts> stored_paths;
    // Other names that nodes answer to, so that an outer file's overrides hold whichever form inner instances take.
    NodeAliases aliases;
    // The paths of a variant's base that the variant's own entities have as their ids.
    std::vector<std::string_view> taken_from_base;
    // Filled when first needed. It may name nodes that are gone.
    boost::unordered_flat_map<std::string_view, std::uint32_t, std::hash<std::string_view>> numbers;
};

} // namespace diorama::prefab
