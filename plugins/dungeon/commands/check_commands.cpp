#include "commands/check_commands.hpp"

#include "checks/checker.hpp"
#include "commands/arguments.hpp"

#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

namespace diorama::dungeon {
namespace {

JsonArray problems_json(const Problems& problems) {
    JsonArray rows;
    for (const Problem& problem : problems) {
        JsonObject place{{"room", problem.room}};
        if (problem.thing) place["thing"] = thing_text(*problem.thing);
        JsonObject row{{"severity", problem.severity == Problem::error ? "error" : "warning"},
                       {"where", place_text({Place::room, problem.room})},
                       {"message", problem.message},
                       {"rule", problem.rule},
                       {"room", problem.room},
                       {"thing", problem.thing ? place["thing"] : Json()},
                       {"inherited", problem.inherited}};
        row["go"] = JsonObject{{"command", "dungeon.show"}, {"args", std::move(place)}};
        rows.push_back(std::move(row));
    }
    return rows;
}

// Shared by the main thread and the job.
class SharedChecks {
public:
    struct Answer {
        std::optional<std::uint64_t> revision;
        JsonArray rows;
    };

    void update(const Dungeon& dungeon) {
        // A command may find the job at work, and must be cancellable while it waits.
        std::unique_lock checking(checker_lock_, std::defer_lock);
        for (; !checking.try_lock(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) checkpoint(0, 1);
        if (answer()->revision >= dungeon.revisions().any) return;
        auto fresh = std::make_shared<Answer>(Answer{dungeon.revisions().any, problems_json(checker_.check(dungeon))});
        const std::scoped_lock publishing(answer_lock_);
        answer_ = std::move(fresh);
    }
    // Never waits for a check.
    std::shared_ptr<const Answer> answer() {
        const std::scoped_lock reading(answer_lock_);
        return answer_;
    }

private:
    std::mutex checker_lock_;
    std::mutex answer_lock_;
    Checker checker_;
    std::shared_ptr<const Answer> answer_ = std::make_shared<Answer>();
};

struct CheckState {
    SharedChecks checks;
    std::optional<std::uint64_t> started_for;
    Owned job, asked_job; // last, so that they end before what they use
};

std::function<Json(Progress)> checking(CheckState& state, const Dungeon& dungeon) {
    return [checks = &state.checks, dungeon](Progress) {
        checks->update(dungeon);
        return Json();
    };
}

JsonArray current_problems(Document document, bool thorough) {
    auto& editor = document.editor<DungeonEditor>();
    auto& state = editor.state<CheckState>();
    const Dungeon& dungeon = editor.dungeon();
    if (thorough) {
        state.checks.update(dungeon);
    } else if (state.started_for != dungeon.revisions().any) {
        state.started_for = dungeon.revisions().any;
        state.job = Owned(start_job(
            {"Checking the dungeon", DIORAMA_JOB_QUIET, checking(state, dungeon), [document] { recheck(document); }}));
    }
    return state.checks.answer()->rows;
}

Json run_check_command(Call& call) {
    JsonArray problems;
    for (Json& problem : run_checks(call.document())) {
        JsonObject& row = problem.as_object();
        // Another plugin's problem may name its room only as the place to go to.
        boost::json::error_code absent;
        if (const Json* room = problem.find_pointer("/go/args/room", absent)) row.emplace("room", Json(*room));
        row.erase("go"); // without it, a terminal shows the rows as a table
        if (call.has("room") && (!row.contains("room") || row.at("room") != call.integer("room", 0, room_count - 1)))
            continue;
        if (call.flag("new") && row.contains("inherited") && row.at("inherited") == true) continue;
        problems.push_back(std::move(problem));
    }
    checkpoint(1, 1); // the host lists a cancelled check as a failed one
    const std::size_t errors =
        std::ranges::count(problems, "error", [](const Json& row) { return text_at(row, "severity"); });
    const std::size_t warnings = problems.size() - errors;
    if (errors > 0) call.found_errors();
    if (!problems.empty()) show_panel("diorama.problems");
    const std::string message =
        problems.empty() ? "No problems" : counted(errors, "error") + " and " + counted(warnings, "warning");
    return JsonObject{
        {"problems", std::move(problems)}, {"errors", errors}, {"warnings", warnings}, {"message", message}};
}

// Checks run on the main thread, so the slow part is done first, and dungeon.check finds it ready.
Json check_in_background(Call& call) {
    auto& editor = call.editor<DungeonEditor>();
    auto& state = editor.state<CheckState>();
    state.asked_job = Owned(start_job({"Checking the dungeon", 0, checking(state, editor.dungeon()),
                                       [document = call.document()] { post_command("dungeon.check", document); }}));
    return {};
}

} // namespace

std::vector<std::string> problems_of(DungeonEditor& editor, Thing thing) {
    const auto answer = editor.state<CheckState>().checks.answer();
    std::vector<std::string> messages;
    if (answer->revision != editor.dungeon().revisions().any) return messages;
    const std::string name = thing_text(thing);
    for (const Json& row : answer->rows)
        if (row.at("room") == editor.room() && row.at("thing") == name.c_str())
            messages.emplace_back(text_at(row, "message"));
    return messages;
}

void add_checks() {
    add_check({"Dungeon", document_kind, current_problems});
    add_command({.id = "dungeon.check",
                 .title = "Check Dungeon",
                 .help = "Lists what would crash the game, corrupt it or spoil a room. Exits 1 if there are errors.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {id_parameter("room", "Only this room's problems"),
                                {"new", Type::boolean, "Leave out those that the ROM had when it was opened"}},
                 .run = run_check_command});
    add_command({.id = "dungeon.start-check",
                 .title = "Check Dungeon",
                 .help = "Looks in the background for what would crash the game, corrupt it or spoil a room.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_WINDOW,
                 .menus = "Dungeon:3",
                 .icon = "check-circle",
                 .run = check_in_background});
}

} // namespace diorama::dungeon
