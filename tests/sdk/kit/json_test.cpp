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

} // namespace diorama
