// Inspector rows for the model's fields, which give each its range and help.
#pragma once

#include "model/fields.hpp"
#include "panels/workspace.hpp"

namespace diorama::dungeon {

// A row's value after this frame: committed, or only being tried.
struct Entered {
    int value = 0;
    bool committed = false;
};

// A dropdown of ids by name, with a search, and a number for those that have none.
std::optional<Entered> choose_named(Workspace& workspace, std::string_view label, names::Table table, int value,
                                    std::uint32_t flags = 0, std::string_view none = {});
// A dropdown of the rooms from `first` up to `end`, with a search and pictures.
std::optional<Entered> choose_room(Workspace& workspace, std::string_view label, int value, int first, int end);
// A row that leads to a room.
void room_link(Workspace& workspace, int room, std::string_view detail = {}, std::string_view icon = "arrow-right");
// Inside a tooltip.
void describe_room(Workspace& workspace, int room);
// "Shared with 3 other rooms", which unfolds to their links.
void list_sharers(Workspace& workspace, std::string_view what, const std::function<bool(const Header&)>& shares);
// Greys what follows, and says why, if the ROM's data of that kind cannot be edited.
ui::Scope unless_read_only(const Dungeon& dungeon, Data data);

// Edits one value or several alike.
template <class Value>
class Form {
public:
    using Edit = std::function<void(const Field<Value>&, Entered)>;

    Form(Workspace& workspace, std::vector<Value> values, Edit edit)
        : workspace_(workspace), values_(std::move(values)), edit_(std::move(edit)) {}

    void number(std::string_view label, int Value::*member) const {
        const Field<Value>& field = field_of(member);
        int value = values_[0].*member;
        const auto outcome = ui::integer(label, value, field.min, field.max,
                                         flags(member) | (field.digits != 0 ? DIORAMA_FIELD_HEX : 0));
        ui::tooltip(field.help);
        if (outcome || outcome.editing()) edit_(field, {value, static_cast<bool>(outcome)});
    }
    // With `bit`, one bit of the field.
    void flag(std::string_view label, int Value::*member, int bit = 1) const {
        bool on = (values_[0].*member & bit) != 0;
        if (ui::checkbox(label, on, flags(member)))
            edit_(field_of(member), {(values_[0].*member & ~bit) | (on ? bit : 0), true});
    }
    void choice(std::string_view label, int Value::*member, std::initializer_list<std::string_view> options) const {
        int value = values_[0].*member;
        if (ui::choice(label, value, options, flags(member))) edit_(field_of(member), {value, true});
    }
    void named(std::string_view label, int Value::*member, names::Table table) const {
        if (const auto entered = choose_named(workspace_, label, table, values_[0].*member, flags(member)))
            edit_(field_of(member), *entered);
    }
    void room(std::string_view label, int Value::*member, int first, int end) const {
        if (const auto entered = choose_room(workspace_, label, values_[0].*member, first, end))
            edit_(field_of(member), *entered);
    }

private:
    static const Field<Value>& field_of(int Value::*member) {
        return *std::ranges::find(fields_of<Value>(), member, &Field<Value>::member);
    }
    std::uint32_t flags(int Value::*member) const {
        const auto differs = [&](const Value& value) { return value.*member != values_[0].*member; };
        return std::ranges::any_of(values_, differs) ? DIORAMA_FIELD_MIXED : 0;
    }

    Workspace& workspace_;
    std::vector<Value> values_;
    Edit edit_;
};

} // namespace diorama::dungeon
