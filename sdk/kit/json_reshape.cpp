#include "json_reshape.hpp"

#include <diorama/kit/progress.hpp>

namespace diorama {
namespace {

std::string reindented(std::string_view text, std::string_view from, std::string_view to, std::string_view line_end) {
    std::string out;
    for (std::size_t cut = text.find('\n'); cut != std::string_view::npos; cut = text.find('\n')) {
        out.append(text.substr(0, cut - (cut > 0 && text[cut - 1] == '\r' ? 1 : 0))).append(line_end).append(to);
        text.remove_prefix(cut + 1);
        if (text.starts_with(from)) text.remove_prefix(from.size());
    }
    return out.append(text);
}

// What goes before, between and after the children, and how new ones are written.
struct Spacing {
    std::string lead, comma, trail, indent;
    bool one_line = true;
};

Spacing spacing_of(const WrittenContainer& container, const std::vector<JsonAddition>& added, const JsonStyle& style) {
    const std::size_t count = container.count;
    const bool is_inline = container.one_line && (count > 0 || container.parent_is_one_line());
    const auto has_lines = [](const JsonAddition& addition) { return spans_lines(addition.written); };
    const std::string outer =
        is_inline && std::none_of(added.begin(), added.end(), has_lines) ? "" : container.indent();

    Spacing spacing;
    if (count > 0) {
        spacing.lead = container.between(container.opened, container.start_of(0));
        spacing.trail = container.between(container.end_of(count - 1), container.closed);
        spacing.one_line = container.elements_on_one_line.value_or(container.one_line);
    } else {
        const auto is_number = [](const JsonAddition& addition) { return addition.value.is_number(); };
        const bool numbers =
            !container.is_object && style.numbers_on_one_line && std::all_of(added.begin(), added.end(), is_number);
        spacing.one_line = numbers || style.line_end.empty() || container.parent_is_one_line();
        if (!spacing.one_line) spacing.lead = style.line_end + outer + style.indent;
        if (!spacing.one_line) spacing.trail = style.line_end + outer;
    }
    spacing.comma = spans_lines(spacing.lead) ? "," + spacing.lead : style.comma;
    if (count > 1) spacing.comma = container.between(container.end_of(count - 2), container.start_of(count - 1));
    spacing.indent = last_indent(spacing.comma).value_or(outer);
    return spacing;
}

} // namespace

std::optional<std::string> last_indent(std::string_view text) {
    const std::size_t line_break = text.rfind('\n');
    if (line_break == std::string_view::npos) return std::nullopt;
    const std::string_view line = text.substr(line_break + 1);
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

void reshape(const WrittenContainer& container, const std::vector<JsonAddition>& added,
             std::vector<std::size_t> removed, const JsonStyle& style, std::vector<Splice>& out) {
    const std::size_t count = container.count;
    const Spacing spacing = spacing_of(container, added, style);
    const auto position_of = [&](const JsonAddition* addition) { return std::min(addition->position, count); };
    std::vector<const JsonAddition*> additions;
    additions.reserve(added.size());
    for (const JsonAddition& addition : added) additions.push_back(&addition);
    std::stable_sort(additions.begin(), additions.end(),
                     [&](auto* a, auto* b) { return position_of(a) < position_of(b); });
    std::sort(removed.begin(), removed.end());

    auto addition = additions.begin();
    auto removal = removed.begin();
    while (addition != additions.end() || removal != removed.end()) {
        // The children from `gap` on go, up to `kept`.
        const std::size_t gap = std::min(addition == additions.end() ? count : position_of(*addition),
                                         removal == removed.end() ? count : *removal);
        std::size_t kept = gap;
        for (; removal != removed.end() && *removal <= kept; ++removal) kept = *removal + 1;
        std::string text;
        for (; addition != additions.end() && position_of(*addition) <= kept; ++addition) {
            if (const auto done = addition - additions.begin(); done % 1024 == 1023) checkpoint(done, added.size());
            const JsonAddition& next = **addition;
            text += text.empty() && gap == 0 ? spacing.lead : spacing.comma;
            if (container.is_object) text += to_json(Json(next.key)) + style.colon;
            text += next.written.empty()
                        ? style.write(next.value, spacing.indent, spacing.one_line)
                        : reindented(next.written, next.written_indent, spacing.indent, style.line_end);
        }
        const bool nothing_before = text.empty() && gap == 0;
        if (kept == count) text += nothing_before ? "" : spacing.trail;
        else if (nothing_before) text += spacing.lead;
        else text += kept > 0 ? container.between(container.end_of(kept - 1), container.start_of(kept)) : spacing.comma;
        const std::size_t from = gap == 0 ? container.opened : container.end_of(gap - 1);
        out.push_back({from, (kept == count ? container.closed : container.start_of(kept)) - from, std::move(text)});
    }
}

void keep_outermost(std::vector<Splice>& splices) {
    const auto by_offset = [](const Splice& a, const Splice& b) { return a.offset < b.offset; };
    if (!std::is_sorted(splices.begin(), splices.end(), by_offset))
        std::stable_sort(splices.begin(), splices.end(), by_offset);
    std::size_t done = 0;
    std::erase_if(splices, [&](const Splice& splice) {
        if (splice.offset < done) return true;
        done = splice.offset + splice.removed;
        return false;
    });
}

} // namespace diorama
