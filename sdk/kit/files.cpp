#include <diorama/kit/files.hpp>

#include <diorama/kit/text.hpp>

namespace diorama {

bool has_extension(const Path& path, std::string_view extension) {
    const std::string_view name = path.native();
    return name.size() >= extension.size() && lower_case(name.substr(name.size() - extension.size())) == extension;
}

bool is_in_folder(const Path& path, const Path& folder) {
    namespace fs = std::filesystem;
    constexpr int link_limit = 40;
    Path followed = fs::absolute(path);
    // weakly_canonical stops at the first part that does not exist, though a write would go on through a link.
    for (int round = 0; round < link_limit; ++round) {
        std::error_code failure;
        Path next = fs::weakly_canonical(followed, failure);
        if (failure) return false;
        if (fs::is_symlink(next, failure)) next = next.parent_path() / fs::read_symlink(next);
        else if (next == followed) {
            const Path relative = next.lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
            return !relative.empty() && *relative.begin() != "..";
        }
        followed = std::move(next);
    }
    return false;
}

} // namespace diorama
