#include <diorama/diorama.hpp>

#include <gmock/gmock.h>

#include <random>

namespace diorama {

TEST(Json, EveryDoubleSurvivesWritingAndReading) {
    std::mt19937_64 random(1);
    for (int round = 0; round < 5000; ++round) {
        const double number = std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random), round % 120 - 60);
        ASSERT_EQ(parse_json(to_json(number)).as_double(), number);
        ASSERT_EQ(parse_json(to_json(JsonArray{number, 1})).at(0).as_double(), number);
    }
}

TEST(Json, PrintsNumbersAsPeopleWriteThem) {
    EXPECT_EQ(to_json(JsonArray{0.5, 100.0, 3, "a\"\n"}), R"([0.5,100.0,3,"a\"\n"])");
}

TEST(Json, AFaultIsReportedWithItsPlace) {
    EXPECT_THAT([] { parse_json("{\n  \"a\": oops}"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("line 2, column 8")));
    EXPECT_THROW(parse_json("{} {}"), Error);
    EXPECT_THROW(parse_json(std::string(1000, '[')), Error);
    EXPECT_THROW(parse_json("[1e999]"), Error);
}

TEST(Json, TheUsualSlipsAreNamed) {
    const std::pair<const char*, const char*> slips[] = {
        {" \n", "empty"},
        {"\xFF\xFE{", "UTF-16"},
        {"[1, 2", "ends early"},
        {"{\"a\": \"b", "ends early"},
        {"[1,\n]", "line 2, column 1: there is a comma before a closing bracket"},
        {"{\"a\": 1, }", "a comma before"},
        {"{ // note\n}", "no comments"},
        {"{'a': 1}", "double quotes"},
        {"[NaN]", "no NaN"},
        {"[-Infinity]", "or Infinity"},
        {"[\"\\\"\", \"caf\xE9 noir\"]", "not UTF-8"},
        {"[\"a\n\"]", "closing quote"},
        {"[\"C:\\maps\"]", "backslash"},
        {"{\n<<<<<<< ours", "merge conflict"},
        {"\x89PNG", "not JSON"}};
    for (const auto& slip : slips)
        EXPECT_THAT([&] { parse_json(slip.first); }, testing::ThrowsMessage<Error>(testing::HasSubstr(slip.second)));
}

} // namespace diorama
