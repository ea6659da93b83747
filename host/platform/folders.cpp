#include "platform/folders.hpp"

#include <diorama/kit/text.hpp>

#include <unistd.h>

#include <array>
#include <cstdlib>

namespace diorama::platform {
namespace {

std::string_view environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value ? value : "";
}

} // namespace

Path user_folder(UserFolder which) {
    struct Convention {
        const char* name;
        const char* variable;
        const char* below_home;
    };
    static constexpr std::array<Convention, 4> conventions{{{"config", "XDG_CONFIG_HOME", ".config"},
                                                            {"data", "XDG_DATA_HOME", ".local/share"},
                                                            {"cache", "XDG_CACHE_HOME", ".cache"},
                                                            {"state", "XDG_STATE_HOME", ".local/state"}}};
    const Convention& convention = conventions.at(static_cast<std::size_t>(which));
    if (const auto all = environment("DIORAMA_HOME"); !all.empty())
        return std::filesystem::absolute(all) / convention.name;
    const Path chosen = environment(convention.variable);
    return (chosen.is_absolute() ? chosen : home_folder() / convention.below_home) / "diorama";
}

Path home_folder() {
    const Path home = environment("HOME");
    return home.is_absolute() ? home : std::filesystem::current_path();
}

Path install_prefix() { return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path(); }

std::vector<Path> paths_from_environment(const char* variable) {
    const std::vector<std::string> parts = split(environment(variable), ':');
    return {parts.begin(), parts.end()};
}

Path find_font(std::string_view relative) {
    for (const Path& font :
         {install_prefix() / "share/diorama/fonts" / Path(relative).filename(), Path("/usr/share/fonts") / relative}) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(font, ignored)) return font;
    }
    return {};
}

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }
int process_id() { return getpid(); }

double thread_cpu_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

} // namespace diorama::platform
