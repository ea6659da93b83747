#include "engine/renderer.hpp"

#include "engine/connections.hpp"
#include "engine/doors.hpp"
#include "engine/painter.hpp"
#include "engine/sprite_pictures.hpp"
#include "engine/tags.hpp"
#include "storage/save.hpp"

#include <algorithm>
#include <bitset>

namespace diorama::dungeon {
namespace {

constexpr std::size_t cached_tilesets = 64, cached_poses = 4096;
// Far enough from every edge for objects that climb or reach left.
constexpr int picture_x = 20, picture_y = 24;

Room header_alone(const Room& room) { return {.id = room.id, .header = room.header}; }

void reveal_chests(Header& header) {
    for (int* tag : {&header.tag1, &header.tag2})
        if (reveals_chest(*tag)) *tag = 0;
}

Room shown_part(Room room, const DrawOptions& options) {
    for (int list = 0; list < list_count; ++list)
        if (!options.lists[list]) room.lists[list].clear();
    if (!options.doors) room.doors.clear();
    if (!options.blocks) room.blocks.clear();
    if (!options.torches) room.torches.clear();
    if (options.hidden_chests) reveal_chests(room.header);
    return room;
}

// A ROM that cannot grow takes larger sheets only where its project file allows. This image is never saved, so any
// bank that is one byte throughout will do.
Bytes image_with_graphics(const Dungeon& dungeon) {
    Project lenient;
    const ByteView rom = dungeon.rom();
    for (int bank = mebibyte; rom.size() == rom_size_limit && bank < rom_size_limit; bank += bank_size)
        if (std::ranges::count(rom.subspan(bank, bank_size), rom[bank]) == bank_size)
            lenient.free.push_back({bank, bank + bank_size});
    return build_image(dungeon.without_room_edits(), lenient).rom;
}

} // namespace

ObjectList layout_of(const Dungeon& dungeon, const Room& room) {
    const std::vector<ObjectList>& layouts = dungeon.globals().layouts;
    return room.header.layout < std::ssize(layouts) ? layouts[room.header.layout] : ObjectList();
}

class Renderer::State {
public:
    explicit State(const Dungeon& dungeon) : dungeon_(dungeon) {}

    bool is_of(const Dungeon& dungeon) const { return &dungeon.source() == &dungeon_.source(); }

    void follow(const Dungeon& dungeon) {
        const Globals &now = dungeon.globals(), &before = dungeon_.globals();
        const bool new_sheets = dungeon.edited_sheets() != dungeon_.edited_sheets();
        const bool new_colours =
            &now != &before && (now.palettes != before.palettes || now.palette_sets != before.palette_sets);
        if (new_sheets) {
            tilesets_.clear();
            sprite_tiles_.clear();
        }
        if (&now != &before || dungeon.revisions().any != dungeon_.revisions().any) entrances_.reset();
        dungeon_ = dungeon;
        if (game_ && !new_sheets && !new_colours) return;
        // Rooms and layouts are served from the model; the code finds colours and graphics only in an image.
        const Globals& opened = dungeon.opened_globals();
        if (dungeon.edited_sheets().empty() && now.palettes == opened.palettes &&
            now.palette_sets == opened.palette_sets)
            game_.emplace(dungeon.rom());
        else game_.emplace(image_with_graphics(dungeon));
    }

    Drawing draw(const Room& room, const ObjectList& layout, const DrawOptions& options, bool has_neighbours = true) {
        Visit visit = visit_to(room, options);
        visit.has_neighbours = has_neighbours;
        Drawing drawing = game_->load_room(dungeon_, room, layout, visit);
        const auto note = [&](const Outcome& outcome, std::string_view culprit, std::string_view code) {
            if (!outcome && !drawing.fault)
                drawing.fault = {fmt::format("{} {}", culprit, failure_text(outcome, code))};
        };
        if (options.collision) {
            note(game_->load_collision(drawing), "The room's mix of objects", "collision");
            for (const auto& [cell, type] : room.collision)
                if (cell >= 0 && cell < room_cells) drawing.collision[cell] = type;
        }
        // Code that ran wild may have overwritten what the graphics depend on.
        if (drawing.fault || std::ranges::any_of(drawing.footprints, &Footprint::corrupts)) load_bare(room, visit);
        note(game_->load_palettes(drawing), "The room's palette set", "palette");
        const LoadedTileset& loaded = tileset();
        drawing.tileset = loaded.tileset;
        note(loaded.outcome, "A sheet of the room's blockset or sprite set", "graphics");
        if (options.sprites) add_sprites(drawing, room, options.dark_world);
        return drawing;
    }

