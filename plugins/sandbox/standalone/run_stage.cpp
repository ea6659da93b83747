// Plays an exported stage for some steps, and prints where each prop's origin ends.
//
//     g++ -std=c++17 run_stage.cpp -lbox2d -lboost_json -o run_stage && ./run_stage stage.json 300
#include "load_stage.hpp"

#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>

int main(int count, char** arguments) try {
    if (count != 3) {
        std::fputs("Usage: run_stage EXPORTED.json STEPS\n", stderr);
        return 2;
    }
    const std::ifstream file(arguments[1]);
    exported_stage::require(file.is_open(), "it cannot be opened");
    std::stringstream text;
    text << file.rdbuf();
    const boost::json::value stage = exported_stage::parse(text.str());

    b2World world({0, 0});
    const std::vector<b2Body*> bodies = exported_stage::load(world, stage);
    for (int steps = std::stoi(arguments[2]); steps > 0; --steps) world.Step(1.0F / 60, 8, 3);

    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const boost::json::value& source = stage.at("bodies").at(index);
        const b2Vec2 origin = bodies[index]->GetWorldPoint(exported_stage::point(source.at("origin")));
        std::printf("%.6f %.6f %s\n", origin.x, origin.y, source.at("id").as_string().c_str());
    }
} catch (const std::exception& failure) {
    std::fprintf(stderr, "Cannot play %s: %s\n", arguments[1], failure.what());
    return 1;
}
