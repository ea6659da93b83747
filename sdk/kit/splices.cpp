// Changes to a text, as bytes.
#include <diorama/kit/splice_view.hpp>

#include <diorama/kit/error.hpp>
#include <diorama/kit/json_text.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

namespace diorama {
namespace {

[[noreturn]] void fail_to_fit() { fail("The change does not fit the document"); }

std::size_t take_count(std::string_view& change) {
    std::size_t count = 0;
    const auto read = std::from_chars(change.data(), change.data() + change.size(), count);
    const auto digits = static_cast<std::size_t>(read.ptr - change.data());
    if (read.ec != std::errc() || digits == change.size()) fail("The change is damaged");
    change.remove_prefix(digits + 1);
    return count;
}

// The text after a change is a row of these. The last is the rest of the text before it, however long that is.
struct Stretch {
    const char* inserted; // null for a stretch that is kept
    std::uint64_t from;
    std::uint64_t size;
};
using Stretches = std::vector<Stretch>;

Stretches stretches_of(std::string_view change) {
    Stretches all;
    std::uint64_t done = 0;
    while (!change.empty()) {
        const SpliceView splice = take_splice(change);
        if (splice.offset < done || std::max(splice.offset, splice.removed) > UINT32_MAX) fail_to_fit();
        all.push_back({nullptr, done, splice.offset - done});
        all.push_back({splice.inserted.data(), 0, splice.inserted.size()});
        done = splice.offset + splice.removed;
    }
    all.push_back({nullptr, done, INT64_MAX - done});
    return all;
}

// By halves, so that no stretch is passed over once for each change.
Stretches stretches_of(std::span<const std::string_view> changes) {
    if (changes.size() < 2) return stretches_of(changes.empty() ? "" : changes.front());
    const Stretches earlier = stretches_of(changes.first(changes.size() / 2));
    Stretches all;
    auto source = earlier.begin();
    std::uint64_t start = 0; // of the source, in the text between the halves
    for (const Stretch& later : stretches_of(changes.subspan(changes.size() / 2))) {
        if (later.inserted) {
            all.push_back(later);
            continue;
        }
        for (; source != earlier.end(); start += source++->size) {
            const std::uint64_t from = std::max(start, later.from);
            const std::uint64_t to = std::min(start + source->size, later.from + later.size);
            if (from < to) all.push_back({source->inserted, source->from + from - start, to - from});
            if (to < start + source->size) break;
        }
    }
    return all;
}

} // namespace

std::string join_splices(const std::vector<std::string_view>& changes) {
    std::string joined, inserted;
    std::uint64_t done = 0;
    for (const Stretch& stretch : stretches_of(changes)) {
        if (stretch.inserted) {
            inserted.append(stretch.inserted + stretch.from, stretch.size);
            continue;
        }
        if (stretch.from != done || !inserted.empty()) append_splice(joined, done, stretch.from - done, inserted);
        inserted.clear();
        done = stretch.from + stretch.size;
    }
    return joined;
}

void append_splice(std::string& change, std::size_t offset, std::size_t removed, std::string_view inserted) {
    std::array<char, 20> digits{};
    for (const std::size_t count : {offset, removed, inserted.size()})
        change.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), count).ptr) += ' ';
    change += inserted;
}

void ChangeEncoder::add(std::size_t offset, std::string_view before, std::string_view after) {
    if (before == after) return;
    const auto same = static_cast<std::size_t>(
        std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin());
    before.remove_prefix(same);
    after.remove_prefix(same);
    while (!before.empty() && !after.empty() && before.back() == after.back()) {
        before.remove_suffix(1);
        after.remove_suffix(1);
    }
    append_splice(change.forward, offset + same, before.size(), after);
    append_splice(change.inverse, offset + same + growth_, after.size(), before);
    growth_ += after.size() - before.size();
}

TextChange encode_splices(std::string_view bytes, const std::vector<Splice>& splices) {
    ChangeEncoder encoder;
    for (const Splice& splice : splices)
        encoder.add(splice.offset, bytes.substr(splice.offset, splice.removed), splice.inserted);
    return std::move(encoder.change);
}

SpliceView take_splice(std::string_view& change) {
    SpliceView splice{take_count(change), take_count(change), {}};
    const std::size_t size = take_count(change);
    if (size > change.size()) fail("The change is damaged");
    splice.inserted = change.substr(0, size);
    change.remove_prefix(size);
    return splice;
}

std::vector<Splice> decode_splices(std::string_view change) {
    std::vector<Splice> splices;
    while (!change.empty()) {
        const SpliceView splice = take_splice(change);
        splices.push_back({splice.offset, splice.removed, std::string(splice.inserted)});
    }
    return splices;
}

std::string spliced(std::string_view bytes, const std::vector<Splice>& splices) {
    std::size_t room = bytes.size();
    for (const Splice& splice : splices) room += splice.inserted.size();
    std::string out;
    out.reserve(room);
    std::size_t done = 0;
    for (const Splice& splice : splices) {
        if (splice.offset < done || splice.offset > bytes.size() || splice.removed > bytes.size() - splice.offset)
            fail_to_fit();
        out.append(bytes.substr(done, splice.offset - done)).append(splice.inserted);
        done = splice.offset + splice.removed;
    }
    out.append(bytes.substr(done));
    return out;
}

} // namespace diorama
