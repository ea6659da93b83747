// Steps: how a command's edits are gathered, undone and redone, in one document or across several.
#pragma once

#include "core/document.hpp"

namespace diorama::host {

class History {
public:
    // Open while a command runs. Commands that it runs nest inside, and the outermost makes the step.
    class Transaction {
    public:
        explicit Transaction(std::string_view label);
        Transaction(const Transaction&) = delete;
        Transaction& operator=(const Transaction&) = delete;
        // Takes back the edits made inside, unless committed.
        ~Transaction();
        bool has_edits() const { return history_.pending_.changes.size() > first_change_; }
        // Writing a large step to the journal can still be Cancelled.
        void commit();

    private:
        History& history_;
        std::size_t first_change_;
        bool committed_ = false;
    };

    void edit(OpenDocument& document, std::string_view forward, std::string_view inverse);
    void name_step(std::string_view label, std::string_view merge_key);
    // Saving, closing or undoing halfway through a step would tear it.
    void require_no_pending_edits() const;

    // Return the step's label. Throw if there is none, or naming the document that blocks it.
    std::string undo(OpenDocument& document) { return travel(document, false); }
    std::string redo(OpenDocument& document) { return travel(document, true); }

    // The model now equals `document.saved`.
    static void mark_saved(OpenDocument& document);

private:
    std::string travel(OpenDocument& document, bool forward);
    void finish_step();
    static bool merge(const Step& step);
    static void record(const std::shared_ptr<Step>& step, const std::vector<Applied>& applied);
    static void take_back(const std::vector<Applied>& applied);
    static void forget_redo(OpenDocument& document, std::size_t count);

    Step pending_;
    int depth_ = 0;
    std::uint64_t last_step_ = 0;
};

} // namespace diorama::host
