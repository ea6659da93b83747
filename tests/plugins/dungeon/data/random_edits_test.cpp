#include "roms.hpp"

#include "model/fields.hpp"
#include "sharing/steps.hpp"

namespace diorama::dungeon::tests {

namespace {

class RandomEdits {
public:
    explicit RandomEdits(unsigned seed) : random_(seed) {}

    Change next(const Dungeon& dungeon) {
        Change change;
        switch (below(40)) {
        case 0: change.entrances[below(133)] = any<Entrance>(&Entrance::entrance); break;
        case 1: change.spawns[below(spawn_count)] = any<Entrance>(&Entrance::doorway); break;
        case 2: change.palettes[below(palette_count)].fill(below(0x8000)); break;
        case 3: change.palette_sets[below(palette_set_count)] = any<PaletteSet>(); break;
        case 4: change.layouts[below(layout_count)] = ObjectList(below(40), {below(0x90), below(60), below(60)}); break;
        case 5: change.overlays[below(overlay_count)] = ObjectList(below(12), {0xA4, below(60), below(60)}); break;
        default: edit_room(change.rooms.emplace_back(dungeon.room(below(2) ? below(room_count) : 0x30 + below(3))));
        }
        return change;
    }

private:
    int below(int count) { return static_cast<int>(random_() % count); }

    template <class Value>
    Value any(int Value::*zero = nullptr) {
        Value value;
        for (const Field<Value>& field : fields_of<Value>())
            if (field.member != zero) value.*field.member = field.min + below(field.max - field.min + 1);
        if constexpr (std::is_same_v<Value, Entrance>) value.dungeon = below(14) * 2;
        return value;
    }

    void edit_room(Room& room) {
        Things things;
        for (const Thing thing : all_things(room))
            if (below(8) == 0) things.push_back(thing);
        const Offset by{below(21) - 10, below(21) - 10};
        constexpr int special[] = {small_chest_id, big_chest_id, pot_id, 0x0BC, 0x11F, 0x13D, 0xFFF};
        const int id = below(2) ? below(0xF8) : special[below(std::size(special))];
        const Field<Header>& field = fields_of<Header>()[below(static_cast<int>(fields_of<Header>().size()))];
        switch (below(17)) {
        case 0: add_thing(room, Door{below(0x34) * 2, below(4), below(12)}); break;
        case 1: add_thing(room, any<Sprite>(&Sprite::overlord)); break;
        case 2: add_thing(room, Sprite{below(0x1B), below(32), below(32), below(2), 0, 1}); break;
        case 3: add_thing(room, any<PotItem>()); break;
        case 4: add_thing(room, any<Block>()); break;
        case 5: add_thing(room, any<Torch>()); break;
        case 6: move_things(room, things, clamp_move(room, things, by)); break;
        case 7: delete_things(room, things); break;
        case 8: resize_things(room, things, by.x); break;
        case 9: reorder_things(room, things, static_cast<Order>(below(4))); break;
        case 10: change_list(room, things, below(list_count)); break;
        case 11: paste_things(room, copy_things(room, things), by); break;
        case 12: room.header.*field.member = field.max == 0x1FF ? room.id / 2 : below(field.max + 1); break;
        case 13:
            for (int i = 0, first = below(0x1F00); i < 12; ++i)
                room.collision[first + i % 4 + i / 4 * room_tiles] = below(256);
            break;
        default: {
            const Thing added =
                add_thing(room, below(list_count), {id, below(64), below(64), has_size(id) ? below(4) : 0});
            if (id == pot_id) set_drop(room, added, below(0x17));
        }
        }
    }

