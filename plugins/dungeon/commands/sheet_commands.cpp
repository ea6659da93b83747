#include "commands/picture_commands.hpp"

#include "commands/arguments.hpp"
#include "engine/drawing.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

#include <algorithm>

namespace diorama::dungeon {
namespace {

// For each colour index. The first is transparent.
using SheetColours = std::vector<Colour>;

SheetColours sheet_colours(const Call& call, int sheet) {
    const int count = 1 << sheet_depth(sheet);
    SheetColours colours(count);
    for (int index = 1; index < count; ++index) {
        if (call.has("palette")) {
            const Palette& palette = call.editor<DungeonEditor>().dungeon().globals().palettes.at(
                call.integer("palette", 0, palette_count - 1));
            const int first =
                call.integer("row", 0, palette_rows - 1) * palette_columns + 8 * call.integer("half", 0, 1);
            colours[index] = screen_colour(palette[first + index - 1]);
        } else {
            const unsigned grey = 255 * (index - 1) / (count - 2);
            colours[index] = rgba(grey, grey, grey);
        }
    }
    return colours;
}

Bitmap sheet_bitmap(ByteView plain, int sheet, const SheetColours& colours) {
    const Bytes indices = sheet_pixels(plain, sheet_depth(sheet));
    Bitmap bitmap(sheet_width, static_cast<int>(indices.size()) / sheet_width);
    std::ranges::transform(indices, bitmap.pixels.begin(), [&](int index) { return colours[index]; });
    return bitmap;
}

// Paint programs shift colours a little, and the console has only 5 bits a channel.
std::optional<int> index_of_colour(Colour colour, const SheetColours& colours, int before) {
    if (colour >> 24 < 128) return 0;
    const auto distance = [&](int index) {
        int most = 0;
        for (const int shift : {0, 8, 16})
            most = std::max(most, std::abs(static_cast<int>(colour >> shift & 255) -
                                           static_cast<int>(colours[index] >> shift & 255)));
        return most;
    };
    // A palette may hold one colour twice, and then an unchanged pixel must keep its index.
    int best = std::max(before, 1);
    for (int index = 1; index < std::ssize(colours); ++index)
        if (distance(index) < distance(best)) best = index;
    return distance(best) <= 8 ? std::optional(best) : std::nullopt;
}

Bytes sheet_from_picture(const Call& call, const Path& file, int sheet) {
    Bytes plain = call.editor<DungeonEditor>().dungeon().sheet(sheet);
    Bytes indices = sheet_pixels(plain, sheet_depth(sheet));
    const SheetColours colours = sheet_colours(call, sheet);
    parse_file(file, [&](const std::string& png) {
        const Bitmap bitmap = decode_png(png);
        if (bitmap.width != sheet_width || bitmap.pixels.size() != indices.size())
            fail("it is {} by {} pixels, and sheet 0x{:02X} is {} by {}", bitmap.width, bitmap.height, sheet,
                 sheet_width, indices.size() / sheet_width);
        for (std::size_t at = 0; at < indices.size(); ++at) {
            const std::optional<int> index = index_of_colour(bitmap.pixels[at], colours, indices[at]);
            if (!index)
                fail("the pixel at {}, {} is none of the sheet's {} colours. Use only those of the exported picture, "
                     "and give the same --palette, --row and --half",
                     at % sheet_width, at / sheet_width, colours.size() - 1);
            indices[at] = *index;
        }
    });
    set_sheet_pixels(plain, sheet_depth(sheet), indices);
    return plain;
}

std::string sheet_file_name(int sheet) { return fmt::format("sheet-{:02X}.png", sheet); }

std::optional<int> sheet_named_by(const Path& file) {
    const std::string name = lower_case(file.filename().string());
    for (int sheet = 0; sheet < sheet_count; ++sheet)
        if (name == lower_case(sheet_file_name(sheet))) return sheet;
    return std::nullopt;
}

Json export_sheets(Call& call) {
    const Dungeon& dungeon = call.editor<DungeonEditor>().dungeon();
    const Path out = out_argument(call);
    const bool to_folder = !call.has("sheet") || is_directory(out);
    const auto write = [&](int sheet, const Bytes& plain) {
        const std::string png = encode_png(sheet_bitmap(plain, sheet, sheet_colours(call, sheet)));
        if (to_folder) write_into(out, sheet_file_name(sheet), png);
        else write_file(out, png);
    };
    JsonArray skipped;
    if (call.has("sheet")) {
        const int sheet = call.integer("sheet", 0, sheet_count - 1);
        write(sheet, dungeon.sheet(sheet));
    } else {
        for (int sheet = 0; sheet < sheet_count; ++sheet) {
            checkpoint(sheet, sheet_count);
            std::optional<Bytes> plain;
            try {
                plain = dungeon.sheet(sheet);
            } catch (const Error& damage) {
                skipped.push_back(JsonObject{{"sheet", sheet}, {"message", damage.what()}});
            }
            if (plain) write(sheet, *plain);
        }
    }
    const std::size_t written = call.has("sheet") ? 1 : sheet_count - skipped.size();
    std::string message = fmt::format("Wrote {} to {}", counted(written, "sheet"), out.filename().string());
    if (!skipped.empty()) message += fmt::format("; {} could not be read", skipped.size());
    return JsonObject{
        {"out", out.string()}, {"sheets", written}, {"skipped", std::move(skipped)}, {"message", message}};
}

Json import_sheets(Call& call) {
    auto& editor = call.editor<DungeonEditor>();
    const Path from = call.path("from");
    std::map<int, Path> files;
    if (is_directory(from)) {
        for (const auto& entry : std::filesystem::directory_iterator(from))
            if (const std::optional<int> sheet = sheet_named_by(entry.path())) files[*sheet] = entry.path();
        if (call.has("sheet"))
            std::erase_if(files, [&](const auto& file) { return file.first != call.integer("sheet"); });
        if (files.empty()) fail("{} holds no picture to import. Their names are like sheet-1A.png", from.string());
    } else {
        const std::optional<int> sheet =
            call.has("sheet") ? call.integer("sheet", 0, sheet_count - 1) : sheet_named_by(from);
        if (!sheet)
            fail_usage("--sheet is required, since {} is not named like sheet-1A.png", from.filename().string());
        files[*sheet] = from;
    }
    Change change;
    JsonArray changed;
    for (const auto& [sheet, file] : files) {
        checkpoint(sheet, sheet_count);
        Bytes plain = sheet_from_picture(call, file, sheet);
        if (plain == editor.dungeon().sheet(sheet)) continue;
        change.sheets[sheet] = std::move(plain);
        changed.push_back(sheet);
    }
    editor.commit(std::move(change));
    const std::string message =
        changed.empty() ? "No sheet differs from the ROM's" : "Imported " + counted(changed.size(), "sheet");
    return JsonObject{{"changed", std::move(changed)}, {"message", message}};
}

std::vector<Parameter> sheet_parameters(Parameter path) {
    return {std::move(path),
            id_parameter("sheet", "Only this sheet, 0 to 0xDE"),
            id_parameter("palette", "A dungeon palette, 0 to 0x13; else greys"),
            {"row", Type::integer, "The palette's row, 0 to 5", 0, "0"},
            {"half", Type::integer, "0 for the row's colours 1 to 7, and 1 for 9 to 15", 0, "0"}};
}

} // namespace

void add_sheet_commands() {
    add_command(
        {.id = "dungeon.export-sheets",
         .title = "Graphics Sheets as PNG…",
         .help = "Writes the graphics sheets as PNG files, 128 pixels wide, for a paint program.",
         .kinds = document_kind,
         .parameters = sheet_parameters({"out", Type::output_path, "A folder, or a PNG file for one sheet", required}),
         .menus = "File/Export:2",
         .icon = "th",
         .run = export_sheets});
    add_command({.id = "dungeon.import-sheets",
                 .title = "Graphics Sheets from PNG…",
                 .help = "Replaces graphics sheets with pictures like the exported ones.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_EDITS,
                 .parameters = sheet_parameters({"from", Type::path, "A PNG file, or a folder of them", required}),
                 .menus = "File/Import:2",
                 .icon = "th",
                 .run = import_sheets});
}

} // namespace diorama::dungeon
