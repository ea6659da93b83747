#include <diorama/kit/json_text.hpp>

#include "decimal.hpp"
#include "json_fault.hpp"
#include "json_index.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

#include <boost/json/basic_parser_impl.hpp>

#include <charconv>
#include <cmath>

namespace diorama {

namespace {

std::string_view without_mark(std::string_view bytes) {
    return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

// The parser reports no offsets, so a cursor follows it: only punctuation and blanks lie between two events.
struct Indexer {
    using Text = boost::json::string_view;
    using Failure = boost::json::error_code;
    static constexpr std::size_t max_object_size = UINT32_MAX;
    static constexpr std::size_t max_array_size = UINT32_MAX;
    static constexpr std::size_t max_key_size = UINT32_MAX;
    static constexpr std::size_t max_string_size = UINT32_MAX;

    explicit Indexer(JsonIndex* target) : index(*target), base(target->bytes.data()), cursor(base) {}

    JsonIndex& index;
    const char* base;
    const char* cursor;
    std::uint32_t open = 0;
    std::uint32_t key = 0;
    bool key_has_escapes = false;
    bool has_escapes = false; // the last string
    bool has_counted = false;
    std::string parts;

    std::uint32_t offset(const char* place) const { return static_cast<std::uint32_t>(place - base); }
    std::uint32_t count() const { return static_cast<std::uint32_t>(index.entries.size()); }
    const char* seek(char letter) {
        while (*cursor != letter) ++cursor;
        return cursor++;
    }
    bool add(const char* begin, bool text_has_escapes = false) {
        // Doubling a long list would take three times the memory that it needs.
        if (count() == index.entries.capacity() && count() > 1 << 20 && !std::exchange(has_counted, true))
            index.entries.reserve(count_json_values(without_mark(index.bytes)));
        index.entries.push_back({offset(begin), offset(cursor), key, open, false, key_has_escapes, text_has_escapes});
        key = 0;
        key_has_escapes = false;
        if (count() % 16384 == 0) checkpoint(offset(cursor), index.bytes.size());
        return true;
    }
    bool add_word(char first, std::size_t length) {
        const char* begin = seek(first);
        cursor = begin + length;
        return add(begin);
    }
    bool add_number(Text text) {
        if (text.empty() || text.data() + text.size() == base + index.bytes.size()) {
            // A bare number at the very end arrives in parts.
            const char* begin = base + index.bytes.find_first_of("-0123456789", offset(cursor));
            cursor = base + index.bytes.size();
            return add(begin);
        }
        cursor = text.data() + text.size();
        return add(text.data());
    }
    bool begin(char bracket) {
        add(seek(bracket));
        open = count() - 1;
        index.entries.back().is_container = true;
        return true;
    }
    bool end(char bracket) {
        seek(bracket);
        JsonIndex::Entry& entry = index.entries[open];
        entry.extent = count();
        open = entry.parent;
        return true;
    }
    // Returns the opening quote.
    const char* pass_string(Text text) {
        const auto within = reinterpret_cast<std::uintptr_t>(text.data()) - reinterpret_cast<std::uintptr_t>(base);
        has_escapes = !parts.empty() || within >= index.bytes.size();
        if (!has_escapes) {
            cursor = text.data() + text.size() + 1;
            return text.data() - 1;
        }
        const char* quote = seek('"');
        for (std::size_t backslashes = 1; backslashes % 2 == 1;) {
            cursor = base + index.bytes.find('"', offset(cursor)) + 1;
            for (backslashes = 0; *(cursor - 2 - backslashes) == '\\';) ++backslashes;
        }
        const std::string_view written(quote + 1, cursor - 1);
        const auto verbatim_size = static_cast<std::uint32_t>(std::min(written.find('\\'), written.size()));
        index.unescaped.push_back({offset(quote), verbatim_size, std::move(parts.append(text))});
        parts.clear();
        return quote;
    }

    static bool on_document_begin(Failure&) { return true; }
    static bool on_document_end(Failure&) { return true; }
    bool on_object_begin(Failure&) { return begin('{'); }
    bool on_object_end(std::size_t, Failure&) { return end('}'); }
    bool on_array_begin(Failure&) { return begin('['); }
    bool on_array_end(std::size_t, Failure&) { return end(']'); }
    bool on_key_part(Text text, std::size_t, Failure&) { return parts.append(text), true; }
    bool on_key(Text text, std::size_t, Failure&) {
        key = offset(pass_string(text));
        key_has_escapes = has_escapes;
        return true;
    }
    bool on_string_part(Text text, std::size_t, Failure&) { return parts.append(text), true; }
    bool on_string(Text text, std::size_t, Failure&) {
        const char* quote = pass_string(text);
        return add(quote, has_escapes);
    }
    static bool on_number_part(Text, Failure&) { return true; }
    bool on_int64(std::int64_t, Text text, Failure&) { return add_number(text); }
    bool on_uint64(std::uint64_t, Text text, Failure&) { return add_number(text); }
    bool on_double(double number, Text text, Failure& failure) {
        add_number(text);
        // Boost makes no number of 0e400.
        const JsonIndex::Entry& added = index.entries.back();
        if (!std::isfinite(number) &&
            !read_decimal(index.bytes.substr(added.begin, added.extent - added.begin), number))
            failure = boost::json::error::exponent_overflow;
        return !failure;
    }
    bool on_bool(bool value, Failure&) { return value ? add_word('t', 4) : add_word('f', 5); }
    bool on_null(Failure&) { return add_word('n', 4); }
    static bool on_comment_part(Text, Failure&) { return true; }
    static bool on_comment(Text, Failure&) { return true; }
};

template <class Whole>
bool read_whole(std::string_view digits, Whole& whole) {
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), whole);
    return read.ec == std::errc() && read.ptr == digits.data() + digits.size();
}

std::shared_ptr<JsonIndex> indexed(std::shared_ptr<JsonIndex> index) {
    if (index->bytes.size() >= json_byte_limit) fail("JSON text is limited to 1 GiB");
    const std::string_view text = without_mark(index->bytes);
    if (text.empty()) fail("the file is empty");
    index->entries.reserve(std::min<std::size_t>(text.size() / 12, 1 << 24) + 4);
    boost::json::parse_options options;
    options.max_depth = json_depth_limit;
    boost::json::basic_parser<Indexer> parser(options, index.get());
    boost::json::error_code failure;
    const std::size_t used = parser.write_some(false, text.data(), text.size(), failure);
    if (!failure && used < text.size()) failure = boost::json::error::extra_data;
    if (failure) fail_json(text, used, failure);
    return index;
}

} // namespace

