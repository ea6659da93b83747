// An ordered set of selected things, with the same habits in every editor.
#pragma once

#include <algorithm>
#include <set>
#include <vector>

namespace diorama {

template <class Key>
class Selection {
public:
    // In the order selected.
    const std::vector<Key>& keys() const { return keys_; }
    bool empty() const { return keys_.empty(); }
    std::size_t size() const { return keys_.size(); }
    bool contains(const Key& key) const { return members_.contains(key); }
    friend bool operator==(const Selection& a, const Selection& b) { return a.keys_ == b.keys_; }

    void clear() { *this = {}; }
    void add(const Key& key) {
        if (members_.insert(key).second) keys_.push_back(key);
    }
    template <class Predicate>
    void remove_if(Predicate&& gone) {
        std::erase_if(keys_, [&](const Key& key) { return gone(key) && members_.erase(key) != 0; });
    }
    void set(const std::vector<Key>& keys) {
        Selection chosen;
        for (const Key& key : keys) chosen.add(key);
        *this = std::move(chosen);
    }

    // A press on a thing. With Ctrl or Shift it toggles; otherwise a selected thing keeps the rest, to drag them all.
    void press(Key key, bool extend) {
        if (extend && contains(key)) remove_if([&](const Key& other) { return other == key; });
        else if (extend) add(key);
        else if (!contains(key)) set({key});
    }

private:
    std::vector<Key> keys_;
    std::set<Key> members_;
};

} // namespace diorama
