#include "scene_file.hpp"

#include "pace.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/json_fields.hpp>

namespace diorama::prefab {
namespace {

constexpr std::uint64_t rank_gap = std::uint64_t{1} << 32;

void check_shape(JsonNode member, std::string_view key) {
    if (key == "name") {
        member.text();
    } else if (key == "active") {
        member.boolean();
    } else if (key == "components" || key == "addedComponents") {
        member.array();
    } else if (key == "removedComponents") {
        for (const JsonNode type : member.array()) type.text();
    } else if (key == "componentOverrides") {
        for (const JsonNode fields : member.object()) {
            if (!fields.is_null()) fields.object();
        }
    }
}

void read_record(Record& record, JsonNode node) {
    record.node = node.object();
    for (const JsonNode member : node) {
        if (member.is_null()) continue;
        const std::string_view key = member.key();
        if (key == "id") {
            record.id = member.text();
        } else if (key == "parentId") {
            record.parent_id = member.text();
        } else if (key == "prefabId") {
            record.prefab_id = member.text();
        } else if (key == "prefabNodeId") {
            record.node_id = member.text();
        } else if (key == "prefab") {
            record.has_prefab_path = !member.text().empty();
        } else if (key == "order") {
            record.order = static_cast<int>(std::clamp<std::int64_t>(member.integer(), -2'000'000'000, 2'000'000'000));
        } else if (key == "childOverrides") {
            record.has_child_overrides = true;
            for (const JsonNode child : member.object()) {
                if (child.is_null()) continue;
                for (const JsonNode part : child.object()) {
                    if (!part.is_null()) check_shape(part, part.key());
                }
            }
        } else {
            check_shape(member, key);
        }
    }
}

void require_fit(bool condition) {
    if (!condition) fail("The change does not fit the document");
}

// Reads the records of a change some at a time, as one list, which is far cheaper than a text for each.
class RecordReader {
public:
    // The record is whole after finish().
    void read(Record& record, std::string text) {
        if (text.size() >= batch_size) {
            require_fit(!text.starts_with("\xEF\xBB\xBF"));
            record.edited = std::make_unique<JsonText>(JsonText::owning(std::move(text)));
            record.text = record.edited->bytes();
            return read_record(record, record.edited->root());
        }
        list_.append(1, waiting_.empty() ? '[' : ',').append(text);
        waiting_.emplace_back(&record, text.size());
        if (list_.size() >= batch_size) finish();
    }

    void finish() {
        if (waiting_.empty()) return;
        const JsonText list = JsonText::owning(list_ += ']');
        require_fit(list.root().size() == waiting_.size());
        auto node = list.root().begin();
        std::size_t start = 1;
        for (const auto& [record, size] : waiting_) {
            require_fit((*node).offset() >= start && (*node).offset() + (*node).source().size() <= start + size);
            record->edited = std::make_unique<JsonText>(list);
            record->text = list.bytes().substr(start, size);
            read_record(*record, *node);
            ++node;
            start += size + 1;
        }
        list_.clear();
        waiting_.clear();
    }

private:
    static constexpr std::size_t batch_size = 1 << 15;

