// Pictures of rooms and of what can be put in them, drawn on workers from a snapshot of the data.
#pragma once

#include "engine/renderer.hpp"
#include "panels/brush.hpp"

#include <diorama/kit/thumbnail_grid.hpp>

namespace diorama::dungeon {

class Thumbnails {
public:
    Thumbnails();

    // At least `pixels` across, up to the room's own size. The picture from before an edit stands in until it is ready.
    Picture room(const Dungeon& dungeon, int id, double pixels);
    // In a room's graphics, which the blockset of its entrance completes.
    Picture brush(const Dungeon& dungeon, const Room& room, int main_blockset, const Brush& brush);

private:
    class Renderers;

    std::shared_ptr<Renderers> renderers_;
    ThumbnailCache rooms_{0, std::size_t{32} << 20};
    ThumbnailCache brushes_{DIORAMA_IMAGE_SHARP, std::size_t{16} << 20};
    std::array<std::string, room_count> last_ready_;
};

} // namespace diorama::dungeon
