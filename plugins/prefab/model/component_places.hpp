// Where an entity's components and their fields stand, without reading them.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

struct PlacedComponent {
    std::string_view type; // its last dotted part
    std::size_t number;    // among those of its type, from one
    bool added;
    bool is_removed = false;
    JsonNode fields;              // where it is defined
    std::vector<JsonNode> groups; // what overrides them, from the innermost prefab outwards

    // As commands take it: "Type", or "Type#2".
    std::string name() const;
};

// Valid until the scene or any prefab changes.
class ComponentPlaces {
public:
    ComponentPlaces() = default;
    ComponentPlaces(const Scene& scene, Entity entity);

    std::size_t size() const { return size_; }
    // What is no component has an empty type.
    PlacedComponent at(std::size_t place) const;
    // Of all that have one of these types, in order.
    std::vector<std::string> names_of(std::span<const std::string_view> types) const;

private:
    struct Layer {
        JsonNode stored, list;
        JsonChildren components;
    };

    std::vector<Layer> layers_; // from the innermost prefab outwards
    std::size_t size_ = 0;
};

// The names of a component's fields: its sprite, those that it defines, then the catalogue's, then those that only
// an override names. So no row moves when it is first overridden.
class FieldNames {
public:
    // Call it again whenever the scene or any prefab has changed. It reads all only the first time.
    void follow(const PlacedComponent& component, const Catalogue& catalogue);
    // Says that this field may have come or gone.
    void doubt(const std::string& name) { doubted_.insert(name); }

    std::size_t size() const { return (has_sprite_ ? 1 : 0) + defined_.size() + others_.size(); }
    // Nothing where it would repeat an earlier one.
    std::optional<std::string_view> at(std::size_t row) const;

private:
    JsonNode fields_;
    JsonChildren defined_;
    bool has_sprite_ = false;
    bool has_read_others_ = false;
    std::vector<std::string> others_;
    std::set<std::string> doubted_;
};

} // namespace diorama::prefab
