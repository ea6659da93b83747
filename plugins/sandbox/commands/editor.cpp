#include "editor.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

std::string topic_of(std::string_view event_name) { return fmt::format("sandbox.{}", event_name); }

std::optional<std::string> bytes_if_any(const Path& path) {
    std::error_code unreadable;
    return std::filesystem::is_regular_file(path, unreadable) ? std::optional(read_file(path)) : std::nullopt;
}

} // namespace

StageEditor::StageEditor(Library& library, Document document, const Path& path, std::string_view bytes)
    : library_(library), document_(document), folder_(path.parent_path()), text_(bytes), stage_(read_stage(text_)) {}

void StageEditor::apply(std::string_view change) {
    JsonText text = text_.changed(change);
    stage_ = read_stage(text);
    text_ = std::move(text);
    if (player_) stop();
    still_.reset();
    suggested_.reset();
    suggestion_.reset();
    corner.reset();
    select(selected_.keys());
}

std::string StageEditor::write(const Path& path, JsonObject&) {
    const Path folder = path.parent_path();
    if (folder == folder_) return std::string(text_.bytes());
    StageEdit edit(text_, stage_);
    std::map<std::string_view, std::string> rebased;
    edit.change_sources([&](std::string_view source, bool stickman) {
        const auto [known, is_new] = rebased.emplace(source, source);
        if (!is_new || is_built_in(source, stickman)) return known->second;
        // A path stays as it is if its file is missing, or if the other folder has a copy.
        const std::string here = absolute_source(source, stickman, folder_);
        const std::optional<std::string> bytes = bytes_if_any(here);
        if (bytes && bytes != bytes_if_any(absolute_source(source, stickman, folder)))
            known->second = relative_source(here, stickman, folder);
        return known->second;
    });
    const TextChange change = edit.change();
    return std::string((change ? text_.changed(change.forward) : text_).bytes());
}

Json StageEditor::selection() const {
    JsonArray things;
    for (const std::string& id : selected_.keys())
        things.push_back(JsonObject{{"id", id}, {"kind", name_of(kind_names, stage_.find(id)->kind)}});
    return things;
}

const Still& StageEditor::still() { return still_ ? *still_ : still_.emplace(library_.scene(stage_, folder_)); }

void StageEditor::refresh() {
    still_.reset();
    recheck(document_);
    redraw();
}

StageEdit StageEditor::begin_edit() const {
    if (player_) fail("Stop playing to change the stage");
    return {text_, stage_};
}

void StageEditor::commit(StageEdit& edit) const {
    if (const TextChange change = edit.change()) document_.edit(change.forward, change.inverse);
}

void StageEditor::select(const Ids& ids) {
    Selection<std::string> chosen;
    for (const std::string& id : ids)
        if (stage_.find(id)) chosen.add(id);
    if (chosen == selected_) return;
    selected_ = std::move(chosen);
    corner.reset();
    outline_follows = true;
    document_.announce_selection();
    redraw();
}

Box StageEditor::bounds_of(const Ids& ids) {
    Box bounds;
    for (const std::string& id : ids)
        if (const Place* place = stage_.find(id)) bounds.add(sandbox::bounds_of(scene(), still().frame, *place));
    return bounds;
}

void StageEditor::set_mode(Mode wanted) {
    if (wanted == mode()) return;
    if (wanted == Mode::play) {
        player_ = std::make_unique<Player>(still().scene);
        clock = -1;
    } else {
        if (player_) stopping_.emplace_back(std::move(player_))->abandon();
        mode_ = wanted;
    }
    std::erase_if(stopping_, [](const auto& player) { return !player->busy(); });
    set_tool(Tool::none);
    post_event("sandbox.mode", JsonObject{{"document", document_.handle()}, {"mode", name_of(mode_names, wanted)}});
    redraw();
}

bool StageEditor::events_are_heard() {
    return std::ranges::any_of(event_names, [](std::string_view name) { return is_heard(topic_of(name)); });
}

std::vector<Player::Happening> StageEditor::publish_events() {
    std::vector<Player::Happening> events = player_->take_events();
    for (const Player::Happening& event : events) {
        const std::string topic = topic_of(name_of(event_names, event.type));
        if (!is_heard(topic)) continue;
        const std::string payload = fmt::format("{{\"document\":{},{}", document_.handle(), event.text.substr(1));
        abi::tables.events->post(abi::str(topic), abi::str(payload));
    }
    return events;
}

void StageEditor::set_tool(Tool tool) {
    tool_ = tool;
    gesture = {};
    corner.reset();
    if (tool != Tool::none) gizmo.tool = GizmoTool::other;
    else if (gizmo.tool == GizmoTool::other) gizmo.tool = GizmoTool::select;
    redraw();
}

void StageEditor::start_placing(const std::string& source, bool stickman) {
    placing = {.source = source, .is_stickman = stickman};
    set_tool(Tool::place);
}

void StageEditor::suggest(const FieldChange& change) {
    suggestion_renewed_ = true;
    if (change == suggestion_) return;
    suggestion_ = change;
    redraw();
    try {
        StageEdit edit(text_, stage_);
        for (const std::string& id : change.ids.empty() ? Ids{""} : change.ids)
            edit.set(id, change.field, change.value);
        const TextChange made = edit.change();
        suggested_.emplace(
            library_.scene(read_stage(made ? text_.changed(made.forward) : text_), folder_, Library::Detail::drawn));
    } catch (const Error&) {
        // A value out of range is explained if it is committed.
        suggested_.reset();
    }
}

const Still* StageEditor::take_suggestion() {
    if (!std::exchange(suggestion_renewed_, false)) {
        suggestion_.reset();
        suggested_.reset();
    }
    return suggested_ ? &*suggested_ : nullptr;
}

void refresh_all_stages() {
    for (const Document document : Document::all())
        if (auto* editor = document.find_editor<StageEditor>()) editor->refresh();
}

void add_stage_kind(Library& library) {
    add_document_kind({.id = stage_kind,
                       .title = "Stage",
                       .icon = "gamepad",
                       .extensions = ".stage",
                       .open =
                           [&library](Document document, const Path& path, std::string_view bytes) {
                               return std::make_unique<StageEditor>(library, document, path, bytes);
                           },
                       .blank = [](std::string_view) { return blank_stage(); }});
    add_asset_kind({"stickman", "Stickman", "male", ".stickman"});

    subscribe("props.changed", [&library](std::string_view, const Json& payload) {
        library.forget_prop(std::string(text_at(payload, "id")));
        refresh_all_stages();
    });
    subscribe("assets.changed", [&library](std::string_view, const Json& payload) {
        const auto matters = [](const Json& path) {
            const std::string extension = lower_case(Path(text_of(path)).extension().string());
            return extension.empty() || extension == ".stickman";
        };
        if (std::ranges::none_of(payload.at("paths").as_array(), matters)) return;
        library.forget_stickmen();
        refresh_all_stages();
    });
}

} // namespace diorama::sandbox
