// The host's own modal dialogs. The newest shows, and the one before it comes back when it closes.
#pragma once

#include "core/registry.hpp"

#include <diorama/kit/dialog_buttons.hpp>

namespace diorama::host {

struct Dialog {
    std::string title;
    float width = 460;
    std::function<bool()> draw;      // true when it is done
    const Owner* owner = nullptr;    // a plugin that it would call, and so must not outlive
    std::function<void()> dismissed; // by Escape
};

struct Answer {
    std::string label;
    std::function<void()> action; // runs after the frame
};

class Dialogs {
public:
    void open(Dialog dialog);
    // The first answer is the default. Escape chooses none.
    void ask(std::string title, std::string question, std::vector<Answer> answers);
    void draw();
    bool any() const { return !open_.empty(); }
    void close_all();

    // What was last typed in a command's form for the active document, so that a failure does not cost the typing.
    std::map<std::string, std::string>& typed_for(const std::string& command);

private:
    struct Shown {
        Dialog dialog;
        diorama_handle registration = 0;
        bool begun = false;
    };

    void close(const Shown* shown);

    std::vector<std::shared_ptr<Shown>> open_;
    std::map<std::pair<std::string, diorama_document>, std::map<std::string, std::string>> typed_;
};

// Runs something of the host's own once the frame is over.
void after_frame(std::function<void()> action);

} // namespace diorama::host
