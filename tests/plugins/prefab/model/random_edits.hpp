// One edit of any kind, chosen at random.
#pragma once

#include "studio.hpp"

namespace diorama::prefab::test {

// Throws an Error if the edit that it chose is not allowed.
inline void random_edit(SceneEdit& edit, std::mt19937& random, std::size_t size_limit = 60) {
    const Scene& scene = edit.scene();
    const std::vector<Entity> all = scene.subtree();
    const auto any = [&] { return all[random() % all.size()]; };
    const auto any_or_none = [&] { return all.empty() || random() % 3 == 0 ? no_entity : any(); };
    const auto number = [&] { return static_cast<int>(random() % 8) + 9; };
    switch (all.empty() ? random() % 2 : all.size() > size_limit ? 2 : random() % 17) {
    case 0: {
        const std::vector<PrefabListing> prefabs = scene.project().prefabs();
        edit.place(prefabs[random() % prefabs.size()].file, any_or_none(), Vec2{number() / 4.0, 0});
        break;
    }
    case 1: edit.add_entity("Thing", any_or_none(), {scene.project().catalogue().make("SpriteRenderer")}); break;
    case 2: edit.remove(std::vector{any(), any()}); break;
    case 3: edit.duplicate(std::vector{any(), any()}); break;
    case 4: edit.move(std::vector{any(), any()}, any_or_none(), no_entity, random() % 2 == 0); break;
    case 5: edit.move(std::vector{any()}, no_entity, any()); break;
    case 6: edit.paste(copy_entities(scene, std::vector{any()}), any_or_none()); break;
    case 7: edit.unpack(any(), random() % 2 == 0); break;
    case 8: edit.convert(random() % 2 ? Form::compact : Form::expanded); break;
    case 9: edit.set_name(any(), random() % 2 ? "Guard" : "Gard\xC3\xA9 \"1\""); break;
    case 10: edit.set_active(any(), random() % 2 == 0); break;
    case 11: edit.add_component(any(), {"game.Health", JsonObject{{"hp", number()}}}); break;
    case 12: edit.remove_component(any(), random() % 2 ? "Health" : "SpriteRenderer"); break;
    case 13: edit.reset(any()); break;
    case 14: edit.set_pose(any(), {{number() / 10.0, 1}, 90.0 * (number() % 2), {1, 1}}); break;
    case 15: edit.set_top("camera", random() % 3 ? Json(JsonObject{{"orthographicSize", number()}}) : Json()); break;
    default: edit.set_field(any(), "SpriteRenderer", "zIndex", number());
    }
}

} // namespace diorama::prefab::test
