#include "commands.hpp"
#include "edit_command.hpp"
#include "sources.hpp"

#include "model/painting.hpp"

#include <diorama/cpp/services.hpp>
#include <diorama/kit/parallel.hpp>

namespace diorama::props {
namespace {

Parameter folder_parameter() {
    return {"folder", Type::path, "The project's folder if absent, or else the current one.", positional};
}

Path folder_argument(const Call& call) {
    Path folder = call.has("folder") ? call.path("folder") : project_folder();
    if (folder.empty()) folder = std::filesystem::current_path();
    if (!std::filesystem::is_directory(folder)) fail("{} is not a folder", folder.string());
    return std::filesystem::canonical(folder);
}

JsonArray logged_warnings(const Catalogue& catalogue) {
    JsonArray warnings;
    for (const FileWarning& warning : catalogue.warnings) {
        log_message(Level::warning, warning.message);
        warnings.push_back(
            JsonObject{{"path", warning.path}, {"message", warning.message}, {"skipped", warning.skipped}});
    }
    return warnings;
}

JsonObject describe(const Entry& entry, bool with_payload) {
    JsonObject json{{"id", entry.id},
                    {"name", entry.name},
                    {"material", entry.prop.material->id},
                    {"label", entry.prop.material->label},
                    {"custom", entry.custom},
                    {"path", entry.custom ? Json(entry.id) : Json()}};
    if (!with_payload) return json;
    const Analysis analysis = Analysis::of(figures_of(entry.prop));
    if (analysis.error.empty()) json["payload"] = payload_of(analysis.body, material_of(entry.prop));
    else json["error"] = analysis.error;
    return json;
}

Json list_props(Call& call) {
    return finish_in_background(
        "Listing props", [folder = folder_argument(call), with_payload = call.flag("payload")](Progress) {
            const Catalogue catalogue = Library::scan(folder);
            JsonArray props(catalogue.entries.size());
            parallel_for(props.size(),
                         [&](std::size_t i, std::size_t) { props[i] = describe(*catalogue.entries[i], with_payload); });
            return JsonObject{{"props", std::move(props)}, {"warnings", logged_warnings(catalogue)}};
        });
}

Json flatten_prop(Call& call) {
    return finish_in_background("Flattening",
                                [entry = prop_argument(call), scale = pair_argument(call, "scale")](Progress) {
                                    try {
                                        const Body body = flatten(entry->prop, scale);
                                        for (const Omission& omission : body.omissions)
                                            log_message(Level::warning, entry->id + ": " + omission.message);
                                        return payload_of(body, material_of(entry->prop));
                                    } catch (const Error& error) {
                                        fail("{}: {}", entry->id, error.what());
                                    }
                                });
}

Json write_thumbnail(Call& call) {
    const Path out = output_argument(call, ".png");
    const int side = call.integer("size", 8, 4096);
    return finish_in_background("Drawing a thumbnail", [out, side, entry = prop_argument(call)](Progress) {
        write_file(out, encode_png(paint_thumbnail(entry->prop, side)), DIORAMA_WRITE_QUICK);
        return JsonObject{{"out", out.string()}, {"size", side}};
    });
}

Json update_thumbnails(Library& library, Call& call) {
    return finish_in_background("Caching thumbnails", [&library, folder = folder_argument(call)](Progress progress) {
        const Catalogue catalogue = Library::scan(folder);
        const auto tally = library.store_thumbnails(catalogue, progress);
        const ThumbnailStore store = Library::store_for(catalogue);
        JsonArray files;
        for (const SharedEntry& entry : catalogue.entries)
            files.push_back(JsonObject{{"id", entry->id}, {"png", store.file_of(*entry).string()}});
        return JsonObject{{"drawn", tally.drawn},
                          {"purged", tally.purged},
                          {"thumbnails", std::move(files)},
                          {"warnings", logged_warnings(catalogue)}};
    });
}

Json check_prop(Call& call) {
    JsonArray problems = run_checks(call.document());
    if (std::ranges::any_of(problems, [](const Json& problem) { return text_at(problem, "severity") == "error"; }))
        call.found_errors();
    return JsonObject{{"problems", std::move(problems)}};
}

} // namespace

void add_library_commands(Library& library) {
    add_command({.id = "props.list",
                 .title = "List Props",
                 .help = "Lists the built-in props and the .prop files below a folder.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {folder_parameter(), {"payload", Type::boolean, "Flattens each of them too."}},
                 .run = list_props});
    add_command({.id = "props.refresh",
                 .title = "Refresh Props",
                 .help = "Reads the library's files again.",
                 .icon = "refresh",
                 .run = [&library](Call&) {
                     library.refresh();
                     return Json();
                 }});
    add_command({.id = "props.flatten",
                 .title = "Flatten Prop",
                 .help = "Gives a prop's convex collision pieces, area and mass.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {prop_parameter(),
                                pair_parameter("scale", "That of an instance, negative to mirror", 0, "[1, 1]")},
                 .run = flatten_prop});
    add_command({.id = "props.thumbnail",
                 .title = "Write Prop Thumbnail",
                 .help = "Draws a prop on a transparent square.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {prop_parameter(),
                                {"out", Type::output_path, "The PNG to write.", required, "", ".png"},
                                {"size", Type::integer, "Its side in pixels.", 0, std::to_string(thumbnail_side)}},
                 .run = write_thumbnail});
    add_command({.id = "props.thumbnails",
                 .title = "Cache Prop Thumbnails",
                 .help = "Brings the cached thumbnails of a folder's props up to date, and purges old ones.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {folder_parameter()},
                 .run = [&library](Call& call) { return update_thumbnails(library, call); }});
    add_command({.id = "props.check",
                 .title = "Check Prop",
                 .help = "Reports shapes that are too thin to collide, and what other plugins find.",
                 .kinds = prop_kind,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = check_prop});
}

} // namespace diorama::props
