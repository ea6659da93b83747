// Panels. The contracts are in diorama/panels.h.
#pragma once

#include <diorama/cpp/documents.hpp>

namespace diorama {

struct Panel {
    std::string id;
    std::string title;
    std::string icon;
    std::string kinds;
    Document document;
    std::uint32_t place = DIORAMA_PLACE_RIGHT;
    std::uint32_t flags = 0;
    std::function<void(Document)> draw; // an exception is shown in the panel
};

inline diorama_handle add_panel(const Panel& panel) {
    diorama_panel table{panel.id.c_str(),        panel.title.c_str(), panel.icon.c_str(), panel.kinds.c_str(),
                        panel.document.handle(), panel.place,         panel.flags,        abi::context(panel.draw)};
    table.draw = [](void* data, diorama_document document, diorama_sink error) {
        return abi::attempt(error, [&] { (*static_cast<decltype(Panel::draw)*>(data))(Document(document)); }) ==
               DIORAMA_DONE;
    };
    return abi::checked(abi::tables.panels->add, abi::tables.host, &table);
}

inline bool show_panel(std::string_view id) { return abi::tables.panels->show(abi::str(id)); }
inline void redraw(double within_seconds = 0) { abi::tables.panels->redraw(within_seconds); }

} // namespace diorama
