// Shapes have no ids, so a group is recognised after an edit or an undo by what it holds.
#pragma once

#include "prop.hpp"

#include <set>

namespace diorama::props {

// Where these groups of `before` are in `after`. Those that are gone are left out.
std::set<ShapePath> follow_groups(const std::set<ShapePath>& groups, const Prop& before, const Prop& after);

} // namespace diorama::props
