#include "window/widgets/drawing.hpp"

#include "core/host.hpp"
#include "window/drawing_tables.hpp"
#include "window/system/surface.hpp"
#include "window/widgets/paint.hpp"

#include <diorama/cpp/ui.hpp>
#include <diorama/kit/text.hpp>

#include <GLFW/glfw3.h>

namespace diorama::host {
namespace {

Drawing* only_drawing = nullptr;

constexpr double tooltip_delay = 0.45;

void draw_panel_failure(PanelEntry& panel) {
    const auto padded = ui::child("Failure", {}, true);
    ui::text(fmt::format("The plugin {} could not draw this panel.", panel.owner.id),
             DIORAMA_TEXT_BOLD | DIORAMA_TEXT_ERROR);
    ui::text(panel.error);
    ui::text("Your edits are safe, and can be saved.", DIORAMA_TEXT_DIM);
    ui::gap();
    if (ui::button("Try Again", "refresh")) panel.error.clear();
}

} // namespace

Drawing* drawing_now() {
    return the().on_main_thread() && only_drawing && only_drawing->in_frame ? only_drawing : nullptr;
}
Drawing& drawing() { return *only_drawing; }

Drawing::Drawing(bool has_display) {
    only_drawing = this;
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // it would keep an idle window drawing
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    imgui::configure(has_display);
    imgui::set_clipboard_functions(
        [] {
            if (Front* window = the().front) the().clipboard = window->clipboard();
            return the().clipboard.c_str();
        },
        [](const char* text) { abi::tables.clipboard->set(abi::str(text)); });
    theme::apply();
}

Drawing::~Drawing() {
    ImGui::DestroyContext();
    only_drawing = nullptr;
}

void Drawing::begin_frame(Vec2 size, float device_scale, double elapsed) {
    scale = device_scale;
    if (fonts.build(scale) && surface) {
        imgui::upload_fonts();
        surface->needs_repaint = true;
    }
    // A field that is no longer drawn has lost its edit.
    if (edit.frame != ImGui::GetFrameCount()) edit = {};
    input.advance(typing() && edit.started ? std::optional(TypedField{to_box(edit.bounds), edit.scrolled_in})
                                           : std::nullopt);
    time += elapsed;
    if (input.mouse_acted) mouse_acted_at = time;
    if (input.chord) mouse_acted_at.reset();

    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = to_imgui(size);
    io.DisplayFramebufferScale = {scale, scale};
    io.DeltaTime = static_cast<float>(std::max(elapsed, 1e-4));
    imgui::feed(input, !wheel_taken);
    ImGui::NewFrame();

    in_frame = true;
    wheel_taken = keys_captured = escape_passes = false;
    chord_taken = chord_was_typed = typing();
    cursor = DIORAMA_CURSOR_ARROW;
    status.clear();
    records.clear();
    lists.clear();
    id_uses_.clear();
    scopes_.assign(1, {});
    scope_floor_ = 1;
    row_cursor.begin_frame(input);
    std::erase_if(popup_requests, [](const auto& request) { return request.second + 3 < ImGui::GetFrameCount(); });
    if (dragged && input.pressed(GLFW_KEY_ESCAPE)) {
        dragged.reset();
        drag_cancelled = chord_taken = true;
    }
}

void Drawing::end_frame() {
    if ((input.buttons & DIORAMA_MOUSE_LEFT) == 0) {
        dragged.reset();
        drag_cancelled = false;
    }
    if (input.buttons == 0) pointer_owner = 0;
    if (dragged) draw_dragged_caption();
    if (ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput) cursor = text_cursor;
    focus_next_field = false;
    if (fonts.stale() || focus_request != 0) the().redraw();
    if (focus_request == std::exchange(earlier_focus_request_, focus_request)) focus_request = 0;
    in_frame = false;
    ImGui::Render();
}

void Drawing::draw_dragged_caption() {
    if (dragged->caption.empty()) return;
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    const ImVec2 corner = ImGui::GetIO().MousePos + ImVec2(14, 14);
    const ImRect bounds(corner,
                        corner + ImVec2(paint::measure(dragged->caption).x + 2 * theme::padding, theme::field_height));
    list.AddRectFilled(bounds.Min, bounds.Max, theme::accent_fill, theme::rounding);
    paint::text(list, corner + ImVec2(theme::padding, 4), dragged->caption, theme::text);
}

std::string Drawing::confine(Owner& owner, const std::function<bool(diorama_sink)>& draw) {
    const std::size_t outer_floor = std::exchange(scope_floor_, scopes_.size());
    std::string outer_misuse = std::exchange(misuse_, {});
    std::string error;
    try {
        if (call_cancellably(owner, [&] { return draw(abi::sink(error)); })) error.clear();
        else if (error.empty()) error = "It failed, and gave no reason.";
    } catch (const Error& failure) {
        error = failure.what();
    }
    if (scopes_.size() > scope_floor_)
        misuse(fmt::format("It left {} open.", counted(scopes_.size() - scope_floor_, "widget")));
    while (scopes_.size() > scope_floor_) close_scope();
    scope_floor_ = outer_floor;
    next_width = 0;
    const std::string misused = std::exchange(misuse_, std::move(outer_misuse));
    return error.empty() ? misused : error;
}

void Drawing::draw_panel(PanelEntry& shown, const OpenDocument* active) {
    panel = &shown;
    const diorama_document document = active ? active->handle : 0;
    panel_hovered =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (panel_hovered && (ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1) || ImGui::IsMouseClicked(2)))
        focused_panel = shown.id;
    const bool cancellable = (shown.flags & DIORAMA_PANEL_CANCELLABLE) != 0;
    open_scope({}, shown.title);
    if (!shown.error.empty()) {
        draw_panel_failure(shown);
    } else if (cancellable && cancelled_for == document) {
        ui::placeholder("hourglass-half", "Drawing was cancelled", "The document can still be saved or closed.");
        ui::move_to({ui::space().centre().x - 60, ui::space().min.y});
        ui::next_width(120);
        if (ui::button("Draw Again", "refresh")) cancelled_for.reset();
    } else {
        std::optional<Uninterrupted> whole;
        if (!cancellable) whole.emplace();
        const Foreground::Task task("Draw");
        shown.error =
            confine(shown.owner, [&](diorama_sink error) { return shown.draw(shown.context.data, document, error); });
        if (!shown.error.empty() && the().foreground.should_stop()) {
            shown.error.clear();
            cancelled_for = document;
            the().redraw();
        }
        if (!shown.error.empty())
            the().log.write(DIORAMA_LOG_ERROR, shown.owner.id,
                            fmt::format("The panel {} failed: {}", shown.title, shown.error));
    }
    close_scope();
    panel = nullptr;
}

