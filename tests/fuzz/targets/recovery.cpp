// An input describes what a dead run left. Its records name files by number, so all of them are in the scratch folder.
#include "running_host.hpp"

#include "core/recovery.hpp"

#include <diorama/kit/json_text.hpp>

namespace diorama::fuzz {
namespace {

constexpr std::string_view left_stage = R"({"version": 1})";
constexpr std::array<std::string_view, 5> left_files{"left/a.stage", "left/b.stage", "left/changed.stage",
                                                     "left/gone.stage", "left"};

std::string journal_of(JsonNode records) {
    std::string journal(host::journal_signature);
    for (const JsonNode given : records) {
        const auto number = [](JsonNode node) { return static_cast<std::uint64_t>(node.integer_or(0)); };
        const std::string path = scratch() / left_files[number(given["file"]) % left_files.size()];
        host::JournalRecord record{
            static_cast<host::JournalRecord::Type>(number(given["type"])), number(given["document"]),
            host::Content(std::string(given["held"].text_or(left_stage))).hash(), path, given["kind"].text_or("stage")};
        if (record.type == host::JournalRecord::Type::copy) record.text = given["copy"].text_or(left_stage);
        for (const JsonNode change : given["changes"])
            record.changes.push_back({number(change["of"]), change["forward"].text_or(), change["inverse"].text_or()});
        append_record(journal, record);
    }
    return journal;
}

std::size_t edits_on_offer() {
    std::size_t edits = 0;
    for (const host::LostRun& run : host::find_lost_runs())
        for (const host::LostDocument& document : run.documents) edits += document.edits;
    return edits;
}

void recover_anything(std::string_view input) {
    close_documents();
    const Path run = host::runs_folder() / "1-1";
    std::filesystem::remove_all(run);
    std::size_t leave_out = 0;
    const auto leave_run = [&] {
        const JsonText text(input);
        leave_out = static_cast<std::size_t>(text.root()["leaveOut"].integer_or(0));
        const std::string journal = journal_of(text.root()["records"]);
        test::write_bytes(run / "journal", journal.substr(0, journal.size() - text.root()["torn"].integer_or(0) % 16));
        test::write_bytes(run / "replaying", text.root()["replaying"].text_or());
        test::write_bytes(host::copy_of_base(run, host::Content(std::string(left_stage)).hash()),
                          text.root()["copy"].text_or(left_stage));
    };
    if (!accepted(leave_run)) return;

    const std::size_t offered = edits_on_offer();
    const auto result = unless_refused([&] { return host::restore_run("1-1", leave_out); });
    require(result || offered == 0, "what is offered can be restored");
    if (!result) return;
    parse_json(to_json(*result));
    std::size_t restored = 0;
    for (const diorama_document handle : running_host().documents.handles()) {
        host::OpenDocument& document = running_host().documents.get(handle);
        restored += document.done.size();
        require(bytes_to_save(document).has_value(), "a restored document can be saved");
        if (document.modified()) accepted([&] { running_host().history.travel(document.handle, false, 1); });
    }
    const std::size_t kept = edits_on_offer();
    require(restored + kept <= offered, "no edit is offered twice");
    require(restored + kept == offered || leave_out != 0 || !result->at("notes").as_array().empty(),
            "no edit is lost in silence");
    require(read_file(scratch() / left_files[0]) == left_stage && !exists(scratch().path() / left_files[3]),
            "recovery writes no document");
    close_documents();
    running_host().journal.stop(false);
}

Inputs recovery_seeds() {
    for (const int index : {0, 1, 2}) scratch().write(left_files[index], index == 2 ? "{}" : left_stage);
    const auto step = [](std::initializer_list<int> documents) {
        const TextChange change = encode_splices(left_stage, {{1, 0, " "}});
        JsonArray changes;
        for (const int document : documents)
            changes.push_back(JsonObject{{"of", document}, {"forward", change.forward}, {"inverse", change.inverse}});
        return JsonObject{{"type", 2}, {"changes", changes}};
    };
    const auto note = [](int type, int document) {
        return JsonObject{
            {"type", type}, {"document", document}, {"file", document}, {"kind", "stage"}, {"held", left_stage}};
    };
    return {to_json(JsonObject{{"records", JsonArray{note(1, 2), note(5, 0), step({2}), step({2}), step({2})}},
                               {"copy", ""}}),
            to_json(JsonObject{{"records", JsonArray{note(1, 0), step({0}), note(1, 1), step({0, 1}), note(4, 1)}}}),
            to_json(JsonObject{{"records", JsonArray{note(1, 2), note(1, 3), step({2, 3}), step({3}), note(3, 2)}},
                               {"replaying", "\n2.\n3"},
                               {"leaveOut", 0},
                               {"torn", 0},
                               {"copy", left_stage}})};
}

} // namespace

Targets recovery_targets() { return {{"recovery", recover_anything, recovery_seeds}}; }

} // namespace diorama::fuzz
