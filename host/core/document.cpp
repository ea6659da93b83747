#include "core/document.hpp"

#include "core/host.hpp"
#include "platform/memory.hpp"

#include <diorama/kit/files.hpp>

namespace diorama::host {

std::vector<diorama_str> bytes_of(std::span<const Applied> changes) {
    std::vector<diorama_str> bytes;
    for (const Applied& change : changes) bytes.push_back(abi::str(change.bytes()));
    return bytes;
}

void OpenDocument::require_model() const {
    if (!model) fail("{} cannot be used now: {}", name(), trouble);
}

std::shared_ptr<const Content> OpenDocument::read_from_disk() const {
    return std::make_shared<Content>(read_file(path, kind ? kind->size_limit : file_size_limit));
}

void OpenDocument::take_model(Model next) {
    std::swap(model, next);
    ++revision;
}

void OpenDocument::apply(std::string_view change) {
    require_model();
    model.apply(change);
    ++revision;
}

bool OpenDocument::apply_joined(const std::vector<diorama_str>& changes) {
    if (!model || !model.apply_joined(changes)) return false;
    ++revision;
    return true;
}

std::string OpenDocument::write(const Path& target, JsonObject& report) const {
    require_model();
    std::string bytes = platform::buffer_for(saved->bytes.size());
    const std::string notes = naming_errors("Cannot save " + name(), [&] { return model.write(target, bytes); });
    if (bytes.size() > kind->size_limit)
        fail("Cannot save {}: it would pass the limit of {} MiB, and not open again. Undo or remove something first",
             name(), kind->size_limit >> 20);
    // A garbled report must not stand between the user and a save.
    if (!notes.empty()) the().log_failure([&] { report = parse_json(notes).as_object(); });
    return bytes;
}

} // namespace diorama::host
