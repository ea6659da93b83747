// The parts of a wide entity, read and followed one by one, are those of the whole.
#include "random_edits.hpp"
#include "wide_entities.hpp"

#include "model/component_places.hpp"
#include "model/snapshot.hpp"

namespace diorama::prefab::test {
namespace {

void expect_part_as_in_whole(const Scene& scene, const Scene& fresh, std::string_view id, const std::string& type,
                             const std::string& field) {
    SCOPED_TRACE(fmt::format("{} {} {}", id, type, field));
    const Entity entity = scene.at(id);
    const SharedComponents all = fresh.components(fresh.at(id));
    const std::vector<Override> overrides = fresh.overrides(fresh.at(id));
    const auto matches = [&](const Override& override) { return override.matches(type, field); };
    ASSERT_EQ(std::ssize(scene.overrides(entity, type, field)), std::ranges::count_if(overrides, matches));
    ASSERT_EQ(is_overridden(scene, entity, type, field), std::ranges::any_of(overrides, matches));
    const Component* whole = find_component(*all, type);
    const auto part = scene.component(entity, type, FieldChoice::only(field));
    ASSERT_EQ(part.has_value(), whole != nullptr);
    if (!whole) return;
    const Json* value = find_member(whole->properties, field);
    ASSERT_EQ(part->properties, value ? (JsonObject{{field, *value}}) : JsonObject());
    ASSERT_EQ(field_like(scene, entity, type, "F0"), find_member(whole->properties, "F0")
                                                         ? field_like(fresh, fresh.at(id), type, "F0")
                                                     : find_member(whole->properties, "f0") ? "f0"
                                                                                            : "");
    ASSERT_EQ(part->added, whole->added);
    ASSERT_EQ(part->is_first, whole == find_component(*all, whole->type));
    const auto is_own = [&](const Component& one) { return one.added || scene.role(entity) == Role::plain; };
    ASSERT_EQ(part->position, is_own(*whole) ? std::count_if(all->data(), whole, is_own) : 0);
    ASSERT_EQ(scene.component(entity, type, FieldChoice::all()).value().properties, whole->properties);
}

// Keeps an entity's values as the Inspector does, reading again only the parts that changed.
class Follower {
public:
    Follower(const Scene& scene, std::string id) : scene_(scene), id_(std::move(id)) {}

    // True if it was told the parts.
    bool catch_up() {
        const Entity entity = scene_.at(id_);
        const auto parts = scene_.parts_since(std::exchange(revision_, scene_.revision()),
                                              [&](Entity other) { return other == entity; });
        std::map<std::string, Kept> old = std::exchange(kept_, {});
        order_.clear();
        const ComponentPlaces places(scene_, entity);
        for (std::size_t place = 0; place < places.size(); ++place) {
            const PlacedComponent placed = places.at(place);
            if (placed.is_removed) continue;
            const std::string& type = order_.emplace_back(placed.name());
            Kept& kept = kept_[type];
            if (parts && !parts->touch(type, "")) kept = std::move(old.at(type));
            for (const Part& part : parts.value_or(Parts())) {
                if (part.family != family_of_type(type)) continue;
                kept.names.doubt(part.field);
                kept.values.erase(part.field);
            }
            kept.names.follow(placed, scene_.project().catalogue());
            kept.listed.clear();
            for (std::size_t row = 0; row < kept.names.size(); ++row) {
                const std::string name(kept.names.at(row).value_or(""));
                if (name.empty()) continue;
                if (!kept.values.contains(name)) kept.values[name] = read_field(scene_, entity, type, name).value();
                if (const Field& field = kept.values[name]; field.stored) kept.listed[name] = field.value;
            }
        }
        return parts.has_value();
    }

    void expect_as_in(const Scene& fresh) const {
        const SharedComponents all = fresh.components(fresh.at(id_));
        ASSERT_EQ(order_.size(), all->size());
        for (std::size_t number = 0; number < all->size(); ++number) {
            ASSERT_EQ(find_component(*all, order_[number]), &all->at(number)) << order_[number];
            ASSERT_EQ(kept_.at(order_[number]).listed, all->at(number).properties) << order_[number];
        }
    }

private:
    struct Kept {
        FieldNames names;
        std::map<std::string, Field> values;
        JsonObject listed;
    };

