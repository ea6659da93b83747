// The loader that games copy says where an export is damaged.
#include "model/export.hpp"
#include "scenes.hpp"
#include "standalone/load_stage.hpp"

#include <gtest/gtest.h>

namespace diorama::sandbox {
namespace {

std::string refusal_of_export(const std::string& text) {
    try {
        b2World world({0, 0});
        exported_stage::load(world, exported_stage::parse(text));
        return "";
    } catch (const std::exception& failure) {
        return failure.what();
    }
}

TEST(Loader, GivesTheLineOfBadJson) {
    EXPECT_EQ(refusal_of_export("{\r\n \"version\": 1,\r\n \"gravity\": [0 -10]\r\n}\r\n"), "line 3: syntax error");
    EXPECT_EQ(refusal_of_export("{\n \"version\": 1,\n \"gravity\": [0,\n -1"), "line 4: incomplete JSON");
    EXPECT_EQ(refusal_of_export("{}\n}\n"), "line 2: extra data");
    EXPECT_EQ(refusal_of_export(""), "line 1: incomplete JSON");
}

TEST(Loader, TakesAByteOrderMarkAndNamesADamagedItem) {
    MadeScene made;
    for (const double x : {0, 3}) made.add({Piece{.radius = 1}}, {}, {.pose = {{x, 0}}});
    Json exported = export_stage(made.scene);
    EXPECT_EQ(refusal_of_export("\xEF\xBB\xBF" + to_json(exported)), "");
    JsonObject& body = exported.at("bodies").at(1).as_object();
    body["angle"] = "steep";
    EXPECT_EQ(refusal_of_export(to_json(exported)), "bodies[1]: a number was expected");
    body.erase("angle");
    EXPECT_EQ(refusal_of_export(to_json(exported)), R"(bodies[1]: "angle" is missing)");
}

} // namespace
} // namespace diorama::sandbox
