// An open ROM: its data, the room in front, the selection, and whatever panels keep for it.
#pragma once

#include "commands/naming.hpp"
#include "model/dungeon.hpp"
#include "model/limits.hpp"
#include "model/project.hpp"

#include <diorama/diorama.hpp>
#include <diorama/kit/selection.hpp>

#include <typeindex>

namespace diorama::dungeon {

inline constexpr const char* document_kind = "dungeon";

// "room", "layout" or "overlay": the option, and the key of a selection, that gives a place's number.
inline const char* place_option(Place place) {
    constexpr std::array options{"room", "layout", "overlay"};
    return options.at(place.type);
}

class DungeonEditor : public Editor {
public:
    DungeonEditor(Document document, const Path& path, std::string_view bytes);

    void apply(std::string_view change) override;
    std::string write(const Path& path, JsonObject& report) override;
    Json selection() const override;

    Document document() const { return document_; }
    const Dungeon& dungeon() const { return dungeon_; }
    const Project& project() const { return project_; }
    void reload_project();
    // Names go first: after a crash between the two files, the journal still has both.
    void on_saving(const Path& path);
    void on_saved();
    // Whole-ROM meters, worked out once for each revision.
    const std::vector<Meter>& space();

    // The room in front, which commands use when given none.
    int room() const { return room_; }
    // That room, or the layout or overlay being edited over it.
    Place place() const { return place_; }
    // Going elsewhere clears the selection.
    void show(Place place);
    void show_room(int room) { show({Place::room, room}); }

    // Things at place(). An undo drops those that are gone.
    const Selection<Thing>& selected() const { return selected_; }
    void select(const Things& things);

    // Only inside a command: checks the change and makes it part of the undo step. False if it changes nothing.
    // With `force`, only what cannot be stored is refused.
    bool commit(Change change, bool force = false);
    // What the latest edits will mean for other editors once saved. A save's notes leave out what was taken here.
    std::vector<std::string> take_warnings();
    // As `commit`, for a name in the project file; an empty one removes it.
    bool rename(std::string_view group, int id, std::string_view name);

    // One of each type for each document, made at first use: cameras, caches, an engine.
    template <class State>
    State& state() {
        std::shared_ptr<void>& slot = states_[typeid(State)];
        if (!slot) slot = std::make_shared<State>();
        return *static_cast<State*>(slot.get());
    }

    // The tile under the pointer, while that is over the place in front.
    std::optional<Offset> paste_at;

private:
    void read_project_of(const Path& rom);

    Document document_;
    Path path_;
    Dungeon dungeon_;
    std::optional<std::string> project_bytes_;
    Project stored_project_, project_; // without and with unsaved_names_
    Renames unsaved_names_;
    std::vector<Meter> space_;
    std::optional<std::uint64_t> space_revision_;
    std::vector<std::string> new_warnings_;
    std::set<std::string> warned_, told_, planned_notes_, saved_notes_; // each without its address
    int room_ = 0;
    Place place_;
    Selection<Thing> selected_;
    std::map<std::type_index, std::shared_ptr<void>> states_; // last, so that they end before the data
};

} // namespace diorama::dungeon
