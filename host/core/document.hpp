// An open document: its file, its plugin's model, and its place in history.
#pragma once

#include "core/model.hpp"
#include "platform/file.hpp"

#include <chrono>
#include <set>
#include <span>

namespace diorama::host {

struct Change {
    diorama_document document;
    std::string forward;
    std::string inverse;
};

// A change as it was applied: forward, or taken back.
struct Applied {
    std::shared_ptr<const Change> change;
    bool forward;

    const std::string& bytes() const { return forward ? change->forward : change->inverse; }
    const std::string& undoing_bytes() const { return forward ? change->inverse : change->forward; }
};

std::vector<diorama_str> bytes_of(std::span<const Applied> changes);

struct Step {
    std::uint64_t id = 0;
    std::string label;
    std::string merge_key;
    std::chrono::steady_clock::time_point time;
    std::vector<std::shared_ptr<const Change>> changes;
    std::map<diorama_document, std::string> documents; // with their names, to say which one blocks an undo
};

struct OpenDocument {
    diorama_document handle = 0;
    std::string path;
    std::string kind_id;
    std::shared_ptr<KindEntry> kind; // null, with the model, while its plugin is away
    Model model;
    std::string trouble; // why there is no model

    std::shared_ptr<const Content> saved; // what the file held when we last read or wrote it
    std::vector<Applied> since_saved;     // leads from `saved` to the model
    platform::FileStamp stamp{};
    bool conflict = false; // another program changed the file while it had edits here
    bool restored = false; // its edits came from a journal, and have not been saved since

    std::vector<std::shared_ptr<Step>> done;
    std::vector<std::shared_ptr<Step>> undone;
    std::uint64_t saved_step = 0;
    std::set<std::shared_ptr<const Step>> shared_steps; // unsaved, so their documents are saved together
    std::uint64_t revision = 1;
    bool shown = false;
    Owned watch;

    std::string name() const { return Path(path).filename().string(); }
    std::uint64_t newest_step() const { return done.empty() ? 0 : done.back()->id; }
    bool modified() const { return newest_step() != saved_step; }

    // These throw an Error with the plugin's reason. Opening, applying and writing can also be Cancelled.
    void require_model() const;
    std::shared_ptr<const Content> read_from_disk() const;
    Model model_of(const std::shared_ptr<const Content>& content) const { return {kind, handle, path, content}; }
    // The one that it had is closed once it is out of reach.
    void take_model(Model next);
    void apply(std::string_view change);
    bool apply_joined(const std::vector<diorama_str>& changes);
    std::string write(const Path& target, JsonObject& report) const;
};

} // namespace diorama::host
