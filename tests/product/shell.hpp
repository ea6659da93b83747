// Command lines as users type them.
#pragma once

#include "support/app.hpp"

namespace diorama::test {

// To put before a command line. Sanitizers reserve more address space than any useful cap.
#ifdef DIORAMA_SANITIZED
inline const std::string memory_cap;
#else
inline const std::string memory_cap = "ulimit -d 500000 && ";
#endif

// Runs it in `folder`, with the program on the path, a new home and no display.
inline Finished run_shell(const Path& folder, const std::string& line, Arguments environment = {}) {
    const TempFolder home;
    environment.insert(environment.end(), {"DIORAMA_HOME=" + home.path().string(), "DIORAMA_PLUGIN_PATH=", "DISPLAY=",
                                           "PATH=" + host_program().parent_path().string() + ":/usr/bin:/bin"});
    return run_program({"sh", "-c", "cd \"$0\" || exit; " + line, folder.string()}, {}, environment);
}

} // namespace diorama::test
