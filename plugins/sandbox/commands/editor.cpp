#include "editor.hpp"
#include "doubts.hpp"
#include "stickman_editor.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/wording.hpp>

namespace diorama::sandbox {
namespace {

// The rest of a larger selection follows when the change is made.
constexpr std::size_t most_previewed = 2500;

std::string topic_of(std::string_view event_name) { return fmt::format("sandbox.{}", event_name); }

std::optional<std::string> bytes_if_any(const Path& path) {
    std::error_code unreadable;
    return std::filesystem::is_regular_file(path, unreadable) ? std::optional(read_file(path)) : std::nullopt;
}

// A line of text that was never saved would tell the user nothing, but the field does.
std::optional<StageText::Touched> change_stage(StageText& text, std::string_view change) {
    try {
        return text.apply(change);
    } catch (const Error& failure) {
        const std::string_view message = failure.what();
        const std::string_view cause = without_place(message);
        const std::string_view place = message.substr(0, message.size() - cause.size());
        if (!place.ends_with("): ")) fail("{}", cause);
        const std::string_view field = place.substr(place.find_last_of("(.") + 1);
        fail("Cannot set {}: {}", field.substr(0, field.find_first_of("[)")), cause);
    }
}

} // namespace

StageEditor::StageEditor(Library& library, Document document, const Path& path, std::string_view bytes)
    : library_(library), document_(document), folder_(path.parent_path()), text_(JsonText(bytes)) {
    warn_of(path, doubts());
}

void StageEditor::apply(std::string_view change) {
    stills_.forget(change_stage(text_, change));
    if (player_) stop();
    forget_suggestion();
    corner.reset();
    const std::size_t selected_before = selected_.size();
    selected_.remove_if([&](const std::string& id) { return !stage().find(id); });
    place_selection();
    if (selected_.size() != selected_before) document_.announce_selection();
}

std::string StageEditor::write(const Path& path, JsonObject&) {
    const Path folder = path.parent_path();
    if (folder == folder_) return text_.text().bytes();
    StageEdit edit(text_);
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
    return spliced(text_.text().bytes(), decode_splices(edit.finish().forward));
}

Json StageEditor::selection() const {
    JsonArray things;
    for (const std::string& id : selected_.keys())
        things.push_back(JsonObject{{"id", id}, {"kind", name_of(kind_names, stage().find(id)->kind)}});
    return things;
}

void StageEditor::refresh() {
    stills_.forget();
    recheck(document_);
    redraw();
}

StageEdit StageEditor::begin_edit() const {
    if (player_) fail("Stop playing to change the stage");
    return StageEdit(text_);
}

void StageEditor::commit(StageEdit& edit) const {
    if (const TextChange change = edit.finish()) document_.edit(change.forward, change.inverse);
}

void StageEditor::place_selection() {
    selected_places_.clear();
    for (const std::string& id : selected_.keys()) selected_places_.push_back(stage().places.at(id));
}

void StageEditor::select(const Ids& ids) {
    Selection<std::string> chosen;
    for (const std::string& id : ids)
        if (stage().find(id)) chosen.add(id);
    watched_spawn_.reset();
    if (chosen == selected_) return;
    selected_ = std::move(chosen);
    place_selection();
    corner.reset();
    outline_follows = true;
    rule_list_follows = true;
    document_.announce_selection();
    redraw();
}

Box StageEditor::bounds_of(const Ids& ids) {
    Box bounds;
    const auto shown = stills_.with(ids);
    for (const std::string& id : ids) bounds.add(shown->bounds(id));
    return bounds;
}

void StageEditor::set_mode(Mode wanted) {
    if (wanted == mode()) return;
    if (wanted == Mode::play) {
        player_ = std::make_unique<Player>(still().scene);
        trails = Trails(scene());
        watched_spawn_.reset();
        clock = -1;
    } else {
        latest_take_ = take();
        if (player_) stopping_.emplace_back(std::move(player_))->abandon();
        mode_ = wanted;
    }
    std::erase_if(stopping_, [](const auto& player) { return !player->busy(); });
    set_tool(Tool::none);
    post_event("sandbox.mode", JsonObject{{"document", document_.handle()}, {"mode", name_of(mode_names, wanted)}});
    redraw();
}

void StageEditor::watch(int actor) {
    if (actor < std::ssize(stage().objects)) return select({stage().objects[actor].id});
    select({});
    watched_spawn_ = actor;
    redraw();
}

const Figure* StageEditor::watched() const {
    if (!player_) return nullptr;
    std::optional<int> actor = watched_spawn_;
    if (selected_places_.size() == 1 && selected_places_[0].kind == Kind::object)
        actor = static_cast<int>(selected_places_[0].index);
    if (!actor) return nullptr;
    const std::vector<Figure>& figures = player_->frame().figures;
    const auto figure = std::ranges::find(figures, *actor, &Figure::actor);
    return figure == figures.end() ? nullptr : &*figure;
}

bool StageEditor::events_are_heard() {
    return std::ranges::any_of(event_names, [](std::string_view name) { return is_heard(topic_of(name)); });
}

std::vector<Player::Happening> StageEditor::publish_events(std::size_t most) {
    std::vector<Player::Happening> events = player_->take_events(most);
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

void StageEditor::suggest(FieldChange change) {
    change.ids.resize(std::min(change.ids.size(), most_previewed));
    suggestion_renewed_ = true;
    if (change == suggestion_) return;
    if (!suggestion_ || suggestion_->ids != change.ids) excerpt_.emplace(text_, change.ids, folder_);
    suggestion_ = change;
    redraw();
    try {
        suggested_.emplace(library_.scene(excerpt_->changed(stage(), change), folder_, Library::Detail::drawn));
    } catch (const Error&) {
        // A value out of range is explained if it is committed.
        suggested_.reset();
    }
}

void StageEditor::forget_suggestion() {
    suggestion_.reset();
    suggested_.reset();
    excerpt_.reset();
}

const Still* StageEditor::take_suggestion() {
    if (!std::exchange(suggestion_renewed_, false)) forget_suggestion();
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
                       .size_limit = stage_byte_limit,
                       .open =
                           [&library](Document document, const Path& path, std::string_view bytes) {
                               return std::make_unique<StageEditor>(library, document, path, bytes);
                           },
                       .blank = [](std::string_view) { return blank_stage(); },
                       .join = join_splices});

    subscribe("props.changed", [&library](std::string_view, const Json& payload) {
        library.forget_prop(std::string(text_at(payload, "id")));
        refresh_all_stages();
    });
    subscribe("document.saved", [&library](std::string_view, const Json& payload) {
        if (text_at(payload, "kind") != stickman_kind) return;
        library.forget_stickmen();
        library.list_stickman(text_at(payload, "path"));
        refresh_all_stages();
    });
    subscribe("assets.changed", [&library](std::string_view, const Json& payload) {
        const auto matters = [](const Json& path) {
            const Path changed(text_of(path));
            return !changed.has_extension() || has_extension(changed, ".stickman");
        };
        if (std::ranges::none_of(payload.at("paths").as_array(), matters)) return;
        library.forget_stickmen();
        refresh_all_stages();
    });
}

} // namespace diorama::sandbox
