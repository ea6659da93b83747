#include "file_edit.hpp"

#include "pace.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <span>

namespace diorama::prefab {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::string_view padding_before(std::string_view text) { return text.substr(0, text.find_first_not_of(blanks)); }
std::string_view padding_after(std::string_view text) { return text.substr(text.find_last_not_of(blanks) + 1); }

// The engine's order of keys, which places new ones. Those already in a file never move.
std::vector<const boost::json::key_value_pair*> in_key_order(const JsonObject& record) {
    static constexpr std::array<std::string_view, 13> keys{
        "id",        "name",   "tag",      "active",       "parentId",           "order",
        "children",  "prefab", "prefabId", "prefabNodeId", "componentOverrides", "childOverrides",
        "components"};
    std::vector<const boost::json::key_value_pair*> members(keys.size());
    for (const auto& member : record) {
        const auto* known = std::ranges::find(keys, std::string_view(member.key()));
        if (known == keys.end()) members.push_back(&member);
        else members[static_cast<std::size_t>(known - keys.begin())] = &member;
    }
    std::erase(members, nullptr);
    return members;
}

void append_insertion(std::string& change, const SceneFile& file, std::size_t position) {
    const auto step = position < file.legacy_start() ? SceneFile::insert_record : SceneFile::insert_legacy_record;
    append_splice(change, position, step, file.records()[position]->text);
}

} // namespace

FileEdit::Layout::Layout(const SceneFile& file, std::size_t first, std::size_t end) {
    const std::vector<Record*>& records = file.records();
    const JsonStyle& style = file.style();
    one_line = style.line_end.empty();
    if (first != end) {
        lead = padding_before(records[first]->text);
        trail = padding_after(records[end - 1]->text);
        one_line = one_line || records[end - 1]->node.source().find('\n') == std::string_view::npos;
    } else if (!one_line) {
        trail = style.line_end + style.indent;
        lead = trail + style.indent;
    }
    usual = lead.find('\n') == std::string::npos ? style.comma.substr(1) : lead;
    if (end - first > 1) usual = padding_before(records[first + 1]->text);
    member_indent = usual.substr(usual.rfind('\n') + 1) + style.indent;
}

// The texts of the records that change. Blanks belong to records, so the ends of a list may pass them on.
struct FileEdit::Plan {
    const FileEdit& edit;
    const std::vector<Record*>& records = edit.file_.records();
    struct Inserted {
        std::size_t position; // the old one that it goes before
        std::string_view lead, body, trail;

        std::string_view joined(std::string& room) const { return room.assign(lead).append(body).append(trail); }
    };
    std::map<std::size_t, std::string> rewritten;
    std::vector<Inserted> inserted;
    std::deque<std::string> bodies; // those that the edit does not hold
    Pace pace{edit.drafts_.size() + edit.inserted_.size()};
    std::vector<Splice> shell_splices;

    explicit Plan(const FileEdit& planned) : edit(planned) {
        const SceneFile& file = edit.file_;
        for (const auto& drafted : edit.drafts_) {
            pace.step();
            if (!edit.removed_.contains(drafted.first))
                rewritten.emplace_hint(rewritten.end(), drafted.first, edit.drafted_text(drafted.first));
        }
        std::vector<const Insertion*> insertions;
        insertions.reserve(edit.inserted_.size());
        for (const Insertion& insertion : edit.inserted_) insertions.push_back(&insertion);
        if (!std::ranges::is_sorted(insertions, {}, &Insertion::position))
            std::ranges::stable_sort(insertions, {}, &Insertion::position);
        inserted.reserve(insertions.size());
        lay_out(0, file.legacy_start(), edit.layout_, insertions);
        lay_out(file.legacy_start(), records.size(), Layout(file, file.legacy_start(), records.size()), {});

        JsonEdit shell = edit.shell_;
        const JsonNode list = SceneFile::list_in(file.top(), false);
        if (!insertions.empty() && !list) shell.set(file.top(), "gameObjects", JsonArray());
        shell_splices = shell.splices();
        if (!insertions.empty() && list.source().size() > 2) {
            shell_splices.push_back({list.offset() + 1, list.source().size() - 2, {}});
            std::ranges::sort(shell_splices, {}, &Splice::offset);
        }
    }

    std::string& text_at(std::size_t position) {
        return rewritten.try_emplace(position, records[position]->text).first->second;
    }

    std::string_view body_of(const Insertion& insertion) {
        if (insertion.moved)
            return trimmed(bodies.emplace_back(edit.drafted_text(edit.file_.position(*insertion.moved))));
        return insertion.text.empty() ? bodies.emplace_back(edit.new_text(insertion.value)) : insertion.text;
    }

