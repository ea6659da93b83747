#include "core/recovery.hpp"

#include "core/host.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::host {
namespace {

namespace fs = std::filesystem;
using RecordType = JournalRecord::Type;

std::string read_if_there(const Path& file) {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) ? read_file(file, std::numeric_limits<std::uintmax_t>::max()) : "";
}

// The journal of a run that has ended, locked so that only one host recovers it.
class DeadRun {
public:
    struct Unsaved {
        const JournalRecord* base;
        const JournalRecord* saving = nullptr; // an attempt to save it, with no edit since
        std::size_t edits = 0;
        diorama_document reopened = 0;
    };

    explicit DeadRun(const std::string& id) : folder(runs_folder() / Path(id).filename()) {
        if (id.empty() || id.starts_with('.') || !fs::is_directory(folder)) fail("There is no earlier run \"{}\"", id);
        lock_ = platform::File(folder, platform::File::Mode::read);
        alive = !lock_.try_lock();
    }

    void read() {
        if (alive) fail("That run is still going, or is being recovered elsewhere");
        bytes_ = read_if_there(folder / "journal");
        content = read_records(bytes_);
        for (const JournalRecord& record : content.records) {
            if (record.type == RecordType::base) unsaved[record.document] = {&record};
            else if (record.type == RecordType::copy) copies_[record.hash] = record.text;
            else if (record.type == RecordType::drop) unsaved.erase(record.document);
            else if (record.type == RecordType::saving && unsaved.contains(record.document))
                unsaved.at(record.document).saving = &record;
            for (const JournalChange& change : record.changes)
                if (unsaved.contains(change.document)) unsaved.at(change.document).saving = nullptr;
        }
        // A run may have been killed after it replaced a file and before it noted that.
        std::erase_if(unsaved, [](const auto& entry) {
            const Unsaved& state = entry.second;
            return state.saving && Content(read_if_there(state.base->text)).hash() == state.saving->hash;
        });
        for (const JournalRecord& record : content.records) {
            std::set<std::uint64_t> touched;
            for (const JournalChange& change : record.changes)
                if (counts(record, change) && touched.insert(change.document).second)
                    ++unsaved.at(change.document).edits;
        }
        std::erase_if(unsaved, [](const auto& entry) { return entry.second.edits == 0; });
    }

    bool counts(const JournalRecord& record, const JournalChange& change) const {
        const auto found = unsaved.find(change.document);
        return found != unsaved.end() && &record > found->second.base;
    }

    std::string copy_of(const JournalRecord& base) const {
        const auto found = copies_.find(base.hash);
        return found != copies_.end() ? std::string(found->second) : read_if_there(copy_of_base(folder, base.hash));
    }

    // Takes recovered documents out of the journal, and removes the run once none is left.
    void retire_reopened() {
        std::string drops;
        for (const auto& [document, state] : unsaved)
            if (state.reopened != 0) append_record(drops, {RecordType::drop, document});
        if (std::all_of(unsaved.begin(), unsaved.end(), [](const auto& entry) { return entry.second.reopened != 0; })) {
            fs::remove_all(folder);
        } else {
            const platform::File journal(folder / "journal", platform::File::Mode::append);
            journal.resize(content.whole_bytes);
            journal.write(drops);
        }
    }

    Path folder;
    bool alive = false;
    JournalContent content;
    std::map<std::uint64_t, Unsaved> unsaved;

private:
    platform::File lock_;
    std::string bytes_;
    std::map<std::uint64_t, std::string_view> copies_;
};

OpenDocument& reopen_at_base(const DeadRun& run, const JournalRecord& base) {
    const Path path = base.text;
    auto content = std::make_shared<Content>(read_if_there(path));
    const bool changed = content->hash() != base.hash;
    if (changed) content = std::make_shared<Content>(run.copy_of(base));
    if (content->hash() != base.hash) fail("{} has changed since, and no copy of it as it was is left", path.string());
    if (!the().documents.kinds().find(base.kind)) fail("No loaded plugin opens {}", path.string());

    OpenDocument* document = the().documents.find(path);
    if (document && document->modified())
        fail("{} has other unsaved edits now; save or close it first", document->name());
    if (document) Documents::reload(*document, content);
    else document = &the().documents.open(path, content, base.kind);
    document->conflict = changed && fs::exists(path);
    return *document;
}

void reopen_documents(DeadRun& run, JsonArray& notes) {
    for (auto& [document, state] : run.unsaved) {
        try {
            state.reopened = reopen_at_base(run, *state.base).handle;
        } catch (const Error& failure) {
            notes.emplace_back(fmt::format("{}. Its edits are kept for later", failure.what()));
        }
    }
}

// Each record's number is noted before it is replayed, and "." after. One with no dot crashed an earlier attempt.
class Replay {
public:
    Replay(DeadRun& run, JsonArray& notes) : run_(run), notes_(notes), note_(run.folder / "replaying") {}

    void play(std::size_t leave_out) {
        const std::vector<std::string> attempts = split(read_if_there(note_), '\n');
        const std::set<std::string> noted(attempts.begin(), attempts.end());
        std::vector<const JournalRecord*> steps;
        for (const JournalRecord& record : run_.content.records)
            if (std::any_of(record.changes.begin(), record.changes.end(),
                            [&](const auto& change) { return wanted(record, change); }))
                steps.push_back(&record);
        steps.resize(steps.size() - std::min(leave_out, steps.size()));
        const platform::File progress(note_, platform::File::Mode::append);
        if (std::ranges::all_of(attempts, [](const auto& line) { return line.empty() || line.ends_with('.'); }))
            noting(progress, "joined", [&] { run_ahead(steps); });
        for (const JournalRecord* const& step : steps) {
            const std::string number = std::to_string(step - run_.content.records.data());
            if (noted.contains(number)) {
                give_up(*step, "it crashed the last attempt");
                continue;
            }
            checkpoint(&step - steps.data(), steps.size());
            noting(progress, number, [&] { play(*step); });
        }
        fs::remove(note_);
    }

private:
    static void noting(const platform::File& progress, const std::string& what, const std::function<void()>& work) {
        progress.write("\n" + what);
        try {
            work();
        } catch (const Cancelled&) {
            progress.write(".");
            throw;
        }
        progress.write(".");
    }

