// Records as values while they are edited, and those values as text.
#include "file_edit.hpp"

#include "pace.hpp"
#include "patches.hpp"

#include <diorama/kit/json_excerpt.hpp>

#include <boost/container/small_vector.hpp>

namespace diorama::prefab {
namespace {

// The engine's order of keys, which places new ones. Those already in a file never move.
auto in_key_order(const JsonObject& record) {
    static constexpr std::array<std::string_view, 13> keys{
        "id",        "name",   "tag",      "active",       "parentId",           "order",
        "children",  "prefab", "prefabId", "prefabNodeId", "componentOverrides", "childOverrides",
        "components"};
    boost::container::small_vector<const boost::json::key_value_pair*, 2 * keys.size()> members(keys.size());
    for (const auto& member : record) {
        const auto* known = std::ranges::find(keys, std::string_view(member.key()));
        if (known == keys.end()) members.push_back(&member);
        else members[static_cast<std::size_t>(known - keys.begin())] = &member;
    }
    members.erase(std::remove(members.begin(), members.end(), nullptr), members.end());
    return members;
}

// Gives a partial draft the stored children that it was not lent.
void add_other_children(JsonObject& draft, JsonNode stored, const std::map<std::size_t, JsonNode>& lent) {
    std::set<std::string_view> lent_keys;
    for (const auto& child : lent) lent_keys.insert(child.second.key());
    JsonObject& children = object_in(draft, "childOverrides");
    JsonObject all(stored.size() + children.size());
    Pace pace(all.capacity());
    for (const JsonNode child : stored) {
        pace.step();
        if (Json* drafted = children.if_contains(child.key())) all[child.key()] = std::move(*drafted);
        else if (!lent_keys.contains(child.key())) all[child.key()] = child.value();
    }
    for (auto& added : children)
        if (!all.contains(added.key())) all[added.key()] = std::move(added.value());
    children = std::move(all);
    if (children.empty()) draft.stable_erase("childOverrides");
}

} // namespace

JsonObject& FileEdit::draft(const Record& record) {
    const std::size_t position = file_.position(record);
    Json& value = edits_.drafts[position];
    if (const auto partial = edits_.partial.extract(position)) {
        const JsonNode bulk = long_bulk_of(record);
        if (bulk.is_object()) add_other_children(value.get_object(), bulk, partial.mapped());
        else {
            const std::vector<JsonNode> components = record.node["components"].children();
            value.at("components")
                .at(std::ranges::find(components, bulk.parent()) - components.begin())
                .at("properties") = bulk.text();
        }
    }
    if (!value.is_null()) return value.get_object();
    if (const auto settled = edits_.settled.find(position); settled != edits_.settled.end()) {
        value = JsonText::owning(ChangedText(record.text, settled->second.forward).text()).root().value();
        edits_.settled.erase(settled);
    } else {
        value = record.node.value();
        edits_.unsettled.push_back(position);
    }
    return value.get_object();
}

JsonObject& FileEdit::partial_draft(const Record& record, JsonNode child) {
    constexpr std::size_t most_lent = 64; // for more, all at once is quicker
    if (record.text.size() < long_text_size) return draft(record);
    const std::size_t position = file_.position(record);
    const auto known = edits_.partial.find(position);
    if (known == edits_.partial.end()
            ? has_draft(record) || !long_bulk_of(record)
            : child && known->second.size() == most_lent && !known->second.contains(child.offset()))
        return draft(record);
    const auto [lent, is_new] = edits_.partial.try_emplace(position);
    Json& value = edits_.drafts[position];
    if (is_new) {
        const JsonNode bulk = long_bulk_of(record);
        value = JsonExcerpt(record.text, bulk).text().root().value();
        if (bulk.is_object()) value.at("childOverrides").emplace_object();
        edits_.unsettled.push_back(position);
    }
    if (child && lent->second.emplace(child.offset(), child).second)
        object_in(value.get_object(), "childOverrides")[child.key()] = child.value();
    return value.get_object();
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
    if (edits_.partial.contains(position)) return change_of_partial_draft(position);
    const std::string_view text = file_.records()[position]->text;
    return encode_splices(text, splices_to(JsonText(text), edits_.drafts.at(position)));
}

TextChange FileEdit::change_of_partial_draft(std::size_t position) const {
    const Record& record = *file_.records()[position];
    const std::map<std::size_t, JsonNode>& lent = edits_.partial.at(position);
    std::vector<Splice> touched;
    touched.reserve(lent.size());
    for (const auto& child : lent)
        touched.push_back({static_cast<std::size_t>(child.second.source().data() - record.text.data())});
    const JsonExcerpt excerpt(record.text, long_bulk_of(record), touched);
    Json value = edits_.drafts.at(position);
    if (excerpt.bulk().is_object()) add_other_children(value.get_object(), excerpt.bulk(), lent);
    return encode_splices(record.text, excerpt.in_whole(splices_to(excerpt.text(), value)));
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
