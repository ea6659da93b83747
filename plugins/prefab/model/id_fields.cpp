#include "id_fields.hpp"

#include "origins.hpp"
#include "pace.hpp"

#include <diorama/kit/files.hpp>

#include <unordered_set>

namespace diorama::prefab {
namespace {

class Redirector {
public:
    // If any are given, no other entity has one of those ids as a component's key.
    Redirector(const Scene& scene, const NewIdIn& new_id, std::span<const Entity> key_holders)
        : scene_(scene), new_id_(new_id), key_holders_(key_holders.begin(), key_holders.end()) {}

    // The quick test that lets most entities pass without building their components.
    bool may_hold_one(Entity holder) {
        for (const JsonNode member : scene_.stored(holder)) {
            const bool has_fields = member.is_array() || member.key() == "componentOverrides";
            if (has_fields && stores_one(holder, member)) return true;
        }
        const PrefabNode* node = scene_.node(holder);
        return node && std::ranges::any_of(texts_of(*node->components()),
                                           [&](std::string_view text) { return !new_id_(holder, text).empty(); });
    }

    void add_fields(Entity holder, std::vector<IdField>& fields) {
        const SharedComponents components = scene_.components(holder);
        std::map<std::string_view, int> seen;
        for (const Component& component : *components) {
            const int turn = ++seen[short_type(component.type)];
            if (!component.properties.is_object()) continue;
            for (const auto& field : component.properties.get_object()) {
                std::optional<Json> value = redirected(holder, component, field.key(), field.value());
                if (!value) continue;
                const std::string id = scene_.id(holder), changed = new_id_(holder, id);
                fields.push_back({changed.empty() ? id : changed, fmt::format("{}#{}", component.type, turn),
                                  field.key(), std::move(*value)});
            }
        }
    }

private:
    bool stores_one(Entity holder, JsonNode value) const {
        if (value.is_text()) return !new_id_(holder, value.text()).empty();
        const bool is_component = value.parent().parent() == scene_.stored(holder) && value.parent().is_array();
        for (const JsonNode part : is_component ? properties_of(value) : value) {
            if (!part.is_number() && stores_one(holder, part)) return true;
        }
        return false;
    }

    const std::vector<std::string_view>& texts_of(const Components& components) {
        const auto [found, is_new] = inherited_texts_.try_emplace(&components);
        std::vector<std::string_view>& texts = found->second;
        for (const Component& component : is_new ? std::span(components) : std::span<const Component>())
            for_each_text(component.properties, [&](const Json& text) { texts.push_back(text_of(text)); });
        return texts;
    }

    bool means_something_else(std::string_view type, std::string_view field) const {
        const ComponentType* known = scene_.project().catalogue().find(type);
        return field == "componentKey" || field == "text" || field == "sprite" || field == "fontPath" ||
               (known && (known->choices.contains(field) || known->refers_by(field)));
    }

    bool is_component_key(std::string_view text) {
        if (keys_) return keys_->contains(std::string(text));
        std::unordered_set<std::string> keys;
        if (key_holders_.empty()) key_holders_ = scene_.subtree();
        Pace pace(key_holders_.size());
        for (const Entity entity : key_holders_) {
            pace.step();
            const bool may_have_own = scene_.stored(entity).source().find("componentKey") != std::string_view::npos;
            if (!may_have_own && !scene_.node(entity)) continue;
            const SharedComponents components =
                may_have_own ? scene_.components(entity) : scene_.node(entity)->components();
            for (const Component& component : *components) {
                if (const std::string_view key = text_at(component.properties, "componentKey"); !key.empty())
                    keys.emplace(key);
            }
        }
        return keys_.emplace(std::move(keys)).contains(std::string(text));
    }

    // In a prefab's own value, the id of one of its nodes means that node.
    bool names_own_node(Entity holder, std::string_view text) const {
        return std::ranges::any_of(origins_of(scene_, holder),
                                   [&](const Origin& origin) { return origin.prefab->find_node(text) != nullptr; });
    }

    std::optional<Json> redirected(Entity holder, const Component& component, std::string_view field, Json value) {
        if (means_something_else(component.type, field)) return {};
        bool has_changed = false;
        for_each_text(value, [&](Json& text) {
            const std::string id = new_id_(holder, text_of(text));
            if (id.empty() || is_component_key(text_of(text))) return;
            const bool is_inherited = !component.added && !is_overridden(scene_, holder, component.type, field);
            if (is_inherited && names_own_node(holder, text_of(text))) return;
            text = id;
            has_changed = true;
        });
        return has_changed ? std::optional(std::move(value)) : std::nullopt;
    }

    const Scene& scene_;
    const NewIdIn& new_id_;
    std::vector<Entity> key_holders_;
    std::unordered_map<const Components*, std::vector<std::string_view>> inherited_texts_;
    std::optional<std::unordered_set<std::string>> keys_;
};

} // namespace

std::vector<IdField> redirected_fields(const Scene& scene, std::span<const Entity> holders, const NewIdIn& new_id,
                                       bool are_all_holders) {
    std::vector<IdField> fields;
    Redirector redirector(scene, new_id, are_all_holders ? holders : std::span<const Entity>());
    Pace pace(holders.size());
    for (const Entity holder : holders) {
        pace.step();
        if (redirector.may_hold_one(holder)) redirector.add_fields(holder, fields);
    }
    return fields;
}

void set_fields(SceneEdit& edit, std::span<const IdField> fields) {
    Pace pace(fields.size());
    for (const IdField& one : fields) {
        pace.step();
        const Entity entity = edit.scene().find(one.entity);
        if (entity == no_entity) continue;
        naming_errors(
            fmt::format("The id in {} of '{}' cannot follow its entity", one.field, edit.scene().title(entity)),
            [&] { edit.set_field(entity, one.component, one.field, one.value); });
    }
}

} // namespace diorama::prefab
