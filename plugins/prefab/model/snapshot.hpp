// Lets another thread read a project as it is now, unsaved edits included.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

class Snapshot {
public:
    // `others` are open files whose text differs from the disk's.
    Snapshot(const Scene& subject, std::span<const Scene* const> others);

    // Lends a copy of the subject, in a workspace of its own.
    void read(const std::function<void(const Scene&)>& reader) const;

private:
    struct Text {
        Path project;
        std::string bytes;
    };
    Path subject_;
    std::map<Path, Text> texts_;
};

} // namespace diorama::prefab
