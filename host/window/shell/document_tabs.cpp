// The documents' tabs. When there are too many to read, those near the front one show, and a button lists all.
#include "core/host.hpp"
#include "window/shell/file_browser.hpp"
#include "window/shell/shell.hpp"
#include "window/shell/tab.hpp"

#include <diorama/cpp/ui.hpp>

namespace diorama::host {
namespace {

constexpr std::string_view dragged_document = "diorama.document";
constexpr float narrowest_document_tab = 104;
constexpr float list_button_width = 30;

// Null stands for the start page.
using Tabbed = std::vector<const OpenDocument*>;

std::string tab_title(const OpenDocument* document) { return document ? document->name() : "Start"; }

std::string_view tab_icon(const OpenDocument* document) {
    return !document ? "home" : document->kind ? std::string_view(document->kind->icon) : "file-o";
}

void bring_to_front(const OpenDocument* document) {
    after_frame([handle = document ? document->handle : 0] { the().documents.activate(the().documents.find(handle)); });
}

void draw_document_list(const Tabbed& all, ImVec2 corner) {
    widgets::move_to(corner);
    if (ui::icon_button("All Documents", "angle-down")) ui::open_popup("All Documents");
    const auto popup = ui::popup("All Documents", 300);
    if (!popup) return;
    ui::list(all.size(), [&](std::size_t index) {
        const auto events = ui::row({.label = tab_title(all[index]),
                                     .icon = tab_icon(all[index]),
                                     .detail = all[index] && all[index]->modified() ? "unsaved" : "",
                                     .key = index + 1,
                                     .selected = all[index] == the().documents.active()});
        if (!events.clicked()) return;
        bring_to_front(all[index]);
        ui::close_popup();
    });
}

void move_tab(const Tabbed& all, diorama_document moved, std::size_t onto) {
    const auto from = std::find(all.begin(), all.end(), the().documents.find(moved));
    if (from < all.begin() + static_cast<std::ptrdiff_t>(onto)) ++onto;
    the().documents.move_before(moved, onto < all.size() ? all[onto]->handle : 0);
}

} // namespace

void draw_document_tabs(Shell& shell, ImRect room) {
    Tabbed all{nullptr};
    for (const diorama_document handle : the().documents.handles())
        if (const OpenDocument& document = the().documents.get(handle); document.shown) all.push_back(&document);
    const auto named = ui::named("Documents");
    const auto fitting = static_cast<std::size_t>(std::max(1.0F, room.GetWidth() / narrowest_document_tab));
    const std::size_t count = std::min(all.size(), fitting);
    if (count < all.size()) {
        room.Max.x -= list_button_width;
        draw_document_list(all, {room.Max.x + 4, room.Min.y + 2});
    }
    const auto front =
        static_cast<std::size_t>(std::find(all.begin(), all.end(), the().documents.active()) - all.begin());
    const std::size_t first = shell.first_tab =
        std::min(std::clamp(shell.first_tab, std::max(front + 1, count) - count, front), all.size() - count);

    std::vector<std::string> titles(count);
    std::vector<Tab> tabs;
    for (std::size_t index = 0; index < count; ++index) {
        const OpenDocument* document = all[first + index];
        const bool in_front = first + index == front;
        tabs.push_back({titles[index] = tab_title(document), tab_icon(document), document ? document->handle : 0,
                        in_front, document != nullptr, document && document->modified(), in_front});
    }
    const std::vector<float> widths = fit_tabs(tabs, room.GetWidth());
    float x = room.Min.x;
    for (std::size_t index = 0; index < count; x += widths[index++]) {
        const OpenDocument* document = all[first + index];
        const TabEvents events = draw_tab(tabs[index], {x, room.Min.y, x + widths[index], room.Max.y});
        if (events.pressed) bring_to_front(document);
        if (!document) continue;
        if (events.closed) the().post({"file.close", document->handle});
        ui::tooltip(shortened_path(document->path));
        ui::drag_source(dragged_document, std::to_string(document->handle), titles[index]);
        if (const auto drop = ui::drop_target(dragged_document); drop && drop->released)
            move_tab(all, std::stoull(drop->payload), first + index);
    }
}

} // namespace diorama::host
