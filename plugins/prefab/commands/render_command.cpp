#include "scenery.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/bitmap_size.hpp>

namespace diorama::prefab {
namespace {

// Of a picture whose size was not given.
constexpr double usual_side_limit = 4096;

Json render_scene(Call& call) {
    const Scene& scene = scene_of(call);
    const auto display = std::make_shared<Display>(std::make_shared<Art>(scene.project()));
    display->update(scene);
    const RenderSettings& settings = display->art().sprites.settings();
    const bool through_camera = call.flag("camera");
    const bool has_world = display->bounds().size().x > 0 && display->bounds().size().y > 0;
    const bool with_ui = !call.flag("no-ui");

    Box area = through_camera || !has_world ? display->camera().frame() : display->bounds();
    double zoom = through_camera || !has_world ? 1 / display->camera().units_per_pixel() : settings.pixels_per_unit;
    if (has_world && !through_camera && with_ui)
        for (const Quad& quad : display->ui_quads()) area.add(quad.patch.bounds());
    zoom = std::min(zoom, usual_side_limit / std::max(area.size().x, area.size().y));
    if (call.has("width")) zoom = call.integer("width", 1, bitmap_side_limit) / area.size().x;
    Vec2 size = area.size() * zoom;
    if (call.has("height")) {
        size.y = call.integer("height", 1, bitmap_side_limit);
        if (!call.has("width")) size.x = area.size().x * size.y / area.size().y;
        // A picture of another shape is filled, and the rest cut off.
        zoom = std::max(size.x / area.size().x, size.y / area.size().y);
    }
    size = {std::ceil(size.x - 1e-3), std::ceil(size.y - 1e-3)};
    if (!(size.x <= bitmap_side_limit && size.y <= bitmap_side_limit))
        fail("The picture would be {} by {} pixels; the limit is {} a side", size.x, size.y, bitmap_side_limit);
    const int width = std::max(1, static_cast<int>(size.x));
    const int height = std::max(1, static_cast<int>(size.y));
    check_bitmap_size(width, height);
    area = Box::around(area.centre(), Vec2{width / zoom, height / zoom} / 2);

    const Path out = out_argument(call);
    const Colour background = scene.is_prefab() || call.flag("transparent") ? 0 : settings.background;
    const JsonArray problems = drawing_problems(scene, *display);
    if (!problems.empty()) log_message(Level::warning, text_at(problems.front(), "message"));
    const JsonObject result{
        {"out", out.string()},
        {"width", width},
        {"height", height},
        {"area", JsonArray{area.min.x, area.min.y, area.max.x, area.max.y}},
        {"problems", problems},
        {"message", fmt::format("Wrote {}, {} by {} pixels.", out.filename().string(), width, height)}};
    return finish_in_background("Rendering " + scene.path().filename().string(), [=](Progress) {
        write_file(out, encode_png(display->render(area, width, height, background, with_ui)), DIORAMA_WRITE_QUICK);
        return Json(result);
    });
}

} // namespace

void add_render_command() {
    add_command({.id = "prefab.render",
                 .title = "Picture (PNG)…",
                 .help = "Draws a whole scene or prefab, or what its camera sees, to a PNG.",
                 .kinds = scene_kinds,
                 .parameters = {{"out", Type::output_path, "The PNG to write.", required, {}, ".png"},
                                {"camera", Type::boolean, "Only what the camera sees, at 640 by 480."},
                                {"width", Type::integer, "In pixels."},
                                {"height", Type::integer, "In pixels. With a width too, it crops."},
                                {"no-ui", Type::boolean, "Leaves out the UI."},
                                {"transparent", Type::boolean, "Leaves out the background colour."}},
                 .menus = "File/Export",
                 .icon = "picture-o",
                 .run = render_scene});
}

} // namespace diorama::prefab
