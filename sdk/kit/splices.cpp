// Changes to a text, as bytes.
#include <diorama/kit/splice_view.hpp>

#include <diorama/kit/error.hpp>
#include <diorama/kit/json_text.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace diorama {
namespace {

std::size_t take_count(std::string_view& change) {
    std::size_t count = 0;
    const auto read = std::from_chars(change.data(), change.data() + change.size(), count);
    const auto digits = static_cast<std::size_t>(read.ptr - change.data());
    if (read.ec != std::errc() || digits == change.size()) fail("The change is damaged");
    change.remove_prefix(digits + 1);
    return count;
}

} // namespace

void append_splice(std::string& change, std::size_t offset, std::size_t removed, std::string_view inserted) {
    std::array<char, 20> digits{};
    for (const std::size_t count : {offset, removed, inserted.size()})
        change.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), count).ptr) += ' ';
    change += inserted;
}

TextChange encode_splices(std::string_view bytes, const std::vector<Splice>& splices) {
    TextChange change;
    std::size_t growth = 0; // wraps round when the text shrinks
    for (const Splice& splice : splices) {
        std::string_view before = bytes.substr(splice.offset, splice.removed);
        std::string_view after = splice.inserted;
        if (before == after) continue;
        const auto same = static_cast<std::size_t>(
            std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin());
        before.remove_prefix(same);
        after.remove_prefix(same);
        while (!before.empty() && !after.empty() && before.back() == after.back()) {
            before.remove_suffix(1);
            after.remove_suffix(1);
        }
        append_splice(change.forward, splice.offset + same, before.size(), after);
        append_splice(change.inverse, splice.offset + same + growth, after.size(), before);
        growth += after.size() - before.size();
    }
    return change;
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
        if (splice.offset < done || splice.offset > bytes.size() || splice.removed > bytes.size() - splice.offset) {
            fail("The change does not fit the document");
        }
        out.append(bytes.substr(done, splice.offset - done)).append(splice.inserted);
        done = splice.offset + splice.removed;
    }
    out.append(bytes.substr(done));
    return out;
}

} // namespace diorama
