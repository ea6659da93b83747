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
    // The same for a change that the model has had already.
    void note_edit(const OpenDocument& document, std::string_view forward, std::string_view inverse);
    void name_step(std::string_view label, std::string_view merge_key);
    // Saving, closing or undoing halfway through a step would tear it.
    void require_no_pending_edits() const;

    // Undoes or redoes, and returns the last step's label. Throws if they run out, or naming a document that blocks
    // one.
    std::string travel(diorama_document handle, bool forward, std::size_t steps);

    // The model now equals `document.saved`.
    static void mark_saved(OpenDocument& document);

private:
    using Steps = std::vector<std::shared_ptr<Step>>;

    static Steps next_steps(const OpenDocument& document, bool forward, std::size_t most);
    static void travel(const Steps& steps, bool forward);
    void finish_step();
    static bool merge(const Step& step);
    static void record(const std::shared_ptr<Step>& step, const std::vector<Applied>& applied);
    static void announce(const Step& step);
    static void forget_redo(OpenDocument& document, std::size_t count);

    Step pending_;
    int depth_ = 0;
    std::uint64_t last_step_ = 0;
};

} // namespace diorama::host
