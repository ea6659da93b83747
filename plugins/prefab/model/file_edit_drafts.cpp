// Records as values while they are edited, and those values as text.
#include "file_edit.hpp"

#include "pace.hpp"
#include "patches.hpp"

#include <boost/container/small_vector.hpp>

namespace diorama::prefab {
namespace {

// The engine's order of keys, which places new ones. Those already in a file never move.
constexpr std::array<std::string_view, 13> ordered_keys{
    "id",        "name",   "tag",      "active",       "parentId",           "order",
    "children",  "prefab", "prefabId", "prefabNodeId", "componentOverrides", "childOverrides",
    "components"};

// All other keys come last.
std::size_t rank_of_key(std::string_view key) {
    return static_cast<std::size_t>(std::ranges::find(ordered_keys, key) - ordered_keys.begin());
}

auto in_key_order(const JsonObject& record) {
    boost::container::small_vector<const boost::json::key_value_pair*, 2 * ordered_keys.size()> members(
        ordered_keys.size());
    for (const auto& member : record) {
        const std::size_t rank = rank_of_key(member.key());
        if (rank == ordered_keys.size()) members.push_back(&member);
        else members[rank] = &member;
    }
    members.erase(std::remove(members.begin(), members.end(), nullptr), members.end());
    return members;
}

// After the stored member that is nearest before it in that order.
std::size_t position_of_new(JsonNode record, std::string_view key) {
    std::size_t found = 0, nearest = 0, position = 0;
    for (const JsonNode member : record) {
        const std::size_t rank = rank_of_key(member.key());
        ++position;
        if (rank < nearest || rank > rank_of_key(key)) continue;
        found = position;
        nearest = rank;
    }
    return found;
}

} // namespace

JsonObject& FileEdit::draft(const Record& record) { return whole_draft(record).get_object(); }

Json& FileEdit::whole_draft(const Record& record) {
    const std::size_t position = file_.position(record);
    Json& value = edits_.drafts[position];
    if (const auto partial = edits_.partial.extract(position)) Draft(value, &partial.mapped()).value();
    if (!value.is_null()) return value;
    if (const auto settled = edits_.settled.find(position); settled != edits_.settled.end()) {
        value = JsonText::owning(ChangedText(record.text, settled->second.forward).text()).root().value();
        edits_.settled.erase(settled);
    } else {
        value = record.node.value();
        edits_.unsettled.push_back(position);
    }
    return value;
}

Draft FileEdit::partial_draft(const Record& record) {
    if (record.text.size() < long_text_size) return Draft(whole_draft(record));
    const std::size_t position = file_.position(record);
    if (!has_draft(record)) {
        edits_.drafts[position] = JsonObject();
        edits_.partial[position].stored = record.node;
        edits_.unsettled.push_back(position);
    }
    const auto partial = edits_.partial.find(position);
    return partial == edits_.partial.end() ? Draft(whole_draft(record))
                                           : Draft(edits_.drafts.at(position), &partial->second);
}

bool FileEdit::has_draft(const Record& record) const {
    const std::size_t position = file_.position(record);
    return edits_.drafts.contains(position) || edits_.settled.contains(position);
}

void FileEdit::settle_drafts() {
    constexpr std::size_t many = 8;
    if (edits_.unsettled.size() < many) return;
    // The table cannot be cancelled while it grows, so an edit of very many records grows it once.
    constexpr std::size_t very_many = 1 << 16;
    if (edits_.settled.size() > very_many && edits_.settled.bucket_count() < file_.records().size())
        edits_.settled.reserve(file_.records().size());
    Pace pace(edits_.unsettled.size());
    for (const std::size_t position : edits_.unsettled) {
        pace.step();
        const TextChange change = change_of_draft(position);
        edits_.settled.emplace(position, Settled{edits_.texts.keep(change.forward), edits_.texts.keep(change.inverse)});
        edits_.drafts.erase(position);
        edits_.partial.erase(position);
    }
    edits_.unsettled.clear();
}

TextChange FileEdit::change_of_draft(std::size_t position) const {
    if (const auto partial = edits_.partial.find(position); partial != edits_.partial.end() && partial->second.stored)
        return change_of_partial_draft(position);
    const std::string_view text = file_.records()[position]->text;
    return encode_splices(text, splices_to(JsonText(text), edits_.drafts.at(position)));
}

TextChange FileEdit::change_of_partial_draft(std::size_t position) const {
    const Record& record = *file_.records()[position];
    const Draft::Unread& unread = edits_.partial.at(position);
    const std::size_t origin =
        record.node.offset() - static_cast<std::size_t>(record.node.source().data() - record.text.data());
    const JsonExcerpt excerpt(record.text, record.node, stretches_of(unread, origin));
    JsonEdit edit(excerpt.text(), file_.style());
    write_children(unread, excerpt, edit);
    const JsonNode root = excerpt.text().root();
    for (const auto* added : in_key_order(edits_.drafts.at(position).get_object()))
        edit.set(root, added->key(), added->value(), position_of_new(root, added->key()));
    return encode_splices(record.text, excerpt.in_whole(edit.splices()));
}

std::vector<Splice> FileEdit::splices_to(const JsonText& parsed, const Json& value) const {
    JsonEdit edit(parsed, file_.style());
    const auto members = in_key_order(value.get_object());
    const auto is_stored = [&](const auto* member) { return bool(parsed.root()[member->key()]); };
    if (std::ranges::is_sorted(members) || (members.size() < 100 && std::ranges::all_of(members, is_stored))) {
        edit.set(parsed.root(), value);
    } else {
        JsonObject ordered(members.size());
        for (const auto* member : members) ordered.emplace(member->key(), member->value());
        edit.set(parsed.root(), std::move(ordered));
    }
    return edit.splices();
}

std::string FileEdit::drafted_text(std::size_t position) const {
    const std::string_view text = file_.records()[position]->text;
    if (edits_.drafts.contains(position)) return ChangedText(text, change_of_draft(position).forward).text();
    const auto settled = edits_.settled.find(position);
    return ChangedText(text, settled == edits_.settled.end() ? "" : settled->second.forward).text();
}

void FileEdit::write_new(std::string& text, const JsonObject& record, std::string_view components) const {
    const JsonStyle& style = file_.style();
    text = "{";
    for (const auto* member : in_key_order(record)) {
        if (text.size() > 1) text += layout_.one_line ? style.comma : ",";
        if (!layout_.one_line) text.append(style.line_end).append(layout_.member_indent);
        append_json_string(text, member->key());
        text += style.colon;
        if (!components.empty() && member->key() == "components") text += components;
        else if (member->value().is_string()) append_json_string(text, text_of(member->value()));
        else text += style.write(member->value(), layout_.member_indent, layout_.one_line);
    }
    if (!layout_.one_line && !record.empty())
        text.append(style.line_end)
            .append(layout_.member_indent, 0, layout_.member_indent.size() - style.indent.size());
    text += '}';
}

} // namespace diorama::prefab
