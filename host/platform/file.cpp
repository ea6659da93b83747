#include "platform/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

namespace diorama::platform {
namespace {

std::int64_t nanoseconds(const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

} // namespace

void check_errno(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
}

File::File(const Path& path, Mode mode) {
    static constexpr std::array flags{O_RDONLY, O_WRONLY | O_CREAT | O_APPEND, O_WRONLY | O_CREAT | O_EXCL, O_WRONLY};
    descriptor_ = open(path.c_str(), flags.at(static_cast<std::size_t>(mode)) | O_CLOEXEC, DEFFILEMODE);
    check_errno(descriptor_ >= 0);
}

File::File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

File& File::operator=(File other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
}

File::~File() {
    if (descriptor_ >= 0) close(descriptor_);
}

void File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        check_errno(written >= 0 || errno == EINTR);
        if (written > 0) bytes.remove_prefix(written);
    }
}

void File::resize(std::uint64_t size) const { check_errno(ftruncate(descriptor_, static_cast<off_t>(size)) == 0); }
void File::flush_to_disk() const { check_errno(fsync(descriptor_) == 0 || errno == EINVAL); }
bool File::try_lock() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }
void File::lock() const { flock(descriptor_, LOCK_EX); }

FileStamp stamp_of(const Path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return {};
    return {status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
            static_cast<std::int64_t>(status.st_ino)};
}

std::int64_t file_time_now() {
    timespec now{};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanoseconds(now);
}

bool changed_since(const Path& path, std::int64_t time) { return stamp_of(path)[2] >= time; }

} // namespace diorama::platform
