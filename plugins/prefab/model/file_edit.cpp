#include "file_edit.hpp"

#include "change_steps.hpp"
#include "pace.hpp"
#include "patches.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <span>

namespace diorama::prefab {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::string_view padding_before(std::string_view text) { return text.substr(0, text.find_first_not_of(blanks)); }
std::string_view padding_after(std::string_view text) { return text.substr(text.find_last_not_of(blanks) + 1); }

void add_insertion(StepWriter& change, const SceneFile& file, std::size_t position) {
    change.add(position < file.legacy_start() ? Step::insert_record : Step::insert_legacy_record, position,
               file.records()[position]->text);
}

// Copies only what lies between the ends that the two share, since a file's top may hold all its collision.
TextChange difference(std::string_view before, std::string_view after) {
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    std::string_view old = before.substr(head);
    after.remove_prefix(head);
    const auto tail = static_cast<std::size_t>(
        std::mismatch(old.rbegin(), old.rend(), after.rbegin(), after.rend()).first - old.rbegin());
    return encode_splices(before, {{head, old.size() - tail, std::string(after.substr(0, after.size() - tail))}});
}

template <class Range, class Key = std::identity>
void put_in_order(Range& range, Key key = {}) {
    if (std::ranges::is_sorted(range, {}, key)) return;
    Pace pace = Pace::of_sorting(range.size());
    std::ranges::stable_sort(
        range, [&](std::size_t a, std::size_t b) { return pace.step(), a < b; }, key);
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
        trail = style.line_end + (file.top().is_array() ? "" : style.indent);
        lead = trail + style.indent;
    }
    usual = lead.find('\n') == std::string::npos ? style.comma.substr(1) : lead;
    if (end - first > 1) usual = padding_before(records[first + 1]->text);
    member_indent = usual.substr(usual.rfind('\n') + 1) + style.indent;
}

// What becomes of the records that change. Blanks belong to records, so the ends of a list may pass them on.
struct FileEdit::Plan {
    struct Placed {
        std::size_t position; // the old one that it goes before
        std::string_view text;
    };
    struct Rewritten {
        std::size_t position;
        Settled change;
    };
    const FileEdit& edit;
    const std::vector<Record*>& records = edit.file_.records();
    std::vector<std::size_t> removed = edit.edits_.removed;
    std::vector<Rewritten> rewritten;
    std::vector<Placed> inserted;
    std::string_view first_lead = edit.layout_.usual, last_trail; // of those inserted
    std::vector<Splice> shell_splices;
    std::deque<std::string> texts; // those that the edit does not hold

    explicit Plan(const FileEdit& planned) : edit(planned) {
        put_in_order(removed);
        removed.erase(std::unique(removed.begin(), removed.end()), removed.end());
        gather_texts();
        put_in_order(rewritten, &Rewritten::position);
        put_in_order(inserted, &Placed::position);
        const SceneFile& file = edit.file_;
        lay_out(0, file.legacy_start(), edit.layout_, inserted);
        lay_out(file.legacy_start(), records.size(), Layout(file, file.legacy_start(), records.size()), {});

        JsonEdit shell = edit.shell_;
        const JsonNode list = SceneFile::list_in(file.top(), false);
        if (!inserted.empty() && !list) shell.set(file.top(), "gameObjects", JsonArray());
        shell_splices = shell.splices();
        if (!inserted.empty() && list.source().size() > 2) {
            shell_splices.push_back({list.offset() + 1, list.source().size() - 2, {}});
            std::ranges::sort(shell_splices, {}, &Splice::offset);
        }
    }

    // An inserted record with the blanks round it.
    std::string_view padded(const Placed& record, std::string& room) const {
        room.assign(&record == inserted.data() ? first_lead : edit.layout_.usual).append(record.text);
        return &record == &inserted.back() ? room.append(last_trail) : room;
    }

private:
    Settled kept(TextChange change) {
        return {texts.emplace_back(std::move(change.forward)), texts.emplace_back(std::move(change.inverse))};
    }

    void gather_texts() {
        const Edits& edits = edit.edits_;
        Pace pace(edits.drafts.size() + edits.settled.size() + edits.inserted.size());
        rewritten.reserve(edits.drafts.size() + edits.settled.size());
        const auto stays = [&](std::size_t position) {
            return pace.step(), !std::ranges::binary_search(removed, position);
        };
        for (const auto& [position, value] : edits.drafts) {
            if (stays(position)) rewritten.push_back({position, kept(edit.change_of_draft(position))});
        }
        for (const auto& [position, change] : edits.settled) {
            if (stays(position)) rewritten.push_back({position, change});
        }
        inserted.reserve(edits.inserted.size());
        std::string room;
        for (const Insertion& insertion : edits.inserted) {
            pace.step();
            if (insertion.moved) room = trimmed(edit.drafted_text(edit.file_.position(*insertion.moved)));
            if (insertion.value) edit.write_new(room, *insertion.value);
            inserted.push_back({std::min(insertion.position, edit.file_.legacy_start()),
                                insertion.text.empty() ? texts.emplace_back(room) : insertion.text});
        }
    }

