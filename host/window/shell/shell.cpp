#include "window/shell/shell.hpp"

#include "core/host.hpp"
#include "window/shell/recovery_offer.hpp"
#include "window/widgets/shortcuts.hpp"

#include <diorama/cpp/ui.hpp>

namespace diorama::host {
namespace {

constexpr float top_bar_height = 34;
constexpr float frame_margin = 4;
constexpr double pause_before_checks = 0.35;

void draw_banner_choices(const OpenDocument& document) {
    const auto named = ui::named("Banner");
    const auto row = ui::flow();
    if (!document.model) {
        ui::text(fmt::format("{} cannot be shown: {}. Its edits are kept.", document.name(), document.trouble));
        if (the().documents.kinds().find(document.kind_id) && ui::button("Open Again"))
            the().jobs.on_main(the().self(), [] { the().documents.resume(); });
        if (ui::button("Show Plugins")) the().post({"view.panel", 0, {{"id", "diorama.plugins"}}});
    } else {
        ui::text(fmt::format("Another program changed {}. Which version stays? The other is kept beside it.",
                             document.name()));
        if (ui::button("Keep Mine")) the().post({"file.resolve", document.handle, {{"keep", "mine"}}});
        if (ui::button("Take Theirs")) the().post({"file.resolve", document.handle, {{"keep", "theirs"}}});
    }
}

// Returns its height, which grows when a long name or a narrow window wraps it.
float draw_banner(const ImRect& below) {
    const OpenDocument* document = the().documents.active();
    if (!document || (document->model && !document->conflict)) return 0;
    ImDrawList& layers = *ImGui::GetWindowDrawList();
    layers.ChannelsSplit(2);
    layers.ChannelsSetCurrent(1);
    widgets::move_to(below.Min + ImVec2(34, 6));
    ImGui::BeginGroup();
    draw_banner_choices(*document);
    ImGui::EndGroup();
    const ImRect bounds(below.Min, {below.Max.x, ImGui::GetItemRectMax().y + 6});
    layers.ChannelsSetCurrent(0);
    paint::fill(bounds, faded(theme::warning, 0.16), 5);
    paint::icon(bounds.Min + ImVec2(18, 18), "exclamation-triangle", theme::warning);
    layers.ChannelsMerge();
    return bounds.GetHeight() + frame_margin;
}

void run_shortcut() {
    Drawing& now = drawing();
    const std::optional<Chord>& chord = now.input.chord;
    if (!chord || now.chord_taken || now.input.buttons != 0 || Drawing::popup_open()) return;
    if (now.keys_captured && !chord->is_function_key() && !widgets::has(chord->modifiers, DIORAMA_CTRL | DIORAMA_ALT))
        return;
    const auto command = command_for(*chord);
    if (!command || (now.input.chord_repeats && !command->has(DIORAMA_COMMAND_REPEATS))) return;
    the().post({command->id});
    now.input.pause_keys();
}

} // namespace

void ProblemList::update(bool at_once) {
    const OpenDocument* document = the().documents.active();
    const State state{document ? document->handle : 0, document ? document->revision : 0, the().hooks.recheck_count};
    if (state == shown_) return;
    const auto& checks = the().hooks.checks.items();
    checked = document && std::any_of(checks.begin(), checks.end(),
                                      [&](const auto& check) { return check->kinds.admits(document->kind_id); });
    if (std::get<0>(state) != std::get<0>(shown_)) problems.clear(), errors = 0, ran_ = false;
    if (std::exchange(seen_, state) != state) seen_at_ = drawing().time;
    const double left = seen_at_ + pause_before_checks - drawing().time;
    if (drawing().input.buttons != 0 || drawing().cancelled_for == std::get<0>(state)) return;
    if (left > 0 && !at_once) return the().redraw(left);

    shown_ = state;
    ran_ = true;
    if (!the().jobs.any_between(jobs_started_.first, jobs_started_.second))
        jobs_started_.first = the().registry.unused_handle();
    cancelled = false;
    try {
        const Foreground::Task task("Check");
        problems = checked ? the().hooks.run_checks(*document, false) : JsonArray();
    } catch (const Cancelled&) {
        cancelled = true;
        problems.clear();
    }
    jobs_started_.second = the().registry.unused_handle();
    // What the user caused comes before what the file came with, and errors before warnings.
    const auto is_error = [](const Json& problem) { return text_at(problem, "severity") == "error"; };
    errors = std::stable_partition(problems.begin(), problems.end(), is_error) - problems.begin();
    std::stable_partition(problems.begin(), problems.end(), [](const Json& problem) {
        const Json* inherited = problem.as_object().if_contains("inherited");
        return !inherited || *inherited != true;
    });
}

bool ProblemList::known() const {
    return ran_ && !cancelled &&
           (!problems.empty() || !the().jobs.any_between(jobs_started_.first, jobs_started_.second));
}

void Shell::draw() {
    problems.update(drawing().driven && dock.is_in_front("diorama.problems"));
    const ImVec2 size = ImFloor(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, (top_bar_height - ImGui::GetFontSize()) / 2});
    ImGui::Begin("shell", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_MenuBar);
    ImGui::GetCurrentWindow()->SkipItems = false;
    const bool has_bar = ImGui::BeginMenuBar();
    ImGui::PopStyleVar(2);
    if (has_bar) {
        draw_top_bar(*this, {0, 0, size.x, top_bar_height});
        ImGui::EndMenuBar();
    }
    ImRect middle(frame_margin, top_bar_height, size.x - frame_margin, size.y - theme::status_bar_height);
    middle.Min.y += draw_banner(middle);
    dock.draw(middle);
    draw_status_bar(*this, {0, middle.Max.y, size.x, size.y});
    offer_late_recovery(dialogs, other_runs);
    dialogs.draw();
    draw_toasts(*this, {size.x / 2, middle.Max.y - 8});
    ImGui::Dummy({});
    ImGui::End();
    run_shortcut();
}

} // namespace diorama::host