JsonText::JsonText(std::string_view bytes) {
    auto index = std::make_shared<JsonIndex>();
    index->bytes = bytes;
    index_ = indexed(std::move(index));
}

JsonText JsonText::owning(std::string bytes) {
    auto index = std::make_shared<JsonIndex>();
    index->owned = std::move(bytes);
    index->bytes = index->owned;
    return JsonText(indexed(std::move(index)));
}

std::string_view JsonText::bytes() const { return index_->bytes; }

std::string JsonText::give_up_bytes() && {
    const std::shared_ptr<JsonIndex> index = std::move(index_);
    return index.use_count() == 1 ? std::move(index->owned) : std::string();
}

JsonText JsonText::changed(std::string_view change) const { return owning(spliced(bytes(), decode_splices(change))); }

JsonStyle JsonText::style() const {
    JsonStyle style;
    const std::string_view all = root().source();
    if (root().empty()) return style;
    const std::size_t line_break = all.find('\n');
    if (line_break == std::string_view::npos) {
        style.line_end.clear();
    } else {
        style.line_end = all[line_break - 1] == '\r' ? "\r\n" : "\n";
        const std::string_view line = all.substr(all.find_first_not_of("\r\n", line_break));
        style.indent = line.substr(0, line.find_first_not_of(" \t"));
    }

    constexpr std::size_t sample = 2000;
    bool seen_colon = false, seen_numbers = false, seen_whole = false, seen_point = false;
    for (std::uint32_t place = 1; place < std::min(sample, index_->entries.size()); ++place) {
        const JsonNode node(index_.get(), place);
        if (!seen_colon && node.parent().is_object()) {
            seen_colon = true;
            const std::string_view before = bytes().substr(0, node.offset());
            const std::string_view colon = before.substr(before.rfind('"') + 1);
            if (colon.find('\n') == std::string_view::npos) style.colon = colon;
            if (style.colon == ":") style.comma = ",";
        }
        if (!seen_numbers && node.is_array() && node[0].is_number()) {
            seen_numbers = true;
            style.numbers_on_one_line = node.source().find('\n') == std::string_view::npos;
        }
        if (node.is_number() && node.key() != "version") {
            seen_point = seen_point || node.source().ends_with(".0");
            seen_whole = seen_whole || node.source().find('.') == std::string_view::npos;
        }
    }
    style.point_in_whole_numbers = seen_point || !seen_whole;
    return style;
}

