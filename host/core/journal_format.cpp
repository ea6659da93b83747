#include "core/journal_format.hpp"

#include "platform/pieces.hpp"

#include <diorama/kit/error.hpp>

#include <boost/endian/conversion.hpp>
#include <xxhash.h>

#include <array>

namespace diorama::host {
namespace {

constexpr std::size_t word_size = 8;

void put_word(std::string& out, std::uint64_t word) {
    std::array<unsigned char, word_size> bytes{};
    boost::endian::store_little_u64(bytes.data(), word);
    out.append(bytes.begin(), bytes.end());
}

void put_text(std::string& out, std::string_view text) {
    put_word(out, text.size());
    platform::in_pieces(text, [&](std::string_view piece, std::size_t) { out += piece; });
}

// Past the end it yields zeros and empty text, and is no longer `whole`.
struct RecordReader {
    std::string_view rest;
    bool whole = true;

    std::string_view take(std::uint64_t size) {
        whole = whole && size <= rest.size();
        if (!whole) return {};
        const std::string_view taken = rest.substr(0, size);
        rest.remove_prefix(size);
        return taken;
    }
    std::uint64_t word() {
        const std::string_view bytes = take(word_size);
        return whole ? boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(bytes.data())) : 0;
    }
    std::string_view text() { return take(word()); }
};

} // namespace

void append_record(std::string& out, const JournalRecord& record) {
    // Written in place, since a change may be many megabytes.
    std::size_t size = 5 * word_size + record.text.size() + record.kind.size();
    for (const JournalChange& change : record.changes)
        size += 3 * word_size + change.forward.size() + change.inverse.size();
    const std::size_t start = out.size();
    out.reserve(start + 2 * word_size + size);
    put_word(out, 0);
    put_word(out, size);
    put_word(out, static_cast<std::uint64_t>(record.type));
    put_word(out, record.document);
    put_word(out, record.hash);
    put_text(out, record.text);
    put_text(out, record.kind);
    for (const JournalChange& change : record.changes) {
        put_word(out, change.document);
        put_text(out, change.forward);
        put_text(out, change.inverse);
    }
    boost::endian::store_little_u64(reinterpret_cast<unsigned char*>(&out[start]),
                                    XXH3_64bits(&out[out.size() - size], size));
}

JournalContent read_records(std::string_view bytes) {
    if (journal_signature.starts_with(bytes)) return {};
    if (!bytes.starts_with(journal_signature)) fail("it was written by a newer Diorama, or is damaged");
    JournalContent content{.whole_bytes = journal_signature.size()};
    for (RecordReader file{bytes.substr(journal_signature.size())};;) {
        const std::uint64_t hash = file.word();
        RecordReader body{file.text()};
        if (!file.whole || hash != XXH3_64bits(body.rest.data(), body.rest.size())) return content;
        JournalRecord record{static_cast<JournalRecord::Type>(body.word()), body.word(), body.word(), body.text(),
                             body.text()};
        while (body.whole && !body.rest.empty()) record.changes.push_back({body.word(), body.text(), body.text()});
        if (!body.whole) return content;
        content.records.push_back(std::move(record));
        content.whole_bytes = bytes.size() - file.rest.size();
    }
}

} // namespace diorama::host
