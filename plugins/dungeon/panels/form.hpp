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

// The row that Up or Down leads to from row `from` of a focused list, among those that `is_stop` accepts. From
// `count`, which is no row, Down goes to the first and Up to the last.
std::optional<std::size_t> row_by_arrows(std::size_t from, std::size_t count,
                                         const std::function<bool(std::size_t)>& is_stop);

// A dropdown of ids by name, with a search, and a number for those that have none.
std::optional<Entered> choose_named(Workspace& workspace, std::string_view label, names::Table table, int value,
                                    std::uint32_t flags = 0, std::string_view none = {}, std::string_view help = {});
// A dropdown of the rooms from `first` up to `end`, with a search and pictures. `pictured` also gives the closed
// dropdown one.
std::optional<Entered> choose_room(Workspace& workspace, std::string_view label, int value, int first, int end,
                                   bool pictured = true);
// A dropdown of the values of a header field, with how many rooms use each and in which dungeon most of them are.
std::optional<Entered> choose_by_use(Workspace& workspace, std::string_view label, const Field<Header>& field,
                                     int value);
// A dropdown of texts, counted from 0. The canvas can show each as it is pointed at.
std::optional<Entered> choose_listed(std::string_view label, const std::vector<std::string>& options, int value,
                                     std::uint32_t flags);
// A row that leads to a room.
void room_link(Workspace& workspace, int room, std::string_view detail = {}, std::string_view icon = "arrow-right");
// The name of the dungeon that a room belongs to, or why it has none.
std::string_view dungeon_of(Workspace& workspace, int room);
// Inside a tooltip.
void describe_room(Workspace& workspace, int room);
// "Shared by 3 other rooms", which unfolds to their links. Empty rooms do not count.
void list_sharers(Workspace& workspace, std::string_view what, const std::function<bool(const Header&)>& shares);
// A field for the user's name of an id, under one of the project file's groups.
void edit_name(Workspace& workspace, std::string_view label, std::string_view group, int id, std::string_view hint,
               bool focus = false);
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
    // A column or row, in the tiles that the canvas counts. One step of the field is `step` of them.
    void tiles(std::string_view label, int Value::*member, int step) const {
        const Field<Value>& field = field_of(member);
        int tile = values_[0].*member * step;
        const auto outcome = ui::integer(label, tile, field.min * step, field.max * step, flags(member));
        ui::tooltip(fmt::format("{}, in 8-pixel tiles{}", label, step == 1 ? "" : ". A sprite stands on even ones"));
        if (outcome || outcome.editing()) edit_(field, {tile / step, static_cast<bool>(outcome)});
    }
    // With `bit`, one bit of the field.
    void flag(std::string_view label, int Value::*member, std::string_view help, int bit = 1) const {
        bool on = (values_[0].*member & bit) != 0;
        if (ui::checkbox(label, on, flags(member)))
            edit_(field_of(member), {(values_[0].*member & ~bit) | (on ? bit : 0), true});
        ui::tooltip(help);
    }
    void choice(std::string_view label, int Value::*member, const std::vector<std::string>& options) const {
        if (const auto entered = choose_listed(label, options, values_[0].*member, flags(member)))
            edit_(field_of(member), *entered);
        // After a colon comes the command line's key to the numbers.
        const std::string_view help = field_of(member).help;
        ui::tooltip(help.substr(0, help.find(':')));
    }
    void named(std::string_view label, int Value::*member, names::Table table) const {
        const Field<Value>& field = field_of(member);
        if (const auto entered =
                choose_named(workspace_, label, table, values_[0].*member, flags(member), {}, field.help))
            edit_(field, *entered);
    }
    void by_use(std::string_view label, int Value::*member) const {
        if (const auto entered = choose_by_use(workspace_, label, field_of(member), values_[0].*member))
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
