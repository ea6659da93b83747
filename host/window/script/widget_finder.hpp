// Finds widgets by address, as a person would by eye.
#pragma once

#include "window/main_window.hpp"

namespace diorama::host {

// Those in the latest frame, best first: the closest address, then what can be clicked, then the first drawn.
std::vector<WidgetRecord> widgets_matching(std::string_view address);
// Brings its panel's tab to the front and scrolls to it, if need be. Throws, listing what there is.
WidgetRecord reveal_widget(MainWindow& window, std::string_view address);
Json describe_widget(const WidgetRecord& widget);

} // namespace diorama::host
