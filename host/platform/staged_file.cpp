#include "platform/staged_file.hpp"

#include "platform/pieces.hpp"

#include <diorama/kit/error.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <cstring>
#include <thread>
#include <utility>

namespace diorama::platform {
namespace {

// Follows links even to a file that does not exist yet.
Path link_target(Path path) {
    constexpr int most_links = 40;
    for (int hops = 0; hops < most_links && std::filesystem::is_symlink(path); ++hops)
        path = path.parent_path() / std::filesystem::read_symlink(path);
    return path;
}

Path spare_name_beside(const Path& target) {
    static std::atomic<unsigned> count = 0;
    return target.parent_path() / fmt::format(".diorama-{}-{}.tmp", getpid(), count++);
}

// Access lists are extended attributes. The owner and attributes are kept as far as this user and disk allow.
void copy_permissions(const Path& from, const struct stat& status, const File& to) {
    if (fchown(to.descriptor(), status.st_uid, status.st_gid) != 0)
        std::ignore = fchown(to.descriptor(), -1, status.st_gid);
    fchmod(to.descriptor(), status.st_mode & ALLPERMS);
    std::string names(std::max<ssize_t>(0, listxattr(from.c_str(), nullptr, 0)), '\0');
    if (names.empty() || listxattr(from.c_str(), names.data(), names.size()) < 0) return;
    std::string value(XATTR_SIZE_MAX, '\0');
    for (const char* name = names.c_str(); *name != '\0'; name += std::strlen(name) + 1) {
        const ssize_t size = getxattr(from.c_str(), name, value.data(), value.size());
        if (size >= 0) fsetxattr(to.descriptor(), name, value.data(), size, 0);
    }
}

// For a durable file the disk takes each piece while the next is copied, so that little is left to wait for.
void write_whole(const File& file, std::string_view bytes, bool durable) {
    in_pieces(bytes, [&](std::string_view piece, std::size_t offset) {
        file.write(piece);
        if (durable && offset + piece.size() < bytes.size())
            sync_file_range(file.descriptor(), static_cast<off_t>(offset), piece_size, SYNC_FILE_RANGE_WRITE);
    });
    if (durable) file.flush_to_disk();
}

} // namespace

// Having delegated, it is destroyed even if staging throws, which removes the unfinished file.
StagedFile::StagedFile(const Path& target, std::string_view bytes, bool durable) : StagedFile() {
    target_ = std::filesystem::absolute(target);
    bytes_ = bytes;
    durable_ = durable;
    try {
        stage();
    } catch (const std::system_error& failure) {
        fail("Cannot write {}: {}", target.string(), failure.code().message());
    }
}

StagedFile::~StagedFile() {
    if (!staged_.empty()) unlink(staged_.c_str());
    // Freeing a large file takes as long as writing it, and happens when it is closed.
    try {
        if (replaced_.descriptor() >= 0) std::thread([file = std::move(replaced_)] {}).detach();
    } catch (const std::system_error&) {
        // With no thread to spare, it has been closed here.
    }
}

void StagedFile::stage() {
    struct stat status {};
    const bool exists = stat(target_.c_str(), &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) throw std::system_error(EISDIR, std::generic_category());
    if (exists && !S_ISREG(status.st_mode)) return; // a device or a pipe is written to, not replaced
    target_ = link_target(target_);
    if (exists) check_errno(access(target_.c_str(), W_OK) == 0);
    else std::filesystem::create_directories(target_.parent_path());

    staged_ = spare_name_beside(target_);
    unlink(staged_.c_str());
    const File file(staged_, File::Mode::create);
    if (exists) copy_permissions(target_, status, file);
    write_whole(file, bytes_, durable_);
    is_new_ = !exists;
    has_hard_links_ = exists && status.st_nlink > 1;
}

void StagedFile::commit() {
    const bool renames = !staged_.empty();
    put_in_place();
    if (durable_ && renames) flush_folder(folder());
}

void flush_folder(const Path& folder) {
    try {
        File(folder, File::Mode::read).flush_to_disk();
    } catch (const std::system_error& failure) {
        fail("Cannot write in {}: {}", folder.string(), failure.code().message());
    }
}

void StagedFile::put_in_place() {
    try {
        if (staged_.empty()) return File(target_, File::Mode::overwrite).write(bytes_);
        if (bytes_.size() > 4 * piece_size && access(target_.c_str(), R_OK) == 0)
            replaced_ = File(target_, File::Mode::read);
        if (has_hard_links_) commit_keeping_hard_links();
        else std::filesystem::rename(staged_, target_);
        staged_.clear();
    } catch (const std::system_error& failure) {
        fail("Cannot write {}: {}", target_.string(), failure.code().message());
    }
}

// RENAME_EXCHANGE would tell programs that watch the folder that the file had been moved away.
bool StagedFile::exchange() {
    if (staged_.empty() || has_hard_links_) return false;
    Path aside = spare_name_beside(target_);
    if (link(target_.c_str(), aside.c_str()) != 0) return false;
    if (rename(staged_.c_str(), target_.c_str()) != 0) {
        unlink(aside.c_str());
        return false;
    }
    staged_ = std::move(aside);
    return true;
}

void StagedFile::swap_in() {
    if (!exchange()) put_in_place();
}

bool StagedFile::take_back() { return is_new_ ? unlink(target_.c_str()) == 0 : exchange(); }

// The shared file must be rewritten in place. Meanwhile the staged copy stands in, so this name is always whole.
void StagedFile::commit_keeping_hard_links() {
    const File shared(target_, File::Mode::overwrite);
    if (!bytes_.empty())
        check_errno(fallocate(shared.descriptor(), FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(bytes_.size())) == 0 ||
                    errno == EOPNOTSUPP);
    const Path aside = spare_name_beside(target_);
    std::filesystem::create_hard_link(target_, aside);
    std::filesystem::rename(std::exchange(staged_, aside), target_);
    shared.write(bytes_);
    shared.resize(bytes_.size());
    shared.flush_to_disk();
    std::filesystem::rename(aside, target_);
}

} // namespace diorama::platform
