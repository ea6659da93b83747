// Uses diorama.props/1 as a third party would, and reports what it gets.
#include <diorama/diorama.hpp>
#include <diorama/props.h>

#include <future>

namespace diorama {

struct PropsProbe {
    const diorama_props& props = *find_table<diorama_props>(DIORAMA_PROPS);
    JsonArray changed;

    template <class Result>
    std::shared_ptr<const Result> held(const Result* result) const {
        return {result, props.release};
    }

    Json describe(const Call& call) const {
        const auto prop = held(abi::checked(props.resolve, abi::str(call.text("id"))));
        const auto body = held(abi::checked(props.body, prop.get(), call.number("scale"), 1.0));
        std::size_t vertices = 0;
        props.triangles(prop.get(), &vertices);
        Box reach;
        for (const diorama_point point : std::span(body->pieces[0].points, body->pieces[0].count))
            reach.add(abi::vec(point));
        return JsonObject{{"revision", std::to_string(prop->revision)},
                          {"mass", body->area * prop->material.density},
                          {"centre", body->centre.x},
                          {"right", reach.max.x},
                          {"vertices", vertices},
                          {"outlines", props.silhouette(prop.get())->outline_count},
                          {"changed", changed}};
    }

    Json dig() const {
        const std::array<diorama_point, 4> ground{{{-900, 0}, {900, 0}, {900, -4}, {-900, -4}}};
        const std::array<diorama_point, 4> cave{{{800, -3}, {802, -3}, {802, -1.004F}, {801.998F, -1}}};
        const diorama_outline first{ground.data(), ground.size()};
        const diorama_outline second{cave.data(), cave.size()};
        const auto region = held(abi::checked(props.combine, DIORAMA_SUBTRACT, &first, 1, &second, 1));
        const auto body = held(abi::checked(props.body_of_outlines, region->outlines + 1, 1));
        return JsonObject{
            {"outlines", region->outline_count}, {"cave points", region->outlines[1].count}, {"cave area", body->area}};
    }

    // What the table gives to a job that has been cancelled.
    Json interrupt(const Call& call) const {
        const auto prop = held(abi::checked(props.resolve, abi::str(call.text("id"))));
        std::promise<diorama_handle> job;
        const auto ask = std::make_shared<std::packaged_task<Json()>>([&] {
            cancel_job(job.get_future().get());
            std::string error;
            const auto body = held(props.body(prop.get(), 1, 1, abi::sink(error)));
            std::size_t vertices = 1;
            props.triangles(prop.get(), &vertices);
            return JsonObject{{"body", body != nullptr},
                              {"error", error},
                              {"vertices", vertices},
                              {"outlines", props.silhouette(prop.get())->outline_count}};
        });
        auto answer = ask->get_future();
        job.set_value(start_job({.title = "Asking", .flags = DIORAMA_JOB_QUIET, .work = [ask](Progress) {
                                     (*ask)();
                                     return Json();
                                 }}));
        return answer.get();
    }

    PropsProbe() {
        subscribe("props.changed", [this](std::string_view, const Json& event) { changed.push_back(event.at("id")); });
        add_command({.id = "probe.describe",
                     .title = "Describe",
                     .parameters = {{"id"}, {"scale", Type::number, "", 0, "1"}},
                     .run = [this](Call& call) { return describe(call); }});
        add_command({.id = "probe.interrupt", .title = "Interrupt", .parameters = {{"id"}}, .run = [this](Call& call) {
                         return interrupt(call);
                     }});
        add_command({.id = "probe.dig", .title = "Dig", .run = [this](Call&) { return dig(); }});
    }
};

} // namespace diorama

DIORAMA_PLUGIN(diorama::PropsProbe, "props_probe", "Probe", "1", "Tests the props table", "props");
