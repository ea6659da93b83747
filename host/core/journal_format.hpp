// The records of a journal. Each carries its length and hash, so a torn tail is seen and the rest still counts.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace diorama::host {

inline constexpr std::string_view journal_signature = "diorama journal 1\n";

struct JournalChange {
    std::uint64_t document = 0;
    std::string_view forward;
    std::string_view inverse;
};

struct JournalRecord {
    enum class Type : std::uint64_t {
        base = 1,   // `document` is the file at `text`, of `kind`, whose bytes had `hash`
        step = 2,   // `changes`, under the label `text`
        saving = 3, // if the file now has `hash`, it holds all of `document`'s changes so far
        drop = 4,   // `document` was saved, or its edits were given up
        copy = 5,   // `text` is the bytes of a small base, which have `hash`
    };

    Type type = Type::step;
    std::uint64_t document = 0;
    std::uint64_t hash = 0;
    std::string_view text;
    std::string_view kind;
    std::vector<JournalChange> changes;
};

void append_record(std::string& out, const JournalRecord& record);

struct JournalContent {
    std::vector<JournalRecord> records; // they point into the bytes read
    std::size_t whole_bytes = 0;
};

// Reads up to the first record that is not whole. Throws for a journal of another format.
JournalContent read_records(std::string_view bytes);

} // namespace diorama::host
