// What the loaded editors read besides files: the clipboard, a journal's changes, and arguments with a syntax of their
// own. Only the commands named here are run, on a copy of an example, which is never saved.
#include "running_host.hpp"

#include <diorama/kit/json_text.hpp>

namespace diorama::fuzz {
namespace {

struct Bench {
    std::string_view plugin;
    std::string_view file;
    std::string_view contents; // if it is not an example
    std::string_view requests; // the seeds, as a list of {"command", "args"}
};

constexpr Bench rom_bench{"dungeon", "demo.sfc", "", R"([
    {"command": "dungeon.move", "args": {"room": "0x31", "things": ["object:0:1"], "dx": 1, "dy": 0}},
    {"command": "dungeon.set-name", "args": {"group": "rooms", "id": 49, "name": "Hall"}},
    {"command": "dungeon.playtest", "args": {"room": 49, "items": "sword,all", "hearts": 3, "input": "up+a:30,wait:2"}}])"};

constexpr Bench scene_bench{"prefab", "village/small.scene", R"({"version": 4, "gameObjects": [
    {"id": "a", "name": "A", "components": [{"type": "SpriteRenderer", "properties": {"zIndex": 1}}]},
    {"id": "b", "prefabId": "guard", "parentId": "a"},
    {"id": "c", "components": [{"type": "TilemapRenderer", "properties": {"chunks": {}}}]}]})",
                            R"([
    {"command": "prefab.set", "args": {"entity": "a,b", "component": "SpriteRenderer#1", "field": "zIndex", "value": 2}},
    {"command": "prefab.add-entity", "args": {"parent": "b", "position": [1, 2],
        "components": ["UIText", {"type": "Transform", "properties": {"localScale": {"x": 2}}}]}},
    {"command": "prefab.transform", "args": {"poses": {"a": {"position": [1, 2], "rotation": 9, "scale": [1, 2]}}}},
    {"command": "prefab.paint-tiles", "args": {"layer": "c", "sprite": "sprites/items.png#1", "cells": [[1, 2], [3, 4, "sprites/items.png#0"]]}}])"};

constexpr Bench prop_bench{"props", "ramp.prop", "", R"([
    {"command": "props.set-shape", "args": {"shapes": "0", "position": "1,2", "scale": [1, 2], "fill": "#c8a060"}},
    {"command": "props.add-polygon", "args": {"points": [[0, 0], [1, 0], [0, 1]], "outline": "none"}},
    {"command": "props.add-shapes", "args": {"json": [{"type": "group", "shapes": [{"type": "circle", "radius": 1}]}]}}])"};

constexpr Bench stage_bench{"sandbox", "small.stage", R"({"version": 1,
    "terrain": [{"id": "t", "points": [[-9, 0], [9, 0], [0, -2]]}], "zones": [{"id": "z"}],
    "objects": [{"id": "a", "prop": "crate", "position": [0, 1]}, {"id": "b", "stickman": "kid", "position": [2, 0]}],
    "joints": [{"id": "j", "type": "hinge", "a": {"object": "a"}, "b": {"object": "b", "limb": "head"}}],
    "rules": [{"id": "r", "when": {"type": "enter", "zone": "z"}, "then": {"type": "break", "target": "j"}}]})",
                            R"([
    {"command": "sandbox.set", "args": {"ids": "a,b", "field": "position.y", "value": 3}},
    {"command": "sandbox.set", "args": {"ids": "r", "field": "when.seconds", "value": 3}},
    {"command": "sandbox.add-rule", "args": {"when": {"type": "key", "key": "A"}, "then": {"type": "limp", "target": "b"}}},
    {"command": "sandbox.add-terrain", "args": {"points": [[0, 0], [1, 0], [0, 1]], "id": "hill"}},
    {"command": "sandbox.simulate", "args": {"steps": 2, "keys": "Space@1,Left@2"}}])"};

// In front, and as its file is.
host::OpenDocument& open_bench(const Bench& bench) {
    const Path path = scratch().path() / bench.plugin / bench.file;
    if (!exists(path)) test::write_bytes(path, bench.contents);
    host::OpenDocument& document = running_host().documents.open(path);
    running_host().documents.activate(&document);
    return document;
}

void require_to_reopen(host::OpenDocument& document) {
    // A ROM's edits are read back as they are made.
    if (document.kind_id == "dungeon") return;
    const std::optional<std::string> bytes = bytes_to_save(document);
    require(bytes.has_value(), "an edited document can be saved");
    host::OpenDocument reopened{.handle = document.handle, .path = document.path, .kind = document.kind};
    reopened.model_of(std::make_shared<host::Content>(*bytes));
}

