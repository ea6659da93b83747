// An SVG file's elements, and what one of them may refer to.
#pragma once

#include "style.hpp"

#include <diorama/kit/bitmap.hpp>

#include <set>

namespace diorama::props::svg {

double opacity_of(const Style& style, std::string_view name);

class Source {
public:
    // Throws an Error that gives the line and cause. What cannot be kept is added to `notes`, now and later.
    Source(std::string_view bytes, std::set<std::string>& notes);

    pugi::xml_node root() const { return xml_.document_element(); }
    Style style_of(pugi::xml_node node) const { return sheet_.style_of(node); }
    // "#id" or "url(#id)". Empty if the file has no such element.
    pugi::xml_node named_by(std::string_view link) const;
    pugi::xml_node linked_from(pugi::xml_node node) const;
    // A value of `fill` or `stroke` as one colour.
    Colour paint_of(const Style& style, std::string_view paint);

private:
    void expand_entities();
    Colour mean_of_gradient(pugi::xml_node gradient);

    pugi::xml_document xml_;
    StyleSheet sheet_;
    std::unordered_map<std::string, pugi::xml_node> by_id_;
    std::map<pugi::xml_node, Colour> gradients_;
    std::set<std::string>& notes_;
};

} // namespace diorama::props::svg
