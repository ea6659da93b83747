/* Edits .sample files, which hold one whole number. */
#include <diorama/diorama.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const diorama_host* self;
static const diorama_commands* commands;
static const diorama_documents* documents;
static const diorama_widgets* widgets;

/* The model is the file's text, so that a save with no edit changes no byte. A change is the whole new text. */
typedef struct counter {
    long long count;
    char text[32];
} counter;

static diorama_str str(const char* text) { return (diorama_str){text, strlen(text)}; }
static void put(diorama_sink sink, const char* text) { sink.write(sink.context, str(text)); }

static bool apply(void* data, void* model, diorama_str change, diorama_sink error) {
    (void)data;
    counter changed = {0};
    char* end = changed.text;
    if (change.size != 0 && change.size < sizeof changed.text) {
        memcpy(changed.text, change.data, change.size);
        changed.count = strtoll(changed.text, &end, 10);
    }
    if (end == changed.text || end + strspn(end, " \r\n") != changed.text + change.size || changed.count > 1000000000 ||
        changed.count < -1000000000) {
        put(error, "expected a whole number up to a billion");
        return false;
    }
    *(counter*)model = changed;
    return true;
}

static void* open_counter(void* data, diorama_document document, diorama_str path, diorama_str bytes,
                          diorama_sink error) {
    (void)document, (void)path;
    counter* model = malloc(sizeof *model);
    if (model && apply(data, model, bytes, error)) return model;
    free(model);
    return NULL;
}

static void close_counter(void* data, void* model) {
    (void)data;
    free(model);
}

static bool write_counter(void* data, void* model, diorama_str path, diorama_sink bytes, diorama_sink report,
                          diorama_sink error) {
    (void)data, (void)path, (void)report, (void)error;
    put(bytes, ((counter*)model)->text);
    return true;
}

static void blank(void* data, diorama_str name, diorama_sink bytes) {
    (void)data, (void)name;
    put(bytes, "0\n");
}

static diorama_status add(void* data, diorama_document document, diorama_str arguments, diorama_sink output) {
    (void)data;
    /* The host has checked the arguments, and sends compact JSON. With more than one, use a JSON library. */
    char* json = calloc(arguments.size + 1, 1);
    if (!json) return DIORAMA_FAILED;
    const int amount = (int)strtol(
        strstr(memcpy(json, arguments.data, arguments.size), "\"amount\":") + strlen("\"amount\":"), NULL, 10);
    free(json);

    const counter* model = documents->model(self, document);
    char text[48];
    snprintf(text, sizeof text, "%lld\n", model->count + amount);
    if (!documents->edit(document, str(text), str(model->text), output)) return DIORAMA_FAILED;
    snprintf(text, sizeof text, "{\"count\": %lld}", model->count);
    put(output, text);
    return DIORAMA_DONE;
}

static bool draw(void* data, diorama_document document, diorama_sink error) {
    (void)data, (void)error;
    char count[32];
    snprintf(count, sizeof count, "%lld", ((const counter*)documents->model(self, document))->count);
    widgets->fact(str("Count"), str(count), 0);
    if (widgets->button(str("Add Ten"), str("plus"), 0))
        commands->post(str("sample.add"), document, str("{\"amount\": 10}"));
    return true;
}

static bool load(const diorama_host* host, diorama_sink error) {
    self = host;
    commands = host->table(host, DIORAMA_COMMANDS);
    documents = host->table(host, DIORAMA_DOCUMENTS);
    widgets = host->table(host, DIORAMA_WIDGETS);
    const diorama_panels* panels = host->table(host, DIORAMA_PANELS);

    const diorama_document_kind kind = {.id = "sample",
                                        .title = "Sample",
                                        .icon = "calculator",
                                        .extensions = ".sample",
                                        .open = open_counter,
                                        .close = close_counter,
                                        .apply = apply,
                                        .write = write_counter,
                                        .blank = blank};
    const diorama_parameter amount = {
        .name = "amount", .type = DIORAMA_TYPE_INTEGER, .help = "How much", .fallback = "1"};
    const diorama_command command = {.id = "sample.add",
                                     .title = "Add to the Count",
                                     .help = "Adds to the number in the file.",
                                     .kinds = "sample",
                                     .flags = DIORAMA_COMMAND_EDITS,
                                     .parameters = &amount,
                                     .parameter_count = 1,
                                     .menus = "Edit",
                                     .run = add};
    const diorama_panel panel = {
        .id = "sample.counter", .title = "Counter", .kinds = "sample", .place = DIORAMA_PLACE_CENTRE, .draw = draw};
    return documents->add_kind(host, &kind, error) && commands->add(host, &command, error) &&
           panels->add(host, &panel, error);
}

DIORAMA_ENTRY = {DIORAMA_ABI, "sample", "Sample", "0.1.0", "Edits files that hold one number.", NULL, load, NULL};
