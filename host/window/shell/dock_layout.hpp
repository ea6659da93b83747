// Where the panels are: a tree of splits whose leaves hold tabs. It knows nothing of drawing.
#pragma once

#include <diorama/kit/json.hpp>

#include <memory>
#include <set>
#include <vector>

namespace diorama::host {

struct DockNode {
    // A split has two children. The one that is not `stretching` keeps `size` points; with neither, it is a fraction.
    std::vector<std::unique_ptr<DockNode>> children;
    bool stacked = false;
    int stretching = -1;
    double size = 0.5;

    // A leaf. One that stands for a DIORAMA_PLACE_ stays, unseen, when it is empty.
    std::vector<std::string> panels;
    std::string front;
    int place = -1;

    bool is_leaf() const { return children.empty(); }
};

enum class DockSide { inside, left, right, above, below };

class DockLayout {
public:
    DockLayout();
    // Throws an Error if what was stored is not a layout.
    static DockLayout from_json(const Json& stored);
    Json to_json() const;

    DockNode& root() { return *root_; }
    DockNode* leaf_of(std::string_view panel) const;
    bool was_closed(const std::string& panel) const { return closed_.contains(panel); }

    // In its usual place, unless it is open already.
    DockNode& open(const std::string& panel, int place);
    void close(const std::string& panel, bool remember);
    // `before` names the tab that it goes in front of, if it goes inside.
    void move(const std::string& panel, DockNode& target, DockSide side, std::string_view before = {});

private:
    std::unique_ptr<DockNode> root_;
    std::set<std::string> closed_;
};

} // namespace diorama::host