    // Gives a document all its changes at once, unless it shares a step that another might refuse.
    void run_ahead(const std::vector<const JournalRecord*>& steps) {
        std::map<std::uint64_t, std::vector<diorama_str>> changes;
        std::set<std::uint64_t> sharing;
        for (const JournalRecord* step : steps) {
            const std::uint64_t first = step->changes.front().document;
            for (const JournalChange& change : step->changes) {
                if (change.document != first) sharing.insert({first, change.document});
                if (wanted(*step, change)) changes[change.document].push_back(abi::str(change.forward));
            }
        }
        for (const auto& [document, all] : changes) {
            the().foreground.stop_if_cancelled();
            if (!sharing.contains(document) && reopened(document).apply_joined(all)) ahead_.insert(document);
        }
    }

    OpenDocument& reopened(std::uint64_t document) const {
        return the().documents.get(run_.unsaved.at(document).reopened);
    }

    bool wanted(const JournalRecord& step, const JournalChange& change) const {
        return run_.counts(step, change) && run_.unsaved.at(change.document).reopened != 0;
    }

    void play(const JournalRecord& step) {
        for (const JournalChange& change : step.changes)
            if (stopped_.contains(change.document)) return stop_documents_of(step);
        try {
            History::Transaction transaction(step.text);
            for (const JournalChange& change : step.changes) {
                if (!wanted(step, change)) continue;
                OpenDocument& document = reopened(change.document);
                if (ahead_.contains(change.document)) the().history.note_edit(document, change.forward, change.inverse);
                else the().history.edit(document, change.forward, change.inverse);
            }
            transaction.commit();
        } catch (const Error& failure) {
            give_up(step, failure.what());
        }
    }

    void give_up(const JournalRecord& step, std::string_view why) {
        notes_.emplace_back(fmt::format("\"{}\" and the later edits of its file were left out: {}", step.text, why));
        stop_documents_of(step);
    }

    void stop_documents_of(const JournalRecord& step) {
        for (const JournalChange& change : step.changes) stopped_.insert(change.document);
    }

    DeadRun& run_;
    JsonArray& notes_;
    Path note_;
    std::set<std::uint64_t> stopped_;
    std::set<std::uint64_t> ahead_;
};

} // namespace

std::vector<LostRun> find_lost_runs(std::vector<std::string>* running) {
    std::vector<LostRun> runs;
    if (std::error_code ignored; !fs::is_directory(runs_folder(), ignored)) return runs;
    const platform::File all_runs(runs_folder(), platform::File::Mode::read);
    all_runs.lock();
    for (const auto& entry : fs::directory_iterator(runs_folder())) {
        LostRun lost{.id = entry.path().filename().string()};
        try {
            DeadRun run(lost.id);
            if (run.alive && running) running->push_back(lost.id);
            if (run.alive) continue;
            lost.crashed_plugin = read_if_there(run.folder / "crashed");
            run.read();
            for (const auto& [document, state] : run.unsaved)
                lost.documents.push_back({std::string(state.base->text), state.edits});
            if (lost.documents.empty() && lost.crashed_plugin.empty()) {
                fs::remove_all(run.folder);
                continue;
            }
        } catch (const std::exception& failure) {
            if (!entry.is_directory()) continue;
            lost.trouble = failure.what();
        }
        runs.push_back(std::move(lost));
    }
    std::sort(runs.begin(), runs.end(), [](const LostRun& a, const LostRun& b) { return a.id > b.id; });
    return runs;
}

bool is_running(const std::string& id) { return fs::is_directory(runs_folder() / id) && DeadRun(id).alive; }

JsonObject restore_run(const std::string& id, std::size_t leave_out) {
    DeadRun run(id);
    run.read();
    JsonArray notes;
    JsonArray restored;
    try {
        reopen_documents(run, notes);
        the().journal.start();
        the().journal.hold_back();
        Replay(run, notes).play(leave_out);
    } catch (const Cancelled&) {
        // The run keeps every edit, to be offered again.
        for (const auto& [lost, state] : run.unsaved)
            if (OpenDocument* document = the().documents.find(state.reopened)) the().documents.close(*document);
        const Uninterrupted whole;
        the().journal.flush();
        throw;
    }
    const Uninterrupted whole;
    if (the().journal.flush()) run.retire_reopened();

    for (const auto& [lost, state] : run.unsaved) {
        OpenDocument* document = the().documents.find(state.reopened);
        if (!document) continue;
        document->restored = document->modified();
        the().documents.activate(document);
        restored.push_back(
            JsonObject{{"path", document->path}, {"edits", document->done.size()}, {"conflict", document->conflict}});
    }
    return {{"restored", std::move(restored)}, {"notes", std::move(notes)}};
}

void discard_run(const std::string& id) {
    const DeadRun run(id);
    if (run.alive) fail("That run is still going");
    fs::remove_all(run.folder);
}

void forget_crash(const std::string& id) {
    std::error_code ignored;
    fs::remove(runs_folder() / id / "crashed", ignored);
}

} // namespace diorama::host
