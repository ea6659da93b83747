#include "style.hpp"

#include <diorama/kit/text.hpp>

#include <algorithm>

namespace diorama::props::svg {
namespace {

constexpr std::size_t selector_step_limit = 31;

// With comments and every kind of space as plain spaces.
std::string plain_css(std::string_view text) {
    std::string plain;
    for (std::size_t open = 0; (open = text.find("/*")) != std::string_view::npos;) {
        plain.append(text.substr(0, open)).push_back(' ');
        text.remove_prefix(std::min(text.find("*/", open + 2), text.size() - 2) + 2);
    }
    plain += text;
    std::ranges::replace_if(
        plain, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
    return plain;
}

std::vector<std::string> classes_of(pugi::xml_node node) { return split(node.attribute("class").value(), ' '); }

} // namespace

std::string_view tag_of(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.starts_with("svg:") ? name.substr(4) : name;
}

std::string_view property(const Style& style, std::string_view name, std::string_view fallback) {
    const auto found = style.find(name);
    return found == style.end() ? fallback : found->second;
}

bool StyleSheet::Step::matches(pugi::xml_node node) const {
    if ((!tag.empty() && tag != tag_of(node)) || (!id.empty() && id != node.attribute("id").value())) return false;
    const auto own = classes_of(node);
    return std::ranges::all_of(classes, [&](const std::string& name) { return std::ranges::count(own, name) != 0; });
}

// Each bit is a step that the next ancestor could match, so nothing is tried twice.
bool StyleSheet::Rule::matches(pugi::xml_node node) const {
    for (std::uint32_t wanted = 1; wanted != 0 && node.type() == pugi::node_element; node = node.parent()) {
        std::uint32_t next = 0;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if ((wanted >> i & 1) == 0) continue;
            if (steps[i].matches(node)) next |= 2U << i;
            if (i > 0 && !steps[i].is_parent) next |= 1U << i;
        }
        if (next >> steps.size() != 0) return true;
        wanted = next;
    }
    return false;
}

StyleSheet::Declarations StyleSheet::read_declarations(std::string_view text) {
    Declarations all;
    for (const std::string& declaration : split(text, ';')) {
        const std::string_view plain = std::string_view(declaration).substr(0, declaration.find('!'));
        Style& style = plain.size() < declaration.size() ? all.important : all.plain;
        if (const auto colon = plain.find(':'); colon != std::string_view::npos)
            style[lower_case(trimmed(plain.substr(0, colon)))] = trimmed(plain.substr(colon + 1));
    }
    return all;
}

bool StyleSheet::add_rule(std::string_view selector) {
    if (selector.find_first_of(":[+~|\\") != std::string_view::npos) return false;
    Rule rule{.declarations = declarations_.size() - 1};
    for (const std::string& generation : split(selector, '>')) {
        if (!rule.steps.empty()) rule.steps.back().is_parent = true;
        for (const std::string& compound : split(generation, ' ')) {
            Step& step = rule.steps.emplace_back();
            for (std::string_view rest = compound; !rest.empty();) {
                const std::string_view part = rest.substr(0, rest.find_first_of(".#", 1));
                rest.remove_prefix(part.size());
                if (part == "*") continue;
                if (part[0] == '#') step.id = part.substr(1);
                else if (part[0] == '.') step.classes.emplace_back(part.substr(1));
                else step.tag = part;
                rule.specificity += part[0] == '#' ? 1 << 16 : (part[0] == '.' ? 1 << 8 : 1);
                if (rule.specificity > 1 << 24) return false;
            }
        }
    }
    if (rule.steps.empty() || rule.steps.size() > selector_step_limit) return false;
    std::ranges::reverse(rule.steps);
    const Step& own = rule.steps.front();
    const std::string key = !own.id.empty() ? "#" + own.id : (own.classes.empty() ? own.tag : "." + own.classes[0]);
    rules_[key].push_back(std::move(rule));
    return true;
}

bool StyleSheet::add(std::string_view text) {
    const std::string plain = plain_css(text);
    bool followed = true;
    std::size_t start = 0, open = 0, depth = 0;
    for (std::size_t at = 0; at < plain.size(); ++at) {
        if (plain[at] == ';' && depth == 0) start = at + 1;
        if (plain[at] == '{' && depth++ == 0) open = at;
        if (plain[at] != '}' || depth == 0 || --depth != 0) continue;
        const std::string_view head = trimmed(std::string_view(plain).substr(start, open - start));
        start = at + 1;
        if (head.starts_with('@')) {
            followed = followed && head == "@font-face";
            continue;
        }
        declarations_.push_back(read_declarations(std::string_view(plain).substr(open + 1, at - open - 1)));
        for (const std::string& selector : split(head, ',')) followed = add_rule(selector) && followed;
    }
    return followed;
}

Style StyleSheet::style_of(pugi::xml_node node) const {
    Style style;
    for (const auto attribute : node.attributes())
        if (std::string_view(attribute.name()) != "d") style[attribute.name()] = trimmed(attribute.value());

    std::vector<std::string> keys{"", std::string(tag_of(node)), std::string("#") + node.attribute("id").value()};
    for (const std::string& name : classes_of(node)) keys.push_back("." + name);
    std::map<std::pair<int, std::size_t>, const Declarations*> weakest_first;
    for (const std::string& key : keys) {
        const auto found = rules_.find(key);
        if (found == rules_.end()) continue;
        for (const Rule& rule : found->second)
            if (rule.matches(node))
                weakest_first[{rule.specificity, rule.declarations}] = &declarations_[rule.declarations];
    }
    const Declarations own = read_declarations(plain_css(node.attribute("style").value()));
    weakest_first[{1 << 30, 0}] = &own;
    for (const auto kind : {&Declarations::plain, &Declarations::important})
        for (const auto& [rank, declarations] : weakest_first)
            for (const auto& [name, value] : declarations->*kind) style[name] = value;
    std::erase_if(style, [](const auto& item) {
        return item.second.empty() || item.second == "inherit" || item.second == "auto";
    });
    return style;
}

} // namespace diorama::props::svg
