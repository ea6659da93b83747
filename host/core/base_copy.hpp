// A copy of the file that a journal's edits start from, so that they survive a change to that file.
#pragma once

#include "core/document.hpp"

#include <future>

namespace diorama::host {

class BaseCopy {
public:
    // A large file is copied a moment later, on a thread, since a save or an undo often makes that needless.
    BaseCopy(std::shared_ptr<const Content> content, Path path);
    BaseCopy(const BaseCopy&) = delete;
    BaseCopy& operator=(const BaseCopy&) = delete;
    // Finishes the copy, unless it was discarded.
    ~BaseCopy() { decide(true); }

    void discard();

private:
    void decide(bool wanted);

    Path path_;
    std::promise<bool> wanted_;
    std::future<void> copying_;
};

} // namespace diorama::host
