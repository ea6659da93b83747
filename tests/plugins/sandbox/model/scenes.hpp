// Scenes put together in memory, with no files and no props plugin.
#pragma once

#include "model/simulation.hpp"

namespace diorama::sandbox {

inline Piece box_piece(Vec2 half_size, Vec2 centre = {}) { return {corners_of(Box::around(centre, half_size))}; }

class MadeScene {
public:
    std::shared_ptr<Scene> scene = std::make_shared<Scene>(Scene{.ground = std::make_shared<Region>()});

    // Objects are called "object-0" and so on. These return the number.
    int add(std::vector<Piece> pieces, const Material& material, Object object) {
        Vec2 moment;
        const Solid whole = Solid::of(pieces);
        for (const Piece& piece : whole.pieces) moment += piece.centre * Solid::of({piece}).area;
        const Vec2 centre = moment / whole.area;
        for (Piece& piece : pieces) {
            piece.centre -= centre;
            for (Vec2& point : piece.points) point -= centre;
        }
        return add_object(std::move(object), {std::make_shared<Prop>(Prop{.material = material}),
                                              std::make_shared<Solid>(Solid::of(std::move(pieces), centre))});
    }
    int add_stickman(Object object) {
        object.is_stickman = true;
        return add_object(std::move(object), {.stickman = std::make_shared<Stickman>()});
    }
    void add(Joint joint) { put(Kind::joint, scene->stage.joints, std::move(joint)); }
    void add(Zone zone) { put(Kind::zone, scene->stage.zones, std::move(zone)); }
    void add(Rule rule, Model spawned = {}) {
        put(Kind::rule, scene->stage.rules, std::move(rule));
        scene->spawned.push_back(std::move(spawned));
    }
    void set_ground(const std::vector<Loop>& loops) {
        put(Kind::terrain, scene->stage.terrain, Terrain{"ground"});
        scene->ground = std::make_shared<Region>(Region{loops, {}, bounds_of(loops[0])});
        scene->terrain = {scene->ground};
    }

private:
    template <class Thing>
    void put(Kind kind, SlotList<Thing>& things, Thing thing) {
        scene->stage.places.add(thing.id, {kind, things.size()});
        things.push_back(std::move(thing));
    }
    int add_object(Object object, Model model) {
        const auto index = static_cast<int>(scene->models.size());
        object.id = "object-" + std::to_string(index);
        put(Kind::object, scene->stage.objects, std::move(object));
        scene->models.push_back(std::move(model));
        return index;
    }
};

} // namespace diorama::sandbox
