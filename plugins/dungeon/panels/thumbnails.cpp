#include "panels/thumbnails.hpp"

#include "engine/doors.hpp"
#include "engine/painter.hpp"
#include "model/edits.hpp"
#include "model/labels.hpp"

#include <mutex>

namespace diorama::dungeon {

// Workers borrow a renderer each, so that its graphics stay cached from one picture to the next.
class Thumbnails::Renderers {
public:
    Bitmap with_one(const std::function<Bitmap(Renderer&)>& draw) {
        std::unique_lock lock(mutex_);
        if (idle_.empty()) idle_.emplace_back();
        Renderer renderer = std::move(idle_.back());
        idle_.pop_back();
        lock.unlock();
        Bitmap bitmap = draw(renderer);
        lock.lock();
        idle_.push_back(std::move(renderer));
        return bitmap;
    }

private:
    std::mutex mutex_;
    std::vector<Renderer> idle_;
};

namespace {

Bitmap sprite_bitmap(Renderer& renderer, const Dungeon& dungeon, const Room& room, std::optional<int> id) {
    if (!id) return {};
    const auto picture = renderer.sprite_picture(dungeon, room, {.id = *id, .x = 8, .y = 8});
    return picture->is_icon ? Bitmap() : picture->bitmap;
}

Bitmap brush_bitmap(Renderer& renderer, const Dungeon& dungeon, const Room& room, const Brush& brush) {
    if (brush.chest_item) {
        if (Bitmap held = renderer.chest_item_picture(dungeon, room, *brush.chest_item); !held.pixels.empty())
            return held;
        return sprite_bitmap(renderer, dungeon, room, sprite_like(names::Table::chest_item, *brush.chest_item));
    }
    Room alone{.id = room.id, .header = room.header};
    switch (brush.kind) {
    case Kind::object: {
        Bitmap picture = renderer.object_picture(dungeon, room, {.id = brush.id, .size = has_size(brush.id) ? 1 : 0});
        // A mask is all clear, and an icon says more than an empty cell.
        if (std::ranges::all_of(picture.pixels, [](Colour pixel) { return pixel >> 24 == 0; })) return {};
        return picture;
    }
    case Kind::door: {
        const names::Entry* entry = names::find(names::Table::door, brush.id);
        return renderer.door_picture(dungeon, room, brush.id,
                                     entry && entry->category == names::exits_category ? south : north);
    }
    case Kind::sprite: return brush.variant ? Bitmap() : sprite_bitmap(renderer, dungeon, room, brush.id);
    case Kind::item: return sprite_bitmap(renderer, dungeon, room, sprite_like(names::Table::pot_item, brush.id));
    case Kind::block: add_thing(alone, Block{.x = 20, .y = 12}); break;
    case Kind::torch: add_thing(alone, Torch{.x = 20, .y = 12, .lit = brush.variant}); break;
    default: return {};
    }
    return paint_things(renderer.draw(dungeon, alone, {.layout = false}));
}

std::string graphics_key(const Revisions& revisions) {
    return fmt::format("{} {}", revisions.palettes, revisions.sheets);
}

} // namespace

Thumbnails::Thumbnails() : renderers_(std::make_shared<Renderers>()) {}

Picture Thumbnails::room(const Dungeon& dungeon, int id, double pixels) {
    int factor = 16;
    while (factor > 1 && room_pixels < pixels * factor) factor /= 2;
    const Revisions& revisions = dungeon.revisions();
    std::string key = fmt::format("{} {} {} {} {} {}", id, factor, revisions.rooms.at(id), revisions.layouts,
                                  revisions.entrances, graphics_key(revisions));
    const Picture picture = rooms_.get(key, [&] {
        return [renderers = renderers_, dungeon, id, factor] {
            return renderers->with_one([&](Renderer& renderer) {
                return shrink(paint(renderer.draw(dungeon, dungeon.room(id), {.sprites = factor < 8})), factor);
            });
        };
    });
    if (picture) last_ready_[id] = std::move(key);
    return picture ? picture : rooms_.find(last_ready_[id]);
}

Picture Thumbnails::brush(const Dungeon& dungeon, const Room& room, int main_blockset, const Brush& brush) {
    const Header& header = room.header;
    const std::string key =
        fmt::format("{} {} {} {} {} {} {} {} {} {} {}", static_cast<int>(brush.kind), brush.id, brush.variant,
                    brush.chest_item.value_or(-1), main_blockset, header.blockset, header.spriteset, header.palette,
                    header.floor_upper, header.floor_lower, graphics_key(dungeon.revisions()));
    return brushes_.get(key, [&] {
        return [renderers = renderers_, dungeon, id = room.id, brush] {
            return renderers->with_one(
                [&](Renderer& renderer) { return brush_bitmap(renderer, dungeon, dungeon.room(id), brush); });
        };
    });
}

} // namespace diorama::dungeon
