#pragma once

#include <diorama/kit/json_text.hpp>

#include <random>

namespace diorama {

inline Json random_json(std::mt19937& random, int depth) {
    const auto kind = random() % (depth == 0 ? 4 : 7);
    if (kind == 0) return random() % 3;
    if (kind == 1) return static_cast<double>(random() % 8) / 4;
    if (kind == 2) return std::array{"", "a", "\"}\\", "\xC3\xA9\n]"}[random() % 4];
    if (kind == 3) return random() % 2 ? Json(random() % 2 == 0) : Json();
    JsonArray array;
    JsonObject object;
    for (auto count = random() % 5; count > 0; --count) {
        array.push_back(random_json(random, depth - 1));
        object[std::array{"a", "b", "", "c\"", "d"}[random() % 5]] = array.back();
    }
    return kind == 4 ? Json(array) : Json(object);
}

inline std::string random_splices(std::mt19937& random, std::size_t size) {
    constexpr std::array inserts{"", "", "1", ",", "],[", "\"", "0,", " ", "[]", "\"\\n\""};
    std::string change;
    for (std::size_t done = 0, count = 1 + random() % 2; count > 0; --count) {
        const std::size_t offset = done + random() % (size - done + 1);
        done = std::min(size, offset + random() % 3);
        append_splice(change, offset, done - offset, inserts[random() % inserts.size()]);
    }
    return change;
}

} // namespace diorama