    Bitmap chest_item_picture(const Room& room, int item) {
        Drawing bare = load_bare(room, visit_to(room, {}));
        if (!game_->load_palettes(bare)) return {};
        const auto tiles = std::make_unique<SpriteTiles>();
        const SpritePose parts = game_->pose_item(item, *tiles, bare.palette);
        SpritePicture picture = picture_sprite({}, parts, *tiles, bare.palette);
        return picture.is_icon ? Bitmap() : std::move(picture.bitmap);
    }

    SpriteFit sprite_fit(const Room& room, const Sprite& sprite) {
        const SpritePose& parts = pose(room.id, sprite, false);
        const std::array<int, 4> loaded = game_->sprite_sheets(room.header.spriteset);
        SpriteFit fit = parts.empty() ? SpriteFit::unknown : SpriteFit::fits;
        for (const SpritePart& part : parts) {
            if (part.tile < 0x100) continue;
            const int slot = (part.tile - 0x100) / 64;
            const std::bitset<256>& known = sheets_seen_with(sprite.id)[slot];
            if (known.none() || loaded[slot] == 0) fit = SpriteFit::unknown;
            else if (!known[loaded[slot]]) return SpriteFit::lacks_graphics;
        }
        return fit;
    }

private:
    struct LoadedTileset {
        std::shared_ptr<const Tileset> tileset;
        Outcome outcome;
    };
    using SheetsBySlot = std::array<std::bitset<256>, 4>;

    Visit visit_to(const Room& room, const DrawOptions& options) {
        if (!entrances_) entrances_ = nearest_entrances(dungeon_);
        Visit visit{
            .main_blockset = room.header.blockset, .cleared = options.cleared, .dark_world = options.dark_world};
        if (const int nearest = entrances_->at(room.id); nearest >= 0) {
            visit.main_blockset = dungeon_.globals().entrances[nearest].blockset;
            visit.dungeon = dungeon_.globals().entrances[nearest].dungeon;
        }
        visit.main_blockset = options.main_blockset.value_or(visit.main_blockset);
        return visit;
    }

    Drawing load_bare(const Room& room, const Visit& visit) {
        Room bare = header_alone(room);
        bare.header.layout = 0;
        return game_->load_room(dungeon_, bare, {}, visit);
    }

    const LoadedTileset& tileset() {
        const unsigned key = game_->tileset_key();
        if (const auto found = tilesets_.find(key); found != tilesets_.end()) return found->second;
        if (tilesets_.size() == cached_tilesets) tilesets_.clear();
        const auto tileset = std::make_shared<Tileset>();
        const Outcome outcome = game_->load_tileset(*tileset);
        return tilesets_[key] = {tileset, outcome};
    }

    void add_sprites(Drawing& drawing, const Room& room, bool dark_world) {
        if (room.sprites.empty()) return;
        const auto [tiles, is_new] = sprite_tiles_.try_emplace(room.header.spriteset);
        if (is_new) game_->load_sprite_tiles(tiles->second);
        for (const Sprite& sprite : room.sprites) {
            const auto picture = std::make_shared<SpritePicture>(
                picture_sprite(sprite, pose(room.id, sprite, dark_world), tiles->second, drawing.palette));
            drawing.sprites.push_back(
                {{16 * sprite.x + picture->offset.x, 16 * sprite.y + picture->offset.y}, sprite.layer, picture});
        }
    }

    const SpritePose& pose(int room, const Sprite& sprite, bool dark_world) {
        // Some sprites take their kind from the room, or from whether their column or row is odd.
        const Sprite staged{sprite.id, 14 + sprite.x % 2, 14 + sprite.y % 2, 0, sprite.subtype};
        const std::array key{room, staged.id, staged.x, staged.y, staged.subtype, sprite.overlord, int{dark_world}};
        if (const auto found = poses_.find(key); found != poses_.end()) return found->second;
        if (poses_.size() == cached_poses) poses_.clear();
        return poses_[key] = sprite.overlord ? SpritePose() : game_->pose_sprite(dungeon_, room, staged, dark_world);
    }

