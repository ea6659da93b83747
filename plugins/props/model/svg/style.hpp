// The properties of an element, from its attributes and from style sheets.
#pragma once

#include <pugixml.hpp>

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace diorama::props::svg {

using Style = std::map<std::string, std::string, std::less<>>;

std::string_view tag_of(pugi::xml_node node);
std::string_view property(const Style& style, std::string_view name, std::string_view fallback = {});

// Follows selectors of tags, classes and ids, with descendant and child combinators.
class StyleSheet {
public:
    // False if some rule had to be left out.
    bool add(std::string_view text);
    // Without what it inherits.
    Style style_of(pugi::xml_node node) const;

private:
    struct Declarations {
        Style plain, important;
    };
    struct Step {
        std::string tag, id;
        std::vector<std::string> classes;
        bool is_parent = false; // of the step before, and not just any ancestor

        bool matches(pugi::xml_node node) const;
    };
    struct Rule {
        std::vector<Step> steps; // from the element outwards
        int specificity = 0;
        std::size_t declarations = 0;

        bool matches(pugi::xml_node node) const;
    };

    static Declarations read_declarations(std::string_view text);
    bool add_rule(std::string_view selector);

    std::vector<Declarations> declarations_;
    std::unordered_map<std::string, std::vector<Rule>> rules_; // by an id, class or tag that the element must have
};

} // namespace diorama::props::svg
