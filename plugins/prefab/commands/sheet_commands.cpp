#include "scenery.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

// The image's path among the assets. Empty if it is elsewhere.
std::string among_assets(const ArtFolders& folders, const Path& image) {
    const Path relative = std::filesystem::weakly_canonical(folders.assets / image)
                              .lexically_relative(std::filesystem::weakly_canonical(folders.assets));
    return relative.empty() || *relative.begin() == ".." ? "" : relative.generic_string();
}

struct Slicing {
    std::string metadata; // empty if it does not change
    int columns = 0;
    int rows = 0;
};

// What the call leaves out stays as the metadata has it.
Slicing slicing_of(const Call& call, const Path& metadata_file, const Bitmap& image) {
    const bool is_new = !std::filesystem::exists(metadata_file);
    const std::string before = is_new ? "{\n  \"spriteMode\": \"SINGLE\"\n}" : read_file(metadata_file);
    JsonText text;
    try {
        text = JsonText(before);
        text.root().object();
    } catch (const Error& error) {
        fail("{}: {}", metadata_file.string(), error.what());
    }
    const JsonNode root = text.root();
    SheetGrid grid = SheetGrid::from_json(root["grid"].value());
    const auto read_pair = [&](const char* parameter, int& x, int& y, int least) {
        if (!call.has(parameter)) return;
        JsonArray numbers = call.list(parameter);
        if (numbers.size() == 1) numbers.push_back(Json(numbers[0]));
        const Vec2 pair = point_in(numbers, parameter);
        if (std::min(pair.x, pair.y) < least || std::max(pair.x, pair.y) > bitmap_side_limit)
            fail_usage("--{} must be from {} to {} pixels", parameter, least, bitmap_side_limit);
        x = static_cast<int>(pair.x);
        y = static_cast<int>(pair.y);
    };
    read_pair("cell", grid.width, grid.height, 1);
    read_pair("spacing", grid.spacing_x, grid.spacing_y, 0);
    read_pair("offset", grid.offset_x, grid.offset_y, 0);

    const bool in_cells = !call.flag("whole") && (call.has("cell") || root["spriteMode"].value() == "MULTIPLE");
    Slicing slicing{{}, in_cells ? grid.columns(image) : 1, in_cells ? grid.rows(image) : 1};
    if (slicing.columns * slicing.rows == 0)
        fail("No cell of {} by {} pixels fits in an image of {} by {}", grid.width, grid.height, image.width,
             image.height);
    JsonEdit edit(text);
    edit.set(root, "spriteMode", in_cells ? "MULTIPLE" : "SINGLE");
    if (in_cells && !root["grid"].is_object()) edit.set(root, "grid", grid.as_json());
    else if (in_cells)
        for (const auto& member : grid.as_json()) edit.set(root["grid"], member.key(), member.value());
    if (call.has("pivot")) {
        const Vec2 pivot = point_in(call.json("pivot"), "pivot");
        if (in_cells) edit.set(root, "defaultPivot", JsonObject{{"x", pivot.x}, {"y", pivot.y}});
        if (!in_cells) edit.set(root, "pivotX", pivot.x);
        if (!in_cells) edit.set(root, "pivotY", pivot.y);
    }
    const std::string after = edit.result();
    if (after != before) slicing.metadata = after;
    return slicing;
}

Json finish_slicing(const Call& call, const std::string& image, const Slicing& slicing) {
    Project& project = scene_of(call).project();
    if (!slicing.metadata.empty()) write_file(ArtFolders::of(project).metadata_of(image), slicing.metadata);
    project.workspace().disk_changed();
    const int count = slicing.columns * slicing.rows;
    return JsonObject{{"image", image},
                      {"columns", slicing.columns},
                      {"rows", slicing.rows},
                      {"message", fmt::format("{} has {}.", image, counted(count, "sprite"))}};
}

Json slice_sheet(Call& call) {
    const ArtFolders folders = ArtFolders::of(scene_of(call).project());
    const std::string image = among_assets(folders, call.text("image"));
    if (image.empty())
        fail("{} is not in {}; bring it in with prefab import-sheet", call.text("image"), folders.assets.string());
    const Path file = folders.assets / image;
    return finish_slicing(call, image,
                          slicing_of(call, folders.metadata_of(image), decode_sheet(file, read_file(file))));
}

Json import_sheet(Call& call) {
    const ArtFolders folders = ArtFolders::of(scene_of(call).project());
    const Path source = call.path("image");
    const std::string bytes = read_file(source);
    const std::string image = imported_name(folders, source);
    const Path target = folders.assets / image;
    const bool is_there = std::filesystem::exists(target);
    if (is_there && read_file(target) != bytes) fail("The project has another image called {}; rename this one", image);
    const Slicing slicing = slicing_of(call, folders.metadata_of(image), decode_sheet(source, bytes));
    if (!is_there) write_file(target, bytes, DIORAMA_WRITE_NEW);
    return finish_slicing(call, image, slicing);
}

std::vector<Parameter> slicing_parameters(const Parameter& image) {
    return {image,
            {"cell", Type::list, "A cell's size in pixels, as 16 or 16,32."},
            {"spacing", Type::list, "Pixels between cells."},
            {"offset", Type::list, "Pixels before the first cell."},
            {"pivot", Type::list, "As x,y from 0 to 1, from the bottom left."},
            {"whole", Type::boolean, "Makes the image one sprite."}};
}

} // namespace

Bitmap decode_sheet(const Path& file, std::string_view bytes) try {
    return decode_png(bytes);
} catch (const Error& error) {
    fail("{}: {}", file.string(), error.what());
}

std::string imported_name(const ArtFolders& folders, const Path& image) {
    const std::string name = among_assets(folders, image);
    return name.empty() ? "sprites/" + image.filename().string() : name;
}

void add_sheet_commands() {
    add_asset_kind({"sprite-sheet", "Image", "picture-o", ".png"});
    add_command({.id = "prefab.import-sheet",
                 .title = "Import Sprite Sheet",
                 .help = "Copies a PNG into the project's sprites folder, and slices it if --cell is given.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = slicing_parameters({"image", Type::path, "The PNG file.", required, {}, ".png"}),
                 .run = import_sheet});
    add_command({.id = "prefab.slice",
                 .title = "Slice Sprite Sheet",
                 .help = "Sets how an image of the project is cut into sprites.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = slicing_parameters({"image", Type::text, "Its path among the assets.", required}),
                 .run = slice_sheet});
}

} // namespace diorama::prefab
