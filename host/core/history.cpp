#include "core/history.hpp"

#include "core/host.hpp"

namespace diorama::host {
namespace {

constexpr std::chrono::seconds merge_window{1};

std::vector<Applied> applied_in_order(const Step& step, bool forward, std::size_t first = 0) {
    std::vector<Applied> applied;
    for (std::size_t index = first; index < step.changes.size(); ++index)
        applied.push_back({step.changes[index], forward});
    if (!forward) std::reverse(applied.begin(), applied.end());
    return applied;
}

bool apply_joined(std::span<const Applied> changes) {
    if (changes.empty()) return true;
    const diorama_document first = changes.front().change->document;
    OpenDocument* document = the().documents.find(first);
    return document &&
           std::ranges::all_of(changes, [&](const Applied& one) { return one.change->document == first; }) &&
           document->apply_joined(bytes_of(changes));
}

void take_back(std::span<const Applied> applied) {
    const Uninterrupted whole;
    std::vector<Applied> undoing(applied.rbegin(), applied.rend());
    for (Applied& one : undoing) one.forward = !one.forward;
    if (apply_joined(undoing)) return;
    for (const Applied& one : undoing)
        the().log_failure([&] { the().documents.get(one.change->document).apply(one.bytes()); });
}

void apply_all_or_none(std::span<const Applied> changes) {
    if (apply_joined(changes)) return;
    std::size_t done = 0;
    try {
        for (const Applied& next : changes) {
            the().documents.get(next.change->document).apply(next.bytes());
            ++done;
            the().foreground.stop_if_cancelled();
        }
    } catch (...) {
        take_back(changes.first(done));
        throw;
    }
}

// An edit must show somewhere, but a step across a whole project would bury the user in tabs.
void give_tabs(const Step& step) {
    constexpr std::size_t most_new_tabs = 5;
    std::vector<OpenDocument*> without;
    for (const auto& [handle, name] : step.documents)
        if (OpenDocument& document = the().documents.get(handle); !document.shown) without.push_back(&document);
    if (without.size() > most_new_tabs) without.resize(without.size() == step.documents.size() ? 1 : 0);
    for (OpenDocument* document : without) document->shown = true;
}

} // namespace

History::Transaction::Transaction(std::string_view label)
    : history_(the().history), first_change_(history_.pending_.changes.size()) {
    if (history_.depth_++ == 0) history_.pending_ = {.label = std::string(label)};
}

History::Transaction::~Transaction() {
    if (committed_) return;
    take_back(applied_in_order(history_.pending_, true, first_change_));
    history_.pending_.changes.resize(first_change_);
    --history_.depth_;
}

void History::Transaction::commit() {
    const Step& step = history_.pending_;
    if (history_.depth_ == 1 && has_edits()) the().journal.append(step.label, applied_in_order(step, true));
    committed_ = true;
    if (--history_.depth_ == 0) history_.finish_step();
}

void History::edit(OpenDocument& document, std::string_view forward, std::string_view inverse) {
    if (depth_ == 0) fail("A document can be edited only inside a command");
    the().foreground.stop_if_cancelled();
    auto change = std::make_shared<Change>(Change{document.handle, std::string(forward), std::string(inverse)});
    document.apply(change->forward);
    pending_.changes.push_back(std::move(change));
}

void History::note_edit(const OpenDocument& document, std::string_view forward, std::string_view inverse) {
    pending_.changes.push_back(
        std::make_shared<Change>(Change{document.handle, std::string(forward), std::string(inverse)}));
}

void History::name_step(std::string_view label, std::string_view merge_key) {
    if (depth_ == 0) return;
    if (!label.empty()) pending_.label = label;
    pending_.merge_key = merge_key;
}

void History::require_no_pending_edits() const {
    if (!pending_.changes.empty()) fail("That cannot be done in the middle of an edit");
}

void History::finish_step() {
    const auto step = std::make_shared<Step>(std::exchange(pending_, {}));
    if (step->changes.empty()) return;
    step->id = ++last_step_;
    step->time = std::chrono::steady_clock::now();
    for (const auto& change : step->changes) step->documents.try_emplace(change->document);
    for (auto& [handle, name] : step->documents) name = the().documents.get(handle).name();
    if (!merge(*step)) {
        for (const auto& [handle, name] : step->documents) {
            OpenDocument& document = the().documents.get(handle);
            forget_redo(document, document.undone.size());
            document.done.push_back(step);
        }
    }
    record(step, applied_in_order(*step, true));
    announce(*step);
}

bool History::merge(const Step& step) {
    if (step.merge_key.empty() || step.documents.size() != 1) return false;
    const OpenDocument& document = the().documents.get(step.documents.begin()->first);
    if (document.done.empty() || !document.undone.empty() || !document.modified()) return false;
    Step& earlier = *document.done.back();
    if (earlier.merge_key != step.merge_key || earlier.documents.size() != 1 ||
        step.time - earlier.time >= merge_window)
        return false;
    earlier.changes.insert(earlier.changes.end(), step.changes.begin(), step.changes.end());
    earlier.time = step.time;
    return true;
}

// A shared step that one document can no longer redo is lost to the others too, with all that came after it.
void History::forget_redo(OpenDocument& document, std::size_t count) {
    // Each step is followed once, since it may span thousands of documents.
    std::set<std::shared_ptr<Step>> forgotten;
    std::vector<std::shared_ptr<Step>> waiting;
    const auto forget = [&](OpenDocument& in, std::ptrdiff_t first_kept) {
        const auto end = in.undone.begin() + first_kept;
        std::copy_if(in.undone.begin(), end, std::back_inserter(waiting),
                     [&](const auto& step) { return forgotten.insert(step).second; });
        in.undone.erase(in.undone.begin(), end);
    };
    forget(document, static_cast<std::ptrdiff_t>(count));
    while (!waiting.empty()) {
        const std::shared_ptr<Step> step = waiting.back();
        waiting.pop_back();
        for (const auto& [handle, name] : step->documents) {
            OpenDocument* other = the().documents.find(handle);
            if (!other) continue;
            const auto found = std::find(other->undone.begin(), other->undone.end(), step);
            if (found != other->undone.end()) forget(*other, found - other->undone.begin() + 1);
        }
    }
}

std::string History::travel(diorama_document handle, bool forward, std::size_t steps) {
    require_no_pending_edits();
    for (;;) {
        const Steps next = next_steps(the().documents.get(handle), forward, steps);
        travel(next, forward);
        steps -= next.size();
        if (steps == 0) return next.back()->label;
    }
}

// The next one, and those after it that can be joined to it.
History::Steps History::next_steps(const OpenDocument& document, bool forward, std::size_t most) {
    const char* verb = forward ? "redo" : "undo";
    const auto source = forward ? &OpenDocument::undone : &OpenDocument::done;
    const Steps& waiting = document.*source;
    if (waiting.empty()) fail("There is nothing to {} in {}", verb, document.name());
    const std::shared_ptr<Step>& step = waiting.back();
    for (const auto& [handle, name] : step->documents) {
        const OpenDocument* other = the().documents.find(handle);
        if (!other || std::find((other->*source).rbegin(), (other->*source).rend(), step) == (other->*source).rend())
            fail("Cannot {} \"{}\": it also changed {}, which has been closed or reloaded", verb, step->label, name);
        if ((other->*source).back() != step)
            fail("Cannot {} \"{}\": first {} \"{}\" in {}", verb, step->label, verb, (other->*source).back()->label,
                 name);
    }
    const auto is_shared = [](const auto& one) { return one->documents.size() > 1; };
    if (is_shared(step) || !document.kind || !document.kind->join) return {step};
    const auto last = waiting.rbegin() + static_cast<std::ptrdiff_t>(std::min(most, waiting.size()));
    return {waiting.rbegin(), std::find_if(waiting.rbegin(), last, is_shared)};
}

void History::travel(const Steps& steps, bool forward) {
    std::vector<Applied> all;
    for (const auto& step : steps) std::ranges::move(applied_in_order(*step, forward), std::back_inserter(all));
    try {
        apply_all_or_none(all);
    } catch (const Error& failure) {
        fail("Cannot {} \"{}\": {}", forward ? "redo" : "undo", steps.front()->label, failure.what());
    }
    std::size_t recorded = 0;
    for (const auto& step : steps) {
        const std::vector<Applied> applied = applied_in_order(*step, forward);
        try {
            the().foreground.stop_if_cancelled();
            the().journal.append(forward ? step->label : "Undo " + step->label, applied);
        } catch (const Cancelled&) {
            take_back(std::span(all).subspan(recorded));
            if (recorded != 0) announce(*step);
            throw;
        }
        for (const auto& [handle, name] : step->documents) {
            OpenDocument& document = the().documents.get(handle);
            (forward ? document.undone : document.done).pop_back();
            (forward ? document.done : document.undone).push_back(step);
        }
        step->merge_key.clear();
        record(step, applied);
        recorded += applied.size();
    }
    announce(*steps.back());
}

void History::record(const std::shared_ptr<Step>& step, const std::vector<Applied>& applied) {
    for (const Applied& one : applied) the().documents.get(one.change->document).since_saved.push_back(one);
    give_tabs(*step);
    for (const auto& [handle, name] : step->documents) {
        OpenDocument& document = the().documents.get(handle);
        if (step->documents.size() > 1) document.shared_steps.insert(step);
        if (document.modified()) continue;
        const bool conflict = document.conflict;
        mark_saved(document);
        if (!conflict) continue;
        // With its edits undone, it can now follow the disk.
        document.stamp = {};
        the().jobs.on_main(the().self(), [] { the().documents.follow_disk(); });
    }
}

void History::announce(const Step& step) {
    for (const auto& [handle, name] : step.documents)
        if (const OpenDocument* document = the().documents.find(handle))
            Documents::announce("document.changed", *document);
}

void History::mark_saved(OpenDocument& document) {
    document.saved_step = document.newest_step();
    document.since_saved.clear();
    document.shared_steps.clear();
    document.conflict = document.restored = false;
    the().journal.drop(document);
}

} // namespace diorama::host
