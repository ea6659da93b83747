#include "compress.hpp"

#include <algorithm>

namespace diorama::dungeon::demo {
namespace {

enum Method { literal, repeat, alternate, count_up, copy };
constexpr std::size_t longest_run = 1024;

struct Run {
    Method method = literal;
    std::size_t length = 0;
    Bytes operand;

    int saving() const { return static_cast<int>(length) - static_cast<int>(operand.size()) - 1; }
};

Run best_run(const Bytes& plain, std::size_t at) {
    Run best;
    const auto offer = [&](Method method, const Bytes& operand, auto predicted) {
        std::size_t length = 0;
        while (length < longest_run && at + length < plain.size() && plain[at + length] == predicted(length)) ++length;
        if (Run run{method, length, operand}; run.saving() > best.saving()) best = run;
    };
    const std::uint8_t first = plain[at];
    const std::uint8_t second = plain[std::min(at + 1, plain.size() - 1)];
    offer(repeat, {first}, [&](std::size_t) { return first; });
    offer(alternate, {first, second}, [&](std::size_t n) { return n % 2 == 0 ? first : second; });
    offer(count_up, {first}, [&](std::size_t n) { return static_cast<std::uint8_t>(first + n); });
    for (std::size_t from = 0; from < at; ++from) {
        if (plain[from] != first) continue;
        offer(copy, {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(from >> 8)},
              [&](std::size_t n) { return plain[from + n]; });
    }
    return best;
}

void append(Bytes& packed, const Run& run) {
    if (run.length == 0) return;
    const std::size_t count = run.length - 1;
    if (count < 32) {
        packed.push_back(run.method << 5 | count);
    } else {
        packed.push_back(0xE0 | run.method << 2 | count >> 8);
        packed.push_back(count & 255);
    }
    packed.insert(packed.end(), run.operand.begin(), run.operand.end());
}

} // namespace

Bytes compress(const Bytes& plain) {
    Bytes packed;
    Run pending;
    for (std::size_t at = 0; at < plain.size();) {
        const Run run = best_run(plain, at);
        if (run.saving() > 0 || pending.length == longest_run) {
            append(packed, pending);
            pending = {};
        }
        if (run.saving() > 0) {
            append(packed, run);
            at += run.length;
        } else {
            pending.operand.push_back(plain[at++]);
            ++pending.length;
        }
    }
    append(packed, pending);
    packed.push_back(0xFF);
    return packed;
}

} // namespace diorama::dungeon::demo
