// The numbers of each kind of thing by name: one table serves options, files, range checks and inspectors.
#pragma once

#include "model/globals.hpp"

#include <span>
#include <string>
#include <string_view>

namespace diorama::dungeon {

template <class Value>
struct Field {
    std::string_view name; // the command's option and the exported key
    int Value::*member;
    int min;
    int max;
    int digits; // of hexadecimal, for an id; 0 for a decimal number
    std::string_view help;
};

// For Header, Object, Chest, Door, Sprite, PotItem, Block, Torch, Entrance and PaletteSet. The ranges are what the
// game survives; a ROM may hold other values, which are kept.
template <class Value>
std::span<const Field<Value>> fields_of();

template <>
std::span<const Field<Header>> fields_of();
template <>
std::span<const Field<Object>> fields_of();
template <>
std::span<const Field<Chest>> fields_of();
template <>
std::span<const Field<Door>> fields_of();
template <>
std::span<const Field<Sprite>> fields_of();
template <>
std::span<const Field<PotItem>> fields_of();
template <>
std::span<const Field<Block>> fields_of();
template <>
std::span<const Field<Torch>> fields_of();
template <>
std::span<const Field<Entrance>> fields_of();
template <>
std::span<const Field<PaletteSet>> fields_of();

// "0x02A", or decimal when `digits` is 0.
std::string number_text(int value, int digits);

} // namespace diorama::dungeon
