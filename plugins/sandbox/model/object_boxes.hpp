// The boxes of a stage's objects, kept up to date one by one, to find those in a place without visiting all.
#pragma once

#include "motion.hpp"

#include <box2d/b2_dynamic_tree.h>

#include <unordered_map>

namespace diorama::sandbox {

class ObjectBoxes {
public:
    void put(const Figure& figure);
    void remove(const std::string& id);
    // In no order, and with some that only come close.
    Ids within(const Box& box) const;

private:
    b2DynamicTree tree_;
    std::unordered_map<std::string, int> proxies_;
};

} // namespace diorama::sandbox
