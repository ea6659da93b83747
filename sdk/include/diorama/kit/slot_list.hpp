// A list of large items that is cheap to change in the middle: each item stays in its slot, and only numbers move.
#pragma once

#include <boost/stl_interfaces/iterator_interface.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace diorama {

template <class Item>
class SlotList {
    // Clang 14 cannot use Boost's second version.
    template <class Value>
    class Iterator : public boost::stl_interfaces::v1::iterator_interface<Iterator<Value>,
                                                                          std::random_access_iterator_tag, Value> {
    public:
        Iterator() = default;
        Iterator(Value* slots, const std::uint32_t* slot) : slots_(slots), slot_(slot) {}

        Value& operator*() const { return slots_[*slot_]; }
        Iterator& operator+=(std::ptrdiff_t steps) { return slot_ += steps, *this; }
        std::ptrdiff_t operator-(Iterator other) const { return slot_ - other.slot_; }

    private:
        Value* slots_ = nullptr;
        const std::uint32_t* slot_ = nullptr;
    };

public:
    std::size_t size() const { return order_.size(); }
    bool empty() const { return order_.empty(); }
    Item& operator[](std::size_t position) { return slots_[order_[position]]; }
    const Item& operator[](std::size_t position) const { return slots_[order_[position]]; }
    const Item& at(std::size_t position) const { return slots_[order_.at(position)]; }
    const Item& front() const { return slots_[order_.front()]; }
    const Item& back() const { return slots_[order_.back()]; }
    Iterator<Item> begin() { return {slots_.data(), order_.data()}; }
    Iterator<Item> end() { return {slots_.data(), order_.data() + size()}; }
    Iterator<const Item> begin() const { return {slots_.data(), order_.data()}; }
    Iterator<const Item> end() const { return {slots_.data(), order_.data() + size()}; }

    std::size_t capacity() const { return std::min({slots_.capacity(), order_.capacity(), free_.capacity()}); }
    // Up to this size, `replace` then needs no more memory.
    void reserve(std::size_t count) {
        if (count <= capacity()) return;
        count = std::max(count, 2 * size());
        free_.reserve(count);
        order_.reserve(count);
        slots_.reserve(count);
    }

    Item& push_back(Item item) {
        replace(size(), 0, &item, 1);
        return slots_[order_.back()];
    }

    // Moves `count` items from `added` in, in place of `removed` items from `first` on.
    template <class Source>
    void replace(std::size_t first, std::size_t removed, Source added, std::size_t count) {
        const auto place = [&](std::size_t offset) { return order_.begin() + std::ptrdiff_t(first + offset); };
        if (count < removed) {
            free_.insert(free_.end(), place(count), place(removed));
            std::for_each(place(count), place(removed), [&](std::uint32_t slot) { slots_[slot] = Item(); });
            order_.erase(place(count), place(removed));
        } else if (count > removed) {
            reserve(size() + count - removed);
            order_.insert(place(removed), count - removed, 0);
        }
        for (std::size_t done = 0; done < count; ++done, ++added) {
            if (done < removed) slots_[*place(done)] = std::move(*added);
            else *place(done) = store(std::move(*added));
        }
    }

private:
    std::uint32_t store(Item&& item) {
        if (free_.empty()) {
            slots_.push_back(std::move(item));
            return static_cast<std::uint32_t>(slots_.size() - 1);
        }
        const std::uint32_t slot = free_.back();
        free_.pop_back();
        slots_[slot] = std::move(item);
        return slot;
    }

    std::vector<Item> slots_;
    std::vector<std::uint32_t> order_, free_;
};

} // namespace diorama
