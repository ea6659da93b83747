// What the panels of one open ROM share: the tool in hand, how rooms are shown, the open cards and the caches.
#pragma once

#include "model/labels.hpp"
#include "panels/panels.hpp"
#include "panels/room_index.hpp"
#include "panels/thumbnails.hpp"

namespace diorama::dungeon {

inline constexpr const char* main_card_panel = "dungeon.room";
inline constexpr const char* rooms_panel = "dungeon.rooms";
inline constexpr const char* entrances_panel = "dungeon.entrances";
inline constexpr const char* inspector_panel = "dungeon.inspector";
inline constexpr const char* changes_panel = "dungeon.changes";

inline constexpr std::array list_titles{"0 Upper", "1 Lower", "2 Upper, last"};

// The first use of a larger icon makes the host bake its fonts again, which drops a frame.
inline constexpr double largest_icon = 17;
std::string_view kind_icon(Kind kind);
inline bool hides_lower_layer(const Room& room) { return room.header.layer_mode == 0; }
// "12, 30" in tiles, or a door's wall.
std::string place_in_room(const Room& room, Thing thing);
// The host opens the new file afresh, which would otherwise show its first entrance.
void keep_room_over_save_as();

class RoomCard;

enum class Tool { select, place, paint };

// Each room has its own.
struct Visibility {
    DrawOptions draw{.hidden_chests = true, .sprites = true};
    Look look;
    bool items = true;
    bool entrances = true;
    bool markers = true;

    // For a thing that the room holds.
    bool shows(const Room& room, Thing thing) const;
    bool operator==(const Visibility&) const = default;
};

// What a field would make of the data, while the user drags it or points at a choice.
struct FieldPreview {
    struct PaletteColour {
        int palette, index, word;
        bool operator==(const PaletteColour&) const = default;
    };

    std::optional<Room> room; // the place in front
    std::map<Thing, Entrance> arrivals;
    std::optional<PaletteColour> colour;
    bool operator==(const FieldPreview&) const = default;
};

class Workspace {
public:
    static Workspace& of(Document document);

    DungeonEditor& editor() const { return *editor_; }
    const Dungeon& dungeon() const { return editor_->dungeon(); }
    const Project& project() const { return editor_->project(); }
    const RoomIndex& index();
    // "012  Chest: Small key", "Layout 2  Two west, tall east".
    std::string title_of(Place place);
    Picture room_picture(int room, double pixels);
    // In the graphics of the room in front.
    Picture brush_picture(const Brush& shown);

    // Posts a command for a place, by default the one in front.
    void post(std::string_view command, JsonObject arguments = {}, std::optional<Place> place = {}) const;
    // Goes there by `dungeon.show`.
    void go(Place place, std::optional<Thing> thing = {}) const;
    void go(int room) const { go({Place::room, room}); }

    RoomCard& main_card();
    // The card of the place in front.
    RoomCard& front_card();
    // Puts a place in front, so that Back returns from it.
    void visit(Place place);
    // Puts a place in front and raises its card. With `own_card`, opens one for it if it has none.
    void show(Place place, bool own_card = false);
    bool can_go_back() const { return !trail_.empty(); }
    void go_back();
    // Goes to a room that was just changed out of sight, so that an undo is never invisible, and says what a save will
    // move. At first, goes to the room in which this ROM was last edited.
    void follow_edits();

    Visibility& visibility(Place place) { return visibility_[{place.type, place.number}]; }
    int layer() const { return list == lower_list ? 1 : 0; }
    void take_brush(const Brush& taken);
    // Draws a panel that may set `preview`, which lasts until that panel is drawn again.
    void previewing(const std::function<void()>& draw);

    Renderer renderer;
    Tool tool = Tool::select;
    Brush brush;
    int brush_size = 1;
    int list = 0;      // where new things go, and whose layer's collision shows
    int tile_type = 1; // what the collision brush paints; -1 erases
    bool grid = false;
    bool collision = false;
    bool animate = false;
    bool renaming = false;  // the inspector's name field takes the keyboard
    bool finding = false;   // likewise the room list's search
    bool replacing = false; // the card in front opens its dialog for copying a room
    int framings = 0;       // how often F was pressed, for the map under the mouse
    // Rooms or Entrances, if only the inspector has had the keyboard since.
    const char* list_in_use = nullptr;
    std::optional<ChosenTile> tile;
    FieldPreview preview;

private:
    std::shared_ptr<RoomCard> own_card_of(Place place);

    DungeonEditor* editor_ = nullptr;
    RoomIndex index_;
    Thumbnails thumbnails_;
    std::map<std::pair<Place::Type, int>, Visibility> visibility_;
    std::shared_ptr<RoomCard> main_card_;
    std::vector<std::weak_ptr<RoomCard>> own_cards_; // each lives as long as its panel
    std::vector<Place> trail_;
    Revisions followed_;
    bool has_opened_ = false;
};

} // namespace diorama::dungeon
