// The desktop's window and its OpenGL context.
#pragma once

#include "core/hooks.hpp"
#include "window/system/busy_bar.hpp"
#include "window/system/input.hpp"

#include <array>

struct GLFWwindow;
struct GLFWcursor;
struct ImDrawData;

namespace diorama::host {

inline constexpr std::uint32_t text_cursor = DIORAMA_CURSOR_CROSS + 1;

class Surface {
public:
    // Connects to the display and gives its scale. Throws if there is none.
    static float connect();

    // Sizes are in points.
    Surface(Input& input, int width, int height, float scale, bool fit_on_screen);
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    ~Surface();

    // Once ImGui's fonts are built.
    void start_renderer();
    // Sleeps until there is an event, or for that long.
    static void wait(double seconds);
    // From any thread.
    static void wake();

    float scale() const { return scale_; }
    void set_scale(float scale);
    Vec2 size() const;
    void set_title(const std::string& title);
    void set_cursor(std::uint32_t cursor);
    bool pad_button_down(int button) const;
    std::string_view clipboard() const;
    void set_clipboard(const std::string& text) const;

    // Uploads the image's waiting pixels, and gives its texture.
    unsigned texture_of(ImageEntry& image);
    static void delete_textures(std::vector<unsigned>& textures);
    // Does nothing if the picture would be the one already shown.
    void show(ImDrawData& frame);
    Bitmap capture(ImDrawData& frame) const;

    bool needs_repaint = true;
    bool close_requested = false;
    std::vector<Path> dropped;

private:
    void listen();
    std::array<int, 2> pixel_size() const;
    void render(ImDrawData& frame) const;

    Input& input_;
    GLFWwindow* window_ = nullptr;
    std::array<GLFWcursor*, text_cursor + 1> cursors_{};
    std::uint32_t cursor_ = 0;
    std::string title_;
    std::optional<BusyBar> busy_bar_;
    float scale_ = 1;
    std::uint64_t shown_hash_ = 0;
    bool rendering_ = false;
};

} // namespace diorama::host
