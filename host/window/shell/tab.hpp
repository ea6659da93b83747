// One tab, of a panel or of a document.
#pragma once

#include "window/widgets/widgets.hpp"

namespace diorama::host {

struct Tab {
    std::string_view title;
    std::string_view icon;
    std::uint64_t key = 0;
    bool front = false;
    bool closable = false;
    bool modified = false;
    bool underlined = false;
};

struct TabEvents {
    bool pressed = false;
    bool closed = false;
};

float natural_width(const Tab& tab);
// Shrinks the tabs behind, down to their icons, and only then the one in front.
std::vector<float> fit_tabs(const std::vector<Tab>& tabs, float room);
TabEvents draw_tab(const Tab& tab, const ImRect& bounds);

} // namespace diorama::host