    std::mt19937 random_;
};

// As a change comes back from the host.
void apply_step(Dungeon& dungeon, const std::string& step) {
    dungeon.apply(change_of_step(JsonText(step).root(), dungeon));
}

// Returns the changes that undo what was accepted.
std::vector<std::string> edit_at_random(Dungeon& dungeon, RandomEdits& edits, int count) {
    std::vector<std::string> undo;
    for (int i = 0; i < count; ++i) {
        Change change = edits.next(dungeon);
        const Change inverse = dungeon.trim_and_invert(change);
        const std::string refusal = refusal_of([&] { check_change(dungeon, change); });
        // The read-back is a last guard: every refusal should have a reason of its own.
        EXPECT_THAT(refusal, ::testing::Not(HasSubstr("holds something")));
        if (refusal != "(not refused)") continue;
        const Step step = step_between(inverse, change);
        apply_step(dungeon, step.forward);
        EXPECT_TRUE(dungeon.present(change) == change);
        undo.push_back(step.backward);
    }
    EXPECT_GT(std::ssize(undo), count / 2);
    return undo;
}

void undo_all(Dungeon& dungeon, const std::vector<std::string>& undo) {
    std::for_each(undo.rbegin(), undo.rend(), [&](const std::string& step) { apply_step(dungeon, step); });
}

// All that a save may write within the first mebibyte. The rest is code and other data.
bool may_write(int offset) {
    constexpr Range data[] = {
        {0x190C, 0x197E},   {0x7FD7, 0x7FE0},   {0x8896, 0x8898},   {0x88C1, 0x88C3},   {0x9C25, 0x9C2C},
        {0xB5DD, 0xB5E8},   {0xB95B, 0xB965},   {0xCBAD, 0xCBB4},   {0xDB69, 0xE6B2},   {0xE6C2, 0xE6C9},
        {0xE96E, 0xEB66},   {0xEBF6, 0xEC13},   {0x14813, 0x158B3}, {0x15AFA, 0x15B27}, {0x15B6E, 0x15C55},
        {0x1EB05, 0x20000}, {0x26CC0, 0x2748A}, {0x27502, 0x28000}, {0x394A6, 0x394AE}, {0x3F61D, 0x3F89D},
        {0x4D62E, 0x4EC9F}, {0x50000, 0x53730}, {0x75460, 0x75504}, {0xDD734, 0xDE544}, {0xF8000, 0x100000}};
    return std::ranges::any_of(data, [&](Range range) { return offset >= range.begin && offset < range.end; });
}

} // namespace

TEST(Steps, HoldOnlyWhatChanges) {
    Room before;
    for (int i = 0; i < 3000; ++i) before.lists[0].push_back({0x21, i % 60, i / 60});
    for (int cell = 0; cell < collision_cells; ++cell) before.collision[cell] = cell % 200;
    Room after = before;
    reorder_things(after, {{Kind::object, 7}}, Order::front);
    move_things(after, {{Kind::object, 500}, {Kind::object, 2500}}, {1, 1});
    paint_cells(after, {40, 7000}, -1);
    const Step step = step_between({.rooms = {before}}, {.rooms = {after}});
    EXPECT_LT(step.forward.size(), 1500U);
    EXPECT_LT(step.backward.size(), 1500U);
}

ON_EACH_ROM(AtRandom);

TEST_P(AtRandom, EditsSurviveASaveAndUndoRestoresTheBytes) {
    Dungeon dungeon(rom);
    RandomEdits edits(1);
    const std::vector<std::string> undo = edit_at_random(dungeon, edits, 500);
    expect_same_data(Dungeon(save_file(dungeon).bytes), dungeon);
    undo_all(dungeon, undo);
    EXPECT_TRUE(save_file(dungeon).bytes == rom);
}

TEST_P(AtRandom, EditsSurviveManySavesAndTouchNoCode) {
    std::string file = rom;
    RandomEdits edits(2);
    std::vector<std::string> undo;
    for (int save = 0; save < 40; ++save) {
        Dungeon dungeon(file);
        std::ranges::move(edit_at_random(dungeon, edits, 40), std::back_inserter(undo));
        file = save_file(dungeon).bytes;
        ASSERT_NO_FATAL_FAILURE(expect_same_data(Dungeon(file), dungeon));
    }
    EXPECT_EQ(file.size(), 2 * mebibyte);
    for (int at = 0; at < mebibyte; ++at)
        if (file[at] != rom[at] && !may_write(at)) FAIL() << "wrote at " << std::hex << at;

    // Changes apply as well to a model opened from a save.
    Dungeon reopened(file);
    undo_all(reopened, undo);
    expect_same_data(Dungeon(save_file(reopened).bytes), Dungeon(rom));
}

} // namespace diorama::dungeon::tests
