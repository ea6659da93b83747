// This run's journal: every change reaches it before its command returns, so that a crash loses nothing.
#pragma once

#include "core/base_copy.hpp"
#include "core/journal_format.hpp"

#include <future>

namespace diorama::host {

// Holds a folder for each run, which that run keeps locked while it lives.
Path runs_folder();
Path copy_of_base(const Path& run, std::uint64_t hash);

class Journal {
public:
    // Until this is called nothing is recorded: a single command saves or fails, and needs no journal.
    void start();
    // Removes the run's folder, unless asked to keep it for recovery.
    void stop(bool keep);
    // Empty if not started, or if it could not be made.
    const Path& folder() const { return folder_; }

    // If it throws Cancelled, the step is not in the journal.
    void append(std::string_view label, const std::vector<Applied>& applied);
    void note_saving(const OpenDocument& document, const Content& content);
    void drop(const OpenDocument& document);

    // Records wait in memory until `flush`. While another journal is replayed, a crash would else leave two copies.
    void hold_back() { holding_back_ = true; }
    // False if the disk refused. It can be Cancelled.
    bool flush();

private:
    void add_base(const OpenDocument& document);
    void queue(const JournalRecord& record);
    void note(const JournalRecord& record);
    void write(const JournalRecord& record);
    void flush_to_disk_soon();

    Path folder_;
    platform::File lock_;
    std::shared_ptr<platform::File> file_;
    std::uint64_t size_ = 0;
    std::string unwritten_;
    std::map<diorama_document, std::uint64_t> bases_;
    std::map<std::uint64_t, BaseCopy> base_copies_;
    std::map<std::uint64_t, std::size_t> base_users_;
    std::future<void> flushing_;
    std::shared_ptr<std::atomic<int>> unflushed_ = std::make_shared<std::atomic<int>>(0);
    bool holding_back_ = false;
    bool torn_ = false;
    bool failing_ = false;
};

} // namespace diorama::host
