// The set of open documents, and how it follows the disk and the plugins.
#pragma once

#include "core/document.hpp"

#include <list>

namespace diorama::host {

class Documents {
public:
    diorama_handle add_kind(Owner& owner, const diorama_document_kind& kind);
    const Shelf<KindEntry>& kinds() const { return kinds_; }
    // Null if no loaded plugin opens such a file.
    std::shared_ptr<KindEntry> kind_for(const Path& file) const;

    // With `content`, the file is not read. `fallback_kind` serves a file whose name says nothing.
    OpenDocument& open(const Path& path, std::shared_ptr<const Content> content = {},
                       std::string_view fallback_kind = {});
    // Gives it a tab and brings that to the front. Null brings the start page.
    void activate(OpenDocument* document);
    // These two drop its unsaved edits, and close its dependants.
    void close(OpenDocument& document);
    void revert(OpenDocument& document);
    // Itself, then all that share unsaved steps with it or with those.
    std::vector<OpenDocument*> with_partners(OpenDocument& document) const;
    // Its partners, if it is the only one among them with a tab.
    std::vector<diorama_document> dependants(OpenDocument& document) const;
    // Before it parts from them, so that their edits still show somewhere.
    void give_dependants_a_tab(OpenDocument& document) const;
    // Starts it afresh from `content`, with no history.
    static void reload(OpenDocument& document, const std::shared_ptr<const Content>& content);
    // The same, once it has a model of `content`.
    static void start_afresh(OpenDocument& document, const std::shared_ptr<const Content>& content);
    void rename(OpenDocument& document, const Path& path);
    void move_before(diorama_document moved, diorama_document other);

    OpenDocument* find(diorama_document handle) const;
    OpenDocument* find(const Path& path) const;
    OpenDocument& get(diorama_document handle) const;
    OpenDocument* active() const { return find(active_); }
    // In the order of their tabs.
    std::vector<diorama_document> handles() const;

    // Reloads what another program changed, or marks a conflict where there are edits.
    void follow_disk();
    void follow_disk(OpenDocument& document);
    // While a plugin is away its documents keep their bytes and history, and get new models when it is back.
    void suspend_kinds_of(const Owner& owner);
    void resume();

    static void announce(std::string_view topic, const OpenDocument& document, const Path& path);
    static void announce(std::string_view topic, const OpenDocument& document) {
        announce(topic, document, document.path);
    }

private:
    void close_each(const std::vector<diorama_document>& handles);
    void close_alone(OpenDocument& document);
    void suspend(const KindEntry& kind);

    Shelf<KindEntry> kinds_;
    std::list<OpenDocument> open_;
    std::map<diorama_document, std::list<OpenDocument>::iterator> by_handle_;
    std::map<std::string, OpenDocument*> by_path_;
    diorama_document active_ = 0;
};

// "a.txt", or "a.txt and 20 other files".
std::string name_with_dependants(OpenDocument& document);

} // namespace diorama::host
