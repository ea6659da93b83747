// Changes to long texts, which leave what they do not touch where it is.
#include "file_change.hpp"

#include "patches.hpp"

namespace diorama::prefab {
namespace {

struct Excerpts {
    JsonExcerpt before, after;
    std::vector<Splice> splices;
};

// Nothing unless the text is long, and the change passes over most of it.
std::optional<Excerpts> excerpts_of(std::string_view text, JsonNode root, std::string_view change) {
    constexpr std::size_t largest_change = 1 << 20; // it cannot be cancelled
    if (text.size() < long_text_size || change.size() > std::min(largest_change, text.size() / 16)) return {};
    std::vector<Splice> splices = decode_splices(change);
    if (std::ranges::any_of(splices, is_shift, &Splice::inserted)) return {};
    JsonExcerpt before(text, root, splices);
    std::optional<JsonExcerpt> after = before.changed(splices);
    if (!after || after->text().bytes().starts_with("\xEF\xBB\xBF") != text.starts_with("\xEF\xBB\xBF")) return {};
    // Only the last counts, so a change could give the children that are left out another meaning.
    for (const JsonExcerpt* excerpt : {&before, &*after})
        if (excerpt->text().root().all("childOverrides").size() > 1) return {};
    return Excerpts{std::move(before), std::move(*after), std::move(splices)};
}

// What a log follows.
JsonNode logged_text(const SceneFile& file, const Record* record) {
    return record ? layer_text_in(record->node) : file.top()["collisionData"];
}

bool keeps_to_children(JsonNode record, const Excerpts& excerpts) {
    const auto rest_of = [](const JsonExcerpt& excerpt) {
        const std::string_view bytes = excerpt.text().bytes();
        const JsonNode children = excerpt.text().root()["childOverrides"];
        return std::pair(bytes.substr(0, children.offset()),
                         bytes.substr(children.offset() + children.source().size()));
    };
    const JsonNode children = record["childOverrides"];
    const auto is_inside = [from = children.offset(), size = children.source().size()](const Splice& splice) {
        return splice.offset > from && splice.end() < from + size;
    };
    return std::ranges::all_of(excerpts.splices, is_inside) && rest_of(excerpts.before) == rest_of(excerpts.after);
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
    auto excerpts = excerpts_of(text.bytes(), text.root(), change);
    if (!excerpts) return false;
    const bool is_among_children = keeps_to_children(text.root(), *excerpts);
    if (record) rewritten.push_back({record, keep(record_of(excerpts->after))});
    else shell = excerpts->after.text();
    JsonRewrite rewrite(text, excerpts->after, std::move(excerpts->splices));
    if (record) read_again(*record);
    if (const auto& log = record ? record->edited->log : file_.shell_log_) {
        const std::size_t size = log->size() + 2 * rewrite.splices_within(logged_text(file_, record)).size();
        if (size > log->capacity()) log->reserve(2 * size);
    }
    in_place_.emplace(record, InPlace{std::move(excerpts->before), std::move(excerpts->after), std::move(rewrite),
                                      is_among_children});
    return true;
}

const FileChange::InPlace* FileChange::in_place(const Record* record) const {
    const auto found = in_place_.find(record);
    return found == in_place_.end() ? nullptr : &found->second;
}

void FileChange::flip_in_place(Record* record) {
    JsonRewrite& rewrite = in_place_.at(record).rewrite;
    std::shared_ptr<TextLog>& log = record ? record->edited->log : file_.shell_log_;
    const JsonNode logged = log ? logged_text(file_, record) : JsonNode();
    if (logged) {
        const std::vector<Splice>& splices = rewrite.splices_within(logged);
        for (auto splice = splices.rbegin(); splice != splices.rend(); ++splice)
            log->push_back({splice->offset, splice->removed, splice->inserted.size()});
    }
    rewrite.flip();
    if (record) {
        file_.census_.count(*record, -1);
        read_again(*record);
        file_.census_.count(*record, 1);
    }
    const JsonNode followed = logged ? rewrite.follow(logged) : JsonNode();
    if (!followed || followed != logged_text(file_, record)) log = nullptr;
}

bool visit_changed_excerpt(const Record& record, std::string_view change, const VisitRecord& visit) {
    const std::optional<Excerpts> excerpts = excerpts_of(record.text, record.node, change);
    if (excerpts) visit(record_of(excerpts->after), &record);
    return excerpts.has_value();
}

} // namespace diorama::prefab
