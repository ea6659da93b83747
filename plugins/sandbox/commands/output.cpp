// Commands that run or write out a stage, with or without a window.
#include "doubts.hpp"
#include "model/export.hpp"
#include "model/gif.hpp"
#include "model/raster.hpp"
#include "run.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

constexpr std::size_t event_limit = 500000;
constexpr int steps_a_frame = 2;

// What cannot work is left out of a run, and the user is told.
JsonArray announced_problems(const Scene& scene) {
    JsonArray problems = problems_of(scene);
    for (Json& problem : problems) problem.as_object().erase("go");
    if (!problems.empty()) {
        const std::string more =
            problems.size() > 1 ? fmt::format(" (and {} more; see sandbox check)", problems.size() - 1) : "";
        log_message(Level::warning, std::string(text_at(problems[0], "message")) + more);
    }
    return problems;
}

JsonObject outcome_of(Run& run) {
    const Simulation& simulation = run.simulation();
    std::string events;
    std::size_t count = 0;
    while (!run.has_ended()) {
        for (const Event& event : run.advance()) {
            if (++count > event_limit) continue;
            if (count > 1) events += ',';
            simulation.write(events, event);
        }
    }
    std::string objects;
    simulation.write_objects(objects);
    JsonObject result{{"steps", simulation.steps()}};
    result["objects"] = parse_json(objects);
    result["events"] = parse_json('[' + events + ']');
    if (count > event_limit) result["eventsLeftOut"] = count - event_limit;
    return result;
}

Json simulate(Call& call, StageEditor& editor) {
    const Take take = take_of(call, step_limit);
    const JsonArray problems = announced_problems(editor.scene());
    return finish_in_background("Simulating", [scene = editor.still().scene, take, problems](Progress) {
        JsonObject result = with_run(scene, take, outcome_of);
        if (!problems.empty()) result["problems"] = problems;
        return result;
    });
}

struct Camera {
    int width, height;
    Box world;
};

Camera camera_of(const Call& call, StageEditor& editor) {
    Camera camera{call.integer("width", 16, picture_side_limit), call.integer("height", 16, picture_side_limit),
                  overview_of(editor.scene(), editor.still().frame)};
    if (!call.has("view")) return camera;
    const std::vector<double> edges = numbers_argument(call, "view", 4);
    camera.world = Box::between({edges[0], edges[1]}, {edges[2], edges[3]});
    const Box everywhere = Box::around({}, {10 * stage_reach, 10 * stage_reach});
    if (length(camera.world.size()) < 0.01 || !everywhere.contains(camera.world.min) ||
        !everywhere.contains(camera.world.max))
        fail_usage("--view must be at least 1 cm across and within 10 km");
    return camera;
}

Json written(const Path& out, const std::string& bytes) {
    write_file(out, bytes);
    return report_written(out);
}

void paint_run(Raster& raster, const Run& run) {
    const Frame frame = run.simulation().frame();
    paint_frame(raster, run.simulation().scene(), frame);
    const std::optional<Grab>& grab = run.grab();
    for (const Figure& figure : frame.figures) {
        if (!grab || grab->actor != figure.actor) continue;
        const Vec2 held = figure.to_world(grab->local, grab->limb);
        raster.line(held, grab->point, 1.5 * raster.pixel, canvas::white);
        raster.disc(held, 3.5 * raster.pixel, canvas::white);
    }
}

// The bytes of a GIF of the run, or of a PNG of its end.
std::string footage_of(Run& run, const Camera& camera, int steps, bool animated) {
    Raster raster(camera.width, camera.height, camera.world);
    paint_sky(raster, run.simulation().scene().stage);
    raster.keep();
    const auto shot = [&](int step) {
        while (run.simulation().steps() < step) run.advance();
        raster.restore();
        paint_run(raster, run);
        return raster.picture();
    };
    if (!animated) return encode_png(shot(steps));
    GifWriter gif(camera.width, camera.height);
    const auto hundredths = [](int step) { return static_cast<int>(std::lround(100 * step * step_seconds)); };
    for (int step = 0; step <= steps; step += steps_a_frame)
        gif.add(shot(step), hundredths(step + steps_a_frame) - hundredths(step));
    return gif.finish();
}

Json film(Call& call, StageEditor& editor, bool animated) {
    const Take take = take_of(call, animated ? recorded_step_limit : step_limit);
    const std::shared_ptr<const Scene> scene = editor.still().scene;
    announced_problems(*scene);
    const auto shoot = [camera = camera_of(call, editor), steps = take.steps, animated](Run& run) {
        return footage_of(run, camera, steps, animated);
    };
    return finish_in_background("Recording", [scene, take, shoot, out = out_argument(call)](Progress) {
        return written(out, with_run(scene, take, shoot));
    });
}

