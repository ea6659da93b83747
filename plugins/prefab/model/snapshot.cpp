#include "snapshot.hpp"

namespace diorama::prefab {

Snapshot::Snapshot(const Scene& subject, std::span<const Scene* const> others) : subject_(subject.path()) {
    const auto keep = [this](const Scene& scene) {
        texts_[scene.path()] = {scene.project().root(), scene.file().write()};
    };
    keep(subject);
    for (const Scene* other : others) keep(*other);
}

void Snapshot::read(const std::function<void(const Scene&)>& reader) const {
    Workspace workspace;
    std::deque<Scene> scenes;
    for (const auto& [file, text] : texts_)
        workspace.add_open(scenes.emplace_back(workspace.project_at(text.project), file, JsonText(text.bytes)));
    Scene& subject = *workspace.find_open(subject_);
    subject.refresh();
    reader(subject);
}

} // namespace diorama::prefab
