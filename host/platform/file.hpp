// Open files and locks.
#pragma once

#include <diorama/kit/read_file.hpp>

#include <array>
#include <string_view>

namespace diorama::platform {

// Throws std::system_error.
void check_errno(bool succeeded);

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
// By the coarse clock that stamps files.
std::int64_t file_time_now();
// Whether a file, or a folder's list of names, has changed at or after such a time.
bool changed_since(const Path& path, std::int64_t time);

} // namespace diorama::platform