    std::string list_;
    std::vector<std::pair<Record*, std::size_t>> waiting_;
};

void check_top(JsonNode top) {
    if (top.is_array() && !top.empty()) return;
    if (!top.object()["gameObjects"] && !top["entities"] && !top["components"] && !top["camera"]) {
        top.fail("this is not a scene or a prefab: it has no \"gameObjects\"");
    }
    check_version(top["version"], newest_version, 0);
}

} // namespace

JsonNode SceneFile::list_in(JsonNode top, bool legacy) {
    if (top.is_array()) return legacy ? JsonNode() : top;
    if (legacy && top["version"].integer_or(0) >= newest_version) return {};
    const JsonNode list = top[legacy ? "entities" : "gameObjects"];
    return list.is_null() ? JsonNode() : list.array();
}

SceneFile::SceneFile(JsonText text) : original_(std::move(text)), style_(original_.style()) {
    check_top(original_.root());
    style_.point_in_whole_numbers = true; // the point tells a decimal field from a whole one
    const std::string_view bytes = original_.bytes();
    std::vector<Splice> contents;
    for (const bool legacy : {false, true}) {
        if (legacy) legacy_start_ = records_.size();
        const JsonNode list = list_in(original_.root(), legacy);
        if (list.empty()) continue;
        contents.push_back({list.offset() + 1, list.source().size() - 2, {}});
        std::size_t start = list.offset() + 1;
        for (const JsonNode node : list) {
            if (records_.size() % 1024 == 1023) checkpoint(start, bytes.size());
            std::size_t end = node.offset() + node.source().size();
            while (bytes[end] != ',' && bytes[end] != ']') ++end;
            Record& record = pool_.emplace_back();
            record.text = bytes.substr(start, end - start);
            record.rank = pool_.size() * rank_gap;
            read_record(record, node);
            records_.push_back(&record);
            start = end + 1;
        }
    }
    std::ranges::sort(contents, {}, &Splice::offset);
    shell_ = JsonText::owning(spliced(bytes, contents));
}

std::size_t SceneFile::position(const Record& record) const {
    // Right until a record before it comes or goes.
    const std::size_t as_loaded = record.rank / rank_gap - 1;
    if (as_loaded < records_.size() && records_[as_loaded] == &record) return as_loaded;
    return static_cast<std::size_t>(std::ranges::lower_bound(records_, record.rank, {}, &Record::rank) -
                                    records_.begin());
}

bool SceneFile::holds(std::string_view bytes) const {
    bool same = true;
    write([&](std::string_view piece) {
        same = same && bytes.starts_with(piece);
        if (same) bytes.remove_prefix(piece.size());
    });
    return same && bytes.empty();
}

std::string SceneFile::write() const {
    std::string text;
    text.reserve(original_.bytes().size());
    write([&](std::string_view piece) { text.append(piece); });
    return text;
}

void SceneFile::write(const std::function<void(std::string_view)>& out) const {
    write_lists(
        shell_, legacy_start_, records_.size(), [this](std::size_t position) { return records_[position]->text; }, out);
}

void SceneFile::write_lists(const JsonText& shell, std::size_t legacy_start, std::size_t count,
                            const std::function<std::string_view(std::size_t)>& text_of_record,
                            const std::function<void(std::string_view)>& out) {
    std::size_t done = 0;
    Pace pace(count);
    const bool legacy_first = list_in(shell.root(), true).offset() < list_in(shell.root(), false).offset();
    for (const bool legacy : {legacy_first, !legacy_first}) {
        const std::size_t first = legacy ? legacy_start : 0, end = legacy ? count : legacy_start;
        if (first == end) continue;
        const std::size_t inside = list_in(shell.root(), legacy).offset() + 1;
        out(shell.bytes().substr(done, inside - done));
        done = inside;
        for (std::size_t position = first; position < end; ++position) {
            pace.step();
            if (position != first) out(",");
            out(text_of_record(position));
        }
    }
    out(shell.bytes().substr(done));
}

FileChange SceneFile::read_change(std::string_view change) const {
    FileChange read;
    std::vector<Splice> steps = decode_splices(change);
    // The reader keeps the records' addresses.
    const auto count = [&](Step kind) {
        return static_cast<std::size_t>(std::ranges::count(steps, std::size_t{kind}, &Splice::removed));
    };
    read.rewritten.reserve(count(edit_record));
    read.inserted.reserve(count(insert_record) + count(insert_legacy_record));
    RecordReader reader;
    Pace pace(steps.size());
    for (Splice& step : steps) {
        pace.step();
        const std::size_t position = step.offset;
        if (step.removed == edit_shell) {
            read.shell = step.inserted.empty() ? shell_ : shell_.changed(step.inserted);
        } else if (step.removed == edit_record) {
            require_fit(position < records_.size());
            read.rewritten.push_back({position});
            reader.read(read.rewritten.back().record, spliced(records_[position]->text, decode_splices(step.inserted)));
        } else if (step.removed == remove_record) {
            require_fit(position < records_.size() && (read.removed.empty() || read.removed.back() < position));
            read.removed.push_back(position);
        } else {
            const bool legacy = step.removed == insert_legacy_record;
            require_fit(legacy || step.removed == insert_record);
            require_fit(read.inserted.empty() || read.inserted.back().position < position);
            if (read.inserted.empty() || read.inserted.back().legacy != legacy)
                require_fit(list_in(read.shell ? read.shell->root() : top(), legacy).is_array());
            read.inserted.push_back({position, legacy});
            reader.read(read.inserted.back().record, std::move(step.inserted));
        }
    }
    reader.finish();
    require_fit(read.inserted.empty() ||
                read.inserted.back().position < records_.size() - read.removed.size() + read.inserted.size());
    return read;
}

std::vector<Record*> SceneFile::apply(FileChange change) {
    if (change.shell) shell_ = std::move(*change.shell);
    for (FileChange::Entry& entry : change.rewritten) {
        Record& record = *records_[entry.position];
        entry.record.rank = record.rank;
        entry.record.links = record.links;
        record = std::move(entry.record);
    }

    if (!change.removed.empty()) {
        legacy_start_ -=
            static_cast<std::size_t>(std::ranges::lower_bound(change.removed, legacy_start_) - change.removed.begin());
        for (const std::size_t position : change.removed) {
            *records_[position] = {};
            unused_.push_back(std::exchange(records_[position], nullptr));
        }
        const auto first = records_.begin() + static_cast<std::ptrdiff_t>(change.removed.front());
        records_.erase(std::remove(first, records_.end(), nullptr), records_.end());
    }

    std::vector<Record*> inserted(change.inserted.size());
    records_.resize(records_.size() + inserted.size());
    Record** end = records_.data() + records_.size();
    for (std::size_t count = inserted.size(); count > 0; --count) {
        FileChange::Entry& entry = change.inserted[count - 1];
        if (unused_.empty()) unused_.push_back(&pool_.emplace_back());
        Record** place = records_.data() + entry.position;
        std::copy_backward(place + 1 - count, end - count, end);
        end = place;
        *place = inserted[count - 1] = unused_.back();
        unused_.pop_back();
        **place = std::move(entry.record);
        if (!entry.legacy) ++legacy_start_;
    }
    rank_inserted(change.inserted);
    return inserted;
}

// Spreads each run of new records between its neighbours, so that no other rank changes until a gap is used up.
void SceneFile::rank_inserted(const std::vector<FileChange::Entry>& inserted) {
    for (const FileChange::Entry& entry : inserted) {
        if (records_[entry.position]->rank != 0) continue;
        std::size_t end = entry.position;
        while (end < records_.size() && records_[end]->rank == 0) ++end;
        std::uint64_t rank = entry.position == 0 ? 0 : records_[entry.position - 1]->rank;
        const std::uint64_t step =
            end == records_.size() ? rank_gap : (records_[end]->rank - rank) / (end - entry.position + 1);
        if (step == 0) {
            rank = 0;
            for (Record* record : records_) record->rank = rank += rank_gap;
            return;
        }
        for (std::size_t position = entry.position; position < end; ++position) records_[position]->rank = rank += step;
    }
}

} // namespace diorama::prefab
