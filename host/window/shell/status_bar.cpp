// The line at the window's foot, and the notices that float above it.
#include "core/host.hpp"
#include "window/shell/file_browser.hpp"
#include "window/shell/shell.hpp"

#include <diorama/cpp/ui.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::host {
namespace {

constexpr std::chrono::milliseconds job_worth_showing{100};

// Draws leftwards from `right`, and moves that past itself.
bool status_button(float& right, const ImRect& bar, std::string_view name, std::string_view icon, Colour colour,
                   std::string_view words) {
    const ImRect bounds(right - paint::measure(words, {DIORAMA_TEXT_SMALL}).x - 34, bar.Min.y + 3, right,
                        bar.Max.y - 3);
    right = bounds.Min.x - 2;
    const widgets::Touch state = widgets::touch(drawing().id_for(name), bounds);
    if (state.hovered) paint::fill(bounds, theme::raised);
    paint::icon({bounds.Min.x + 13, bounds.GetCenter().y}, icon, colour, 12);
    paint::label({bounds.Min + ImVec2(25, 0), bounds.Max}, words, theme::label, DIORAMA_TEXT_SMALL);
    if (WidgetRecord* record = drawing().record(name, bounds)) record->value = words;
    return state.clicked;
}

void toggle_panel(Shell& shell, std::string_view id) {
    if (const auto panel = the().hooks.panels.find(id))
        shell.dock.is_in_front(id) ? shell.dock.hide(*panel) : shell.dock.show(*panel);
}

void draw_jobs(float& right, const ImRect& bar) {
    for (const auto& job : the().jobs.shown()) {
        the().redraw(0.1);
        if (std::chrono::steady_clock::now() - job->started < job_worth_showing || right < 500) continue;
        if (status_button(right, bar, "Cancel " + job->title, "times", theme::dim,
                          job->cancelled ? "Stopping" : "Cancel"))
            the().jobs.cancel(job->handle);
        const ImRect track(right - 110, bar.GetCenter().y - 3, right - 4, bar.GetCenter().y + 3);
        paint::fill(track, theme::raised, 3);
        paint::fill({track.Min, {track.Min.x + std::max(6.0F, track.GetWidth() * job->fraction), track.Max.y}},
                    theme::accent, 3);
        right = track.Min.x - 8 - paint::measure(job->title, {DIORAMA_TEXT_SMALL}).x;
        paint::label({right, bar.Min.y, track.Min.x, bar.Max.y}, job->title, theme::label, DIORAMA_TEXT_SMALL);
    }
}

std::string summary_of(const ProblemList& list) {
    if (!list.known()) return list.cancelled ? "Not checked" : "Checking";
    const std::size_t warnings = list.problems.size() - list.errors;
    if (list.errors != 0 && warnings != 0) return counted(list.errors, "error") + ", " + counted(warnings, "warning");
    return list.errors != 0 ? counted(list.errors, "error")
           : warnings != 0  ? counted(warnings, "warning")
                            : "No problems";
}

} // namespace

void draw_status_bar(Shell& shell, const ImRect& bounds) {
    const auto named = ui::named("Status");
    float right = bounds.Max.x - 6;
    if (status_button(right, bounds, "Log", "terminal", theme::dim, "Log")) toggle_panel(shell, "diorama.log");
    if (const ProblemList& list = shell.problems; list.checked) {
        const auto [icon, colour] =
            !list.known() ? std::pair("hourglass-half", theme::dim)
            : list.problems.empty()
                ? std::pair("check-circle", theme::good)
                : std::pair("exclamation-triangle", list.errors != 0 ? theme::error : theme::warning);
        if (status_button(right, bounds, "Problems", icon, colour, summary_of(list)))
            toggle_panel(shell, "diorama.problems");
    }
    draw_jobs(right, bounds);
    const OpenDocument* active = the().documents.active();
    const std::string hint = !drawing().status.empty() ? drawing().status
                             : active                  ? shortened_path(active->path)
                                                       : "Open an example, or drop a file or a folder on this window";
    const ImRect words(bounds.Min.x + 12, bounds.Min.y, right - 12, bounds.Max.y);
    paint::label(words, hint, drawing().status.empty() ? theme::dim : theme::label, DIORAMA_TEXT_SMALL);
    if (WidgetRecord* record = drawing().record("Hint", words)) record->value = hint;
}

// They take no clicks, so they never stand between the user and the work. The Log panel keeps them.
void draw_toasts(Shell& shell, ImVec2 foot) {
    constexpr std::size_t most = 3;
    const double now = drawing().time;
    for (Message& message : the().log.take_notices()) {
        std::erase_if(shell.toasts, [&](const Toast& toast) { return toast.message.text == message.text; });
        const double seconds =
            (message.level >= DIORAMA_LOG_WARNING ? 5 : 2.5) + static_cast<double>(message.text.size()) / 30;
        shell.toasts.push_back({std::move(message), now + std::min(seconds, 20.0)});
    }
    std::erase_if(shell.toasts, [&](const Toast& toast) { return toast.until <= now; });
    if (shell.toasts.size() > most) shell.toasts.erase(shell.toasts.begin(), shell.toasts.end() - most);

    const auto named = ui::named("Notice");
    // A window of their own, begun in every frame, stays above the panels and below the popups.
    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("notices", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImDrawList& list = shell.dialogs.any() ? *ImGui::GetForegroundDrawList() : *ImGui::GetWindowDrawList();
    ImGui::End();
    for (auto toast = shell.toasts.rbegin(); toast != shell.toasts.rend(); ++toast) {
        static constexpr std::array icons{"info-circle", "info-circle", "exclamation-triangle", "times-circle"};
        static constexpr std::array colours{theme::dim, theme::accent, theme::warning, theme::error};
        const Message& message = toast->message;
        const paint::TextOptions wrapped{.wrap_width = std::min(460.0F, foot.x * 2 - 80)};
        const ImVec2 size = paint::measure(message.text, wrapped) + ImVec2(52, 20);
        const ImRect bounds(ImFloor(foot - ImVec2(size.x / 2, size.y)), ImFloor(foot + ImVec2(size.x / 2, 0)));
        foot.y = bounds.Min.y - 6;
        list.AddRectFilled(bounds.Min, bounds.Max, theme::raised, 6);
        imgui::outline(list, bounds, faded(colours.at(message.level), 0.6), 6, 1);
        paint::icon(list, bounds.Min + ImVec2(19, 18), icons.at(message.level), colours.at(message.level));
        paint::text(list, bounds.Min + ImVec2(36, 10), message.text, theme::text, wrapped);
        if (WidgetRecord* record = drawing().record(message.text, bounds)) {
            record->value = message.text;
            record->is_text = true;
        }
        the().redraw(toast->until - now);
    }
}

} // namespace diorama::host