    void repad(std::size_t position, Splice padding) {
        auto found = std::ranges::lower_bound(rewritten, position, {}, &Rewritten::position);
        if (found == rewritten.end() || found->position != position) found = rewritten.insert(found, {position, {}});
        std::vector<Splice> splices = decode_splices(found->change.forward);
        const auto place = padding.offset == 0 ? splices.begin() : splices.end();
        splices.insert(place, std::move(padding));
        found->change = kept(encode_splices(records[position]->text, splices));
    }

    void pad_before(std::size_t position, std::string padding) {
        repad(position, {0, padding_before(records[position]->text).size(), std::move(padding)});
    }

    void pad_after(std::size_t position, std::string padding) {
        const std::string_view text = records[position]->text, old = padding_after(text);
        repad(position, {text.size() - old.size(), old.size(), std::move(padding)});
    }

    void lay_out(std::size_t first, std::size_t end, const Layout& layout, std::span<const Placed> added) {
        std::size_t first_kept = first, end_kept = end;
        auto low = std::ranges::lower_bound(removed, first), high = std::ranges::lower_bound(removed, end);
        for (; low != high && *low == first_kept; ++low) ++first_kept;
        for (; high != low && high[-1] == end_kept - 1; --high) --end_kept;
        const bool any_kept = first_kept < end_kept;
        if (!added.empty() && (!any_kept || added.front().position <= first_kept)) {
            first_lead = edit.layout_.lead;
            if (any_kept && first_kept == first) pad_before(first, layout.usual);
        } else if (any_kept && first_kept != first) {
            pad_before(first_kept, layout.lead);
        }
        if (!added.empty() && (!any_kept || added.back().position >= end_kept)) {
            last_trail = edit.layout_.trail;
            if (any_kept && end_kept == end) pad_after(end - 1, "");
        } else if (any_kept && end_kept != end) {
            pad_after(end_kept - 1, layout.trail);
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

void FileEdit::remove(const Record& record) { edits_.removed.push_back(file_.position(record)); }

Json& FileEdit::insert_value(JsonObject record, std::size_t position) {
    Json& value = edits_.values.emplace_back(std::move(record));
    edits_.inserted.push_back({.position = position, .value = &value.get_object()});
    return value;
}

void FileEdit::insert_finished(const JsonObject& record, std::size_t position, std::string_view components) {
    write_new(room_, record, components);
    edits_.inserted.push_back({position, edits_.texts.keep(room_)});
}

std::string FileEdit::components_text(const Json& components) const {
    return file_.style().write(components, layout_.member_indent, layout_.one_line);
}

void FileEdit::relocate(const Record& record, std::size_t position) {
    remove(record);
    edits_.inserted.push_back({.position = position, .moved = &record});
}

TextChange FileEdit::change() const {
    const Plan plan(*this);
    StepWriter forward, inverse;
    const auto add_edit = [&](Step step, std::size_t before, std::size_t after, Settled part) {
        if (part.forward.empty()) return;
        forward.add(step, before, part.forward);
        inverse.add(step, after, part.inverse);
    };
    const TextChange shell = encode_splices(file_.shell().bytes(), plan.shell_splices);
    add_edit(Step::edit_shell, 0, 0, {shell.forward, shell.inverse});

    // Both passes ascend, so each keeps its place among those removed.
    auto removed = plan.removed.begin();
    const auto kept_before = [&](std::size_t position) {
        while (removed != plan.removed.end() && *removed < position) ++removed;
        return position - static_cast<std::size_t>(removed - plan.removed.begin());
    };
    Pace pace(plan.rewritten.size() + plan.removed.size() + plan.inserted.size());
    std::size_t added = 0;
    for (const auto& [position, part] : plan.rewritten) {
        pace.step();
        while (added < plan.inserted.size() && plan.inserted[added].position <= position) ++added;
        add_edit(Step::edit_record, position, kept_before(position) + added, part);
    }
    for (const std::size_t position : plan.removed) {
        pace.step();
        forward.add(Step::remove_record, position);
        add_insertion(inverse, file_, position);
    }
    removed = plan.removed.begin();
    added = 0;
    std::string room;
    for (const Plan::Placed& record : plan.inserted) {
        pace.step();
        const std::size_t position = kept_before(record.position) + added++;
        forward.add(Step::insert_record, position, plan.padded(record, room));
        inverse.add(Step::remove_record, position);
    }
    return {forward.finish(), inverse.finish()};
}

TextChange FileEdit::take_change() {
    TextChange taken = change();
    edits_ = {};
    shell_ = JsonEdit(JsonText()); // a text that is shared cannot be changed in place
    return taken;
}

std::string FileEdit::result() const {
    const Plan plan(*this);
    // Each is inserted, or else a text.
    std::vector<std::pair<const Plan::Placed*, std::string_view>> texts;
    texts.reserve(plan.records.size() + plan.inserted.size());
    std::deque<std::string> changed_texts;
    Pace pace(plan.records.size() + plan.inserted.size());
    const JsonText shell = JsonText::owning(spliced(file_.shell().bytes(), plan.shell_splices));
    std::size_t legacy_start = 0, size = shell.bytes().size() + plan.first_lead.size() + plan.last_trail.size();
    auto added = plan.inserted.begin();
    auto changed = plan.rewritten.begin();
    auto removed = plan.removed.begin();
    for (std::size_t position = 0; position <= plan.records.size(); ++position) {
        pace.step();
        for (; added != plan.inserted.end() && added->position <= position; ++added) {
            pace.step();
            texts.emplace_back(&*added, "");
            size += layout_.usual.size() + added->text.size() + 1;
        }
        if (position == file_.legacy_start()) legacy_start = texts.size();
        if (removed != plan.removed.end() && *removed == position) {
            ++removed;
        } else if (position < plan.records.size()) {
            std::string_view text = plan.records[position]->text;
            if (changed != plan.rewritten.end() && changed->position == position)
                text = changed_texts.emplace_back(ChangedText(text, changed++->change.forward).text());
            size += texts.emplace_back(nullptr, text).second.size() + 1;
        }
    }
    std::string text, room;
    text.reserve(size);
    const auto text_of_record = [&](std::size_t position) {
        return texts[position].first ? plan.padded(*texts[position].first, room) : texts[position].second;
    };
    SceneFile::write_lists(shell, legacy_start, texts.size(), text_of_record,
                           [&](std::string_view piece) { append_paced(text, piece); });
    return text;
}

TextChange text_change(const SceneFile& file, const Record* record, JsonNode text, std::vector<Splice> splices) {
    const std::string_view written = text.source().substr(1, text.source().size() - 2);
    // Offsets hold only up to the first escape, which is mostly the engine's spelling of a final "=".
    const std::size_t plain = text.verbatim_size() < written.size() ? text.verbatim_size() : SIZE_MAX;
    const auto late = std::ranges::find_if(splices, [&](const Splice& splice) {
        return splice.offset + splice.removed + (is_shift(splice.inserted) ? 1 : 0) > plain;
    });
    if (late != splices.end()) {
        const std::size_t from = std::min(late->offset, plain);
        std::vector<Splice> rest(std::make_move_iterator(late), std::make_move_iterator(splices.end()));
        for (Splice& splice : rest) splice.offset -= from;
        splices.erase(late, splices.end());
        splices.push_back({from, written.size() - from, patched(text.text().substr(from), rest)});
    }
    const std::string_view whole = record ? record->text : file.shell().bytes();
    for (Splice& splice : splices) splice.offset += static_cast<std::size_t>(written.data() - whole.data());
    const TextChange part = encode_patch(whole, splices);
    if (!part) return {};
    const std::size_t position = record ? file.position(*record) : 0;
    const auto as_step = [&](std::string_view bytes) {
        StepWriter writer;
        writer.add(record ? Step::edit_record : Step::edit_shell, position, bytes);
        return writer.finish();
    };
    return {as_step(part.forward), as_step(part.inverse)};
}

TextChange replacement(const SceneFile& from, const SceneFile& to) {
    if (from.holds(to.write())) return {};
    const std::string_view shell = from.shell().bytes();
    const TextChange shells = difference(shell, to.shell().bytes());
    const auto encode = [](const SceneFile& before, const SceneFile& after, std::string_view shell_change) {
        StepWriter change;
        change.add(Step::edit_shell, 0, shell_change);
        for (std::size_t position = 0; position < before.records().size(); ++position)
            change.add(Step::remove_record, position);
        Pace pace(after.records().size());
        for (std::size_t position = 0; position < after.records().size(); ++position) {
            pace.step();
            add_insertion(change, after, position);
        }
        return change.finish();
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
