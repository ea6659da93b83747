#include "panels/room_scene.hpp"

#include "engine/doors.hpp"
#include "model/camera.hpp"

namespace diorama::dungeon {
namespace {

std::map<Thing, Entrance> arrivals_after(const Globals& globals, int room, const std::map<Thing, Entrance>& moved) {
    std::map<Thing, Entrance> found = moved;
    found.merge(arrivals_in(globals, room));
    std::erase_if(found, [&](const auto& arrival) { return arrival.second.room != room; });
    return found;
}

Box box_at(Pixel corner, int width, int height) {
    const Vec2 min{static_cast<double>(corner.x), static_cast<double>(corner.y)};
    return {min, min + Vec2{static_cast<double>(width), static_cast<double>(height)}};
}

} // namespace

void RoomScene::show(Workspace& workspace, Place place, const Room& room, const std::map<Thing, Entrance>& moved) {
    const Dungeon& dungeon = workspace.dungeon();
    Visibility wanted = workspace.visibility(place);
    wanted.draw.collision = workspace.collision || workspace.tool == Tool::paint;
    if (workspace.animate) {
        const double steps = ui::frame().time / animation_step_seconds;
        wanted.look.frame = static_cast<int>(std::fmod(steps, animation_frames));
        redraw((std::floor(steps) + 1 - steps) * animation_step_seconds);
    }
    const int backdrop = place.type == Place::room ? place.number : workspace.editor().room();
    auto colour = workspace.preview.colour;
    if (colour && dungeon.palette_of(dungeon.room(backdrop).header.palette) != colour->palette) colour.reset();

    const bool stale = revision_ != dungeon.revisions().any || place != place_ || room != room_ ||
                       wanted.draw != visibility_.draw || colour != colour_;
    if (stale) {
        drawing_ = workspace.renderer.draw(dungeon, place, room, backdrop, wanted.draw);
        if (colour) // a dungeon palette fills rows 2-7 from their second colour
            drawing_.palette.at((2 + colour->index / palette_columns) * 16 + 1 + colour->index % palette_columns) =
                colour->word;
        revision_ = dungeon.revisions().any;
        place_ = place;
        room_ = room;
        colour_ = colour;
    }
    if ((stale || wanted.look != visibility_.look) && painter_.paint(drawing_, wanted.look)) image_is_sharp_.reset();
    visibility_ = wanted;
    arrivals_.clear();
    if (place.type == Place::room && wanted.entrances)
        arrivals_ = arrivals_after(dungeon.globals(), place.number, moved);
}

const diorama::Image& RoomScene::image(bool magnified) {
    if (std::exchange(image_is_sharp_, magnified) != magnified)
        image_.set(painter_.bitmap(), magnified ? DIORAMA_IMAGE_SHARP : 0);
    return image_;
}

Box RoomScene::bounds(Thing thing) const {
    if (is_arrival(thing)) {
        const auto found = arrivals_.find(thing);
        if (found == arrivals_.end()) return {};
        const Pixel head = room_place(found->second);
        return box_at({head.x, head.y + tile_pixels}, 16, 16);
    }
    if (!holds(room_, thing) || !visibility_.shows(room_, thing)) return {};
    if (thing.kind == Kind::item) return pixels_of({room_.items[thing.index].x, room_.items[thing.index].y, 2, 2});
    if (thing.kind == Kind::sprite) {
        if (thing.index >= std::ssize(drawing_.sprites)) return {};
        const PlacedSprite& sprite = drawing_.sprites[thing.index];
        return box_at(sprite.at, sprite.picture->bitmap.width, sprite.picture->bitmap.height);
    }
    const Footprint* footprint = drawing_.footprint(thing);
    return footprint && (!footprint->blank || visibility_.markers) ? pixels_of(footprint->bounds) : Box();
}

Things RoomScene::at(Vec2 point) const {
    Things found;
    for (const auto& arrival : arrivals_)
        if (bounds(arrival.first).contains(point)) found.push_back(arrival.first);
    if (whole_room.contains(point))
        for (const Thing thing : drawing_.things_at(pixel_at(point), visibility_.look))
            if (!bounds(thing).empty()) found.push_back(thing);
    // A marker comes after the door that it marks, which is what the user sees there.
    const auto is_door = [](Thing thing) { return thing.kind == Kind::door; };
    const auto doors = std::ranges::find_if(found, is_door);
    std::stable_partition(doors, std::find_if_not(doors, found.end(), is_door),
                          [&](Thing thing) { return !is_marker_door(room_.doors[thing.index].type); });
    // An item comes just after the pot that hides it, or first if it lies loose.
    for (int index = 0; index < std::ssize(room_.items); ++index) {
        if (!bounds({Kind::item, index}).contains(point)) continue;
        const auto pot = object_over(room_, room_.items[index]);
        const auto cover = pot ? std::ranges::find(found, *pot) : found.end();
        found.insert(cover == found.end() ? found.begin() : cover + 1, {Kind::item, index});
    }
    return found;
}

Things RoomScene::within(const Box& box) const {
    Things found = all_things(room_);
    for (const auto& arrival : arrivals_) found.push_back(arrival.first);
    std::erase_if(found, [&](Thing thing) {
        const Box covered = bounds(thing);
        // A box drawn on top of a carpet is not meant for the carpet.
        return covered.empty() || !covered.grown(-0.5).overlaps(box) ||
               (covered.contains(box.min) && covered.contains(box.max));
    });
    return found;
}

} // namespace diorama::dungeon
