// Replacing a file in one step.
#pragma once

#include "platform/file.hpp"

namespace diorama::platform {

// New content, whole on disk beside its target, that `commit` puts in place. Functions throw an Error.
class StagedFile {
public:
    // `bytes` must outlive this. Writing many of them can be Cancelled.
    StagedFile(const Path& target, std::string_view bytes, bool durable);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    void commit();
    // The same, but not yet safe from a power cut: that takes `flush_folder`, which many files can share.
    void put_in_place();
    // Like `put_in_place`, and keeps the old file under a spare name where the disk allows.
    void swap_in();
    // After `swap_in`. False if the old file was not kept, and so must be written again.
    bool take_back();
    Path folder() const { return target_.parent_path(); }

private:
    StagedFile() = default;
    void stage();
    void commit_keeping_hard_links();
    bool exchange();

    Path target_;
    Path staged_;
    File replaced_; // if it is large
    std::string_view bytes_;
    bool durable_ = false;
    bool is_new_ = false;
    bool has_hard_links_ = false;
};

void flush_folder(const Path& folder);

inline void replace_file(const Path& path, std::string_view bytes, bool durable = true) {
    StagedFile(path, bytes, durable).commit();
}

} // namespace diorama::platform
