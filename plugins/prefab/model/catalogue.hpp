// The component types of a project, with their fields and defaults.
#pragma once

#include "values.hpp"

#include <algorithm>

namespace diorama::prefab {

inline constexpr std::string_view catalogue_file_name = "components.json";

// A component that a game finds for another when it loads a scene.
struct ReferenceRule {
    std::string field;
    std::string source; // self, parent, children or key
    std::string type;
    bool list = false;
};

struct ComponentType {
    std::string type;
    JsonObject fields;   // with their defaults; null if there is none
    JsonObject optional; // fields that a new component leaves out, each with a value of its type
    JsonObject choices;  // for some fields, a list of the texts to offer
    std::map<std::string, std::string> spellings; // of its fields, by their lower case
    std::vector<ReferenceRule> references;
    bool guessed = false; // its defaults suit a new component, but may not be the game's

    bool refers_by(std::string_view field) const {
        return std::ranges::count(references, field, &ReferenceRule::field) > 0;
    }
};

class Catalogue {
public:
    // The types that the editor itself draws.
    Catalogue();
    // Adds a catalogue file's types. Throws an Error that gives the place of a fault.
    void read(std::string_view bytes);

    const std::vector<ComponentType>& types() const { return types_; }
    // By last dotted part. Null if unknown.
    const ComponentType* find(std::string_view type) const;
    const Json* default_of(std::string_view type, std::string_view field) const;
    // A value of the type that the field takes, or null if that is not declared. So may `type` be.
    const Json* model_of(const ComponentType* type, std::string_view field) const;
    // With its full name and its defaults. An unknown type has no fields.
    Component make(std::string_view type) const;

private:
    std::vector<ComponentType> types_;
    std::map<std::string, std::size_t, std::less<>> by_short_type_;
    JsonObject common_; // fields that every component has
};

class Project;

std::string blank_catalogue();
// The catalogue file with the types and fields of the project's scenes and prefabs added. It keeps what it had.
std::string seeded_catalogue(Project& project);

} // namespace diorama::prefab
