#include "file_change.hpp"

#include "patches.hpp"

#include <diorama/kit/error.hpp>

#include <set>

namespace diorama::prefab {
namespace {

constexpr std::size_t huge_text_size = 1 << 20;

void require_fit(bool condition) {
    if (!condition) fail("The change does not fit the document");
}

// A tile that is new to a layer shifts all its text. Fetching fresh memory would take half of that time.
std::string written_over(std::string& spare, const ChangedText& text) {
    std::string bytes;
    if (text.size() <= spare.capacity() && spare.capacity() / 2 < text.size()) bytes.swap(spare);
    else if (text.size() >= huge_text_size) bytes.reserve(text.size() + text.size() / 16);
    bytes.clear();
    text.append_to(bytes);
    return bytes;
}

// Reads the records of a change some at a time, as one list, which is far cheaper than a text for each.
class RecordReader {
public:
    using Take = std::function<void(Step step, std::size_t position, Record&& record)>;

    RecordReader(const SceneFile& file, std::string& spare, Take take)
        : file_(file), spare_(spare), take_(std::move(take)) {}

    // Of a step that edits or inserts a record. All are handed on, in order, by the end of finish().
    void read(Step step, std::size_t position, std::string_view bytes) {
        const bool is_edit = step == Step::edit_record;
        require_fit(!is_edit || position < file_.records().size());
        const Record* old = is_edit ? file_.records()[position] : nullptr;
        const ChangedText text = old ? ChangedText(old->text, bytes) : ChangedText(bytes, {});
        // An undo mostly leads back to text that the file still holds, which then needs neither memory nor parsing.
        const auto loaded = old && !old->edited ? std::nullopt : file_.loaded(old ? old->loaded_at : position);
        if (loaded && text.equals(loaded->text)) {
            waiting_.push_back({step, position, 0, *loaded});
        } else if (text.size() >= long_text_size) {
            finish();
            const Holder own = new EditedText(written_over(spare_, text));
            require_fit(!own->json.bytes().starts_with("\xEF\xBB\xBF"));
            hand_on(step, position, {.text = own->json.bytes(), .edited = own}, own->json.root());
        } else {
            text.append_to(list_ += list_.empty() ? '[' : ',');
            waiting_.push_back({step, position, text.size(), {}});
        }
        if (list_.size() >= batch_size || waiting_.size() >= batch_size) finish();
    }

    void finish() {
        const Holder list = list_.empty() ? nullptr : new EditedText(list_ += ']');
        const JsonNode nodes = list ? list->json.root() : JsonNode();
        auto node = nodes.begin();
        std::size_t start = 1;
        for (const auto& [step, position, size, loaded] : waiting_) {
            if (loaded.node) {
                hand_on(step, position, {.text = loaded.text, .loaded_at = static_cast<std::uint32_t>(position)},
                        loaded.node);
                continue;
            }
            require_fit(node != nodes.end() && (*node).offset() >= start &&
                        (*node).offset() + (*node).source().size() <= start + size);
            hand_on(step, position, {.text = list->json.bytes().substr(start, size), .edited = list}, *node);
            ++node;
            start += size + 1;
        }
        require_fit(node == nodes.end());
        list_.clear();
        waiting_.clear();
    }

private:
    using Holder = boost::intrusive_ptr<EditedText>;
    static constexpr std::size_t batch_size = 1 << 15;
    struct Waiting {
        Step step;
        std::size_t position, size;
        SceneFile::Loaded loaded; // in place of a part of the list
    };

    void hand_on(Step step, std::size_t position, Record record, JsonNode node) {
        read_record(record, node);
        take_(step, position, std::move(record));
    }

