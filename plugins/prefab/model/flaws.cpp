#include "flaws.hpp"

#include "pace.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {
namespace {

constexpr std::string_view file_model = R"({"id": "", "name": "", "displayName": "", "category": "", "camera": {
  "position": {"x": 0}, "orthographicSize": 0, "initialBoundsId": "", "useBounds": false, "bounds": [0]}})";

bool has_shape_of_vector(JsonNode value) {
    std::size_t count = 0;
    const bool is_list = value.is_array();
    for (const JsonNode part : value) {
        if (++count > 4 || (!is_list && axis_of(part.key()) == std::string_view::npos)) return false;
    }
    return count > 0;
}

// Null unless all its elements are of one kind.
const Json* model_of_elements(const JsonArray& list) {
    const auto differ = [](const Json& a, const Json& b) { return kind_of(a) != kind_of(b); };
    return list.empty() || std::ranges::adjacent_find(list, differ) != list.end() ? nullptr : list.data();
}

struct ValueChecker {
    std::vector<Flaw>& found;
    std::string_view owner;
    JsonNode within;
    std::string_view family, field;

    bool expect(bool is_right, JsonNode value, ValueKind kind) {
        if (!is_right) found.push_back({value, kind, owner, within, family, field});
        return is_right;
    }

    // Of a vector or a list, only the first bad part is named.
    void check_vector(JsonNode value) {
        if (!expect(has_shape_of_vector(value), value, ValueKind::vector)) return;
        for (const JsonNode part : value) {
            if (!expect(part.is_number(), part, ValueKind::number)) return;
        }
    }

    void check_list(JsonNode value, const Json& model) {
        if (value.is_object() && read_vector(model)) return check_vector(value);
        if (!expect(value.is_array(), value, ValueKind::list)) return;
        const Json* element_model = model_of_elements(model.get_array());
        const std::size_t before = found.size();
        for (auto next = value.begin(); element_model && next != value.end() && found.size() == before; ++next)
            check(*next, *element_model);
    }

    void check(JsonNode value, const Json& model) {
        if (value.is_null()) return;
        switch (const ValueKind kind = kind_of(model)) {
        case ValueKind::any: break;
        case ValueKind::number: expect(value.is_number(), value, kind); break;
        case ValueKind::boolean: expect(value.is_boolean(), value, kind); break;
        case ValueKind::text: expect(value.is_text(), value, kind); break;
        case ValueKind::vector: check_vector(value); break;
        case ValueKind::list: check_list(value, model); break;
        case ValueKind::object:
            for (const JsonNode member : expect(value.is_object(), value, kind) ? value : JsonNode()) {
                if (const Json* part = find_member(model, member.key())) check(member, *part);
            }
        }
    }
};

std::string_view by_family_of_type(JsonNode component) { return family_of_type(type_of(component)); }
std::string_view by_removed_family(JsonNode type) { return family_of_type(by_removed_type(type)); }

struct LayerChecker {
    const Scene& scene;
    Entity entity;
    std::optional<std::string_view> family; // or all
    FieldChoice choice;
    std::vector<Flaw> found;

    template <class Take>
    void for_each_in_family(JsonNode holder, JsonNamer namer, const Take& take) const {
        for (const JsonNode one : family ? JsonNode() : holder) take(one);
        for (const JsonNode one : family ? holder.named(*family, namer) : JsonChildren()) take(one);
    }

    bool may_lose_overrides() const { return scene.node(entity) && !scene.broken(entity); }

    void check_fields(std::string_view type, JsonNode fields, bool are_overrides) {
        const Catalogue& catalogue = scene.project().catalogue();
        const ComponentType* known = catalogue.find(type);
        const PrefabNode* base = are_overrides ? scene.node(entity) : nullptr;
        ValueChecker checker{found, short_type(type), fields, family_of_type(type)};
        if (!fields.is_object()) {
            // A type with no fields may be stored as one text, as a tile layer is.
            const bool is_one_text = fields.is_text() && (!known || known->fields.empty());
            checker.expect(!fields || fields.is_null() || is_one_text, fields, ValueKind::object);
            return;
        }
        for_each_chosen(fields, choice, [&](JsonNode field) {
            const std::string_view name = checker.field = field.key();
            const Json* model = catalogue.model_of(known, name);
            if (!model && base) model = base->field(type, name);
            // Older files spell a sprite as an object, and a reference by key may name several.
            const bool is_text_in_other_form =
                model && model->is_string() &&
                (field.is_object() ? name == "sprite" : field.is_array() && known && known->refers_by(name));
            if (model && !is_text_in_other_form) checker.check(field, *model);
            if (base && may_lose_overrides() && !field.is_null() && !scene.overridden_value(entity, type, name))
                found.push_back({field, {}, checker.owner, fields, checker.family, name});
            return true;
        });
    }

