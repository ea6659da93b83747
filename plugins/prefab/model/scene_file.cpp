#include "scene_file.hpp"

#include "pace.hpp"

#include <diorama/kit/json_fields.hpp>

namespace diorama::prefab {
namespace {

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

// A record's text takes in the blanks on both sides of it.
std::string_view with_blanks(std::string_view source) {
    const char *first = source.data(), *end = first + source.size();
    while (first[-1] != ',' && first[-1] != '[') --first;
    while (*end != ',' && *end != ']') ++end;
    return {first, end};
}

} // namespace

void read_record(Record& record, JsonNode node, bool checks_shapes) {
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
            for (const JsonNode child : checks_shapes ? member.object() : JsonNode()) {
                if (child.is_null()) continue;
                for (const JsonNode part : child.object()) {
                    if (!part.is_null()) check_shape(part, part.key());
                }
            }
        } else if (checks_shapes) {
            check_shape(member, key);
        }
    }
}

JsonNode layer_text_in(JsonNode record) {
    for (const JsonNode component : record["components"]) {
        if (same_type(type_of(component), tilemap_type))
            return component["properties"].is_text() ? component["properties"] : JsonNode();
    }
    return {};
}

TextMark SceneFile::mark_of(const Record* record) const {
    if (record &&
        (record->text.size() < long_text_size || layer_text_in(record->node).source().size() < long_text_size))
        return {};
    std::shared_ptr<TextLog>& log = !record          ? shell_log_
                                    : record->edited ? record->edited->log
                                                     : loaded_logs_[record->loaded_at];
    if (!log) log = std::make_shared<TextLog>();
    return {log, log->size()};
}

void SceneFile::check_top(JsonNode top) {
    if (top.is_array()) return;
    if (!top.object()["gameObjects"] && !top["entities"] && !top["components"] && !top["camera"]) {
        top.fail("this is not a scene or a prefab: it has no \"gameObjects\"");
    }
    check_version(top["version"], newest_version, 0);
}

JsonNode SceneFile::list_in(JsonNode top, bool legacy) {
    if (top.is_array()) return legacy ? JsonNode() : top;
    if (legacy && top["version"].integer_or(0) >= newest_version) return {};
    const JsonNode list = top[legacy ? "entities" : "gameObjects"];
    return list.is_null() ? JsonNode() : list.array();
}

void SceneFile::Census::count(const Record& record, int times) {
    if (record.is_expanded_child()) expanded_children += times;
    if (record.is_instance_root() && record.has_child_overrides) roots_with_overrides += times;
    if (record.is_instance_root() && record.has_prefab_path) roots_with_path += times;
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
        for (const JsonNode node : list) {
            if (records_.size() % 1024 == 1023) checkpoint(node.offset(), bytes.size());
            Record& record = pool_.emplace_back();
            record.text = with_blanks(node.source());
            record.loaded_at = static_cast<std::uint32_t>(loaded_.size());
            loaded_.push_back(node);
            record.rank = pool_.size() * rank_gap;
            read_record(record, node);
            records_.push_back(&record);
            census_.count(record, 1);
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

std::optional<SceneFile::Loaded> SceneFile::loaded(std::size_t position) const {
    if (position >= loaded_.size()) return {};
    return Loaded{with_blanks(loaded_[position].source()), loaded_[position]};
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
    write([&](std::string_view piece) { append_paced(text, piece); });
    return text;
}

void SceneFile::write(const std::function<void(std::string_view)>& out) const {
    const auto text_of_record = [this](std::size_t position) {
        // Otherwise a save waits for memory at each record.
        constexpr std::size_t ahead = 16;
        if (position + ahead < records_.size()) __builtin_prefetch(records_[position + ahead]);
        return records_[position]->text;
    };
    write_lists(shell_, legacy_start_, records_.size(), text_of_record, out);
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

} // namespace diorama::prefab