char JsonNode::first_byte() const { return index_ ? index_->bytes[index_->entries[place_].begin] : '\0'; }

std::size_t JsonNode::offset() const { return index_ ? index_->entries[place_].begin : 0; }

std::size_t JsonNode::verbatim_size() const {
    const std::size_t size = text().size();
    const JsonIndex::Entry& entry = index_->entries[place_];
    return entry.text_has_escapes ? index_->unescaped[index_->place_of_unescaped(entry.begin)].verbatim_size : size;
}

std::size_t JsonNode::start() const {
    const JsonIndex::Entry& entry = index_->entries[place_];
    return entry.key ? entry.key : entry.begin;
}

std::string_view JsonNode::source() const {
    if (!index_) return {};
    const JsonIndex::Entry& entry = index_->entries[place_];
    return {index_->bytes.data() + entry.begin, index_->end(place_) - entry.begin};
}

std::string_view JsonNode::key() const {
    if (!index_ || index_->entries[place_].key == 0) return {};
    const JsonIndex::Entry& entry = index_->entries[place_];
    if (entry.key_has_escapes) return index_->unescaped_at(entry.key);
    const char* first = index_->bytes.data() + entry.key + 1;
    const char* last = index_->bytes.data() + entry.begin - 1;
    while (*last != '"') --last;
    return {first, last};
}

JsonNode JsonNode::parent() const {
    return index_ && place_ != 0 ? JsonNode(index_, index_->entries[place_].parent) : JsonNode();
}

JsonNode::Iterator& JsonNode::Iterator::operator++() {
    place_ = index_->next(place_);
    return *this;
}

JsonNode::Iterator JsonNode::end() const { return {index_, index_ ? index_->next(place_) : 0}; }

std::size_t JsonNode::size() const {
    std::size_t count = 0;
    for ([[maybe_unused]] const JsonNode child : *this) ++count;
    return count;
}

std::vector<JsonNode> JsonNode::children() const {
    std::vector<JsonNode> all;
    for (const JsonNode child : *this) all.push_back(child);
    return all;
}

template <class Take>
[[gnu::always_inline]] inline void JsonNode::find_members(std::string_view key, const Take& take) const {
    if (!index_) return;
    const char* bytes = index_->bytes.data();
    const JsonIndex::Entry* entries = index_->entries.data();
    if (bytes[entries[place_].begin] != '{') return;
    if (const JsonDirectory* directory =
            index_->holds_many_values(place_) ? JsonDirectory::of(*this, by_key) : nullptr) {
        for (const JsonChildren::Item item : directory->named(*this, key))
            take(JsonNode(index_, place_ + item.distance));
        return;
    }
    for (std::uint32_t place = place_ + 1, end = entries[place_].extent; place < end; place = index_->next(place)) {
        // From the end, where most fail at once: at the quote, or at the number in a series of names.
        const JsonIndex::Entry& entry = entries[place];
        const std::size_t quote = entry.key + key.size() + 1;
        const bool matches = entry.key_has_escapes
                                 ? index_->unescaped_at(entry.key) == key
                                 : quote < entry.begin && bytes[quote] == '"' &&
                                       std::equal(key.rbegin(), key.rend(), std::reverse_iterator(bytes + quote));
        if (matches) take(JsonNode(index_, place));
    }
}

