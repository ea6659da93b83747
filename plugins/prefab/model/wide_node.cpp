#include "wide_node.hpp"

#include "scene.hpp"

namespace diorama::prefab {

const Scene* WideNode::scene() const {
    const Scene& scene = project_.prefab_scene(file_);
    return entity_ < scene.slot_count() && scene.role(entity_) != Role::unused ? &scene : nullptr;
}

const SharedComponents& WideNode::components() {
    if (whole_) return whole_;
    const Scene* source = scene();
    whole_ = source ? inheritable(source->components(entity_)) : std::make_shared<Components>();
    for (const Component& component : *whole_) by_type_[short_type(component.type)].push_back(&component);
    return whole_;
}

const Component* WideNode::component(std::string_view type, FieldChoice fields) {
    constexpr std::size_t bytes_as_slow_as_a_part = 256, fewest_parts = 1024;
    // Only the text has its fields by name in any case.
    if (fields.kind != FieldChoice::Kind::named_in_any_case &&
        (whole_ || parts_.size() > fewest_parts + size_ / bytes_as_slow_as_a_part)) {
        components();
        const NthOfType wanted(type);
        const auto alike = by_type_.find(short_type(wanted.type));
        const auto* nth = alike == by_type_.end() ? nullptr : wanted.among(alike->second);
        return nth ? *nth : nullptr;
    }
    std::tuple key(std::string(type), fields.kind, std::string(fields.name));
    auto known = parts_.find(key);
    if (known == parts_.end()) {
        const Scene* source = scene();
        std::optional<Component> part = source ? source->component(entity_, type, fields) : std::nullopt;
        if (part) part->added = false;
        known = parts_.emplace(std::move(key), std::move(part)).first;
    }
    return known->second ? &*known->second : nullptr;
}

std::size_t WideNode::count_of(std::string_view type) {
    if (const auto known = counts_.find(type); known != counts_.end()) return known->second;
    const Scene* source = scene();
    return counts_.emplace(type, source ? source->count_of(entity_, type) : 0).first->second;
}

SharedComponents inheritable(SharedComponents components) {
    if (std::ranges::none_of(*components, &Component::added)) return components;
    auto copy = std::make_shared<Components>(*components);
    for (Component& component : *copy) component.added = false;
    return copy;
}

} // namespace diorama::prefab
