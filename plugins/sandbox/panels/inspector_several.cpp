// The fields that several selected things have in common.
#include "inspector.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

// The selected things of one kind, whose fields show as mixed where they differ.
template <class Thing>
class Several {
public:
    Several(StageEditor& editor, Kind kind, const SlotList<Thing>& all,
            const std::function<bool(const Thing&)>& belongs = {}) {
        for (const Place place : editor.selected_places()) {
            if (place.kind != kind || (belongs && !belongs(all[place.index]))) continue;
            things_.push_back(&all[place.index]);
            ids_.push_back(all[place.index].id);
        }
        form_ = form_for(editor, ids_);
    }

    std::size_t size() const { return things_.size(); }
    const Ids& ids() const { return ids_; }
    const Thing& front() const { return *things_[0]; }
    bool all(auto test) const {
        return std::ranges::all_of(things_, [&](const Thing* thing) { return std::invoke(test, *thing); });
    }
    void number(std::string_view label, std::string_view field, auto value, ui::NumberFormat format) const {
        format.flags = mixed(value);
        form_.number(label, field, first(value), format);
    }
    void flag(std::string_view label, std::string_view field, auto value) const {
        form_.flag(label, field, first(value), mixed(value));
    }
    void colour(std::string_view label, std::string_view field, auto value) const {
        form_.colour(label, field, first(value), mixed(value));
    }

private:
    auto first(auto value) const { return std::invoke(value, front()); }
    std::uint32_t mixed(auto value) const {
        return flag_if(!all([&](const Thing& thing) { return std::invoke(value, thing) == first(value); }),
                       DIORAMA_FIELD_MIXED);
    }

    Ids ids_;
    Form form_;
    std::vector<const Thing*> things_;
};

// "2 objects, 1 rule".
std::string selection_words(const StageEditor& editor) {
    std::string words;
    for (const Kind kind : all_kinds)
        if (const std::size_t count = std::ranges::count(editor.selected_places(), kind, &Place::kind); count > 0)
            words.append(words.empty() ? "" : ", ").append(counted(count, name_of(kind_names, kind)));
    return words;
}

// Props swap for props, and stickmen for stickmen.
void inspect_sources(StageEditor& editor, const Several<Object>& objects) {
    const Object& first = objects.front();
    if (!objects.all([&](const Object& object) { return object.is_stickman == first.is_stickman; })) return;
    const bool alike = objects.all([&](const Object& object) { return object.source == first.source; });
    choose_source(editor, first.is_stickman ? "Stickman" : "Prop",
                  {.source = alike ? first.source : "", .is_stickman = first.is_stickman}, false,
                  [ids = objects.ids()](const Source& source) {
                      return FieldChange{ids, source.key(), Json(source.name)};
                  });
}

// Each coordinate is a field of its own, so that setting one leaves the other as it is in each object.
void inspect_objects(StageEditor& editor, const Several<Object>& objects) {
    inspect_sources(editor, objects);
    objects.number(
        "Position X", "position.x", [](const Object& object) { return object.pose.position.x; }, metres);
    objects.number(
        "Position Y", "position.y", [](const Object& object) { return object.pose.position.y; }, metres);
    objects.number(
        "Rotation", "rotation", [](const Object& object) { return object.pose.rotation; }, degrees);
    objects.number(
        "Scale X", "scale.x", [](const Object& object) { return object.scale.x; }, times);
    objects.number(
        "Scale Y", "scale.y", [](const Object& object) { return object.scale.y; }, times);
    objects.flag("Fixed", "fixed", &Object::fixed);
    objects.number(
        "Velocity X", "velocity.x", [](const Object& object) { return object.velocity.x; }, metres_a_second);
    objects.number(
        "Velocity Y", "velocity.y", [](const Object& object) { return object.velocity.y; }, metres_a_second);
    objects.number("Spin", "spin", &Object::spin, degrees_a_second);
    if (!objects.all(&Object::is_stickman)) return;
    objects.flag("Walking", "walking", &Object::walking);
    objects.flag("Limp", "limp", &Object::limp);
}

void inspect_joints(StageEditor& editor) {
    const auto of_type = [&](JointType type) {
        return Several<Joint>(editor, Kind::joint, editor.stage().joints,
                              [type](const Joint& joint) { return joint.type == type; });
    };
    if (const Several motors = of_type(JointType::motor); motors.size() > 0) {
        if (const auto open = ui::section("Motors", "cog")) {
            motors.number("Speed", "speed", &Joint::speed, degrees_a_second);
            motors.number("Torque", "torque", &Joint::torque, newton_metres);
        }
    }
    const auto length_of = [&](const Joint& joint) {
        const std::vector<Tie>& ties = editor.still().frame.ties;
        const std::size_t index = editor.stage().places.at(joint.id).index;
        const auto tie = std::ranges::lower_bound(ties, index, {}, &Tie::joint);
        return tie != ties.end() && tie->joint == index ? tidy(tie->length) : 0.0;
    };
    if (const Several ropes = of_type(JointType::rope); ropes.size() > 0)
        if (const auto open = ui::section("Ropes", "link")) ropes.number("Length", "length", length_of, tie_length);
    if (const Several springs = of_type(JointType::spring); springs.size() > 0) {
        if (const auto open = ui::section("Springs", "arrows-v")) {
            springs.number("Length", "length", length_of, tie_length);
            springs.number("Frequency", "frequency", &Joint::frequency, hertz);
            springs.number("Damping", "damping", &Joint::damping, damping_ratio);
        }
    }
}

} // namespace

void inspect_several(StageEditor& editor) {
    const Stage& stage = editor.stage();
    ui::text(selection_words(editor));
    if (const auto buttons = ui::flow())
        for (const char* command : {"sandbox.duplicate", "sandbox.mirror", "sandbox.delete"})
            ui::command_button(command, 0);
    if (const Several objects(editor, Kind::object, stage.objects); objects.size() > 0)
        if (const auto open = ui::section("Objects", "cube")) inspect_objects(editor, objects);
    inspect_joints(editor);
    if (const Several terrain(editor, Kind::terrain, stage.terrain); terrain.size() > 0) {
        if (const auto open = ui::section("Terrain", "area-chart")) {
            terrain.colour("Fill", "fill", &Terrain::fill);
            terrain.colour("Top", "top", &Terrain::top);
        }
    }
    if (std::ranges::any_of(editor.selected_places(), [](Place place) { return place.kind >= Kind::zone; }))
        show_hint("Select a zone or a rule alone to see its fields.");
}

} // namespace diorama::sandbox
