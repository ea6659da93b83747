#include "core/host.hpp"

#include "core/tables.hpp"

namespace diorama::host {
namespace {

Host* only_host = nullptr;

} // namespace

Host& the() { return *only_host; }

Host::Host() {
    only_host = this;
    owners_.push_back({host_functions(), "diorama", {}, true});
    publish_core_tables();
}

Host::~Host() = default;

void Host::shut_down() {
    assets.stop_watching();
    bool keep_journal = false;
    for (const diorama_document handle : documents.handles()) {
        const OpenDocument& document = documents.get(handle);
        keep_journal |=
            document.modified() && (document.restored || !document.model || std::uncaught_exceptions() != 0);
    }
    // Stopped first, so that closing the documents does not empty it.
    if (keep_journal) journal.stop(true);
    for (const diorama_document handle : documents.handles())
        if (OpenDocument* document = documents.find(handle)) documents.close(*document);
    plugins.unload_all();
    jobs.stop_jobs_of(self());
    jobs.drop_queued_for(self());
    registry.release_all(self());
    settings.save();
    journal.stop(keep_journal);
}

Owner& Host::owner_for(const std::string& id) {
    const auto found = std::find_if(owners_.begin(), owners_.end(),
                                    [&](const Owner& owner) { return owner.id == id && !owner.is_host; });
    return found != owners_.end() ? *found : owners_.emplace_back(Owner{host_functions(), id});
}

void Host::redraw(double seconds) {
    if (Front* window = front) window->redraw(seconds);
}

void Host::post(Request request) {
    jobs.on_main(self(), [this, request = std::move(request)] {
        if (Front* window = front) return window->present(request);
        if (const Outcome outcome = commands.run(request); !outcome.succeeded()) fail("{}", outcome.output);
    });
}

Path real_path(const Path& path) {
    std::error_code failure;
    const Path absolute = std::filesystem::absolute(path, failure);
    const Path real = std::filesystem::weakly_canonical(absolute, failure);
    return failure ? absolute : real;
}

Path unused_path(const Path& wished) {
    Path path = wished;
    std::error_code ignored;
    for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(path, ignored)); ++number)
        path = fmt::format("{}-{}", wished.string(), number);
    return path;
}

} // namespace diorama::host
