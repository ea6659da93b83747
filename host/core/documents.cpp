#include "core/documents.hpp"

#include "core/host.hpp"
#include "core/utf8.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::host {

diorama_handle Documents::add_kind(Owner& owner, const diorama_document_kind& kind) {
    const auto entry = std::make_shared<KindEntry>(owner, kind);
    if (!kind.open || !kind.close || !kind.apply || !kind.write)
        fail("The kind \"{}\" lacks open, close, apply or write", entry->id);
    if (entry->extensions.empty()) fail("The kind \"{}\" has no extension", entry->id);
    const diorama_handle asset_kind = the().assets.add_kind(owner, {kind.id, kind.title, kind.icon, kind.extensions});
    return kinds_.add(the().registry, entry, [this, leaving = entry.get(), asset_kind] {
        suspend(*leaving);
        the().registry.release(leaving->owner, asset_kind);
    });
}

std::shared_ptr<KindEntry> Documents::kind_for(const Path& file) const {
    std::vector<AssetKind> candidates;
    for (const auto& kind : kinds_.items()) candidates.push_back({.id = kind->id, .extensions = kind->extensions});
    const AssetKind* found = kind_of_file(candidates, file);
    return found ? kinds_.find(found->id) : nullptr;
}

OpenDocument& Documents::open(const Path& path, std::shared_ptr<const Content> content,
                              std::string_view fallback_kind) {
    const Path real = real_path(path);
    if (OpenDocument* already = find(real)) return *already;
    require_utf8_name(real);
    std::list<OpenDocument> opening;
    OpenDocument& document = opening.emplace_back();
    document.path = real.string();
    document.stamp = platform::stamp_of(real);
    for (const auto& candidate : {kind_for(path), kind_for(real), kinds_.find(fallback_kind)})
        if (!document.kind) document.kind = candidate;
    if (!document.kind && document.stamp != platform::FileStamp{}) {
        std::string known;
        for (const auto& kind : kinds_.items())
            for (const std::string& extension : kind->extensions)
                known += (known.empty() ? " The loaded ones open " : ", ") + extension;
        fail("No loaded plugin opens {}.{}", path.filename().string(), known);
    }
    document.saved = content ? std::move(content) : document.read_from_disk();
    if (!document.kind) fail("No loaded plugin opens {}", path.filename().string());
    document.kind_id = document.kind->id;
    document.handle = the().registry.unused_handle();
    document.trouble = "it is still being opened, so it must refer to itself";

    // Listed first, so that the plugin can ask about it while opening it.
    by_handle_[document.handle] = opening.begin();
    by_path_[document.path] = &document;
    try {
        document.take_model(document.model_of(document.saved));
    } catch (...) {
        by_handle_.erase(document.handle);
        by_path_.erase(document.path);
        throw;
    }
    document.watch = Owned(the().assets.watch(the().self(), real.parent_path(), false));
    open_.splice(open_.end(), opening);
    announce("document.opened", document);
    return document;
}

void Documents::activate(OpenDocument* document) {
    the().redraw();
    if (document == active()) return;
    active_ = document ? document->handle : 0;
    if (!document) return;
    if (!std::exchange(document->shown, true)) move_before(document->handle, 0);
    announce("document.activated", *document);
}

void Documents::move_before(diorama_document moved, diorama_document other) {
    const auto place_of = [&](diorama_document handle) {
        return std::ranges::find(open_, handle, &OpenDocument::handle);
    };
    if (const auto from = place_of(moved); from != open_.end()) open_.splice(place_of(other), open_, from);
}

std::vector<OpenDocument*> Documents::with_partners(OpenDocument& document) const {
    std::vector<OpenDocument*> all{&document};
    std::set<const void*> seen{&document};
    for (std::size_t index = 0; index < all.size(); ++index) {
        for (const auto& step : all[index]->shared_steps) {
            if (!seen.insert(step.get()).second) continue;
            for (const auto& [handle, name] : step->documents)
                if (OpenDocument* partner = find(handle); partner && seen.insert(partner).second)
                    all.push_back(partner);
        }
    }
    return all;
}

std::vector<diorama_document> Documents::dependants(OpenDocument& document) const {
    std::vector<diorama_document> found;
    if (!document.shown) return found;
    for (const OpenDocument* partner : with_partners(document)) {
        if (partner == &document) continue;
        if (partner->shown) return {};
        found.push_back(partner->handle);
    }
    return found;
}

void Documents::give_dependants_a_tab(OpenDocument& document) const {
    if (const auto found = dependants(document); !found.empty()) get(found.front()).shown = true;
}

std::string name_with_dependants(OpenDocument& document) {
    const std::size_t others = the().documents.dependants(document).size();
    return others == 0 ? document.name() : document.name() + " and " + counted(others, "other file");
}

void Documents::close(OpenDocument& document) {
    close_each(dependants(document));
    close_alone(document);
}

void Documents::revert(OpenDocument& document) {
    const std::vector<diorama_document> closing = dependants(document);
    reload(document, document.read_from_disk());
    close_each(closing);
}

void Documents::close_each(const std::vector<diorama_document>& handles) {
    for (const diorama_document handle : handles)
        if (OpenDocument* document = find(handle)) close_alone(*document);
}

