#include "commands/editor.hpp"

#include "commands/arguments.hpp"
#include "model/fields.hpp"
#include "sharing/json.hpp"
#include "sharing/steps.hpp"
#include "storage/save.hpp"
#include "storage/source.hpp"

#include <diorama/kit/files.hpp>

namespace diorama::dungeon {

namespace {

// A note without its address, which may differ from one save to the next.
std::string gist_of(const std::string& note) { return note.substr(0, note.find(" to 0x")); }

} // namespace

DungeonEditor::DungeonEditor(Document document, const Path& path, std::string_view bytes)
    : document_(document), path_(path), dungeon_(bytes), project_bytes_(project_bytes(path)),
      stored_project_(read_project(path)), project_(stored_project_) {
    // Start where the game does.
    if (const int first = dungeon_.globals().entrances.front().room; first < room_count) show_room(first);
}

void DungeonEditor::apply(std::string_view change) {
    const JsonText text(change);
    const JsonNode json = text.root();
    if (const JsonNode given = json["name"]) {
        const std::pair<std::string, int> what(json.at("group").text(), integer_from(json.at("id").value(), 0, 0xFFFF));
        const std::string name(given.text());
        if (name == stored_project_.name(what.first, what.second)) unsaved_names_.erase(what);
        else unsaved_names_[what] = name;
        project_.set_name(what.first, what.second, name);
        return;
    }
    const Change whole = change_of_step(json, dungeon_);
    if (selected_.empty()) return dungeon_.apply(whole);
    const Room before = dungeon_.room_at(place_);
    dungeon_.apply(whole);
    // Where a list has changed its length, an index may now mean another thing.
    const Room after = dungeon_.room_at(place_);
    const auto count = [](const Room& room, Thing thing) {
        std::size_t size = 0;
        visit_peers(room, thing, [&](const auto& peers) { size = peers.size(); });
        return size;
    };
    Things kept = selected_.keys();
    std::erase_if(kept, [&](Thing thing) { return count(before, thing) != count(after, thing); });
    select(kept);
}

std::string DungeonEditor::write(const Path& path, JsonObject& report) {
    reload_project();
    require_room_for_names(path, unsaved_names_);
    SavedFile saved = save_file(dungeon_, project_);
    // Each save starts from the ROM as opened, so it would repeat what the one before it said.
    JsonArray& notes = report["notes"].emplace_array();
    planned_notes_.clear();
    for (const std::string& note : saved.notes) {
        if (!saved_notes_.contains(gist_of(note)) && !told_.contains(gist_of(note))) notes.emplace_back(note);
        planned_notes_.insert(gist_of(note));
    }
    JsonArray& ranges = report["ranges"].emplace_array();
    for (const Range range : saved.written)
        ranges.push_back(JsonObject{
            {"from", number_text(range.begin, 6)}, {"to", number_text(range.end - 1, 6)}, {"size", range.size()}});
    return std::move(saved.bytes);
}

void DungeonEditor::on_saving(const Path& path) {
    naming_errors("Your names are not saved. Save again after this is fixed", [&] {
        carry_project(path_, path);
        write_names(path, unsaved_names_);
    });
    unsaved_names_.clear();
    read_project_of(path);
}

void DungeonEditor::on_saved() {
    saved_notes_ = planned_notes_;
    new_warnings_.clear();
    reload_project();
}

Json DungeonEditor::selection() const {
    return JsonObject{{place_option(place_), place_.number}, {"things", things_json(selected_.keys())}};
}

void DungeonEditor::reload_project() {
    if (document_) path_ = document_.path();
    if (project_bytes(path_) != project_bytes_) read_project_of(path_);
}

void DungeonEditor::read_project_of(const Path& rom) {
    std::optional<std::string> bytes = project_bytes(rom);
    stored_project_ = read_project(rom);
    project_bytes_ = std::move(bytes);
    project_ = renamed(stored_project_, unsaved_names_);
}

const std::vector<Meter>& DungeonEditor::space() {
    if (space_revision_ == dungeon_.revisions().any) return space_;
    space_revision_ = dungeon_.revisions().any;
    space_ = space_meters(dungeon_, project_);
    return space_;
}

void DungeonEditor::show(Place place) {
    if (place == place_) return;
    place_ = place;
    paste_at.reset();
    if (place.type == Place::room) room_ = place.number;
    select({});
}

void DungeonEditor::select(const Things& things) {
    if (things == selected_.keys()) return;
    selected_.set(things);
    document_.announce_selection();
}

bool DungeonEditor::commit(Change change, bool force) {
    Change inverse = dungeon_.trim_and_invert(change);
    if (change == Change{}) return false;
    reload_project();
    const std::vector<std::string> warnings = (force ? check_storable : check_change)(dungeon_, change, project_);
    const Step step = step_between(std::move(inverse), std::move(change));
    document_.edit(step.forward, step.backward);
    for (const std::string& warning : warnings)
        if (warned_.insert(gist_of(warning)).second) new_warnings_.push_back(warning);
    return true;
}

std::vector<std::string> DungeonEditor::take_warnings() {
    for (const std::string& warning : new_warnings_) told_.insert(gist_of(warning));
    return std::exchange(new_warnings_, {});
}

bool DungeonEditor::rename(std::string_view group, int id, std::string_view name) {
    reload_project();
    const std::string_view old = project_.name(group, id);
    if (name == old) return false;
    const auto change_to = [&](std::string_view text) {
        return to_json(JsonObject{{"group", group}, {"id", id}, {"name", text}});
    };
    document_.edit(change_to(name), change_to(old));
    return true;
}

} // namespace diorama::dungeon
