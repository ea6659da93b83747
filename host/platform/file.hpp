// Open files, locks, and replacing a file in one step.
#pragma once

#include <diorama/kit/read_file.hpp>

#include <array>
#include <string_view>

namespace diorama::platform {

// Functions throw std::system_error.
class File {
public:
    enum class Mode { read, append, create, overwrite };

    File() = default;
    File(const Path& path, Mode mode);
    File(File&& other) noexcept;
    File& operator=(File other) noexcept;
    ~File();

    explicit operator bool() const { return descriptor_ >= 0; }
    int descriptor() const { return descriptor_; }
    void write(std::string_view bytes) const;
    void resize(std::uint64_t size) const;
    void flush_to_disk() const;
    // Between processes, until the file is closed or its process dies. Folders can be locked too.
    bool try_lock() const;
    void lock() const;

private:
    int descriptor_ = -1;
};

// Differs once a file has been written or replaced. All zero if it is missing.
using FileStamp = std::array<std::int64_t, 4>;
FileStamp stamp_of(const Path& path);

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
    Path folder() const { return target_.parent_path(); }

private:
    StagedFile() = default;
    void stage();
    void commit_keeping_hard_links();

    Path target_;
    Path staged_;
    File replaced_; // if it is large
    std::string_view bytes_;
    bool durable_ = false;
    bool has_hard_links_ = false;
};

void flush_folder(const Path& folder);

inline void replace_file(const Path& path, std::string_view bytes, bool durable = true) {
    StagedFile(path, bytes, durable).commit();
}

} // namespace diorama::platform
