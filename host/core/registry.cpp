#include "core/registry.hpp"

#include "core/host.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::host {

diorama_handle Registry::add(const Owner& owner, std::function<void()> release) {
    held_.emplace(unused_handle(), Held{&owner, std::move(release)});
    return last_handle_;
}

void Registry::release(const Owner& owner, diorama_handle handle) {
    const auto found = held_.find(handle);
    if (found == held_.end() || found->second.owner != &owner) return;
    held_.extract(found).mapped().release();
}

void Registry::release_all(const Owner& owner) {
    // Releasing one thing may run code that adds another.
    for (bool any = true; any;) {
        std::vector<diorama_handle> handles;
        for (const auto& [handle, held] : held_)
            if (held.owner == &owner) handles.push_back(handle);
        std::for_each(handles.rbegin(), handles.rend(), [&](diorama_handle handle) { release(owner, handle); });
        any = !handles.empty();
    }
}

Kinds::Kinds(const char* list) : ids_(split(optional_text(list), ',')) {}

bool Kinds::admits(std::string_view kind) const {
    return ids_.empty() || std::any_of(ids_.begin(), ids_.end(), [&](const std::string& id) {
               return kind.empty() ? id == "none" || (id == "project" && !the().assets.opened_project().empty())
                                   : id == kind || id == "*";
           });
}

} // namespace diorama::host