    void lay_out(std::size_t first, std::size_t end, const Layout& layout,
                 std::span<const Insertion* const> insertions) {
        const std::string &lead = layout.lead, &usual = layout.usual, &trail = layout.trail;
        for (const Insertion* insertion : insertions) {
            pace.step();
            inserted.push_back({std::min(insertion->position, end), usual, body_of(*insertion), {}});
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
        if (!insertions.empty() && (!any_kept || inserted.front().position <= first_kept)) {
            inserted.front().lead = lead;
            if (any_kept && first_kept == first) pad_before(text_at(first), usual);
        } else if (any_kept && first_kept != first) {
            pad_before(text_at(first_kept), lead);
        }
        if (!insertions.empty() && (!any_kept || inserted.back().position >= end_kept)) {
            inserted.back().trail = trail;
            if (any_kept && end_kept == end) pad_after(text_at(end - 1), "");
        } else if (any_kept && end_kept != end) {
            pad_after(text_at(end_kept - 1), trail);
        }
    }
};

FileEdit::FileEdit(const SceneFile& file)
    : file_(file), shell_(file.shell(), file.style()), layout_(file, 0, file.legacy_start()) {}

void FileEdit::set_top(std::string_view key, const Json& value) {
    if (key == "gameObjects" || key == "entities") fail("\"{}\" cannot be set this way", key);
    if (value.is_null()) shell_.remove(file_.top()[key]);
    else shell_.set(file_.top(), key, value);
}

JsonObject& FileEdit::draft(const Record& record) {
    const std::size_t position = file_.position(record);
    Draft& draft = drafts_.try_emplace(drafts_.end(), position)->second;
    if (!draft.text.empty()) {
        draft.value = JsonText::owning(std::exchange(draft.text, {})).root().value();
    } else if (draft.value.is_null()) {
        draft.value = record.node.value();
        unsettled_.push_back(position);
    }
    return draft.value.as_object();
}

void FileEdit::settle_drafts() {
    constexpr std::size_t many = 8;
    if (unsettled_.size() < many) return;
    for (const std::size_t position : unsettled_) {
        Draft& draft = drafts_.at(position);
        draft.text = drafted_text(position);
        draft.value = nullptr;
    }
    unsettled_.clear();
}

void FileEdit::remove(const Record& record) { removed_.insert(removed_.end(), file_.position(record)); }

JsonObject& FileEdit::insert(JsonObject record, std::size_t position) {
    return inserted_.emplace_back(Insertion{position, std::move(record), nullptr}).value;
}

void FileEdit::insert_finished(const JsonObject& record, std::size_t position, std::string_view components) {
    inserted_.push_back({position, {}, nullptr, new_text(record, components)});
}

std::string FileEdit::components_text(const Json& components) const {
    return file_.style().write(components, layout_.member_indent, layout_.one_line);
}

std::string FileEdit::new_text(const JsonObject& record, std::string_view components) const {
    const JsonStyle& style = file_.style();
    std::string text = "{";
    text.reserve(components.size() + 48 * record.size());
    for (const auto* member : in_key_order(record)) {
        if (text.size() > 1) text += layout_.one_line ? style.comma : ",";
        if (!layout_.one_line) text.append(style.line_end).append(layout_.member_indent);
        append_json_string(text, member->key());
        text += style.colon;
        if (!components.empty() && member->key() == "components") text += components;
        else text += style.write(member->value(), layout_.member_indent, layout_.one_line);
    }
    if (!layout_.one_line && !record.empty())
        text.append(style.line_end)
            .append(layout_.member_indent, 0, layout_.member_indent.size() - style.indent.size());
    text += '}';
    return text;
}

void FileEdit::relocate(const Record& record, std::size_t position) {
    remove(record);
    inserted_.push_back({position, {}, &record});
}

std::string FileEdit::drafted_text(std::size_t position) const {
    const std::string_view text = file_.records()[position]->text;
    const auto found = drafts_.find(position);
    if (found == drafts_.end()) return std::string(text);
    if (!found->second.text.empty()) return found->second.text;
    const Json& value = found->second.value;
    const JsonText parsed(text);
    JsonEdit edit(parsed, file_.style());
    if (const auto members = in_key_order(value.get_object()); std::ranges::is_sorted(members)) {
        edit.set(parsed.root(), value);
    } else {
        JsonObject ordered(members.size());
        for (const auto* member : members) ordered.emplace(member->key(), member->value());
        edit.set(parsed.root(), std::move(ordered));
    }
    return edit.result();
}

TextChange FileEdit::change() const {
    const std::vector<Record*>& records = file_.records();
    Plan plan(*this);
    TextChange change;
    const auto add_edit = [&](SceneFile::Step step, std::size_t before, std::size_t after, const TextChange& part) {
        if (!part) return;
        append_splice(change.forward, before, step, part.forward);
        append_splice(change.inverse, after, step, part.inverse);
    };
    add_edit(SceneFile::edit_shell, 0, 0, encode_splices(file_.shell().bytes(), plan.shell_splices));

    const std::vector<std::size_t> removed(removed_.begin(), removed_.end());
    const auto kept_before = [&](std::size_t position) {
        return position - static_cast<std::size_t>(std::ranges::lower_bound(removed, position) - removed.begin());
    };
    std::vector<Splice> whole(1);
    Pace pace(plan.rewritten.size() + removed.size() + plan.inserted.size());
    for (auto& [position, text] : plan.rewritten) {
        pace.step();
        const auto added = std::ranges::upper_bound(plan.inserted, position, {}, &Plan::Inserted::position);
        const std::string_view old = records[position]->text;
        whole.front() = {0, old.size(), std::move(text)};
        add_edit(SceneFile::edit_record, position,
                 kept_before(position) + static_cast<std::size_t>(added - plan.inserted.begin()),
                 encode_splices(old, whole));
    }

    constexpr std::size_t step_size = 24; // about that of a step's numbers
    std::size_t coming = 0, going = 0;
    for (const Plan::Inserted& record : plan.inserted) coming += record.lead.size() + record.body.size();
    for (const std::size_t position : removed) going += records[position]->text.size();
    change.forward.reserve(change.forward.size() + coming + step_size * (removed.size() + plan.inserted.size()));
    change.inverse.reserve(change.inverse.size() + going + step_size * (removed.size() + plan.inserted.size()));
    for (const std::size_t position : removed) {
        pace.step();
        append_splice(change.forward, position, SceneFile::remove_record, {});
        append_insertion(change.inverse, file_, position);
    }
    std::size_t count = 0;
    std::string room;
    for (const Plan::Inserted& record : plan.inserted) {
        pace.step();
        const std::size_t position = kept_before(record.position) + count++;
        append_splice(change.forward, position, SceneFile::insert_record, record.joined(room));
        append_splice(change.inverse, position, SceneFile::remove_record, {});
    }
    return change;
}

std::string FileEdit::result() const {
    const Plan plan(*this);
    std::vector<Plan::Inserted> texts;
    std::size_t legacy_start = 0;
    auto added = plan.inserted.begin();
    for (std::size_t position = 0; position <= plan.records.size(); ++position) {
        for (; added != plan.inserted.end() && added->position <= position; ++added) texts.push_back(*added);
        if (position == file_.legacy_start()) legacy_start = texts.size();
        if (position == plan.records.size() || removed_.contains(position)) continue;
        const auto changed = plan.rewritten.find(position);
        texts.push_back(
            {position,
             {},
             changed == plan.rewritten.end() ? plan.records[position]->text : std::string_view(changed->second),
             {}});
    }
    const JsonText shell = JsonText::owning(spliced(file_.shell().bytes(), plan.shell_splices));
    std::size_t size = shell.bytes().size();
    for (const Plan::Inserted& record : texts)
        size += record.lead.size() + record.body.size() + record.trail.size() + 1;
    std::string text, room;
    text.reserve(size);
    SceneFile::write_lists(
        shell, legacy_start, texts.size(), [&](std::size_t position) { return texts[position].joined(room); },
        [&](std::string_view piece) { text.append(piece); });
    return text;
}

TextChange text_change(const SceneFile& file, const Record* record, JsonNode text, std::vector<Splice> splices) {
    const std::string_view written = text.source().substr(1, text.source().size() - 2);
    // Offsets hold only up to the first escape, which is mostly the engine's spelling of a final "=".
    const std::size_t plain = written.find('\\');
    const auto late =
        std::ranges::find_if(splices, [&](const Splice& splice) { return splice.offset + splice.removed > plain; });
    if (late != splices.end()) {
        const std::size_t from = std::min(late->offset, plain);
        std::vector<Splice> rest(std::make_move_iterator(late), std::make_move_iterator(splices.end()));
        for (Splice& splice : rest) splice.offset -= from;
        splices.erase(late, splices.end());
        splices.push_back({from, written.size() - from, spliced(text.text().substr(from), rest)});
    }
    const std::string_view whole = record ? record->text : file.shell().bytes();
    for (Splice& splice : splices) splice.offset += static_cast<std::size_t>(written.data() - whole.data());
    const TextChange part = encode_splices(whole, splices);
    TextChange change;
    if (!part) return change;
    const std::size_t position = record ? file.position(*record) : 0;
    const SceneFile::Step step = record ? SceneFile::edit_record : SceneFile::edit_shell;
    append_splice(change.forward, position, step, part.forward);
    append_splice(change.inverse, position, step, part.inverse);
    return change;
}

TextChange replacement(const SceneFile& from, const SceneFile& to) {
    if (from.holds(to.write())) return {};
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