    const SceneFile& file_;
    std::string& spare_;
    Take take_;
    std::string list_;
    std::vector<Waiting> waiting_;
};

} // namespace

// It delegates, so that the destructor also runs if this throws.
FileChange::FileChange(SceneFile& file, std::string_view bytes) : FileChange(file) {
    const std::vector<Record*>& records = file.records();
    const auto add = [](std::vector<Entry>& entries, std::size_t position, bool legacy) -> Entry& {
        require_fit(position < UINT32_MAX && (entries.empty() || entries.back().position < position));
        return entries.emplace_back(Entry{nullptr, static_cast<std::uint32_t>(position), legacy});
    };
    RecordReader reader(file, file.spare_, [&](Step step, std::size_t position, Record&& record) {
        if (step == Step::edit_record) return rewritten.push_back({records[position], keep(std::move(record))});
        const bool legacy = step == Step::insert_legacy_record;
        if (inserted.empty() || inserted.back().legacy != legacy)
            require_fit(SceneFile::list_in(shell ? shell->root() : file.top(), legacy).is_array());
        Entry& entry = add(inserted, position, legacy);
        entry.record = keep(std::move(record));
    });
    std::set<const Record*> edited_once; // as a change in place needs
    for_each_step(bytes, [&](Step step, std::size_t position, std::string_view content) {
        Record* edited = step == Step::edit_record && position < records.size() ? records[position] : nullptr;
        if (step == Step::edit_shell || (edited && edited->text.size() >= long_text_size))
            require_fit(edited_once.insert(edited).second);
        if (step == Step::edit_shell) {
            if (!plan_in_place(nullptr, content))
                shell = content.empty() ? file.shell()
                                        : JsonText::owning(ChangedText(file.shell().bytes(), content).text());
        } else if (step == Step::remove_record) {
            require_fit(position < records.size());
            add(removed, position, position >= file.legacy_start()).record = records[position];
        } else if (!edited || !plan_in_place(edited, content)) {
            reader.read(step, position, content);
        }
    });
    reader.finish();
    require_fit(inserted.empty() || inserted.back().position < records.size() - removed.size() + inserted.size());
    if (shell) check_shell(shell->root());
}

// It must still have a list for the records to go in.
void FileChange::check_shell(JsonNode top) const {
    SceneFile::check_top(top);
    for (const bool legacy : {false, true}) {
        const std::size_t before = legacy ? file_.records().size() - file_.legacy_start() : file_.legacy_start();
        const auto count_in = [&](const std::vector<Entry>& entries) {
            return std::ranges::count(entries, legacy, &Entry::legacy);
        };
        const JsonNode list = SceneFile::list_in(top, legacy);
        require_fit(list.empty() && (list || before + count_in(inserted) - count_in(removed) == 0));
    }
}

FileChange::~FileChange() {
    const auto give_back = [&](Record* record) {
        if (record->edited && record->edited->use_count() == 1 && record->text.size() >= huge_text_size)
            file_.spare_ = std::move(record->edited->json).give_up_bytes();
        record->edited.reset();
        file_.unused_.push_back(record);
    };
    // Backwards, so that they are taken again in the order in which they lie in memory.
    std::for_each(inserted.rbegin(), inserted.rend(), [&](const Entry& entry) {
        if (entry.record) give_back(entry.record);
    });
    std::for_each(rewritten.rbegin(), rewritten.rend(), [&](const Rewrite& rewrite) { give_back(rewrite.other); });
}

Record* FileChange::keep(Record&& record) {
    if (file_.unused_.empty()) return &file_.pool_.emplace_back(std::move(record));
    Record* place = file_.unused_.back();
    file_.unused_.pop_back();
    *place = std::move(record);
    return place;
}

void FileChange::flip() {
    if (in_place(nullptr)) {
        flip_in_place(nullptr);
    } else if (shell) {
        std::swap(*shell, file_.shell_);
        std::swap(shell_log_, file_.shell_log_);
    }
    for (const auto& [record, other] : rewritten) {
        if (in_place(record)) {
            flip_in_place(record);
            continue;
        }
        other->rank = record->rank;
        other->links = record->links;
        other->loaded_at = record->loaded_at;
        std::swap(*record, *other);
        file_.census_.count(*other, -1);
        file_.census_.count(*record, 1);
    }
    take_out_removed();
    put_in_inserted();
    rank_inserted();
    std::swap(removed, inserted);
    is_made_ = !is_made_;
}

void FileChange::take_out_removed() {
    if (removed.empty()) return;
    std::vector<Record*>& records = file_.records_;
    auto kept = records.begin() + removed.front().position;
    for (auto entry = removed.begin(); entry != removed.end(); ++entry) {
        const auto end = entry + 1 == removed.end() ? records.end() : records.begin() + entry[1].position;
        kept = std::copy(records.begin() + entry->position + 1, end, kept);
        file_.census_.count(*entry->record, -1);
        if (!entry->legacy) --file_.legacy_start_;
    }
    records.erase(kept, records.end());
}

void FileChange::put_in_inserted() {
    std::vector<Record*>& records = file_.records_;
    records.resize(records.size() + inserted.size());
    Record** end = records.data() + records.size();
    for (std::size_t count = inserted.size(); count > 0; --count) {
        const Entry& entry = inserted[count - 1];
        Record** place = records.data() + entry.position;
        std::copy_backward(place + 1 - count, end - count, end);
        end = place;
        *place = entry.record;
        file_.census_.count(*entry.record, 1);
        if (!entry.legacy) ++file_.legacy_start_;
    }
}

// Spreads each run of new records between its neighbours, so that no other rank changes until a gap is used up.
void FileChange::rank_inserted() {
    const std::vector<Record*>& records = file_.records_;
    for (auto entry = inserted.begin(); entry != inserted.end();) {
        const std::size_t first = entry->position;
        std::size_t end = first;
        for (; entry != inserted.end() && entry->position == end; ++entry) ++end;
        std::uint64_t rank = first == 0 ? 0 : records[first - 1]->rank;
        const std::uint64_t step =
            end == records.size() ? SceneFile::rank_gap : (records[end]->rank - rank) / (end - first + 1);
        if (step == 0) {
            rank = 0;
            for (Record* record : records) record->rank = rank += SceneFile::rank_gap;
            return;
        }
        for (std::size_t position = first; position < end; ++position) records[position]->rank = rank += step;
    }
}

void visit_changed_records(const SceneFile& file, std::string_view change, const VisitRecord& visit) {
    std::string spare;
    RecordReader reader(file, spare, [&](Step step, std::size_t position, const Record& record) {
        visit(record, step == Step::edit_record ? file.records()[position] : nullptr);
    });
    for_each_step(change, [&](Step step, std::size_t position, std::string_view content) {
        if (step == Step::edit_shell || step == Step::remove_record) return;
        const bool is_edit = step == Step::edit_record && position < file.records().size();
        if (!is_edit || !visit_changed_excerpt(*file.records()[position], content, visit))
            reader.read(step, position, content);
    });
    reader.finish();
}

} // namespace diorama::prefab
