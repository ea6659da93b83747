#include "checks/checker.hpp"

#include "checks/rules.hpp"
#include "model/camera.hpp"

#include <diorama/kit/parallel.hpp>
#include <diorama/kit/progress.hpp>

#include <algorithm>

namespace diorama::dungeon {
namespace {

// As far as the rules can tell.
Dungeon as_opened(const Dungeon& dungeon) {
    const Globals& globals = dungeon.opened_globals();
    Change back;
    for (int id = 0; id < std::ssize(globals.entrances); ++id) back.entrances[id] = globals.entrances[id];
    for (int id = 0; id < std::ssize(globals.spawns); ++id) back.spawns[id] = globals.spawns[id];
    for (int id = 0; id < std::ssize(globals.layouts); ++id) back.layouts[id] = globals.layouts[id];
    Dungeon opened = dungeon.without_room_edits();
    opened.apply(back);
    return opened;
}

// A new ROM has hundreds of empty rooms out of the player's reach that differ only in number.
// Takes them from `ids`, and gives each one's like.
std::map<int, int> take_empty_twins(const Dungeon& dungeon, const NearestEntrances& entrances, std::vector<int>& ids) {
    std::vector<Room> firsts;
    std::map<int, int> twins;
    std::erase_if(ids, [&](int id) {
        Room room = dungeon.room(id);
        if (entrances[id] >= 0 || !all_things(room).empty() || !arrivals_in(dungeon.globals(), id).empty() ||
            !dungeon.damage(id).empty())
            return false;
        for (const Room& first : firsts) {
            room.id = first.id;
            if (room == first) return twins.emplace(id, first.id).second;
        }
        firsts.push_back(dungeon.room(id));
        return false;
    });
    return twins;
}

} // namespace

Problems Checker::find_all(const Dungeon& dungeon) {
    const NearestEntrances entrances = nearest_entrances(dungeon);
    std::vector<int> stale;
    for (int id = 0; id < room_count; ++id) {
        const std::optional<CheckedRoom>& known = rooms_[id];
        if (!known || (known->is_borrowed && entrances[id] >= 0) || known->room != dungeon.room(id) ||
            known->layout != layout_of(dungeon, known->room) || known->arrivals != arrivals_in(dungeon.globals(), id))
            stale.push_back(id);
    }
    const std::map<int, int> twins = take_empty_twins(dungeon, entrances, stale);
    renderers_.resize(core_count());
    parallel_for(stale.size(), [&](std::size_t index, std::size_t worker) {
        checkpoint(index, stale.size());
        const Room& room = dungeon.room(stale[index]);
        rooms_[room.id] = {room, layout_of(dungeon, room), arrivals_in(dungeon.globals(), room.id),
                           check_room(renderers_[worker], dungeon, room)};
    });
    for (const auto& [id, first] : twins) {
        rooms_[id] = rooms_[first];
        rooms_[id]->room.id = id;
        rooms_[id]->is_borrowed = true;
        for (Problem& problem : rooms_[id]->problems) problem.room = id;
    }
    // Later runs are mostly of one room.
    renderers_.resize(1);

    Problems problems = check_connections(dungeon, entrances);
    std::ranges::move(check_tables(dungeon), std::back_inserter(problems));
    for (const std::optional<CheckedRoom>& checked : rooms_) {
        // The original game's spare rooms borrow other rooms' headers, tags and all, and no player gets there.
        const bool is_spare = entrances[checked->room.id] < 0 && is_blank(checked->room);
        for (Problem problem : checked->problems) {
            if (is_spare && problem.rule.starts_with("tag-")) {
                problem.severity = Problem::warning;
                problem.degree = -1;
                problem.message += ". The room is not in use yet";
            }
            problems.push_back(std::move(problem));
        }
    }
    return problems;
}

Problems Checker::check(const Dungeon& dungeon) {
    // A want of keys belongs to the dungeon, whichever of its doors the row leads to.
    const auto key_of = [](const Problem& problem) {
        return Key(problem.rule, problem.rule == "too-few-keys" || problem.rule == "no-big-key" ? 0 : problem.room,
                   problem.identity);
    };
    if (!opened_degrees_) {
        std::map<Key, int> degrees;
        for (const Problem& problem : find_all(as_opened(dungeon))) degrees[key_of(problem)] = problem.degree;
        opened_degrees_ = std::move(degrees);
    }
    Problems problems = find_all(dungeon);
    for (Problem& problem : problems) {
        const auto before = opened_degrees_->find(key_of(problem));
        problem.inherited = before != opened_degrees_->end() && problem.degree <= before->second;
    }
    std::ranges::stable_sort(problems, {}, [](const Problem& problem) {
        return std::tuple(problem.inherited, problem.severity, problem.room);
    });
    return problems;
}

} // namespace diorama::dungeon
