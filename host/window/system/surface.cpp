#include "window/system/surface.hpp"

#include "core/host.hpp"
#include "platform/library.hpp"
#include "window/system/imgui_versions.hpp"

#include <GL/gl.h>
#include <GLFW/glfw3.h>
#include <imgui_impl_opengl3.h>
#include <xxhash.h>

// From glfw3native.h, which would bring in all of Xlib's macros.
extern "C" unsigned long glfwGetX11Window(GLFWwindow* window); // NOLINT(readability-identifier-naming)

namespace diorama::host {
namespace {

Surface& surface_of(GLFWwindow* window) { return *static_cast<Surface*>(glfwGetWindowUserPointer(window)); }

[[noreturn]] void fail_to_open() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string text = reason ? reason : "no reason given";
    glfwTerminate();
    fail("Cannot open a window: {}. Commands work without one; see diorama --help", text);
}

// Shortcuts follow the letter on the key, not its place, and do not tell left from right or the keypad from the rest.
int plain_key(int key, int scancode) {
    switch (key) {
    case GLFW_KEY_RIGHT_SHIFT: return GLFW_KEY_LEFT_SHIFT;
    case GLFW_KEY_RIGHT_CONTROL: return GLFW_KEY_LEFT_CONTROL;
    case GLFW_KEY_KP_ENTER: return GLFW_KEY_ENTER;
    case GLFW_KEY_KP_ADD: return GLFW_KEY_EQUAL;
    case GLFW_KEY_KP_SUBTRACT: return GLFW_KEY_MINUS;
    default: break;
    }
    const char* name =
        key >= GLFW_KEY_APOSTROPHE && key <= GLFW_KEY_GRAVE_ACCENT ? glfwGetKeyName(key, scancode) : nullptr;
    return name && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : key;
}

std::uint64_t hash_of(const ImDrawData& frame) {
    std::uint64_t hash = 0;
    for (int index = 0; index < frame.CmdListsCount; ++index) {
        const ImDrawList& list = *frame.CmdLists[index];
        hash = XXH3_64bits_withSeed(list.VtxBuffer.Data, list.VtxBuffer.size_in_bytes(), hash);
        hash = XXH3_64bits_withSeed(list.CmdBuffer.Data, list.CmdBuffer.size_in_bytes(), hash);
    }
    return hash;
}

} // namespace

float Surface::connect() {
    if (glfwInit() == 0) fail_to_open();
    float scale = 1;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) glfwGetMonitorContentScale(monitor, &scale, nullptr);
    return std::clamp(std::round(scale * 4) / 4, 1.0F, 4.0F);
}

Surface::Surface(Input& input, int width, int height, float scale, bool fit_on_screen) : input_(input), scale_(scale) {
    width = static_cast<int>(width * scale_);
    height = static_cast<int>(height * scale_);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor(); monitor && fit_on_screen) {
        std::array<int, 2> most{width, height};
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, most.data(), &most[1]);
        width = std::min(width, std::max(most[0], 640));
        height = std::min(height, std::max(most[1], 480));
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Diorama");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "diorama");
    // EGL starts a third sooner than GLX, which some older drivers have alone.
    for (const int api : {GLFW_EGL_CONTEXT_API, GLFW_NATIVE_CONTEXT_API}) {
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, api);
        if (!window_) window_ = glfwCreateWindow(width, height, "Diorama", nullptr, nullptr);
    }
    if (!window_) fail_to_open();
    glfwSetWindowSizeLimits(window_, 320, 320, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    listen();
    busy_bar_.emplace(the().foreground, glfwGetX11Window(window_), glfwGetKeyScancode(GLFW_KEY_ESCAPE));
    set_scale(scale);
}

Surface::~Surface() {
    busy_bar_.reset();
    if (rendering_) ImGui_ImplOpenGL3_Shutdown();
    platform::keep_other_libraries();
    glfwTerminate();
}

void Surface::listen() {
    using Type = InputEvent::Type;
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        surface_of(window).input_.push({Type::move, Vec2{x, y} / surface_of(window).scale_});
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
        const bool dragging = glfwGetMouseButton(window, 0) != 0 || glfwGetMouseButton(window, 1) != 0 ||
                              glfwGetMouseButton(window, 2) != 0;
        if (entered == 0 && !dragging) surface_of(window).input_.push({Type::move, mouse_elsewhere});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
            surface_of(window).input_.push({Type::button, {}, button, action == GLFW_PRESS});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        surface_of(window).input_.push({Type::wheel, {x, y}});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int) {
        Input& input = surface_of(window).input_;
        // Repeats that a slow frame let pile up would go on after the key is released.
        if (action != GLFW_REPEAT || !input.waiting())
            input.push({Type::key, {}, plain_key(key, scancode), action != GLFW_RELEASE, action == GLFW_REPEAT});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
        surface_of(window).input_.push({Type::character, {}, static_cast<int>(character)});
    });
    glfwSetWindowFocusCallback(window_, [](GLFWwindow* window, int focused) {
        if (focused == 0) surface_of(window).input_.push({Type::lost_focus});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        surface_of(window).dropped.assign(paths, paths + count);
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { surface_of(window).close_requested = true; });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { surface_of(window).needs_repaint = true; });
    glfwSetFramebufferSizeCallback(window_,
                                   [](GLFWwindow* window, int, int) { surface_of(window).needs_repaint = true; });
}

