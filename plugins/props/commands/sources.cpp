#include "sources.hpp"

#include "prop_editor.hpp"

#include <diorama/kit/files.hpp>

namespace diorama::props {

Parameter prop_parameter() {
    return {"path", Type::text, "A .prop file, or crate, ball, plank or triangle. The active prop if absent.",
            positional};
}

SharedEntry prop_argument(const Call& call) {
    Document document = call.document() ? call.document() : Document::active();
    if (call.has("path")) {
        if (find_built_in(call.text("path"))) return load_entry(call.text("path"));
        const Path path = std::filesystem::absolute(call.text("path")).lexically_normal();
        document = Document::find(path);
        if (!document.find_editor<PropEditor>()) return load_entry(path.string());
    }
    const auto* editor = document.find_editor<PropEditor>();
    if (!editor) fail_usage("Name a .prop file, or one of crate, ball, plank and triangle");
    return std::make_shared<Entry>(Entry{.id = document.path().string(),
                                         .name = display_name(editor->prop(), document.path()),
                                         .custom = true,
                                         .prop = editor->prop()});
}

std::string from_argument(const Call& call) {
    const std::string id = call.text("from");
    return find_built_in(id) ? id : std::filesystem::absolute(id).string();
}

Path output_argument(const Call& call, std::string_view extension) {
    Path out = call.path("out");
    if (!out.has_extension() && out.has_filename()) out += extension;
    if (!has_extension(out, extension))
        fail_usage("--out must end in {}, and {} does not", extension, out.filename().string());
    return out;
}

} // namespace diorama::props
