#include <diorama/kit/json_fields.hpp>

#include <fmt/core.h>

namespace diorama {

void check_version(JsonNode version, int newest, int oldest) {
    if (!is_given(version)) return;
    if (version.number() > newest)
        version.fail(
            fmt::format("version {} is newer than {}, the newest that this Diorama reads", version.number(), newest));
    if (version.integer() < oldest) version.fail(fmt::format("there is no version {}", version.integer()));
}

double read_number(JsonNode node, double min, double max) {
    const double value = node.number();
    if (!(value >= min && value <= max))
        node.fail(fmt::format("expected a number from {} to {}, not {}", min, max, value));
    return value;
}

Vec2 read_pair(JsonNode node, double min, double max) {
    if (!node.is_array() || node.size() != 2) node.fail("expected two numbers, as [x, y]");
    auto item = node.begin();
    const double x = read_number(*item, min, max);
    return {x, read_number(*++item, min, max)};
}

Colour read_colour(JsonNode node) {
    const auto colour = parse_colour(node.text());
    if (!colour) node.fail(fmt::format(R"(expected a colour such as "#c8a060", not {:.40})", node.source()));
    return *colour;
}

} // namespace diorama
