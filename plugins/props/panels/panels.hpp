#pragma once

namespace diorama::props {

class Selector;

void add_canvas_panel();
void add_shapes_panel();
void add_inspector_panel();
void add_library_panel(Selector& selector);

} // namespace diorama::props
