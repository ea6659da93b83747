// How a Display shows a field that is being dragged, a frame's worth of entities at a time.
#include "display.hpp"

namespace diorama::prefab {
namespace {

constexpr std::size_t placed_between_clock_readings = 256;

} // namespace

void Display::Preview::change(Look& look) const {
    const auto take = [&](Vec2& pair) {
        if (tweak.axis.value_or(0) == 0) pair.x = channels[0];
        if (tweak.axis.value_or(1) == 1) pair.y = channels[1];
    };
    if (look.is_ui != of_ui) return;
    switch (part) {
    case Part::position: take(look.pose.position); break;
    case Part::scale: take(look.pose.scale); break;
    case Part::rotation: look.pose.angle = channels[2]; break;
    case Part::tint: std::ranges::copy(channels, look.tint.begin()); break;
    case Part::z: look.z = static_cast<int>(std::clamp<double>(channels[0], INT32_MIN, INT32_MAX)); break;
    case Part::none: break;
    }
}

SharedComponents Display::Preview::changed(const Components& components) const {
    auto all = std::make_shared<Components>(components);
    const Component* found = find_component(*all, tweak.component);
    if (JsonObject* properties = found ? (*all)[found - all->data()].properties.if_object() : nullptr) {
        Json& value = (*properties)[tweak.field];
        value = tweak.axis && !value.is_null() ? with_channel(value, *tweak.axis, channels[*tweak.axis]) : tweak.value;
    }
    return all;
}

Display::Preview Display::begin_preview(const Scene& scene, std::span<const Entity> entities, const FieldTweak& tweak,
                                        const Box& seen) const {
    using Part = Preview::Part;
    Preview begun{.of_ui = tweak.component == "UITransform", .is_tweaked = std::vector<bool>(scene.slot_count())};
    if (begun.of_ui || tweak.component == "Transform") {
        if (tweak.field == "localPosition") begun.part = Part::position;
        if (tweak.field == "localRotation") begun.part = Part::rotation;
        if (tweak.field == "localScale") begun.part = Part::scale;
    } else if (tweak.component == "SpriteRenderer") {
        if (tweak.field == "tintColor") begun.part = Part::tint;
        if (tweak.field == "zIndex") begun.part = Part::z;
    }
    for (const Entity entity : entities) {
        begun.is_tweaked[entity] = begun.part != Part::none || is_ui(entity);
        if (begun.is_tweaked[entity]) begun.roots.push_back(entity);
    }
    begun.roots = scene.outermost(begun.roots);
    std::vector<Entity> branch;
    for (const Entity root : begun.roots) {
        bool is_seen = false;
        branch.clear();
        for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root)) {
            branch.push_back(entity);
            is_seen = is_seen || is_ui(entity) || extents_[entity].box().overlaps(seen);
        }
        std::ranges::copy(branch, std::back_inserter(begun.rounds[is_seen ? 0 : 1].entities));
    }
    return begun;
}

bool Display::preview(const Scene& scene, std::span<const Entity> entities, const FieldTweak& tweak, const Box& seen,
                      Deadline deadline) {
    if (preview_ && (preview_->tweak.component != tweak.component || preview_->tweak.field != tweak.field))
        end_preview();
    update(scene);
    if (!preview_) preview_ = begin_preview(scene, entities, tweak, seen);
    if (preview_->tweak != tweak) {
        preview_->tweak = tweak;
        preview_->channels = tweak.value.is_number() ? Vector{number_of(tweak.value)} : channels_of(tweak.value);
        // A round is never cut short, or its last entities would wait for as long as the drag goes on.
        for (Preview::Round& round : preview_->rounds) round.is_outdated = round.next != 0;
    }
    bool is_done = true;
    for (auto& [waiting, next, is_outdated] : preview_->rounds) {
        for (std::size_t placed = 1; placed % placed_between_clock_readings != 0 || !has_passed(deadline); ++placed) {
            if (next == waiting.size() && std::exchange(is_outdated, false)) next = 0;
            if (next == waiting.size()) break;
            read(scene, waiting[next]);
            place(scene, waiting[next++]);
        }
        is_done = is_done && next == waiting.size() && !is_outdated;
    }
    lay_out_ui(scene);
    draw_ui(scene);
    return is_done;
}

void Display::end_preview() {
    if (preview_) to_restore_ = std::move(preview_->roots);
    preview_.reset();
}

} // namespace diorama::prefab
