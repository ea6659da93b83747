// Checks and overlays. The contracts are in diorama/extensions.h.
#pragma once

#include <diorama/cpp/documents.hpp>
#include <diorama/kit/geometry.hpp>

namespace diorama {

struct Check {
    std::string title;
    std::string kinds;
    std::function<JsonArray(Document, bool thorough)> run;
};

inline diorama_handle add_check(const Check& check) {
    diorama_check table{check.title.c_str(), check.kinds.c_str(), abi::context(check)};
    table.run = [](void* data, diorama_document document, bool thorough, diorama_sink problems, diorama_sink error) {
        const auto run = [&] {
            abi::write(problems, to_json(static_cast<Check*>(data)->run(Document(document), thorough)));
        };
        return abi::attempt(error, run) == DIORAMA_DONE;
    };
    return abi::checked(abi::tables.extensions->add_check, abi::tables.host, &table);
}

inline JsonArray run_checks(Document document) {
    std::string problems;
    abi::tables.extensions->run_checks(document.handle(), abi::sink(problems));
    return std::move(parse_json(problems).as_array());
}

inline void recheck(Document document) { abi::tables.extensions->recheck(document.handle()); }

// Where an editor's world lies in the window.
struct View {
    Box bounds;
    Vec2 origin;
    Vec2 scale{1, 1};

    Vec2 to_screen(Vec2 world) const { return origin + world * scale; }
    Vec2 to_world(Vec2 screen) const { return (screen - origin) / scale; }
    Box to_screen(const Box& world) const { return Box::between(to_screen(world.min), to_screen(world.max)); }
    Box to_world(const Box& screen) const { return Box::between(to_world(screen.min), to_world(screen.max)); }
};

namespace abi {

inline diorama_point point(Vec2 p) { return {static_cast<float>(p.x), static_cast<float>(p.y)}; }
inline diorama_rect rect(const Box& box) { return {point(box.min), point(box.max)}; }
inline Vec2 vec(diorama_point p) { return {p.x, p.y}; }
inline Box box(diorama_rect r) { return {vec(r.min), vec(r.max)}; }

} // namespace abi

struct Overlay {
    std::string title;
    std::string kinds;
    std::function<void(Document, const View&, const Json& subject)> draw;
};

inline diorama_handle add_overlay(const Overlay& overlay) {
    diorama_overlay table{overlay.title.c_str(), overlay.kinds.c_str(), abi::context(overlay)};
    table.draw = [](void* data, diorama_document document, const diorama_view* shown, diorama_sink error) {
        const View view{abi::box(shown->bounds), {shown->origin_x, shown->origin_y}, {shown->scale_x, shown->scale_y}};
        const auto draw = [&] {
            static_cast<Overlay*>(data)->draw(Document(document), view, parse_json(abi::view(shown->subject)));
        };
        return abi::attempt(error, draw) == DIORAMA_DONE;
    };
    return abi::checked(abi::tables.extensions->add_overlay, abi::tables.host, &table);
}

inline void draw_overlays(Document document, const View& view, const JsonObject& subject = {}) {
    const std::string json = to_json(subject);
    const diorama_view shown{abi::rect(view.bounds), view.origin.x, view.origin.y,
                             view.scale.x,           view.scale.y,  abi::str(json)};
    abi::tables.extensions->draw_overlays(document.handle(), &shown);
}

} // namespace diorama