void Surface::start_renderer() {
    rendering_ = ImGui_ImplOpenGL3_Init("#version 150");
    if (!rendering_) fail("Cannot draw: OpenGL 3.2 is needed");
    ImGui_ImplOpenGL3_NewFrame();
}

void Surface::wait(double seconds) {
    if (seconds <= 0) glfwPollEvents();
    else if (std::isinf(seconds)) glfwWaitEvents();
    else glfwWaitEventsTimeout(seconds);
}

void Surface::wake() { glfwPostEmptyEvent(); }

void Surface::set_scale(float scale) {
    busy_bar_->scale = scale_ = scale;
    needs_repaint = true;
}

std::array<int, 2> Surface::pixel_size() const {
    std::array<int, 2> pixels{};
    glfwGetFramebufferSize(window_, pixels.data(), &pixels[1]);
    return pixels;
}

Vec2 Surface::size() const {
    const auto [width, height] = pixel_size();
    return Vec2{static_cast<double>(width), static_cast<double>(height)} / scale_;
}

void Surface::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Surface::set_cursor(std::uint32_t cursor) {
    static constexpr std::array shapes{GLFW_ARROW_CURSOR,   GLFW_HAND_CURSOR,    GLFW_HAND_CURSOR,
                                       GLFW_HRESIZE_CURSOR, GLFW_VRESIZE_CURSOR, GLFW_CROSSHAIR_CURSOR,
                                       GLFW_IBEAM_CURSOR};
    if (cursor >= shapes.size() || std::exchange(cursor_, cursor) == cursor) return;
    if (!cursors_[cursor] && cursor != DIORAMA_CURSOR_ARROW)
        cursors_[cursor] = glfwCreateStandardCursor(shapes[cursor]);
    glfwSetCursor(window_, cursors_[cursor]);
}

bool Surface::pad_button_down(int button) const {
    if (glfwGetWindowAttrib(window_, GLFW_FOCUSED) == 0) return false;
    for (int pad = 0; pad <= GLFW_JOYSTICK_LAST; ++pad) {
        GLFWgamepadstate state{};
        if (glfwGetGamepadState(pad, &state) == 0) continue;
        const float across = state.axes[GLFW_GAMEPAD_AXIS_LEFT_X];
        const float down = state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y];
        const std::array stick{-down, across, down, -across};
        if (state.buttons[button] != 0 ||
            (button >= GLFW_GAMEPAD_BUTTON_DPAD_UP && stick.at(button - GLFW_GAMEPAD_BUTTON_DPAD_UP) > 0.5F))
            return true;
    }
    return false;
}

std::string_view Surface::clipboard() const {
    const char* text = glfwGetClipboardString(window_);
    return text ? text : "";
}

void Surface::set_clipboard(const std::string& text) const { glfwSetClipboardString(window_, text.c_str()); }

unsigned Surface::texture_of(ImageEntry& image) {
    Bitmap& bitmap = image.waiting;
    if (bitmap.pixels.empty()) return image.texture;
    if (image.texture == 0) glGenTextures(1, &image.texture);
    glBindTexture(GL_TEXTURE_2D, image.texture);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, (image.flags & DIORAMA_IMAGE_SHARP) != 0 ? GL_NEAREST : GL_LINEAR);
    for (const GLenum edge : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, edge, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bitmap.width, bitmap.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 bitmap.pixels.data());
    bitmap.pixels = std::vector<Colour>();
    needs_repaint = true;
    return image.texture;
}

void Surface::delete_textures(std::vector<unsigned>& textures) {
    if (!textures.empty()) glDeleteTextures(static_cast<int>(textures.size()), textures.data());
    textures.clear();
}

void Surface::render(ImDrawData& frame) const {
    const auto [width, height] = pixel_size();
    const ImVec4 ground = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
    glViewport(0, 0, width, height);
    glClearColor(ground.x, ground.y, ground.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(&frame);
}

void Surface::show(ImDrawData& frame) {
    const std::uint64_t hash = hash_of(frame);
    if (!std::exchange(needs_repaint, false) && hash == shown_hash_) return;
    shown_hash_ = hash;
    render(frame);
    glfwSwapBuffers(window_);
}

Bitmap Surface::capture(ImDrawData& frame) const {
    render(frame);
    const auto [width, height] = pixel_size();
    Bitmap picture(width, height);
    for (int y = 0; y < height; ++y)
        glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &picture.at(0, y));
    for (Colour& pixel : picture.pixels) pixel |= rgba(0, 0, 0);
    return picture;
}

} // namespace diorama::host