Json export_to_file(Call& call, StageEditor& editor) {
    announced_problems(editor.scene());
    return finish_in_background("Exporting", [scene = editor.still().scene, out = out_argument(call)](Progress) {
        Json report = written(out, run_apart([scene] { return to_pretty_json(export_stage(scene)); }));
        if (const std::size_t rules = scene->stage.rules.size(); rules > 0)
            report.as_object()["message"] =
                fmt::format("{}, without the stage's {}", text_at(report, "message"), counted(rules, "rule"));
        return report;
    });
}

// The dialog then asks for the command that does the work.
void add_filming_dialog(Command command, bool animated) {
    command.flags = DIORAMA_COMMAND_WINDOW;
    command.menus = "File/Export";
    add_stage_command(command, [animated](Call&, StageEditor& editor) {
        if (editor.player()) editor.player()->paused = true;
        const double played = editor.take().steps * step_seconds;
        editor.filming.opening = show_panel("sandbox.stage");
        editor.filming.animated = animated;
        if (animated) editor.filming.seconds = played > 0 ? std::min(played, longest_recording) : 10;
        else editor.filming.seconds = editor.player() ? played : 0;
        return Json();
    });
}

JsonArray stage_problems(Document document, bool) {
    auto& editor = document.editor<StageEditor>();
    JsonArray problems = problems_of(document, editor.doubts());
    std::ranges::move(problems_of(editor.scene()), std::back_inserter(problems));
    return problems;
}

Json check_stage(Call& call, StageEditor& editor) {
    const JsonArray problems = run_checks(call.document());
    if (std::ranges::any_of(problems, [](const Json& problem) { return text_at(problem, "severity") == "error"; }))
        call.found_errors();
    return JsonObject{{"objects", editor.stage().objects.size()}, {"problems", problems}};
}

} // namespace

void add_output_commands() {
    const auto filming = [](const char* extension, const char* default_steps) {
        std::vector<Parameter> all = run_parameters(default_steps);
        all.insert(all.begin(), output_parameter("out", extension));
        all.insert(all.end(), {{"width", Type::integer, "In pixels.", 0, "480"},
                               {"height", Type::integer, "In pixels.", 0, "300"},
                               {"view", Type::list, "left,bottom,right,top (m), or all of it."}});
        return all;
    };
    add_stage_command({.id = "sandbox.simulate",
                       .title = "Simulate",
                       .help = "Runs the stage and reports where everything ends, and what happened.",
                       .flags = DIORAMA_COMMAND_HIDDEN,
                       .parameters = run_parameters("600")},
                      simulate);
    add_stage_command({.id = "sandbox.record",
                       .title = "Animated GIF",
                       .help = "Runs the stage and records it at 30 frames a second.",
                       .flags = DIORAMA_COMMAND_HIDDEN,
                       .parameters = filming(".gif", "600")},
                      [](Call& call, StageEditor& editor) { return film(call, editor, true); });
    add_stage_command({.id = "sandbox.picture",
                       .title = "Picture",
                       .help = "Draws the stage as a PNG, as authored or after some steps.",
                       .flags = DIORAMA_COMMAND_HIDDEN,
                       .parameters = filming(".png", "0")},
                      [](Call& call, StageEditor& editor) { return film(call, editor, false); });
    add_filming_dialog({.id = "sandbox.start-recording",
                        .title = "Animated GIF…",
                        .help = "Records a run, with the keys and drags of the latest Play.",
                        .shortcut = "F9",
                        .icon = "film"},
                       true);
    add_filming_dialog({.id = "sandbox.start-picture",
                        .title = "Picture (PNG)…",
                        .help = "Saves one moment of the stage as a PNG.",
                        .icon = "picture-o"},
                       false);
    add_stage_command({.id = "sandbox.export",
                       .title = "Box2D Stage…",
                       .help = "Writes the pieces, terrain and joints as one JSON file that needs no other.",
                       .parameters = {output_parameter("out", ".json")},
                       .menus = "File/Export",
                       .icon = "cubes"},
                      export_to_file);
    add_stage_command({.id = "sandbox.check",
                       .title = "Check Stage",
                       .help = "Lists missing props, crowds, and joints and rules that cannot work.",
                       .flags = DIORAMA_COMMAND_HIDDEN},
                      check_stage);
    add_check({"Stage", stage_kind, stage_problems});
}

} // namespace diorama::sandbox
