// The colours of the room in front, and the set that chooses them.
#include "panels/form.hpp"
#include "panels/parts.hpp"

namespace diorama::dungeon {
namespace {

struct PaletteCursor {
    int index = 0;
};

void draw_swatches(const Palette& palette, int& chosen) {
    const double side = std::floor(ui::space().size().x / palette_columns);
    const ui::Pointer pointer = ui::area("Colours", {side * palette_columns, side * palette_rows});
    const auto swatch = [&](int index) {
        const int row = index / palette_columns;
        const Vec2 corner = pointer.bounds().min + Vec2{side * (index % palette_columns), side * row};
        return Box{corner, corner + Vec2{side - 1, side - 1}};
    };
    for (int index = 0; index < std::ssize(palette); ++index) {
        canvas::fill(swatch(index), screen_colour(palette[index]));
        if (ui::wants_marks()) ui::mark(fmt::format("Colour {}", index), swatch(index));
        if (pointer.down() || pointer.pressed())
            if (swatch(index).grown(0.5).contains(pointer.position())) chosen = index;
    }
    if (pointer.hovered()) ui::status("Click: choose the colour to change");
    canvas::outline(swatch(chosen), rgb(0), 3);
    canvas::outline(swatch(chosen), canvas::white, 1.5F);
}

void edit_colour(Workspace& workspace, int palette, int index) {
    const int word = workspace.dungeon().globals().palettes.at(palette).at(index);
    const auto offer = [&](ui::Outcome outcome, int tried) {
        if (outcome || outcome.editing()) workspace.preview.colour = {palette, index, tried};
        if (outcome)
            post_command("dungeon.set-colour", workspace.editor().document(),
                         {{"palette", palette}, {"index", index}, {"colour", tried & 0x7FFF}});
    };
    Colour colour = screen_colour(word);
    const auto picked =
        ui::colour(fmt::format("Row {}, colour {}", 2 + index / palette_columns, 1 + index % palette_columns), colour,
                   DIORAMA_FIELD_OPAQUE);
    offer(picked, static_cast<int>((colour >> 3 & 31) | (colour >> 11 & 31) << 5 | (colour >> 19 & 31) << 10));
    for (const auto& [label, shift] : {std::pair{"Red", 0}, std::pair{"Green", 5}, std::pair{"Blue", 10}}) {
        int level = word >> shift & 31;
        const auto slid = ui::integer(label, level, 0, 31, DIORAMA_FIELD_SLIDER);
        ui::tooltip("The console has 32 levels of each colour");
        offer(slid, (word & ~(31 << shift)) | level << shift);
    }
}

void edit_palettes(Workspace& workspace) {
    const Dungeon& dungeon = workspace.dungeon();
    const int set = dungeon.room(workspace.editor().room()).header.palette;
    if (set >= std::ssize(dungeon.globals().palette_sets))
        return ui::placeholder("tint", "No such palette set",
                               "Choose one of the game's sets in the room's properties.");

    if (const auto palette = dungeon.palette_of(set)) {
        ui::text(fmt::format("Dungeon palette {:02X}", *palette), DIORAMA_TEXT_BOLD);
        int& chosen = workspace.editor().state<PaletteCursor>().index;
        draw_swatches(dungeon.globals().palettes.at(*palette), chosen);
        if (const auto locked = unless_read_only(dungeon, Data::palettes)) edit_colour(workspace, *palette, chosen);
        const auto scope = ui::named("Colours");
        list_sharers(workspace, "palette",
                     [&](const Header& header) { return dungeon.palette_of(header.palette) == palette; });
    } else {
        ui::text("This set points at none of the dungeon palettes.", DIORAMA_TEXT_WARNING);
    }

    const auto open = ui::section(fmt::format("Palette set {:02X}", set), "tint");
    if (!open) return;
    if (const auto locked = unless_read_only(dungeon, Data::palette_sets)) {
        const auto change = [&](std::string_view field, int value) {
            post_command("dungeon.set-palette-set", workspace.editor().document(), {{"id", set}, {field, value}});
        };
        const PaletteSet& values = dungeon.globals().palette_sets[set];
        // The ROM stores twice the palette's number.
        if (int number = values.background / 2;
            ui::integer("Background", number, 0, palette_count - 1, DIORAMA_FIELD_HEX))
            change("background", number * 2);
        ui::tooltip("The dungeon palette that colours the walls and floors");
        const Form<PaletteSet> form(workspace, {values}, [&](const Field<PaletteSet>& field, Entered entered) {
            if (entered.committed) change(field.name, entered.value);
        });
        form.number("Sprites 1", &PaletteSet::sprites1);
        form.number("Sprites 2", &PaletteSet::sprites2);
        form.number("Sprites 3", &PaletteSet::sprites3);
    }
    list_sharers(workspace, "set", [&](const Header& header) { return header.palette == set; });
}

} // namespace

void draw_palette(Workspace& workspace) {
    workspace.previewing([&] { edit_palettes(workspace); });
}

} // namespace diorama::dungeon
