#include "window/system/imgui_versions.hpp"

#include "window/system/input.hpp"

#include <diorama/widgets.h>

#include <GLFW/glfw3.h>
#include <imgui_impl_opengl3.h>
#if IMGUI_VERSION_NUM < 19200
#include <imgui_freetype.h>
#endif

#include <array>
#include <cstdint>

namespace diorama::host::imgui {
namespace {

// Tab is ours: it also visits number fields, which ImGui does not know as text.
constexpr auto editing_keys = std::to_array<std::pair<ImGuiKey, int>>({
    {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
    {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
    {ImGuiKey_UpArrow, GLFW_KEY_UP},
    {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
    {ImGuiKey_Home, GLFW_KEY_HOME},
    {ImGuiKey_End, GLFW_KEY_END},
    {ImGuiKey_Delete, GLFW_KEY_DELETE},
    {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
    {ImGuiKey_Enter, GLFW_KEY_ENTER},
    {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
    {ImGuiKey_Insert, GLFW_KEY_INSERT},
    {ImGuiKey_A, GLFW_KEY_A},
    {ImGuiKey_C, GLFW_KEY_C},
    {ImGuiKey_V, GLFW_KEY_V},
    {ImGuiKey_X, GLFW_KEY_X},
    {ImGuiKey_Y, GLFW_KEY_Y},
    {ImGuiKey_Z, GLFW_KEY_Z},
});

const char* (*read_clipboard)() = nullptr;
void (*write_clipboard)(const char*) = nullptr;

ImTextureID texture_id(unsigned texture) { return (ImTextureID) static_cast<std::intptr_t>(texture); }
bool holds(const Input& input, std::uint32_t modifier) { return (input.modifiers & modifier) != 0; }

} // namespace

#if IMGUI_VERSION_NUM < 19200

void configure(bool) {
    for (const auto& [theirs, ours] : editing_keys) ImGui::GetIO().KeyMap[theirs] = ours;
}

void set_clipboard_functions(const char* (*get)(), void (*set)(const char*)) {
    read_clipboard = get;
    write_clipboard = set;
    ImGui::GetIO().GetClipboardTextFn = [](void*) { return read_clipboard(); };
    ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) { write_clipboard(text); };
}

void feed(const Input& input, bool with_wheel) {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = input.mouse == mouse_elsewhere ? ImVec2(-FLT_MAX, -FLT_MAX) : ImVec2(input.mouse.x, input.mouse.y);
    for (int button = 0; button < 3; ++button) io.MouseDown[button] = (input.buttons >> button & 1) != 0;
    io.MouseWheelH = with_wheel ? input.wheel.x : 0;
    io.MouseWheel = with_wheel ? input.wheel.y : 0;
    io.KeyCtrl = holds(input, DIORAMA_CTRL);
    io.KeyShift = holds(input, DIORAMA_SHIFT);
    io.KeyAlt = holds(input, DIORAMA_ALT);
    for (const auto& [theirs, ours] : editing_keys) io.KeysDown[ours] = input.keys[ours];
    for (const unsigned character : input.characters) io.AddInputCharacter(character);
}

void bake_fonts(float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    for (ImFontConfig& source : atlas.ConfigData) source.SizePixels *= scale;
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    unsigned char* pixels = nullptr;
    atlas.GetTexDataAsRGBA32(&pixels, nullptr, nullptr);
    ImGui::GetIO().FontGlobalScale = 1 / scale;
}

void upload_fonts() {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

bool yielding_button(const ImRect& bounds, ImGuiID id, bool* hovered, bool* held, ImGuiButtonFlags flags) {
    ImGui::KeepAliveID(id);
    if (!ImGui::ItemAdd(bounds, id)) return false;
    const bool pressed = ImGui::ButtonBehavior(bounds, id, hovered, held, flags | ImGuiButtonFlags_AllowItemOverlap);
    if (!*held) ImGui::SetItemAllowOverlap();
    return pressed;
}

bool begin_child(ImGuiID id, ImVec2 size, bool padded, ImGuiWindowFlags flags) {
    return ImGui::BeginChild(id, size, false, flags | (padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0));
}

void begin_texture(ImDrawList& list, unsigned texture, bool) { list.PushTextureID(texture_id(texture)); }
void end_texture(ImDrawList& list, bool) { list.PopTextureID(); }

void outline(ImDrawList& list, const ImRect& bounds, ImU32 colour, float rounding, float thickness) {
    list.AddRect(bounds.Min, bounds.Max, colour, rounding, 0, thickness);
}

void polyline(ImDrawList& list, const ImVec2* points, int count, ImU32 colour, bool closed, float thickness) {
    list.AddPolyline(points, count, colour, closed ? ImDrawFlags_Closed : 0, thickness);
}

#else

void configure(bool has_display) {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigInputTrickleEventQueue = false;
    io.ConfigDebugHighlightIdConflicts = false;
    if (!has_display) io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    GImGui->ConfigNavWindowingKeyNext = GImGui->ConfigNavWindowingKeyPrev = 0;
}

void set_clipboard_functions(const char* (*get)(), void (*set)(const char*)) {
    read_clipboard = get;
    write_clipboard = set;
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext*) { return read_clipboard(); };
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { write_clipboard(text); };
}

void feed(const Input& input, bool with_wheel) {
    ImGuiIO& io = ImGui::GetIO();
    const bool away = input.mouse == mouse_elsewhere;
    io.AddMousePosEvent(away ? -FLT_MAX : input.mouse.x, away ? -FLT_MAX : input.mouse.y);
    for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, (input.buttons >> button & 1) != 0);
    if (with_wheel) io.AddMouseWheelEvent(input.wheel.x, input.wheel.y);
    io.AddKeyEvent(ImGuiMod_Ctrl, holds(input, DIORAMA_CTRL));
    io.AddKeyEvent(ImGuiMod_Shift, holds(input, DIORAMA_SHIFT));
    io.AddKeyEvent(ImGuiMod_Alt, holds(input, DIORAMA_ALT));
    for (const auto& [theirs, ours] : editing_keys) io.AddKeyEvent(theirs, input.keys[ours]);
    for (const unsigned character : input.characters) io.AddInputCharacter(character);
}

void bake_fonts(float) {}
void upload_fonts() {}

bool yielding_button(const ImRect& bounds, ImGuiID id, bool* hovered, bool* held, ImGuiButtonFlags flags) {
    ImGui::SetNextItemAllowOverlap();
    return ImGui::ItemAdd(bounds, id) && ImGui::ButtonBehavior(bounds, id, hovered, held, flags);
}

bool begin_child(ImGuiID id, ImVec2 size, bool padded, ImGuiWindowFlags flags) {
    return ImGui::BeginChild(id, size, padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0, flags);
}

// This backend ignores a texture's own filter.
void begin_texture(ImDrawList& list, unsigned texture, bool sharp) {
    const ImDrawCallback nearest = ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest;
    if (sharp && nearest) list.AddCallback(nearest, nullptr);
    list.PushTexture(texture_id(texture));
}

void end_texture(ImDrawList& list, bool sharp) {
    const ImDrawCallback linear = ImGui::GetPlatformIO().DrawCallback_SetSamplerLinear;
    list.PopTexture();
    if (sharp && linear) list.AddCallback(linear, nullptr);
}

void outline(ImDrawList& list, const ImRect& bounds, ImU32 colour, float rounding, float thickness) {
    list.AddRect(bounds.Min, bounds.Max, colour, rounding, thickness);
}

void polyline(ImDrawList& list, const ImVec2* points, int count, ImU32 colour, bool closed, float thickness) {
    list.AddPolyline(points, count, colour, thickness, closed ? ImDrawFlags_Closed : ImDrawFlags_None);
}

#endif

} // namespace diorama::host::imgui
