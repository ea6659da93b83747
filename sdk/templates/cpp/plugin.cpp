// Edits .sample files, which hold one whole number.
#include <diorama/diorama.hpp>
#include <diorama/kit/text.hpp>

namespace {

using namespace diorama;

// The model is the file's text, so that a save with no edit changes no byte. A change is the whole new text.
class Counter : public Editor {
public:
    explicit Counter(std::string_view bytes) { Counter::apply(bytes); }

    void apply(std::string_view change) override {
        const auto parsed = parse_integer(change);
        if (!parsed || std::abs(*parsed) > 1'000'000'000) fail("expected a whole number up to a billion");
        count = *parsed;
        text = change;
    }
    std::string write(const Path&, JsonObject&) override { return text; }

    std::int64_t count = 0;
    std::string text;
};

Json add(Call& call) {
    const Counter& counter = call.editor<Counter>();
    call.document().edit(fmt::format("{}\n", counter.count + call.integer("amount")), counter.text);
    return JsonObject{{"count", counter.count}};
}

void draw(Document document) {
    ui::fact("Count", std::to_string(document.editor<Counter>().count));
    if (ui::button("Add Ten", "plus")) post_command("sample.add", document, {{"amount", 10}});
}

struct Plugin {
    Plugin() {
        add_document_kind(
            {.id = "sample",
             .title = "Sample",
             .icon = "calculator",
             .extensions = ".sample",
             .open = [](Document, const Path&, std::string_view bytes) { return std::make_unique<Counter>(bytes); },
             .blank = [](std::string_view) { return "0\n"; }});
        add_command({.id = "sample.add",
                     .title = "Add to the Count",
                     .help = "Adds to the number in the file.",
                     .kinds = "sample",
                     .flags = DIORAMA_COMMAND_EDITS,
                     .parameters = {{.name = "amount", .type = Type::integer, .help = "How much", .fallback = "1"}},
                     .menus = "Edit",
                     .run = add});
        add_panel({.id = "sample.counter",
                   .title = "Counter",
                   .kinds = "sample",
                   .place = DIORAMA_PLACE_CENTRE,
                   .draw = draw});
    }
};

} // namespace

DIORAMA_PLUGIN(Plugin, "sample", "Sample", "0.1.0", "Edits files that hold one number.", "");
