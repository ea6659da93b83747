#include "core/tables.hpp"

#include "core/host.hpp"
#include "platform/folders.hpp"
#include "platform/staged_file.hpp"
#include "window/drawing_tables.hpp"

namespace diorama::host {
namespace {

using abi::view;

// Runs `body` on any thread; a failure goes to the sink, and gives zero.
template <class Body>
auto guarded_anywhere(diorama_sink error, Body&& body) noexcept {
    using Result = decltype(body());
    if constexpr (std::is_void_v<Result>) {
        abi::attempt(error, body);
    } else {
        Result result{};
        abi::attempt(error, [&] { result = body(); });
        return result;
    }
}

template <class Body>
auto guarded(diorama_sink error, Body&& body) noexcept {
    return guarded_anywhere(error, [&] {
        if (!the().on_main_thread()) fail("A plugin called the host from the wrong thread");
        return body();
    });
}

// For functions with no error sink.
constexpr diorama_sink to_log{
    nullptr, [](void*, diorama_str text) { the().log.write(DIORAMA_LOG_ERROR, "diorama", view(text)); }};

template <class Definition>
const Definition& given(const Definition* definition) {
    if (!definition) fail("A plugin passed no definition");
    return *definition;
}

Request request_from(diorama_str id, diorama_document document, diorama_str arguments) {
    Json parsed = arguments.size == 0 ? JsonObject() : parse_json(view(arguments));
    if (!parsed.is_object()) fail_usage("The arguments of {} must be a JSON object", view(id));
    return {std::string(view(id)), document, std::move(parsed.get_object())};
}

const diorama_commands commands_table{
    .add =
        [](const diorama_host* host, const diorama_command* command, diorama_sink error) {
            return guarded(error, [&] { return the().commands.add(owner_of(host), given(command)); });
        },
    .run =
        [](diorama_str id, diorama_document document, diorama_str arguments, diorama_sink output) {
            diorama_status status = DIORAMA_FAILED;
            guarded(output, [&] {
                const Outcome outcome = the().commands.run(request_from(id, document, arguments));
                abi::write(output, outcome.output);
                status = outcome.status;
            });
            return status;
        },
    .post = [](diorama_str id, diorama_document document,
               diorama_str arguments) { guarded(to_log, [&] { the().post(request_from(id, document, arguments)); }); },
};

const diorama_documents documents_table{
    .add_kind =
        [](const diorama_host* host, const diorama_document_kind* kind, diorama_sink error) {
            return guarded(error, [&] { return the().documents.add_kind(owner_of(host), given(kind)); });
        },
    .open = [](diorama_str path,
               diorama_sink error) { return guarded(error, [&] { return the().documents.open(view(path)).handle; }); },
    .find =
        [](diorama_str path) {
            return guarded(to_log, [&] {
                const OpenDocument* document = the().documents.find(Path(view(path)));
                return document ? document->handle : 0;
            });
        },
    .active =
        [] { return guarded(to_log, [] { return the().documents.active() ? the().documents.active()->handle : 0; }); },
    .list =
        [](diorama_document* documents, std::size_t capacity) {
            return guarded(to_log, [&] {
                const std::vector<diorama_document> all = the().documents.handles();
                if (documents) std::copy_n(all.begin(), std::min(capacity, all.size()), documents);
                return all.size();
            });
        },
    .info =
        [](diorama_document handle, diorama_document_info* info) {
            return guarded(to_log, [&] {
                const OpenDocument* document = the().documents.find(handle);
                if (document && info)
                    *info = {abi::str(document->path), abi::str(document->kind_id), document->revision,
                             document->modified()};
                return document != nullptr;
            });
        },
    .model =
        [](const diorama_host* host, diorama_document handle) {
            return guarded(to_log, [&] {
                const OpenDocument* document = the().documents.find(handle);
                return document && document->kind && &document->kind->owner == host ? document->model.get() : nullptr;
            });
        },
    .edit =
        [](diorama_document document, diorama_str forward, diorama_str inverse, diorama_sink error) {
            return guarded(error, [&] {
                return the().history.edit(the().documents.get(document), view(forward), view(inverse)), true;
            });
        },
    .name_step =
        [](diorama_str label, diorama_str merge_key) {
            guarded(to_log, [&] { the().history.name_step(view(label), view(merge_key)); });
        },
    .selection =
        [](diorama_document handle, diorama_sink json) {
            return guarded(to_log, [&] {
                const OpenDocument* document = the().documents.find(handle);
                if (!document || !document->model || !document->kind->table.selection) return false;
                const KindEntry& kind = *document->kind;
                call_plugin(kind.owner, [&] { kind.table.selection(kind.context.data, document->model.get(), json); });
                return true;
            });
        },
};

const diorama_events events_table{
    .subscribe =
        [](const diorama_host* host, diorama_str topic, diorama_context context, Events::Hear hear) {
            return guarded(to_log, [&] { return the().events.subscribe(owner_of(host), view(topic), context, hear); });
        },
    .emit = [](diorama_str topic,
               diorama_str payload) { guarded(to_log, [&] { the().events.emit(view(topic), view(payload)); }); },
    .post = [](diorama_str topic,
               diorama_str payload) { the().events.post(std::string(view(topic)), std::string(view(payload))); },
    .is_heard = [](diorama_str topic) { return guarded(to_log, [&] { return the().events.is_heard(view(topic)); }); },
};

const diorama_assets assets_table{
    .add_kind =
        [](const diorama_host* host, const diorama_asset_kind* kind, diorama_sink error) {
            return guarded(error, [&] { return the().assets.add_kind(owner_of(host), given(kind)); });
        },
    .project = [](diorama_sink path) { guarded(to_log, [&] { abi::write(path, the().assets.project().string()); }); },
    .scan =
        [](diorama_str folder, diorama_str kind, void* data, void (*found)(void*, const diorama_asset*)) {
            return guarded_anywhere(to_log, [&] {
                return found && the().assets.scan(view(folder), view(kind),
                                                  [&](const diorama_asset& asset) { found(data, &asset); });
            });
        },
    .watch =
        [](const diorama_host* host, diorama_str folder) {
            return guarded(to_log, [&] { return the().assets.watch(owner_of(host), view(folder), true); });
        },
};

const diorama_files files_table{
    .write =
        [](diorama_str path, diorama_str bytes, std::uint32_t flags, diorama_sink error) {
            return guarded_anywhere(error, [&] {
                if ((flags & DIORAMA_WRITE_NEW) != 0 && std::filesystem::exists(view(path)))
                    fail("{} already exists", view(path));
                platform::replace_file(view(path), view(bytes), (flags & DIORAMA_WRITE_QUICK) == 0);
                return true;
            });
        },
    .folder =
        [](const diorama_host* host, std::uint32_t which, diorama_sink path) {
            guarded_anywhere(to_log, [&] {
                const Owner& owner = owner_of(host);
                const auto users =
                    which == DIORAMA_FOLDER_CACHE ? platform::UserFolder::cache : platform::UserFolder::data;
                abi::write(path,
                           (which == DIORAMA_FOLDER_DATA ? owner.data_folder
                                                         : platform::user_folder(users) / "plugin-files" / owner.id)
                               .string());
            });
        },
    .choose =
        [](const diorama_host* host, std::uint32_t mode, diorama_str title, diorama_str extensions,
           diorama_context context, void (*chosen)(void*, diorama_str)) {
            guarded(to_log, [&] {
                const auto choice = std::make_shared<PathChoice>(owner_of(host), context);
                choice->mode = mode;
                choice->title = view(title);
                choice->extensions = parse_extensions(view(extensions));
                choice->chosen = chosen;
                if (Front* window = the().front; window && chosen) window->choose(choice);
            });
        },
};

const diorama_jobs jobs_table{
    .start =
        [](const diorama_host* host, const diorama_job* job) {
            return guarded(to_log, [&] { return the().commands.start_job(owner_of(host), given(job)); });
        },
    .progress = [](diorama_handle job, float fraction) { return the().jobs.progress(job, fraction); },
    .cancel = [](diorama_handle job) { the().jobs.cancel(job); },
    .on_main =
        [](const diorama_host* host, diorama_context context, void (*call)(void*)) {
            the().jobs.on_main(owner_of(host), [entry = std::make_shared<Entry>(owner_of(host), context), call] {
                if (call) call_plugin(entry->owner, [&] { call(entry->context.data); });
            });
        },
};

std::string setting_key(const diorama_host* host, diorama_str key) {
    return fmt::format("{}.{}", owner_of(host).id, view(key));
}

const diorama_settings settings_table{
    .get =
        [](const diorama_host* host, diorama_str key, diorama_sink json) {
            return guarded(to_log, [&] {
                const Json& value = the().settings.get(setting_key(host, key));
                if (!value.is_null()) abi::write(json, to_json(value));
                return !value.is_null();
            });
        },
    .set =
        [](const diorama_host* host, diorama_str key, diorama_str json) {
            return guarded(to_log,
                           [&] { return the().settings.set(setting_key(host, key), parse_json(view(json))), true; });
        },
};

const diorama_log log_table{
    .write = [](const diorama_host* host, std::uint32_t level,
                diorama_str text) { the().log.write(level, owner_of(host).id, view(text)); },
    .notify =
        [](const diorama_host* host, std::uint32_t level, diorama_str text) {
            the().log.write(level, owner_of(host).id, view(text), true);
            the().redraw();
        },
};

const diorama_panels panels_table{
    .add =
        [](const diorama_host* host, const diorama_panel* panel, diorama_sink error) {
            return guarded(error, [&] { return the().hooks.add_panel(owner_of(host), given(panel)); });
        },
    .show =
        [](diorama_str id) {
            return guarded(to_log, [&] {
                Front* window = the().front;
                return window ? window->show_panel(view(id)) : the().hooks.panels.find(view(id)) != nullptr;
            });
        },
    .redraw = [](double seconds) { the().redraw(seconds); },
};

const diorama_extensions extensions_table{
    .add_overlay =
        [](const diorama_host* host, const diorama_overlay* overlay, diorama_sink error) {
            return guarded(error, [&] { return the().hooks.add_overlay(owner_of(host), given(overlay)); });
        },
    .add_check =
        [](const diorama_host* host, const diorama_check* check, diorama_sink error) {
            return guarded(error, [&] { return the().hooks.add_check(owner_of(host), given(check)); });
        },
    .draw_overlays =
        [](diorama_document document, const diorama_view* shown) {
            guarded(to_log, [&] { draw_overlays_on(document, given(shown)); });
        },
    .run_checks =
        [](diorama_document handle, diorama_sink problems) {
            guarded(to_log, [&] {
                const OpenDocument* document = the().documents.find(handle);
                abi::write(problems, to_json(document ? the().hooks.run_checks(*document, true) : JsonArray()));
            });
        },
    .recheck =
        [](diorama_document) {
            guarded(to_log, [] {
                ++the().hooks.recheck_count;
                the().redraw();
            });
        },
};

KindEntry& own_kind(const diorama_host* host, const char* id) {
    const auto kind = the().documents.kinds().find(optional_text(id));
    if (!kind || &kind->owner != host) fail("The plugin {} has no kind \"{}\"", owner_of(host).id, optional_text(id));
    return *kind;
}

const diorama_limits limits_table{.file_size = [](const diorama_host* host, const char* id, std::uint32_t mebibytes) {
    guarded(to_log,
            [&] { own_kind(host, id).size_limit = std::min(file_size_limit, std::uintmax_t{mebibytes} << 20); });
}};

const diorama_joining joining_table{.offer = [](const diorama_host* host, const char* id, diorama_join join) {
    guarded(to_log, [&] { own_kind(host, id).join = join; });
}};

const diorama_progress progress_table{.report = [](float fraction) {
    return the().on_main_thread() ? the().foreground.report(fraction) : Jobs::report_for_this_thread(fraction);
}};

const diorama_clipboard clipboard_table{
    .get =
        [](diorama_sink text) {
            guarded(to_log, [&] {
                Front* window = the().front;
                abi::write(text, window ? window->clipboard() : std::string_view(the().clipboard));
            });
        },
    .set =
        [](diorama_str text) {
            guarded(to_log, [&] {
                the().clipboard = view(text);
                if (Front* window = the().front) window->set_clipboard(the().clipboard);
            });
        },
};

} // namespace

diorama_host host_functions() {
    return {
        .abi = DIORAMA_ABI,
        .table = [](const diorama_host*,
                    const char* id) { return guarded(to_log, [&] { return the().hooks.table(optional_text(id)); }); },
        .publish =
            [](const diorama_host* host, const char* id, const void* table) {
                return guarded(to_log, [&] { return the().hooks.publish(owner_of(host), optional_text(id), table); });
            },
        .release =
            [](const diorama_host* host, diorama_handle handle) {
                guarded(to_log, [&] { the().registry.release(owner_of(host), handle); });
            },
    };
}

void publish_core_tables() {
    const std::initializer_list<std::pair<const char*, const void*>> tables{
        {DIORAMA_ASSETS, &assets_table},     {DIORAMA_CLIPBOARD, &clipboard_table},
        {DIORAMA_COMMANDS, &commands_table}, {DIORAMA_DOCUMENTS, &documents_table},
        {DIORAMA_EVENTS, &events_table},     {DIORAMA_EXTENSIONS, &extensions_table},
        {DIORAMA_FILES, &files_table},       {DIORAMA_JOBS, &jobs_table},
        {DIORAMA_LOG, &log_table},           {DIORAMA_PANELS, &panels_table},
        {DIORAMA_SETTINGS, &settings_table}, {DIORAMA_CANVAS, &canvas_table()},
        {DIORAMA_WIDGETS, &widgets_table()}, {DIORAMA_PROGRESS, &progress_table},
        {DIORAMA_LIMITS, &limits_table},     {DIORAMA_JOINING, &joining_table}};
    for (const auto& [id, table] : tables) the().hooks.publish(the().self(), id, table);
    abi::connect(&the().self());
}

} // namespace diorama::host
