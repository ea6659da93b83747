#include "window/shell/dialogs.hpp"

#include "core/host.hpp"
#include "window/widgets/widgets.hpp"

#include <diorama/cpp/ui.hpp>

namespace diorama::host {

void after_frame(std::function<void()> action) { the().jobs.on_main(the().self(), std::move(action)); }

void Dialogs::open(Dialog dialog) {
    if (!open_.empty()) open_.back()->begun = false;
    const auto shown = open_.emplace_back(std::make_shared<Shown>(Shown{std::move(dialog)}));
    if (shown->dialog.owner)
        shown->registration = the().registry.add(*shown->dialog.owner, [this, gone = shown.get()] { close(gone); });
    drawing().input.pause_keys();
    the().redraw();
}

void Dialogs::ask(std::string title, std::string question, std::vector<Answer> answers) {
    open({.title = std::move(title), .draw = [question = std::move(question), answers = std::move(answers)] {
              ui::text(question);
              std::vector<std::string> labels(answers.size());
              std::transform(answers.begin(), answers.end(), labels.begin(), std::mem_fn(&Answer::label));
              const int chosen = ui::dialog_buttons(labels);
              if (chosen >= 0 && answers[chosen].action) after_frame(answers[chosen].action);
              return chosen >= 0;
          }});
}

void Dialogs::close(const Shown* shown) {
    the().registry.forget(shown->registration);
    std::erase_if(open_, [&](const auto& each) { return each.get() == shown; });
    the().redraw();
}

std::map<std::string, std::string>& Dialogs::typed_for(const std::string& command) {
    const OpenDocument* active = the().documents.active();
    return typed_[{command, active ? active->handle : 0}];
}

void Dialogs::close_all() {
    while (any()) close(open_.back().get());
}

void Dialogs::draw() {
    if (open_.empty()) return;
    const std::shared_ptr<Shown> top = open_.back();
    if (!std::exchange(top->begun, true)) ui::open_popup(top->dialog.title);
    if (const auto open = ui::dialog(top->dialog.title, top->dialog.width)) {
        bool done = true;
        the().log_failure([&] { done = top->dialog.draw(); });
        if (!done) return;
        ui::close_popup();
    } else if (top->dialog.dismissed) {
        after_frame(top->dialog.dismissed);
    }
    close(top.get());
}

} // namespace diorama::host
