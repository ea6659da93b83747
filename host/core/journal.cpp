#include "core/journal.hpp"

#include "core/host.hpp"
#include "platform/folders.hpp"
#include "platform/pieces.hpp"

namespace diorama::host {

Path runs_folder() { return platform::user_folder(platform::UserFolder::state) / "runs"; }
Path copy_of_base(const Path& run, std::uint64_t hash) { return run / fmt::format("{:016x}.base", hash); }

void Journal::start() {
    if (file_) return;
    const auto now =
        std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch());
    const Path folder = runs_folder() / fmt::format("{}-{}", now.count(), platform::process_id());
    try {
        std::filesystem::create_directories(runs_folder());
        // Held until this run is locked, so that no other host takes it for a dead one.
        const platform::File all_runs(runs_folder(), platform::File::Mode::read);
        all_runs.lock();
        std::filesystem::create_directory(folder);
        std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
        lock_ = platform::File(folder, platform::File::Mode::read);
        lock_.lock();
        file_ = std::make_shared<platform::File>(folder / "journal", platform::File::Mode::append);
    } catch (const std::system_error& failure) {
        return the().log.notify(DIORAMA_LOG_WARNING,
                                fmt::format("Unsaved edits would not survive a crash: cannot write in {} ({})",
                                            runs_folder().string(), failure.code().message()));
    }
    folder_ = folder;
    platform::write_crashes_to(folder / "crashed");
}

void Journal::stop(bool keep) {
    const Uninterrupted whole;
    flush();
    base_copies_.clear();
    flushing_ = {};
    file_.reset();
    std::error_code ignored;
    if (const Path folder = std::exchange(folder_, {}); !keep && !folder.empty())
        std::filesystem::remove_all(folder, ignored);
}

void Journal::append(std::string_view label, const std::vector<Applied>& applied) {
    if (!file_) return;
    JournalRecord step{.text = label};
    for (const Applied& one : applied) {
        const OpenDocument& document = the().documents.get(one.change->document);
        if (!bases_.contains(document.handle)) {
            checkpoint(step.changes.size(), applied.size());
            add_base(document);
        }
        step.changes.push_back({document.handle, one.bytes(), one.undoing_bytes()});
    }
    write(step);
}

// The records wait for the step that follows them.
void Journal::add_base(const OpenDocument& document) {
    // A step across thousands of small files would spend its time making a file for each.
    constexpr std::size_t most_in_journal = 64 << 10;
    const Uninterrupted whole;
    const std::uint64_t hash = bases_[document.handle] = document.saved->hash();
    queue({JournalRecord::Type::base, document.handle, hash, document.path, document.kind_id});
    if (++base_users_[hash] > 1) return;
    if (document.saved->bytes.size() <= most_in_journal)
        queue({JournalRecord::Type::copy, 0, hash, document.saved->bytes});
    else base_copies_.try_emplace(hash, document.saved, copy_of_base(folder_, hash));
}

void Journal::note_saving(const OpenDocument& document, const Content& content) {
    if (bases_.contains(document.handle)) note({JournalRecord::Type::saving, document.handle, content.hash()});
}

void Journal::drop(const OpenDocument& document) {
    const auto dropped = bases_.extract(document.handle);
    if (!file_ || !dropped) return;
    note({JournalRecord::Type::drop, document.handle});
    const std::uint64_t hash = dropped.mapped();
    if (--base_users_.at(hash) == 0) {
        base_users_.erase(hash);
        if (const auto copy = base_copies_.extract(hash)) copy.mapped().discard();
    }
    if (!bases_.empty()) return;
    unwritten_.clear();
    size_ = 0;
    the().log_failure([&] { file_->resize(0); });
}

void Journal::note(const JournalRecord& record) {
    const Uninterrupted whole;
    write(record);
}

void Journal::queue(const JournalRecord& record) {
    if (size_ == 0 && unwritten_.empty()) unwritten_ = journal_signature;
    append_record(unwritten_, record);
}

void Journal::write(const JournalRecord& record) {
    const std::size_t before = unwritten_.size();
    try {
        queue(record);
        if (!holding_back_) flush();
    } catch (const Cancelled&) {
        unwritten_.resize(before);
        unwritten_.shrink_to_fit();
        throw;
    }
}

bool Journal::flush() {
    holding_back_ = false;
    if (!file_ || unwritten_.empty()) return file_ != nullptr;
    try {
        // After a full disk or a cancel, a torn record is cut off and all that waited is written again.
        if (std::exchange(torn_, true)) file_->resize(size_);
        platform::in_pieces(unwritten_, [&](std::string_view piece, std::size_t) { file_->write(piece); });
    } catch (const std::system_error& failure) {
        if (!std::exchange(failing_, true))
            the().log.notify(DIORAMA_LOG_WARNING,
                             fmt::format("Unsaved edits would not survive a crash: cannot write in {} ({})",
                                         folder_.string(), failure.code().message()));
        return false;
    }
    torn_ = failing_ = false;
    size_ += std::exchange(unwritten_, {}).size();
    flush_to_disk_soon();
    return true;
}

// A written record survives the process. Surviving a power cut takes milliseconds more, which no edit waits for.
void Journal::flush_to_disk_soon() {
    if ((*unflushed_)++ != 0) return;
    flushing_ = std::async(std::launch::async, [file = file_, unflushed = unflushed_] {
        for (int count = *unflushed; count != 0; count = *unflushed -= count)
            the().log_failure([&] { file->flush_to_disk(); });
    });
}

} // namespace diorama::host