void run_and_undo(const Bench& bench, const std::string& command, const JsonObject& arguments) {
    host::OpenDocument& document = open_bench(bench);
    const std::uint64_t revision = document.revision;
    const bool done = run_command(command, arguments).succeeded();
    require(done || !document.modified(), "a refusal leaves no edit");
    if (document.revision == revision) return;
    if (document.modified()) {
        require_to_reopen(document);
        running_host().history.travel(document.handle, false, 1);
    }
    require(bytes_to_save(document) == document.saved->bytes, "undo gives back every byte");
    run_command(fmt::format("{}.deselect", bench.plugin));
}

// Such text could name a prop or a picture outside the scratch folder.
bool may_name_outside(std::string_view text) {
    return std::ranges::any_of(std::array{"\"/", ":/", "..", "\\\\", "\\/", "\\u002", "\\u005"},
                               [&](std::string_view sign) { return text.find(sign) != std::string_view::npos; });
}

template <const Bench& bench>
void paste_anything(std::string_view input) {
    if (may_name_outside(input)) return;
    running_host().clipboard = input;
    run_and_undo(bench, fmt::format("{}.paste", bench.plugin), {});
}

template <const Bench& bench>
Inputs clipboard_seeds() {
    open_bench(bench);
    for (const char* verb : {"select-all", "copy", "deselect"})
        require(run_command(fmt::format("{}.{}", bench.plugin, verb)).succeeded(), "all can be copied");
    return {running_host().clipboard};
}

template <const Bench& bench>
void take_any_arguments(std::string_view input) {
    const auto request = unless_refused([&] { return parse_json(input); });
    const std::string id(request ? text_at(*request, "command") : "");
    const auto command = running_host().commands.all().find(id);
    if (!command || bench.requests.find('"' + id + '"') == std::string_view::npos || may_name_outside(input)) return;
    const Json* given = request->get_object().if_contains("args");
    if (!given || !given->is_object()) return;
    JsonObject arguments = given->get_object();
    for (const host::ParameterEntry& parameter : command->parameters)
        if (parameter.is_path()) arguments.erase(parameter.name);
    if (command->parameter("steps")) arguments["steps"] = 2;
    run_and_undo(bench, id, arguments);
}

template <const Bench& bench>
Inputs request_seeds() {
    running_host();
    const JsonText requests(bench.requests);
    Inputs seeds;
    for (const JsonNode request : requests.root()) seeds.emplace_back(request.source());
    return seeds;
}

template <const Bench& bench>
void apply_any_change(std::string_view input) {
    // A scene's change may write a sheet's metadata, at a path that it gives.
    if (input.starts_with('S') && input.find('/') != std::string_view::npos) return;
    host::OpenDocument& document = open_bench(bench);
    try {
        document.apply(input);
    } catch (const Error& refusal) {
        require_own_refusal(refusal.what(), input);
        if (document.kind_id != "dungeon")
            require(bytes_to_save(document) == document.saved->bytes, "a refused change changes nothing");
        return;
    }
    require_to_reopen(document);
    running_host().documents.reload(document, document.saved);
    running_host().jobs.finish_all(true);
}

template <const Bench& bench>
Inputs change_seeds() {
    Inputs seeds;
    const Json requests = parse_json(bench.requests);
    for (const Json& request : requests.as_array()) {
        host::OpenDocument& document = open_bench(bench);
        const host::Outcome outcome =
            run_command(std::string(text_at(request, "command")), request.at("args").as_object());
        if (!outcome.succeeded() && outcome.output.find("no-core") == std::string::npos) fail("{}", outcome.output);
        if (!document.modified()) continue;
        seeds.push_back(document.done.back()->changes.front()->forward);
        running_host().history.travel(document.handle, false, 1);
    }
    return seeds;
}

template <const Bench& bench>
void add_editor_targets(Targets& targets, const std::array<std::string_view, 3>& names) {
    targets.insert(targets.end(), {{names[0], paste_anything<bench>, clipboard_seeds<bench>},
                                   {names[1], take_any_arguments<bench>, request_seeds<bench>},
                                   {names[2], apply_any_change<bench>, change_seeds<bench>}});
}

} // namespace

Targets editor_targets() {
    Targets targets;
    add_editor_targets<rom_bench>(targets, {"paste_dungeon", "arguments_dungeon", "change_dungeon"});
    add_editor_targets<scene_bench>(targets, {"paste_prefab", "arguments_prefab", "change_prefab"});
    add_editor_targets<prop_bench>(targets, {"paste_props", "arguments_props", "change_props"});
    add_editor_targets<stage_bench>(targets, {"paste_sandbox", "arguments_sandbox", "change_sandbox"});
    return targets;
}

} // namespace diorama::fuzz
