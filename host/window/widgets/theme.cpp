#include "window/widgets/theme.hpp"

#include "window/system/imgui_versions.hpp"

#include <diorama/canvas.h>

namespace diorama::host::theme {

Colour of_text(std::uint32_t style, Colour plain) {
    if ((style & DIORAMA_TEXT_ERROR) != 0) return error;
    if ((style & DIORAMA_TEXT_WARNING) != 0) return warning;
    if ((style & DIORAMA_TEXT_ACCENT) != 0) return accent;
    return (style & DIORAMA_TEXT_DIM) != 0 ? dim : plain;
}

void apply() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {padding, padding};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 4};
    style.CellPadding = {4, 2};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.PopupBorderSize = 1;
    style.FrameRounding = style.GrabRounding = rounding;
    style.PopupRounding = style.WindowRounding = style.ScrollbarRounding = 6;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 24;
    style.DisabledAlpha = 0.4F;
    style.WindowMinSize = {8, 8};
    const std::initializer_list<std::pair<ImGuiCol, Colour>> colours{{ImGuiCol_Text, text},
                                                                     {ImGuiCol_TextDisabled, dim},
                                                                     {ImGuiCol_WindowBg, ground},
                                                                     {ImGuiCol_ChildBg, 0},
                                                                     {ImGuiCol_PopupBg, floating},
                                                                     {ImGuiCol_Border, hover},
                                                                     {ImGuiCol_FrameBg, raised},
                                                                     {ImGuiCol_FrameBgHovered, hover},
                                                                     {ImGuiCol_FrameBgActive, hover},
                                                                     {ImGuiCol_MenuBarBg, 0},
                                                                     {ImGuiCol_ScrollbarBg, 0},
                                                                     {ImGuiCol_ScrollbarGrab, hover},
                                                                     {ImGuiCol_ScrollbarGrabHovered, faded(dim, 0.7)},
                                                                     {ImGuiCol_ScrollbarGrabActive, dim},
                                                                     {ImGuiCol_Header, hover},
                                                                     {ImGuiCol_HeaderHovered, hover},
                                                                     {ImGuiCol_HeaderActive, hover},
                                                                     {ImGuiCol_Separator, border},
                                                                     {ImGuiCol_TextSelectedBg, faded(accent, 0.4)},
                                                                     {ImGuiCol_ModalWindowDimBg, faded(rgb(0), 0.55)},
                                                                     {ImGuiCol_NavHighlight, 0}};
    for (const auto& [which, colour] : colours) style.Colors[which] = ImGui::ColorConvertU32ToFloat4(colour);
}

} // namespace diorama::host::theme
