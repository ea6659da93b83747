#include "runtime.hpp"

#include "pace.hpp"

#include <diorama/kit/error.hpp>

#include <set>

namespace diorama::prefab {
namespace {

using Target = RuntimeReference::Target;

class ReferenceResolver {
public:
    ReferenceResolver(RuntimeScene& runtime, const Catalogue& catalogue) : runtime_(runtime), catalogue_(catalogue) {
        const auto count = static_cast<std::uint32_t>(runtime.objects.size());
        ends_.resize(count);
        for (std::uint32_t object = count; object-- > 0;) {
            ends_[object] = std::max(ends_[object], object + 1);
            const std::uint32_t parent = runtime.objects[object].parent;
            if (parent != no_entity) ends_[parent] = std::max(ends_[parent], ends_[object]);
        }
        for (const ComponentType& type : catalogue.types()) {
            has_rules_ = has_rules_ || !type.references.empty();
            for (const ReferenceRule& rule : type.references) by_type_[short_type(rule.type)];
        }
        for_each_component([&](Target target, const Component& component) {
            if (const auto sought = has_rules_ ? by_type_.find(short_type(component.type)) : by_type_.end();
                sought != by_type_.end())
                sought->second.push_back(target);
            const std::string_view key = text_at(component.properties, "componentKey");
            if (!key.empty() && !by_key_.insert_or_assign(key, target).second && repeated_.insert(key).second) {
                runtime.warnings.push_back(
                    fmt::format("The component key '{}' is used more than once: the last one wins", key));
            }
        });
    }

    void resolve() {
        if (!has_rules_ && by_key_.empty()) return;
        for_each_component([&](Target from, const Component& component) {
            const ComponentType* type = catalogue_.find(component.type);
            const std::span<const ReferenceRule> rules =
                type ? std::span(type->references) : std::span<const ReferenceRule>();
            std::vector<RuntimeReference>& references = runtime_.objects[from.object].references;
            for (const ReferenceRule& rule : rules) {
                const Json* stored = find_member(component.properties, rule.field);
                if (rule.source == "key" && (!stored || *stored == "")) continue;
                references.push_back(
                    {from.component, rule.field, rule.source == "key" ? by_key(*stored) : by_position(from, rule)});
                if (!references.back().targets.empty()) continue;
                runtime_.warnings.push_back(fmt::format("{}.{} on '{}' finds no component", short_type(component.type),
                                                        rule.field, runtime_.objects[from.object].name));
            }
            // A stored reference looks like any other text, so whatever names a key is taken for one.
            if (by_key_.empty() || !component.properties.is_object()) return;
            for (const auto& field : component.properties.get_object()) {
                const std::string_view name = field.key();
                if (name == "componentKey" || name == "text" || (type && type->refers_by(name))) continue;
                std::vector<Target> targets = by_key(field.value());
                if (!targets.empty()) references.push_back({from.component, std::string(name), std::move(targets)});
            }
        });
    }

private:
    template <class Visit>
    void for_each_component(const Visit& visit) {
        Pace pace(runtime_.objects.size());
        for (std::uint32_t object = 0; object < runtime_.objects.size(); ++object) {
            pace.step();
            const Components& components = *runtime_.objects[object].components;
            for (std::uint32_t number = 0; number < components.size(); ++number)
                visit(Target{object, number}, components[number]);
        }
    }

    std::vector<Target> by_key(const Json& stored) const {
        std::vector<Target> targets;
        for (const Json& key : stored.is_array() ? std::span<const Json>(stored.get_array()) : std::span(&stored, 1)) {
            const auto found = key.is_string() ? by_key_.find(text_of(key)) : by_key_.end();
            if (found != by_key_.end()) targets.push_back(found->second);
        }
        return targets;
    }

    std::vector<Target> by_position(Target from, const ReferenceRule& rule) {
        const std::vector<Target>& all = by_type_[short_type(rule.type)];
        const auto within = [&](std::uint32_t first, std::uint32_t end) {
            const auto begin = std::ranges::lower_bound(all, first, {}, &Target::object);
            const auto last = std::ranges::lower_bound(all, end, {}, &Target::object);
            return std::vector<Target>(begin, rule.list || begin == last ? last : begin + 1);
        };
        if (rule.source == "self") return within(from.object, from.object + 1);
        if (rule.source == "children") return within(from.object + 1, ends_[from.object]);
        const std::uint32_t above = nearest_above(short_type(rule.type))[from.object];
        return above == no_entity ? std::vector<Target>() : within(above, above + 1);
    }

    // For each object, the nearest one above it that has a component of the type.
    const std::vector<std::uint32_t>& nearest_above(std::string_view type) {
        std::vector<std::uint32_t>& nearest = nearest_above_[type];
        if (!nearest.empty()) return nearest;
        std::vector<bool> has_type(runtime_.objects.size());
        for (const Target& target : by_type_[type]) has_type[target.object] = true;
        for (const RuntimeObject& object : runtime_.objects)
            nearest.push_back(object.parent == no_entity || has_type[object.parent] ? object.parent
                                                                                    : nearest[object.parent]);
        return nearest;
    }

    RuntimeScene& runtime_;
    const Catalogue& catalogue_;
    std::vector<std::uint32_t> ends_;                                   // of each object's descendants
    std::unordered_map<std::string_view, std::vector<Target>> by_type_; // only the types that rules seek
    std::unordered_map<std::string_view, std::vector<std::uint32_t>> nearest_above_;
    bool has_rules_ = false;
    std::unordered_map<std::string_view, Target> by_key_;
    std::set<std::string_view> repeated_;
};

} // namespace

RuntimeScene load_runtime(const Scene& scene) {
    RuntimeScene runtime;
    runtime.objects.reserve(scene.size());
    std::vector<std::uint32_t> numbers(scene.slot_count());
    Pace pace(scene.size());
    for (const Entity entity : scene.subtree()) {
        pace.step();
        const std::uint32_t parent = scene.parent(entity) == no_entity ? no_entity : numbers[scene.parent(entity)];
        if (scene.broken(entity)) {
            numbers[entity] = parent;
            const std::string reason =
                scene.prefab(entity)
                    ? fmt::format("Prefab node '{}' not found in '{}'", scene.node_id(entity), scene.prefab_id(entity))
                    : std::string(scene.prefab_fault(entity));
            runtime.warnings.push_back(fmt::format("{}: '{}' is left out", reason, scene.id(entity)));
            continue;
        }
        numbers[entity] = static_cast<std::uint32_t>(runtime.objects.size());
        RuntimeObject object{scene.id(entity), std::string(scene.name(entity)), parent};
        object.active = object.active_in_hierarchy = scene.active(entity);
        object.world = scene.look(entity).pose;
        object.components = scene.components(entity);
        if (parent != no_entity) {
            const RuntimeObject& above = runtime.objects[parent];
            object.depth = above.depth + 1;
            object.active_in_hierarchy = object.active && above.active_in_hierarchy;
            object.world = world_pose(above.world, object.world);
        }
        runtime.objects.push_back(std::move(object));
    }
    ReferenceResolver(runtime, scene.project().catalogue()).resolve();
    return runtime;
}

} // namespace diorama::prefab
