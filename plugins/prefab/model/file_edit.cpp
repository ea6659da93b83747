#include "file_edit.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <span>

namespace diorama::prefab {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::string_view padding_before(std::string_view text) { return text.substr(0, text.find_first_not_of(blanks)); }
std::string_view padding_after(std::string_view text) { return text.substr(text.find_last_not_of(blanks) + 1); }

// The engine's order of keys, which places new ones. Those already in a file never move.
JsonObject in_key_order(const JsonObject& record) {
    JsonObject ordered;
    for (const char* key : {"id", "name", "tag", "active", "parentId", "order", "children", "prefab", "prefabId",
                            "prefabNodeId", "componentOverrides", "childOverrides", "components"}) {
        if (const Json* value = record.if_contains(key)) ordered[key] = *value;
    }
    for (const auto& member : record) ordered.emplace(member.key(), member.value());
    return ordered;
}

void append_insertion(std::string& change, const SceneFile& file, std::size_t position) {
    const auto step = position < file.legacy_start() ? SceneFile::insert_record : SceneFile::insert_legacy_record;
    append_splice(change, position, step, file.records()[position]->text);
}

} // namespace

// The texts of the records that change. Blanks belong to records, so the ends of a list may pass them on.
struct FileEdit::Plan {
    const FileEdit& edit;
    const std::vector<Record*>& records = edit.file_.records();
    std::map<std::size_t, std::string> rewritten;
    std::vector<std::pair<std::size_t, std::string>> inserted; // by the old position that each goes before

    std::string& text_at(std::size_t position) {
        return rewritten.try_emplace(position, records[position]->text).first->second;
    }

    void lay_out(std::size_t first, std::size_t end, std::span<const Insertion* const> insertions) {
        const JsonStyle& style = edit.file_.style();
        std::string lead = style.line_end.empty() ? "" : style.line_end + style.indent + style.indent;
        std::string trail = style.line_end.empty() ? "" : style.line_end + style.indent;
        if (first != end) {
            lead = padding_before(records[first]->text);
            trail = padding_after(records[end - 1]->text);
        }
        std::string usual = lead.find('\n') == std::string::npos ? style.comma.substr(1) : lead;
        if (end - first > 1) usual = padding_before(records[first + 1]->text);
        const bool one_line = first != end && records[end - 1]->node.source().find('\n') == std::string_view::npos;

        for (const Insertion* insertion : insertions) {
            const std::string body =
                insertion->moved
                    ? std::string(trimmed(edit.drafted_text(edit.file_.position(*insertion->moved))))
                    : style.write(in_key_order(insertion->value), usual.substr(usual.rfind('\n') + 1), one_line);
            inserted.emplace_back(std::min(insertion->position, end), usual + body);
        }

        std::size_t first_kept = first, end_kept = end;
        while (first_kept < end && edit.removed_.contains(first_kept)) ++first_kept;
        while (end_kept > first_kept && edit.removed_.contains(end_kept - 1)) --end_kept;
        const bool any_kept = first_kept < end_kept;
        const auto pad_before = [](std::string& text, const std::string& padding) {
            text.replace(0, padding_before(text).size(), padding);
        };
        const auto pad_after = [](std::string& text, const std::string& padding) {
            text.replace(text.find_last_not_of(blanks) + 1, std::string::npos, padding);
        };
        if (!insertions.empty() && (!any_kept || inserted.front().first <= first_kept)) {
            pad_before(inserted.front().second, lead);
            if (any_kept && first_kept == first) pad_before(text_at(first), usual);
        } else if (any_kept && first_kept != first) {
            pad_before(text_at(first_kept), lead);
        }
        if (!insertions.empty() && (!any_kept || inserted.back().first >= end_kept)) {
            pad_after(inserted.back().second, trail);
            if (any_kept && end_kept == end) pad_after(text_at(end - 1), "");
        } else if (any_kept && end_kept != end) {
            pad_after(text_at(end_kept - 1), trail);
        }
    }
};

void FileEdit::set_top(std::string_view key, const Json& value) {
    if (key == "gameObjects" || key == "entities") fail("\"{}\" cannot be set this way", key);
    if (value.is_null()) shell_.remove(file_.top()[key]);
    else shell_.set(file_.top(), key, value);
}

JsonObject& FileEdit::draft(const Record& record) {
    const auto [found, is_new] = drafts_.try_emplace(file_.position(record));
    if (is_new) found->second = std::move(record.node.value().as_object());
    return found->second;
}

void FileEdit::remove(const Record& record) { removed_.insert(file_.position(record)); }

JsonObject& FileEdit::insert(JsonObject record, std::size_t position) {
    return inserted_.emplace_back(Insertion{position, std::move(record), nullptr}).value;
}

