#include "scenery.hpp"
#include "sheet_step.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/files.hpp>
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
    std::string before, after; // the metadata; empty for no file
    int columns = 0;
    int rows = 0;
};

// What the call leaves out stays as the metadata has it.
Slicing slicing_of(const Call& call, const Path& metadata_file, const Bitmap& image) {
    const std::string stored = read_metadata(metadata_file);
    const std::string before = std::filesystem::exists(metadata_file) ? stored : "{\n  \"spriteMode\": \"SINGLE\"\n}";
    const JsonText text = naming_errors(metadata_file.string(), [&] {
        JsonText read(before);
        read.root().object();
        return read;
    });
    const JsonNode root = text.root();
    SheetGrid grid = SheetGrid::from_json(root["grid"].value());
    const auto read_pair = [&](const char* parameter, int& x, int& y, int least) {
        if (!call.has(parameter)) return;
        const std::vector<double> numbers = numbers_argument(call, parameter, call.list(parameter).size() == 1 ? 1 : 2);
        const Vec2 pair{numbers.front(), numbers.back()};
        if (std::min(pair.x, pair.y) < least || std::max(pair.x, pair.y) > bitmap_side_limit)
            fail_usage("--{} must be from {} to {} pixels", parameter, least, bitmap_side_limit);
        x = static_cast<int>(pair.x);
        y = static_cast<int>(pair.y);
    };
    read_pair("cell", grid.width, grid.height, 1);
    read_pair("spacing", grid.spacing_x, grid.spacing_y, 0);
    read_pair("offset", grid.offset_x, grid.offset_y, 0);

    const bool in_cells = !call.flag("whole") && (call.has("cell") || root["spriteMode"].value() == "MULTIPLE");
    Slicing slicing{stored, stored, in_cells ? grid.columns(image) : 1, in_cells ? grid.rows(image) : 1};
    if (slicing.columns * slicing.rows == 0)
        fail("No cell of {} by {} pixels fits in an image of {} by {}", grid.width, grid.height, image.width,
             image.height);
    JsonEdit edit(text);
    edit.set(root, "spriteMode", in_cells ? "MULTIPLE" : "SINGLE");
    if (in_cells && !root["grid"].is_object()) edit.set(root, "grid", grid.as_json());
    else if (in_cells)
        for (const auto& member : grid.as_json()) edit.set(root["grid"], member.key(), member.value());
    if (call.has("pivot")) {
        const Vec2 pivot = pair_argument(call, "pivot");
        if (in_cells) edit.set(root, "defaultPivot", JsonObject{{"x", pivot.x}, {"y", pivot.y}});
        if (!in_cells) edit.set(root, "pivotX", pivot.x);
        if (!in_cells) edit.set(root, "pivotY", pivot.y);
    }
    const std::string after = edit.result();
    if (after != before) slicing.after = after;
    return slicing;
}

Json finish_slicing(const Call& call, const std::string& image, const Slicing& slicing) {
    const Project& project = scene_of(call).project();
    const Path file = ArtFolders::of(project).metadata_of(image);
    name_step("Slice " + Path(image).filename().string());
    if (slicing.after != slicing.before && !call.flag("dry-run"))
        call.document().edit(sheet_step(project, file, slicing.before, slicing.after),
                             sheet_step(project, file, slicing.after, slicing.before));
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
    const Path target = inside_project(scene_of(call).project(), folders.assets / image);
    const bool is_there = std::filesystem::exists(target);
    if (is_there && read_file(target) != bytes) fail("The project has another image called {}; rename this one", image);
    const Slicing slicing = slicing_of(call, folders.metadata_of(image), decode_sheet(source, bytes));
    Json result = finish_slicing(call, image, slicing);
    // Last, so that a failure takes the slicing back. Undo leaves the copy, which other scenes may have come to use.
    if (!is_there && !call.flag("dry-run")) write_file(target, bytes, DIORAMA_WRITE_NEW);
    scene_of(call).project().workspace().disk_changed();
    return result;
}

std::vector<Parameter> slicing_parameters(const Parameter& image) {
    return {image,
            {"cell", Type::list, "A cell's size in pixels, as 16 or 16,32."},
            {"spacing", Type::list, "Pixels between cells."},
            {"offset", Type::list, "Pixels before the first cell."},
            {"pivot", Type::list, "As x,y from 0 to 1, from the bottom left."},
            {"whole", Type::boolean, "Makes the image one sprite."},
            {"dry-run", Type::boolean, "Says what would be done, and writes nothing."}};
}

} // namespace

Bitmap decode_sheet(const Path& file, std::string_view bytes) {
    return naming_errors(file.string(), [&] { return decode_png(bytes); });
}

std::string imported_name(const ArtFolders& folders, const Path& image) {
    const std::string name = among_assets(folders, image);
    return name.empty() ? "sprites/" + image.filename().string() : name;
}

void add_sheet_commands() {
    add_asset_kind({"sprite-sheet", "Image", "picture-o", ".png"});
    add_command({.id = "prefab.import-sheet",
                 .title = "Import Sprite Sheet",
                 .help = "Copies a PNG into the project's sprites folder, and slices it if --cell is given. Undo takes "
                         "back the slicing and keeps the copy.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = slicing_parameters({"image", Type::path, "The PNG file.", required, {}, ".png"}),
                 .run = import_sheet});
    add_command(
        {.id = "prefab.slice",
         .title = "Slice Sprite Sheet",
         .help =
             "Sets how an image of the project is cut into sprites. It is written at once, and undo writes it back.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
         .parameters = slicing_parameters({"image", Type::text, "Its path among the assets.", required}),
         .run = slice_sheet});
}

} // namespace diorama::prefab
