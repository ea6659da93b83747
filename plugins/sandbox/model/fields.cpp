#include "fields.hpp"

#include <diorama/kit/error.hpp>

#include <charconv>

namespace diorama::sandbox {

void check_version(JsonNode root) {
    const JsonNode version = root.at("version");
    if (version.number() > 1) version.fail("this file needs a newer Diorama; version 1 is the newest known here");
    if (version.number() != 1) version.fail("expected version 1");
}

double read_number(JsonNode node, double fallback, double min, double max) {
    if (!is_given(node)) return fallback;
    const double value = node.number();
    if (!(value >= min && value <= max)) node.fail(fmt::format("must be from {} to {}, not {}", min, max, value));
    return value;
}

Vec2 read_pair(JsonNode node, Vec2 fallback, double limit) {
    if (!is_given(node)) return fallback;
    if (node.array().size() != 2) node.fail("expected two numbers, [x, y]");
    const auto coordinate = [&](std::size_t index) {
        if (node[index].is_null()) node[index].fail("expected a number, not null");
        return read_number(node[index], 0, -limit, limit);
    };
    return {coordinate(0), coordinate(1)};
}

Colour read_colour(JsonNode node, Colour fallback) {
    if (!is_given(node)) return fallback;
    const std::string_view text = node.text();
    const char* end = text.data() + text.size();
    std::uint32_t hex = 0;
    if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, hex, 16).ptr != end)
        node.fail("expected a colour such as \"#c8a060\"");
    return rgb(hex);
}

std::string colour_text(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour & 255, colour >> 8 & 255, colour >> 16 & 255);
}

} // namespace diorama::sandbox
