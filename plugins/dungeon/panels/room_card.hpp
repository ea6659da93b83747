// A toolbar over the canvas of one room, layout or overlay.
#pragma once

#include "panels/gestures.hpp"

namespace diorama::dungeon {

class RoomCard {
public:
    RoomCard(Place place, std::string panel);

    Place place() const { return place_; }
    const std::string& panel() const { return panel_; }
    void turn_to(Place place);
    void draw(Workspace& workspace);

    Viewport& viewport() { return viewport_; }

    // Fits the selection, or the room if there is none.
    void frame_selection() { next_look_ = NextLook::frame; }
    // Pans to the selection, or else to the chosen tile, if it is out of sight.
    void reveal_selection() { next_look_ = NextLook::reveal; }

private:
    enum class NextLook { stay, frame, reveal };

    void move_camera(const CardFrame& frame);
    void draw_marks(const CardFrame& frame, const std::optional<Proposal>& proposal) const;
    void choose_tile(const CardFrame& frame);
    void draw_context_menu(const CardFrame& frame) const;

    Place place_;
    std::string panel_;
    Viewport viewport_{{.y_up = false, .whole_pixels = true, .min_zoom = 0.25, .max_zoom = 16}};
    RoomScene scene_;
    Gestures gestures_;
    NextLook next_look_ = NextLook::stay;
    std::optional<Place> pressed_in_;
    Things under_menu_;
    std::optional<Offset> menu_tile_;
};

void draw_room_toolbar(Workspace& workspace, RoomCard& card);

} // namespace diorama::dungeon
