// Changes to long texts, which leave a tile layer, the collision or the overrides of many children where they are.
#include "file_change.hpp"

namespace diorama::prefab {
namespace {

struct Excerpts {
    JsonExcerpt before, after;
    std::vector<Splice> splices;
};

// Nothing unless the bulk is long, and the change passes over most of it.
std::optional<Excerpts> excerpts_of(std::string_view text, JsonNode bulk, bool is_top, std::string_view change) {
    constexpr std::size_t largest_change = 1 << 20; // it cannot be cancelled
    const std::size_t size = bulk.source().size();
    if (size < long_text_size || change.size() > std::min(largest_change, bulk.is_text() ? SIZE_MAX : size / 32))
        return {};
    std::vector<Splice> splices = decode_splices(change);
    JsonExcerpt before(text, bulk, splices);
    std::optional<JsonExcerpt> after = before.changed(splices);
    if (!after || after->bulk() != bulk_in(after->text().root(), is_top)) return {};
    if (!is_top && after->text().bytes().starts_with("\xEF\xBB\xBF")) return {};
    return Excerpts{std::move(before), std::move(*after), std::move(splices)};
}

Record record_of(const JsonExcerpt& excerpt) {
    Record record;
    read_record(record, excerpt.text().root());
    return record;
}

// After its text has moved in memory.
void read_again(Record& record) {
    Record fresh{.text = record.edited->json.bytes(),
                 .edited = record.edited,
                 .rank = record.rank,
                 .links = record.links,
                 .loaded_at = record.loaded_at};
    read_record(fresh, record.edited->json.root(), false);
    record = std::move(fresh);
}

} // namespace

bool FileChange::plan_in_place(Record* record, std::string_view change) {
    if (record && (!record->edited || record->node != record->edited->json.root())) return false;
    JsonText& text = record ? record->edited->json : file_.shell_;
    if (!JsonRewrite::is_possible(text)) return false;
    auto excerpts =
        excerpts_of(text.bytes(), record ? long_bulk_of(*record) : bulk_in(text.root(), true), !record, change);
    if (!excerpts) return false;
    if (record) rewritten.push_back({record, keep(record_of(excerpts->after))});
    else shell = excerpts->after.text();
    JsonRewrite rewrite(text, excerpts->after, std::move(excerpts->splices));
    if (record) read_again(*record);
    if (const auto& log = record ? record->edited->log : file_.shell_log_) {
        const std::size_t size = log->size() + 2 * rewrite.splices_within().size();
        if (size > log->capacity()) log->reserve(2 * size);
    }
    in_place_.emplace(record, InPlace{std::move(excerpts->before), std::move(excerpts->after), std::move(rewrite)});
    return true;
}

const FileChange::InPlace* FileChange::in_place(const Record* record) const {
    const auto found = in_place_.find(record);
    return found == in_place_.end() ? nullptr : &found->second;
}

bool FileChange::InPlace::keeps_to_bulk() const {
    const auto rest_of = [](const JsonExcerpt& excerpt) {
        const std::string_view bytes = excerpt.text().bytes();
        const JsonNode bulk = excerpt.bulk();
        return std::pair(bytes.substr(0, bulk.offset()), bytes.substr(bulk.offset() + bulk.source().size()));
    };
    return rest_of(before) == rest_of(after);
}

void FileChange::flip_in_place(Record* record) {
    JsonRewrite& rewrite = in_place_.at(record).rewrite;
    const std::vector<Splice>& splices = rewrite.splices_within();
    if (const auto& log = record ? record->edited->log : file_.shell_log_)
        for (auto splice = splices.rbegin(); splice != splices.rend(); ++splice)
            log->push_back({splice->offset, splice->removed, splice->inserted.size()});
    rewrite.flip();
    if (!record) return;
    file_.census_.count(*record, -1);
    read_again(*record);
    file_.census_.count(*record, 1);
}

bool visit_changed_excerpt(const Record& record, std::string_view change, const VisitRecord& visit) {
    const std::optional<Excerpts> excerpts = excerpts_of(record.text, long_bulk_of(record), false, change);
    if (excerpts) visit(record_of(excerpts->after), &record);
    return excerpts.has_value();
}

} // namespace diorama::prefab