void Documents::close_alone(OpenDocument& document) {
    the().journal.drop(document);
    the().hooks.release_cards_of(document.handle);
    document.take_model({});
    const auto place = by_handle_.extract(document.handle).mapped();
    by_path_.erase(document.path);

    const auto next = std::next(place);
    std::list<OpenDocument> closed;
    closed.splice(closed.end(), open_, place);
    if (active_ == document.handle) {
        const auto after = std::ranges::find(next, open_.end(), true, &OpenDocument::shown);
        const auto before = std::ranges::find(open_.rbegin(), open_.rend(), true, &OpenDocument::shown);
        activate(after != open_.end() ? &*after : before != open_.rend() ? &*before : nullptr);
    }
    announce("document.closed", document);
}

void Documents::reload(OpenDocument& document, const std::shared_ptr<const Content>& content) {
    if (document.kind) document.take_model(document.model_of(content));
    start_afresh(document, content);
}

void Documents::start_afresh(OpenDocument& document, const std::shared_ptr<const Content>& content) {
    document.saved = content;
    document.done.clear();
    document.undone.clear();
    History::mark_saved(document);
    announce("document.changed", document);
}

void Documents::rename(OpenDocument& document, const Path& path) {
    by_path_.erase(document.path);
    document.path = path.string();
    by_path_[document.path] = &document;
    document.watch = Owned(the().assets.watch(the().self(), path.parent_path(), false));
}

OpenDocument* Documents::find(diorama_document handle) const {
    const auto found = by_handle_.find(handle);
    return found == by_handle_.end() ? nullptr : &*found->second;
}

OpenDocument* Documents::find(const Path& path) const {
    auto found = by_path_.find(path.string());
    if (found == by_path_.end()) found = by_path_.find(real_path(path).string());
    return found == by_path_.end() ? nullptr : found->second;
}

OpenDocument& Documents::get(diorama_document handle) const {
    if (OpenDocument* document = find(handle)) return *document;
    fail("The document is closed");
}

std::vector<diorama_document> Documents::handles() const {
    std::vector<diorama_document> all;
    all.reserve(open_.size());
    for (const OpenDocument& document : open_) all.push_back(document.handle);
    return all;
}

void Documents::follow_disk() {
    for (const diorama_document handle : handles())
        if (OpenDocument* document = find(handle)) follow_disk(*document);
}

void Documents::follow_disk(OpenDocument& document) {
    const platform::FileStamp stamp = platform::stamp_of(document.path);
    if (std::exchange(document.stamp, stamp) == stamp) return;
    const Foreground::Task task("Reload");
    document.conflict = false;
    // A file that is gone may be about to be replaced; if not, a save brings it back.
    if (stamp == platform::FileStamp{}) return;
    try {
        const auto content = document.read_from_disk();
        if (content->bytes == document.saved->bytes) return;
        document.conflict = true;
        if (document.modified()) return;
        reload(document, content);
        if (document.shown)
            the().log.notify(DIORAMA_LOG_INFO, fmt::format("Reloaded {}, which changed on disk", document.name()));
    } catch (const Cancelled&) {
        the().redraw(); // the conflict's banner lets the user reload later
    } catch (const Error& failure) {
        the().log.notify(DIORAMA_LOG_WARNING,
                         fmt::format("{} changed on disk, and was not reloaded. {}", document.name(), failure.what()));
    }
}

void Documents::suspend(const KindEntry& kind) {
    for (const diorama_document handle : handles()) {
        OpenDocument* document = find(handle);
        if (!document || document->kind.get() != &kind) continue;
        if (!document->shown && !document->modified()) {
            close(*document);
            continue;
        }
        document->take_model({});
        document->trouble = fmt::format("the plugin {} is not loaded", kind.owner.id);
        document->kind.reset();
    }
}

void Documents::suspend_kinds_of(const Owner& owner) {
    for (const auto& kind : kinds_.snapshot())
        if (&kind->owner == &owner) suspend(*kind);
}

void Documents::resume() {
    const Foreground::Task task("Open");
    for (const diorama_document handle : handles()) {
        OpenDocument* document = find(handle);
        if (!document || document->kind) continue;
        document->kind = kinds_.find(document->kind_id);
        if (!document->kind) continue;
        try {
            Model model = document->model_of(document->saved);
            if (!model.apply_joined(bytes_of(document->since_saved))) {
                for (const Applied& applied : document->since_saved) {
                    the().foreground.stop_if_cancelled();
                    model.apply(applied.bytes());
                }
            }
            document->take_model(std::move(model));
            announce("document.opened", *document);
        } catch (const Cancelled&) {
            document->kind.reset();
            document->trouble = "opening it again was cancelled";
        } catch (const Error& failure) {
            document->kind.reset();
            document->trouble = failure.what();
            the().log.notify(DIORAMA_LOG_ERROR, failure.what());
        }
    }
}

void Documents::announce(std::string_view topic, const OpenDocument& document, const Path& path) {
    the().redraw();
    if (!the().events.is_heard(topic)) return;
    the().events.emit(
        topic, to_json(JsonObject{{"document", document.handle}, {"path", path.string()}, {"kind", document.kind_id}}));
}

} // namespace diorama::host
