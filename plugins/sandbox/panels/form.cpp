#include "form.hpp"
#include "panels.hpp"

namespace diorama::sandbox {
namespace {

void explain(std::string_view field) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 28> meanings{{
        {"gravity", "In m/s², with y up."},
        {"sky", "The colour at the top of the view."},
        {"horizon", "The colour at the bottom of the view."},
        {"rotation", "Positive is anticlockwise."},
        {"size", "Its width and height before it is turned."},
        {"scale", "A negative scale mirrors."},
        {"fixed", "It does not move until a rule releases it."},
        {"velocity", "The Throw Tool (V) sets it by dragging."},
        {"spin", "Positive is anticlockwise."},
        {"walking", "It walks the way that it faces. Mirror (M) turns it round."},
        {"limp", "It lies as a ragdoll until a rule makes it walk."},
        {"top", "The colour of edges that face up."},
        {"speed", "Positive is anticlockwise, which rolls a wheel to the left."},
        {"torque", "The most force that the motor turns with."},
        {"limits", "How far it may turn each way from where it starts."},
        {"length", "At rest. Unless set, the distance between its ends."},
        {"frequency", "Swings a second: higher is stiffer."},
        {"damping", "0 swings for ever, and 1 stops without a swing."},
        {"once", "It fires the first time, and not again."},
        {"when.repeat", "It fires again at this interval."},
        {"then.velocity", "A push adds it, whatever the mass, and a spawned thing starts with it."},
        {"then.spin", "Positive is anticlockwise."},
        {"then.speed", "Positive is anticlockwise, and 0 holds it still."},
        {"then.direction", "A limp stickman gets up first."},
        {"thickness", "Of its limbs."},
        {"mass", "For scale, a wooden crate weighs 1 kg."},
        {"toughness", "The sudden change of speed at which it goes limp."},
        {"walkSpeed", "On level ground."},
    }};
    for (const auto& [known, meaning] : meanings)
        if (known == field) ui::tooltip(meaning);
}

} // namespace

void show_hint(std::string_view hint) {
    ui::gap();
    ui::text(hint, DIORAMA_TEXT_DIM);
}

void Form::finish(ui::Outcome outcome, std::string_view field, const Json& value) const {
    explain(field);
    if (outcome.reset()) return set(field, {});
    if (outcome.editing() || outcome) preview(field, value);
    if (outcome) set(field, value);
}

void Form::number(std::string_view label, std::string_view field, double value, const ui::NumberFormat& format) const {
    const ui::Outcome outcome = ui::number(label, value, format);
    finish(outcome, field, value);
}

void Form::pair(std::string_view label, std::string_view field, Vec2 value, const ui::NumberFormat& format) const {
    const ui::Outcome outcome = ui::vector(label, value, format);
    finish(outcome, field, json_of(value));
}

void Form::colour(std::string_view label, std::string_view field, Colour value, std::uint32_t flags) const {
    const ui::Outcome outcome = ui::colour(label, value, flags | DIORAMA_FIELD_OPAQUE);
    finish(outcome, field, Json(colour_text(value)));
}

void Form::flag(std::string_view label, std::string_view field, bool value, std::uint32_t flags) const {
    if (ui::checkbox(label, value, flags)) set(field, value ? Json(true) : Json());
    explain(field);
}

void Form::choice(std::string_view label, std::string_view field, int index, std::span<const std::string_view> titles,
                  std::span<const std::string_view> names) const {
    if (ui::choice(label, index, titles)) set(field, Json(names[index]));
    explain(field);
}

Form Form::converting(const std::string& stored, const std::function<Vec2(Vec2)>& convert) const {
    const auto through = [&](const Setter& setter) {
        return [=](std::string_view, const Json& pair) {
            setter(stored, json_of(tidy(convert({number_of(pair.at(0)), number_of(pair.at(1))}))));
        };
    };
    return {through(preview), through(set)};
}

void Form::pose(const Posture& posture, const PostureChanges& changes) const {
    constexpr std::array<std::pair<Limb, std::string_view>, limb_count> limbs{{{torso, "Lean"},
                                                                               {head, "Head"},
                                                                               {front_arm, "Front arm"},
                                                                               {front_forearm, "Front elbow"},
                                                                               {back_arm, "Back arm"},
                                                                               {back_forearm, "Back elbow"},
                                                                               {front_thigh, "Front hip"},
                                                                               {front_shin, "Front knee"},
                                                                               {back_thigh, "Back hip"},
                                                                               {back_shin, "Back knee"}}};
    const auto open = ui::section("Pose", "male");
    if (!open) return;
    ui::text("Drag the dots on its limbs. F zooms in.", DIORAMA_TEXT_DIM);
    for (const auto& [limb, title] : limbs) {
        const std::uint32_t flags = DIORAMA_FIELD_SLIDER | flag_if(changes[limb].has_value(), DIORAMA_FIELD_RESETTABLE);
        number(title, fmt::format("pose.{}", limb_names[limb]), posture[limb],
               {rule_of(limb).lower, rule_of(limb).upper, 0.5, 0, "°", flags});
    }
    const auto unposed =
        ui::disabled(std::ranges::none_of(changes, [](const auto& angle) { return angle.has_value(); }));
    if (ui::button("Reset Pose", "undo")) set("pose", {});
}

} // namespace diorama::sandbox
