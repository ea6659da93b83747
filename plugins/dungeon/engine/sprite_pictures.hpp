// Sprites as pixels.
#pragma once

#include "engine/game.hpp"

namespace diorama::dungeon {

// The pose in these tiles and colours, or else an icon with the sprite's id.
SpritePicture picture_sprite(const Sprite& sprite, const SpritePose& pose, const SpriteTiles& tiles,
                             std::span<const std::uint16_t, 256> palette);

} // namespace diorama::dungeon
