// A project's images, cut into sprites by their metadata.
#pragma once

#include "draw_list.hpp"
#include "model/project.hpp"

#include <diorama/kit/read_file.hpp>

#include <map>
#include <optional>

namespace diorama::prefab {

// Where a project keeps what is drawn.
struct ArtFolders {
    Path data; // holds .metadata and config
    Path assets;

    static ArtFolders of(const Project& project);
    Path metadata_of(std::string_view image) const { return data / ".metadata" / (std::string(image) + ".meta"); }
};

struct SheetGrid {
    int width = 16;
    int height = 16;
    int spacing_x = 0;
    int spacing_y = 0;
    int offset_x = 0;
    int offset_y = 0;

    static SheetGrid from_json(const Json& grid);
    JsonObject as_json() const;
    int columns(const Bitmap& image) const;
    int rows(const Bitmap& image) const;
    // In pixels from the top left. The image must have a column.
    Box cell(const Bitmap& image, int index) const;
};

struct Sheet {
    Texture texture;
    Json metadata;
    std::optional<SheetGrid> grid;
    std::string problem; // why it could not be read

    int cell_count() const { return grid ? grid->columns(texture.bitmap) * grid->rows(texture.bitmap) : 0; }
};

inline constexpr Colour missing_colour = rgb(0xD94FC0);

struct Sprite {
    const Texture* texture = nullptr;
    Box source;
    Vec2 pivot{0.5, 0.5}; // from the bottom left
    Vec2 size{1, 1};      // in units
    Vec2 border_before;   // for nine slices, in pixels: left and top
    Vec2 border_after;    // right and bottom
    std::string problem;  // why it shows as a chequered square
    Colour mean_colour = missing_colour;

    Patch standing_at(const Pose& pose) const {
        const Vec2 right = pose.angle == 0 ? Vec2{1, 0} : rotated({1, 0}, pose.angle);
        Patch patch{pose.position, right * (size.x * pose.scale.x), Vec2{right.y, -right.x} * (size.y * pose.scale.y)};
        patch.corner = patch.at({-pivot.x, pivot.y - 1});
        return patch;
    }
    Quad on(const Patch& patch, Colour tint = untinted) const { return {patch, texture, source, tint}; }
};

// "CLASS:path#cell", where only the path is needed.
struct SpriteReference {
    std::string_view type;
    std::string_view path;
    std::string_view cell;

    explicit SpriteReference(std::string_view text);
    // Without its class.
    std::string bare() const { return std::string(path) + (cell.empty() ? "" : "#") + std::string(cell); }
    // Without its folder too.
    std::string name() const { return Path(bare()).filename().string(); }
};

struct RenderSettings {
    double pixels_per_unit = 16;
    double camera_size = 7.5;
    Colour background = rgb(0x292929);
    std::string problem; // why the project's own could not be read
};

// Reads each file once, when it is first asked for. What it returns lasts as long as it does.
class SpriteLibrary {
public:
    explicit SpriteLibrary(ArtFolders folders);

    const ArtFolders& folders() const { return folders_; }
    const RenderSettings& settings() const { return settings_; }
    const Sheet& sheet(std::string_view path);
    // Null if the reference is empty.
    const Sprite* sprite(std::string_view reference);
    // The same for a field's value, which older files write as an object.
    const Sprite* sprite_in(const Json& value);
    // Whether a file has changed since it was read.
    bool is_stale() const;
    // Whether any sprite asked for so far cannot be drawn.
    bool has_problems() const { return has_problems_; }

private:
    Path noted(const Path& file);
    Sheet read_sheet(std::string path);
    Sprite cut(const SpriteReference& reference);

    ArtFolders folders_;
    RenderSettings settings_;
    Texture missing_;
    bool has_problems_ = false;
    std::map<Path, std::filesystem::file_time_type> read_at_;
    std::map<std::string, Sheet, std::less<>> sheets_;
    std::map<std::string, Sprite, std::less<>> sprites_;
};

} // namespace diorama::prefab
