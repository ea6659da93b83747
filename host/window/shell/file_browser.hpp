// The dialog that chooses a file or a folder.
#pragma once

#include "window/shell/dialogs.hpp"

namespace diorama::host {

constexpr bool names_new_file(std::uint32_t mode) {
    return mode == DIORAMA_CHOOSE_NEW_FILE || mode == DIORAMA_CHOOSE_UNUSED_NAME;
}

struct FileRequest {
    std::string title;
    std::uint32_t mode = DIORAMA_CHOOSE_FILE;
    std::vector<std::string> extensions; // the first is added to a new name that has none of them
    std::string name;                    // suggested
    Path folder;                         // to start in, if not the active document's
    std::string remembered_as;           // requests with the same one start where the last ended
    bool folders_too = false;
    const Owner* owner = nullptr;
    std::function<void(const Path&)> chosen; // runs after the frame
};

void browse(Dialogs& dialogs, FileRequest request);

// With ~ for the home folder.
std::string shortened_path(const Path& path);
Path expanded_path(const std::string& text);

} // namespace diorama::host
