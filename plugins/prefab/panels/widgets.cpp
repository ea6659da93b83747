#include "widgets.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t brief_length = 60;
constexpr int lined_cell_limit = 256; // each way

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_small_letter(char letter) { return letter >= 'a' && letter <= 'z'; }

} // namespace

std::string field_title(std::string_view name) {
    if (name == "localPosition" || name == "localRotation" || name == "localScale") name.remove_prefix(5);
    std::string title;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool before_word = at + 1 < name.size() && is_small_letter(name[at + 1]);
        if (at > 0 && is_capital(name[at]) &&
            (is_small_letter(name[at - 1]) || (before_word && is_capital(name[at - 1]))))
            title += ' ';
        title += at == 0 && is_small_letter(name[at]) ? static_cast<char>(name[at] - 'a' + 'A') : name[at];
    }
    return title;
}

std::string brief_value(const Json& value) {
    if (value.is_null()) return "none";
    std::string words;
    if (value.is_object() && read_vector(value)) {
        for (const auto& part : value.get_object())
            words += fmt::format("{}{:.4g}", words.empty() ? "" : ", ", number_of(part.value()));
    } else if (value.is_string()) {
        const SpriteReference reference(text_of(value));
        words = reference.type.find(' ') == std::string_view::npos ? reference.bare() : std::string(text_of(value));
    } else {
        words = to_json(value);
    }
    if (words.size() <= brief_length) return words;
    std::size_t end = brief_length;
    while ((words[end] & 0xC0) == 0x80) --end;
    return words.substr(0, end) + "…";
}

std::string override_target(std::string_view node, std::string_view component, std::string_view field) {
    std::string words(short_type(component));
    if (!field.empty()) words += (words.empty() ? "" : ".") + std::string(field);
    return node.empty() ? words : std::string(node) + (words.empty() ? "" : ": ") + words;
}

EntityIcon icon_of(SceneView& view, Entity entity) {
    const Scene& scene = view.scene();
    if (scene.broken(entity)) return {"exclamation-triangle", canvas::theme(DIORAMA_COLOUR_WARNING)};
    if (scene.role(entity) == Role::instance) return {"cube", instance_colour};
    if (scene.locked(entity)) return {"link", faded(instance_colour, 0.75)};
    if (view.display().layer(entity)) return {"th"};
    if (view.display().is_ui(entity)) return {"window-maximize"};
    if (view.display().sprite(entity)) return {"picture-o"};
    return {scene.first_child(entity) == no_entity ? "dot-circle-o" : "folder-o"};
}

std::string sheet_sprite(SpriteLibrary& sprites, const std::string& sheet, Cell place) {
    const Sheet& image = sprites.sheet(sheet);
    return image.grid ? fmt::format("{}#{}", sheet, place.y * image.grid->columns(image.texture.bitmap) + place.x)
                      : sheet;
}

Cell place_in_sheet(SpriteLibrary& sprites, const SpriteReference& reference) {
    const Sheet& image = sprites.sheet(reference.path);
    const std::int64_t index = parse_integer(reference.cell).value_or(0);
    if (!image.grid || index < 0 || index >= image.cell_count()) return {};
    const auto [row, column] = std::div(static_cast<int>(index), image.grid->columns(image.texture.bitmap));
    return {column, row};
}

SheetPointer draw_sheet(const Texture& texture, const std::optional<SheetGrid>& grid, Vec2 room,
                        std::optional<std::pair<Cell, Cell>> chosen) {
    const Bitmap& bitmap = texture.bitmap;
    const SheetGrid cells = grid.value_or(SheetGrid{bitmap.width, bitmap.height});
    double zoom = std::min({room.x / bitmap.width, room.y / bitmap.height, 4.0});
    if (zoom > 2) zoom = std::floor(zoom);
    SheetPointer result{ui::area("Cells", texture.size() * zoom)};
    const View seen{result.pointer.bounds(), result.pointer.bounds().min, {zoom, zoom}};
    canvas::fill(seen.bounds, canvas::theme(DIORAMA_COLOUR_RAISED));
    canvas::image(picture_of(texture, {{0, 0}, texture.size()}).image, seen.bounds);

    const int columns = cells.columns(bitmap);
    const int rows = cells.rows(bitmap);
    if (columns * rows == 0) return result;
    const auto box_of = [&](Cell first, Cell last) {
        return seen.to_screen(Box{cells.cell(bitmap, first.y * columns + first.x).min,
                                  cells.cell(bitmap, last.y * columns + last.x).max});
    };
    const Colour lines = rgba(0, 0, 0, 70);
    for (int column = 0; columns <= lined_cell_limit && column < columns; ++column)
        canvas::outline(box_of({column, 0}, {column, rows - 1}), lines);
    for (int row = 0; rows <= lined_cell_limit && row < rows; ++row)
        canvas::outline(box_of({0, row}, {columns - 1, row}), lines);

    const auto cell_under = [&](Vec2 point) {
        const Vec2 pitch{cells.width + cells.spacing_x + 0.0, cells.height + cells.spacing_y + 0.0};
        const Cell cell = TileGrid::cell_at((seen.to_world(point) - cells.cell(bitmap, 0).min) / pitch);
        return Cell{std::clamp(cell.x, 0, columns - 1), std::clamp(cell.y, 0, rows - 1)};
    };
    result.at = cell_under(result.pointer.position());
    result.pressed_at = cell_under(result.pointer.pressed_at());
    if (result.pointer.hovered()) canvas::outline(box_of(result.at, result.at), faded(canvas::white, 0.8));
    if (chosen) canvas::outline(box_of(chosen->first, chosen->second), canvas::theme(DIORAMA_COLOUR_SELECTION), 2);
    return result;
}

bool choose_sheet(SceneView& view, std::string& sheet, std::uint32_t flags) {
    const auto open = ui::dropdown("Sheet", Path(sheet).filename().string(), flags);
    if (!open) return false;
    const std::string before = sheet;
    const std::vector<std::string>& images = view.images();
    ui::list(images.size(), [&](std::size_t index) {
        if (!ui::row({.label = images[index], .selected = images[index] == sheet}).clicked()) return;
        sheet = images[index];
        ui::close_popup();
    });
    return sheet != before;
}

} // namespace diorama::prefab
