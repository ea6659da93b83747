// Selecting with the mouse, in a viewport and in a list, with the same habits in every editor: Shift adds, Ctrl
// toggles.
#pragma once

#include <diorama/cpp/panels.hpp>
#include <diorama/kit/selection.hpp>
#include <diorama/kit/viewport.hpp>

#include <utility>

namespace diorama {

enum class Choosing { replace, add, toggle };

inline Choosing choosing_now() {
    if (ui::ctrl()) return Choosing::toggle;
    return ui::shift() ? Choosing::add : Choosing::replace;
}

// The selection after `chosen` were clicked or boxed.
template <class Key>
std::vector<Key> after_choosing(const std::vector<Key>& selected, const std::vector<Key>& chosen,
                                Choosing how = choosing_now()) {
    Selection<Key> before, both;
    if (how != Choosing::replace) before.set(selected);
    both = before;
    for (const Key& key : chosen) both.add(key);
    if (how == Choosing::toggle) {
        const std::set<Key> again(chosen.begin(), chosen.end());
        both.remove_if([&](const Key& key) { return before.contains(key) && again.contains(key); });
    }
    return both.keys();
}

// The new selection, if the events of row `index` of `count` change it. `key_at(row)` gives an optional key.
// Shift adds the rows from the latest selected one. A press on a selected row keeps the rest, to drag them all.
template <class Key, class KeyAt>
std::optional<std::vector<Key>> row_selection(ui::RowEvents events, const std::vector<Key>& selected, std::size_t index,
                                              std::size_t count, KeyAt&& key_at) {
    if (events.toggled() || !(events.pressed() || events.clicked() || events.right_clicked())) return std::nullopt;
    const Choosing how = events.right_clicked() ? Choosing::replace : choosing_now();
    std::vector<Key> chosen;
    std::size_t row = 0;
    const bool is_range = how == Choosing::add && !selected.empty();
    while (is_range && row < count && key_at(row) != selected.back()) ++row;
    if (!is_range || row == count) row = index;
    for (;; row < index ? ++row : --row) {
        if (const std::optional<Key> key = key_at(row)) chosen.push_back(*key);
        if (row == index) break;
    }
    if (how != Choosing::replace)
        return events.pressed() ? std::optional(after_choosing(selected, chosen, how)) : std::nullopt;
    const bool keeps =
        std::find_first_of(selected.begin(), selected.end(), chosen.begin(), chosen.end()) != selected.end();
    return keeps && (!events.clicked() || selected == chosen) ? std::nullopt : std::optional(chosen);
}

// What the arrow keys ask of a list: Up and Down step by -1 or 1, Left and Right fold (-1) or unfold (1).
struct ListArrows {
    int step = 0;
    int fold = 0;

    static ListArrows pressed();
    // Up or Down with Shift, which extends the selection.
    static ListArrows extending();
    explicit operator bool() const { return step != 0 || fold != 0; }
    // The row that the step leads to, passing those that `is_stop(row)` rejects.
    template <class IsStop>
    std::optional<std::size_t> row_after(std::size_t row, std::size_t count, IsStop&& is_stop) const {
        for (row += step; step != 0 && row < count; row += step)
            if (is_stop(row)) return row;
        return std::nullopt;
    }
    std::optional<std::size_t> row_after(std::size_t row, std::size_t count) const {
        return row_after(row, count, [](std::size_t) { return true; });
    }
};

// Ctrl+A in a list that is being searched, which takes the matches and not everything.
bool selects_all_matches(std::string_view query);

enum class RowDrop { above, into, below };

// Where the mouse would drop on the row just drawn, which this marks. Call it while `ui::drop_target` gives a drop.
RowDrop mark_row_drop(bool may_go_into);

// Clicks, selection boxes and the start of drags in a viewport. Keep one between frames.
template <class Key>
class MouseSelector {
public:
    // What a drag from a thing does. One that moves with the selection, or is in it, drags that.
    enum class Drag { thing, selection, box };
    struct Hit {
        Key key;
        Drag drag = Drag::thing;
    };
    struct Outcome {
        std::optional<std::vector<Key>> selection;
        bool grabs = false; // once the selection is set, call Gizmo::begin_move
    };

    // Once a frame. `pick()` gives the optional Hit under the mouse, and `touching(box)` the keys that a box of the
    // world takes. `mouse_is_taken` is usually Gizmo::has_mouse.
    template <class Pick, class Touching>
    Outcome update(const Viewport& viewport, bool mouse_is_taken, const std::vector<Key>& selected, Pick&& pick,
                   Touching&& touching) {
        const ui::Pointer& pointer = viewport.pointer();
        const auto is_selected = [&](const Hit& hit) {
            return std::find(selected.begin(), selected.end(), hit.key) != selected.end();
        };
        if (pointer.pressed() || !(pointer.down() || pointer.released())) *this = {};
        if (pointer.clicked(ui::Mouse::right)) {
            if (const std::optional<Hit> hit = pick(); hit && !is_selected(*hit)) return {std::vector<Key>{hit->key}};
        }
        if (pointer.pressed() && !mouse_is_taken) {
            const std::optional<Hit> hit = pick();
            Drag drag = hit ? hit->drag : Drag::box;
            // With Shift, a box can start over a backdrop.
            if (ui::shift()) drag = Drag::box;
            if (hit && is_selected(*hit)) drag = Drag::selection;
            if (drag == Drag::thing) return {after_choosing(selected, {hit->key}), true};
            // Ctrl also inverts snapping, so the selection changes only if the press turns out to be a click.
            if (hit) clicked_ = {hit->key};
            boxing_ = drag == Drag::box;
            return {std::nullopt, !boxing_};
        }
        if (boxing_) {
            ui::capture_keys();
            if (mouse_is_taken || ui::key_pressed("Escape")) *this = {};
        }
        if (!pointer.released()) return {};
        const MouseSelector ended = std::exchange(*this, {});
        redraw();
        if (pointer.clicked() && (ended.boxing_ || !ended.clicked_.empty()))
            return {after_choosing(selected, ended.clicked_)};
        if (!ended.boxing_) return {};
        return {after_choosing<Key>(selected, touching(Box::between(viewport.pressed_at(), viewport.mouse())))};
    }

    // After the world, so that the box is on top.
    void draw(const Viewport& viewport) const {
        if (!boxing_ || !viewport.pointer().dragged()) return;
        draw_selection_box(viewport.view().to_screen(Box::between(viewport.pressed_at(), viewport.mouse())));
        ui::status("Shift: add    Ctrl: toggle    Escape: cancel");
    }

private:
    bool boxing_ = false;
    std::vector<Key> clicked_;
};

} // namespace diorama
