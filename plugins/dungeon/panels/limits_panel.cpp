#include "panels/parts.hpp"

namespace diorama::dungeon {
namespace {

// The title has a line to itself, since most are too long for a field's label.
void draw_meters(const std::vector<Meter>& meters) {
    for (const Meter& meter : meters) {
        const Box bounds = ui::area(meter.title, {0, 26}).bounds();
        ui::tooltip(fmt::format("{}: {} {}", meter.title, std::abs(meter.limit - meter.used),
                                meter.used > meter.limit ? "too many" : "left"));
        const std::string count = fmt::format("{} / {}", meter.used, meter.limit);
        const double share = static_cast<double>(meter.used) / std::max(1, meter.limit);
        std::uint32_t colour = share >= 0.9 ? DIORAMA_COLOUR_WARNING : DIORAMA_COLOUR_ACCENT;
        if (share > 1) colour = DIORAMA_COLOUR_ERROR;
        const double count_width = canvas::measure(count).x;
        const Colour ink = canvas::theme(meter.used == 0 ? DIORAMA_COLOUR_DIM : DIORAMA_COLOUR_TEXT);
        canvas::text(bounds.min, meter.title, ink, 0, 0, bounds.size().x - count_width - 8);
        canvas::text({bounds.max.x - count_width, bounds.min.y}, count, ink);
        Box bar{{bounds.min.x, bounds.max.y - 6}, {bounds.max.x, bounds.max.y - 2}};
        canvas::fill(bar, canvas::theme(DIORAMA_COLOUR_RAISED), 2);
        bar.max.x = bar.min.x + bar.size().x * std::min(share, 1.0);
        if (meter.used > 0) canvas::fill(bar, canvas::theme(colour), 2);
        ui::mark(meter.title + ": " + count, bounds);
    }
}

} // namespace

void draw_limits(Workspace& workspace) {
    DungeonEditor& editor = workspace.editor();
    if (const auto open = ui::section("In room " + room_number(editor.room()), "square-o"))
        draw_meters(room_meters(workspace.dungeon().room(editor.room())));
    if (const auto open = ui::section("In the ROM", "microchip")) draw_meters(editor.space());
}

} // namespace diorama::dungeon
