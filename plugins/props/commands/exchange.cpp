#include "commands.hpp"
#include "edit_command.hpp"
#include "sources.hpp"

#include "model/painting.hpp"
#include "model/svg/svg.hpp"
#include "model/svg/writing.hpp"

#include <diorama/cpp/services.hpp>
#include <diorama/kit/apart.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/progress.hpp>

namespace diorama::props {
namespace {

constexpr double largest_export = 8192;

std::vector<Parameter> with_svg_parameters(std::vector<Parameter> parameters) {
    parameters.insert(
        parameters.end(),
        {{"size", Type::number, "The drawing's longer side, in metres.", 0, "2"},
         {"pixels-per-metre", Type::number, "In place of the size; 96 to the inch."},
         {"true-size", Type::boolean, "In place of the size: a centimetre stays a centimetre."},
         {"keep-origin", Type::boolean, "Keeps the page's top left corner as the origin, instead of centring."}});
    return parameters;
}

SvgOptions svg_options(const Call& call) {
    SvgOptions options{.size = number_argument(call, "size", 0.01, 2 * reach_limit),
                       .centred = !call.flag("keep-origin")};
    if (call.flag("true-size")) options.units_per_metre = 96 / 0.0254;
    if (call.has("pixels-per-metre")) options.units_per_metre = number_argument(call, "pixels-per-metre", 1e-3, 1e7);
    return options;
}

void check_limits(const std::string& text) {
    try {
        read_prop(JsonText(text));
    } catch (const Error& error) {
        fail("The drawing does not fit: {}", without_place(error.what()));
    }
}

// Throws unless the shapes make a prop within the limits.
SvgImport read_svg(const Path& file, const SvgOptions& options) {
    const auto read = [&](const std::string& bytes) {
        SvgImport drawing = import_svg(bytes, options);
        check_limits(prop_text(drawing.shapes));
        return drawing;
    };
    return parse_file(file, read, prop_byte_limit);
}

Path agreed_to_replace(const Call& call, Path out) {
    if (std::filesystem::exists(out)) call.confirm(fmt::format("{} exists. Replace it?", out.filename().string()));
    return out;
}

Json import_drawing(Call& call) {
    const SvgOptions options = svg_options(call);
    const Path out = agreed_to_replace(call, call.has("out") ? output_argument(call, ".prop")
                                                             : call.path("drawing").replace_extension(".prop"));
    return finish_in_background("Importing SVG", [options, file = call.path("drawing"), out](Progress) {
        const SvgImport drawing = read_svg(file, options);
        write_file(out, prop_text(drawing.shapes));
        later([out] { post_command("file.open", {}, {{"path", out.string()}}); });
        return JsonObject{{"out", out.string()},
                          {"message", "Made " + out.filename().string()},
                          {"shapes", drawing.shapes.size()},
                          {"notes", JsonArray(drawing.notes.begin(), drawing.notes.end())}};
    });
}

JsonObject group_of(std::string_view name, Vec2 position, const Json& shapes) {
    return {{"type", "group"}, {"name", name}, {"position", json_of(position)}, {"shapes", shapes}};
}

// A worker reads the drawing, and a second command then adds it to the prop as that is by then.
Json add_drawing(Call& call) {
    const auto& editor = call.editor<PropEditor>();
    return finish_in_background("Importing SVG", [options = svg_options(call), file = call.path("drawing"),
                                                  document = call.document(), text = editor.text(),
                                                  position = pair_argument(call, "position", {})](Progress progress) {
        const SvgImport drawing = read_svg(file, options);
        const JsonArray group(1, group_of(title_from(file.stem().string()), position, drawing.shapes));
        // Tried here, so that passing a limit fails this command.
        PropEdit trial(text);
        const ShapePaths added = trial.add(group);
        check_limits(trial.result());
        progress.report(1);
        later([document, group] {
            run_command("props.add-shapes", document, {{"json", group}});
            auto& grown = document.editor<PropEditor>();
            if (!grown.sees_selection()) grown.frame({});
        });
        return JsonObject{{"shapes", json_of_paths(added)},
                          {"notes", JsonArray(drawing.notes.begin(), drawing.notes.end())}};
    });
}

ShapePaths add_written_shapes(Call& call, PropEditor&, PropEdit& edit) {
    return folded(call, edit.add(call.list("json")));
}

ShapePaths add_other_prop(Call& call, PropEditor& editor, PropEdit& edit) {
    const SharedEntry other = load_entry(from_argument(call));
    const PropText text(JsonText::owning(text_of_prop(other->id)));
    PropEdit coloured(text);
    // They keep their look under another material.
    for (const Figure& figure : figures_of(text.prop()))
        if (text.prop().material != editor.prop().material)
            coloured.set(figure.path, {{"fill", colour_text(figure.fill)}});
    const Json shapes = JsonText::owning(coloured.result()).root()["shapes"].value();
    return folded(call, edit.add(JsonArray(1, group_of(other->name, pair_argument(call, "position"), shapes))));
}

Json create_prop(Call& call) {
    const Path out = agreed_to_replace(call, output_argument(call, ".prop"));
    const JsonText text =
        JsonText::owning(call.has("from") ? text_of_prop(load_entry(from_argument(call))->id) : prop_text());
    JsonEdit edit(text);
    edit.remove(text.root()["name"]);
    write_file(out, edit.result());
    run_command("file.open", {}, {{"path", out.string()}});
    return JsonObject{{"out", out.string()}, {"message", "Made " + out.filename().string()}};
}

Json export_prop(Call& call) {
    const Path out = output_argument(call, ".png");
    const double scale = number_argument(call, "scale", 0.01, 1e5);
    const Prop& prop = call.editor<PropEditor>().prop();
    return finish_in_background(
        "Exporting", [out, scale, prop, name = display_name(prop, call.document().path())](Progress) {
            Figures figures = figures_of(prop);
            const PixelFrame frame(painted_bounds(figures), scale);
            if (!frame.fits(largest_export))
                fail("At {} pixels a metre the picture would be {} by {}, and the most is {} a side", scale,
                     frame.pixels.x, frame.pixels.y, largest_export);
            JsonObject data{{"version", 1},
                            {"name", name},
                            {"image", out.filename().string()},
                            {"size", json_of(frame.pixels)},
                            {"pixelsPerMetre", json_of(scale)},
                            {"pivot", json_of(Vec2{-frame.area.min.x, frame.area.max.y} * scale)}};
            const Body body = flatten(figures);
            for (auto& member : payload_of(body, material_of(prop, body)))
                data[member.key()] = std::move(member.value());
            write_file(out, run_apart([frame, own = std::move(figures)] { return encode_png(frame.paint(own)); }));
            write_file(out.string() + ".json", JsonStyle{.point_in_whole_numbers = false}.write(data) + "\n");
            data["message"] = fmt::format("Exported {0} and {0}.json", out.filename().string());
            return data;
        });
}

Json export_drawing(Call& call) {
    const Path out = output_argument(call, ".svg");
    const auto& editor = call.editor<PropEditor>();
    write_file(out, svg_of(editor.figures(), display_name(editor.prop(), call.document().path())));
    return JsonObject{{"out", out.string()}, {"message", "Exported " + out.filename().string()}};
}

} // namespace

void add_exchange_commands() {
    const Parameter new_file{"out", Type::output_path, "The prop to write.", required | positional, "", ".prop"};
    const char* const sources = "A .prop file, or crate, ball, plank or triangle.";
    const Parameter drawing{"drawing", Type::path, "The SVG file.", required | positional, "", ".svg"};
    add_command({.id = "props.new",
                 .title = "New Prop",
                 .help = "Writes an empty prop, or a copy of another.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {new_file, {"from", Type::text, sources}},
                 .icon = "plus",
                 .run = create_prop});
    add_command({.id = "props.import",
                 .title = "SVG as a New Prop…",
                 .help = "Makes a prop from an SVG drawing. Size is its longer side, in metres.",
                 .parameters = with_svg_parameters(
                     {drawing, {"out", Type::output_path, "Beside the drawing if absent.", positional, "", ".prop"}}),
                 .menus = "File/Import",
                 .icon = "file-image-o",
                 .run = import_drawing});
    add_command({.id = "props.add-svg",
                 .title = "SVG into This Prop…",
                 .help = "Adds an SVG drawing to a prop, as a group. Size is its longer side, in metres.",
                 .kinds = prop_kind,
                 .flags = DIORAMA_COMMAND_EDITS,
                 .parameters =
                     with_svg_parameters({drawing, pair_parameter("position", "Of its centre, in place of the pivot")}),
                 .menus = "File/Import",
                 .icon = "file-image-o",
                 .run = add_drawing});
    add_edit_command({.id = "props.add-shapes",
                      .title = "Add Shapes",
                      .help = "Adds shapes in front of the others.",
                      .flags = DIORAMA_COMMAND_HIDDEN,
                      .parameters = {{"json", Type::list, "The shapes, as a file has them.", required}}},
                     add_written_shapes);
    add_edit_command({.id = "props.add-prop",
                      .title = "Add Prop",
                      .help = "Adds the shapes of another prop, as a group.",
                      .flags = DIORAMA_COMMAND_HIDDEN,
                      .parameters = {{"from", Type::text, sources, required},
                                     pair_parameter("position", "Of its origin", 0, "[0, 0]")}},
                     add_other_prop);
    add_asset_kind({"svg", "SVG Drawing", "file-image-o", ".svg"});
    add_command({.id = "props.export",
                 .title = "Prop for a Game…",
                 .help = "Writes a transparent PNG, and beside it a JSON file with the pivot, collision pieces and "
                         "material. Scale is in pixels a metre.",
                 .kinds = prop_kind,
                 .parameters = {{"out", Type::output_path, "The PNG to write.", required, "", ".png"},
                                {"scale", Type::number, "Pixels for each metre.", 0, "128"}},
                 .menus = "File/Export",
                 .icon = "share-square-o",
                 .run = export_prop});
    add_command({.id = "props.export-svg",
                 .title = "Prop as SVG…",
                 .help = "Writes the prop's picture as an SVG drawing, at its true size.",
                 .kinds = prop_kind,
                 .parameters = {{"out", Type::output_path, "The SVG to write.", required, "", ".svg"}},
                 .menus = "File/Export",
                 .icon = "file-image-o",
                 .run = export_drawing});
}

} // namespace diorama::props
