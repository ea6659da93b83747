// Reading a command's arguments. A wrong one throws a UsageError that names it.
#pragma once

#include <diorama/cpp/commands.hpp>
#include <diorama/kit/geometry.hpp>

namespace diorama {

// An item of a list as typed: a script may give 12 where the command line gives "12".
std::string item_text(const Json& item);

double number_argument(const Call& call, std::string_view name, double min, double max);
// From a Type::list, given as 1,2 or [1, 2].
std::vector<double> numbers_argument(const Call& call, std::string_view name, std::size_t count);
Vec2 pair_argument(const Call& call, std::string_view name);
inline Vec2 pair_argument(const Call& call, std::string_view name, Vec2 fallback) {
    return call.has(name) ? pair_argument(call, name) : fallback;
}

// --out, which must be neither the command's document nor one of its other inputs.
Path out_argument(const Call& call, std::vector<Path> inputs = {});

} // namespace diorama