    void check_component(JsonNode component) {
        ValueChecker checker{found, {}, component.parent().parent()};
        // Older files hold a tile layer as bare text.
        if (component.is_text() || !checker.expect(component.is_object(), component, ValueKind::object)) return;
        const JsonNode type = component["type"];
        if (type && checker.expect(type.is_text(), type, ValueKind::text))
            check_fields(type.text(), properties_of(component), false);
    }

    void check_removal(JsonNode type) {
        if (!scene.node(entity)->component(type.text(), {}))
            found.push_back({type, {}, short_type(type.text()), type, family_of_type(type.text())});
    }

    std::vector<Flaw> check() {
        const bool is_plain = scene.role(entity) == Role::plain;
        for (const JsonNode member : scene.stored(entity)) {
            const std::string_view key = member.key();
            if (key == (is_plain ? "components" : "addedComponents")) {
                for_each_in_family(member, by_family_of_type, [&](JsonNode component) { check_component(component); });
            } else if (!is_plain && key == "componentOverrides") {
                for_each_in_family(member, by_family, [&](JsonNode group) { check_fields(group.key(), group, true); });
            } else if (key == "removedComponents" && may_lose_overrides()) {
                for_each_in_family(member, by_removed_family, [&](JsonNode type) { check_removal(type); });
            } else if (!is_plain && key == "position" && !member.is_null() &&
                       family.value_or("Transform") == "Transform") {
                ValueChecker{found, {}, member.parent(), "Transform"}.check_vector(member);
            }
        }
        return std::move(found);
    }
};

} // namespace

std::vector<Flaw> flaws_of(const Scene& scene, Entity entity) {
    if (entity != no_entity) return LayerChecker{scene, entity, {}, FieldChoice::all()}.check();
    std::vector<Flaw> found;
    if (scene.top().is_object()) ValueChecker{found, {}, scene.top()}.check(scene.top(), parse_json(file_model));
    return found;
}

std::vector<Flaw> flaws_of(const Scene& scene, Entity entity, std::string_view family, FieldChoice fields) {
    return LayerChecker{scene, entity, family, fields}.check();
}

std::string describe_bad_value(const Flaw& bad, std::size_t line) {
    const std::string_view source = bad.value.source();
    const bool is_brief = source.size() <= 40 && source.find('\n') == std::string_view::npos;
    std::string path;
    for (JsonNode node = bad.value; node != bad.within; node = node.parent()) {
        path.insert(0, node.parent().is_array() ? fmt::format("[{}]", node.parent().numbered().position_of(node))
                                                : fmt::format(".{}", node.key()));
    }
    path.insert(0, bad.owner);
    if (path.starts_with('.')) path.erase(0, 1);
    return fmt::format("{}: expected {}, not {}", line == 0 ? path : fmt::format("line {} ({})", line, path),
                       name_of(bad.expected.value_or(ValueKind::any)),
                       is_brief                ? source
                       : bad.value.is_object() ? "this object"
                       : bad.value.is_array()  ? "this list"
                       : bad.value.is_text()   ? "text"
                                               : "a number");
}

std::vector<std::size_t> lines_of(const Scene& scene, const std::vector<JsonNode>& values) {
    if (values.empty()) return {};
    // By where they lie in memory, which tells the piece of text that holds them.
    std::multimap<const char*, std::size_t> numbers;
    Pace pace(2 * values.size());
    for (std::size_t number = 0; number < values.size(); ++number) {
        pace.step();
        numbers.emplace_hint(numbers.end(), values[number].source().data(), number);
    }
    std::vector<std::size_t> lines(values.size());
    std::ptrdiff_t line = 1;
    scene.file().write([&](std::string_view piece) {
        const char *from = piece.data(), *end = from + piece.size();
        for (auto next = numbers.lower_bound(from); next != numbers.end() && std::less()(next->first, end); ++next) {
            pace.step();
            line += std::count(std::exchange(from, next->first), next->first, '\n');
            lines[next->second] = static_cast<std::size_t>(line);
        }
        line += std::count(from, end, '\n');
    });
    return lines;
}

} // namespace diorama::prefab
