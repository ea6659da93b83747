#include "window/window.hpp"

#include "commands/built_in.hpp"
#include "window/main_window.hpp"
#include "window/panels/panels.hpp"
#include "window/script/ui_commands.hpp"
#include "window/shell/recovery_offer.hpp"

namespace diorama::host {

int run_window(const WindowOptions& options, PluginOptions plugins) {
    const bool unattended = options.script || !options.screenshot.empty();
    MainWindow window(options);
    std::vector<LostRun> lost;
    the().log_failure([&] { lost = find_lost_runs(&window.shell().other_runs); });
    for (const LostRun& run : lost)
        if (!run.crashed_plugin.empty()) plugins.held_back.push_back(run.crashed_plugin);
    the().journal.start();

    add_view_commands(&window.shell());
    if (options.script) add_ui_commands(&window);
    add_host_panels(window.shell());
    the().plugins.load_all(plugins);
    for (const Path& folder : the().plugins.folders()) the().assets.watch(the().self(), folder, false);
    the().assets.start_watching();

    if (!unattended && !options.paths.empty()) window.show_notice("Opening…");
    const auto open_paths = [&options] {
        std::error_code ignored;
        for (const Path& path : options.paths) {
            if (the().documents.kind_for(path) || std::filesystem::is_directory(path, ignored))
                the().log_failure([&] { open_path(path); });
            else the().post({"file.open", 0, {{"path", path.string()}}}); // perhaps a plugin imports it
        }
    };
    if (!plugins.held_back.empty()) {
        offer_recovery(window.shell().dialogs, lost, open_paths);
    } else {
        // With nobody to read a notice, a file that does not open is the run's failure.
        if (unattended) std::for_each(options.paths.begin(), options.paths.end(), open_path);
        else open_paths();
        offer_recovery(window.shell().dialogs, lost, {});
    }

    int status = 0;
    if (options.script) {
        window.settle(10);
        status = options.script([&] { settle_after_command(window); });
    }
    if (!options.screenshot.empty()) window.save_screenshot(options.screenshot);
    if (!unattended) window.run();
    return status;
}

void add_window_commands() {
    add_view_commands(nullptr);
    add_ui_commands(nullptr);
}

} // namespace diorama::host
