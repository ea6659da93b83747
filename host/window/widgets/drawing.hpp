// The state of the frame being drawn, which all widgets share.
#pragma once

#include "core/hooks.hpp"
#include "window/system/fonts.hpp"
#include "window/system/input.hpp"
#include "window/widgets/row_cursor.hpp"
#include "window/widgets/theme.hpp"

#include <unordered_map>

namespace diorama::host {

class Surface;

// What a script can know of a widget.
struct WidgetRecord {
    std::vector<std::string> address;
    ImRect bounds;
    ImRect visible;                // of its window
    ImGuiWindow* window = nullptr; // null for a mark, which scrolling does not reach
    Json value;
    bool selected = false;
    bool enabled = true;
    bool bold = false;
    bool is_text = false; // names nothing that can be clicked
};

struct WidgetScope {
    std::function<void()> close;
    std::size_t address_size = 0;
    bool flow = false;
    bool flow_started = false;
    bool floating = false; // in a popup or a tooltip
    bool sized = true;     // its window's width does not follow its content
    bool in_dialog = false;
};

// The value that the user is dragging or typing.
struct FieldEdit {
    ImGuiID id = 0;
    int frame = 0; // when it was last drawn
    bool typing = false;
    bool started = false; // ImGui's text field has taken the keyboard
    int frames_waited = 0;
    ImRect bounds;
    Box scrolled_in;
    std::string text;
    std::string first_text;
    std::array<double, 4> values{};
    double unrounded = 0;
};

struct DraggedPayload {
    std::string type;
    std::string payload;
    std::string caption;
};

class Drawing {
public:
    // Makes ImGui's context. There is one at a time.
    explicit Drawing(bool has_display);
    Drawing(const Drawing&) = delete;
    Drawing& operator=(const Drawing&) = delete;
    ~Drawing();

    void begin_frame(Vec2 size, float device_scale, double elapsed);
    void end_frame();

    // Draws a plugin's panel or overlay. Closes what it leaves open, and returns what it did wrong, if anything.
    std::string confine(Owner& owner, const std::function<bool(diorama_sink error)>& draw);
    // In the current window. A failure is kept in the panel, and shown there from then on.
    void draw_panel(PanelEntry& shown, const OpenDocument* active);
    void misuse(std::string_view what);

    WidgetScope& open_scope(std::function<void()> close, std::string_view name = {});
    void close_scope();
    WidgetScope& scope() { return scopes_.back(); }

    // Unique in this frame, even for a label that repeats.
    ImGuiID id_for(std::string_view label, std::uint64_t key = 0);
    // Null unless a script is driving.
    WidgetRecord* record(std::string_view label, const ImRect& bounds, std::string_view part = {});
    void set_last(ImGuiID id, const ImRect& bounds);
    bool last_is_under_mouse(ImGuiHoveredFlags flags = 0) const;
    // Whether the mouse has been still long enough for a tooltip; if not, asks for a frame when it will have been.
    bool mouse_rests() const;
    bool typing() const { return edit.id != 0 && edit.typing; }
    static bool popup_open() { return !GImGui->OpenPopupStack.empty(); }

    Input input;
    Fonts fonts;
    Surface* surface = nullptr;
    bool in_frame = false;
    double time = 0;
    // Nothing after a key, so that no tooltip covers what the keys are working on.
    std::optional<double> mouse_acted_at = 0;
    float scale = 1;

    bool driven = false;
    std::vector<WidgetRecord> records;
    std::vector<WidgetRecord> lists;

    PanelEntry* panel = nullptr;
    std::optional<diorama_document> cancelled_for; // its slow panels wait to be asked again
    std::string focused_panel;
    bool panel_hovered = false;
    ImGuiID last_id = 0;
    ImRect last;
    float next_width = 0;

    FieldEdit edit;
    ImGuiID focus_request = 0;
    ImGuiID previous_field = 0;
    bool focus_next_field = false;
    std::map<std::string, int> popup_requests;   // with the frame of each
    std::map<std::string, ImRect> popup_anchors; // the button that opened each, if one did
    RowCursor row_cursor;
    int fields_in_dialog = 0;
    int default_button_frame = -1;
    int context_menu_frame = -1;

    ImGuiID pointer_owner = 0;
    std::uint32_t pointer_buttons = 0;
    std::uint32_t pointer_dragged = 0;
    ImVec2 pointer_pressed_at;
    std::optional<DraggedPayload> dragged;
    bool drag_cancelled = false;

    std::string status;
    std::uint32_t cursor = 0;
    bool wheel_taken = false;
    bool keys_captured = false;
    bool chord_taken = false;
    bool chord_was_typed = false; // it went to a field
    bool escape_passes = false;   // it ended a field that was not changed, so it may close a popup too

private:
    void draw_dragged_caption();

    std::vector<WidgetScope> scopes_;
    std::size_t scope_floor_ = 0;
    std::vector<std::string> address_;
    std::unordered_map<ImGuiID, unsigned> id_uses_;
    std::string misuse_;
    ImGuiID earlier_focus_request_ = 0;
};

// Null outside a frame, and on other threads.
Drawing* drawing_now();
// For the host's own code, which knows that there is one.
Drawing& drawing();

} // namespace diorama::host
