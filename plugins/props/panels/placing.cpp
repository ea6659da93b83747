#include "placing.hpp"

#include "overlays.hpp"

#include "model/catalogue.hpp"

#include <diorama/kit/files.hpp>
#include <diorama/props.h>

namespace diorama::props {
namespace {

// A broken file has no ghost. Adding it says what is wrong.
Figures figures_or_none(const std::string& id) {
    try {
        return figures_of(load_entry(id)->prop);
    } catch (const Error&) {
        return {};
    }
}

} // namespace

void Placer::run(PropEditor& editor) {
    const Viewport& viewport = editor.viewport;
    const Vec2 at = editor.gizmo.snapped(viewport, viewport.view().to_world(abi::vec(ui::frame().mouse)));
    const auto prop = ui::drop_target(DIORAMA_PROP_DRAG);
    const auto drop = prop ? prop : ui::drop_target("file");
    has_drop_ = drop.has_value();
    if (drop && (prop || has_extension(drop->payload, ".prop"))) {
        show_status(at, "Let go to add its shapes to this prop");
        return offer(editor, drop->payload, at, drop->released);
    }
    if (drop && has_extension(drop->payload, ".svg")) {
        show_status(at, "Let go to add the drawing to this prop");
        if (drop->released)
            post_command("props.add-svg", editor.document(), {{"drawing", drop->payload}, {"position", json_of(at)}});
    } else if (drop) {
        ui::status("Only a prop or an SVG drawing can be added to a prop");
    } else if (editor.has_chosen(DrawingTool::place) && viewport.pointer().hovered()) {
        show_status(at, fmt::format("Click: add its shapes to this prop    Ctrl: {}    Escape: stop placing",
                                    snap_hint(editor.gizmo)));
        return offer(editor, editor.placed_prop, at, viewport.pointer().pressed());
    }
    id_.clear();
}

void Placer::offer(PropEditor& editor, const std::string& id, Vec2 at, bool taken) {
    if (std::exchange(id_, id) != id) {
        figures_ = std::make_shared<Figures>(figures_or_none(id));
        ghost_.clear();
        ++version_;
    }
    at_ = at;
    if (taken) post_command("props.add-prop", editor.document(), {{"from", id}, {"position", json_of(at)}});
}

void Placer::draw(const View& view) {
    if (id_.empty()) return ghost_.clear();
    View moved = view;
    moved.origin = view.to_screen(at_);
    const CanvasPicture::Subject subject = picture_of(figures_, version_);
    ghost_.draw(moved, subject, faded(canvas::white, 0.6));
    if (!subject.bounds.empty()) ui::mark("Ghost", moved.to_screen(subject.bounds));
}

} // namespace diorama::props
