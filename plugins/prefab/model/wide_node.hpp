// The components of a prefab's node that has very many values. They are read from the prefab's scene as they are asked
// for, so that an edit of one leaves the others unread.
#pragma once

#include "layer.hpp"
#include "scene_file.hpp"

#include <diorama/kit/read_file.hpp>

namespace diorama::prefab {

class Project;
class Scene;

class WideNode {
public:
    // The size is that of all the text that it is resolved from.
    WideNode(Project& project, Path file, Entity entity, std::size_t size)
        : project_(project), file_(std::move(file)), entity_(entity), size_(size) {}

    std::size_t size() const { return size_; }
    // As those of PrefabNode.
    const SharedComponents& components();
    const Component* component(std::string_view type, FieldChoice fields);
    std::size_t count_of(std::string_view type);

private:
    // Null if the entity has gone since.
    const Scene* scene() const;

    Project& project_;
    Path file_;
    Entity entity_;
    std::size_t size_;
    std::map<std::tuple<std::string, FieldChoice::Kind, std::string>, std::optional<Component>> parts_;
    std::map<std::string, std::size_t, std::less<>> counts_;
    SharedComponents whole_; // once it is asked for, or enough parts are
    std::unordered_map<std::string_view, std::vector<const Component*>> by_type_;
};

// As a prefab's node hands them on.
SharedComponents inheritable(SharedComponents components);

} // namespace diorama::prefab