    const Scene& scene_;
    std::string id_;
    std::uint64_t revision_ = 0;
    std::vector<std::string> order_;
    std::map<std::string, Kept> kept_;
};

} // namespace

TEST(Parts, OfWideEntitiesAndTheirPrefabsAreFollowedAsIfReadAfresh) {
    int told = 0, steps = 0;
    for (int seed = 0; seed < seed_count() / 3; ++seed) {
        std::mt19937 random(seed);
        Studio studio;
        Scene& scene = open_wide_entities(studio, seed);
        Scene& wide = studio.open("wide.prefab");
        JsonObject inner = scene.record(scene.at("i"))->node.value().as_object();
        inner["id"] = "v";
        Scene& variant = studio.open("variant.prefab", prefab_text("variant", records_of({inner})));
        studio.edit(scene, [&](SceneEdit& edit) { edit.insert(instance_record("j", "variant")); });
        const std::array<std::pair<Scene*, const char*>, 9> targets{{{&scene, "p"},
                                                                     {&scene, "i"},
                                                                     {&scene, "i/k"},
                                                                     {&scene, "j"},
                                                                     {&scene, "j/k"},
                                                                     {&wide, "r"},
                                                                     {&wide, "k"},
                                                                     {&variant, "v"},
                                                                     {&variant, "v/k"}}};
        std::vector<Follower> followers;
        for (const auto& [holder, id] : std::span(targets).first(5)) followers.emplace_back(*holder, id);
        ProblemFinder finder;
        for (int step = 0; step < 40; ++step, ++steps) {
            SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
            const auto target = targets[random() % targets.size()];
            const TextChange change = edit_unless_refused(studio, *target.first, [&](SceneEdit& edit) {
                edit_any_part(edit, edit.scene().at(target.second), random);
            });
            if (step % 5 == 0) studio.apply(*target.first, change.inverse);
            Snapshot(scene, std::array<const Scene*, 2>{&wide, &variant}).read([&](const Scene& fresh) {
                for (Follower& follower : followers) {
                    told += follower.catch_up() ? 1 : 0;
                    follower.expect_as_in(fresh);
                }
                for (int count = 0; count < 5; ++count)
                    expect_part_as_in_whole(scene, fresh, targets[count].second, any_type(random), any_field(random));
                EXPECT_EQ(messages_of(finder.find(scene, shown_limit)), messages_of(find_problems(fresh)));
            });
            ASSERT_FALSE(HasFailure());
        }
    }
    EXPECT_GT(told, steps * 4);
}

TEST(Parts, AProblemInOneIsFoundWithoutTheRestBeingChecked) {
    Studio studio;
    Scene& scene = open_wide_entities(studio, 1);
    Scene& wide = studio.open("wide.prefab");
    ProblemFinder finder;
    const auto codes_after = [&](Scene& edited, const char* id, const std::function<void(SceneEdit&, Entity)>& work) {
        studio.edit(edited, [&](SceneEdit& edit) { edit.set_name(edited.at(id), std::to_string(edited.revision())); });
        EXPECT_THAT(finder.find(scene), IsEmpty());
        const std::uint64_t revision = scene.revision();
        const TextChange change = studio.edit(edited, [&](SceneEdit& edit) { work(edit, edited.at(id)); });
        EXPECT_EQ(scene.parts_since(revision, [](Entity) { return true; }).value().size(), 1U);
        std::set<std::string> codes;
        for (const Problem& problem : finder.find(scene)) codes.insert(problem.code);
        studio.apply(edited, change.inverse);
        return codes;
    };
    const auto spoil = [](const char* group) {
        return [group](SceneEdit& edit, Entity entity) {
            const Draft record = edit.partial_draft(*edit.scene().record(entity));
            (*group ? record.object("componentOverrides").object(group)
                    : record.array("components").element(1).object("properties"))
                .member("f100")
                .value() = "text";
        };
    };
    EXPECT_THAT(codes_after(scene, "i", spoil("game.Wide")), ElementsAre("bad-value"));
    EXPECT_THAT(codes_after(scene, "i", spoil("Gone")), ElementsAre("lost-override"));
    EXPECT_THAT(codes_after(wide, "k", spoil("")), ElementsAre("bad-value"));
    EXPECT_THAT(codes_after(wide, "k", [](SceneEdit& edit, Entity k) { edit.set_field(k, "Wide", "f100", nullptr); }),
                ElementsAre("lost-override"));
    EXPECT_THAT(codes_after(wide, "r", [](SceneEdit& edit, Entity r) { edit.set_field(r, "Wide", "f250", 5); }),
                IsEmpty());
}

TEST(Parts, APrefabEditTouchesOnlyItsInstances) {
    constexpr int other_count = 1500;
    for (int seed = 0; seed < seed_count() / 3; ++seed) {
        std::mt19937 random(seed);
        Studio studio;
        JsonArray records = seed % 2 ? compact_tower() : expanded_tower();
        records.push_back(instance_record("g", "gold"));
        records.push_back(plain_record("hung", "Hung", "g/helmet"));
        for (int other = 0; other < other_count; ++other) records.push_back(JsonObject{{"id", std::to_string(other)}});
        const std::array<Scene*, 2> prefabs{&studio.tower(),
                                            &studio.open("gold.prefab", prefab_text("gold", compact_tower()))};
        Scene& scene = studio.scene(records);
        ProblemFinder finder;
        for (int step = 0; step < 30; ++step) {
            SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
            const std::uint64_t revision = scene.revision();
            Scene& edited = *prefabs[random() % 2];
            const TextChange change =
                edit_unless_refused(studio, edited, [&](SceneEdit& edit) { random_edit(edit, random); });
            EXPECT_TRUE(step >= 3 || scene.touched_since(revision).value().size() < other_count / 4);
            if (step % 3 == 0) studio.apply(edited, change.inverse);
            Snapshot(scene, std::array<const Scene*, 2>{prefabs[0], prefabs[1]}).read([&](const Scene& fresh) {
                EXPECT_EQ(resolved(scene), resolved(fresh));
                EXPECT_EQ(messages_of(finder.find(scene, shown_limit)), messages_of(find_problems(fresh)));
            });
            ASSERT_FALSE(HasFailure());
        }
    }
}

} // namespace diorama::prefab::test
