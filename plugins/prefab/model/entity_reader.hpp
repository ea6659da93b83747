// Looks up parts of one entity. It searches for the first few, then reads all, so one is cheap and so are many.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

struct Field {
    std::string name;
    Json value;
    Json default_value; // the prefab's, or else the catalogue's; null if there is none
    bool overridden = false;
    bool stored = false; // false if only the catalogue names it
};

// The scene must not change meanwhile.
class EntityReader {
public:
    EntityReader(const Scene& scene, Entity entity) : scene_(scene), entity_(entity) {}

    Entity entity() const { return entity_; }
    const Look& look();
    // Null if there is none. It may have more than the chosen fields, and lasts until the next call.
    const FoundComponent* component(std::string_view type, FieldChoice fields = {});
    // Of one component, followed by those that only the catalogue names.
    std::vector<Field> fields(std::string_view type);
    // Of a component that it has: the name of a field that differs from this at most in case, or else nothing.
    std::string field_like(std::string_view type, std::string_view name);
    // As Scene::overrides.
    std::vector<Override> overrides(std::string_view type, std::string_view field);
    // A stored override counts even if the default has come to equal it.
    bool is_overridden(std::string_view type, std::string_view field);
    // The members of its "componentOverrides" that name a type.
    std::vector<JsonNode> override_groups(std::string_view type);

private:
    // By the last dotted part of a type.
    template <class Value>
    using ByType = std::map<std::string, Value, std::less<>>;
    using Names = std::map<std::string, std::string, std::less<>>; // by their lower case
    struct Whole {
        ByType<std::vector<FoundComponent>> components;
        ByType<std::map<std::string, std::vector<Override>, std::less<>>> overrides; // and by field, or "" for all
        ByType<std::vector<JsonNode>> groups;
    };

    // Null while a search is the cheaper.
    const Whole* whole();

    const Scene& scene_;
    Entity entity_;
    std::size_t searches_ = 0;
    std::optional<Look> look_;
    std::optional<FoundComponent> last_found_;
    std::optional<Whole> whole_;
    std::map<const Component*, Names> names_; // of some in the whole
};

} // namespace diorama::prefab
