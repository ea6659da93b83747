// For tests that compare an edited scene with the same text loaded afresh.
#pragma once

#include "studio.hpp"

namespace diorama::prefab::test {

inline std::unique_ptr<Scene> reloaded(const Scene& scene, std::string text) {
    auto fresh = std::make_unique<Scene>(scene.project(), scene.path(), JsonText::owning(std::move(text)));
    fresh->refresh();
    return fresh;
}

inline std::multiset<std::string> messages_of(const std::vector<Problem>& problems) {
    std::multiset<std::string> messages;
    for (const Problem& problem : problems) messages.insert(problem.message);
    return messages;
}

inline TextChange edit_unless_refused(Studio& studio, Scene& scene, const std::function<void(SceneEdit&)>& work) try {
    return studio.edit(scene, work);
} catch (const Error&) {
    return {};
}

// With any limit, a long entity's problems are read part by part.
inline constexpr std::size_t shown_limit = 1'000'000;

inline int seed_count() { return std::getenv("DIORAMA_TEST_LONG") ? 1500 : 12; }

} // namespace diorama::prefab::test
