// Seeded damage to tile layers and collision: each text is refused, or read in a way that can be written again.
#include "drawing/tilemap.hpp"

#include <diorama/kit/error.hpp>

#include <gtest/gtest.h>

#include <random>

namespace diorama::prefab::test {
namespace {

void try_damage(const std::string& sound, const std::function<std::string(const std::string&)>& recode) {
    constexpr std::string_view digits = "AAAA////BCEIQgfw09+=";
    std::mt19937 random(11);
    int accepted = 0, refused = 0;
    for (int round = 0; round < 4000; ++round) {
        std::string text = sound;
        for (auto left = 1 + random() % 3; left > 0; --left) {
            const std::size_t at = random() % text.size(), group = at / 4 * 4;
            switch (random() % 8) {
            case 0: text.erase(group, 4); break;
            case 1: text.insert(group, text.substr(random() % text.size() / 4 * 4, 12)); break;
            default: text[at] = digits[random() % digits.size()];
            }
        }
        std::string once;
        try {
            once = recode(text);
        } catch (const Error&) {
            ++refused;
            continue;
        }
        ++accepted;
        EXPECT_EQ(recode(once), once) << text;
    }
    EXPECT_GT(accepted, 100);
    EXPECT_GT(refused, 100);
}

TEST(Damage, ToATilemapIsRefusedOrReadSoundly) {
    Tilemap map;
    for (int step = 0; step < 6; ++step)
        map.grid.set({step * 13 - 30, 20 - step * 9}, map.palette_index(step % 2 == 0 ? "é.png#2" : "🌲.png#3"));
    try_damage(encode_tilemap(map), [](const std::string& text) { return encode_tilemap(decode_tilemap(Json(text))); });
}

TEST(Damage, ToCollisionIsRefusedOrReadSoundly) {
    CollisionMap map;
    for (int step = 0; step < 6; ++step) map.level(step % 2).set({step * 13 - 30, 20 - step * 9}, step + 1);
    try_damage(encode_collision(map), [](const std::string& text) { return encode_collision(decode_collision(text)); });
}

} // namespace
} // namespace diorama::prefab::test
