#include "window/shell/recovery_offer.hpp"

#include "core/host.hpp"
#include "window/shell/file_browser.hpp"
#include "window/widgets/drawing.hpp"

#include <diorama/cpp/ui.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::host {
namespace {

struct RecoveryOffer {
    std::vector<LostRun> runs;
    std::function<void()> then;
    std::map<std::string, bool> stays_out; // for each plugin that crashed
    bool leave_out_last = false;

    bool has_edits() const {
        return std::any_of(runs.begin(), runs.end(),
                           [](const LostRun& run) { return !run.documents.empty() || !run.trouble.empty(); });
    }

    void finish(const char* command) const {
        for (const LostRun& run : runs) forget_crash(run.id);
        for (const auto& plugin : stays_out)
            if (!plugin.second && the().plugins.find(plugin.first))
                the().log_failure([&] { the().plugins.load(plugin.first); });
        if (command)
            the().post({command, 0,
                        leave_out_last && command == std::string_view("recovery.restore") ? JsonObject{{"leave-out", 1}}
                                                                                          : JsonObject()});
        if (then) after_frame(then);
    }

    bool draw() {
        for (auto& [plugin, out] : stays_out) {
            ui::text(fmt::format("Diorama crashed in the plugin \"{}\".", plugin), DIORAMA_TEXT_WARNING);
            ui::checkbox("Start without " + plugin, out);
            ui::gap();
        }
        if (!has_edits()) return answer(ui::dialog_buttons({"Continue"}), {nullptr});
        ui::text("These edits were not saved when Diorama last stopped. The files themselves are whole.");
        ui::gap();
        for (const LostRun& run : runs) {
            if (!run.trouble.empty()) ui::text("One journal cannot be read: " + run.trouble, DIORAMA_TEXT_WARNING);
            for (const LostDocument& document : run.documents) {
                ui::row({.label = Path(document.path).filename().string(),
                         .icon = "file-o",
                         .detail = counted(document.edits, "edit")});
                ui::tooltip(shortened_path(document.path));
            }
        }
        ui::gap();
        if (!stays_out.empty()) ui::checkbox("Leave out the last edit, in case it caused the crash", leave_out_last);
        return answer(ui::dialog_buttons({"Restore", "Later", "Discard"}),
                      {"recovery.restore", nullptr, "recovery.discard"});
    }

    bool answer(int button, const std::vector<const char*>& commands) const {
        if (button >= 0) after_frame([offer = *this, command = commands[button]] { offer.finish(command); });
        return button >= 0;
    }
};

} // namespace

void offer_recovery(Dialogs& dialogs, const std::vector<LostRun>& runs, const std::function<void()>& then) {
    if (runs.empty()) return;
    const auto offer = std::make_shared<RecoveryOffer>(RecoveryOffer{runs, then});
    for (const LostRun& run : runs)
        if (!run.crashed_plugin.empty()) offer->stays_out[run.crashed_plugin] = false;
    dialogs.open({.title = offer->has_edits() ? "Recover Edits" : "After a Crash",
                  .width = 500,
                  .draw = [offer] { return offer->draw(); },
                  .dismissed = [offer] { offer->finish(nullptr); }});
}

void offer_late_recovery(Dialogs& dialogs, std::vector<std::string>& running) {
    constexpr double seconds_to_die = 30;
    if (running.empty() || drawing().time > seconds_to_die) return;
    the().redraw(0.5);
    if (dialogs.any()) return;
    the().log_failure([&] {
        const auto ended = std::ranges::find_if_not(running, is_running);
        if (ended == running.end()) return;
        const std::string id = *ended;
        running.erase(ended);
        std::vector<LostRun> lost = find_lost_runs();
        const auto run = std::ranges::find(lost, id, &LostRun::id);
        if (run == lost.end() || run->documents.empty()) return;
        for (LostRun& each : lost) each.crashed_plugin.clear(); // it is loaded already
        offer_recovery(dialogs, lost, {});
    });
}

} // namespace diorama::host
