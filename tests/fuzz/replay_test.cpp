// Runs each fuzz target on its seeds and on all that the fuzzer has found.
#include "target.hpp"

#include <gtest/gtest.h>

namespace diorama::fuzz {
namespace {

class FuzzTarget : public testing::TestWithParam<Target> {};

TEST_P(FuzzTarget, HoldsOnItsSeedsAndFindings) {
    const Target& target = GetParam();
    const Inputs seeds = target.seeds();
    const std::vector<Path> files = kept_inputs(target);
    EXPECT_FALSE(seeds.empty() && files.empty());
    for (const std::string& seed : seeds) EXPECT_NO_THROW(target.run(seed)) << seed.substr(0, 400);
    for (const Path& file : files) EXPECT_NO_THROW(target.run(read_file(file))) << file;
}

INSTANTIATE_TEST_SUITE_P(All, FuzzTarget, testing::ValuesIn(all_targets()),
                         [](const auto& tested) { return std::string(tested.param.name); });

} // namespace
} // namespace diorama::fuzz
