// Widgets that each show one field of a file, say what it means, and preview or set it.
#pragma once

#include "model/stickman.hpp"

#include <diorama/cpp/ui.hpp>

namespace diorama::sandbox {

// Dim words under the fields.
void show_hint(std::string_view hint);

struct Form {
    using Setter = std::function<void(std::string_view field, const Json& value)>;
    Setter preview, set;

    void number(std::string_view label, std::string_view field, double value, const ui::NumberFormat& format) const;
    void pair(std::string_view label, std::string_view field, Vec2 value, const ui::NumberFormat& format) const;
    void colour(std::string_view label, std::string_view field, Colour value, std::uint32_t flags = 0) const;
    void flag(std::string_view label, std::string_view field, bool value, std::uint32_t flags = 0) const;
    // Shows `titles`, and writes `names`.
    void choice(std::string_view label, std::string_view field, int index, std::span<const std::string_view> titles,
                std::span<const std::string_view> names) const;
    // For a pair that the file holds in other terms, as `stored`.
    Form converting(const std::string& stored, const std::function<Vec2(Vec2)>& convert) const;
    // The Pose section. `changes` are what may be reset.
    void pose(const Posture& posture, const PostureChanges& changes) const;

private:
    void finish(ui::Outcome outcome, std::string_view field, const Json& value) const;
};

} // namespace diorama::sandbox