void Drawing::misuse(std::string_view what) {
    if (misuse_.empty()) misuse_ = what;
}

WidgetScope& Drawing::open_scope(std::function<void()> close, std::string_view name) {
    WidgetScope opened{std::move(close), address_.size(), scope().flow,     scope().flow_started,
                       scope().floating, scope().sized,   scope().in_dialog};
    if (!name.empty()) address_.emplace_back(name);
    return scopes_.emplace_back(std::move(opened));
}

void Drawing::close_scope() {
    if (scopes_.size() <= scope_floor_) return misuse("It ended more widgets than it began.");
    const WidgetScope closed = std::move(scopes_.back());
    scopes_.pop_back();
    address_.resize(closed.address_size);
    if (closed.flow && scope().flow) scope().flow_started |= closed.flow_started;
    if (closed.close) closed.close();
}

ImGuiID Drawing::id_for(std::string_view label, std::uint64_t key) {
    const ImGuiID id =
        ImHashData(label.data(), label.size(), ImHashData(&key, sizeof key, ImGui::GetCurrentWindow()->IDStack.back()));
    const unsigned earlier_uses = id_uses_[id]++;
    return earlier_uses == 0 ? id : ImHashData(&earlier_uses, sizeof earlier_uses, id);
}

WidgetRecord* Drawing::record(std::string_view label, const ImRect& bounds, std::string_view part) {
    if (!driven) return nullptr;
    ImGuiWindow* window = ImGui::GetCurrentWindow();
    WidgetRecord& added = records.emplace_back(WidgetRecord{address_, bounds, window->ClipRect, window});
    for (const std::string_view name : {label, part})
        if (!name.empty()) added.address.emplace_back(name);
    added.enabled = (GImGui->CurrentItemFlags & ImGuiItemFlags_Disabled) == 0;
    return &added;
}

void Drawing::set_last(ImGuiID id, const ImRect& bounds) {
    last_id = id;
    last = bounds;
}

bool Drawing::last_is_under_mouse(ImGuiHoveredFlags flags) const {
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    return last.Contains(mouse) && ImGui::GetCurrentWindow()->ClipRect.Contains(mouse) &&
           ImGui::IsWindowHovered(flags | ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_NoPopupHierarchy);
}

bool Drawing::mouse_rests() const {
    if (input.buttons != 0 || typing() || !mouse_acted_at) return false;
    const double left = *mouse_acted_at + tooltip_delay - time;
    if (left > 0) the().redraw(left);
    return left <= 0;
}

void draw_overlays_on(diorama_document handle, const diorama_view& view) {
    Drawing* state = drawing_now();
    const OpenDocument* document = the().documents.find(handle);
    if (!state || !document) return;
    for (const auto& overlay : the().hooks.overlays.snapshot()) {
        if (overlay->released || !overlay->enabled || !overlay->kinds.admits(document->kind_id)) continue;
        const ui::Scope clipped(canvas_table().begin_clip(view.bounds));
        const Uninterrupted whole;
        const std::string error = state->confine(overlay->owner, [&](diorama_sink sink) {
            return overlay->draw(overlay->context.data, handle, &view, sink);
        });
        if (error.empty()) continue;
        overlay->enabled = false;
        the().log.write(DIORAMA_LOG_ERROR, overlay->owner.id,
                        fmt::format("The overlay \"{}\" was switched off: {}", overlay->title, error), true);
    }
}

std::string draw_without_display(PanelEntry& panel, const OpenDocument* document) {
    Drawing unseen(false);
    for (int frame = 0; frame < 3; ++frame) {
        unseen.begin_frame({1280, 720}, 1, 1.0 / 60);
        ImGui::SetNextWindowPos({});
        ImGui::SetNextWindowSize({640, 600});
        ImGui::Begin("unseen");
        unseen.draw_panel(panel, document);
        ImGui::End();
        unseen.end_frame();
    }
    return std::exchange(panel.error, {});
}

bool is_valid_shortcut(std::string_view chords) {
    const std::vector<std::string> names = split(chords, ' ');
    return std::all_of(names.begin(), names.end(),
                       [](const std::string& name) { return parse_chord(name).has_value(); });
}

bool is_known_icon(std::string_view name) { return icon_named(name) != 0; }

} // namespace diorama::host
