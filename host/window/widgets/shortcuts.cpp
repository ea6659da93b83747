#include "window/widgets/shortcuts.hpp"

#include "core/host.hpp"

#include <diorama/kit/text.hpp>

#include <fmt/format.h>

namespace diorama::host {
namespace {

std::string binding_key(const CommandEntry& command) { return "diorama.shortcut." + command.id; }

bool lists_chord(const std::string& chords, Chord chord) {
    const std::vector<std::string> names = split(chords, ' ');
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) { return parse_chord(name) == chord; });
}

bool offered_together(const CommandEntry& a, const CommandEntry& b) {
    const auto admits_any = [](const Kinds& kinds, const Kinds& others) {
        return kinds.empty() || std::any_of(others.ids().begin(), others.ids().end(),
                                            [&](const std::string& id) { return kinds.admits(id); });
    };
    return admits_any(a.kinds, b.kinds) || admits_any(b.kinds, a.kinds);
}

} // namespace

bool is_rebound(const CommandEntry& command) { return the().settings.get(binding_key(command)).is_string(); }

std::string shortcuts_of(const CommandEntry& command) {
    return std::string(the().settings.read(binding_key(command), text_of).value_or(command.shortcut));
}

std::string first_shortcut_of(const CommandEntry& command) {
    const std::string all = shortcuts_of(command);
    return all.substr(0, all.find(' '));
}

std::vector<std::string> rebind(const CommandEntry& command, const std::optional<std::string>& chords) {
    the().settings.set(binding_key(command), chords ? Json(*chords) : Json());
    std::vector<std::string> robbed;
    for (const auto& other : the().commands.all().items()) {
        if (!chords || other.get() == &command || !offered_together(command, *other)) continue;
        std::vector<std::string> kept = split(shortcuts_of(*other), ' ');
        if (std::erase_if(kept, [&](const std::string& name) {
                return lists_chord(*chords, parse_chord(name).value_or(Chord()));
            }) == 0)
            continue;
        the().settings.set(binding_key(*other), Json(fmt::format("{}", fmt::join(kept, " "))));
        robbed.push_back(other->title);
    }
    return robbed;
}

std::shared_ptr<CommandEntry> command_for(Chord chord) {
    std::shared_ptr<CommandEntry> found;
    for (const auto& command : the().commands.all().snapshot()) {
        if (!lists_chord(shortcuts_of(*command), chord) ||
            (command->state_for(the().documents.active()) & DIORAMA_STATE_ENABLED) == 0)
            continue;
        // An editor's own binding comes before a general one.
        if (!found || (found->owner.is_host && !command->owner.is_host)) found = command;
    }
    return found;
}

} // namespace diorama::host