void FileEdit::relocate(const Record& record, std::size_t position) {
    remove(record);
    inserted_.push_back({position, {}, &record});
}

void FileEdit::for_each_draft(const std::function<void(const JsonObject&, const Record*)>& visit) const {
    for (const auto& [position, value] : drafts_) visit(value, file_.records()[position]);
    for (const Insertion& insertion : inserted_) {
        if (!insertion.moved) visit(insertion.value, nullptr);
    }
}

std::string FileEdit::drafted_text(std::size_t position) const {
    const std::string_view text = file_.records()[position]->text;
    const auto found = drafts_.find(position);
    if (found == drafts_.end()) return std::string(text);
    const JsonText parsed(text);
    JsonEdit edit(parsed, file_.style());
    edit.set(parsed.root(), in_key_order(found->second));
    return edit.result();
}

TextChange FileEdit::change() const {
    const std::vector<Record*>& records = file_.records();
    Plan plan{*this};
    for (const auto& drafted : drafts_) {
        if (!removed_.contains(drafted.first)) plan.rewritten[drafted.first] = drafted_text(drafted.first);
    }
    std::vector<const Insertion*> insertions;
    insertions.reserve(inserted_.size());
    for (const Insertion& insertion : inserted_) insertions.push_back(&insertion);
    std::ranges::stable_sort(insertions, {}, &Insertion::position);
    plan.lay_out(0, file_.legacy_start(), insertions);
    plan.lay_out(file_.legacy_start(), records.size(), {});

    TextChange change;
    JsonEdit shell = shell_;
    const JsonNode list = SceneFile::list_in(file_.top(), false);
    if (!insertions.empty() && !list) shell.set(file_.top(), "gameObjects", JsonArray());
    std::vector<Splice> splices = shell.splices();
    if (!insertions.empty() && list.source().size() > 2) {
        splices.push_back({list.offset() + 1, list.source().size() - 2, {}});
        std::ranges::sort(splices, {}, &Splice::offset);
    }
    const auto add_edit = [&](SceneFile::Step step, std::size_t before, std::size_t after, const TextChange& part) {
        if (!part) return;
        append_splice(change.forward, before, step, part.forward);
        append_splice(change.inverse, after, step, part.inverse);
    };
    add_edit(SceneFile::edit_shell, 0, 0, encode_splices(file_.shell().bytes(), splices));

    const std::vector<std::size_t> removed(removed_.begin(), removed_.end());
    const auto kept_before = [&](std::size_t position) {
        return position - static_cast<std::size_t>(std::ranges::lower_bound(removed, position) - removed.begin());
    };
    for (auto& [position, text] : plan.rewritten) {
        const auto added =
            std::ranges::upper_bound(plan.inserted, position, {}, &std::pair<std::size_t, std::string>::first);
        const std::string_view old = records[position]->text;
        add_edit(SceneFile::edit_record, position,
                 kept_before(position) + static_cast<std::size_t>(added - plan.inserted.begin()),
                 encode_splices(old, {{0, old.size(), std::move(text)}}));
    }
    for (const std::size_t position : removed) {
        append_splice(change.forward, position, SceneFile::remove_record, {});
        append_insertion(change.inverse, file_, position);
    }
    std::size_t count = 0;
    for (const auto& [before, text] : plan.inserted) {
        const std::size_t position = kept_before(before) + count++;
        append_splice(change.forward, position, SceneFile::insert_record, text);
        append_splice(change.inverse, position, SceneFile::remove_record, {});
    }
    return change;
}

std::string FileEdit::result() const {
    SceneFile copy(JsonText::owning(file_.write()));
    copy.apply(copy.read_change(change().forward));
    return copy.write();
}

TextChange replacement(const SceneFile& from, const SceneFile& to) {
    if (from.write() == to.write()) return {};
    const std::string_view shell = from.shell().bytes();
    const TextChange shells = encode_splices(shell, {{0, shell.size(), std::string(to.shell().bytes())}});
    const auto encode = [](const SceneFile& before, const SceneFile& after, std::string_view shell_change) {
        std::string change;
        append_splice(change, 0, SceneFile::edit_shell, shell_change);
        for (std::size_t position = 0; position < before.records().size(); ++position) {
            append_splice(change, position, SceneFile::remove_record, {});
        }
        for (std::size_t position = 0; position < after.records().size(); ++position)
            append_insertion(change, after, position);
        return change;
    };
    return {encode(from, to, shells.forward), encode(to, from, shells.inverse)};
}

JsonObject& object_in(JsonObject& object, std::string_view key) {
    Json& member = object[key];
    return member.is_object() ? member.get_object() : member.emplace_object();
}

JsonArray& array_in(JsonObject& object, std::string_view key) {
    Json& member = object[key];
    return member.is_array() ? member.get_array() : member.emplace_array();
}

} // namespace diorama::prefab
