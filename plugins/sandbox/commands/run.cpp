#include "run.hpp"

#include <diorama/kit/text.hpp>
#include <diorama/kit/wording.hpp>

namespace diorama::sandbox {
namespace {

constexpr double drag_reach = 100 * stage_reach;

std::pair<int, std::string> read_press(const Json& press) {
    const std::vector<std::string> parts = split(press.is_string() ? text_of(press) : "", '@');
    const std::int64_t step = parts.size() == 2 ? parse_integer(parts[1]).value_or(-1) : -1;
    if (step < 0 || step > step_limit || key_called(parts[0]).empty())
        fail_usage("--keys takes a key and a step, such as Space@30, not {}", to_json(press));
    return {static_cast<int>(step), key_called(parts[0])};
}

Drag read_drag(JsonNode node) {
    Drag drag{static_cast<int>(read_number(node.at("step"), 0, step_limit)), std::string(node["object"].text_or())};
    if (drag.object.empty()) return drag;
    drag.grab = {.limb = named<int>(limb_names, node["limb"].text_or(limb_names[torso])),
                 .local = read_pair_or(node["at"], {}, drag_reach),
                 .point = read_pair(node.at("to"), -drag_reach, drag_reach)};
    if (drag.grab.limb == limb_count) node["limb"].fail("there is no such limb");
    return drag;
}

std::vector<Drag> read_drags(const Json& list) {
    if (!list.is_array()) fail_usage("--drags takes a list");
    const JsonText text = JsonText::owning(to_json(list));
    std::vector<Drag> drags;
    try {
        for (const JsonNode node : text.root()) drags.push_back(read_drag(node));
    } catch (const Error& failure) {
        fail_usage("Item {} of --drags: {}", drags.size() + 1, without_place(failure.what()));
    }
    return drags;
}

} // namespace

std::vector<Parameter> run_parameters(const char* default_steps) {
    return {{"steps", Type::integer, "Steps of 1/60 s.", 0, default_steps},
            {"keys", Type::list, "Key@step, as Space@30,Left@90."},
            {"drags", Type::json,
             R"(Pulls as the mouse does: [{"step": 0, "object": "box", "to": [0, 5]}, {"step": 60}].)"}};
}

Take take_of(const Call& call, int most_steps) {
    Take take{call.integer("steps", 0, most_steps)};
    if (call.has("keys")) std::ranges::transform(call.list("keys"), std::back_inserter(take.presses), read_press);
    if (call.has("drags")) take.drags = read_drags(call.json("drags"));
    std::ranges::stable_sort(take.presses, {}, &std::pair<int, std::string>::first);
    std::ranges::stable_sort(take.drags, {}, &Drag::step);
    return take;
}

JsonObject input_arguments(const Take& take) {
    JsonArray keys, drags;
    for (const auto& [step, key] : take.presses) keys.emplace_back(fmt::format("{}@{}", key, step));
    for (const Drag& drag : take.drags) {
        JsonObject written{{"step", drag.step}};
        if (!drag.object.empty())
            written.insert({{"object", drag.object},
                            {"limb", limb_names[drag.grab.limb]},
                            {"at", json_of(drag.grab.local)},
                            {"to", json_of(drag.grab.point)}});
        drags.emplace_back(std::move(written));
    }
    return {{"keys", keys}, {"drags", drags}};
}

// A thing that is not there at that step is not pulled.
void Run::follow(const Drag& drag) {
    const bool holds_on = grab_ && simulation_.id_of(grab_->actor) == drag.object && grab_->limb == drag.grab.limb;
    const auto hold = [&](int actor) { grab_ = Grab{actor, drag.grab.limb, drag.grab.local, drag.grab.point}; };
    if (holds_on) hold(grab_->actor);
    else grab_.reset();
    if (!holds_on && !drag.object.empty())
        for (const Figure& figure : simulation_.frame().figures)
            if (simulation_.id_of(figure.actor) == drag.object && (drag.grab.limb == torso || !figure.limbs.empty()))
                hold(figure.actor);
    simulation_.hold(grab_);
}

const std::vector<Event>& Run::advance() {
    const int step = simulation_.steps();
    course_.steps_taken = step;
    while (next_drag_ < take_.drags.size() && take_.drags[next_drag_].step == step) follow(take_.drags[next_drag_++]);
    while (next_press_ < take_.presses.size() && take_.presses[next_press_].first == step)
        simulation_.press(take_.presses[next_press_++].second);
    return simulation_.step();
}

} // namespace diorama::sandbox
