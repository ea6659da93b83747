#include "sharing/steps.hpp"

#include "sharing/json.hpp"

#include <algorithm>

namespace diorama::dungeon {

namespace {

// Elements that two lists share. Runs are in order in both.
struct Run {
    std::ptrdiff_t before = 0, after = 0, count = 0;
};
using Runs = std::vector<Run>;

template <class Visit>
void visit_lists(Change& before, Change& after, Visit&& visit) {
    for (std::size_t i = 0; i < after.rooms.size(); ++i) {
        Room &old = before.rooms.at(i), &now = after.rooms[i];
        for (int list = 0; list < list_count; ++list) visit(old.lists[list], now.lists[list]);
        visit(old.items, now.items);
        visit(old.collision, now.collision);
    }
    for (auto& [id, layout] : after.layouts) visit(before.layouts.at(id), layout);
    for (auto& [id, overlay] : after.overlays) visit(before.overlays.at(id), overlay);
}

// Not always the longest: it looks only a little way ahead for each element.
template <class List>
Runs shared_runs(const List& before, const List& after) {
    constexpr std::ptrdiff_t reach = 32;
    const auto tails = std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend());
    const auto old_end = tails.first.base(), new_end = tails.second.base();
    Runs runs;
    auto old = before.begin();
    for (auto now = after.begin(); now != new_end;) {
        const auto limit = old + std::min(reach, old_end - old);
        const auto found = std::find(old, limit, *now);
        if (found == limit) {
            ++now;
            continue;
        }
        old = std::mismatch(found, old_end, now, new_end).first;
        runs.push_back({found - before.begin(), now - after.begin(), old - found});
        now += old - found;
    }
    if (old_end != before.end())
        runs.push_back({old_end - before.begin(), new_end - after.begin(), before.end() - old_end});
    return runs;
}

template <class List>
void append_elements(List& out, const List& from, std::ptrdiff_t first, std::ptrdiff_t last) {
    if constexpr (std::is_same_v<List, Collision>)
        for (; first != last; ++first) out.insert(out.end(), from.begin()[first]);
    else out.insert(out.end(), from.begin() + first, from.begin() + last);
}

// Takes the runs out of a list, and returns them as [index in the other list, index in this one, count].
template <class List>
JsonArray take_runs(List& list, const Runs& runs, std::ptrdiff_t Run::*here, std::ptrdiff_t Run::*there) {
    List rest;
    JsonArray taken;
    std::ptrdiff_t next = 0;
    for (const Run& run : runs) {
        append_elements(rest, list, next, run.*here);
        next = run.*here + run.count;
        taken.push_back(JsonArray{run.*there, run.*here, run.count});
    }
    append_elements(rest, list, next, std::ssize(list));
    list = std::move(rest);
    return taken;
}

template <class List>
void put_runs_back(List& list, const List& before, JsonNode runs) {
    List whole;
    std::ptrdiff_t next = 0;
    for (const JsonNode numbers : runs.array()) {
        std::vector<int> run;
        for (const JsonNode number : numbers.array()) run.push_back(integer_from(number.value(), 0, 0xFFFF));
        run.resize(3);
        const std::ptrdiff_t fresh = run[1] - std::ssize(whole);
        if (fresh < 0 || next + fresh > std::ssize(list) || run[0] + run[2] > std::ssize(before))
            numbers.fail("this run is not in the list");
        append_elements(whole, list, next, next + fresh);
        next += fresh;
        append_elements(whole, before, run[0], run[0] + run[2]);
    }
    append_elements(whole, list, next, std::ssize(list));
    list = std::move(whole);
}

std::string step_text(const Change& fresh, JsonArray kept) {
    JsonObject step;
    step["new"] = change_json(fresh);
    step["kept"] = std::move(kept);
    return to_json(step);
}

} // namespace

Step step_between(Change inverse, Change change) {
    JsonArray kept_forward, kept_backward;
    visit_lists(inverse, change, [&](auto& before, auto& after) {
        const Runs runs = shared_runs(before, after);
        kept_forward.emplace_back(take_runs(after, runs, &Run::after, &Run::before));
        kept_backward.emplace_back(take_runs(before, runs, &Run::before, &Run::after));
    });
    return {step_text(change, std::move(kept_forward)), step_text(inverse, std::move(kept_backward))};
}

Change change_of_step(JsonNode json, const Dungeon& dungeon) {
    Change change = change_from(json.at("new"));
    Change present = dungeon.present(change);
    const JsonNode kept = json.at("kept").array();
    auto runs = kept.begin();
    visit_lists(present, change, [&](const auto& before, auto& after) {
        if (runs == kept.end()) kept.fail("a list is missing");
        put_runs_back(after, before, *runs);
        ++runs;
    });
    return change;
}

} // namespace diorama::dungeon