JsonNode JsonNode::operator[](std::string_view key) const {
    JsonNode found;
    find_members(key, [&](JsonNode member) { found = member; });
    return found;
}

std::vector<JsonNode> JsonNode::all(std::string_view key) const {
    std::vector<JsonNode> found;
    find_members(key, [&](JsonNode member) { found.push_back(member); });
    return found;
}

JsonNode JsonNode::operator[](std::size_t position) const {
    for (const JsonNode child : *this) {
        if (position-- == 0) return child;
    }
    return {};
}

JsonNode JsonNode::at(std::string_view key) const {
    const JsonNode member = object()[key];
    if (!member) fail(fmt::format("\"{}\" is missing", key));
    return member;
}

JsonNode JsonNode::array() const {
    if (index_ && !is_array()) fail_expecting("a list");
    return *this;
}

JsonNode JsonNode::object() const {
    if (index_ && !is_object()) fail_expecting("an object");
    return *this;
}

double JsonNode::number() const {
    if (!is_number()) fail_expecting("a number");
    double number = 0;
    read_decimal(source(), number);
    return number;
}

std::int64_t JsonNode::integer() const {
    if (std::int64_t whole = 0; read_whole(source(), whole)) return whole;
    const double decimal = is_number() ? number() : 0.5;
    if (decimal != std::floor(decimal) || std::abs(decimal) > 9e18) fail_expecting("a whole number");
    return static_cast<std::int64_t>(decimal);
}

bool JsonNode::boolean() const {
    if (!is_boolean()) fail_expecting("true or false");
    return first_byte() == 't';
}

std::string_view JsonNode::text() const {
    if (!is_text()) fail_expecting("text");
    const JsonIndex::Entry& entry = index_->entries[place_];
    if (entry.text_has_escapes) return index_->unescaped_at(entry.begin);
    return {index_->bytes.data() + entry.begin + 1, entry.extent - entry.begin - 2};
}

Json JsonNode::value() const {
    if (is_object()) {
        const std::size_t count = size();
        JsonObject members(count);
        for (const JsonNode member : *this) {
            if (members.size() % 1024 == 1023) checkpoint(members.size(), count);
            members.insert_or_assign(member.key(), member.value());
        }
        return members;
    }
    if (is_array()) {
        JsonArray elements;
        elements.reserve(size());
        for (const JsonNode element : *this) elements.push_back(element.value());
        return elements;
    }
    if (is_text()) return boost::json::string(text());
    if (is_boolean()) return boolean();
    if (!is_number()) return {};
    if (std::int64_t whole = 0; read_whole(source(), whole)) return whole;
    if (std::uint64_t whole = 0; read_whole(source(), whole)) return whole;
    return number();
}

std::string JsonNode::path() const {
    const JsonNode above = parent();
    if (!above) return {};
    const std::string prefix = above.path();
    if (above.is_object()) return fmt::format("{}{}{}", prefix, prefix.empty() ? "" : ".", key());
    std::size_t position = 0;
    for (auto sibling = above.begin(); *sibling != *this; ++sibling) ++position;
    return fmt::format("{}[{}]", prefix, position);
}

void JsonNode::fail(std::string_view problem) const {
    if (!index_) diorama::fail("{}", problem);
    const std::string_view text = without_mark(index_->bytes);
    const std::string place = place_in_text(text, offset() - (index_->bytes.size() - text.size()));
    if (place_ == 0) diorama::fail("{}: {}", place, problem);
    diorama::fail("{} ({}): {}", place, path(), problem);
}

void JsonNode::fail_expecting(std::string_view expected) const {
    std::string_view found = source();
    if (!index_) found = "nothing";
    else if (is_object()) found = "an object";
    else if (is_array()) found = "a list";
    else if (found.size() > 40) found = is_text() ? "text" : "a number";
    fail(fmt::format("expected {}, not {}", expected, found));
}

} // namespace diorama
