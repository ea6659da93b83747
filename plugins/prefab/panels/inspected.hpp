// What the selected entities have in common. A component or a field is read when it is first shown, and again only
// once it has changed.
#pragma once

#include "model/component_places.hpp"
#include "widgets.hpp"

namespace diorama::prefab {

struct SharedField {
    Field field;
    bool mixed = false;
    std::size_t compared = 1; // of the selection
};

struct SharedComponent {
    std::string type; // as commands take it: "Type", or "Type#2"
    std::string title;
    enum class Standing : std::uint8_t { shown, unreadable, removed, not_shared } standing = Standing::shown;
    bool added = false;
    bool is_tilemap = false;
    FieldNames rows;
    std::map<std::string, std::optional<SharedField>, std::less<>> fields;
    std::size_t compared = 1;
};

struct SelectionSummary {
    std::vector<Source> sources; // of the first
    // With those of a selected instance's parts, but not where it stands.
    std::size_t override_count = 0;
    bool has_more_overrides = false; // than were counted
    bool has_instances = false;
    bool mixed_names = false;
    bool mixed_active = false;
    bool name_overridden = false;
    bool active_overridden = false;
    std::size_t compared = 0;
};

// A large selection is compared over several frames.
class Inspected {
public:
    // Once a frame. The selection must not be empty.
    static Inspected& of(SceneView& view);

    const SelectionSummary& summary() const { return summary_; }
    std::size_t place_count() const { return places_.size(); }
    SharedComponent& component(std::size_t place);
    // Null unless the first has it.
    const SharedField* field(SharedComponent& component, std::string_view name);

private:
    void catch_up();
    void forget(const Part& part);
    // Goes on through the selection while this frame has time, and `compare` returns true.
    void go_on(std::size_t& compared, const std::function<bool(Entity)>& compare);

    SceneView* view_ = nullptr;
    Deadline deadline_;
    std::uint64_t selection_revision_ = 0, revision_ = 0, workspace_revision_ = 0, catalogue_revision_ = 0;
    SelectionSummary summary_;
    ComponentPlaces places_;
    std::unordered_map<std::size_t, SharedComponent*> by_place_;              // those looked at since the scene changed
    std::map<std::string, std::map<std::string, SharedComponent>> by_family_; // and by type
    std::deque<SharedComponent> absent_;                                      // in places where the first has none
};

} // namespace diorama::prefab
