#include "commands.hpp"
#include "edit_command.hpp"
#include "sources.hpp"

#include "model/painting.hpp"

#include <diorama/cpp/services.hpp>
#include <diorama/kit/apart.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/parallel.hpp>
#include <diorama/kit/progress.hpp>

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
    for (const SharedListing& listing : catalogue.warned) {
        log_message(Level::warning, listing->warning);
        warnings.push_back(JsonObject{
            {"path", listing->id}, {"message", listing->warning}, {"skipped", listing->material == nullptr}});
    }
    return warnings;
}

JsonObject describe(const Listing& listing, bool with_payload) {
    JsonObject json{{"id", listing.id},
                    {"name", listing.name},
                    {"tags", JsonArray(listing.tags.begin(), listing.tags.end())},
                    {"material", listing.material->id},
                    {"label", listing.material->label},
                    {"custom", listing.custom},
                    {"path", listing.custom ? Json(listing.id) : Json()}};
    if (!with_payload) return json;
    try {
        const SharedEntry entry = load_entry(listing.id);
        const Body body = flatten(entry->prop);
        json["payload"] = payload_of(body, material_of(entry->prop, body));
    } catch (const Error& error) {
        json["error"] = error.what();
    }
    return json;
}

Json list_props(Call& call) {
    return finish_in_background(
        "Listing props", [folder = folder_argument(call), with_payload = call.flag("payload")](Progress) {
            const Catalogue catalogue = Library::scan(folder);
            JsonArray props(catalogue.listings.size());
            parallel_for(props.size(), [&](std::size_t i, std::size_t) {
                checkpoint(i, props.size());
                props[i] = describe(*catalogue.listings[i], with_payload);
            });
            return JsonObject{{"props", std::move(props)}, {"warnings", logged_warnings(catalogue)}};
        });
}

Json flatten_prop(Call& call) {
    return finish_in_background("Flattening", [entry = prop_argument(call),
                                               scale = pair_argument(call, "scale")](Progress) {
        return naming_errors(entry->id, [&] {
            const Body body = flatten(entry->prop, scale);
            for (const Omission& omission : body.omissions)
                log_message(Level::warning, entry->id + ": " + omission.message);
            return payload_of(body, scale == Vec2{1, 1} ? material_of(entry->prop, body) : material_of(entry->prop));
        });
    });
}

Json write_thumbnail(Call& call) {
    const Path out = output_argument(call, ".png");
    const int side = call.integer("size", 8, 4096);
    return finish_in_background("Drawing a thumbnail", [out, side, entry = prop_argument(call)](Progress) {
        const std::string png = run_apart([entry, side] { return encode_png(paint_thumbnail(entry->prop, side)); });
        write_file(out, png, DIORAMA_WRITE_QUICK);
        return JsonObject{{"out", out.string()}, {"size", side}};
    });
}

Json update_thumbnails(Call& call) {
    return finish_in_background("Caching thumbnails", [folder = folder_argument(call)](Progress) {
        const Catalogue catalogue = Library::scan(folder);
        const ThumbnailStore store = Library::store_for(catalogue);
        const ThumbnailStore::Survey survey = store.purge(catalogue.listings, Library::write_thumbnail);
        store.draw(survey.missing, Library::write_thumbnail);
        JsonArray files;
        for (const SharedListing& listing : catalogue.listings)
            files.push_back(JsonObject{{"id", listing->id}, {"png", store.file_of(*listing).string()}});
        return JsonObject{{"drawn", survey.missing.size()},
                          {"purged", survey.purged},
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
                 .run = update_thumbnails});
    add_command({.id = "props.check",
                 .title = "Check Prop",
                 .help = "Reports shapes that are too thin to collide, and what other plugins find.",
                 .kinds = prop_kind,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = check_prop});
}

} // namespace diorama::props
