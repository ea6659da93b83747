// Rules and joints in words: what they do, and why they cannot.
#include "stage.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <filesystem>

namespace diorama::sandbox {
namespace {

constexpr std::array<std::string_view, 6> named_keys{"Space", "Enter", "Left", "Right", "Up", "Down"};
constexpr std::string_view character_keys = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

std::string_view or_else(std::string_view id, std::string_view fallback) { return id.empty() ? fallback : id; }

std::string reference_fault(const Stage& stage, const std::string& id, std::initializer_list<Kind> kinds,
                            std::string_view wanted) {
    if (id.empty()) return fmt::format("it needs {}", wanted);
    const auto place = stage.find(id);
    if (!place) return fmt::format("\"{}\" is gone", id);
    if (std::find(kinds.begin(), kinds.end(), place->kind) != kinds.end()) return {};
    return fmt::format("\"{}\" is not {}", id, wanted);
}

std::string cause_fault(const Stage& stage, const Rule& rule) {
    if (rule.cause == Cause::unknown) return "its \"when\" is not understood";
    if (rule.cause == Cause::key && key_called(rule.key).empty())
        return fmt::format("there is no key \"{}\"", rule.key);
    if (!rule.has_subject()) return {};
    const auto solid = [&](const std::string& id) {
        return reference_fault(stage, id, {Kind::object, Kind::terrain}, "something that collides");
    };
    const bool collides = rule.cause == Cause::collide;
    std::string fault = collides ? solid(rule.subject) : reference_fault(stage, rule.subject, {Kind::zone}, "a zone");
    if (!fault.empty() || rule.other.empty()) return fault;
    return collides ? solid(rule.other) : reference_fault(stage, rule.other, {Kind::object}, "an object");
}

std::string action_fault(const Stage& stage, const Rule& rule) {
    if (rule.action == Action::unknown) return "its \"then\" is not understood";
    if (rule.action == Action::spawn) return {};
    if (rule.target.empty() && rule.has_subject() && !rule.targets_joint()) return {};
    std::string fault = rule.targets_joint() ? reference_fault(stage, rule.target, {Kind::joint}, "a joint")
                                             : reference_fault(stage, rule.target, {Kind::object}, "an object");
    if (!fault.empty()) return fault;
    const std::size_t index = stage.find(rule.target)->index;
    if (rule.action == Action::motor && stage.joints[index].type > JointType::motor)
        return fmt::format("\"{}\" is not a motor or a hinge", rule.target);
    if (rule.targets_stickman() && !stage.objects[index].is_stickman)
        return fmt::format("\"{}\" is not a stickman", rule.target);
    return {};
}

} // namespace

std::vector<std::string> key_names() {
    std::vector<std::string> names(named_keys.begin(), named_keys.end());
    for (const char key : character_keys) names.emplace_back(1, key);
    return names;
}

std::string key_called(std::string_view name) {
    const std::string wanted = lower_case(name);
    for (const std::string_view key : named_keys)
        if (key.size() == wanted.size() && lower_case(key) == wanted) return std::string(key);
    for (const char key : character_keys)
        if (wanted.size() == 1 && wanted == lower_case({&key, 1})) return {key};
    return {};
}

std::string cause_words(const Rule& rule) {
    const std::string_view subject = or_else(rule.subject, "?");
    const std::string_view other = or_else(rule.other, "anything");
    switch (rule.cause) {
    case Cause::start: return "At the start";
    case Cause::time: return fmt::format("{} {:g} s", rule.repeat ? "Every" : "After", rule.seconds);
    case Cause::collide: return fmt::format("When {} hits {}", other, subject);
    case Cause::enter: return fmt::format("When {} enters {}", other, subject);
    case Cause::leave: return fmt::format("When {} leaves {}", other, subject);
    case Cause::key: return fmt::format("On {}", rule.key);
    default: return "When ?";
    }
}

std::string action_words(const Rule& rule) {
    const std::string_view target = or_else(rule.target, "it");
    switch (rule.action) {
    case Action::impulse: return fmt::format("push {}", target);
    case Action::spawn: return "spawn " + std::filesystem::path(rule.spawned.source).stem().string();
    case Action::motor:
        return rule.speed == 0 ? fmt::format("stop {}", target) : fmt::format("run {} at {:g}°/s", target, rule.speed);
    case Action::walk:
        return rule.direction == 0 ? fmt::format("{} stands", target)
                                   : fmt::format("{} walks {}", target, direction_names[rule.direction + 1]);
    case Action::limp: return fmt::format("{} goes limp", target);
    default: return fmt::format("{} {}", name_of(action_names, rule.action), target);
    }
}

std::string fault_of(const Stage& stage, const Rule& rule) {
    std::string fault = cause_fault(stage, rule);
    return fault.empty() ? action_fault(stage, rule) : fault;
}

std::string fault_of(const Stage& stage, const Joint& joint) {
    if (joint.type == JointType::unknown) return "its type is not understood";
    if (joint.a.object == joint.b.object) return "it needs two different things";
    for (const JointEnd* end : {&joint.a, &joint.b}) {
        if (end->object.empty()) continue;
        std::string fault = reference_fault(stage, end->object, {Kind::object}, "an object");
        if (!fault.empty()) return fault;
    }
    return {};
}

} // namespace diorama::sandbox