    const SheetsBySlot& sheets_seen_with(int sprite_id) {
        if (sheets_seen_.empty()) {
            sheets_seen_.resize(256);
            for (int id = 0; id < room_count; ++id) {
                const Room& room = dungeon_.opened_room(id);
                const std::array<int, 4> sheets = game_->sprite_sheets(room.header.spriteset);
                for (const Sprite& sprite : room.sprites)
                    for (std::size_t slot = 0; slot < sheets.size(); ++slot)
                        if (!sprite.overlord && sheets[slot] != 0) sheets_seen_[sprite.id][slot].set(sheets[slot]);
            }
        }
        return sheets_seen_.at(sprite_id);
    }

    Dungeon dungeon_;
    std::optional<Game> game_;
    std::optional<NearestEntrances> entrances_;
    std::map<unsigned, LoadedTileset> tilesets_;
    std::map<int, SpriteTiles> sprite_tiles_;
    std::map<std::array<int, 7>, SpritePose> poses_;
    std::vector<SheetsBySlot> sheets_seen_;
};

Renderer::Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Renderer::State& Renderer::state_for(const Dungeon& dungeon) {
    if (!state_ || !state_->is_of(dungeon)) state_ = std::make_unique<State>(dungeon);
    state_->follow(dungeon);
    return *state_;
}

Drawing Renderer::draw(const Dungeon& dungeon, const Room& room, const DrawOptions& options) {
    return state_for(dungeon).draw(shown_part(room, options), options.layout ? layout_of(dungeon, room) : ObjectList(),
                                   options);
}

Drawing Renderer::draw(const Dungeon& dungeon, Place place, const Room& contents, int backdrop,
                       const DrawOptions& options) {
    if (place.type == Place::room) return draw(dungeon, contents, options);
    const Room& behind = dungeon.room(backdrop);
    Room room = header_alone(behind);
    room.lists[0] = contents.lists[0];
    ObjectList ground;
    if (place.type == Place::overlay) {
        ground = layout_of(dungeon, behind);
        for (const int list : {0, 2}) ground.insert(ground.end(), behind.lists[list].begin(), behind.lists[list].end());
    }
    if (place.type == Place::overlay && place.number != water_overlay) {
        // The game draws each entry as a square of 4 tiles: a hole, or else the room's floor.
        constexpr int hole = 0x0A4, floor_patch = 0x0C4;
        for (Object& entry : room.lists[0]) entry = {entry.id == hole ? hole : floor_patch, entry.x, entry.y};
    }
    return state_for(dungeon).draw(room, ground, options);
}

Bitmap Renderer::object_picture(const Dungeon& dungeon, const Room& room, const Object& object, bool dark_world) {
    Room alone = header_alone(room);
    alone.lists[0] = {{object.id, picture_x, picture_y, object.size}};
    return paint_things(draw(dungeon, alone, {.dark_world = dark_world, .hidden_chests = true, .layout = false}));
}

Bitmap Renderer::door_picture(const Dungeon& dungeon, const Room& room, int type, int direction) {
    Room alone = header_alone(room);
    alone.doors = {{type, direction, direction == north || direction == west ? 1 : 7}};
    return paint_things(state_for(dungeon).draw(alone, {}, {}, false));
}

Bitmap Renderer::chest_item_picture(const Dungeon& dungeon, const Room& room, int item) {
    return state_for(dungeon).chest_item_picture(room, item);
}

std::shared_ptr<const SpritePicture> Renderer::sprite_picture(const Dungeon& dungeon, const Room& room,
                                                              const Sprite& sprite, bool dark_world) {
    Room alone = header_alone(room);
    alone.sprites = {sprite};
    return draw(dungeon, alone, {.dark_world = dark_world, .sprites = true, .layout = false}).sprites[0].picture;
}

SpriteFit Renderer::sprite_fit(const Dungeon& dungeon, const Room& room, const Sprite& sprite) {
    return state_for(dungeon).sprite_fit(room, sprite);
}

} // namespace diorama::dungeon
